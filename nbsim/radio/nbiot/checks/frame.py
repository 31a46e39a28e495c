"""What is spoken for before any scheduling: broadcast subframes, and the tones for preambles."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from nbsim.radio.cellular.events import Span, Transmission
from nbsim.radio.cellular.settings import SearchSpace
from nbsim.radio.nbiot.settings import DownlinkGap, NbIotSettings, NprachResource

_PATTERN_MS = 5120


@cache
def _broadcast_ms() -> list[int]:
    """The anchor carrier's own subframes (TS 36.211 10.2, TS 36.213 16.4.1.3)."""
    taken = {
        *range(0, _PATTERN_MS, 10),  # NPBCH
        *range(5, _PATTERN_MS, 10),  # NPSS
        *range(9, _PATTERN_MS, 20),  # NSSS
    }
    for copy_ms in range(0, _PATTERN_MS, 2560 // 8):  # SIB1-NB: subframe 4 of 8 alternate frames
        taken.update(range(copy_ms + 4, copy_ms + 160, 20))
    for copy_ms in range(0, 160, 40):  # one SI message of 8 subframes, in every fourth frame
        taken.update([ms for ms in range(copy_ms, copy_ms + 40) if ms not in taken][:8])
    return sorted(taken)


def valid_subframes(carrier: int, from_ms: int, until_ms: int) -> int:
    """How many downlink subframes broadcast leaves between two times."""

    def broadcast_before(time_ms: int) -> int:
        patterns, rest_ms = divmod(time_ms, _PATTERN_MS)
        return patterns * len(_broadcast_ms()) + bisect_left(_broadcast_ms(), rest_ms)

    broadcast = broadcast_before(until_ms) - broadcast_before(from_ms) if carrier == 0 else 0
    return until_ms - from_ms - broadcast


def gap_of(cell: NbIotSettings, space: SearchSpace) -> DownlinkGap | None:
    gap = cell.downlink_gap
    return gap if gap and space.subframes >= gap.threshold_subframes else None


def usable_subframes(carrier: int, gap: DownlinkGap | None, from_ms: int, until_ms: int) -> int:
    """The valid ones outside the gaps, which open each period (TS 36.211 10.2.3.4)."""
    if gap is None:
        return valid_subframes(carrier, from_ms, until_ms)
    usable = 0
    for period_ms in range(from_ms - from_ms % gap.period_ms, until_ms, gap.period_ms):
        start_ms = max(from_ms, period_ms + gap.period_ms * gap.eighths // 8)
        end_ms = max(start_ms, min(until_ms, period_ms + gap.period_ms))
        usable += valid_subframes(carrier, start_ms, end_ms)
    return usable


def tones_of(transmission: Transmission) -> range:
    """Which of the uplink's 48 tones of 3.75 kHz it covers."""
    first = transmission.subcarrier * 4
    return range(math.floor(first), math.ceil(first + transmission.tones * 4))


def preamble_ms(resource: NprachResource) -> int:
    """Format 1, with a pause after 64 repetitions (TS 36.211 10.1.6)."""
    return math.ceil(6.4 * resource.repetitions) + 40 * ((resource.repetitions - 1) // 64)


def kept_for_preambles(cell: NbIotSettings, tones: range, span_ms: Span) -> list[Span]:
    """The parts of a span in which some of these tones belong to random access, in order."""
    return sorted(
        occasion
        for _, level in cell.levels
        if level.access.first_tone < tones.stop
        and tones.start < level.access.first_tone + level.access.preambles
        for occasion in _occasions(level.access, *span_ms)
    )


def _occasions(resource: NprachResource, from_ms: int, until_ms: int) -> Iterator[Span]:
    latest_ms = from_ms - (from_ms - resource.start_ms) % resource.period_ms
    for occasion_ms in range(latest_ms, until_ms, resource.period_ms):
        part = max(from_ms, occasion_ms), min(until_ms, occasion_ms + preamble_ms(resource))
        if part[0] < part[1]:
            yield part
