"""The uplink of one carrier: which tones are booked when.

A set of tones is a bit mask over the 48 tones of 3.75 kHz, four to a 15 kHz subcarrier. Bookings
are spans of time in the order of their ends, so a search looks only at those near it.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from nbsim.radio.cellular.events import Span
from nbsim.radio.cellular.timing import Timing
from nbsim.radio.nbiot.settings import NprachResource

TONES_PER_SUBCARRIER: Final = 4
_ALL_TONES: Final = 48

_Avoided = tuple[tuple[int, int, int], ...]
"""NPRACH resources, each as its start, period and duration in ms."""
_Lanes = tuple[_Avoided, list[int]]
"""The masks of those places of one width that all overlap the same resources."""


class Burst:
    """One NPUSCH transmission: a block in format 1, or a HARQ-ACK in format 2."""

    __slots__ = ("airtime_ms", "end_ms", "spans_ms", "tones", "tones_mask")

    def __init__(
        self, spans_ms: list[Span], tones: float, tones_mask: int, airtime_ms: int, end_ms: int
    ) -> None:
        self.spans_ms = spans_ms
        self.tones = tones
        self.tones_mask = tones_mask
        self.airtime_ms = airtime_ms
        self.end_ms = end_ms


class Uplink:
    """The bookings of NPUSCH, around the resources that NPRACH always keeps."""

    def __init__(self, access: Sequence[NprachResource], timing: Timing) -> None:
        self._run_ms, self._gap_ms = timing.uplink_run_ms, timing.uplink_gap_ms
        self._lanes = {tones: _lanes(tones, tuple(access)) for tones in (0.25, 1, 3, 6, 12)}
        self._ends_ms: list[int] = []
        self._booked: list[tuple[int, int]] = []  # the start and the mask for each of those ends
        self._last_end_ms = self._longest_ms = 0
        self._refused: set[tuple[int, int, float]] = set()  # bookings only grow, so these stay so
        self.booked_tone_ms = 0
        nprach_tones = [each.preambles * each.duration_ms / each.period_ms for each in access]
        self.usable_tones = _ALL_TONES - sum(nprach_tones, 0.0)

    def find(self, start_ms: int, airtime_ms: int, tones: float) -> Burst | None:
        """The first place that is free for a transmission which is due at `start_ms`."""
        if self._refused and (start_ms, airtime_ms, tones) in self._refused:
            return None
        busy, searched_ms = 0, None
        for avoided, masks in self._lanes[tones]:
            if avoided or airtime_ms > self._run_ms:
                spans_ms = self._spans(start_ms, airtime_ms, avoided)
            else:
                spans_ms = [(start_ms, start_ms + airtime_ms)]
            if spans_ms != searched_ms:  # lanes differ in time only where NPRACH is in the way
                busy, searched_ms = 0, spans_ms
                for from_ms, until_ms in spans_ms:
                    if from_ms < self._last_end_ms:
                        busy |= self._busy_tones(from_ms, until_ms)
            for mask in masks:
                if not mask & busy:
                    return Burst(spans_ms, tones, mask, airtime_ms, until_ms)
        self._refused.add((start_ms, airtime_ms, tones))
        return None

    def book(self, burst: Burst) -> None:
        mask = burst.tones_mask
        for from_ms, until_ms in burst.spans_ms:
            if until_ms - from_ms > self._longest_ms:
                self._longest_ms = until_ms - from_ms
            if until_ms >= self._last_end_ms:
                self._last_end_ms = until_ms
                self._ends_ms.append(until_ms)
                self._booked.append((from_ms, mask))
            else:
                place = bisect_right(self._ends_ms, until_ms)
                self._ends_ms.insert(place, until_ms)
                self._booked.insert(place, (from_ms, mask))
        self.booked_tone_ms += burst.airtime_ms * mask.bit_count()

    def forget_before(self, time_ms: int) -> None:
        past = bisect_right(self._ends_ms, time_ms)
        del self._ends_ms[:past], self._booked[:past]
        self._refused.clear()

    def _busy_tones(self, from_ms: int, until_ms: int) -> int:
        """A span that ends beyond the horizon cannot start early enough to overlap."""
        ends_ms, horizon_ms = self._ends_ms, until_ms + self._longest_ms
        first = bisect_right(ends_ms, from_ms)
        stop = len(ends_ms) if self._last_end_ms < horizon_ms else bisect_right(ends_ms, horizon_ms)
        busy = 0
        for start_ms, mask in self._booked[first:stop]:
            if start_ms < until_ms:
                busy |= mask
        return busy

    def _spans(self, time_ms: int, airtime_ms: int, avoided: _Avoided) -> list[Span]:
        """When a transmission is on the air, since it is postponed wherever it meets preambles."""
        spans_ms = []
        until_pause_ms = self._run_ms
        while airtime_ms:
            run_ms = airtime_ms if airtime_ms < until_pause_ms else until_pause_ms
            for start_ms, period_ms, duration_ms in avoided:
                phase_ms = (time_ms - start_ms) % period_ms
                if phase_ms < duration_ms:
                    time_ms += duration_ms - phase_ms
                    break
                if run_ms > period_ms - phase_ms:
                    run_ms = period_ms - phase_ms
            else:
                spans_ms.append((time_ms, time_ms + run_ms))
                time_ms += run_ms
                airtime_ms -= run_ms
                until_pause_ms -= run_ms
                if not until_pause_ms:
                    time_ms += self._gap_ms
                    until_pause_ms = self._run_ms
        return spans_ms


@lru_cache(maxsize=64)
def _lanes(tones: float, access: tuple[NprachResource, ...]) -> list[_Lanes]:
    """Those that NPRACH takes least of come first."""
    width = round(tones * TONES_PER_SUBCARRIER)
    masks: dict[_Avoided, list[int]] = {}
    for first in range(0, _ALL_TONES, width):
        avoided = tuple(
            (each.start_ms, each.period_ms, each.duration_ms)
            for each in access
            if each.tones.start < first + width and first < each.tones.stop
        )
        masks.setdefault(avoided, []).append(((1 << width) - 1) << first)
    return sorted(masks.items(), key=lambda lane: sum([each[2] / each[1] for each in lane[0]]))
