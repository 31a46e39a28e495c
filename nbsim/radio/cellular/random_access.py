"""The random access procedure of one UE (TS 36.321 5.1): preamble, response (RAR) and Msg3.

A UE uses it to connect and, before Release 15, as its scheduling request. One that gets no RAR
finds out when the window closes, backs off, and tries again.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Protocol

from nbsim.core.clock import US_PER_MS, Clock
from nbsim.radio.cellular.grant import Grant
from nbsim.radio.cellular.link_adaptation import BlockFormat
from nbsim.radio.cellular.settings import CellularSettings, PrachResource
from nbsim.radio.cellular.ue import Ue

RAR_BYTES = 7  # for each UE, 6.1.5
_LONGEST_BACKOFF_MS = 524_288  # table 7.2-2


class RandomAccessUser(Protocol):
    """What the procedure tells RRC."""

    def access_succeeded(self) -> None: ...

    def attempt_failed(self, attempts: int) -> "Prach":
        """Says where to send the next preamble."""

    def access_retried(self) -> None: ...

    def fail(self, cause: str) -> None: ...


class RandomAccess:
    """One UE's attempts, until its Msg3 has arrived or it gives up."""

    def __init__(
        self,
        clock: Clock,
        cell: CellularSettings,
        prach: "Prach",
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

    def follow_rar(self, rar: Grant, msg3: BlockFormat, window_end_ms: int) -> None:
        """`rar` ends with this UE's Msg3. The DCI, the RAR and Msg3 must all get through."""
        profile = self.ue.profile
        self.ue.follow_rar(rar)
        success_rate = 1 - profile.dci_bler(rar.dci_subframes)
        success_rate *= 1 - profile.access.downlink.bler(rar.format)
        success_rate *= 1 - profile.access.uplinks[msg3.tones].bler(msg3)
        if self.rng() < success_rate:
            decoded_ms = rar.end_ms + profile.timing.decoding_ms
            self._clock.call_at(decoded_ms * US_PER_MS, self._succeed)
        else:
            self.fail_at(max(window_end_ms, rar.end_ms))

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


class Prach(ABC):
    """The eNB's side: the preambles of one coverage level, each `tones` wide.

    Assumption: UEs that pick the same preamble get no RAR, so there is no contention to resolve.
    """

    def __init__(self, clock: Clock, resource: PrachResource, tones: float) -> None:
        self._clock = clock
        self._resource = resource
        self._tones = tones
        self._due: dict[int, list[RandomAccess]] = {}  # by occasion

    def enter(self, procedure: RandomAccess, ready_ms: int) -> int:
        """Has the UE send a preamble at the next occasion, and says when that is."""
        occasion_ms = ready_ms + (self._resource.start_ms - ready_ms) % self._resource.period_ms
        if occasion_ms not in self._due:
            self._clock.call_at(occasion_ms * US_PER_MS, self._receive_preambles, occasion_ms)
        self._due.setdefault(occasion_ms, []).append(procedure)
        return occasion_ms

    def _receive_preambles(self, occasion_ms: int) -> None:
        resource = self._resource
        opens_ms, closes_ms = self._rar_window_ms(occasion_ms)
        by_preamble: dict[int, list[RandomAccess]] = {}
        for each in self._due.pop(occasion_ms):
            if not each.is_cancelled:
                each.ue.send_preamble(occasion_ms, resource.duration_ms, self._tones, opens_ms)
                by_preamble.setdefault(int(each.rng() * resource.preambles), []).append(each)

        heard = []
        for preamble, senders in sorted(by_preamble.items()):
            self._trace(tuple(each.ue.number for each in senders), occasion_ms, preamble)
            if len(senders) == 1 and senders[0].rng() > senders[0].ue.profile.preamble_miss_rate:
                heard += senders
            else:
                for each in senders:
                    each.fail_at(closes_ms)
        if heard:
            self._clock.call_at(opens_ms * US_PER_MS, self._respond, heard, closes_ms)

    @abstractmethod
    def _rar_window_ms(self, occasion_ms: int) -> tuple[int, int]: ...

    @abstractmethod
    def _trace(self, devices: tuple[int, ...], occasion_ms: int, preamble: int) -> None: ...

    @abstractmethod
    def _respond(self, heard: list[RandomAccess], closes_ms: int) -> None:
        """Ends each one's attempt, with `follow_rar` or `fail_at`."""
