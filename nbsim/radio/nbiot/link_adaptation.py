"""NB-IoT's formats: which entries of the TBS tables, widths and repetitions suit a modem."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, partial

from nbsim.core.network import Modem
from nbsim.radio.cellular.link_adaptation import (
    SUBCARRIER_HZ,
    BlockFormat,
    Channel,
    FormatTable,
    LinkAdaptation,
    Monitoring,
    Profile,
    Reception,
)
from nbsim.radio.cellular.timing import Timing
from nbsim.radio.nbiot import link_budget
from nbsim.radio.nbiot.block_tables import LARGEST_BITS, TableEntry, block_table
from nbsim.radio.nbiot.settings import NbIotSettings, SearchSpace

# TS 36.213 tables 16.4.1.3-2 and 16.5.1.1-3
_UPLINK_REPETITIONS = (1, 2, 4, 8, 16, 32, 64, 128)
_DOWNLINK_REPETITIONS = (*_UPLINK_REPETITIONS, 192, 256, 384, 512, 768, 1024, 1536, 2048)
# By tones: a resource unit's milliseconds and data elements (TS 36.211 table 10.1.2.3-1).
_RESOURCE_UNITS = {12: (1, 144), 6: (2, 144), 3: (4, 144), 1: (8, 96), 0.25: (32, 96)}
# A subframe's data elements with two antenna ports; in-band, after LTE's three control symbols.
_SUBFRAME_ELEMENTS = {"standalone": 152, "guard-band": 152, "in-band": 104}
_NARROW_MAX_INDEX = 10  # in-band downlink, single-tone uplink (TS 36.213 16.4.1.5.1, 16.5.1.2)
_DCI_BITS = 23 + 16  # formats N0 and N1 with their CRC (TS 36.212 6.4.3)
_CELL_SEARCH_SHARE = 0.25  # NPSS, NSSS and NPBCH, TS 36.211 10.2.4 and 10.2.7
MSG3_BITS = 88  # TS 36.213 16.3.3

_OVERHEAD_MS = 20  # about what a block costs beside its airtime: DCI, gaps and HARQ-ACK
_SIGNALLING_BLER = 0.01  # assumption: the target for DCIs and random access
_MIN_TONE_SNR_DB = 0.0  # assumption: below it, more tones take room and add little rate
_NEGLIGIBLE_BLER = 1e-12


def make_profile(cell: NbIotSettings, timing: Timing, modem: Modem) -> Profile:
    level, loss_db, power_dbm = cell.level(modem), modem.coupling_loss_db, modem.max_power_dbm
    assert loss_db is not None
    data = adapt(cell, modem.category, power_dbm, loss_db, cell.block_error_target)
    reception = data.downlink.channel.reception
    preamble = link_budget.uplink_budget(cell, power_dbm, loss_db, link_budget.PREAMBLE_TONES)
    return Profile(
        modem=modem,
        timing=timing,
        data=data,
        # The eNB does not know a UE's category before Msg3.
        access=adapt(cell, "NB1", power_dbm, loss_db, _SIGNALLING_BLER),
        css=_monitoring(cell, reception, level.common_search_space),
        uss=_monitoring(cell, reception, level.search_space),
        dci_bler=cache(partial(_dci_bler, cell, reception)),
        preamble_miss_rate=link_budget.preamble_miss_rate(
            preamble.snr_db, level.access.repetitions
        ),
        is_flawless=data.worst_bler() < _NEGLIGIBLE_BLER,
        power_control_dbm=partial(link_budget.power_control_dbm, cell, power_dbm, loss_db),
        cell_search_share=_CELL_SEARCH_SHARE,
    )


def adapt(
    cell: NbIotSettings, category: str, power_dbm: float, loss_db: float, bler: float
) -> LinkAdaptation:
    uplinks = list(_npusch_tables(cell, category, power_dbm, loss_db, bler))
    return LinkAdaptation(cell, _npdsch_table(cell, category, loss_db, bler), uplinks[::-1])


def _monitoring(cell: NbIotSettings, reception: Reception, space: SearchSpace) -> Monitoring:
    """A DCI takes an eighth, a quarter, a half or all of it (TS 36.213 table 16.6-1)."""
    subframes = max(space.subframes // 8, cell.min_control_subframes)
    while subframes < space.subframes and _dci_bler(cell, reception, subframes) > _SIGNALLING_BLER:
        subframes *= 2
    return Monitoring(min(subframes, space.subframes), space.share)


def _dci_bler(cell: NbIotSettings, reception: Reception, subframes: int) -> float:
    return reception.bler(_DCI_BITS, subframes * _SUBFRAME_ELEMENTS[cell.deployment])


def single_tone(cell: NbIotSettings) -> float:
    """The width of one tone, in 15 kHz subcarriers."""
    return cell.single_tone_khz * 1000 / SUBCARRIER_HZ


def _npdsch_table(cell: NbIotSettings, category: str, loss_db: float, bler: float) -> FormatTable:
    budget = link_budget.downlink_budget(cell, loss_db)
    reception = link_budget.downlink_reception(budget.snr_db)
    elements = _SUBFRAME_ELEMENTS[cell.deployment]
    channel = Channel(budget, reception, bler, reception.bits_per_element(bler), elements, 1)
    max_index = _NARROW_MAX_INDEX if cell.deployment == "in-band" else 13
    entries = block_table("npdsch", category, min(cell.max_downlink_mcs, max_index))
    return _table(channel, entries, _DOWNLINK_REPETITIONS)


def _npusch_tables(
    cell: NbIotSettings, category: str, power_dbm: float, loss_db: float, bler: float
) -> Iterator[FormatTable]:
    """From the narrowest width up to the widest that the UE's power can fill."""
    widths = sorted({each if each > 1 else single_tone(cell) for each in cell.uplink_tones})
    for tones in widths:
        budget = link_budget.uplink_budget(cell, power_dbm, loss_db, tones)
        reception = link_budget.uplink_reception(budget.snr_db)
        if tones != widths[0] and reception.snr_db < _MIN_TONE_SNR_DB:
            return
        unit_ms, elements = _RESOURCE_UNITS[tones]
        if tones == 1:
            unit_ms = cell.single_tone_unit_ms
        bits = reception.bits_per_element(bler)
        entries = block_table("npusch", category, 13 if tones > 1 else _NARROW_MAX_INDEX)
        channel = Channel(budget, reception, bler, bits, elements, unit_ms)
        yield _table(channel, entries, _UPLINK_REPETITIONS)


def _table(
    channel: Channel, entries: Sequence[TableEntry], repetitions: Sequence[int]
) -> FormatTable:
    def as_format(entry: TableEntry, copies: int) -> BlockFormat:
        airtime_ms = entry.units * copies * channel.unit_ms
        return BlockFormat(*entry, copies, channel.budget.tones, airtime_ms)

    # From the largest block down, keep each format that is as quick as all larger ones.
    formats: list[BlockFormat] = []
    for entry in reversed(entries):
        needed = channel.copies_needed(entry.size_bits, entry.units)
        if needed <= repetitions[-1]:
            copies = repetitions[bisect_left(repetitions, needed)]
            if not formats or entry.units * copies * channel.unit_ms <= formats[0].airtime_ms:
                formats.insert(0, as_format(entry, copies))
    if not formats or formats[-1].size_bits < MSG3_BITS:
        # Nothing that holds Msg3 meets the target. Use the sturdiest, and let it fail.
        sturdiest = next(each for each in entries if each[:2] == (MSG3_BITS, 0))
        formats = [as_format(sturdiest, repetitions[-1])]
    # Cat-NB2's largest blocks are left out where their repetitions make smaller ones quicker.
    quickest = max(formats, key=lambda each: each.size_bits / (each.airtime_ms + _OVERHEAD_MS))
    largest_bits = max(quickest.size_bits, LARGEST_BITS["NB1", "npusch"])
    return FormatTable(channel, (each for each in formats if each.size_bits <= largest_bits))
