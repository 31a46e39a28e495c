"""The clock of a run, on SimPy."""

from collections.abc import Callable
from typing import Any, Protocol

from simpy import Environment, Timeout

from nbsim.core.clock import Clock


class RunClock(Clock, Protocol):
    def run(self) -> None:
        """Until nothing is due any more."""


class SimpyClock:
    """Each call is a timeout with a callback, which costs far less than a generator process."""

    def __init__(self) -> None:
        self.now_us = 0
        self._environment = Environment()
        # SimPy only reads the list, so all timeouts share it.
        self._callbacks: list[Callable[[Any], None]] = [self._ring]

    def call_at(self, time_us: int, action: Callable[..., None], *arguments: Any) -> None:
        call = (time_us, action, arguments)
        Timeout(self._environment, time_us - self.now_us, call).callbacks = self._callbacks

    def run(self) -> None:
        self._environment.run()

    def _ring(self, timeout: Any) -> None:
        self.now_us, action, arguments = timeout.value
        action(*arguments)
