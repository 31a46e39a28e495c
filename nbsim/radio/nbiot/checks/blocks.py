"""Every block is in its table, within the device's category, and on the air as long as it needs."""

from collections.abc import Iterator

from nbsim.radio.cellular.checks.air import table_bits
from nbsim.radio.cellular.checks.evidence import CellEvidence, blame
from nbsim.radio.cellular.events import Transmission
from nbsim.radio.nbiot.settings import NbIotSettings
from nbsim.radio.technology import Violation

# TS 36.213 tables 16.5.1.1-3 and 16.4.1.3-2
_REPETITIONS = {
    "NPUSCH": {2**i for i in range(8)},
    "NPDSCH": {2**i for i in range(12)} | {192, 384, 768, 1536},
}
# TS 36.211 table 10.1.2.3-1: the length of a resource unit, by the subcarriers that it takes.
_DATA_UNIT_MS = {12: 1, 6: 2, 3: 4, 0.25: 32}  # that of one subcarrier is a setting
_ACK_UNIT_MS = {1: 2, 0.25: 8}
_NB1_LARGEST_BITS = {"NPDSCH": 680, "NPUSCH": 1000}  # TS 36.306 4.1C


def check_blocks(evidence: CellEvidence[NbIotSettings]) -> Iterator[Violation]:
    for each in evidence.transmissions:
        if each.channel == "HARQ-ACK":
            problems = _ack_problems(evidence, each)
        elif each.channel in _REPETITIONS:
            problems = _block_problems(evidence, each)
        else:
            continue
        yield from (blame("block", each, problem) for problem in problems)


def _ack_problems(evidence: CellEvidence[NbIotSettings], ack: Transmission) -> Iterator[str]:
    tones = evidence.cell.single_tone_khz / 15
    airtime_ms = _ACK_UNIT_MS[tones] * evidence.level(ack).ack_repetitions
    if (ack.tones, ack.airtime_ms) != (tones, airtime_ms):
        yield f"is not one tone of {evidence.cell.single_tone_khz:g} kHz for {airtime_ms} ms"


def _block_problems(
    evidence: CellEvidence[NbIotSettings], transmission: Transmission
) -> Iterator[str]:
    channel, block = transmission.channel, transmission.block
    if block is None:
        yield "carries no block"
        return
    if table_bits(channel).get((block.tbs_index, block.units)) != block.size_bits:
        cell_name = f"row {block.tbs_index} with {block.units} units"
        yield f"has {block.size_bits} bits, which the table does not give for {cell_name}"
    if block.repetitions not in _REPETITIONS[channel]:
        yield f"cannot be repeated {block.repetitions} times"
    categories = {evidence.modems[device].category for device in transmission.devices}
    if "NB1" in categories and (
        block.size_bits > _NB1_LARGEST_BITS[channel] or block.tbs_index > 12
    ):
        yield f"has {block.size_bits} bits from row {block.tbs_index}: beyond category NB1"
    if block.tbs_index > (highest := _highest_row(evidence.cell, channel, block.tones)):
        yield f"is from row {block.tbs_index}, where {highest} is the highest"
    if transmission.tones != block.tones or block.tones not in _widths(evidence.cell, channel):
        yield f"is {transmission.tones:g} subcarriers wide, which the cell does not grant for it"
        return
    unit_ms = evidence.cell.single_tone_unit_ms if block.tones == 1 else _DATA_UNIT_MS[block.tones]
    airtime_ms = block.units * block.repetitions * unit_ms
    if transmission.airtime_ms != airtime_ms:
        yield f"lasts {transmission.airtime_ms} ms, but its format takes {airtime_ms}"


def _highest_row(cell: NbIotSettings, channel: str, tones: float) -> int:
    """TS 36.213 16.4.1.5.1 and 16.5.1.2."""
    if channel == "NPUSCH":
        return 13 if tones > 1 else 10
    return min(cell.max_downlink_mcs, 10 if cell.deployment == "in-band" else 13)


def _widths(cell: NbIotSettings, channel: str) -> list[float]:
    if channel == "NPDSCH":
        return [12]
    return [cell.single_tone_khz / 15 if tones == 1 else tones for tones in cell.uplink_tones]
