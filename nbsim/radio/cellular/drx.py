"""Connected DRX (TS 36.321 5.7): a UE with nothing to do listens only once in each cycle.

It wakes at once to send. Once the cell has something for it in an on-duration, it stays awake.
"""

from collections.abc import Callable

from nbsim.core.clock import NEVER_MS, US_PER_MS, Clock, Timer
from nbsim.radio.cellular.settings import ConnectedDrx


class Drx:
    """`is_quiet` says that nothing waits either way. `on_wake` is told since when the UE dozed."""

    def __init__(
        self,
        clock: Clock,
        settings: ConnectedDrx,
        is_quiet: Callable[[], bool],
        on_wake: Callable[[int], None],
    ) -> None:
        self._clock = clock
        self._settings = settings
        self._is_quiet = is_quiet
        self._on_wake = on_wake
        self._inactivity_expiry_ms = NEVER_MS
        self._next_on_duration = Timer(clock, self._begin_active_time)

    def restart_inactivity_timer(self, from_ms: int) -> None:
        self._inactivity_expiry_ms = from_ms + self._settings.inactivity_ms

    def reach(self) -> bool:
        """The cell has something for the UE: now, if it listens, or in its next on-duration."""
        now_us, cycle_us = self._clock.now_us, self._settings.cycle_ms * US_PER_MS
        if self._is_dozing() and now_us % cycle_us >= self._settings.on_ms * US_PER_MS:
            self._next_on_duration.set(now_us + -now_us % cycle_us)
            return False
        self.wake()
        return True

    def wake(self) -> None:
        if self._is_dozing():
            self._next_on_duration.stop()
            self._begin_active_time()

    def _is_dozing(self) -> bool:
        if self._next_on_duration.due_us is not None:
            return True
        return self._inactivity_expiry_ms * US_PER_MS <= self._clock.now_us and self._is_quiet()

    def _begin_active_time(self) -> None:
        dozed_from_ms = self._inactivity_expiry_ms
        self.restart_inactivity_timer(self._clock.now_us // US_PER_MS)
        self._on_wake(dozed_from_ms)
