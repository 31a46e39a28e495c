"""The clock of a run, on SimPy."""

from collections.abc import Callable
from typing import Any

import simpy


class SimpyClock:
    """One SimPy timeout for each instant at which something is due.

    Plain callbacks cost a third less than a generator process for each event.
    """

    def __init__(self) -> None:
        self.now_us = 0
        self._environment = simpy.Environment()
        self._due: dict[int, list[tuple[Callable[..., None], tuple[Any, ...]]]] = {}

    def call_at(self, time_us: int, action: Callable[..., None], *arguments: Any) -> None:
        if time_us in self._due:
            self._due[time_us].append((action, arguments))
        else:
            self._due[time_us] = [(action, arguments)]
            timeout = simpy.Timeout(self._environment, time_us - self.now_us, time_us)
            timeout.callbacks.append(self._ring)

    def run(self) -> None:
        """Until nothing is due any more."""
        self._environment.run()

    def _ring(self, timeout: simpy.Event) -> None:
        time_us = timeout.value
        assert time_us is not None
        self.now_us = time_us
        for action, arguments in self._due[time_us]:  # the list may grow meanwhile
            action(*arguments)
        del self._due[time_us]
