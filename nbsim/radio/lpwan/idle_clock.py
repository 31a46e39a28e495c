"""The clock for timers that wait for the link."""

from collections.abc import Callable
from typing import Any

from nbsim.core.clock import Clock


class IdleClock:
    """A `Clock` that stands still between `stop` and `go`, like one half of a chess clock."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lag_us = 0
        self._stopped_us: int | None = None
        self._held: list[tuple[Any, ...]] = []

    @property
    def now_us(self) -> int:
        return (self._clock.now_us if self._stopped_us is None else self._stopped_us) - self._lag_us

    def call_at(self, time_us: int, action: Callable[..., None], *arguments: Any) -> None:
        due_us = max(self._clock.now_us, time_us + self._lag_us)
        self._clock.call_at(due_us, self._ring, time_us, action, *arguments)

    def stop(self) -> None:
        self._stopped_us = self._clock.now_us

    def go(self) -> None:
        self._lag_us, self._stopped_us = self._clock.now_us - self.now_us, None
        held, self._held = self._held, []
        for call in held:
            self.call_at(*call)

    def _ring(self, time_us: int, action: Callable[..., None], *arguments: Any) -> None:
        if time_us <= self.now_us:
            action(*arguments)
        elif self._stopped_us is None:
            self.call_at(time_us, action, *arguments)
        else:
            self._held.append((time_us, action, *arguments))
