"""The downlink of one carrier: which subframes are valid, and which of those are booked.

Broadcast channels take fixed subframes, and everything else steps over them. So bookings are kept
by *index*, the number of a subframe among the valid ones, where a transmission is one plain range.
"""

from collections.abc import Iterator, Sequence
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

    def free_candidates(self, index: int, subframes: int, length: int) -> list[range]:
        """Cuts this many subframes into candidates of one length, and gives the free ones."""
        find, origin = self._booked.find, self._origin
        starts = range(index - origin, index - origin + subframes, length)
        return [
            range(origin + at, origin + at + length)
            for at in starts
            if find(1, at, at + length) < 0
        ]

    def next_candidates(self, index: int, subframes: int, length: int) -> list[range]:
        """The same for the next free subframes, however far ahead they lie."""
        booked, origin = self._booked, self._origin
        at = index - origin
        self._cover(max(at, booked.rfind(1) + 1) + subframes)
        candidates = []
        for _ in range(subframes // length):
            first = at = booked.find(0, at)
            for _ in range(length):
                at = booked.find(0, at) + 1
            candidates.append(range(origin + first, origin + at))
        return candidates

    def fit(
        self, earliest: int, delays: Sequence[int], subframes: int, split: bool
    ) -> Iterator[range]:
        """What a block would stretch over at each delay that is free.

        With `split` it steps over other bookings, and only its first subframe has to be free.
        """
        booked, origin = self._booked, self._origin
        for delay in delays:
            start = earliest + delay - origin
            end = start + subframes
            clash = booked.find(1, start, end)
            if clash < 0:
                yield range(origin + start, origin + end)
            elif split and clash > start:
                while missing := subframes - (end - start) + booked.count(1, start, end):
                    end = self.next_free(origin + end) - origin + missing
                yield range(origin + start, origin + end)

    def free_runs(self, stretch: range) -> list[range]:
        """The parts of a stretch that are not booked yet."""
        runs, start = [], stretch.start
        while start < stretch.stop:
            clash = self._booked.find(1, start - self._origin, stretch.stop - self._origin)
            runs.append(range(start, stretch.stop if clash < 0 else self._origin + clash))
            start = self.next_free(runs[-1].stop)
        return runs

    def book(self, stretch: range, subframes: int) -> None:
        start = stretch.start - self._origin
        self._cover(start)
        self._booked[start : start + len(stretch)] = b"\1" * len(stretch)
        self.booked_subframes += subframes

    def forget_before(self, time_ms: int) -> None:
        origin = self.index(time_ms)
        del self._booked[: origin - self._origin]
        self._origin = origin

    def _cover(self, length: int) -> None:
        if length > len(self._booked):
            self._booked += bytes(length - len(self._booked))
