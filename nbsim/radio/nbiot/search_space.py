"""A search space on a carrier: when it starts, and where in it a DCI fits (TS 36.213 16.6)."""

from math import lcm
from typing import Final

from nbsim.radio.cellular.settings import SearchSpace
from nbsim.radio.nbiot.downlink import Downlink, Stretch
from nbsim.radio.nbiot.settings import NbIotSettings

_PAUSE_MS: Final = 4  # a UE may want this long between the end of one search space and the next


class NpdcchSpace:
    """`downlink` is the one that its UEs see, with or without the downlink gaps."""

    def __init__(self, cell: NbIotSettings, settings: SearchSpace, downlink: Downlink) -> None:
        self.rmax: int = settings.subframes
        self.period_ms = settings.period_ms
        self.downlink = downlink
        self._slides = cell.books_ahead
        self._is_always_monitored = (
            cell.monitors_every_search_space or cell.books_ahead or self._never_pauses()
        )

    def find_candidate(
        self, first: int, monitored: int, length: int, earliest: int
    ) -> Stretch | None:
        """Among the `monitored` subframes from the index `first` on."""
        if self._slides:
            return self.downlink.sliding_candidate(first, monitored, length, earliest)
        return self.downlink.fixed_candidate(first, monitored, length, earliest)

    def monitored_subframes(self, start_ms: int, first: int, harq_processes: int = 1) -> int:
        """Broadcast may stretch it up to the next. A UE with one process then skips all of it."""
        if self._is_always_monitored:
            return self.rmax
        in_time = self.downlink.index(start_ms + self.period_ms - _PAUSE_MS) - first
        if in_time >= self.rmax:
            return self.rmax
        return max(in_time, 0) if harq_processes > 1 else 0

    def _never_pauses(self) -> bool:
        """Assumption: a UE then monitors it all the same, since it could never be served."""
        downlink, period_ms = self.downlink, self.period_ms
        return all(
            downlink.index(start_ms + period_ms - _PAUSE_MS) - downlink.index(start_ms) < self.rmax
            for start_ms in range(0, lcm(downlink.cycle_ms, period_ms), period_ms)
        )
