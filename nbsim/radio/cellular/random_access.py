"""The random access procedure of one UE (TS 36.321 5.1): preamble, response (RAR) and Msg3.

A UE uses it to connect and, before Release 15, as its scheduling request. One that gets no RAR
finds out when the window closes, backs off, and tries again.
"""

from collections.abc import Callable
from typing import Protocol

from nbsim.core.clock import US_PER_MS, Clock
from nbsim.radio.cellular.settings import CellularSettings
from nbsim.radio.cellular.ue import Ue

_LONGEST_BACKOFF_MS = 524_288  # table 7.2-2


class Prach(Protocol):
    """The channel for preambles. It ends each attempt with `succeed_at` or `fail_at`."""

    def enter(self, procedure: "RandomAccess", ready_ms: int) -> int:
        """Has the UE send a preamble at the next occasion, and says when that is."""


class RandomAccessUser(Protocol):
    """What the procedure tells RRC."""

    def access_succeeded(self) -> None: ...

    def attempt_failed(self, attempts: int) -> Prach:
        """Says where to send the next preamble."""

    def access_retried(self) -> None: ...

    def fail(self, cause: str) -> None: ...


class RandomAccess:
    """One UE's attempts, until its Msg3 has arrived or it gives up."""

    def __init__(
        self,
        clock: Clock,
        cell: CellularSettings,
        prach: Prach,
        ue: Ue,
        rng: Callable[[], float],
        user: RandomAccessUser,
    ) -> None:
        self.ue = ue
        self.rng = rng
        self.is_cancelled = False
        self._clock = clock
        self._cell = cell
        self._prach = prach
        self._user = user
        self._attempts = 0  # PREAMBLE_TRANSMISSION_COUNTER

    def attempt(self, backoff_ms: int = 0) -> None:
        self._attempts += 1
        ready_ms = max(self._clock.now_us // US_PER_MS + 1 + backoff_ms, self.ue.busy_until_ms)
        self.ue.plan_preamble(self._prach.enter(self, ready_ms))

    def cancel(self) -> None:
        self.is_cancelled = True
        self.ue.cancel_preamble()

    def succeed_at(self, msg3_end_ms: int) -> None:
        decoded_ms = msg3_end_ms + self.ue.profile.timing.decoding_ms
        self._clock.call_at(decoded_ms * US_PER_MS, self._succeed)

    def fail_at(self, window_end_ms: int) -> None:
        ready_ms = window_end_ms + self.ue.profile.timing.preamble_retry_ms
        self._clock.call_at(ready_ms * US_PER_MS, self._back_off, window_end_ms)

    def _succeed(self) -> None:
        if not self.is_cancelled:
            self.ue.complete_access()
            self._user.access_succeeded()

    def _back_off(self, window_end_ms: int) -> None:
        if self.is_cancelled:
            return
        self.ue.miss_rar(window_end_ms)
        self._prach = self._user.attempt_failed(self._attempts)
        if self._attempts >= self._cell.access_attempts:  # preambleTransMax
            self._user.fail("random_access")
            return
        doublings = min(self._attempts - 1, 20) if self._cell.access_backoff_doubles else 0
        longest_ms = self._cell.access_backoff_ms << doublings
        self.attempt(int(self.rng() * min(longest_ms, _LONGEST_BACKOFF_MS)))
        self.ue.await_next_preamble()
        self._user.access_retried()
