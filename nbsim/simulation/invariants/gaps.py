"""Control messages lie in a search space, and what they schedule keeps its distance.

Delays count from the last subframe of the earlier transmission, as in TS 36.213 clause 16.
"""

from collections.abc import Iterator, Sequence

from nbsim.core.trace import Transmission
from nbsim.radio.settings import CellSettings, SearchSpace
from nbsim.simulation.invariants.evidence import (
    Evidence,
    Violation,
    blame,
    end_ms,
    is_downlink,
    start_ms,
)
from nbsim.simulation.invariants.frame import kept_for_preambles, tones_of, valid_subframes

_NPDSCH_DELAY_MS = 5  # 16.4.1, and then one of these in valid subframes:
_K0_BELOW_RMAX_128 = (0, 4, 8, 12, 16, 32, 64, 128)
_K0_FROM_RMAX_128 = (0, 16, 32, 64, 128, 256, 512, 1024)
_ACK_DELAYS_MS = {15: (13, 15, 17, 18), 3.75: (13, 21)}  # by spacing in kHz, 16.4.2
_MSG3_DELAYS_MS = (13, 17, 33, 65)  # 16.3.3
_LONGEST_WINDOW_MS = 10_240  # TS 36.331 6.7.3.2
_UPLINK_RUN_MS, _UPLINK_PAUSE_MS = 256, 40  # TS 36.211 10.1.3.6

_SEQUENCES = {
    "access": (["NPRACH"], ["NPDCCH", "NPDSCH", "NPUSCH"]),
    "data": (["NPDCCH", "NPDSCH", "HARQ-ACK"], ["NPDCCH", "NPUSCH"]),
}


def check_gaps(evidence: Evidence) -> Iterator[Violation]:
    for exchange in evidence.exchanges.values():
        exchange = sorted(exchange, key=lambda each: (each.channel != "NPDCCH", start_ms(each)))
        channels = list(dict.fromkeys(each.channel for each in exchange))
        if channels not in _SEQUENCES[exchange[0].purpose]:
            yield blame("gap", exchange[0], f"begins no exchange of NB-IoT: {', '.join(channels)}")
        elif channels[0] == "NPDCCH":
            yield from _check_exchange(evidence, *exchange)
    yield from _check_response_windows(evidence)


def _check_exchange(
    evidence: Evidence, control: Transmission, *scheduled: Transmission
) -> Iterator[Violation]:
    cell, level = evidence.cell, evidence.level(control)
    space = level.search_space if control.purpose == "data" else level.common_search_space
    problems = [(control, _control_problem(cell, space, control))]
    earlier = control
    for each in scheduled:
        if is_downlink(each):
            problems.append((each, _downlink_problem(space, control, each)))
            earlier = each
        else:
            problems += [(each, _uplink_problem(cell, earlier, each)), (each, _pause_problem(each))]
    yield from (blame("gap", each, problem) for each, problem in problems if problem)


def _control_problem(cell: CellSettings, space: SearchSpace, control: Transmission) -> str | None:
    shortest = min(cell.min_control_subframes, space.subframes)
    lengths = [each for each in (space.subframes >> i for i in (3, 2, 1, 0)) if each >= shortest]
    if control.airtime_ms not in lengths:
        return f"takes {control.airtime_ms} subframes; its search space allows {lengths}"
    if cell.books_ahead:
        return None
    # A search space may outlast its period, so the earlier ones count too.
    opens_ms = start_ms(control) - start_ms(control) % space.period_ms
    while (
        offset := valid_subframes(control.carrier, opens_ms, start_ms(control))
    ) < space.subframes:
        if offset % control.airtime_ms == 0:
            return None
        opens_ms -= space.period_ms
    return f"is no candidate of a search space of {space.subframes} every {space.period_ms} ms"


def _downlink_problem(space: SearchSpace, control: Transmission, block: Transmission) -> str | None:
    earliest_ms = end_ms(control) - 1 + _NPDSCH_DELAY_MS
    if start_ms(block) < earliest_ms:
        return f"follows its control message too soon: the earliest is {earliest_ms} ms"
    k0 = valid_subframes(block.carrier, earliest_ms, start_ms(block))
    allowed = _K0_BELOW_RMAX_128 if space.subframes < 128 else _K0_FROM_RMAX_128
    return None if k0 in allowed else f"is delayed by {k0} subframes; allowed are {allowed}"


def _uplink_problem(cell: CellSettings, earlier: Transmission, burst: Transmission) -> str | None:
    delays_ms: Sequence[int] = cell.uplink_delays_ms
    if burst.channel == "HARQ-ACK":
        delays_ms = _ACK_DELAYS_MS[cell.single_tone_khz]
    elif burst.purpose == "access":
        delays_ms = _MSG3_DELAYS_MS
    last_ms = end_ms(earlier) - 1
    due_ms = max((last_ms + d for d in delays_ms if last_ms + d <= start_ms(burst)), default=None)
    if due_ms is not None and _is_postponed(cell, burst, due_ms):
        return None
    delay_ms = start_ms(burst) - last_ms
    return f"starts {delay_ms} ms after its {earlier.channel}; allowed are {tuple(delays_ms)}"


def _is_postponed(cell: CellSettings, burst: Transmission, due_ms: int) -> bool:
    """Whether preambles account for all the time from `due_ms` to its start."""
    for from_ms, until_ms in kept_for_preambles(cell, tones_of(burst), (due_ms, start_ms(burst))):
        if from_ms <= due_ms:
            due_ms = max(due_ms, until_ms)
    return due_ms == start_ms(burst)


def _pause_problem(burst: Transmission) -> str | None:
    sent_ms, silent_from_ms = 0, start_ms(burst)
    for from_ms, until_ms in burst.spans_ms:
        if from_ms - silent_from_ms >= _UPLINK_PAUSE_MS:
            sent_ms = 0
        sent_ms, silent_from_ms = sent_ms + until_ms - from_ms, until_ms
        if sent_ms > _UPLINK_RUN_MS:
            return f"goes on for over {_UPLINK_RUN_MS} ms with no pause of {_UPLINK_PAUSE_MS} ms"
    return None


def _check_response_windows(evidence: Evidence) -> Iterator[Violation]:
    """A response answers a lone preamble, within the window of TS 36.321 5.1.4."""
    unanswered: dict[int, Transmission] = {}
    access = (each for each in evidence.transmissions if each.purpose == "access")
    for each in sorted(access, key=start_ms):
        if each.channel == "NPRACH":
            unanswered.update(dict.fromkeys(each.devices, each))
        elif each.channel == "NPDCCH":
            for device in each.devices:
                if problem := _response_problem(evidence, unanswered.pop(device, None), each):
                    yield blame("gap", each, problem)


def _response_problem(
    evidence: Evidence, preamble: Transmission | None, control: Transmission
) -> str | None:
    if preamble is None or len(preamble.devices) > 1:
        return "answers a preamble that was not sent, or that collided"
    level = evidence.level(preamble)
    opens_ms = end_ms(preamble) - 1 + (4 if level.access.repetitions < 64 else 41)
    window_ms = level.access.window_periods * level.common_search_space.period_ms
    closes_ms = opens_ms + min(window_ms, _LONGEST_WINDOW_MS)
    if opens_ms <= start_ms(control) and end_ms(control) <= closes_ms:
        return None
    return f"misses the response window, from {opens_ms} to {closes_ms} ms"
