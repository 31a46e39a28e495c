"""Against the distributions of TR 45.820 annex D, worked out by hand."""

import math

import numpy as np
import pytest

from nbsim.device.placement import Placement, draw_loss_db


def losses_db(count=4000, **keys):
    placement, luck = Placement(**keys), np.random.default_rng(1)
    return np.array([draw_loss_db(placement, luck) for _ in range(count)])


def test_devices_are_uniform_over_the_disc():
    drawn = losses_db(20_000, radius_m=1000, shadowing_db=0, antenna_gain_db=0)
    assert drawn.max() == 120.9
    # A quarter of the area lies within half the radius.
    assert (drawn < 120.9 - 37.6 * math.log10(2)).mean() == pytest.approx(0.25, abs=0.01)


def test_shadowing_is_log_normal_about_the_same_positions():
    shadow_db = losses_db(radius_m=20_000) - losses_db(radius_m=20_000, shadowing_db=0)
    assert (shadow_db.mean(), shadow_db.std()) == pytest.approx((0, 8), abs=0.3)


def test_buildings_add_an_outer_wall_and_the_worse_of_inner_walls_and_depth():
    added_db = losses_db(radius_m=20_000, indoor_share=1) - losses_db(radius_m=20_000)
    outer_db = 0.25 * 7.5 + 0.65 * 15 + 0.10 * 21
    # Depth costs up to 9 dB. With a wall W under 9 dB, the larger averages 4.5 + W^2 / 18.
    one_wall_db = (5 * 4.5 + (9**3 - 4**3) / 54 + 9.5) / 6
    inner_db = 0.85 / 3 * (4.5 + one_wall_db + 14) + 0.15 * 21
    assert added_db.mean() == pytest.approx(outer_db + inner_db, abs=0.4)
    assert 4 <= added_db.min() < added_db.max() <= 23 + 30


def test_only_the_indoor_share_is_indoors():
    added_db = losses_db(radius_m=20_000, indoor_share=0.3) - losses_db(radius_m=20_000)
    assert (added_db > 0).mean() == pytest.approx(0.3, abs=0.02)
