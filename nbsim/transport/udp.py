"""Steps over UDP, with the flight timers of DTLS, CoAP and IKEv2.

A step with a timer is repeated until its answer arrives. An answer is repeated when the step that
it answers comes again (RFC 6347 4.2.4).
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import partial
from itertools import accumulate, pairwise

from nbsim.core.clock import Clock, Timer, microseconds
from nbsim.core.link import Datagram, Packet
from nbsim.core.randomness import Streams
from nbsim.core.steps import Exchange, Side, Step
from nbsim.transport.interface import StepListener, StepTransport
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
        self.sent: set[int] = set()
        self.received: set[int] = set()
        self.closing_part: int | None = None
        """The part that made it whole. No ACK has named it, so it is in every repeat."""
        self._part_starts = [0, *accumulate(step.datagrams_bytes)]
        self._record_ends = list(accumulate(record.size_bytes for record in step.records))
        self._next_piece = 0, 0

    @property
    def is_whole(self) -> bool:
        return self.closing_part is not None

    def records_bytes(self, part: int) -> list[int]:
        start, end = self._part_starts[part : part + 2]
        ends = self._record_ends
        cuts = [start, *ends[bisect_right(ends, start) : bisect_left(ends, end)], end]
        return [after - before for before, after in pairwise(cuts)]

    def burst(self) -> list[int]:
        """The unacknowledged parts that may be on their way together (RFC 9147 5.8.3)."""
        parts, resend = sorted(self.unacknowledged), self.step.resend
        if not (most := resend and resend.burst_records):
            return parts
        records = list(accumulate(len(self.records_bytes(part)) for part in parts[:most]))
        return parts[: max(1, bisect_right(records, most))]

    def completes_part(self, datagram: Datagram) -> bool:
        """A part that comes in pieces counts if they all come, one after the other."""
        if datagram.offset_bytes and self._next_piece != (datagram.part, datagram.offset_bytes):
            return False
        self._next_piece = datagram.part, datagram.offset_bytes + datagram.payload_bytes
        return self._next_piece[1] == self.step.datagrams_bytes[datagram.part]


class StepsOverUdp(StepTransport):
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
        idle_clock: Clock | None = None,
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
        self._idle_clock = idle_clock or clock  # a link that is at work is not silent
        self._silence = Timer(self._idle_clock, self._end_silence)
        self._server_is_ready = False
        self._backed_off_us: dict[Side, int] = {}  # since the side's latest flight began
        self._waited_us = 0

    def open(self, waited_us: int) -> None:
        self._waited_us = waited_us
        self._listener.side_ready(Side.CLIENT)

    def send_step(self, step: int) -> None:
        timer = Timer(self._clock, partial(self._time_out, step))
        ack_timer = Timer(self._clock, partial(self._send_ack, step))
        flight = self._flights[step] = _Flight(self._steps[step], timer, ack_timer)
        self._unanswered[flight.step.sender].append(step)
        waited_us, self._waited_us = self._waited_us, 0
        if resend := flight.step.resend:
            stretch = 1 + resend.spread * self._rng.random()
            flight.timeout_us = microseconds(resend.first_s * stretch)
            if resend.keeps_backoff:  # RFC 9147 5.8.2
                flight.timeout_us = self._backed_off_us.pop(flight.step.sender, flight.timeout_us)
            timer.set(self._clock.now_us + flight.timeout_us)
        self._transmit(step, flight.burst())
        while waited_us and timer.due_us:  # the timer has run during the search for a cell
            if waited_us < flight.timeout_us:
                timer.set(timer.due_us - waited_us)
                break
            waited_us -= flight.timeout_us
            timer.stop()
            self._time_out(step)

    def receive(self, sender: Side, packet: Packet) -> None:
        assert isinstance(packet, Datagram)
        self._expect_more()
        if not self._server_is_ready:
            self._server_is_ready = True
            self._listener.side_ready(Side.SERVER)
        flight = self._flights[packet.step]
        if packet.received is not None:
            self._take_ack(packet.step, packet.received)
        elif not flight.completes_part(packet):
            return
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

    def _transmit(self, step: int, parts: list[int]) -> None:
        self._expect_more()
        flight = self._flights[step]
        for part in parts:
            resent, pieces_bytes = part in flight.sent, [flight.step.datagrams_bytes[part]]
            if resent and flight.step.resend and flight.step.resend.records_apart:
                pieces_bytes = flight.records_bytes(part)
            flight.sent.add(part)
            for start, end in pairwise([0, *accumulate(pieces_bytes)]):
                size_bytes = self._header_bytes + end - start
                datagram = Datagram(size_bytes, end - start, resent, step, part, None, start)
                self._listener.send_packet(flight.step.sender, datagram)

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
            flight, resend = self._flights.get(answer), self._steps[answer].resend
            if flight and (resend is None or resend.on_repeat):
                if flight.retransmit_timer.due_us is not None:
                    flight.retransmit_timer.set(self._clock.now_us + flight.timeout_us)
                self._transmit(answer, flight.burst())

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
            last = max(received)
            self._transmit(step, [p for p in flight.burst() if p < last or p not in flight.sent])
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
        self._backed_off_us[flight.step.sender] = flight.timeout_us
        self._transmit(step, flight.burst())

    def _expect_more(self) -> None:
        self._silence.set(self._idle_clock.now_us + microseconds(_SILENCE_S))

    def _end_silence(self) -> None:
        if any(flight.retransmit_timer.due_us for flight in self._flights.values()):
            self._expect_more()
        else:
            self._listener.transport_failed("no_reply")
