"""The downlink of one carrier: which subframes are valid, and which of those are booked.

Broadcast channels take fixed subframes, and everything else steps over them. So bookings are kept
by *index*, the number of a subframe among the valid ones, where a transmission is one plain range.
"""

from functools import cache
from itertools import accumulate

_CYCLE_MS = 5120  # the period of the SI message, which all the others divide
_SI_STARTS_MS = (0, 40, 80, 120)  # every fourth frame of a 160 ms window (TS 36.331 5.2.3a)
_SI_SUBFRAMES = 8


def _is_broadcast(time_ms: int) -> bool:
    frame, subframe = divmod(time_ms, 10)
    return (
        subframe == 0  # NPBCH, TS 36.211 10.2.4
        or subframe == 5  # NPSS, 10.2.7.1
        or (subframe == 9 and frame % 2 == 0)  # NSSS, 10.2.7.2
        or (subframe == 4 and frame % 2 == 0 and frame % 32 < 16)  # SIB1-NB, 8 copies in 2560 ms
    )


@cache
def _tables(is_anchor: bool) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """For one cycle: the time of each valid subframe, and how many lie before each time."""
    valid = [not (is_anchor and _is_broadcast(time_ms)) for time_ms in range(_CYCLE_MS)]
    for start_ms in _SI_STARTS_MS if is_anchor else ():
        for _ in range(_SI_SUBFRAMES):
            valid[valid.index(True, start_ms)] = False
    times_ms = tuple(time_ms for time_ms in range(_CYCLE_MS) if valid[time_ms])
    return times_ms, tuple(accumulate(valid, initial=0))


class Downlink:
    def __init__(self, is_anchor: bool) -> None:
        self._times_ms, self._counts = _tables(is_anchor)
        self._per_cycle = len(self._times_ms)
        self._booked = bytearray()  # from `_origin` on; all beyond its end is free
        self._origin = 0
        self.booked_subframes = 0

    def index(self, time_ms: int) -> int:
        """The first valid subframe at or after this time."""
        return time_ms // _CYCLE_MS * self._per_cycle + self._counts[time_ms % _CYCLE_MS]

    def time_ms(self, index: int) -> int:
        return index // self._per_cycle * _CYCLE_MS + self._times_ms[index % self._per_cycle]

    def next_free(self, index: int) -> int:
        found = self._booked.find(0, index - self._origin)
        return self._origin + found if found >= 0 else max(index, self._origin + len(self._booked))

    def fixed_candidate(
        self, space: int, subframes: int, length: int, earliest: int
    ) -> range | None:
        """Cuts `subframes` from `space` on into candidates, and gives the first that will do."""
        first = space if earliest <= space else earliest + (space - earliest) % length
        for index in range(first, space + subframes, length):
            start = index - self._origin
            if self._booked.find(1, start, start + length) < 0:
                return range(index, index + length)
        return None

    def sliding_candidate(
        self, space: int, subframes: int, length: int, earliest: int
    ) -> range | None:
        """The same with the next free subframes, however far ahead they lie."""
        booked, origin = self._booked, self._origin
        at = booked.find(0, space - origin)
        if at < 0:
            at = max(space - origin, len(booked))
        passed = 0
        if earliest - origin > at:
            passed = earliest - origin - at - booked.count(1, at, earliest - origin)
            if passed > subframes - length:
                return None
            at = earliest - origin
        index = self.next_free(origin + at)
        for _ in range(-passed % length):
            index = self.next_free(index + 1)
        return self._stretch(index, length)

    def fit(self, index: int, subframes: int, split: bool) -> range | None:
        """What a block that starts here would stretch over. With `split` it may be in pieces."""
        start = index - self._origin
        clash = self._booked.find(1, start, start + subframes)
        if clash < 0:
            return range(index, index + subframes)
        return self._stretch(index, subframes) if split and clash > start else None

    def free_runs(self, stretch: range) -> list[range]:
        """The parts of a stretch that are not booked yet."""
        runs, start = [], stretch.start
        while start < stretch.stop:
            clash = self._booked.find(1, start - self._origin, stretch.stop - self._origin)
            runs.append(range(start, stretch.stop if clash < 0 else self._origin + clash))
            start = self.next_free(runs[-1].stop)
        return runs

    def book(self, stretch: range, subframes: int) -> None:
        booked, start, length = self._booked, stretch.start - self._origin, len(stretch)
        if start > len(booked):
            booked += bytes(start - len(booked))
        booked[start : start + length] = b"\1" * length
        self.booked_subframes += subframes

    def forget_before(self, time_ms: int) -> None:
        origin = self.index(time_ms)
        del self._booked[: origin - self._origin]
        self._origin = origin

    def _stretch(self, index: int, subframes: int) -> range:
        """From `index` to the last of this many free subframes."""
        start = index - self._origin
        end = start + subframes
        while missing := subframes - (end - start) + self._booked.count(1, start, end):
            end = self.next_free(self._origin + end) - self._origin + missing
        return range(index, self._origin + end)
