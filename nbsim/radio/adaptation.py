"""Link adaptation: the block, tones and repetitions that carry some bytes soonest."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from nbsim.core.trace import BlockFormat
from nbsim.radio import link_budget
from nbsim.radio.block_tables import LARGEST_BITS, TableEntry, block_table
from nbsim.radio.link_budget import CRC_BITS, Reception
from nbsim.radio.settings import Category, CellSettings, LevelName, SearchSpace

# TS 36.213 tables 16.4.1.3-2 and 16.5.1.1-3
_UPLINK_REPETITIONS = (1, 2, 4, 8, 16, 32, 64, 128)
_DOWNLINK_REPETITIONS = (*_UPLINK_REPETITIONS, 192, 256, 384, 512, 768, 1024, 1536, 2048)
# By tones: a resource unit's milliseconds and data elements (TS 36.211 table 10.1.2.3-1).
_RESOURCE_UNITS = {12: (1, 144), 6: (2, 144), 3: (4, 144), 1: (8, 96), 0.25: (32, 96)}
# A subframe's data elements with two antenna ports; in-band, after LTE's three control symbols.
_SUBFRAME_ELEMENTS = {"standalone": 152, "guard-band": 152, "in-band": 104}
_NARROW_MAX_INDEX = 10  # in-band downlink, single-tone uplink (TS 36.213 16.4.1.5.1, 16.5.1.2)
_EXCHANGE_MS = 20  # about what a block costs beside its airtime: control message, gaps and ACK
_CONTROL_BITS = 23 + 16  # DCI formats N0 and N1 with their CRC (TS 36.212 6.4.3)

SIGNALLING_ERROR_TARGET = 0.01  # assumption: for control messages and random access
_MIN_TONE_SNR_DB = 0.0  # assumption: below it, more tones take room and add little rate


@dataclass(frozen=True, slots=True)
class Radio:
    """All that the cell needs to know of a device."""

    level: LevelName
    coupling_loss_db: float
    category: Category = "NB1"
    max_power_dbm: float = 23
    harq_processes: int = 1
    releases_early: bool = True
    lingering_ms: int = 0


class Channel:
    """The formats open to one device in one direction, at one width."""

    def __init__(
        self,
        reception: Reception,
        entries: Sequence[TableEntry],
        repetitions: Sequence[int],
        tones: float,
        unit_ms: int,
        unit_elements: int,
        error_target: float,
    ) -> None:
        self.reception = reception
        self.tones = tones
        self._unit_elements = unit_elements
        unit_bits = unit_elements * reception.bits_per_element(error_target)

        def as_format(entry: TableEntry, count: int) -> BlockFormat:
            return BlockFormat(*entry, count, tones, airtime_ms=entry.units * count * unit_ms)

        # From the largest block down, keep each format that is as quick as all larger ones.
        self.formats: list[BlockFormat] = []
        for entry in reversed(entries):
            needed = (entry.size_bits + CRC_BITS) / max(unit_bits * entry.units, 1e-12)
            if needed <= repetitions[-1]:
                option = as_format(entry, repetitions[bisect_left(repetitions, needed)])
                if not self.formats or option.airtime_ms <= self.formats[0].airtime_ms:
                    self.formats.insert(0, option)
        if not self.formats or self.formats[-1].size_bits < 88:
            # Nothing that holds Msg3 meets the target. Use the sturdiest, and let it fail.
            sturdiest = next(
                entry for entry in entries if entry.size_bits == 88 and entry.tbs_index == 0
            )
            self.formats = [as_format(sturdiest, repetitions[-1])]
        self.formats = _worth_their_size(self.formats)
        self._sizes_bytes = [each.size_bits // 8 for each in self.formats]
        self.largest_bytes = self._sizes_bytes[-1]
        self._error_rates: dict[tuple[int, int], float] = {}

    def format_for(self, size_bytes: int) -> BlockFormat:
        """The quickest format that holds this much, or else the largest."""
        if size_bytes > self.largest_bytes:
            size_bytes = self.largest_bytes
        return self.formats[bisect_left(self._sizes_bytes, size_bytes)]

    def elements(self, block: BlockFormat) -> int:
        return block.units * block.repetitions * self._unit_elements

    def error_rate(self, block: BlockFormat, combined: int = 1) -> float:
        """The chance of failure when this many transmissions of the block are added up."""
        load = (block.size_bits + CRC_BITS, combined * self.elements(block))
        if load not in self._error_rates:
            self._error_rates[load] = self.reception.error_rate(*load)
        return self._error_rates[load]


class RadioLink:
    """Both directions between the cell and the devices with one `Radio`."""

    def __init__(self, cell: CellSettings, radio: Radio, error_target: float) -> None:
        self._cell = cell
        self.downlink = _downlink(cell, radio, error_target)
        self.uplinks = _uplinks(cell, radio, error_target)
        self._largest_uplink_bytes = self.uplinks[0].largest_bytes
        self.uplink_by_tones = {each.tones: each for each in self.uplinks}
        self._uplink_options: dict[int, list[tuple[BlockFormat, int]]] = {}

    def uplink_options(self, size_bytes: int) -> list[tuple[BlockFormat, int]]:
        """Formats and delays for a grant, those that end soonest first."""
        if size_bytes > self._largest_uplink_bytes:
            size_bytes = self._largest_uplink_bytes
        if size_bytes not in self._uplink_options:
            granted_bytes = size_bytes + self._cell.grant_margin_bytes
            formats = [each.format_for(granted_bytes) for each in self.uplinks]
            options = [(each, delay) for each in formats for delay in self._cell.uplink_delays_ms]
            options.sort(key=lambda option: option[0].airtime_ms + option[1])
            self._uplink_options[size_bytes] = options
        return self._uplink_options[size_bytes]

    def worst_error_rate(self) -> float:
        channels = (self.downlink, *self.uplinks)
        return max(each.error_rate(block) for each in channels for block in each.formats)

    def control_subframes(self, space: SearchSpace) -> int:
        """An eighth, a quarter, a half or all of the search space (TS 36.213 table 16.6-1)."""
        subframes = max(space.subframes // 8, self._cell.min_control_subframes)
        while self.control_error_rate(subframes) > SIGNALLING_ERROR_TARGET:
            if subframes >= space.subframes:
                break
            subframes *= 2
        return min(subframes, space.subframes)

    def control_error_rate(self, subframes: int) -> float:
        elements = subframes * _SUBFRAME_ELEMENTS[self._cell.deployment]
        return self.downlink.reception.error_rate(_CONTROL_BITS, elements)


def _worth_their_size(formats: list[BlockFormat]) -> list[BlockFormat]:
    """Leaves out Cat-NB2's largest blocks where their repetitions make smaller ones quicker."""
    quickest = max(formats, key=lambda each: each.size_bits / (each.airtime_ms + _EXCHANGE_MS))
    largest_bits = max(quickest.size_bits, LARGEST_BITS["NB1", "npusch"])
    return [each for each in formats if each.size_bits <= largest_bits]


def single_tone(cell: CellSettings) -> float:
    """The width of one tone, in 15 kHz subcarriers."""
    return cell.single_tone_khz * 1000 / link_budget.SUBCARRIER_HZ


def _downlink(cell: CellSettings, radio: Radio, error_target: float) -> Channel:
    power_dbm = link_budget.carrier_power_dbm(cell)
    max_index = min(
        cell.max_downlink_mcs, _NARROW_MAX_INDEX if cell.deployment == "in-band" else 13
    )
    return Channel(
        link_budget.downlink_reception(power_dbm, radio.coupling_loss_db),
        block_table("npdsch", radio.category, max_index),
        _DOWNLINK_REPETITIONS,
        tones=12,
        unit_ms=1,
        unit_elements=_SUBFRAME_ELEMENTS[cell.deployment],
        error_target=error_target,
    )


def _uplinks(cell: CellSettings, radio: Radio, error_target: float) -> list[Channel]:
    """The widest width that the device's power can fill, then the narrower ones."""
    widths = sorted({each if each > 1 else single_tone(cell) for each in cell.uplink_tones})
    loss_db = link_budget.uplink_loss_db(cell, radio.coupling_loss_db)
    channels: list[Channel] = []
    for tones in widths:
        reception = link_budget.uplink_reception(radio.max_power_dbm, loss_db, tones)
        if channels and reception.snr_db < _MIN_TONE_SNR_DB:
            break
        table = block_table("npusch", radio.category, 13 if tones > 1 else _NARROW_MAX_INDEX)
        unit_ms, unit_elements = _RESOURCE_UNITS[tones]
        if tones == 1:
            unit_ms = cell.single_tone_unit_ms
        channels.append(
            Channel(
                reception, table, _UPLINK_REPETITIONS, tones, unit_ms, unit_elements, error_target
            )
        )
    return channels[::-1]
