"""LTE-M's gaps and formats. A block takes one subframe times its repetitions, on 1 to 6 PRBs.

Clauses are those of TS 36.213. Assumption: a UE keeps to one width in each direction.
"""

from functools import cache, lru_cache, partial

from nbsim.core.network import Modem
from nbsim.radio.cellular.formats import (
    KEPT_PROFILES,
    SIGNALLING_BLER,
    TableEntry,
    format_table,
    monitoring,
    read_table,
)
from nbsim.radio.cellular.link_adaptation import (
    Channel,
    FormatTable,
    LinkAdaptation,
    LinkBudget,
    Profile,
    Reception,
    bler_at,
    decibels,
)
from nbsim.radio.cellular.link_budget import power_control_dbm, uplink_budget, uplink_reception
from nbsim.radio.cellular.timing import Timing
from nbsim.radio.ltem.settings import Level, LteMSettings

PRBS, PRB_TONES = 6, 12
TIMING = Timing(
    dci_to_downlink_ms=1,  # 7.1.11
    harq_ack_delays_ms=(4,),  # 10.2
    uplink_delays_ms=(4,),  # 8.0
    uplink_to_dci_ms=3,  # 8.0
    switch_ms=1,  # TS 36.211 6.2.5
    decoding_ms=2,  # assumption: within the least gap that the standard allows
    preamble_to_window_ms=2,  # TS 36.321 5.1.4
    msg3_delays_ms=(6,),  # 6.1.1
    preamble_retry_ms=3,  # 6.1.1
)
_REPETITIONS = {  # by the configured most, tables 7.1.11-1, 7.1.11-2, 8-2b and 8-2c
    8: (1, 2, 4, 8),
    16: (1, 4, 8, 16),
    32: (1, 4, 16, 32),
    256: (4, 8, 16, 32, 64, 128, 192, 256),
    512: (4, 16, 64, 128, 192, 256, 384, 512),
    1024: (4, 8, 16, 64, 128, 256, 512, 1024),
    2048: (4, 16, 64, 128, 256, 512, 1024, 2048),
}
_LARGEST_BITS = 1000  # TS 36.306 4.1A
_DOWNLINK_ELEMENTS = 120  # in a PRB, with two antenna ports and after three control symbols
_UPLINK_ELEMENTS = 144
_DCI_BITS = 28 + 16  # assumption: formats 6-0 and 6-1, with their CRC
_OVERHEAD_MS = 7  # DCI, gaps and HARQ-ACK
_DOWNLINK_GAP_DB = 10  # fitted to the 1400 bit/s at 164 dB of the industry's coverage analysis
_PREAMBLE_SNR_DB = -11  # assumption: summed over repetitions, for 10 % missed preambles
_CELL_SEARCH_SHARE = 1  # assumption


@lru_cache(KEPT_PROFILES)
def make_profile(cell: LteMSettings, modem: Modem) -> Profile:
    level, loss_db, power_dbm = cell.levels.of(modem), modem.coupling_loss_db, modem.max_power_dbm
    assert loss_db is not None

    def downlink(prbs: int, bler: float) -> FormatTable:
        share_dbm = round(cell.power_dbm + decibels(prbs / PRBS), 2)
        budget = LinkBudget(share_dbm, loss_db, 0, cell.ue_noise_figure_db, prbs * PRB_TONES)
        return _table(level, True, budget, Reception(budget.snr_db, _DOWNLINK_GAP_DB), bler)

    def uplink(prbs: int, bler: float) -> FormatTable:
        budget = uplink_budget(cell, power_dbm, loss_db, prbs * PRB_TONES)
        return _table(level, False, budget, uplink_reception(budget.snr_db), bler)

    # The narrowest width that is as quick as any. Four PRBs leave two for the next DCI.
    target, widths = cell.block_error_target, range(1, 3 if level.is_mode_b else PRBS + 1)
    down = max((4, PRBS), key=lambda prbs: _rate(downlink(prbs, target)))
    up = max(widths, key=lambda prbs: _rate(uplink(prbs, target)))
    data, access = (
        LinkAdaptation(cell, downlink(down, bler), [uplink(up, bler)])
        for bler in (target, SIGNALLING_BLER)
    )
    reception, elements = data.downlink.channel.reception, dci_prbs(data) * _DOWNLINK_ELEMENTS
    dci_bler = cache(lambda subframes: reception.bler(_DCI_BITS, subframes * elements))
    preamble_db = uplink_budget(cell, power_dbm, loss_db, PRBS * PRB_TONES).snr_db
    preamble_db += decibels(level.access.repetitions)
    return Profile(
        modem=modem,
        timing=TIMING,
        data=data,
        access=access,
        css=monitoring(level.common_search_space, dci_bler),
        uss=monitoring(level.search_space, dci_bler),
        dci_bler=dci_bler,
        preamble_miss_rate=bler_at(preamble_db - _PREAMBLE_SNR_DB),
        is_flawless=data.is_flawless(),
        power_control_dbm=partial(power_control_dbm, cell, power_dbm, loss_db),
        cell_search_share=_CELL_SEARCH_SHARE,
    )


def dci_prbs(data: LinkAdaptation) -> int:
    """What the UE's downlink blocks leave of the narrowband, or else all of it."""
    return PRBS - int(data.downlink.channel.budget.tones) // PRB_TONES or PRBS


def _rate(table: FormatTable) -> tuple[bool, float]:
    largest = table.formats[-1]
    return table.bler(largest) <= 0.5, largest.size_bits / (largest.airtime_ms + _OVERHEAD_MS)


def _table(
    level: Level, is_downlink: bool, budget: LinkBudget, reception: Reception, bler: float
) -> FormatTable:
    """A downlink block that is too large is cut, and an uplink one is not granted."""
    prbs = column = int(budget.tones) // PRB_TONES
    highest = 14
    if level.is_mode_b:
        column, highest = (prbs, 9) if is_downlink else (3 * prbs, 10)  # 8.6.2
    entries = [
        TableEntry(min(size_bits, _LARGEST_BITS), index, units=1)
        for size_bits, index, each in read_table("lte-m")
        if each == column and index <= highest and (is_downlink or size_bits <= _LARGEST_BITS)
    ]
    elements = prbs * (_DOWNLINK_ELEMENTS if is_downlink else _UPLINK_ELEMENTS)
    channel = Channel(budget, reception, bler, reception.bits_per_element(bler), elements, 1)
    return format_table(channel, entries, _REPETITIONS[level.max_repetitions], _OVERHEAD_MS)
