"""Link adaptation: the block, width and repetitions that carry some bytes soonest.

A block of b bits on n resource elements needs Shannon's SNR for b/n bits an element, plus a gap
that stands for the code, the receiver and fading. Repetitions multiply n. BLER is the block error
rate.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Final

from nbsim.core.network import Modem
from nbsim.radio.cellular.settings import CellularSettings
from nbsim.radio.cellular.timing import Timing

CRC_BITS: Final = 24  # TS 36.212 6.3.2 and 6.4.2
_ABOVE_ANY_TBS: Final = 1 << 14
SUBCARRIER_HZ = 15_000
THERMAL_NOISE_DBM_PER_HZ = -174
_WATERFALL_DB = 1.5  # assumption: the odds of an error fall tenfold with each such step


@dataclass(frozen=True, slots=True)
class LinkBudget:
    """From the sender's power to the receiver's SNR, in one direction at one width."""

    power_dbm: float
    coupling_loss_db: float
    interference_db: float
    noise_figure_db: float
    tones: float
    """The width, in 15 kHz subcarriers: one tone of 3.75 kHz is 0.25."""

    @property
    def snr_db(self) -> float:
        received_dbm = self.power_dbm - (self.coupling_loss_db + self.interference_db)
        noise_dbm_per_hz = THERMAL_NOISE_DBM_PER_HZ + self.noise_figure_db
        return received_dbm - (noise_dbm_per_hz + decibels(self.tones * SUBCARRIER_HZ))


@dataclass(frozen=True, slots=True)
class Reception:
    """From SNR to block errors."""

    snr_db: float
    shannon_gap_db: float
    """How far the receiver falls short of Shannon's limit, at a BLER of 10 %."""

    def needed_snr_db(self, bits: int, elements: int) -> float:
        """The SNR at which 10 % of such blocks fail."""
        return decibels(2 ** (bits / elements) - 1) + self.shannon_gap_db

    def bler(self, bits: int, elements: int) -> float:
        return bler_at(self.snr_db - self.needed_snr_db(bits, elements))

    def bits_per_element(self, bler: float) -> float:
        """The most that an element can carry if this share of blocks may fail."""
        return math.log2(1 + ratio(self.snr_db - self.shannon_gap_db - margin_db_for(bler)))


@dataclass(frozen=True, slots=True)
class BlockFormat:
    """An entry of a transport block size (TBS) table, and how it is sent."""

    size_bits: int
    tbs_index: int
    units: int
    """Downlink subframes, or uplink resource units."""
    repetitions: int
    tones: float
    airtime_ms: int


UplinkOptions = list[tuple[BlockFormat, int]]
"""Formats, each with a delay in ms, in order of preference."""


@dataclass(frozen=True, slots=True)
class Channel:
    """One direction of one UE at one width: all that decides a block's repetitions."""

    budget: LinkBudget
    reception: Reception
    bler_target: float
    bits_per_element: float
    unit_elements: int
    """The resource elements for data in a subframe or a resource unit."""
    unit_ms: int

    def copies_needed(self, size_bits: int, units: int) -> float:
        copy_bits = self.unit_elements * self.bits_per_element * units
        return (size_bits + CRC_BITS) / max(copy_bits, 1e-12)


class FormatTable:
    """The formats worth using on a channel, smallest first."""

    def __init__(self, channel: Channel, formats: Iterable[BlockFormat]) -> None:
        self.channel = channel
        self.formats = list(formats)
        self._sizes_bytes = [each.size_bits // 8 for each in self.formats]
        self.largest_bytes = self._sizes_bytes[-1]
        self._blers: dict[int, float] = {}

    def format_for(self, size_bytes: int) -> BlockFormat:
        """The quickest format that holds this much, or else the largest."""
        if size_bytes > self.largest_bytes:
            size_bytes = self.largest_bytes
        return self.formats[bisect_left(self._sizes_bytes, size_bytes)]

    def bler(self, block: BlockFormat, combined: int = 1) -> float:
        """The chance of failure when HARQ adds up this many transmissions of the block."""
        units = combined * block.units * block.repetitions
        key = units * _ABOVE_ANY_TBS + block.size_bits
        bler = self._blers.get(key)
        if bler is None:
            bits, elements = block.size_bits + CRC_BITS, units * self.channel.unit_elements
            bler = self._blers[key] = self.channel.reception.bler(bits, elements)
        return bler


class LinkAdaptation:
    """Both directions of one UE, at one BLER target."""

    def __init__(
        self, cell: CellularSettings, downlink: FormatTable, uplinks: Sequence[FormatTable]
    ) -> None:
        self._cell = cell
        self.uplink_delays_ms = [each + cell.round_trip_ms for each in cell.uplink_delays_ms]
        self.downlink = downlink
        self.uplinks = {each.channel.budget.tones: each for each in uplinks}
        """By their tones, widest first."""
        self._largest_uplink_bytes = uplinks[0].largest_bytes
        self._uplink_options: dict[int, UplinkOptions] = {}

    def uplink_options(self, size_bytes: int) -> UplinkOptions:
        """Formats and delays for a grant, those that end soonest first."""
        if size_bytes > self._largest_uplink_bytes:
            size_bytes = self._largest_uplink_bytes
        if size_bytes not in self._uplink_options:
            granted_bytes = size_bytes + self._cell.grant_margin_bytes
            formats = [each.format_for(granted_bytes) for each in self.uplinks.values()]
            options = [(each, delay) for each in formats for delay in self.uplink_delays_ms]
            options.sort(key=lambda option: option[0].airtime_ms + option[1])
            self._uplink_options[size_bytes] = options
        return self._uplink_options[size_bytes]

    def is_flawless(self) -> bool:
        tables = (self.downlink, *self.uplinks.values())
        return all(table.bler(block) < 1e-12 for table in tables for block in table.formats[::-1])


@dataclass(frozen=True, slots=True)
class Monitoring:
    """How a UE follows a search space."""

    dci_subframes: int
    share: float
    """The part of the time for which its receiver is on."""


@dataclass(frozen=True, slots=True)
class Profile:
    """What follows from a modem's signal in a cell. All UEs with that modem share it."""

    modem: Modem
    timing: Timing
    data: LinkAdaptation
    access: LinkAdaptation
    """With the sturdier formats of random access."""
    css: Monitoring
    """The common search space, for random access."""
    uss: Monitoring
    """The UE-specific search space, for all else."""
    dci_bler: Callable[[int], float]
    """Of a DCI of this many subframes."""
    preamble_miss_rate: float
    is_flawless: bool
    """Errors are too rare to be worth a random number."""
    power_control_dbm: Callable[[float], float]
    """The power at which it sends on this many tones."""
    cell_search_share: float
    """The part of the time for which its receiver is on while it looks for a cell."""


def bler_at(margin_db: float) -> float:
    """The BLER at this margin over the SNR that gives 10 %."""
    decades = max(-30.0, min(margin_db / _WATERFALL_DB, 30.0))
    return 1 / (1 + 9 * math.pow(10, decades))


def margin_db_for(bler: float) -> float:
    return _WATERFALL_DB * math.log10((1 / bler - 1) / 9)


def decibels(ratio: float) -> float:
    return 10 * math.log10(ratio)


def ratio(decibels: float) -> float:
    return math.pow(10, decibels / 10)
