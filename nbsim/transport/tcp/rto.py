"""TCP's retransmission timeout: RFC 6298, whose sections are cited, and two stacks' own ways."""

from collections import deque

from nbsim.core.clock import microseconds
from nbsim.transport.tcp.stack import TcpStack


class RtoEstimator:
    """Times segments, and keeps SRTT, RTTVAR and the RTO that follows from them."""

    def __init__(self, stack: TcpStack, timestamps: bool) -> None:
        self._stack = stack
        self._samples_timestamps = timestamps and stack.measures_resent_segments
        self._timed: deque[tuple[int, int]] = deque()  # the end of a segment, and when it left
        self.srtt_us: int | None = None
        self.rttvar_us = 0
        self._min_variation_us = microseconds(stack.min_variation_s)
        self._min_rto_us = microseconds(stack.min_rto_s)
        self._max_rto_us = microseconds(stack.max_rto_s)
        self._base_rto_us = microseconds(stack.initial_rto_s)  # section 2.1; before any back-off
        self.rto_us = self._base_rto_us

    @property
    def oldest_sent_us(self) -> int | None:
        return self._timed[0][1] if self._timed else None

    def expiry_us(self, now_us: int, wait_us: int) -> int:
        """When a timer that is set now rings."""
        return now_us + wait_us

    def on_first_send(self, end: int, now_us: int) -> None:
        self._timed.append((end, now_us))

    def on_retransmit(self, end: int, now_us: int) -> None:
        """Karn's algorithm (section 3): an ACK could now be for either copy."""
        self._timed.clear()

    def on_new_ack(self, ack: int, echo_us: int, now_us: int) -> None:
        sent_us = self._pop_timed(ack)
        if self._samples_timestamps:  # RFC 7323 4.1
            sent_us = echo_us
        if sent_us is not None and self._stack.measures_rtt:
            self._take_sample(sent_us, now_us)
        elif self._stack.new_ack_clears_backoff:
            self.rto_us = self._base_rto_us

    def on_established(self) -> None:
        if self.srtt_us is None:  # section 5.7
            self._base_rto_us = self.rto_us = microseconds(self._stack.unmeasured_rto_s)

    def back_off(self, factor: float) -> None:
        longest_us = max(self._max_rto_us, self._base_rto_us)
        self.rto_us = min(round(self.rto_us * factor), longest_us)  # section 5.5

    def _pop_timed(self, ack: int) -> int | None:
        """When the oldest segment that this ACK covers was sent."""
        sent_us = None
        while self._timed and self._timed[0][0] <= ack:
            _, covered_us = self._timed.popleft()
            sent_us = covered_us if sent_us is None else sent_us
        return sent_us

    def _take_sample(self, sent_us: int, now_us: int) -> None:
        rtt_us = now_us - sent_us
        if self.srtt_us is None:  # section 2.2
            self.srtt_us, self.rttvar_us = rtt_us, rtt_us // 2
        else:  # section 2.3: beta is 1/4, and alpha 1/8
            self.rttvar_us += (abs(self.srtt_us - rtt_us) - self.rttvar_us) // 4
            self.srtt_us += (rtt_us - self.srtt_us) // 8
        self._set_rto(self.srtt_us + max(self._min_variation_us, 4 * self.rttvar_us))

    def _set_rto(self, rto_us: int) -> None:
        self.rto_us = self._base_rto_us = max(self._min_rto_us, rto_us)


class LinuxEstimator(RtoEstimator):
    """RTTVAR rises at once and falls only once in a round trip (tcp_input.c, tcp_rtt_estimator)."""

    _JIFFY_US = 4000  # assumption: HZ is 250, as in Debian

    def __init__(self, stack: TcpStack, timestamps: bool) -> None:
        super().__init__(stack, timestamps)
        self._mdev_us = self._mdev_max_us = 0  # RFC 6298's RTTVAR, and its peak in this round
        self._round_end = self._snd_una = self._snd_max = self._resent_end = 0

    def expiry_us(self, now_us: int, wait_us: int) -> int:
        """The timer wheel rounds up, eight times more coarsely at each level of 63 slots."""
        jiffies, slot = -(-wait_us // self._JIFFY_US), 1
        while jiffies >= 63 * slot:
            slot *= 8
        return ((now_us // self._JIFFY_US + jiffies) // slot + 1) * slot * self._JIFFY_US

    def on_first_send(self, end: int, now_us: int) -> None:
        self._snd_max = end
        self._timed.append((end, now_us))

    def on_retransmit(self, end: int, now_us: int) -> None:
        """Karn's algorithm spares the segments that were sent only once."""
        self._resent_end = max(self._resent_end, end)
        self._timed = deque((each, now_us if each == end else at_us) for each, at_us in self._timed)

    def _pop_timed(self, ack: int) -> int | None:
        covers_a_copy, self._snd_una = self._snd_una < self._resent_end, ack
        sent_us = super()._pop_timed(ack)
        return None if covers_a_copy else sent_us

    def _take_sample(self, sent_us: int, now_us: int) -> None:
        rtt_us, floor_us = now_us - sent_us, self._min_variation_us // 4
        if self.srtt_us is None:
            self.srtt_us, self._mdev_us = rtt_us, rtt_us // 2
            self.rttvar_us = self._mdev_max_us = max(self._mdev_us, floor_us)
            self._round_end = self._snd_max
        else:
            excess_us = abs(rtt_us - self.srtt_us) - self._mdev_us
            is_sudden_drop = rtt_us < self.srtt_us and excess_us > 0  # no reason to wait longer
            self._mdev_us += excess_us // (32 if is_sudden_drop else 4)
            self.srtt_us += (rtt_us - self.srtt_us) // 8
            self._mdev_max_us = max(self._mdev_max_us, self._mdev_us)
            self.rttvar_us = max(self.rttvar_us, self._mdev_max_us)
            if self._snd_una > self._round_end:
                self.rttvar_us -= (self.rttvar_us - self._mdev_max_us) // 4
                self._round_end, self._mdev_max_us = self._snd_max, floor_us
        self._set_rto(min(self.srtt_us + 4 * self.rttvar_us, self._max_rto_us))


class LwipEstimator(RtoEstimator):
    """Times one segment, or its latest copy, in whole ticks (tcp_in.c, tcp_receive).

    It has no rule for the first sample: SRTT creeps up from 0, while the variation starts at the
    initial RTO.
    """

    _TICK_US = 500_000

    def __init__(self, stack: TcpStack, timestamps: bool) -> None:
        super().__init__(stack, timestamps)
        self._sa = 0  # 8 SRTT, in ticks
        self._sv = self.rto_us // self._TICK_US  # 4 RTTVAR
        self._nrtx = 0  # timeouts in a row. Those of the SYN stay until data are acknowledged
        self._origin_us: int | None = None  # half a tick before the connection starts

    def expiry_us(self, now_us: int, wait_us: int) -> int:
        ticks = self._ticks(now_us) + max(1, wait_us // self._TICK_US)
        return (self._origin_us or 0) + ticks * self._TICK_US

    def on_first_send(self, end: int, now_us: int) -> None:
        if not self._timed:  # the ACK of the SYN is not looked at, so the next one ends its timing
            self._timed.append((max(end, 2), now_us))

    def on_retransmit(self, end: int, now_us: int) -> None:
        self._timed.clear()
        self.on_first_send(end, now_us)

    def on_new_ack(self, ack: int, echo_us: int, now_us: int) -> None:
        if ack > 1:
            self._nrtx = 0
        super().on_new_ack(ack, echo_us, now_us)

    def back_off(self, factor: float) -> None:
        self._nrtx += 1
        self.rto_us = self._base_rto_us
        super().back_off(factor ** min(self._nrtx, 7))

    def _ticks(self, time_us: int) -> int:
        if self._origin_us is None:
            self._origin_us = time_us - self._TICK_US // 2
        return (time_us - self._origin_us) // self._TICK_US

    def _take_sample(self, sent_us: int, now_us: int) -> None:
        error = self._ticks(now_us) - self._ticks(sent_us) - self._sa // 8
        self._sa += error
        self._sv += abs(error) - self._sv // 4
        self.srtt_us, self.rttvar_us = self._sa // 8 * self._TICK_US, self._sv * self._TICK_US // 4
        self._set_rto(self.srtt_us + max(self._min_variation_us, 4 * self.rttvar_us))


ESTIMATORS = {"rfc6298": RtoEstimator, "linux": LinuxEstimator, "lwip": LwipEstimator}
