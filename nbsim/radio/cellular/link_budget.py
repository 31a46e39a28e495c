"""The uplink's budget, receiver and power control, which do not depend on the radio."""

from nbsim.radio.cellular.link_adaptation import LinkBudget, Reception, decibels
from nbsim.radio.cellular.settings import CellularSettings

_ENB_NOISE_FIGURE_DB = 3  # TR 45.820
_UPLINK_GAP_DB = 4.1  # fitted to the link simulation of Alcaraz et al., at a BLER of 10 %
_AMPLE_SNR_DB = 14.0  # 6 dB above what the densest uplink block needs


def uplink_budget(
    cell: CellularSettings, power_dbm: float, coupling_loss_db: float, tones: float
) -> LinkBudget:
    interference_db = cell.uplink_interference_db
    return LinkBudget(power_dbm, coupling_loss_db, interference_db, _ENB_NOISE_FIGURE_DB, tones)


def uplink_reception(snr_db: float) -> Reception:
    return Reception(snr_db, _UPLINK_GAP_DB)


def power_control_dbm(
    cell: CellularSettings, max_power_dbm: float, coupling_loss_db: float, tones: float
) -> float:
    """Open-loop power control, which makes up all of the loss (TS 36.213 16.2.1.1.1)."""
    least_dbm = _AMPLE_SNR_DB - uplink_budget(cell, 0, 0, tones=1).snr_db
    needed_dbm = max(cell.uplink_target_dbm, least_dbm) + decibels(tones) + coupling_loss_db
    return min(needed_dbm, max_power_dbm)
