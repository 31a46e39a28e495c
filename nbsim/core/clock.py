"""Simulated time, in whole microseconds."""

from collections.abc import Callable
from typing import Any, Final, Protocol

US_PER_MS: Final = 1_000
US_PER_S: Final = 1_000_000
NEVER_MS: Final = 1 << 60


def microseconds(seconds: float) -> int:
    return round(seconds * US_PER_S)


class Clock(Protocol):
    """Calls that are due at the same instant run in the order in which they were asked for."""

    @property
    def now_us(self) -> int: ...

    def call_at(self, time_us: int, action: Callable[..., None], *arguments: Any) -> None: ...


class Timer:
    """An alarm that is set far more often than it rings, so moving it later costs no event."""

    __slots__ = ("_action", "_check_us", "_clock", "due_us")

    def __init__(self, clock: Clock, action: Callable[[], None]) -> None:
        self._clock = clock
        self._action = action
        self._check_us: int | None = None
        self.due_us: int | None = None

    def set(self, due_us: int) -> None:
        self.due_us = due_us
        if self._check_us is None or due_us < self._check_us:
            self._check_us = due_us
            self._clock.call_at(due_us, self._check)

    def stop(self) -> None:
        self.due_us = None

    def _check(self) -> None:
        if self._check_us != self._clock.now_us:
            return
        self._check_us = None
        if self.due_us == self._clock.now_us:
            self.due_us = None
            self._action()
        elif self.due_us is not None:
            self.set(self.due_us)
