"""One end of a TCP connection: its states, its set-up and close, and its receiving half."""

from collections.abc import Callable
from enum import Enum, auto
from heapq import heappop, heappush
from typing import Protocol

from nbsim.core.clock import US_PER_MS, Clock, Timer
from nbsim.core.link import Packet, Segment
from nbsim.core.steps import Side
from nbsim.transport.settings import TCP_HEADER_BYTES, Transport
from nbsim.transport.tcp.rto import RtoEstimator
from nbsim.transport.tcp.sender import TcpSender


class State(Enum):
    """RFC 9293 3.3.2, less CLOSING: the two ends never open, or close, at the same time."""

    CLOSED = auto()
    LISTEN = auto()
    SYN_SENT = auto()
    SYN_RECEIVED = auto()
    ESTABLISHED = auto()
    FIN_WAIT_1 = auto()
    FIN_WAIT_2 = auto()
    TIME_WAIT = auto()
    CLOSE_WAIT = auto()
    LAST_ACK = auto()


TRANSITIONS = {  # RFC 9293, figure 5
    # The client's path.
    (State.CLOSED, "OPEN"): State.SYN_SENT,
    (State.SYN_SENT, "rcv ACK of SYN"): State.ESTABLISHED,
    (State.ESTABLISHED, "CLOSE"): State.FIN_WAIT_1,
    (State.FIN_WAIT_1, "rcv ACK of FIN"): State.FIN_WAIT_2,
    (State.FIN_WAIT_2, "rcv FIN"): State.TIME_WAIT,
    # The server's path.
    (State.LISTEN, "rcv SYN"): State.SYN_RECEIVED,
    (State.SYN_RECEIVED, "rcv ACK of SYN"): State.ESTABLISHED,
    (State.ESTABLISHED, "rcv FIN"): State.CLOSE_WAIT,
    (State.CLOSE_WAIT, "CLOSE"): State.LAST_ACK,
    (State.LAST_ACK, "rcv ACK of FIN"): State.CLOSED,
}
_UNSYNCHRONIZED = (State.LISTEN, State.SYN_SENT, State.SYN_RECEIVED)


class TcpUser(Protocol):
    """What an endpoint tells the application above it."""

    def established(self, side: Side) -> None: ...

    def received(self, side: Side, total_bytes: int) -> None:
        """This many bytes of the peer's stream have now arrived, in order."""

    def closed(self, side: Side) -> None: ...

    def gave_up(self, side: Side) -> None: ...


class TcpEndpoint:
    """The client opens and closes. The server follows. Both start from sequence number 0."""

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
        self._timestamps = timestamps = transport.timestamps
        settings = transport.settings
        self._syn_bytes = settings.ip_header_bytes + TCP_HEADER_BYTES + stack.syn_option_bytes
        self._header_bytes = transport.segment_header_bytes
        self.state = State.CLOSED if side is Side.CLIENT else State.LISTEN
        # The sending half.
        self._rto = RtoEstimator(stack, timestamps)
        self._rto_timer = Timer(clock, self._on_rto)
        self._timeouts = 0  # in a row
        mss_bytes = settings.mss_bytes
        rwnd_bytes = peer.receive_window_segments * mss_bytes
        self._sender = TcpSender(
            clock, stack, mss_bytes, rwnd_bytes, timestamps, self._rto, self._rto_timer, self._emit
        )
        # The receiving half.
        self.rcv_nxt = 0
        self._out_of_order: list[tuple[int, int]] = []  # a heap of the ranges beyond rcv_nxt
        self._peer_fin: int | None = None
        self._delayed_ack_timer = Timer(clock, self._send_ack)
        self._quick_acks = stack.quick_acks
        self._last_ack_sent = 0  # RFC 7323 4.3
        self._ts_recent_us = 0

    @property
    def is_synchronized(self) -> bool:
        """The three-way handshake is over."""
        return self.state not in _UNSYNCHRONIZED

    @property
    def is_all_acknowledged(self) -> bool:
        return self._sender.snd_una == self._sender.snd_max

    # What the user calls (RFC 9293 3.9.1).

    def open(self) -> None:
        self._on("OPEN")
        self._send_syn(resent=False)

    def assume_open(self) -> None:
        """As after a long silence: the window (RFC 5681 4.1) and the timers start afresh."""
        self.state = State.ESTABLISHED
        self.rcv_nxt = self._last_ack_sent = 1
        self._rto.on_established()
        self._user.established(self._side)

    def write(self, size_bytes: int) -> None:
        self._sender.write(size_bytes)
        self._sender.send_more()

    def close(self) -> None:
        self._on("CLOSE")
        self._sender.write_fin()
        self._sender.send_more()

    def stop(self) -> None:
        self._rto_timer.stop()
        self._delayed_ack_timer.stop()

    def _on(self, event: str) -> None:
        self.state = TRANSITIONS[self.state, event]

    # A segment arrives (RFC 9293 3.10.7).

    def receive(self, segment: Segment) -> None:
        if segment.sequence <= self._last_ack_sent:  # RFC 7323 4.3
            self._ts_recent_us = max(self._ts_recent_us, segment.sent_us)
        is_opening, rcv_nxt = self.state in _UNSYNCHRONIZED, self.rcv_nxt
        if is_opening and not segment.acknowledged:
            self._answer_syn()
            return
        if is_opening:
            self._take_ack_of_syn(segment)
        else:
            self._take_ack(segment)
        if segment.syn:
            self._send_ack()
        elif segment.payload_bytes or segment.fin:
            self._take_data(segment)
        if is_opening:
            self._user.established(self._side)
        self._sender.send_more()
        if self.rcv_nxt > max(rcv_nxt, 1):
            self._user.received(self._side, self.rcv_nxt - 1 - self._has_received_fin())
        if self.state is State.TIME_WAIT:
            self._user.closed(self._side)

    def _answer_syn(self) -> None:
        is_first = self.state is State.LISTEN
        if is_first:
            self._on("rcv SYN")
            self.rcv_nxt = 1
        elif not self._timestamps:  # nothing will tell the two SYN-ACKs apart
            self._rto.on_retransmit()
        self._send_syn(resent=not is_first)

    def _take_ack_of_syn(self, segment: Segment) -> None:
        self._on("rcv ACK of SYN")
        self.rcv_nxt = 1
        self._timeouts = 0
        self._rto.on_new_ack(1, segment.echo_us, self._clock.now_us)
        self._rto.on_established()
        self._rto_timer.stop()

    def _take_ack(self, segment: Segment) -> None:
        sender = self._sender
        if segment.acknowledged > sender.snd_una:
            self._timeouts = 0
            sender.on_new_ack(segment)
            if sender.is_fin_acknowledged:
                self._on("rcv ACK of FIN")
        elif not (segment.payload_bytes or segment.syn or segment.fin):
            sender.on_old_ack(segment)

    def _take_data(self, segment: Segment) -> None:
        had_fin = self._has_received_fin()
        end = segment.sequence + segment.payload_bytes + segment.fin
        if segment.fin:
            self._peer_fin = end - 1
        # RFC 5681 4.2: a duplicate, a gap and a gap's filling are acknowledged at once.
        is_in_order = segment.sequence == self.rcv_nxt and not self._out_of_order
        heappush(self._out_of_order, (segment.sequence, end))
        while self._out_of_order and self._out_of_order[0][0] <= self.rcv_nxt:
            self.rcv_nxt = max(self.rcv_nxt, heappop(self._out_of_order)[1])
        if self._has_received_fin() and self._follow_close(had_fin):
            return
        timer = self._delayed_ack_timer
        if is_in_order and not (segment.fin or self._quick_acks or timer.due_us):
            timer.set(self._clock.now_us + round(self._stack.delayed_ack_ms * US_PER_MS))
        else:
            self._quick_acks = max(0, self._quick_acks - 1)
            self._send_ack()

    def _has_received_fin(self) -> bool:
        return self._peer_fin is not None and self.rcv_nxt > self._peer_fin

    def _follow_close(self, had_fin: bool) -> bool:
        """Closes in turn, and says whether a new segment of our own has carried the ACK."""
        snd_max = self._sender.snd_max
        if not had_fin:
            self._on("rcv FIN")
        if self.state is State.CLOSE_WAIT:
            self.close()
        else:
            self._sender.send_more()
        return self._sender.snd_max > snd_max

    # The retransmission timer expires (RFC 6298 5.4 to 5.6).

    def _on_rto(self) -> None:
        stack = self._stack
        retries = {State.SYN_SENT: stack.syn_retries, State.SYN_RECEIVED: stack.syn_ack_retries}
        self._timeouts += 1
        if self._timeouts > retries.get(self.state, stack.data_retries):
            self._user.gave_up(self._side)
            return
        self._rto.on_retransmit()
        if self.is_synchronized:
            self._rto.back_off(2)
            self._sender.on_rto(is_first=self._timeouts == 1)
        else:
            self._rto.back_off(stack.syn_backoff)
            self._send_syn(resent=True)

    # Segments leave.

    def _send_syn(self, resent: bool) -> None:
        now_us = self._clock.now_us
        if resent:
            self._sender.on_syn_retransmit()
        else:
            self._rto.on_first_send(1, now_us)
        if self._rto_timer.due_us is None:
            self._rto_timer.set(now_us + self._rto.rto_us)
        self._emit(0, 0, False, resent)

    def _send_ack(self) -> None:
        self._emit(self._sender.snd_max, 0, False, False)

    def _emit(self, sequence: int, payload_bytes: int, fin: bool, resent: bool) -> None:
        if self._stack.data_cancels_quick_acks and payload_bytes and (resent or sequence > 1):
            self._quick_acks = 0
        self._delayed_ack_timer.stop()
        self._last_ack_sent = self.rcv_nxt
        segment = Segment(
            size_bytes=self._header_bytes + payload_bytes if sequence else self._syn_bytes,
            payload_bytes=payload_bytes,
            resent=resent,
            sequence=sequence,
            acknowledged=self.rcv_nxt,
            syn=sequence == 0,
            fin=fin,
            sent_us=self._clock.now_us,
            echo_us=self._ts_recent_us,
        )
        self._send(self._side, segment)
