"""Jobs beside the reports, against the same job run as a scenario of its own."""

import pytest

import nbsim
from tests.simulation.test_monthly_costs import connections, wire_bytes

YEAR_S = 365.25 * 86_400
IMAGE = {"protocol": "http", "request_bytes": 0, "response_bytes": 40_000}
JOBS = {"firmware": IMAGE | {"interval_s": YEAR_S}}
BATTERY = {"battery_wh": 5, "self_discharge_percent": 0}


@pytest.mark.parametrize("policy", ["handshake", "stay_connected"])
def test_a_yearly_image_adds_a_twelfth_of_itself_to_a_month(policy):
    reports = {"protocol": "mqtt", "policy": policy}
    (without,) = connections(reports, devices=BATTERY)
    (both,) = connections(reports | {"jobs": JOBS}, devices=BATTERY | {"timeout_s": 10})
    (image,) = connections(IMAGE)
    assert both.failure is None
    assert both.longest_job_s == image.connected_s > 10
    assert both.monthly_job_bytes == pytest.approx(wire_bytes([image]) / 12)
    assert both.monthly_bytes == pytest.approx(without.monthly_bytes + wire_bytes([image]) / 12)
    assert both.busiest_month_bytes == pytest.approx(without.monthly_bytes + wire_bytes([image]))
    yearly_j = 12 * without.monthly_energy_j + image.energy_j
    assert both.battery_years == pytest.approx(18_000 / yearly_j, rel=1e-4)
    assert without.monthly_job_bytes is None


def test_each_device_pays_for_its_own_signal_and_its_own_jobs():
    groups = [
        {"name": "near", "count": 2, "coupling_loss_db": 130},
        {"name": "far", "coupling_loss_db": 154},
        {"name": "plain", "application": {"jobs": None}},
    ]
    near, other, far, plain = connections({"jobs": JOBS}, devices=groups)
    assert near.monthly_job_energy_j == other.monthly_job_energy_j < far.monthly_job_energy_j / 2
    assert plain.monthly_job_energy_j is None


def test_a_job_that_fails_fails_its_device():
    jobs = {"logs": {"request_bytes": 40_000, "response_bytes": 1, "interval_s": YEAR_S}}
    application = {"protocol": "udp", "timeout_s": 5, "resends": 0, "jobs": jobs}
    (record,) = connections(application, "dtls1.2")
    assert record.failure == "logs_job_resend_limit"


def test_the_data_plan_must_hold_the_busiest_month():
    scenario = {
        "sizes": "recorded",
        "handshake": {"protocol": "none"},
        "application": {"interval_s": 86_400, "jobs": JOBS},
        "limits": {"monthly_bytes": 50_000},
        "sweep": {"application.jobs.firmware.response_bytes": [4000, 40_000]},
    }
    small, large = nbsim.run(scenario, jobs=1).points
    assert large["monthly_bytes"]["mean"] < 50_000
    assert (small["passes"], large["passes"]) == (True, False)
    assert "In a month with all its jobs" in large["reasons"][0]


def test_a_job_s_mistake_names_the_job():
    with pytest.raises(nbsim.InputError, match=r"jobs\.firmware\.protocol.*http runs over TCP"):
        connections({"protocol": "coap", "jobs": JOBS}, "dtls1.3")
