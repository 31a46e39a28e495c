"""The downlink of one carrier: which subframes are valid, and which of those are booked.

Broadcast channels take fixed subframes, and everything else steps over them. So bookings are kept
by *index*, the number of a subframe among the valid ones, where a transmission is one plain range.
"""

from collections.abc import Iterator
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

    def is_free(self, index: int, subframes: int) -> bool:
        offset = index - self._origin
        return self._booked.find(1, offset, offset + subframes) < 0

    def free_runs(self, index: int, subframes: int) -> Iterator[int]:
        """Where, from `index` on, this many subframes in a row are free. It never ends."""
        run, offset = bytes(subframes), index - self._origin
        while (found := self._booked.find(run, offset)) >= 0:
            yield self._origin + found
            offset = found + subframes
        offset = max(offset, self._booked.rfind(1) + 1)
        while True:
            yield self._origin + offset
            offset += subframes

    def book(self, index: int, subframes: int) -> None:
        offset = index - self._origin
        if offset > len(self._booked):
            self._booked.extend(bytes(offset - len(self._booked)))
        self._booked[offset : offset + subframes] = b"\1" * subframes
        self.booked_subframes += subframes

    def forget_before(self, time_ms: int) -> None:
        origin = self.index(time_ms)
        del self._booked[: origin - self._origin]
        self._origin = origin
