"""A clock that keeps to the wall's time, listens while it waits, and knows how late it is."""

import heapq
import selectors
import socket
import time
from array import array
from collections.abc import Callable
from itertools import count
from typing import Any

from nbsim.core.clock import US_PER_S

_LONGEST_WAIT_US = 10_000  # so that a stall is noticed even when nothing is due
_STALL_US = 10_000


class WallClock:
    """A call that comes late still sees the time at which it was due, so lag does not add up."""

    def __init__(self, needs_real_time: Callable[[], bool]) -> None:
        self.now_us = 0
        self._needs_real_time = needs_real_time
        self._dues_us, self._lags_us = array("q"), array("q")
        self._calls: list[tuple[int, int, Callable[..., None], tuple[Any, ...]]] = []
        self._order = count()
        self._selector = selectors.PollSelector()

    def call_at(self, time_us: int, action: Callable[..., None], *arguments: Any) -> None:
        heapq.heappush(self._calls, (time_us, next(self._order), action, arguments))

    def when_readable(self, source: int | socket.socket, action: Callable[[], object]) -> None:
        self._selector.register(source, selectors.EVENT_READ, action)

    def run(self) -> None:
        """Time is real from the first call for as long as needed. The rest is done at once."""
        self.now_us = self._calls[0][0]
        origin_us = _wall_us() - self.now_us
        while self._needs_real_time():
            look_us = self.now_us + _LONGEST_WAIT_US
            due_us = min(self._calls[0][0], look_us) if self._calls else look_us
            ready = self._selector.select((origin_us + due_us - _wall_us()) / US_PER_S)
            now_us = _wall_us() - origin_us
            lag_us = now_us - due_us
            if lag_us > _STALL_US or (lag_us >= 0 and due_us < look_us):
                self._dues_us.append(due_us)
                self._lags_us.append(lag_us)
            self._advance(now_us)
            for key, _ in ready:
                key.data()
        while self._calls:
            self._advance(self._calls[0][0])

    def lags_us(self, from_us: int, until_us: int) -> tuple[list[int], int]:
        """How late it was each time that something was due, and the sum of those over 10 ms."""
        pairs = zip(self._dues_us, self._lags_us, strict=True)
        lags_us = [lag_us for due_us, lag_us in pairs if from_us - lag_us <= due_us <= until_us]
        return lags_us, sum(each for each in lags_us if each > _STALL_US)

    def _advance(self, until_us: int) -> None:
        while self._calls and self._calls[0][0] <= until_us:
            self.now_us, _, action, arguments = heapq.heappop(self._calls)
            action(*arguments)
        self.now_us = until_us


def _wall_us() -> int:
    return time.monotonic_ns() // 1000
