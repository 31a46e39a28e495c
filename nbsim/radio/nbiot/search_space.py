"""A search space on a carrier: when it starts, and where in it a DCI fits (TS 36.213 16.6)."""

from functools import cached_property

from nbsim.radio.cellular.settings import SearchSpace
from nbsim.radio.nbiot.downlink import Downlink
from nbsim.radio.nbiot.settings import NbIotSettings

_PAUSE_MS = 4  # a UE may want this long between the end of one search space and the next


class NpdcchSpace:
    """`downlink` is the one that its UEs see, with or without the downlink gaps."""

    def __init__(self, cell: NbIotSettings, settings: SearchSpace, downlink: Downlink) -> None:
        self.rmax = settings.subframes
        self.period_ms = settings.period_ms
        self.downlink = downlink
        self.find_candidate = (
            downlink.sliding_candidate if cell.books_ahead else downlink.fixed_candidate
        )
        self._is_always_monitored = cell.monitors_every_search_space or cell.books_ahead

    def monitored_subframes(self, start_ms: int, harq_processes: int = 1) -> int:
        """Broadcast may stretch it up to the next. A UE with one process then skips all of it."""
        if self._is_always_monitored:
            return self.rmax
        in_time = self._subframes_in_time(start_ms)
        if in_time >= self.rmax or self._never_pauses:
            return self.rmax
        return in_time if harq_processes > 1 else 0

    def _subframes_in_time(self, start_ms: int) -> int:
        index = self.downlink.index
        return max(0, index(start_ms + self.period_ms - _PAUSE_MS) - index(start_ms))

    @cached_property
    def _never_pauses(self) -> bool:
        """Assumption: a UE then monitors it all the same, since it could never be served."""
        starts_ms = range(0, self.downlink.cycle_ms * self.period_ms, self.period_ms)
        return all(self._subframes_in_time(each) < self.rmax for each in starts_ms)
