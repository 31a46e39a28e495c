"""Verdicts that once misled: each is about what the user means, and says what it rests on."""

import csv
import json
import random

import pytest

import nbsim
from tests.study.scenarios import saved

QUICK = {"sizes": "recorded", "report": {"figures": []}}
SMALL = QUICK | {"handshake": {"flights_bytes": [300, 2500, 80]}}
RETRYING = SMALL | {
    "devices": {"count": 30, "timeout_s": 6, "retries": 8, "retry_backoff_s": 30},
    "limits": {"deadline_s": 300},
}


@pytest.fixture
def run(cli, tmp_path):
    def output(scenario, *flags):
        ran = cli("run", saved(tmp_path, scenario), "--jobs", 1, "--out", "out", *flags)
        return " ".join(ran.stdout.split())

    return output


def point_of(scenario, overrides=None):
    (point,) = nbsim.run(nbsim.load_scenario(scenario, overrides), jobs=1).points
    return point


def test_a_report_is_timed_from_its_first_wake_up_across_retries():
    results = nbsim.run(RETRYING, jobs=1)
    (point,), rows = results.points, list(results.rows())
    woke_s = {row["device"]: row["start_s"] for row in reversed(rows)}
    done = [r["start_s"] + r["exchange_s"] - woke_s[r["device"]] for r in rows if not r["failure"]]
    assert point["started"] > point["reports"] == point["delivered"] == len(done) == 30
    assert point["delivery_s"]["max"] == pytest.approx(max(done))
    assert point["passes"] is False
    by_report = {"limits.deadline_from": "first_wake", "limits.deadline_share": 1}
    for spare_s, passes in ((0.01, True), (-0.01, False)):
        deadline = {"limits.deadline_s": max(done) + spare_s}
        assert point_of(RETRYING, by_report | deadline)["passes"] is passes


def test_both_views_are_given(run):
    output = run(RETRYING)
    assert "Across retries, 30 of 30 reports arrive" in output
    assert "handshakes meet the deadline" in output


def test_a_report_whose_tries_run_out_is_lost_and_late():
    point = point_of(RETRYING, {"devices.retries": 0, "limits.deadline_from": "first_wake"})
    assert 0 < point["delivered_share"] == point["finished"] / 30 < 0.95
    assert "reports meet the deadline" in point["reasons"][0]


def test_a_report_that_an_outage_breaks_goes_on_afterwards():
    point = point_of(SMALL | {"traffic": {"outage_at_s": 0.5, "outage_s": 60}})
    assert (point["started"], point["reports"], point["delivered"]) == (2, 1, 1)
    assert point["delivery_s"]["mean"] == pytest.approx(60.5 + point["exchange_s"]["mean"])


@pytest.mark.parametrize(("psk_mode", "passes"), [("psk_dhe_ke", True), ("psk_ke", False)])
def test_forward_secrecy_holds_for_the_resumptions_too(psk_mode, passes):
    scenario = QUICK | {
        "handshake": {"psk_mode": psk_mode},
        "application": {"interval_s": 3600, "policy": "resume"},
        "limits": {"forward_secrecy": True},
    }
    point = point_of(scenario)
    assert (point["passes"], point["notes"]) == (passes, [])


@pytest.mark.parametrize(
    ("application", "words"),
    [
        ({"policy": "stay_connected"}, "operators drop idle"),
        ({"policy": "resume", "ticket_life_s": 3e7}, "RFC 8446"),
    ],
)
def test_a_policy_that_the_field_does_not_allow_gets_a_note(application, words):
    (note,) = point_of(QUICK | {"application": {"interval_s": 3600} | application})["notes"]
    assert words in note


@pytest.mark.parametrize("protocol", ["kemtls", "ikev2", "ssh"])
def test_an_estimate_is_marked_everywhere_and_its_times_are_in_order(run, tmp_path, protocol):
    assert "An estimate" in run(QUICK | {"handshake": {"protocol": protocol}})
    assert "An estimate" in (tmp_path / "out/report.html").read_text(encoding="utf-8")
    (point,) = json.loads((tmp_path / "out/summary.json").read_bytes())["points"]
    assert point["is_estimate"]
    assert point["ready_s"]["mean"] <= point["exchange_s"]["mean"]


def test_a_download_is_the_headline(run):
    output = run(SMALL | {"application": {"response_bytes": 40_000}, "limits": {"deadline_s": 30}})
    assert output.startswith("Time to the last message")
    assert "The deadline is the handshake's" in output


def test_a_verdict_on_the_default_cell_says_that_it_is_a_best_case(run):
    scenario = SMALL | {"limits": {"deadline_s": 30}}
    assert "best case" in run(scenario)
    assert "best case" not in run(scenario | {"link": {}}, "--overwrite")


def test_one_level_or_loss_that_is_two_signals_is_pointed_out(run):
    scenario = SMALL | {"devices": {"coupling_loss_db": 130}}
    sweep = {"sweep": {"cell.deployment": ["standalone", "guard-band"]}}
    assert "differ in their signal: the RSRP is -97.8 dBm on" in run(scenario | sweep)
    alone = run(scenario | {"cell": {"deployment": "guard-band"}}, "--overwrite")
    assert "-105.8 dBm. On the default cell, that loss is -97.8 dBm" in alone
    assert "RSRP" not in run(SMALL | sweep | {"devices": {"rsrp_dbm": -100}}, "--overwrite")


def test_an_extra_loss_is_as_a_weaker_signal():
    with_margin = point_of(SMALL | {"devices": {"rsrp_dbm": -105, "extra_loss_db": 10}})
    assert with_margin == point_of(SMALL | {"devices": {"rsrp_dbm": -115}})
    assert with_margin["rsrp_dbm"] == -115


def test_a_fleet_names_the_meters_that_miss_and_has_one_shortest_life(run, tmp_path):
    rng = random.Random(1)
    rows = [f"{rng.uniform(-110, -90):.0f},W-{n:03},cell {n % 12}" for n in range(36)]
    rows[7], rows[20] = "-131,W-007,cell 7", "-128,W-020,cell 8"
    (tmp_path / "fleet.csv").write_text("\n".join(["RSRP,Meter ID,cell", *rows]))
    devices = {"fleet": "fleet.csv", "battery_wh": 10, "timeout_s": 15, "start_spread_s": 900}
    scenario = SMALL | {"devices": devices, "application": {"interval_s": 21_600}}
    output = run(scenario | {"limits": {"battery_years": 5, "deadline_s": 14}})
    (fleet,) = json.loads((tmp_path / "out/summary.json").read_bytes())["fleets"]
    assert fleet["finished"] < fleet["started"]
    assert fleet["missed_by"] == {
        "deadline_s": ["W-007", "W-020"],
        "battery_years": ["W-007", "W-020"],
    }
    assert "2 of 36 devices miss the deadline: W-007, W-020." in output
    assert sum(f"cell {n} " in output for n in range(12)) == 5
    for name in ("devices.csv", "handshakes.csv"):
        with (tmp_path / "out" / name).open(encoding="utf-8") as file:
            years = {row["device_id"]: float(row["battery_years"]) for row in csv.DictReader(file)}
        assert len(years) == 36
        assert min(years.values()) == pytest.approx(fleet["least_battery_years"], abs=1e-4)
    assert f"the shortest life is {fleet['least_battery_years']:.2f} years" in output
