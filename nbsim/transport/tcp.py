"""One end of a TCP connection: set-up, receiving, acknowledging and close."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Protocol

from nbsim.core.clock import US_PER_MS, Clock, Timer
from nbsim.core.link import Packet, Segment
from nbsim.core.steps import Side
from nbsim.transport.settings import Transport
from nbsim.transport.tcp_sender import TcpSender

_TCP_HEADER_BYTES = 20
_TIMESTAMP_BYTES = 12


class TcpUser(Protocol):
    def established(self, side: Side) -> None: ...

    def received(self, side: Side, total_bytes: int) -> None:
        """This many bytes of the peer's stream have now arrived, in order."""

    def closed(self, side: Side) -> None: ...

    def gave_up(self, side: Side) -> None: ...


class TcpEndpoint:
    """The client opens and closes. The server follows."""

    def __init__(
        self,
        clock: Clock,
        side: Side,
        transport: Transport,
        send: Callable[[Side, Packet], None],
        user: TcpUser,
    ) -> None:
        stack, peer = transport.device_stack, transport.server_stack
        if side is Side.SERVER:
            stack, peer = peer, stack
        self._clock = clock
        self._side = side
        self._stack = stack
        self._send = send
        self._user = user
        self._syn_bytes = _header_bytes(transport) + stack.syn_option_bytes
        self._header_bytes = segment_header_bytes(transport)
        retries = stack.syn_retries if side is Side.CLIENT else stack.syn_ack_retries
        self.sender = TcpSender(
            clock, stack, peer, transport.settings.mss_bytes, retries, self._emit, self._give_up
        )
        self._ack_timer = Timer(clock, self._acknowledge)
        self._quick_acks = stack.quick_acks
        self._expected = 0
        self._last_ack_sent = 0
        self._ahead: list[tuple[int, int]] = []  # a heap of the ranges that came too early
        self._peer_fin: int | None = None
        self._echo_us = 0

    def assume_open(self) -> None:
        """As after a long silence: the window (RFC 5681 4.1) and the timers start afresh."""
        self._expected = self._last_ack_sent = 1
        self.sender.assume_open()
        self._user.established(self._side)

    def stop(self) -> None:
        self.sender.stop()
        self._ack_timer.stop()

    def receive(self, segment: Segment) -> None:
        was_open, expected = self.sender.unacknowledged > 0, self._expected
        if segment.sequence <= self._last_ack_sent:  # RFC 7323 4.3
            self._echo_us = max(self._echo_us, segment.sent_us)
        self.sender.take_ack(segment)
        if segment.syn:
            self._take_syn()
        elif segment.payload_bytes or segment.fin:
            self._take_data(segment)
        if not was_open and self.sender.unacknowledged:
            self._user.established(self._side)
        self.sender.send_more()
        peer_is_closed = self._peer_is_closed()
        if self._expected > max(expected, 1):
            self._user.received(self._side, self._expected - 1 - peer_is_closed)
        if peer_is_closed and self.sender.is_closed:
            self._user.closed(self._side)

    def _peer_is_closed(self) -> bool:
        return self._peer_fin is not None and self._expected > self._peer_fin

    def _take_syn(self) -> None:
        self._expected = max(self._expected, 1)
        if self.sender.unacknowledged:
            self._acknowledge()
        else:
            self.sender.open()

    def _take_data(self, segment: Segment) -> None:
        end = segment.sequence + segment.payload_bytes + segment.fin
        if segment.fin:
            self._peer_fin = end - 1
        # RFC 5681 4.2: a duplicate, a gap and a gap's filling are acknowledged at once.
        is_routine = segment.sequence == self._expected and not self._ahead
        heappush(self._ahead, (segment.sequence, end))
        while self._ahead and self._ahead[0][0] <= self._expected:
            self._expected = max(self._expected, heappop(self._ahead)[1])
        highest = self.sender.highest
        if self._peer_is_closed():
            self.sender.close()
        if self.sender.highest > highest:
            return  # our own FIN carried the ACK
        if is_routine and not (segment.fin or self._quick_acks or self._ack_timer.due_us):
            delay_us = round(self._stack.delayed_ack_ms * US_PER_MS)
            self._ack_timer.set(self._clock.now_us + delay_us)
        else:
            self._quick_acks = max(0, self._quick_acks - 1)
            self._acknowledge()

    def _acknowledge(self) -> None:
        self._transmit(self.sender.highest, 0, syn=False, fin=False, resent=False)

    def _emit(self, sequence: int, payload_bytes: int, fin: bool, resent: bool) -> None:
        if self._stack.data_cancels_quick_acks and payload_bytes and (resent or sequence > 1):
            self._quick_acks = 0
        self._transmit(sequence, payload_bytes, sequence == 0, fin, resent)

    def _transmit(
        self, sequence: int, payload_bytes: int, syn: bool, fin: bool, resent: bool
    ) -> None:
        self._ack_timer.stop()
        self._last_ack_sent = self._expected
        segment = Segment(
            size_bytes=self._syn_bytes if syn else self._header_bytes + payload_bytes,
            payload_bytes=payload_bytes,
            resent=resent,
            sequence=sequence,
            acknowledged=self._expected,
            syn=syn,
            fin=fin,
            sent_us=self._clock.now_us,
            echo_us=self._echo_us,
        )
        self._send(self._side, segment)

    def _give_up(self) -> None:
        self._user.gave_up(self._side)


def segment_header_bytes(transport: Transport) -> int:
    """The IP and TCP headers of every segment but a SYN."""
    timestamps = transport.device_stack.timestamps and transport.server_stack.timestamps
    return _header_bytes(transport) + timestamps * _TIMESTAMP_BYTES


def _header_bytes(transport: Transport) -> int:
    return transport.settings.ip_header_bytes + _TCP_HEADER_BYTES
