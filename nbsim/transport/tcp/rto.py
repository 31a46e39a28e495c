"""TCP's retransmission timeout. Sections are those of RFC 6298."""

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
        self._base_rto_us = microseconds(stack.initial_rto_s)  # section 2.1; before any back-off
        self.rto_us = self._base_rto_us

    def on_first_send(self, end: int, now_us: int) -> None:
        self._timed.append((end, now_us))

    def on_retransmit(self) -> None:
        """Karn's algorithm (section 3): an ACK could now be for either copy."""
        self._timed.clear()

    def on_new_ack(self, ack: int, echo_us: int, now_us: int) -> None:
        sent_us = None
        while self._timed and self._timed[0][0] <= ack:
            _, covered_us = self._timed.popleft()
            sent_us = covered_us if sent_us is None else sent_us
        if self._samples_timestamps:  # RFC 7323 4.1
            sent_us = echo_us
        if sent_us is not None and self._stack.measures_rtt:
            self._take_sample(now_us - sent_us)
        elif self._stack.new_ack_clears_backoff:
            self.rto_us = self._base_rto_us

    def on_established(self) -> None:
        if self.srtt_us is None:  # section 5.7
            self._base_rto_us = self.rto_us = microseconds(self._stack.unmeasured_rto_s)

    def back_off(self, factor: float) -> None:
        longest_us = max(microseconds(self._stack.max_rto_s), self._base_rto_us)
        self.rto_us = min(round(self.rto_us * factor), longest_us)  # section 5.5

    def _take_sample(self, rtt_us: int) -> None:
        if self.srtt_us is None:  # section 2.2
            self.srtt_us, self.rttvar_us = rtt_us, rtt_us // 2
        else:  # section 2.3: beta is 1/4, and alpha 1/8
            self.rttvar_us += (abs(self.srtt_us - rtt_us) - self.rttvar_us) // 4
            self.srtt_us += (rtt_us - self.srtt_us) // 8
        margin_us = max(microseconds(self._stack.min_variation_s), 4 * self.rttvar_us)
        self._base_rto_us = max(microseconds(self._stack.min_rto_s), self.srtt_us + margin_us)
        self.rto_us = self._base_rto_us
