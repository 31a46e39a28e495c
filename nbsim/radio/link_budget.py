"""From coupling loss to SNR, and from SNR to block errors.

A block of b bits on n resource elements needs Shannon's SNR for b/n bits an element, plus a gap
that stands for the code, the receiver and fading. Repetitions multiply n. docs/model.md compares
this with published link simulations.
"""

import math
from dataclasses import dataclass

from nbsim.radio.settings import CellSettings

CRC_BITS = 24  # TS 36.212 6.3.2 and 6.4.2
SUBCARRIER_HZ = 15_000

THERMAL_NOISE_DBM_PER_HZ = -174
_BASE_STATION_NOISE_FIGURE_DB = 3  # TR 45.820
_DEVICE_NOISE_FIGURE_DB = 5  # TR 45.820
_USUAL_POWER_DBM = {"standalone": 43, "guard-band": 35, "in-band": 35}  # TR 45.820
_ONE_OF_TWELVE_DB = 10.8  # RSRP is the power of one subcarrier

_UPLINK_GAP_DB = 4.1  # fitted to the link simulation of Alcaraz et al., at 10 % errors
_DOWNLINK_GAP_DB = 12.5  # fitted to the link simulation of LENA-NB, at 10 % errors
_ESTIMATION_SNR_DB = -10.0  # the same fit: at this SNR, a poor channel estimate costs 3 dB
_PREAMBLE_SNR_DB = 6.0  # assumption: summed over repetitions, for 10 % missed preambles
_AMPLE_SNR_DB = 14.0  # 6 dB above what the densest uplink block needs
_WATERFALL_DB = 1.5  # assumption: the odds of an error fall tenfold with each such step


@dataclass(frozen=True, slots=True)
class Reception:
    """How well one direction is received."""

    snr_db: float
    loss_db: float
    """How far the receiver falls short of Shannon's limit, at 10 % errors."""

    def needed_snr_db(self, bits: int, elements: int) -> float:
        """The SNR at which 10 % of such blocks fail."""
        return _decibels(2 ** (bits / elements) - 1) + self.loss_db

    def error_rate(self, bits: int, elements: int) -> float:
        return _error_rate(self.snr_db - self.needed_snr_db(bits, elements))

    def bits_per_element(self, error_rate: float) -> float:
        """The most that an element can carry if this share of blocks may fail."""
        margin_db = _WATERFALL_DB * math.log10((1 / error_rate - 1) / 9)
        return math.log2(1 + _ratio(self.snr_db - self.loss_db - margin_db))


def carrier_power_dbm(cell: CellSettings) -> float:
    return _USUAL_POWER_DBM[cell.deployment] if cell.power_dbm is None else cell.power_dbm


def loss_from_rsrp_db(cell: CellSettings, rsrp_dbm: float) -> float:
    return carrier_power_dbm(cell) - _ONE_OF_TWELVE_DB - rsrp_dbm


def transmit_power_dbm(cell: CellSettings, coupling_loss_db: float, tones: float) -> float:
    """What open-loop power control asks for, making up all of the loss (TS 36.213 16.2.1.1.1)."""
    least_dbm = _AMPLE_SNR_DB - uplink_reception(0, uplink_loss_db(cell, 0), tones=1).snr_db
    return max(cell.uplink_target_dbm, least_dbm) + _decibels(tones) + coupling_loss_db


def uplink_loss_db(cell: CellSettings, coupling_loss_db: float) -> float:
    """Interference acts as more loss."""
    return coupling_loss_db + cell.uplink_interference_db


def downlink_reception(power_dbm: float, coupling_loss_db: float) -> Reception:
    snr_db = _snr_db(power_dbm - coupling_loss_db, _DEVICE_NOISE_FIGURE_DB, tones=12)
    estimation_loss_db = _decibels(1 + _ratio(_ESTIMATION_SNR_DB - snr_db))
    return Reception(snr_db, _DOWNLINK_GAP_DB + estimation_loss_db)


def uplink_reception(power_dbm: float, coupling_loss_db: float, tones: float) -> Reception:
    snr_db = _snr_db(power_dbm - coupling_loss_db, _BASE_STATION_NOISE_FIGURE_DB, tones)
    return Reception(snr_db, _UPLINK_GAP_DB)


def preamble_miss_rate(power_dbm: float, coupling_loss_db: float, repetitions: int) -> float:
    snr_db = uplink_reception(power_dbm, coupling_loss_db, tones=0.25).snr_db
    return _error_rate(snr_db + _decibels(repetitions) - _PREAMBLE_SNR_DB)


def _snr_db(received_dbm: float, noise_figure_db: float, tones: float) -> float:
    noise_dbm = THERMAL_NOISE_DBM_PER_HZ + noise_figure_db + _decibels(tones * SUBCARRIER_HZ)
    return received_dbm - noise_dbm


def _error_rate(margin_db: float) -> float:
    decades = max(-30.0, min(margin_db / _WATERFALL_DB, 30.0))
    return 1 / (1 + 9 * math.pow(10, decades))


def _decibels(ratio: float) -> float:
    return 10 * math.log10(ratio)


def _ratio(decibels: float) -> float:
    return math.pow(10, decibels / 10)
