"""Steps over UDP, with the flight timers of DTLS, CoAP and IKEv2.

A step with a timer is repeated until its answer arrives. An answer is repeated when the step that
it answers comes again (RFC 6347 4.2.4).
"""

from collections import defaultdict
from functools import partial

from nbsim.core.clock import Clock, Timer, microseconds
from nbsim.core.link import Datagram, Packet
from nbsim.core.randomness import Streams
from nbsim.core.steps import Exchange, Side, Step
from nbsim.transport.interface import StepListener
from nbsim.transport.settings import UDP_HEADER_BYTES, Transport

_SILENCE_S = 600  # assumption: where no protocol timer runs, an application gives up at last


class _Flight:
    """A step that has been sent, as both ends see it."""

    def __init__(self, step: Step, retransmit_timer: Timer, ack_timer: Timer) -> None:
        self.step = step
        self.retransmit_timer = retransmit_timer
        self.ack_timer = ack_timer
        self.timeout_us = 0
        self.retransmissions = 0
        self.unacknowledged = set(range(len(step.datagrams_bytes)))
        self.received: set[int] = set()
        self.closing_part: int | None = None
        """The part that made it whole. No ACK has named it, so it is in every repeat."""

    @property
    def is_whole(self) -> bool:
        return self.closing_part is not None


class StepsOverUdp:
    """Both ends of one exchange. A step is a flight, and each of its datagrams a part.

    In the terms of RFC 9147 5.8.1, a flight is WAITING while its retransmit timer runs, and
    FINISHED once it is answered.
    """

    def __init__(
        self,
        clock: Clock,
        transport: Transport,
        exchange: Exchange,
        listener: StepListener,
        streams: Streams,
    ) -> None:
        self._clock = clock
        self._steps = exchange.steps
        self._listener = listener
        self._rng = streams.stream("timers")
        self._header_bytes = transport.settings.ip_header_bytes + UDP_HEADER_BYTES
        self._flights: dict[int, _Flight] = {}
        self._answers: dict[int | None, list[int]] = defaultdict(list)
        for index, step in enumerate(self._steps):
            self._answers[step.waits_for].append(index)
        self._unanswered: dict[Side, list[int]] = {side: [] for side in Side}
        self._silence = Timer(clock, self._end_silence)
        self._server_is_ready = False

    def open(self) -> None:
        self._listener.side_ready(Side.CLIENT)

    def send_step(self, step: int) -> None:
        timer = Timer(self._clock, partial(self._time_out, step))
        ack_timer = Timer(self._clock, partial(self._send_ack, step))
        flight = self._flights[step] = _Flight(self._steps[step], timer, ack_timer)
        self._unanswered[flight.step.sender].append(step)
        if resend := flight.step.resend:
            stretch = 1 + resend.spread * self._rng.random()
            flight.timeout_us = microseconds(resend.first_s * stretch)
            timer.set(self._clock.now_us + flight.timeout_us)
        self._transmit(step, flight.unacknowledged, resent=False)

    def receive(self, sender: Side, packet: Packet) -> None:
        assert isinstance(packet, Datagram)
        self._expect_more()
        if not self._server_is_ready:
            self._server_is_ready = True
            self._listener.side_ready(Side.SERVER)
        flight = self._flights[packet.step]
        if packet.received is not None:
            self._take_ack(packet.step, packet.received)
        elif not flight.is_whole:
            self._take_part(packet.step, packet.part)
        elif packet.part == flight.closing_part:
            self._retransmit_answers(packet.step)

    def close(self) -> None:
        self._listener.transport_closed()

    def stop(self) -> None:
        self._silence.stop()
        for flight in self._flights.values():
            flight.retransmit_timer.stop()
            flight.ack_timer.stop()

    def _transmit(self, step: int, parts: set[int], resent: bool) -> None:
        self._expect_more()
        for part in sorted(parts):
            payload_bytes = self._steps[step].datagrams_bytes[part]
            size_bytes = self._header_bytes + payload_bytes
            datagram = Datagram(size_bytes, payload_bytes, resent, step, part)
            self._listener.send_packet(self._steps[step].sender, datagram)

    def _take_part(self, step: int, part: int) -> None:
        flight = self._flights[step]
        flight.received.add(part)
        if len(flight.received) == len(flight.step.datagrams_bytes):
            flight.closing_part = part
        resend = flight.step.resend
        acknowledges = resend is not None and resend.partial_ack_bytes > 0
        if flight.step.waits_for is not None and (flight.is_whole or acknowledges):
            self._take_answer(flight.step.waits_for)
        if flight.is_whole:
            flight.ack_timer.stop()
            self._listener.step_arrived(step)
        elif acknowledges and flight.ack_timer.due_us is None:
            flight.ack_timer.set(self._clock.now_us + flight.timeout_us // 4)  # RFC 9147 7.1

    def _take_answer(self, step: int) -> None:
        """Stops repeating this step and those before it, unless an answer still depends on that."""
        unanswered = self._unanswered[self._steps[step].sender]
        for earlier in [each for each in unanswered if each <= step]:
            untimed = [each for each in self._answers[earlier] if not self._steps[each].resend]
            if all(map(self._has_arrived, [earlier, *untimed])):
                unanswered.remove(earlier)
                self._flights[earlier].retransmit_timer.stop()
                self._flights[earlier].unacknowledged = set()

    def _has_arrived(self, step: int) -> bool:
        return step in self._flights and self._flights[step].is_whole

    def _retransmit_answers(self, step: int) -> None:
        for answer in self._answers[step]:
            if flight := self._flights.get(answer):
                if flight.retransmit_timer.due_us is not None:
                    flight.retransmit_timer.set(self._clock.now_us + flight.timeout_us)
                self._transmit(answer, flight.unacknowledged, resent=True)

    def _send_ack(self, step: int) -> None:
        flight = self._flights[step]
        assert flight.step.resend is not None
        payload_bytes = flight.step.resend.partial_ack_bytes
        size_bytes = self._header_bytes + payload_bytes
        datagram = Datagram(size_bytes, payload_bytes, False, step, 0, frozenset(flight.received))
        self._listener.send_packet(flight.step.sender.peer, datagram)

    def _take_ack(self, step: int, received: frozenset[int]) -> None:
        flight = self._flights[step]
        if flight.unacknowledged & received:
            flight.unacknowledged = flight.unacknowledged - received
            flight.retransmissions = 0
            # Assumption: only gaps are resent at once. Later parts may still be in a queue.
            gaps = {part for part in flight.unacknowledged if part < max(received)}
            self._transmit(step, gaps, resent=True)
            flight.retransmit_timer.set(self._clock.now_us + flight.timeout_us)

    def _time_out(self, step: int) -> None:
        flight = self._flights[step]
        resend = flight.step.resend
        assert resend is not None
        if flight.retransmissions == resend.resends:
            self._listener.transport_failed("resend_limit")
            return
        flight.retransmissions += 1
        flight.timeout_us = min(
            round(flight.timeout_us * resend.factor), microseconds(resend.longest_s)
        )
        flight.retransmit_timer.set(self._clock.now_us + flight.timeout_us)
        self._transmit(step, flight.unacknowledged, resent=True)

    def _expect_more(self) -> None:
        self._silence.set(self._clock.now_us + microseconds(_SILENCE_S))

    def _end_silence(self) -> None:
        if any(flight.retransmit_timer.due_us for flight in self._flights.values()):
            self._expect_more()
        else:
            self._listener.transport_failed("no_reply")
