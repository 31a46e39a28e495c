"""NB-IoT's powers, noise figures and receivers: from coupling loss to SNR, and to its BLER.

The manual compares these with published link simulations.
"""

from nbsim.radio.cellular.link_adaptation import LinkBudget, Reception, bler_at, decibels, ratio
from nbsim.radio.nbiot.settings import NbIotSettings

_USUAL_POWER_DBM = {"standalone": 43, "guard-band": 35, "in-band": 35}  # TR 45.820
_ONE_OF_TWELVE_DB = 10.8  # RSRP is the power of one subcarrier

_DOWNLINK_GAP_DB = 12.5  # fitted to the link simulation of LENA-NB, at a BLER of 10 %
_ESTIMATION_SNR_DB = -10.0  # the same fit: at this SNR, a poor channel estimate costs 3 dB
_PREAMBLE_SNR_DB = 6.0  # assumption: summed over repetitions, for 10 % missed preambles

PREAMBLE_TONES = 0.25  # one tone of 3.75 kHz, TS 36.211 10.1.6


def carrier_power_dbm(cell: NbIotSettings) -> float:
    return _USUAL_POWER_DBM[cell.deployment] if cell.power_dbm is None else cell.power_dbm


def reference_signal_dbm(cell: NbIotSettings) -> float:
    """The RSRP at no coupling loss."""
    return carrier_power_dbm(cell) - _ONE_OF_TWELVE_DB


def downlink_budget(cell: NbIotSettings, coupling_loss_db: float) -> LinkBudget:
    return LinkBudget(
        carrier_power_dbm(cell), coupling_loss_db, 0, cell.ue_noise_figure_db, tones=12
    )


def downlink_reception(snr_db: float) -> Reception:
    estimation_loss_db = decibels(1 + ratio(_ESTIMATION_SNR_DB - snr_db))
    return Reception(snr_db, _DOWNLINK_GAP_DB + estimation_loss_db)


def preamble_miss_rate(snr_db: float, repetitions: int) -> float:
    return bler_at(snr_db + decibels(repetitions) - _PREAMBLE_SNR_DB)
