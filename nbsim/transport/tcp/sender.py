"""The sending half of an open connection: what to send when, and what to send again.

The SYN has taken sequence number 0. Data follow from 1, and the FIN takes one more:

    acknowledged | in flight | to be sent again, after a timeout | not yet sent
              snd_una     snd_nxt                             snd_max

Congestion control is that of RFC 5681. Recovery is NewReno's (RFC 6582) after three duplicate ACKs,
and go-back-N after a timeout. A cell delays packets far more often than it loses them, so what
counts most is how a stack learns that a timeout was spurious: by Eifel, or by F-RTO.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple

from nbsim.core.clock import Clock, Timer
from nbsim.core.link import Segment
from nbsim.core.steps import Side
from nbsim.transport.settings import Transport
from nbsim.transport.tcp.rto import RtoEstimator

_DUP_ACK_THRESHOLD = 3  # RFC 5681 3.2
_MAX_ACK_DELAY_US = 200_000  # RFC 8985 7.2
_PTO_MARGIN_US = 2000  # Linux's TCP_TIMEOUT_MIN_US

Emit = Callable[[int, int, bool, bool], None]
"""Sends a segment: its sequence number, payload bytes, FIN flag and whether it is resent."""


class _BeforeTimeout(NamedTuple):
    """What is restored if the RTO was spurious (RFC 4015)."""

    time_us: int
    cwnd_bytes: int
    ssthresh_bytes: int


class TcpSender:
    """The send sequence variables of RFC 9293 3.3.1, and the windows that limit them."""

    def __init__(
        self,
        clock: Clock,
        side: Side,
        transport: Transport,
        rto: RtoEstimator,
        timer: Timer,
        emit: Emit,
    ) -> None:
        stack, peer = transport.ends(side)
        mss_bytes = transport.smss_bytes(side)
        self._clock = clock
        self._stack = stack
        self._mss_bytes = mss_bytes
        self._rto = rto
        self._timer = timer
        self._emit = emit
        self._has_eifel = transport.timestamps and stack.undoes_needless_timeouts
        self._has_frto = stack.f_rto and stack.undoes_needless_timeouts and not self._has_eifel
        self._has_sack = transport.sack
        self._has_probes = transport.sack and stack.tail_loss_probes
        self.snd_una = self.snd_nxt = self.snd_max = 1
        buffer_bytes = (stack.send_buffer_segments or sys.maxsize) * mss_bytes
        rwnd_bytes = peer.rwnd_bytes(transport.settings.mss_bytes)
        self.snd_wnd_bytes = min(rwnd_bytes, stack.send_buffer_bytes or buffer_bytes)
        self.cwnd_bytes = stack.initial_window_segments * mss_bytes
        if stack.initial_window_bytes is not None:  # RFC 3390
            self.cwnd_bytes = min(self.cwnd_bytes, max(2 * mss_bytes, stack.initial_window_bytes))
        self.ssthresh_bytes = (stack.initial_threshold_segments or sys.maxsize) * mss_bytes
        self._bytes_acked = 0  # RFC 3465: not yet counted towards cwnd
        self._data_end = 1
        self._has_fin = False
        self._dup_acks = 0
        self._recover = 0  # RFC 6582: snd_max when the latest loss was noticed
        self._in_fast_recovery = False
        self._before_timeout: _BeforeTimeout | None = None
        self._in_frto = False  # new data are out, and the next ACK will tell
        self._last_sequence = 1  # where the newest segment starts
        self._probe_end = 0  # RFC 8985: TLP.end_seq
        self.awaits_probe = False
        """The timer runs for a tail loss probe, and not for an RTO."""

    @property
    def is_fin_acknowledged(self) -> bool:
        return self.snd_una > self._data_end

    def write(self, size_bytes: int) -> None:
        self._data_end += size_bytes

    def write_fin(self) -> None:
        self._has_fin = True

    def send_more(self) -> None:
        if self.snd_nxt >= self._data_end + self._has_fin:
            return
        # Each duplicate ACK lets one more segment in: limited transmit (RFC 3042), and the
        # inflation of RFC 5681 3.2. A stack with SACK books each to a segment beyond the hole.
        beyond_hole = max(0, self.snd_max - self.snd_una - 1) // self._mss_bytes
        delivered = min(self._dup_acks, beyond_hole) if self._stack.sack else self._dup_acks
        cwnd_bytes = self.cwnd_bytes + delivered * self._mss_bytes
        limit = self.snd_una + min(cwnd_bytes, self.snd_wnd_bytes)
        snd_max = self.snd_max
        while self._may_send(self.snd_nxt, limit):
            self.snd_nxt = self._send(self.snd_nxt)
        if self.snd_max > snd_max and self._has_probes:
            self._schedule_probe(self._rto_left_us())

    def _may_send(self, sequence: int, limit: int) -> bool:
        left_bytes = self._data_end - sequence
        if left_bytes + self._has_fin <= 0 or sequence + min(left_bytes, self._mss_bytes) > limit:
            return False
        is_new_and_short = sequence == self.snd_max and 0 < left_bytes < self._mss_bytes
        return not (self._stack.nagle and is_new_and_short and sequence > self.snd_una)

    def _send(self, sequence: int) -> int:
        """Sends the segment that starts here, and returns where it ends."""
        payload_bytes = min(self._mss_bytes, self._data_end - sequence)
        resent = sequence < self.snd_max
        if resent:
            payload_bytes = min(payload_bytes, self.snd_max - sequence)
        end = sequence + (payload_bytes or 1)
        now_us = self._clock.now_us
        if resent:
            self._rto.on_retransmit(end, now_us)
        else:
            self._last_sequence, self.snd_max = sequence, end
            self._rto.on_first_send(end, now_us)
        if self._timer.due_us is None:  # RFC 6298 5.1
            self._set_timer(self._rto.rto_us)
        self._emit(sequence, payload_bytes, sequence == self._data_end, resent)
        return end

    def _set_timer(self, wait_us: int, for_probe: bool = False) -> None:
        self.awaits_probe = for_probe
        self._timer.set(self._rto.expiry_us(self._clock.now_us, wait_us))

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
                self._send(self.snd_una)
        else:
            if self._before_timeout:
                self._detect_spurious_rto(self._before_timeout, segment.echo_us)
            ends_recovery = previous < self._recover <= self.snd_una
            if ends_recovery and not self._stack.recovery_ack_grows_window:
                previous = self._recover
            self._open_cwnd(self.snd_una - previous)
        if self.snd_una == self.snd_max:  # RFC 6298 5.2 and 5.3
            self._timer.stop()
        else:
            self._set_timer(self._rto.rto_us)
            if self._has_probes:
                self._schedule_probe(self._rto.rto_us)

    def on_duplicate_ack(self, segment: Segment) -> None:
        if (self._has_sack or self._has_eifel) and not segment.reports_gap:
            return  # it answers a needless copy, as D-SACK or timestamps show (RFC 6582 4.2)
        if self._in_frto:  # RFC 5682 2.1, step 3a: the timeout was real
            self._in_frto, self._before_timeout, self.snd_nxt = False, None, self.snd_una
        if not self._in_fast_recovery and self.snd_una <= self._recover:
            return  # RFC 6582 3.2: needless copies cause duplicate ACKs too
        self._dup_acks += 1
        # Our links keep order, so with SACK, RACK (RFC 8985) needs no more than one report.
        if (self._has_sack or self._dup_acks == _DUP_ACK_THRESHOLD) and not self._in_fast_recovery:
            self._in_fast_recovery = True
            self._recover = self.snd_max
            # RFC 5681 3.2: what limited transmit let in does not count.
            self._lower_ssthresh(min(self.snd_max - self.snd_una, self.cwnd_bytes))
            self.cwnd_bytes = self.ssthresh_bytes
            if self.awaits_probe:
                self._set_timer(self._rto.rto_us)
            self._send(self.snd_una)  # fast retransmit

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

    def close_cwnd(self) -> None:
        self.cwnd_bytes = self._mss_bytes  # the loss window

    def _lower_ssthresh(self, flight_size_bytes: int) -> None:
        beta = self._stack.cubic_beta
        kept_bytes = int(beta * self.cwnd_bytes) if beta else flight_size_bytes // 2  # equation 4
        self.ssthresh_bytes = max(2 * self._mss_bytes, kept_bytes)

    # Tail loss probes (RFC 8985 section 7).

    def _rto_left_us(self) -> int:
        now_us = self._clock.now_us
        return (self._rto.oldest_sent_us or now_us) + self._rto.rto_us - now_us

    def _schedule_probe(self, rto_left_us: int) -> None:
        if self._rto.srtt_us is not None and self.snd_una >= self._recover:
            is_alone = self._last_sequence == self.snd_una  # so its ACK may be delayed
            pto_us = 2 * self._rto.srtt_us + (_MAX_ACK_DELAY_US if is_alone else _PTO_MARGIN_US)
            self._set_timer(min(pto_us, rto_left_us) if rto_left_us > 0 else pto_us, for_probe=True)

    def send_probe(self) -> None:
        """A new segment if there is one, or else the last again. One probe at a time."""
        if self.snd_una < self._probe_end:
            self._set_timer(max(self._rto_left_us(), 0))
            return
        self._set_timer(self._rto.rto_us)
        if self._may_send(self.snd_max, self.snd_una + self.snd_wnd_bytes):
            self.snd_nxt = self._send(self.snd_max)
        else:
            self._send(self._last_sequence)
        self._probe_end = self.snd_max

    # Timeouts.

    def on_rto(self, is_first: bool) -> None:
        """Goes back to snd_una, with a window of one segment."""
        if is_first:  # RFC 5681 3.1: later timeouts leave ssthresh alone
            # RFC 5682 2.1, step 1: amid the copies of an earlier timeout, ACKs prove nothing.
            can_tell = self._has_eifel or (self._has_frto and self.snd_una > self._recover)
            before = _BeforeTimeout(self._clock.now_us, self.cwnd_bytes, self.ssthresh_bytes)
            self._before_timeout = before if can_tell else None
            self._lower_ssthresh(self.snd_nxt - self.snd_una)
            self.close_cwnd()
        self._recover = self.snd_max
        self._dup_acks = self._probe_end = 0
        self._in_fast_recovery = self._in_frto = False
        self.snd_nxt = self._send(self.snd_una)

    def _detect_spurious_rto(self, before: _BeforeTimeout, echo_us: int) -> None:
        """Called for the first new ACK after a timeout, and in F-RTO for the second too."""
        self._before_timeout = None
        # Eifel (RFC 3522): the ACK echoes the first copy's timestamp. F-RTO (RFC 5682 2.1, step
        # 3b): it covers data that were sent only once.
        if self._in_frto or (self._has_eifel and echo_us < before.time_us):
            self.cwnd_bytes, self.ssthresh_bytes = before.cwnd_bytes, before.ssthresh_bytes
            self.snd_nxt, self._in_frto = self.snd_max, False
            if self._has_sack:  # without it, the copies' duplicate ACKs could still mislead
                self._recover = 0
        elif self._has_frto and self.snd_una < self._recover:
            for _ in range(2):  # step 2b: new data in place of copies
                if self._may_send(self.snd_max, self.snd_una + self.snd_wnd_bytes):
                    self.snd_nxt = self._send(self.snd_max)
                    self._before_timeout, self._in_frto = before, True
