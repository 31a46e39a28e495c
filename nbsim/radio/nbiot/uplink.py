"""The uplink of one carrier: which tones are booked when.

A set of tones is a bit mask over the 48 tones of 3.75 kHz, four to a 15 kHz subcarrier. Bookings
are a step function of time, so a long transmission costs no more than a short one.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nbsim.core.clock import NEVER_MS
from nbsim.radio.cellular.events import Span
from nbsim.radio.cellular.timing import Timing
from nbsim.radio.nbiot.settings import NprachResource

TONES_PER_SUBCARRIER = 4
_ALL_TONES = 48


@dataclass(slots=True)
class Burst:
    """One NPUSCH transmission: a block in format 1, or a HARQ-ACK in format 2."""

    spans_ms: list[Span]
    tones_mask: int
    airtime_ms: int
    end_ms: int


class _Lanes(NamedTuple):
    """Places of one width that all overlap the same NPRACH resources."""

    avoided: tuple[tuple[int, int, int], ...]  # start, period and duration, in ms
    masks: list[int]


class Uplink:
    """The bookings of NPUSCH, around the resources that NPRACH always keeps."""

    def __init__(self, access: Sequence[NprachResource], timing: Timing) -> None:
        self._timing = timing
        self._lanes = {tones: _lanes(tones, access) for tones in (0.25, 1, 3, 6, 12)}
        self._times_ms = [0, NEVER_MS]
        self._busy = [0, 0]  # the mask from each of those times until the next
        self._refused: set[tuple[int, int, float]] = set()  # bookings only grow, so these stay so
        self.booked_tone_ms = 0
        self.usable_tones = _ALL_TONES - sum(
            each.preambles * each.duration_ms / each.period_ms for each in access
        )

    def find(self, start_ms: int, airtime_ms: int, tones: float) -> Burst | None:
        """The first place that is free for a transmission which is due at `start_ms`."""
        if self._refused and (start_ms, airtime_ms, tones) in self._refused:
            return None
        times_ms, busy_masks = self._times_ms, self._busy
        for avoided, masks in self._lanes[tones]:
            if avoided or airtime_ms > self._timing.uplink_run_ms:
                spans_ms = _spans(start_ms, airtime_ms, avoided, self._timing)
            else:
                spans_ms = [(start_ms, start_ms + airtime_ms)]
            busy = 0
            for from_ms, until_ms in spans_ms:
                step = bisect_right(times_ms, from_ms) - 1
                while times_ms[step] < until_ms:
                    busy |= busy_masks[step]
                    step += 1
            for mask in masks:
                if not mask & busy:
                    return Burst(spans_ms, mask, airtime_ms, until_ms)
        self._refused.add((start_ms, airtime_ms, tones))
        return None

    def book(self, burst: Burst) -> None:
        times_ms, busy, mask = self._times_ms, self._busy, burst.tones_mask
        for from_ms, until_ms in burst.spans_ms:
            step = bisect_left(times_ms, from_ms)
            if times_ms[step] != from_ms:
                times_ms.insert(step, from_ms)
                busy.insert(step, busy[step - 1])
            while times_ms[step] < until_ms:
                busy[step] |= mask
                step += 1
            if times_ms[step] != until_ms:
                times_ms.insert(step, until_ms)
                busy.insert(step, busy[step - 1] & ~mask)
        self.booked_tone_ms += burst.airtime_ms * mask.bit_count()

    def forget_before(self, time_ms: int) -> None:
        current = bisect_right(self._times_ms, time_ms) - 1
        del self._times_ms[:current], self._busy[:current]
        self._refused.clear()


def _lanes(tones: float, access: Sequence[NprachResource]) -> list[_Lanes]:
    width = round(tones * TONES_PER_SUBCARRIER)
    masks: dict[tuple[tuple[int, int, int], ...], list[int]] = {}
    for first in range(0, _ALL_TONES, width):
        avoided = tuple(
            (each.start_ms, each.period_ms, each.duration_ms)
            for each in access
            if each.tones.start < first + width and first < each.tones.stop
        )
        masks.setdefault(avoided, []).append(((1 << width) - 1) << first)
    lanes = [_Lanes(*item) for item in masks.items()]
    return sorted(lanes, key=lambda lane: sum(each[2] / each[1] for each in lane.avoided))


def _spans(
    time_ms: int, airtime_ms: int, avoided: Sequence[tuple[int, int, int]], timing: Timing
) -> list[Span]:
    """When a transmission is on the air, since it is postponed wherever it meets preambles."""
    spans_ms = []
    until_pause_ms = timing.uplink_run_ms
    while airtime_ms:
        run_ms = min(airtime_ms, until_pause_ms)
        for start_ms, period_ms, duration_ms in avoided:
            phase_ms = (time_ms - start_ms) % period_ms
            if phase_ms < duration_ms:
                time_ms += duration_ms - phase_ms
                break
            run_ms = min(run_ms, period_ms - phase_ms)
        else:
            spans_ms.append((time_ms, time_ms + run_ms))
            time_ms += run_ms
            airtime_ms -= run_ms
            until_pause_ms -= run_ms
            if not until_pause_ms:
                time_ms += timing.uplink_gap_ms
                until_pause_ms = timing.uplink_run_ms
    return spans_ms
