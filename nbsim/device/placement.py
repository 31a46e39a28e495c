"""Devices scattered over a disc around the mast, after TR 45.820 annex D."""

import math
from bisect import bisect
from itertools import accumulate
from typing import TYPE_CHECKING

from pydantic import Field

from nbsim.config.settings import Settings

if TYPE_CHECKING:
    from numpy.random import Generator

_LOSS_AT_1_KM_DB = 120.9  # at 900 MHz
_LOSS_PER_DECADE_DB = 37.6
_NEAREST_M = 35  # TS 36.942 4.4.1
_LEAST_LOSS_DB = 70  # the minimum coupling loss of an urban macro cell, TS 36.942 4.5.1
_OUTER_WALLS_DB = ((4, 11), (11, 19), (19, 23))
_OUTER_WALL_SHARES = (0.25, 0.65, 0.10)
_INNER_WALL_DB = (4, 10)
_INNER_WALL_COUNT_SHARES = (0.85 / 3, 0.85 / 3, 0.85 / 3, 0.15)
_DEEPEST_M = 15
_INDOOR_DB_PER_M = 0.6


class Placement(Settings):
    radius_m: float = Field(ge=_NEAREST_M, le=200_000)
    """Devices are uniform over a disc of this radius."""
    shadowing_db: float = Field(8, ge=0, le=30)
    """The standard deviation of the log-normal shadowing."""
    indoor_share: float = Field(0, ge=0, le=1)
    """The share of devices inside buildings, from 0 to 1."""
    antenna_gain_db: float = Field(11, ge=-100, le=100)
    """Of both antennas, less cables: 18 dBi at the mast, -4 dBi at the device, and 3 dB lost."""


def draw_loss_db(placement: Placement, rng: "Generator") -> float:
    """One device's coupling loss. It takes the same draws whatever the settings."""
    distance_m = max(_NEAREST_M, placement.radius_m * math.sqrt(rng.random()))
    loss_db = _LOSS_AT_1_KM_DB + _LOSS_PER_DECADE_DB * math.log10(distance_m / 1000)
    loss_db += placement.shadowing_db * rng.standard_normal() - placement.antenna_gain_db
    building_db = _draw_building_db(rng)
    if rng.random() < placement.indoor_share:
        loss_db += building_db
    return round(max(loss_db, _LEAST_LOSS_DB), 1)


def _draw_building_db(rng: "Generator") -> float:
    outer_db = rng.uniform(*_OUTER_WALLS_DB[_pick(_OUTER_WALL_SHARES, rng.random())])
    inner_db = rng.uniform(*_INNER_WALL_DB) * _pick(_INNER_WALL_COUNT_SHARES, rng.random())
    return outer_db + max(inner_db, _INDOOR_DB_PER_M * rng.uniform(0, _DEEPEST_M))


def _pick(shares: tuple[float, ...], draw: float) -> int:
    return bisect(list(accumulate(shares[:-1])), draw)
