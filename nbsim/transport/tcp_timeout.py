"""TCP's retransmission timeout, after RFC 6298."""

from collections import deque

from nbsim.core.clock import microseconds
from nbsim.transport.settings import TcpStack


class RetransmissionTimeout:
    def __init__(self, stack: TcpStack, timestamps: bool) -> None:
        self._stack = stack
        self._measures_resent = timestamps and stack.measures_resent_segments
        self._sent_once: deque[tuple[int, int]] = deque()  # end of the segment, and when it left
        self._smoothed_us: int | None = None
        self._variation_us = 0
        self._base_us = microseconds(stack.initial_rto_s)
        self.duration_us = self._base_us

    def on_first_send(self, end: int, now_us: int) -> None:
        self._sent_once.append((end, now_us))

    def on_resend(self) -> None:
        # Karn's rule: an ACK could now be for either copy.
        self._sent_once.clear()

    def on_new_ack(self, acknowledged: int, echo_us: int, now_us: int) -> None:
        sent_us = None
        while self._sent_once and self._sent_once[0][0] <= acknowledged:
            _, covered_us = self._sent_once.popleft()
            sent_us = covered_us if sent_us is None else sent_us
        if self._measures_resent:
            sent_us = echo_us
        if sent_us is not None and self._stack.measures_rtt:
            self._measure(now_us - sent_us)
        elif self._stack.new_ack_clears_backoff:
            self.duration_us = self._base_us

    def on_established(self) -> None:
        if self._smoothed_us is None:  # section 5.7
            self._base_us = self.duration_us = microseconds(self._stack.unmeasured_rto_s)

    def back_off(self, factor: float) -> None:
        longest_us = max(microseconds(self._stack.max_rto_s), self._base_us)
        self.duration_us = min(round(self.duration_us * factor), longest_us)  # section 5.5

    def _measure(self, rtt_us: int) -> None:
        if self._smoothed_us is None:  # section 2.2
            self._smoothed_us, self._variation_us = rtt_us, rtt_us // 2
        else:  # section 2.3
            self._variation_us += (abs(self._smoothed_us - rtt_us) - self._variation_us) // 4
            self._smoothed_us += (rtt_us - self._smoothed_us) // 8
        margin_us = max(microseconds(self._stack.min_variation_s), 4 * self._variation_us)
        self._base_us = max(microseconds(self._stack.min_rto_s), self._smoothed_us + margin_us)
        self.duration_us = self._base_us
