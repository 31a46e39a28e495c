"""One end of a TCP connection: its states, its set-up and close, and its receiving half."""

from collections.abc import Callable
from enum import Enum, auto
from heapq import heappop, heappush
from typing import Protocol

from nbsim.core.clock import US_PER_MS, Clock, Timer, microseconds
from nbsim.core.link import Packet, Segment
from nbsim.core.steps import Side
from nbsim.transport.settings import TCP_HEADER_BYTES, Transport
from nbsim.transport.tcp.delayed_ack import DelayedAcks, LinuxAcks
from nbsim.transport.tcp.rto import ESTIMATORS
from nbsim.transport.tcp.sender import TcpSender

_SACK_BYTES = 12  # one block, padded (RFC 2018)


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
        stack, peer = transport.ends(side)
        self._clock = clock
        self._side = side
        self._stack = stack
        self._send = send
        self._user = user
        self._timestamps = transport.timestamps
        self._sack_bytes = transport.sack * _SACK_BYTES
        settings = transport.settings
        option_bytes = stack.syn_option_bytes
        if side is Side.SERVER:  # it answers only the options that it was offered
            option_bytes = min(option_bytes, peer.syn_option_bytes)
        self._syn_bytes = settings.ip_header_bytes + TCP_HEADER_BYTES + option_bytes
        self._header_bytes = transport.segment_header_bytes
        self.state = State.CLOSED if side is Side.CLIENT else State.LISTEN
        self._syns_sent_us: list[int] = []
        self._next_syn_answer_us = 0
        self._connect_timer = Timer(clock, lambda: user.gave_up(side))
        # The sending half.
        self._rto = ESTIMATORS[stack.rtt_estimator](stack, transport.timestamps)
        self._rto_timer = Timer(clock, self._on_rto)
        self._timeouts = 0  # in a row
        self._sender = TcpSender(clock, side, transport, self._rto, self._rto_timer, self._emit)
        # The receiving half.
        self.rcv_nxt = 0
        self._out_of_order: list[tuple[int, int]] = []  # a heap of the ranges beyond rcv_nxt
        self._peer_fin: int | None = None
        self._delayed_ack_timer = Timer(clock, self._send_delayed_ack)
        self._acks = (LinuxAcks if stack.pingpong_acks else DelayedAcks)(
            stack, transport.smss_bytes(side.peer), stack.rwnd_bytes(settings.mss_bytes)
        )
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

    def open(self, waited_us: int) -> None:
        self._on("OPEN")
        now_us = self._clock.now_us
        if timeout_s := self._stack.connect_timeout_s:
            self._connect_timer.set(now_us + max(0, microseconds(timeout_s) - waited_us))
        self._acks.opened_us = now_us - waited_us
        self._send_syn(now_us - waited_us)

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
        self._connect_timer.stop()
        self._rto_timer.stop()
        self._delayed_ack_timer.stop()

    def _on(self, event: str) -> None:
        self.state = TRANSITIONS[self.state, event]

    # A segment arrives (RFC 9293 3.10.7).

    def receive(self, segment: Segment) -> None:
        if segment.syn and self.rcv_nxt:
            self._answer_copy_of_syn()
            return
        end = segment.sequence + segment.payload_bytes + segment.fin
        if segment.sequence <= self._last_ack_sent <= end and segment.sent_us > self._ts_recent_us:
            self._ts_recent_us = segment.sent_us  # RFC 7323 4.3
        if self.state is State.LISTEN:
            self._on("rcv SYN")
            self.rcv_nxt = 1
            self._send_syn(self._clock.now_us)
            return
        is_opening, rcv_nxt = self.state in _UNSYNCHRONIZED, self.rcv_nxt
        if is_opening:
            self._take_ack_of_syn(segment)
        else:
            self._take_ack(segment)
        if segment.syn:
            self._send_ack()
        elif segment.payload_bytes or segment.fin:
            self._take_data(segment, end)
        if is_opening:
            self._user.established(self._side)
        self._sender.send_more()
        if self.rcv_nxt > (rcv_nxt or 1):
            self._user.received(self._side, self.rcv_nxt - 1 - self._has_received_fin())
        if self.state is State.TIME_WAIT:
            self._user.closed(self._side)

    def _answer_copy_of_syn(self) -> None:
        now_us, gap_us = self._clock.now_us, round(self._stack.syn_answer_gap_ms * US_PER_MS)
        if now_us < self._next_syn_answer_us:
            return
        self._next_syn_answer_us = now_us + gap_us
        if self.is_synchronized:
            self._send_ack()  # a challenge ACK (RFC 5961 4.2)
            return
        if not self._timestamps:  # nothing will tell the two SYN-ACKs apart
            self._rto.on_retransmit(1, now_us)
        if gap_us:
            self._rto_timer.stop()
        self._send_syn(now_us)

    def _take_ack_of_syn(self, segment: Segment) -> None:
        self._on("rcv ACK of SYN")
        self.rcv_nxt = 1
        was_spurious = self._timestamps and segment.echo_us == self._syns_sent_us[0]
        was_lost = self._timeouts and len(self._syns_sent_us) > 2 and not was_spurious
        if was_lost and self._stack.syn_timeout_shrinks_window:
            self._sender.close_cwnd()  # RFC 5681 3.1
        self._timeouts = 0
        self._rto.on_new_ack(1, segment.echo_us, self._clock.now_us)
        self._rto.on_established()
        self._rto_timer.stop()
        self._connect_timer.stop()

    def _take_ack(self, segment: Segment) -> None:
        sender = self._sender
        if segment.acknowledged > sender.snd_una:
            self._timeouts = 0
            sender.on_new_ack(segment)
            if sender.is_fin_acknowledged:
                self._on("rcv ACK of FIN")
        elif segment.acknowledged == sender.snd_una < sender.snd_max and not (
            segment.payload_bytes or segment.fin
        ):
            sender.on_duplicate_ack(segment)

    def _take_data(self, segment: Segment, end: int) -> None:
        had_fin, held_bytes = self._has_received_fin(), self.rcv_nxt - self._last_ack_sent
        is_duplicate = end <= self.rcv_nxt
        if segment.fin:
            self._peer_fin = end - 1
        # RFC 5681 4.2: a duplicate, a gap and a gap's filling are acknowledged at once.
        is_in_order = segment.sequence == self.rcv_nxt and not self._out_of_order
        heappush(self._out_of_order, (segment.sequence, end))
        while self._out_of_order and self._out_of_order[0][0] <= self.rcv_nxt:
            self.rcv_nxt = max(self.rcv_nxt, heappop(self._out_of_order)[1])
        if self._has_received_fin() and self._follow_close(had_fin):
            return
        now_us = self._clock.now_us
        if segment.fin or not is_in_order:
            self._acks.on_irregular_data()
            self._send_ack(is_duplicate or bool(self._out_of_order))
        elif (delay_us := self._acks.delay_us(segment.payload_bytes, held_bytes, now_us)) is None:
            self._send_ack()
        else:
            self._delayed_ack_timer.set(now_us + delay_us)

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

    def _on_rto(self, due_us: int | None = None) -> None:
        if self._sender.awaits_probe:
            self._sender.send_probe()
            return
        stack, now_us = self._stack, due_us or self._clock.now_us
        self._timeouts += 1
        retries, backoff = stack.data_retries, stack.data_backoff
        if self.state is State.SYN_SENT:
            retries = stack.syn_linear_timeouts + stack.syn_retries
            backoff = stack.syn_backoff if self._timeouts > stack.syn_linear_timeouts else 1
        elif self.state is State.SYN_RECEIVED:
            retries, backoff = stack.syn_ack_retries, stack.syn_backoff
        if self._timeouts > retries:
            self._user.gave_up(self._side)
            return
        self._rto.back_off(backoff)
        if self._timeouts == retries and stack.last_wait_s:
            self._rto_timer.set(self._clock.now_us + microseconds(stack.last_wait_s))
        if self.is_synchronized:
            self._sender.on_rto(is_first=self._timeouts == 1)
        else:
            self._rto.on_retransmit(1, now_us)
            self._send_syn(now_us)

    # Segments leave.

    def _send_syn(self, sent_us: int) -> None:
        """A client's may be dated back to the search for a cell, and so be overdue at once."""
        resent = bool(self._syns_sent_us)
        self._syns_sent_us.append(sent_us)
        if not resent:
            self._rto.on_first_send(1, sent_us)
        due_us = self._rto_timer.due_us or self._rto.expiry_us(sent_us, self._rto.rto_us)
        if due_us >= self._clock.now_us:
            self._rto_timer.set(due_us)
        self._emit(0, 0, False, resent)
        if due_us < self._clock.now_us:
            self._on_rto(due_us)

    def _send_delayed_ack(self) -> None:
        self._acks.on_delay_over()
        self._send_ack()

    def _send_ack(self, has_block: bool = False) -> None:
        """With SACK, a block names the data beyond a gap, or a duplicate (RFC 2883)."""
        self._emit(self._sender.snd_max, 0, False, False, has_block * self._sack_bytes)

    def _emit(
        self, sequence: int, payload_bytes: int, fin: bool, resent: bool, sack_bytes: int = 0
    ) -> None:
        if payload_bytes:
            self._acks.on_data_sent(sequence == 1 and not resent, self._clock.now_us)
        header_bytes = self._header_bytes + sack_bytes if sequence else self._syn_bytes
        self._delayed_ack_timer.stop()
        self._last_ack_sent = self.rcv_nxt
        size_bytes, syn = header_bytes + payload_bytes, sequence == 0
        sent_us = self._syns_sent_us[-1] if syn else self._clock.now_us
        ack, echo_us, has_gap = self.rcv_nxt, self._ts_recent_us, bool(self._out_of_order)
        segment = Segment(
            size_bytes, payload_bytes, resent, sequence, ack, syn, fin, sent_us, echo_us, has_gap
        )
        self._send(self._side, segment)
