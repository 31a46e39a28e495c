"""SCHC (RFC 8724): IP packets in frames of a few bytes, one packet at a time.

Only the device can start anything. A downlink needs an uplink just before it, so the device polls.
Assumption: it knows when a packet waits for it, and polls only then.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from nbsim.core.clock import US_PER_MS, Timer, microseconds
from nbsim.core.link import Link, LinkUser, Packet, Segment
from nbsim.core.network import Modem
from nbsim.core.randomness import Streams
from nbsim.core.steps import Side
from nbsim.core.trace import PacketEvent
from nbsim.radio.account import Wait
from nbsim.radio.lpwan.air import HOUR_US, Gateway, Process, Station
from nbsim.radio.lpwan.events import Cargo, Pause
from nbsim.radio.lpwan.idle_clock import IdleClock
from nbsim.radio.lpwan.settings import LpwanSettings

_TCP_RESIDUE_BYTES = 11  # assumption, since no RFC has a rule: both numbers, flags and window
_INACTIVITY_US = 12 * HOUR_US  # for which a receiver waits, in RFC 9011 and RFC 9442
_ACK_BYTES = 1
_BITMAP_BYTES = 7  # with the ACK's header, for up to 63 tiles; trailing ones are left out


def compressed_bytes(packet: Packet) -> int:
    """Without the rule's ID, which stands for all of the IP and UDP headers (section 10)."""
    return packet.payload_bytes + _TCP_RESIDUE_BYTES * isinstance(packet, Segment)


@dataclass
class SchcNetwork:
    """The `Network` of both radios."""

    gateway: Gateway
    cell: LpwanSettings
    station: Callable[[int, Modem, Streams], Station]
    connected: int = 0
    peak_connected: int = 0
    queued: int = 0

    def link(self, device: int, modem: Modem, streams: Streams) -> Link:
        return SchcLink(self, self.station(device, modem, streams))

    def load(self, sender: Side, start_us: int, end_us: int) -> float:
        channels = self.cell.channels if sender is Side.CLIENT else 1
        return min(1, self.gateway.busy_us[sender] / channels / max(1, end_us - start_us))


@dataclass(slots=True, eq=False)
class _Transfer:
    sender: Side
    packet: Packet
    windows: list[list[int]]
    is_whole: bool
    """It needs no fragments, and so gets no acknowledgement."""
    was_missed: bool = False


class _GaveUpError(Exception):
    """With the cause of the failure."""


class SchcLink:
    """Both ends of SCHC. A packet in fragments arrives when its sender has the last ACK."""

    def __init__(self, network: SchcNetwork, station: Station) -> None:
        self.usage = station.usage
        self._network = network
        self._cell = network.cell
        self._station = station
        self._clock = station.clock
        self._idle_clock = IdleClock(station.clock)
        self._backhaul_us = round(network.cell.backhaul_ms * US_PER_MS)
        self._queue: deque[_Transfer] = deque()
        self._process: Process[None] | None = None
        self._alarm = Timer(station.clock, self._advance)
        self._pause: Pause | None = None
        self._unanswered = self._gives_up_us = self._awake_us = 0
        self._is_open = self._is_closing = self._is_aborted = False

    def open(self, user: LinkUser) -> None:
        self._user, self._woke_us, self._is_open = user, self._clock.now_us, True
        self._network.connected += 1
        self._network.peak_connected = max(self._network.peak_connected, self._network.connected)
        user.link_up(self._idle_clock)

    def send(self, sender: Side, packet: Packet) -> None:
        windows = self._station.fragments(sender, compressed_bytes(packet))
        transfer = _Transfer(sender, packet, windows, sum(map(len, windows)) == 1)
        delay_us = self._backhaul_us if sender is Side.SERVER else 0
        self._clock.call_at(self._clock.now_us + delay_us, self._enqueue, transfer)

    def close(self) -> None:
        self._is_closing = True
        self._clock.call_at(self._clock.now_us, self._start)

    def abort(self) -> None:
        """A frame on the air is finished first, and so are its receive windows."""
        self._is_closing = self._is_aborted = True
        if self._is_open and (self._pause or not self._process):
            self._alarm.set(self._clock.now_us)

    # The process that carries the queue.

    def _enqueue(self, transfer: _Transfer) -> None:
        if self._is_open:
            self._queue.append(transfer)
            self._start()
        else:
            self._lose(transfer)

    def _start(self) -> None:
        if self._is_open and not self._process:
            self._process = self._serve()
            self._idle_clock.stop()
            self._alarm.set(self._clock.now_us)

    def _advance(self) -> None:
        was_asleep, now_us = self._pause or not self._process, self._clock.now_us
        self._end_pause()
        until_us = None
        if self._process and not (self._is_aborted and was_asleep):
            until_us = next(self._process, None)
        if until_us is not None:
            self._awake_us += 0 if self._pause else until_us - now_us
            self._alarm.set(now_us if self._pause and self._is_aborted else until_us)
        elif self._is_closing and (self._is_aborted or not self._queue):
            self._finish()
        else:
            self._process = None
            self._idle_clock.go()
            if self._queue:  # it came while the radio was settling
                self._start()

    def _finish(self) -> None:
        self._is_open = False
        self._network.connected -= 1
        self._station.radio_time.idle_us = self._clock.now_us - self._woke_us - self._awake_us
        while self._queue:
            self._lose(self._queue.popleft())
        self._user.link_closed()

    def _serve(self) -> Process[None]:
        try:
            while self._queue and not self._is_aborted:
                yield from self._carry(self._queue[0])
        except _GaveUpError as cause:
            if not self._is_aborted:
                self._is_closing = self._is_aborted = True
                self._user.link_failed(str(cause))
        yield from self._station.settle()

    def _carry(self, transfer: _Transfer) -> Process[None]:
        if not transfer.windows:
            raise _GaveUpError("too_large")
        if not self._station.is_in_range:
            raise _GaveUpError("out_of_range")
        if transfer.sender is Side.SERVER:
            yield from self._ack_always(transfer)
        elif transfer.is_whole:
            if transfer.packet.resent:  # or two devices would collide again
                yield from self._back_off(self._cell.retry_s)
            heard = yield from self._send(Cargo(transfer.windows[0][0], "data", transfer.packet))
            self._end_transfer(heard)
            yield from self._take_downlink(heard)
        else:
            yield from self._ack_on_error(transfer)

    def _end_transfer(self, has_arrived: bool) -> None:
        if self._is_aborted:
            return
        transfer = self._queue.popleft()
        if not has_arrived:
            self._lose(transfer)
            return
        arrival_us = self._clock.now_us + self._backhaul_us * (transfer.sender is Side.CLIENT)
        self._clock.call_at(arrival_us, self._user.receive, transfer.sender, transfer.packet)

    def _lose(self, transfer: _Transfer) -> None:
        self.usage.dropped_packets[transfer.sender] += 1
        if (trace := self._network.gateway.trace) is not None:
            now_us, device = self._clock.now_us, self._station.device
            trace.append(PacketEvent(now_us, device, "lost", transfer.sender, transfer.packet))

    # Fragments.

    def _ack_on_error(self, transfer: _Transfer) -> Process[None]:
        """Uplink, section 8.4.3: each window's last fragment asks which ones are missing."""
        request_bytes, missing = self._station.ack_request_bytes, list[Cargo]()
        for window in transfer.windows:
            *body, last = (Cargo(size_bytes, "data", transfer.packet) for size_bytes in window)
            needs_ack = request_bytes is not None or window is transfer.windows[-1]
            missing += yield from self._send_each(body)
            while True:
                heard = yield from self._send(last, needs_answer=needs_ack)
                if not heard and last.packet and (request_bytes or not needs_ack):
                    missing.append(last)
                is_due = heard and (needs_ack or missing)
                ack = Cargo(_ACK_BYTES + _BITMAP_BYTES * bool(missing)) if is_due else None
                answered = yield from self._take_ack(ack)
                is_complete = answered and not missing
                if answered:
                    again = [each._replace(purpose="again") for each in missing]
                    self._unanswered, missing = 0, (yield from self._send_each(again))
                if is_complete or not needs_ack:
                    break
                if not answered:
                    yield from self._miss()
                last = Cargo(request_bytes) if request_bytes else last._replace(purpose="again")
        self._end_transfer(True)

    def _take_ack(self, ack: Cargo | None, asks: bool = True) -> Process[bool | None]:
        return self._station.listen(lambda: ack, asks)

    def _send_each(self, fragments: list[Cargo]) -> Process[list[Cargo]]:
        """Gives those that were lost."""
        lost = []
        for fragment in fragments:
            if not (yield from self._send(fragment)):
                lost.append(fragment)
            yield from self._take_ack(None, asks=False)
        return lost

    def _ack_always(self, transfer: _Transfer) -> Process[None]:
        """Downlink, section 8.4.2: one step, which fetches a fragment or acknowledges the last."""
        if self._is_closing:
            self._end_transfer(False)
            return
        if not transfer.windows[0]:
            if went_on := (yield from self._send(Cargo(_ACK_BYTES))):
                self._end_transfer(True)
            yield from self._take_downlink(went_on)
        else:
            poll = self._send(Cargo(self._station.poll_bytes), needs_answer=True)
            heard = self._station.window_is_ahead() or (yield from poll)
            went_on = yield from self._take_downlink(heard, asks=True)
        if went_on:
            self._unanswered = 0
        else:
            yield from self._miss(_INACTIVITY_US)

    def _take_downlink(self, heard: bool, asks: bool = False) -> Process[bool]:
        """The network uses the chance, if the next packet is the server's."""

        def offer() -> Cargo | None:
            head = self._queue[0] if self._queue and heard and not self._is_closing else None
            if not (head and head.sender is Side.SERVER and any(head.windows)):
                return None
            return Cargo(head.windows[0][0], "again" if head.was_missed else "data", head.packet)

        arrived = yield from self._station.listen(offer, asks)
        if arrived is None:
            return False
        transfer = self._queue[0]
        transfer.was_missed = not arrived
        if transfer.is_whole:
            self._end_transfer(arrived)
        elif arrived:
            del transfer.windows[0][0]
        return arrived or transfer.is_whole

    # Waiting.

    def _send(self, cargo: Cargo, needs_answer: bool = False) -> Process[bool]:
        yield from self._station.settle()
        yield from self._sleep(*self._station.ready(cargo.size_bytes, needs_answer))
        return (yield from self._station.send(cargo))

    def _miss(self, patience_us: int = 0) -> Process[None]:
        if not self._unanswered:
            self._gives_up_us = self._clock.now_us + patience_us
        self._unanswered = min(self._unanswered + 1, self._cell.ack_requests)
        if self._unanswered == self._cell.ack_requests and self._clock.now_us >= self._gives_up_us:
            raise _GaveUpError("no_acknowledgement")
        yield from self._back_off(self._cell.retry_s * 2 ** (self._unanswered - 1))

    def _back_off(self, mean_s: float) -> Process[None]:
        yield from self._station.settle()
        wait_us = microseconds(mean_s * (0.5 + self._station.rng.random()))
        yield from self._sleep(self._clock.now_us + wait_us, Wait.REQUEST)

    def _sleep(self, until_us: int, cause: Wait) -> Process[None]:
        now_us = self._clock.now_us
        if until_us > now_us or self._is_aborted:
            self._pause = Pause(now_us, self._station.device, until_us, cause)
            self._network.queued += cause is not Wait.REQUEST
            yield until_us

    def _end_pause(self) -> None:
        pause, self._pause, now_us = self._pause, None, self._clock.now_us
        if pause and pause.cause is not Wait.REQUEST:
            self._network.queued -= 1
            self.usage.queue_us += now_us - pause.time_us
        if pause and (trace := self._network.gateway.trace) is not None:
            trace.append(Pause(pause.time_us, pause.device, now_us, pause.cause))
