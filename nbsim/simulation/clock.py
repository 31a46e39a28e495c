"""The clock of a run, on SimPy."""

from collections.abc import Callable
from typing import Any, Protocol

from simpy import Environment
from simpy.events import NORMAL

from nbsim.core.clock import Clock


class RunClock(Clock, Protocol):
    def run(self) -> None:
        """Until nothing is due any more."""


class SimpyClock(RunClock):
    """Each call is a timeout with a callback, which costs far less than a generator process.

    A timeout that has rung is scheduled again, which costs less than a new one.
    """

    __slots__ = ("_callbacks", "_environment", "_schedule", "_spare", "now_us")

    def __init__(self) -> None:
        self.now_us: int = 0
        self._environment = Environment()
        self._schedule = self._environment.schedule
        self._callbacks = [self._ring]  # SimPy only reads the list, so all timeouts share it
        self._spare: list[Any] = []

    def call_at(self, time_us: int, action: Callable[..., None], *arguments: Any) -> None:
        delay_us = time_us - self.now_us
        assert delay_us >= 0, "a call in the past"
        if self._spare:
            timeout = self._spare.pop()
            self._schedule(timeout, NORMAL, delay_us)
        else:
            timeout = self._environment.timeout(delay_us)
        timeout.callbacks = self._callbacks
        timeout.call = time_us, action, arguments

    def run(self) -> None:
        self._environment.run()

    def _ring(self, timeout: Any) -> None:
        self.now_us, action, arguments = timeout.call
        timeout.call = None
        self._spare.append(timeout)
        action(*arguments)
