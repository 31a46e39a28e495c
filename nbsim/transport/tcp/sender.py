"""The sending half of an open connection: what to send when, and what to send again.

The SYN has taken sequence number 0. Data follow from 1, and the FIN takes one more:

    acknowledged | in flight | to be sent again, after a timeout | not yet sent
              snd_una     snd_nxt                             snd_max

Congestion control is that of RFC 5681. Recovery is NewReno's (RFC 6582) after three duplicate ACKs,
and go-back-N after a timeout.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple

from nbsim.core.clock import Clock, Timer
from nbsim.core.link import Segment
from nbsim.transport.tcp.rto import RtoEstimator
from nbsim.transport.tcp.stack import TcpStack

_DUP_ACK_THRESHOLD = 3  # RFC 5681 3.2

Emit = Callable[[int, int, bool, bool], None]
"""Sends a segment: its sequence number, payload bytes, FIN flag and whether it is resent."""


class _BeforeTimeout(NamedTuple):
    """What the Eifel response restores if the RTO was spurious (RFC 4015)."""

    time_us: int
    cwnd_bytes: int
    ssthresh_bytes: int


class TcpSender:
    """The send sequence variables of RFC 9293 3.3.1, and the windows that limit them."""

    def __init__(
        self,
        clock: Clock,
        stack: TcpStack,
        mss_bytes: int,
        rwnd_bytes: int,
        timestamps: bool,
        rto: RtoEstimator,
        timer: Timer,
        emit: Emit,
    ) -> None:
        self._clock = clock
        self._stack = stack
        self._mss_bytes = mss_bytes
        self._rto = rto
        self._timer = timer
        self._emit = emit
        self._has_eifel = timestamps and stack.undoes_needless_timeouts
        self.snd_una = self.snd_nxt = self.snd_max = 1
        self.snd_wnd_bytes = min(rwnd_bytes, (stack.send_buffer_segments or rwnd_bytes) * mss_bytes)
        self.cwnd_bytes = stack.initial_window_segments * mss_bytes
        if stack.initial_window_bytes is not None:  # RFC 3390
            self.cwnd_bytes = min(self.cwnd_bytes, max(2 * mss_bytes, stack.initial_window_bytes))
        self.ssthresh_bytes = (stack.initial_threshold_segments or sys.maxsize) * mss_bytes
        self._bytes_acked = 0  # RFC 3465: not yet counted towards cwnd
        self._data_end = 1
        self._has_fin = False
        self._dup_acks = 0
        self._spare_syns = 0
        self._recover = 0  # RFC 6582: snd_max when the latest loss was noticed
        self._in_fast_recovery = False
        self._before_timeout: _BeforeTimeout | None = None

    @property
    def is_fin_acknowledged(self) -> bool:
        return self.snd_una > self._data_end

    def write(self, size_bytes: int) -> None:
        self._data_end += size_bytes

    def write_fin(self) -> None:
        self._has_fin = True

    def on_syn_retransmit(self) -> None:
        """The copy will draw a duplicate ACK, which timestamps show to be no sign of a loss."""
        self._spare_syns += self._has_eifel

    def send_more(self) -> None:
        # Each duplicate ACK lets one more segment in: limited transmit (RFC 3042), and the
        # inflation of RFC 5681 3.2.
        cwnd_bytes = self.cwnd_bytes + self._dup_acks * self._mss_bytes
        limit = self.snd_una + min(cwnd_bytes, self.snd_wnd_bytes)
        end = self._data_end + self._has_fin
        while self.snd_nxt < end and min(self.snd_nxt + self._mss_bytes, self._data_end) <= limit:
            self.snd_nxt = self._send(self.snd_nxt)

    def _send(self, sequence: int) -> int:
        """Sends the segment that starts here, and returns where it ends."""
        payload_bytes = min(self._mss_bytes, self._data_end - sequence)
        resent = sequence < self.snd_max
        if resent:
            payload_bytes = min(payload_bytes, self.snd_max - sequence)
        end = sequence + (payload_bytes or 1)
        now_us = self._clock.now_us
        if not resent:
            self.snd_max = end
            self._rto.on_first_send(end, now_us)
        if self._timer.due_us is None:  # RFC 6298 5.1
            self._timer.set(now_us + self._rto.rto_us)
        self._emit(sequence, payload_bytes, sequence == self._data_end, resent)
        return end

    # Acknowledgements.

    def on_new_ack(self, segment: Segment) -> None:
        previous, self.snd_una = self.snd_una, segment.acknowledged
        self.snd_nxt = max(self.snd_nxt, self.snd_una)
        dup_acks, self._dup_acks = self._dup_acks, 0
        self._rto.on_new_ack(self.snd_una, segment.echo_us, self._clock.now_us)
        if self._in_fast_recovery:
            self._in_fast_recovery = self.snd_una < self._recover
            if self._in_fast_recovery:  # RFC 6582 3.2, step 3: a partial ACK
                segments = (self.snd_una - previous) // self._mss_bytes
                self._dup_acks = max(0, dup_acks - segments) + (segments > 0)
                self._fast_retransmit()
        else:
            self._undo_spurious_rto(segment.echo_us)
            ends_recovery = previous < self._recover <= self.snd_una
            if ends_recovery and not self._stack.recovery_ack_grows_window:
                previous = self._recover
            self._open_cwnd(self.snd_una - previous)
        if self.snd_una == self.snd_max:  # RFC 6298 5.2 and 5.3
            self._timer.stop()
        else:
            self._timer.set(self._clock.now_us + self._rto.rto_us)

    def on_old_ack(self, segment: Segment) -> None:
        """A segment that has no data, and acknowledges nothing new."""
        if segment.acknowledged == 1 and self._spare_syns:
            self._spare_syns -= 1
        elif segment.acknowledged == self.snd_una < self.snd_max:
            self._on_duplicate_ack()

    def _on_duplicate_ack(self) -> None:
        if not self._in_fast_recovery and self.snd_una <= self._recover:
            return  # RFC 6582 3.2: needless copies cause duplicate ACKs too
        self._dup_acks += 1
        if self._dup_acks == _DUP_ACK_THRESHOLD and not self._in_fast_recovery:
            self._in_fast_recovery = True
            self._recover = self.snd_max
            # RFC 5681 3.2: what limited transmit let in does not count.
            self._lower_ssthresh(min(self.snd_max - self.snd_una, self.cwnd_bytes))
            self.cwnd_bytes = self.ssthresh_bytes
            self._fast_retransmit()

    def _fast_retransmit(self) -> None:
        self._rto.on_retransmit()
        self._send(self.snd_una)

    # The congestion window. Equations are those of RFC 5681 3.1.

    def _open_cwnd(self, acknowledged_bytes: int) -> None:
        mss_bytes = self._mss_bytes
        segments, self._bytes_acked = divmod(self._bytes_acked + acknowledged_bytes, mss_bytes)
        if segments and self.cwnd_bytes < self.ssthresh_bytes:  # slow start: equation 2
            to_ssthresh = -(-(self.ssthresh_bytes - self.cwnd_bytes) // mss_bytes)
            step = min(segments, self._stack.slow_start_segments_per_ack, to_ssthresh)
            self.cwnd_bytes += step * mss_bytes
            segments -= step
        if segments and self.cwnd_bytes >= self.ssthresh_bytes:  # congestion avoidance: equation 3
            self.cwnd_bytes += max(1, mss_bytes * mss_bytes // self.cwnd_bytes)

    def _lower_ssthresh(self, flight_size_bytes: int) -> None:
        self.ssthresh_bytes = max(2 * self._mss_bytes, flight_size_bytes // 2)  # equation 4

    # Timeouts.

    def on_rto(self, is_first: bool) -> None:
        """Goes back to snd_una, with a window of one segment."""
        if is_first:  # RFC 5681 3.1: later timeouts leave ssthresh alone
            if self._has_eifel:
                self._before_timeout = _BeforeTimeout(
                    self._clock.now_us, self.cwnd_bytes, self.ssthresh_bytes
                )
            self._lower_ssthresh(self.snd_nxt - self.snd_una)
            self.cwnd_bytes = self._mss_bytes
        self._recover = self.snd_max
        self._dup_acks = 0
        self._in_fast_recovery = False
        self.snd_nxt = self._send(self.snd_una)

    def _undo_spurious_rto(self, echo_us: int) -> None:
        """Eifel detection (RFC 3522): the echoed timestamp shows that the first copy arrived."""
        before, self._before_timeout = self._before_timeout, None
        if before and echo_us < before.time_us:
            self.cwnd_bytes, self.ssthresh_bytes = before.cwnd_bytes, before.ssthresh_bytes
            self.snd_nxt = self.snd_max
