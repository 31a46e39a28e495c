"""The sending half of a TCP endpoint: what to send when, and what to send again.

Sequence number 0 is the SYN, data follow from 1, and the FIN takes one more. Recovery is NewReno's
(RFC 6582) after three duplicate ACKs, and go-back-N after a timeout.
"""

from collections.abc import Callable
from typing import NamedTuple

from nbsim.core.clock import Clock, Timer
from nbsim.core.link import Segment
from nbsim.transport.settings import TcpStack
from nbsim.transport.tcp_timeout import RetransmissionTimeout
from nbsim.transport.tcp_window import CongestionWindow

_DUPLICATE_ACK_THRESHOLD = 3  # RFC 5681 3.2

Emit = Callable[[int, int, bool, bool], None]
"""Sends a segment: its sequence number, payload bytes, FIN flag and whether it is resent."""


class _BeforeTimeout(NamedTuple):
    time_us: int
    window_bytes: int
    threshold_bytes: int


class TcpSender:
    def __init__(
        self,
        clock: Clock,
        stack: TcpStack,
        peer: TcpStack,
        mss_bytes: int,
        syn_retries: int,
        emit: Emit,
        give_up: Callable[[], None],
    ) -> None:
        timestamps = stack.timestamps and peer.timestamps
        self._clock = clock
        self._stack = stack
        self._mss_bytes = mss_bytes
        self._syn_retries = syn_retries
        self._emit = emit
        self._give_up = give_up
        self._timestamps = timestamps
        self._can_undo = timestamps and stack.undoes_needless_timeouts
        self._buffer_bytes = mss_bytes * min(
            peer.receive_window_segments, stack.send_buffer_segments or peer.receive_window_segments
        )
        self.window = CongestionWindow(stack, mss_bytes)
        self.timeout = RetransmissionTimeout(stack, timestamps)
        self._timer = Timer(clock, self._time_out)
        self.unacknowledged = 0
        self.highest = 0
        self._next = 0
        self._data_end = 1
        self._closing = False
        self._timeouts = 0
        self._duplicate_acks = 0
        self._spare_syns = 0  # copies whose ACKs are still to come, and will say nothing of a loss
        self._recover = 0  # what had been sent when the latest loss was noticed
        self._in_fast_recovery = False
        self._before_timeout: _BeforeTimeout | None = None

    @property
    def is_closed(self) -> bool:
        return self.unacknowledged > self._data_end

    def open(self) -> None:
        """Sends the SYN, or sends it again."""
        if self.highest and not self._timestamps:  # nothing will tell the copies apart
            self.timeout.on_resend()
        self._next = self._send(0)

    def assume_open(self) -> None:
        self.unacknowledged = self.highest = self._next = 1
        self.timeout.on_established()

    def write(self, size_bytes: int) -> None:
        self._data_end += size_bytes
        self.send_more()

    def close(self) -> None:
        self._closing = True
        self.send_more()

    def stop(self) -> None:
        self._timer.stop()

    def send_more(self) -> None:
        if not self.unacknowledged:
            return
        window_bytes = self.window.size_bytes + self._duplicate_acks * self._mss_bytes
        limit = self.unacknowledged + min(window_bytes, self._buffer_bytes)
        end = self._data_end + self._closing
        while self._next < end and min(self._next + self._mss_bytes, self._data_end) <= limit:
            self._next = self._send(self._next)

    def take_ack(self, segment: Segment) -> None:
        is_bare = not (segment.payload_bytes or segment.syn or segment.fin)
        if segment.acknowledged > self.unacknowledged:
            self._take_new_ack(segment)
        elif is_bare and segment.acknowledged == 1 and self._spare_syns:
            self._spare_syns -= 1
        elif is_bare and segment.acknowledged == self.unacknowledged < self.highest:
            self._take_duplicate_ack()

    def _send(self, sequence: int) -> int:
        """Sends the segment that starts here, and returns where it ends."""
        payload_bytes = min(self._mss_bytes, self._data_end - sequence) if sequence else 0
        resent = sequence < self.highest
        if resent:
            payload_bytes = min(payload_bytes, self.highest - sequence)
            self._spare_syns += sequence == 0 and self._can_undo
        end = sequence + (payload_bytes or 1)
        now_us = self._clock.now_us
        if not resent:
            self.highest = end
            self.timeout.on_first_send(end, now_us)
        if self._timer.due_us is None:
            self._timer.set(now_us + self.timeout.duration_us)
        self._emit(sequence, payload_bytes, sequence == self._data_end, resent)
        return end

    def _take_new_ack(self, segment: Segment) -> None:
        previous, self.unacknowledged = self.unacknowledged, segment.acknowledged
        self._next = max(self._next, self.unacknowledged)
        duplicate_acks, self._duplicate_acks, self._timeouts = self._duplicate_acks, 0, 0
        self.timeout.on_new_ack(self.unacknowledged, segment.echo_us, self._clock.now_us)
        if previous == 0:
            self.timeout.on_established()
        elif self._in_fast_recovery:
            self._in_fast_recovery = self.unacknowledged < self._recover
            if self._in_fast_recovery:  # RFC 6582 3.2, step 3: a partial ACK
                segments = (self.unacknowledged - previous) // self._mss_bytes
                self._duplicate_acks = max(0, duplicate_acks - segments) + (segments > 0)
                self._resend_hole()
        else:
            self._undo_needless_timeout(segment.echo_us)
            ends_recovery = previous < self._recover <= self.unacknowledged
            if ends_recovery and not self._stack.recovery_ack_grows_window:
                previous = self._recover
            self.window.grow(self.unacknowledged - previous)
        if self.unacknowledged == self.highest:
            self._timer.stop()
        else:
            self._timer.set(self._clock.now_us + self.timeout.duration_us)

    def _take_duplicate_ack(self) -> None:
        if not self._in_fast_recovery and self.unacknowledged <= self._recover:
            return  # RFC 6582 3.2: needless copies cause duplicate ACKs too
        # Each one says that a segment has left the network, so `send_more` lets another in.
        self._duplicate_acks += 1
        if self._duplicate_acks == _DUPLICATE_ACK_THRESHOLD and not self._in_fast_recovery:
            self._in_fast_recovery = True
            self._recover = self.highest
            # RFC 5681 3.2: what the first two duplicates let in does not count.
            self.window.halve(min(self.highest - self.unacknowledged, self.window.size_bytes))
            self._resend_hole()

    def _resend_hole(self) -> None:
        self.timeout.on_resend()
        self._send(self.unacknowledged)

    def _undo_needless_timeout(self, echo_us: int) -> None:
        before, self._before_timeout = self._before_timeout, None
        if before and echo_us < before.time_us:  # RFC 3522: this ACK is for the first copy
            self.window.size_bytes = before.window_bytes
            self.window.threshold_bytes = before.threshold_bytes
            self._next = self.highest

    def _collapse_window(self) -> None:
        if self._can_undo:
            self._before_timeout = _BeforeTimeout(
                self._clock.now_us, self.window.size_bytes, self.window.threshold_bytes
            )
        self.window.collapse(self._next - self.unacknowledged)

    def _time_out(self) -> None:
        self._timeouts += 1
        is_open = self.unacknowledged > 0
        if self._timeouts > (self._stack.data_retries if is_open else self._syn_retries):
            self._give_up()
            return
        self.timeout.on_resend()
        self.timeout.back_off(2 if is_open else self._stack.syn_backoff)
        if is_open:
            if self._timeouts == 1:  # RFC 5681 3.1: later timeouts leave the threshold alone
                self._collapse_window()
            self._recover = self.highest
            self._duplicate_acks = 0
            self._in_fast_recovery = False
        self._next = self._send(self.unacknowledged)
