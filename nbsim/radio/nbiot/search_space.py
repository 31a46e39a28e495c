"""A search space on a carrier: when it starts, and where in it a DCI fits (TS 36.213 16.6)."""

from functools import cache
from math import lcm
from typing import Final

from nbsim.radio.cellular.settings import SearchSpace
from nbsim.radio.nbiot.downlink import Downlink, Stretch, ValidSubframes
from nbsim.radio.nbiot.settings import DownlinkGap, NbIotSettings

_PAUSE_MS: Final = 4  # a UE may want this long between the end of one search space and the next


class NpdcchSpace:
    """`downlink` is the one that its UEs see, with or without the downlink gaps."""

    def __init__(self, cell: NbIotSettings, settings: SearchSpace, downlink: Downlink) -> None:
        self.rmax: int = settings.subframes
        self.period_ms = settings.period_ms
        self.downlink = downlink
        self._slides = cell.books_ahead
        self._in_time: list[int] = [self.rmax]
        if not (cell.monitors_every_search_space or cell.books_ahead):
            self._in_time = _in_time(downlink.is_anchor, downlink.gap, self.rmax, self.period_ms)

    def find_candidate(
        self, first: int, monitored: int, length: int, earliest: int
    ) -> Stretch | None:
        """Among the `monitored` subframes from the index `first` on."""
        if self._slides:
            return self.downlink.sliding_candidate(first, monitored, length, earliest)
        return self.downlink.fixed_candidate(first, monitored, length, earliest)

    def monitored_subframes(self, start_ms: int, harq_processes: int = 1) -> int:
        """Broadcast may stretch it up to the next. A UE with one process then skips all of it."""
        in_time = self._in_time[start_ms // self.period_ms % len(self._in_time)]
        return in_time if in_time == self.rmax or harq_processes > 1 else 0


@cache
def _in_time(is_anchor: bool, gap: DownlinkGap | None, rmax: int, period_ms: int) -> list[int]:
    """How many subframes of each search space in a cycle come before its pause.

    Assumption: if none has all, a UE monitors all the same, since it could never be served.
    """
    valid = ValidSubframes(is_anchor, gap)
    counts = [
        max(0, min(valid.index(start_ms + period_ms - _PAUSE_MS) - valid.index(start_ms), rmax))
        for start_ms in range(0, lcm(valid.cycle_ms, period_ms), period_ms)
    ]
    return counts if rmax in counts else [rmax]
