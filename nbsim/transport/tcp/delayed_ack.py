"""When a receiver acknowledges data that came in order: at once, or a little later."""

from nbsim.core.clock import US_PER_MS
from nbsim.transport.tcp.stack import TcpStack


class DelayedAcks:
    """Every second segment at once, and a lone one after a delay (RFC 5681 4.2)."""

    def __init__(self, stack: TcpStack, mss_bytes: int, rwnd_bytes: int) -> None:
        self._stack = stack
        self._mss_bytes = mss_bytes
        self._update_bytes = stack.window_update_share * rwnd_bytes
        self._delay_us = round(stack.delayed_ack_ms * US_PER_MS)
        self._quick_acks = stack.quick_acks
        self.opened_us = 0

    def delay_us(self, size_bytes: int, held_bytes: int, now_us: int) -> int | None:
        """None means at once. `held_bytes` came before this segment, and still await their ACK."""
        is_pushed = self._stack.acks_short_segments and size_bytes < self._mss_bytes
        if held_bytes or self._quick_acks or is_pushed or 0 < self._update_bytes <= size_bytes:
            self.on_irregular_data()
            return None
        if self._stack.ack_timer_ticks and self._delay_us:
            return self._delay_us - (now_us - self.opened_us) % self._delay_us
        return self._delay_us

    def on_irregular_data(self) -> None:
        """A duplicate, a gap or a gap's filling, all of which are acknowledged at once."""
        self._quick_acks = max(0, self._quick_acks - 1)

    def on_data_sent(self, is_first: bool, now_us: int) -> None:
        if self._stack.data_cancels_quick_acks and not is_first:
            self._quick_acks = 0

    def on_delay_over(self) -> None:
        """No data came along to carry the ACK."""


class LinuxAcks(DelayedAcks):
    """An end that answers promptly is in ping-pong mode: it holds its ACK for the next answer.

    Otherwise it spends its quick ACKs, and then learns how long to wait for a second segment
    (tcp_input.c, tcp_event_data_recv).
    """

    _MIN_ATO_US = 40_000

    def __init__(self, stack: TcpStack, mss_bytes: int, rwnd_bytes: int) -> None:
        super().__init__(stack, mss_bytes, rwnd_bytes)
        self._ato_us = self._MIN_ATO_US  # the ACK timeout
        self._is_pingpong = False
        self._received_us: int | None = None

    def delay_us(self, size_bytes: int, held_bytes: int, now_us: int) -> int | None:
        gap_us, self._received_us = now_us - (self._received_us or 0), now_us
        if gap_us < self._ato_us:
            self._ato_us = self._ato_us // 2 + max(gap_us, self._MIN_ATO_US // 2)
        is_quick = self._quick_acks or size_bytes < self._mss_bytes
        self._quick_acks = max(0, self._quick_acks - 1)
        if held_bytes or (is_quick and not self._is_pingpong):
            return None
        return min(self._ato_us, self._delay_us)

    def on_irregular_data(self) -> None:
        self._quick_acks, self._is_pingpong = self._stack.quick_acks, False
        self._ato_us = self._MIN_ATO_US

    def on_data_sent(self, is_first: bool, now_us: int) -> None:
        super().on_data_sent(is_first, now_us)
        if self._received_us is not None and now_us - self._received_us < self._ato_us:
            self._is_pingpong = True

    def on_delay_over(self) -> None:
        doubled_us = min(2 * self._ato_us, self._delay_us)
        self._ato_us = self._MIN_ATO_US if self._is_pingpong else doubled_us
        self._is_pingpong = False
