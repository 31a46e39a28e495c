"""The downlink of one carrier: which subframes are valid, and which of those are booked.

Broadcast channels take fixed subframes, and everything else steps over them. So bookings are kept
by *index*, the number of a subframe among the valid ones, where a transmission is one plain range.

The bookings are one integer, with a set bit for each free subframe. `x & -x` keeps only the lowest
set bit of x, so its bit length finds the first free subframe; `x & (x - 1)` clears that bit.
"""

from functools import cache
from itertools import accumulate

from nbsim.radio.cellular.events import Span, Subframes
from nbsim.radio.nbiot.settings import DownlinkGap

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
def _tables(is_anchor: bool, gap: DownlinkGap | None) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """For one cycle: the time of each valid subframe, and how many lie before each time."""
    valid = [not (is_anchor and _is_broadcast(time_ms)) for time_ms in range(_CYCLE_MS)]
    for start_ms in _SI_STARTS_MS if is_anchor else ():
        for _ in range(_SI_SUBFRAMES):
            valid[valid.index(True, start_ms)] = False
    if gap:
        valid = [each and ms % gap.period_ms >= gap.duration_ms for ms, each in enumerate(valid)]
    times_ms = tuple(time_ms for time_ms in range(_CYCLE_MS) if valid[time_ms])
    return times_ms, tuple(accumulate(valid, initial=0))


class ValidSubframes(Subframes):
    """Turns times into indices and back. Only the anchor carrier has broadcast channels."""

    cycle_ms = _CYCLE_MS

    def __init__(self, is_anchor: bool, gap: DownlinkGap | None = None) -> None:
        self._times_ms, self._counts = _tables(is_anchor, gap)
        self._per_cycle = len(self._times_ms)

    def index(self, time_ms: int) -> int:
        return time_ms // _CYCLE_MS * self._per_cycle + self._counts[time_ms % _CYCLE_MS]

    def time_ms(self, index: int) -> int:
        return index // self._per_cycle * _CYCLE_MS + self._times_ms[index % self._per_cycle]


class Downlink(ValidSubframes):
    """The bookings of NPDCCH and NPDSCH. With a gap, it steps over that as over broadcast."""

    def __init__(self, is_anchor: bool, gap: DownlinkGap | None = None) -> None:
        super().__init__(is_anchor, gap)
        self._gap = gap
        self._origin = 0  # all before it is booked or past, so the mask stays short
        self._free = -1  # bit n is set while subframe `_origin + n` is free
        self.booked_subframes = 0

    def next_free(self, index: int) -> int:
        if index < self._origin:
            index = self._origin
        free = self._free >> (index - self._origin)
        return index + (free & -free).bit_length() - 1

    def fit(self, index: int, subframes: int, split: bool = False) -> range | None:
        """What a transmission that starts here stretches over. With `split` it may be in pieces."""
        if index < self._origin:
            return None
        free = self._free >> (index - self._origin)
        if not ~free & ((1 << subframes) - 1):
            return range(index, index + subframes)
        if not (split and free & 1):
            return None
        for _ in range(subframes - 1):
            free &= free - 1
        return range(index, index + (free & -free).bit_length())

    def fixed_candidate(self, space: int, rmax: int, length: int, earliest: int) -> range | None:
        """The first free NPDCCH candidate in the search space that starts at index `space`."""
        index = space if earliest <= space else earliest
        while True:
            index = self.next_free(index)
            index += (space - index) % length
            if index + length > space + rmax:
                return None
            if candidate := self.fit(index, length):
                return candidate
            index += length

    def sliding_candidate(self, space: int, rmax: int, length: int, earliest: int) -> range | None:
        """The same with the next free subframes, however far ahead they lie."""
        start = self._origin
        free = self._free
        if space > start:
            free >>= space - start
            start = space
        if earliest > start:
            passed = (free & ((1 << (earliest - start)) - 1)).bit_count()
            if passed > rmax - length:
                return None
            free >>= earliest - start
            start = earliest
            for _ in range(-passed % length):
                free &= free - 1
        return self.fit(start + (free & -free).bit_length() - 1, length, split=True)

    def free_runs(self, stretch: range) -> list[range]:
        """The parts of a stretch that are not booked yet."""
        runs, start = [], stretch.start
        while start < stretch.stop:
            booked = ~self._free >> (start - self._origin) | 1 << (stretch.stop - start)
            runs.append(range(start, start + (booked & -booked).bit_length() - 1))
            start = self.next_free(runs[-1].stop)
        return runs

    def spans_ms(self, stretch: range) -> tuple[Span, ...]:
        """The times of those parts, cut at the gaps."""
        spans_ms = []
        for run in self.free_runs(stretch):
            while run:
                start_ms, part = self.time_ms(run[0]), run
                if self._gap:
                    part = run[: self.index(start_ms + -start_ms % self._gap.period_ms) - run[0]]
                spans_ms.append((start_ms, self.time_ms(part[-1]) + 1))
                run = run[len(part) :]
        return tuple(spans_ms)

    def book(self, stretch: range, subframes: int) -> None:
        self._free &= ~(((1 << len(stretch)) - 1) << (stretch.start - self._origin))
        self.booked_subframes += subframes

    def book_span(self, start_ms: int, end_ms: int) -> None:
        if stretch := range(self.index(start_ms), self.index(end_ms)):
            self.book(stretch, len(stretch))

    def forget_before(self, index: int) -> None:
        origin = self.next_free(index)
        self._free >>= origin - self._origin
        self._origin = origin
