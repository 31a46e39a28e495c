"""A module's draw, and its energy between connections, against figures worked by hand."""

import pytest

from nbsim.config.models import shipped_models
from nbsim.device.energy import sleep_energy_j
from nbsim.device.settings import DeviceModel, DeviceSettings, check_devices

DAY_S = 86_400


def power_of(**keys):
    return check_devices(DeviceSettings(**keys)).power


def slept_j(duration_s, **keys):
    devices = DeviceSettings(**keys)
    return sleep_energy_j(check_devices(devices), devices, duration_s)


@pytest.mark.parametrize(
    ("power_dbm", "draw_mw"),
    # 20 dBm is 100 mW: 90 of the 189.5 mW from 10 to 23 dBm.
    [(-30, 248), (0, 248), (10, 359), (20, 359 + 529 * 90 / 189.526), (23, 888), (30, 888)],
)
def test_the_draw_follows_the_radiated_milliwatts(power_dbm, draw_mw):
    assert power_of().sending_mw(power_dbm) == pytest.approx(draw_mw, rel=1e-5)


@pytest.mark.parametrize(
    "model", sorted({*shipped_models("devices")} - {"sigfox-module", "sx1262"})
)
def test_deeper_sleep_draws_less(model):
    """Only 3GPP's radios have eDRX."""
    psm_j, edrx_j, idle_j = (slept_j(DAY_S, model=model, sleep=s) for s in ("psm", "edrx", "idle"))
    assert 0 < psm_j < edrx_j < idle_j


@pytest.mark.parametrize(
    ("keys", "current_ua"),
    [({}, 2.7), ({"sleep": "edrx"}, 37), ({"sleep": "edrx", "edrx_cycle_s": 655.36}, 9)],
)
def test_the_nrf9160_sleeps_as_its_data_sheet_says(keys, current_ua):
    assert slept_j(DAY_S, **keys) == pytest.approx(current_ua * 1e-6 * 3.7 * DAY_S, rel=0.001)


def test_the_active_time_is_spent_in_idle():
    assert slept_j(100, active_time_s=60) == pytest.approx((60 * 3.8 + 40 * 0.00999) / 1000)
    assert slept_j(10, active_time_s=60) == pytest.approx(10 * 3.8 / 1000)


@pytest.mark.parametrize(("duration_s", "updates"), [(0, 0), (3600, 0), (3601, 1), (DAY_S, 23)])
def test_an_update_is_sent_each_time_that_the_timer_runs_out(duration_s, updates):
    extra_j = slept_j(duration_s, update_interval_s=3600) - slept_j(duration_s)
    assert extra_j == pytest.approx(updates * 0.55)


def test_each_update_is_followed_by_the_active_time():
    expected_mj = 2 * 550 + 30 * 3.8 + 270 * 0.00999
    assert slept_j(300, update_interval_s=100, active_time_s=10) == pytest.approx(expected_mj / 1e3)


def test_a_faster_clock_draws_more():
    assert power_of(clock_mhz=128).computing_mw == 2 * power_of().computing_mw


def test_a_module_without_figures_has_no_energy():
    assert sleep_energy_j(DeviceModel(), DeviceSettings(), DAY_S) is None
