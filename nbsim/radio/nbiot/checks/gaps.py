"""DCIs lie in a search space, what they schedule keeps its distance, and a UE can follow it all.

Delays count from the last subframe of the earlier transmission, as in TS 36.213 clause 16.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from nbsim.radio.cellular.checks.air import overlaps, responses
from nbsim.radio.cellular.checks.evidence import CellEvidence, blame
from nbsim.radio.cellular.events import Span, Transmission
from nbsim.radio.cellular.settings import SearchSpace
from nbsim.radio.nbiot.checks.frame import (
    gap_of,
    kept_for_preambles,
    tones_of,
    usable_subframes,
    valid_subframes,
)
from nbsim.radio.nbiot.settings import DownlinkGap, NbIotSettings
from nbsim.radio.technology import Violation

_NPDSCH_DELAY_MS = 5  # 16.4.1, and then one of these in valid subframes:
_K0_BELOW_RMAX_128 = (0, 4, 8, 12, 16, 32, 64, 128)
_K0_FROM_RMAX_128 = (0, 16, 32, 64, 128, 256, 512, 1024)
_ACK_DELAYS_MS = {15: (13, 15, 17, 18), 3.75: (13, 21)}  # by spacing in kHz, 16.4.2
_MSG3_DELAYS_MS = (13, 17, 33, 65)  # 16.3.3
_LONGEST_WINDOW_MS = 10_240  # TS 36.331 6.7.3.2
_UPLINK_RUN_MS, _UPLINK_PAUSE_MS = 256, 40  # TS 36.211 10.1.3.6

# TS 36.213 16.6
_AFTER_UPLINK_MS = 3
_AFTER_DOWNLINK_MS = 12
_DEAF_BEFORE_BLOCK_MS = 2
_BEFORE_NEXT_SPACE_MS = 4

_SEQUENCES = {
    "access": (["NPRACH"], ["NPDCCH", "NPDSCH", "NPUSCH"]),
    "data": (["NPDCCH", "NPDSCH", "HARQ-ACK"], ["NPDCCH", "NPUSCH"]),
}


def check_gaps(evidence: CellEvidence[NbIotSettings]) -> Iterator[Violation]:
    for grant in evidence.grants.values():
        grant = sorted(grant, key=lambda each: (each.channel != "NPDCCH", each.start_ms))
        channels = list(dict.fromkeys(each.channel for each in grant))
        if channels not in _SEQUENCES[grant[0].purpose]:
            yield blame("gap", grant[0], f"begins no grant of NB-IoT: {', '.join(channels)}")
        elif channels[0] == "NPDCCH":
            yield from _check_grant(evidence, *grant)
    yield from responses(evidence, partial(_window_ms, evidence))


def _check_grant(
    evidence: CellEvidence[NbIotSettings], dci: Transmission, *scheduled: Transmission
) -> Iterator[Violation]:
    cell, space = evidence.cell, evidence.search_space(dci)
    problems = [(dci, _dci_problem(evidence, space, dci))]
    earlier = dci
    for each in scheduled:
        if each.is_downlink:
            problems.append((each, _downlink_problem(cell, space, dci, each)))
            earlier = each
        else:
            problems += [(each, _uplink_problem(cell, earlier, each)), (each, _pause_problem(each))]
    yield from (blame("gap", each, problem) for each, problem in problems if problem)


def _dci_problem(
    evidence: CellEvidence[NbIotSettings], space: SearchSpace, dci: Transmission
) -> str | None:
    cell, gap = evidence.cell, gap_of(evidence.cell, space)
    shortest = min(cell.min_control_subframes, space.subframes)
    lengths = [each for each in (space.subframes >> i for i in (3, 2, 1, 0)) if each >= shortest]
    if dci.airtime_ms not in lengths:
        return f"takes {dci.airtime_ms} subframes; its search space allows {lengths}"
    if cell.books_ahead:
        return None
    # A search space may outlast its period, so the earlier ones count too.
    opens_ms = dci.start_ms - dci.start_ms % space.period_ms
    while (offset := usable_subframes(dci.carrier, gap, opens_ms, dci.start_ms)) < space.subframes:
        if offset % dci.airtime_ms == 0:
            return _monitoring_problem(evidence, space, dci, opens_ms)
        opens_ms -= space.period_ms
    return f"is no candidate of a search space of {space.subframes} every {space.period_ms} ms"


def _monitoring_problem(
    evidence: CellEvidence[NbIotSettings], space: SearchSpace, dci: Transmission, opens_ms: int
) -> str | None:
    gap = gap_of(evidence.cell, space)
    if evidence.cell.monitors_every_search_space or _is_whole(dci.carrier, gap, space, opens_ms):
        return None
    has_two = dci.purpose == "data" and evidence.modems[dci.devices[0]].harq_processes > 1
    if has_two and dci.end_ms + _BEFORE_NEXT_SPACE_MS <= opens_ms + space.period_ms:
        return None
    if not _is_ever_whole(dci.carrier, gap, space):
        return None
    return "lies in a search space that ends too near the next to be monitored"


def _is_whole(carrier: int, gap: DownlinkGap | None, space: SearchSpace, opens_ms: int) -> bool:
    closes_ms = max(opens_ms, opens_ms + space.period_ms - _BEFORE_NEXT_SPACE_MS)
    return usable_subframes(carrier, gap, opens_ms, closes_ms) >= space.subframes


@cache
def _is_ever_whole(carrier: int, gap: DownlinkGap | None, space: SearchSpace) -> bool:
    return any(_is_whole(carrier, gap, space, n * space.period_ms) for n in range(5120))


def _downlink_problem(
    cell: NbIotSettings, space: SearchSpace, dci: Transmission, block: Transmission
) -> str | None:
    earliest_ms = dci.end_ms - 1 + _NPDSCH_DELAY_MS
    if block.start_ms < earliest_ms:
        return f"follows its DCI too soon: the earliest is {earliest_ms} ms"
    k0 = valid_subframes(block.carrier, earliest_ms, block.start_ms)
    due_ms = block.start_ms  # or earlier, if a gap has postponed it
    while due_ms > earliest_ms and not usable_subframes(
        block.carrier, gap_of(cell, space), due_ms - 1, due_ms
    ):
        due_ms -= 1
    least_k0 = valid_subframes(block.carrier, earliest_ms, due_ms)
    allowed = _K0_BELOW_RMAX_128 if space.subframes < 128 else _K0_FROM_RMAX_128
    if any(least_k0 <= each <= k0 for each in allowed):
        return None
    return f"is delayed by {k0} subframes; allowed are {allowed}"


def _uplink_problem(cell: NbIotSettings, earlier: Transmission, burst: Transmission) -> str | None:
    delays_ms: Sequence[int] = cell.uplink_delays_ms
    if burst.channel == "HARQ-ACK":
        delays_ms = _ACK_DELAYS_MS[cell.single_tone_khz]
    elif burst.purpose == "access":
        delays_ms = _MSG3_DELAYS_MS
    last_ms = earlier.end_ms - 1 + cell.round_trip_ms  # K_offset
    due_ms = max((last_ms + d for d in delays_ms if last_ms + d <= burst.start_ms), default=None)
    if due_ms is not None and _is_postponed(cell, burst, due_ms):
        return None
    delay_ms = burst.start_ms - last_ms
    return f"starts {delay_ms} ms after its {earlier.channel}; allowed are {tuple(delays_ms)}"


def _is_postponed(cell: NbIotSettings, burst: Transmission, due_ms: int) -> bool:
    """Whether preambles account for all the time from `due_ms` to its start."""
    for from_ms, until_ms in kept_for_preambles(cell, tones_of(burst), (due_ms, burst.start_ms)):
        if from_ms <= due_ms:
            due_ms = max(due_ms, until_ms)
    return due_ms == burst.start_ms


def _pause_problem(burst: Transmission) -> str | None:
    sent_ms, silent_from_ms = 0, burst.start_ms
    for from_ms, until_ms in burst.spans_ms:
        if from_ms - silent_from_ms >= _UPLINK_PAUSE_MS:
            sent_ms = 0
        sent_ms, silent_from_ms = sent_ms + until_ms - from_ms, until_ms
        if sent_ms > _UPLINK_RUN_MS:
            return f"goes on for over {_UPLINK_RUN_MS} ms with no pause of {_UPLINK_PAUSE_MS} ms"
    return None


def _window_ms(evidence: CellEvidence[NbIotSettings], preamble: Transmission) -> Span:
    level = evidence.level(preamble)
    opens_ms = preamble.end_ms - 1 + (4 if level.access.repetitions < 64 else 41)
    window_ms = level.access.window_periods * level.common_search_space.period_ms
    return opens_ms, opens_ms + min(window_ms, _LONGEST_WINDOW_MS)


def check_half_duplex(evidence: CellEvidence[NbIotSettings]) -> Iterator[Violation]:
    """No UE sends and receives at once, or follows more grants than it has HARQ processes."""
    for device, transmissions in evidence.on_air.items():
        seen = [_at_device(each, evidence.cell.round_trip_ms) for each in transmissions]
        yield from overlaps(sorted(seen, key=lambda each: each.start_ms))
        processes = evidence.modems[device].harq_processes
        yield from _early_dcis(transmissions, processes, evidence.cell.round_trip_ms)


def _at_device(each: Transmission, round_trip_ms: int) -> Transmission:
    early_ms = 0 if each.is_downlink else round_trip_ms
    return replace(each, spans_ms=((each.start_ms - early_ms, each.end_ms - early_ms),))


def _early_dcis(
    transmissions: list[Transmission], processes: int, round_trip_ms: int
) -> Iterator[Violation]:
    grants: dict[int, list[Transmission]] = defaultdict(list)
    for each in transmissions:
        grants[each.grant].append(each)
    busy: list[list[Transmission]] = []
    for grant in grants.values():
        first = grant[0]
        if first.channel == "NPRACH":
            if any(each[-1].end_ms > first.start_ms for each in busy):
                yield blame("half duplex", first, "is sent in the middle of a grant")
            continue
        busy = [each for each in busy if _free_ms(each[-1]) > first.start_ms]
        if len(busy) >= processes:
            free_ms = min(_free_ms(each[-1]) for each in busy)
            yield blame("gap", first, f"comes while no HARQ process is free, before {free_ms} ms")
        elif busy and _is_deaf([_at_device(each, round_trip_ms) for each in busy[0]], first):
            yield blame("gap", first, "ends less than 2 ms before the other process's block")
        busy = [*busy, grant][-processes:]


def _free_ms(last: Transmission) -> int:
    return last.end_ms + (_AFTER_DOWNLINK_MS if last.is_downlink else _AFTER_UPLINK_MS)


def _is_deaf(other: list[Transmission], dci: Transmission) -> bool:
    """A device stops listening shortly before a block, and until that grant is over."""
    deaf_from_ms = min(each.start_ms for each in other[1:] or other) - _DEAF_BEFORE_BLOCK_MS
    return dci.end_ms > deaf_from_ms and dci.start_ms < other[-1].end_ms
