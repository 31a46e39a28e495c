"""The downlink of one carrier: which subframes are valid, and which of those are booked.

Broadcast channels take fixed subframes, and everything else steps over them. So bookings are kept
by *index*, the number of a subframe among the valid ones, where a transmission is one stretch.

The bookings are one integer, with a set bit for each booked subframe. `x | (x + 1)` sets the lowest
clear bit of x, and the bit length of `x ^ (x + 1)` counts the subframes up to and with that one.
"""

from functools import cache
from itertools import accumulate
from typing import Final

from nbsim.radio.cellular.events import Span
from nbsim.radio.cellular.timing import Subframes
from nbsim.radio.nbiot.settings import DownlinkGap

Stretch = tuple[int, int]
"""The index of a first subframe, and the one after the last."""

_CYCLE_MS: Final = 5120  # the period of the SI message, which all the others divide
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
def _tables(is_anchor: bool, gap: DownlinkGap | None) -> tuple[list[int], list[int]]:
    """For one cycle: the time of each valid subframe, and how many lie before each time."""
    valid = [not (is_anchor and _is_broadcast(time_ms)) for time_ms in range(_CYCLE_MS)]
    for start_ms in _SI_STARTS_MS if is_anchor else ():
        for _ in range(_SI_SUBFRAMES):
            valid[valid.index(True, start_ms)] = False
    if gap:
        valid = [each and ms % gap.period_ms >= gap.duration_ms for ms, each in enumerate(valid)]
    times_ms = [time_ms for time_ms in range(_CYCLE_MS) if valid[time_ms]]
    return times_ms, list(accumulate(map(int, valid), initial=0))


class ValidSubframes(Subframes):
    """Turns times into indices and back. Only the anchor carrier has broadcast channels."""

    def __init__(self, is_anchor: bool, gap: DownlinkGap | None = None) -> None:
        self.is_anchor = is_anchor
        self.gap = gap
        self._times_ms, self._counts = _tables(is_anchor, gap)
        self._per_cycle = len(self._times_ms)
        self.cycle_ms = _CYCLE_MS

    def index(self, time_ms: int) -> int:
        return time_ms // _CYCLE_MS * self._per_cycle + self._counts[time_ms % _CYCLE_MS]

    def time_ms(self, index: int) -> int:
        return index // self._per_cycle * _CYCLE_MS + self._times_ms[index % self._per_cycle]

    def end_ms(self, stretch: Stretch) -> int:
        last = stretch[1] - 1
        return last // self._per_cycle * _CYCLE_MS + self._times_ms[last % self._per_cycle] + 1


class Downlink(ValidSubframes):
    """The bookings of NPDCCH and NPDSCH. With a gap, it steps over that as over broadcast."""

    def __init__(self, is_anchor: bool, gap: DownlinkGap | None = None) -> None:
        super().__init__(is_anchor, gap)
        self._origin = 0  # all before it is booked or past, so the mask stays short
        self._booked = 0  # bit n is set once subframe `_origin + n` is booked
        self.booked_subframes = 0

    def next_free(self, index: int) -> int:
        if index < self._origin:
            index = self._origin
        booked = self._booked >> (index - self._origin)
        return index + (booked ^ (booked + 1)).bit_length() - 1 if booked & 1 else index

    def fit(self, index: int, subframes: int, split: bool = False) -> Stretch | None:
        """What a transmission that starts here stretches over. With `split` it may be in pieces."""
        if index < self._origin:
            return None
        booked = self._booked >> (index - self._origin)
        if not (booked and booked & ((1 << subframes) - 1)):
            return index, index + subframes
        if booked & 1 or not split:
            return None
        for _ in range(subframes - 1):
            booked |= booked + 1
        return index, index + (booked ^ (booked + 1)).bit_length()

    def fixed_candidate(self, space: int, rmax: int, length: int, earliest: int) -> Stretch | None:
        """The first free NPDCCH candidate in the search space that starts at index `space`."""
        index = space if earliest <= space else earliest + (space - earliest) % length
        while index + length <= space + rmax:
            if candidate := self.fit(index, length):
                return candidate
            index = self.next_free(index + length)
            index += (space - index) % length
        return None

    def sliding_candidate(
        self, space: int, rmax: int, length: int, earliest: int
    ) -> Stretch | None:
        """The same with the next free subframes, however far ahead they lie."""
        start, booked = self._origin, self._booked
        if space > start:
            booked >>= space - start
            start = space
        if earliest > start:
            later = booked >> (earliest - start)
            passed = earliest - start - booked.bit_count() + later.bit_count()
            if passed > rmax - length:
                return None
            start, booked = earliest, later
            while passed % length:
                booked, passed = booked | (booked + 1), passed + 1
        return self.fit(start + (booked ^ (booked + 1)).bit_length() - 1, length, True)

    def free_runs(self, stretch: Stretch) -> list[range]:
        """The parts of a stretch that are not booked yet."""
        runs: list[range] = []
        start, stop = stretch
        while start < stop:
            booked = self._booked >> (start - self._origin) | 1 << (stop - start)
            runs.append(range(start, start + (booked & -booked).bit_length() - 1))
            start = self.next_free(runs[-1].stop)
        return runs

    def spans_ms(self, stretch: Stretch) -> tuple[Span, ...]:
        """The times of those parts, cut at the gaps."""
        spans_ms = []
        for run in self.free_runs(stretch):
            while run:
                start_ms, part = self.time_ms(run[0]), run
                if self.gap:
                    part = run[: self.index(start_ms + -start_ms % self.gap.period_ms) - run[0]]
                spans_ms.append((start_ms, self.time_ms(part[-1]) + 1))
                run = run[len(part) :]
        return tuple(spans_ms)

    def book(self, stretch: Stretch, subframes: int) -> None:
        start, stop = stretch
        self._booked |= ((1 << (stop - start)) - 1) << (start - self._origin)
        self.booked_subframes += subframes

    def book_span(self, start_ms: int, end_ms: int) -> None:
        start, stop = self.index(start_ms), self.index(end_ms)
        if start < stop:
            self.book((start, stop), stop - start)

    def forget_before(self, index: int) -> None:
        origin = self.next_free(index)
        self._booked >>= origin - self._origin
        self._origin = origin
