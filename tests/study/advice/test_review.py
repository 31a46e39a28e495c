"""Conditions, the race, the cross-check and the edges, each against plain runs."""

import json
import math

import pytest

import nbsim
from nbsim.study import workers
from nbsim.study.networks import real_networks
from tests.study.scenarios import contents, saved

CASES = {
    "large": {"handshake.flights_bytes": [900, 2000, 80]},
    "small": {"handshake.flights_bytes": [200, 600, 80]},
}
BASE = {"sizes": "recorded", "runs": 2, "cases": CASES}
NAMED = BASE | {"cell": {"model": "standard"}}
SIGNALS = {"devices.rsrp_dbm": [-100, -120]}
METER = NAMED | {
    "cases": {"small": CASES["small"]},
    "devices": {"rsrp_dbm": -110, "battery_wh": 5},
    "application": {"interval_s": 21_600},
}


def advised(scenario, **options):
    return nbsim.advise(scenario, jobs=1, **options).points


def ran(scenario, overrides):
    return nbsim.run(nbsim.load_scenario(scenario, overrides), jobs=1).points


@pytest.mark.parametrize("section", ["conditions", "sweep"])
def test_a_design_passes_only_under_all_conditions_and_ranks_by_the_worst(section):
    by_run = ran(BASE | {section: SIGNALS}, {})
    large_near, large_far, _, small_far = (each["handshake_s"] for each in by_run)
    deadline_s = max(large_near["max"], small_far["max"]) + 0.01
    assert deadline_s < large_far["max"]
    small, large = advised(BASE | {section: SIGNALS, "limits": {"deadline_s": deadline_s}})
    assert (small["parameters"], small["passes"], large["passes"]) == (
        {"case": "small"},
        True,
        False,
    )
    assert [each["passes"] for each in large["conditions"]] == [True, False]
    assert large["reasons"][0].startswith("With devices.rsrp_dbm -120: ")
    assert small["objective"]["mean"] == pytest.approx(small_far["mean"])
    assert "cross_check" not in small


def test_conditions_alone_get_generated_candidates():
    handshake = {"signature": "ECDSA-P256", "key_exchange": "X25519", "protocol": "tls1.3"}
    scenario = {"sizes": "recorded", "runs": 1, "link": {}, "handshake": handshake}
    points = advised(scenario | {"conditions": {"link.delay_ms": [10, 500]}})
    assert [len(each["conditions"]) for each in points] == [2] * 4


@pytest.mark.parametrize(
    "devices",
    [{}, {"coverage": "CE1"}, {"coupling_loss_db": 135}, {"placement": {"radius_m": 900}}],
    ids=str,
)
def test_the_winner_is_tried_on_each_real_network_at_the_same_rsrp(devices):
    best, other = advised(BASE | {"runs": 1, "devices": devices, "limits": {"deadline_s": 0.1}})
    checks = best["cross_check"]
    assert [each["parameters"]["cell.model"] for each in checks] == real_networks("nb-iot") != []
    assert {each["rsrp_dbm"] for each in checks} == {best["rsrp_dbm"]}
    assert "cross_check" not in other


def test_a_cross_check_is_a_run_there_and_leads_the_output(cli, tmp_path):
    scenario = BASE | {"cases": {"small": CASES["small"]}, "devices": {"rsrp_dbm": -95}}
    deadline_s = ran(scenario, {})[0]["handshake_s"]["max"] + 0.01
    scenario |= {"limits": {"deadline_s": deadline_s}}
    result = cli("advise", saved(tmp_path, scenario), "--jobs", 1, "--out", "out")
    (best,) = json.loads((tmp_path / "out/summary.json").read_bytes())["points"]
    there = ran(scenario, {"sweep.cell.model": real_networks("nb-iot")})
    for key in ("handshake_s", "passes", "reasons"):
        assert [each[key] for each in best["cross_check"]] == [each[key] for each in there]
    failing = [each["parameters"]["cell.model"] for each in there if not each["passes"]]
    lead = " ".join(result.stdout.split("\n\n")[0].split())
    assert f"It misses the deadline on {', '.join(failing)}." in lead
    assert (result.exit_code, best["passes"]) == (0, True)
    assert best["timeout_s"] > max(each["handshake_s"]["mean"] for each in there)

    written = contents(tmp_path / "out")
    assert cli("report", "out").stdout == result.stdout
    again = cli("run", "out/manifest.json", "--json", "--jobs", 1).stdout
    assert json.loads(again)["points"] == [best]
    assert contents(tmp_path / "out") == written


def test_a_named_cell_gets_no_cross_check():
    assert "cross_check" not in advised(NAMED | {"limits": {"deadline_s": 0.1}})[0]


def test_the_timeout_rests_on_a_hundred_handshakes_under_the_worst_condition():
    lossy = BASE | {"cases": {"small": CASES["small"]}, "link": {}}
    (best,) = advised(lossy | {"conditions": {"link.loss": [0.1, 0], "link.delay_ms": [900]}})
    worst = nbsim.load_scenario(lossy, {"link.loss": 0.1, "link.delay_ms": 900, "runs": 100})
    times_s = sorted(row["handshake_s"] for row in nbsim.run(worst, jobs=1).rows())
    assert best["timeout_s"] == math.ceil(1.2 * times_s[98])


def test_each_edge_is_where_a_run_stops_passing():
    years = ran(METER, {})[0]["least_battery_years"]
    scenario = METER | {"limits": {"battery_years": 0.8 * years}}
    edges = {each["name"]: each for each in advised(scenario)[0]["edges"]}

    def passes(key, value):
        return ran(scenario, {key: value})[0]["passes"]

    assert not passes("devices.rsrp_dbm", edges["signal"]["at"])
    assert passes("devices.rsrp_dbm", edges["signal"]["at"] + 1)
    assert not passes("application.interval_s", edges["interval"]["at"])
    for name, key, now in (
        ("receiving current", "devices.model.power.receiving_mw", 129.5),
        ("sleep current", "devices.model.power.psm_mw", 0.00999),
        ("battery's self-discharge", "devices.self_discharge_percent", 1),
    ):
        edge = now * edges[name]["times_worse"]
        assert (passes(key, 0.99 * edge), passes(key, 1.01 * edge)) == (True, False)
    assert [edges[f"{name} current"]["is_assumed"] for name in ("receiving", "sleep")] == [
        True,
        False,
    ]


def test_a_winner_that_computes_less_and_sends_more_loses_its_lead_in_a_weak_signal():
    slow = {"handshake.signature": "ECDSA-P256", "handshake.key_exchange": "X25519"}
    cases = {"sends": {"handshake.flights_bytes": [1500, 2500, 80]}}
    cases["computes"] = slow | {"devices.clock_mhz": 1}
    scenario = NAMED | {"runs": 3, "cases": cases, "devices": {"rsrp_dbm": -105}}
    best, _ = advised(scenario | {"limits": {"deadline_s": 1000}})
    (edge,) = (each for each in best["edges"] if each["name"] == "signal")
    assert (best["parameters"]["case"], edge["cause"]) == ("sends", ["rival"])
    sends, computes = ran(scenario, {"devices.rsrp_dbm": edge["at"]})
    assert computes["handshake_s"]["mean"] < sends["handshake_s"]["mean"]


def test_beaten_candidates_stop_early_and_the_folder_is_whole(tmp_path):
    handshake = {"signature": "ECDSA-P256", "protocol": "tls1.3", "mode": "full"}
    scenario = {"sizes": "recorded", "runs": 12, "link": {}, "handshake": handshake}
    points = advised(scenario, out=tmp_path / "out")
    assert [each["runs"] for each in (*points[:2], points[-1])] == [12, 12, 2]
    assert points == nbsim.advise(scenario, jobs=2).points
    stored = nbsim.read_results(tmp_path / "out").points
    assert [stored[each["point"]]["started"] for each in points] == [
        each["runs"] for each in points
    ]


def test_an_edited_review_is_refused(tmp_path):
    advised(NAMED | {"link": {}}, out=tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_bytes())
    manifest["review"]["runs"] = [1]
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(nbsim.InputError, match="it has been changed"):
        nbsim.read_results(tmp_path)


def test_equal_candidates_are_simulated_once(monkeypatch):
    simulate, runs = workers.simulate, []
    monkeypatch.setattr(workers, "simulate", lambda *job: runs.append(job) or simulate(*job))
    scenario = NAMED | {"conditions": {"limits.deadline_s": [0.1, 0.2, 0.3]}}
    best, _ = advised(scenario)
    assert len(runs) == 4
    assert len({each["handshake_s"]["mean"] for each in best["conditions"]}) == 1
