"""TCP's congestion window: slow start and congestion avoidance, after RFC 5681."""

import sys

from nbsim.transport.settings import TcpStack


class CongestionWindow:
    def __init__(self, stack: TcpStack, mss_bytes: int) -> None:
        self._mss_bytes = mss_bytes
        self._segments_per_ack = stack.slow_start_segments_per_ack
        self._uncounted_bytes = 0
        self.size_bytes = stack.initial_window_segments * mss_bytes
        if stack.initial_window_bytes is not None:
            self.size_bytes = min(self.size_bytes, max(2 * mss_bytes, stack.initial_window_bytes))
        self.threshold_bytes = (stack.initial_threshold_segments or sys.maxsize) * mss_bytes

    def grow(self, acknowledged_bytes: int) -> None:
        mss_bytes = self._mss_bytes
        segments, self._uncounted_bytes = divmod(
            self._uncounted_bytes + acknowledged_bytes, mss_bytes
        )
        if segments and self.size_bytes < self.threshold_bytes:
            to_threshold = -(-(self.threshold_bytes - self.size_bytes) // mss_bytes)
            step = min(segments, self._segments_per_ack, to_threshold)
            self.size_bytes += step * mss_bytes
            segments -= step
        if segments and self.size_bytes >= self.threshold_bytes:
            self.size_bytes += max(1, mss_bytes * mss_bytes // self.size_bytes)  # equation 3

    def halve(self, in_flight_bytes: int) -> None:
        self.threshold_bytes = max(2 * self._mss_bytes, in_flight_bytes // 2)  # equation 4
        self.size_bytes = self.threshold_bytes

    def collapse(self, in_flight_bytes: int) -> None:
        self.halve(in_flight_bytes)
        self.size_bytes = self._mss_bytes
