"""Checks that a run kept the rules of LTE-M's grid (TS 36.213), beside those of every cell."""

from collections.abc import Iterator
from itertools import pairwise

from nbsim.radio.cellular.checks import SHARED_CHECKS
from nbsim.radio.cellular.checks.air import clashes, overlaps, responses, table_bits
from nbsim.radio.cellular.checks.evidence import CellEvidence, blame
from nbsim.radio.cellular.events import Span, Transmission
from nbsim.radio.ltem.settings import Level, LteMSettings
from nbsim.radio.technology import TracedRun, Violation

Evidence = CellEvidence[LteMSettings]


def check_cell(cell: LteMSettings, run: TracedRun) -> Iterator[Violation]:
    evidence = Evidence(cell, run)

    def window_ms(preamble: Transmission) -> Span:
        return preamble.end_ms + 2, preamble.end_ms + 2 + evidence.level(preamble).window_ms

    yield from clashes(evidence, _prbs)
    yield from responses(evidence, window_ms)
    for grant in evidence.grants.values():
        yield from _check_delays(cell, grant)
    for each in evidence.transmissions:
        if problem := _problem(evidence, each):
            yield blame("block" if each.block else "booking", each, problem)
    for device, on_air in evidence.on_air.items():
        # A UE can receive a DCI beside a block.
        for left_out in ("MPDCCH", "PDSCH"):
            yield from overlaps([each for each in on_air if each.channel != left_out])
        is_mode_b = cell.levels.of(evidence.modems[device]).is_mode_b
        yield from _check_processes(evidence, on_air, 2 if is_mode_b else 8)
    for check in SHARED_CHECKS:
        yield from check(evidence)


def _prbs(each: Transmission) -> range:
    """The downlink's are numbered after the uplink's. PRACH and PUCCH take none."""
    lowest = int(each.subcarrier) // 12 + 6 * each.is_downlink
    return range(0 if each.kind in ("PRACH", "PUCCH") else lowest + int(each.tones) // 12)[lowest:]


def _check_delays(cell: LteMSettings, grant: list[Transmission]) -> Iterator[Violation]:
    allowed_ms = {
        ("MPDCCH", "PDSCH"): (2,),
        ("MPDCCH", "PUSCH"): cell.uplink_delays_ms,
        ("PDSCH", "PUCCH"): (4,),
        ("PDSCH", "PUSCH"): (6,),  # Msg3
    }
    if grant[0].block or grant[-1].is_downlink:
        yield blame("gap", grant[0], "begins no grant of LTE-M")
    for earlier, each in pairwise(grant):
        delay_ms = each.start_ms - (earlier.end_ms - 1)
        if delay_ms not in allowed_ms.get((earlier.channel, each.channel), ()):
            yield blame("gap", each, f"starts {delay_ms} ms after its {earlier.channel}")


def _problem(evidence: Evidence, each: Transmission) -> str | None:
    level: Level = evidence.level(each)
    if each.kind == "PRACH":
        is_due = (each.start_ms - level.access.start_ms) % level.access.period_ms == 0
        is_whole = each.airtime_ms == level.access.repetitions
        return None if is_due and is_whole else "is no preamble of its level"
    if each.kind == "PUCCH":
        is_due = each.purpose == "data" or each.start_ms % evidence.cell.request_period_ms == 0
        is_whole = each.airtime_ms == level.ack_repetitions
        return None if is_due and is_whole else "is no ACK or scheduling request of its level"
    if each.subcarrier + each.tones > 72:
        return "reaches past the narrowband"
    if each.block:
        own = evidence.cell.levels.of(evidence.modems[each.devices[0]])
        return _block_problem(level if each.purpose == "access" else own, each)
    space = evidence.search_space(each)
    offset_ms, lengths = each.start_ms % space.period_ms, [space.subframes >> i for i in range(4)]
    if each.airtime_ms in lengths and offset_ms in range(0, space.subframes, each.airtime_ms):
        return None
    return f"is no candidate of a search space of {space.subframes} every {space.period_ms} ms"


def _block_problem(level: Level, each: Transmission) -> str | None:
    assert each.block
    block, column, highest = each.block, int(each.tones) // 12, 14
    if level.is_mode_b:
        column, highest = (column, 9) if each.is_downlink else (3 * column, 10)
    bits = table_bits("lte-m").get((block.tbs_index, column), 0) * (block.tbs_index <= highest)
    if block.size_bits != (min(bits, 1000) if each.is_downlink else bits) or block.size_bits > 1000:
        return f"has {block.size_bits} bits, which row {block.tbs_index} does not give in its mode"
    if not each.airtime_ms == block.repetitions <= level.max_repetitions:
        return f"lasts {each.airtime_ms} ms, with at most {level.max_repetitions} repetitions"
    return None


def _check_processes(
    evidence: Evidence, on_air: list[Transmission], processes: int
) -> Iterator[Violation]:
    free_ms: list[int] = []
    for dci in (each for each in on_air if each.kind == "PDCCH"):
        free_ms = [each for each in free_ms if each > dci.start_ms]
        if len(free_ms) >= processes:
            yield blame("gap", dci, "comes while no HARQ process is free")
        free_ms.append(evidence.grants[dci.grant][-1].end_ms + 3)
