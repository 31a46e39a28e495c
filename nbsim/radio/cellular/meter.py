"""Counts how long one UE sends, receives and monitors. `Ue` drives it, and no protocol reads it.

Nothing ticks: a stretch of listening is counted when it ends, as the share of it that search
spaces take on average.
"""

from collections import defaultdict
from collections.abc import Callable

from nbsim.core.clock import NEVER_MS, US_PER_MS
from nbsim.core.link import RadioTime
from nbsim.radio.cellular.grant import Grant


class Meter:
    """Time by state, for the energy."""

    def __init__(self) -> None:
        self._listens_from_ms = NEVER_MS
        self._share = 0.0
        self._sending_ms: dict[float, int] = defaultdict(int)  # by tones
        self._receiving_ms = 0
        self._monitoring_ms = 0.0
        self._drx_ms = 0.0

    def listen(self, from_ms: int, share: float) -> None:
        self._listens_from_ms, self._share = from_ms, share

    def stop_listening(self, time_ms: int) -> None:
        if time_ms > self._listens_from_ms:
            self._monitoring_ms += (time_ms - self._listens_from_ms) * self._share
        self._listens_from_ms = NEVER_MS

    def send(self, tones: float, duration_ms: int) -> None:
        self._sending_ms[tones] += duration_ms

    def follow(self, grant: Grant, listens_again_ms: int) -> None:
        """A UE monitors nothing from a DCI until what it schedules is over."""
        listened_ms = grant.dci_end_ms - grant.dci_subframes - self._listens_from_ms
        if listened_ms > 0:
            self._monitoring_ms += listened_ms * self._share
        self._listens_from_ms = listens_again_ms
        self._sending_ms[grant.sending_tones] += grant.sending_ms
        self._receiving_ms += grant.dci_subframes
        if grant.is_downlink:
            self._receiving_ms += grant.format.airtime_ms

    def doze(self, from_ms: int, until_ms: int, awake_share: float) -> None:
        """A stretch of connected DRX."""
        self.stop_listening(from_ms)
        self._monitoring_ms += (until_ms - from_ms) * awake_share * self._share
        self._drx_ms += (until_ms - from_ms) * (1 - awake_share)
        self._listens_from_ms = until_ms

    def reading(self, power_dbm: Callable[[float], float], idle_us: int) -> RadioTime:
        sending_us: dict[float, int] = defaultdict(int)
        for tones, time_ms in self._sending_ms.items():
            sending_us[power_dbm(tones)] += time_ms * US_PER_MS
        return RadioTime(
            sending_us=dict(sending_us),
            receiving_us=self._receiving_ms * US_PER_MS,
            monitoring_us=int(self._monitoring_ms * US_PER_MS),
            drx_us=int(self._drx_ms * US_PER_MS),
            idle_us=idle_us,
        )
