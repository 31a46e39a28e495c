"""NB-IoT's formats: which entries of the TBS tables, widths and repetitions suit a modem."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial

from nbsim.core.network import Modem
from nbsim.radio.cellular.formats import KEPT_PROFILES, SIGNALLING_BLER, format_table, monitoring
from nbsim.radio.cellular.link_adaptation import (
    SUBCARRIER_HZ,
    Channel,
    FormatTable,
    LinkAdaptation,
    Profile,
    Reception,
)
from nbsim.radio.cellular.link_budget import power_control_dbm, uplink_budget, uplink_reception
from nbsim.radio.cellular.timing import Timing
from nbsim.radio.nbiot import link_budget
from nbsim.radio.nbiot.block_tables import LARGEST_BITS, block_table
from nbsim.radio.nbiot.settings import NbIotSettings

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
_KEPT_BITS = LARGEST_BITS["NB1", "npusch"]  # only Cat-NB2's larger blocks may be left out

_OVERHEAD_MS = 20  # about what a block costs beside its airtime: DCI, gaps and HARQ-ACK
_MIN_TONE_SNR_DB = 0.0  # assumption: below it, more tones take room and add little rate


@lru_cache(KEPT_PROFILES)
def make_profile(cell: NbIotSettings, timing: Timing, modem: Modem) -> Profile:
    level, loss_db, power_dbm = cell.levels.of(modem), modem.coupling_loss_db, modem.max_power_dbm
    assert loss_db is not None
    data = adapt(cell, modem.category, power_dbm, loss_db, cell.block_error_target)
    dci_bler = cache(partial(_dci_bler, cell, data.downlink.channel.reception))
    preamble = uplink_budget(cell, power_dbm, loss_db, link_budget.PREAMBLE_TONES)
    return Profile(
        modem=modem,
        timing=timing,
        data=data,
        # The eNB does not know a UE's category before Msg3.
        access=adapt(cell, "NB1", power_dbm, loss_db, SIGNALLING_BLER),
        css=monitoring(level.common_search_space, dci_bler, cell.min_control_subframes),
        uss=monitoring(level.search_space, dci_bler, cell.min_control_subframes),
        dci_bler=dci_bler,
        preamble_miss_rate=link_budget.preamble_miss_rate(
            preamble.snr_db, level.access.repetitions
        ),
        is_flawless=data.is_flawless(),
        power_control_dbm=cache(partial(power_control_dbm, cell, power_dbm, loss_db)),
        cell_search_share=_CELL_SEARCH_SHARE,
    )


def adapt(
    cell: NbIotSettings, category: str, power_dbm: float, loss_db: float, bler: float
) -> LinkAdaptation:
    uplinks = list(_npusch_tables(cell, category, power_dbm, loss_db, bler))
    return LinkAdaptation(cell, _npdsch_table(cell, category, loss_db, bler), uplinks[::-1])


def _dci_bler(cell: NbIotSettings, reception: Reception, subframes: int) -> float:
    return reception.bler(_DCI_BITS, subframes * _SUBFRAME_ELEMENTS[cell.deployment])


def single_tone(cell: NbIotSettings) -> float:
    """The width of one tone, in 15 kHz subcarriers."""
    return 1 if cell.single_tone_khz * 1000 == SUBCARRIER_HZ else 0.25


def _npdsch_table(cell: NbIotSettings, category: str, loss_db: float, bler: float) -> FormatTable:
    budget = link_budget.downlink_budget(cell, loss_db)
    reception = link_budget.downlink_reception(budget.snr_db)
    elements = _SUBFRAME_ELEMENTS[cell.deployment]
    channel = Channel(budget, reception, bler, reception.bits_per_element(bler), elements, 1)
    max_index = _NARROW_MAX_INDEX if cell.deployment == "in-band" else 13
    entries = block_table("npdsch", category, min(cell.max_downlink_mcs, max_index))
    return format_table(
        channel, entries, _DOWNLINK_REPETITIONS, _OVERHEAD_MS + cell.round_trip_ms, _KEPT_BITS
    )


def _npusch_tables(
    cell: NbIotSettings, category: str, power_dbm: float, loss_db: float, bler: float
) -> Iterator[FormatTable]:
    """From the narrowest width up to the widest that the UE's power can fill."""
    widths = sorted({each if each > 1 else single_tone(cell) for each in cell.uplink_tones})
    for tones in widths:
        budget = uplink_budget(cell, power_dbm, loss_db, tones)
        reception = uplink_reception(budget.snr_db)
        if tones != widths[0] and reception.snr_db < _MIN_TONE_SNR_DB:
            return
        unit_ms, elements = _RESOURCE_UNITS[tones]
        if tones == 1:
            unit_ms = cell.single_tone_unit_ms
        bits = reception.bits_per_element(bler)
        entries = block_table("npusch", category, 13 if tones > 1 else _NARROW_MAX_INDEX)
        channel = Channel(budget, reception, bler, bits, elements, unit_ms)
        yield format_table(
            channel, entries, _UPLINK_REPETITIONS, _OVERHEAD_MS + cell.round_trip_ms, _KEPT_BITS
        )
