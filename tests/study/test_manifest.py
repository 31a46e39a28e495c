import json
import shutil
from pathlib import Path

import pytest

import nbsim
from nbsim.scenario.scenario import shipped_scenarios
from nbsim.study import study
from tests.study.scenarios import contents, saved

FORMAT_1 = Path(__file__).with_name("format-1")
VARIED = {
    "cases": {
        "datagrams": {"handshake.protocol": "dtls1.3", "application.protocol": "coap"},
        "mqtt": {"application.protocol": "mqtt", "devices.rsrp_dbm": -110},
        "link": {"link.loss": 0.1, "devices.processor": "none"},
        "uncapped": {"cell.max_connected": "unlimited", "handshake.server_name": None},
    }
}


@pytest.mark.parametrize("source", [*shipped_scenarios(), VARIED], ids=str)
def test_a_manifest_gives_back_the_very_plans(source, tmp_path):
    prepared = study.prepare(nbsim.load_scenario(source, {"sizes": "recorded"}), print)
    (tmp_path / "manifest.json").write_bytes(prepared.manifest.as_bytes())
    restored = study.restore(tmp_path / "manifest.json", pytest.fail)
    assert restored.plans == prepared.plans
    assert restored.manifest.fingerprint == prepared.manifest.fingerprint


def test_a_rerun_needs_no_keys_and_none_of_the_users_files(cli, tmp_path, monkeypatch):
    inputs = tmp_path / "inputs"
    cli("sizes", saved(tmp_path, {"sizes": "recorded"}), "--out", inputs)
    (inputs / "cell.yaml").write_text("backhaul_ms: 300")
    scenario = {
        "sizes": "recorded",
        "cell": {"model": "cell.yaml"},
        "handshake": {"chain": "chain.pem"},
        "report": {"figures": []},
    }
    assert cli("run", saved(inputs, scenario), "--out", "first").exit_code == 0
    shutil.rmtree(inputs)
    monkeypatch.delattr(study, "KeySource")
    shutil.copy("first/manifest.json", "paper.json")
    assert cli("run", "paper.json", "--out", "again").exit_code == 0
    assert contents(tmp_path / "again") == contents(tmp_path / "first")
    assert "without --set" in cli("run", "paper.json", "--set", "seed=2").stderr


def is_within(then, now):
    """Whether all that was reported then is reported now. Later releases may add to it."""
    if isinstance(then, dict):
        return all(key in now and is_within(value, now[key]) for key, value in then.items())
    if isinstance(then, list):
        return len(then) == len(now) and all(map(is_within, then, now))
    return then == pytest.approx(now) if isinstance(then, float) else then == now


# The files of FORMAT_1 were written by the first release. Never write them again to pass a test.


def test_results_of_the_first_format_open_whole():
    results = nbsim.read_results(FORMAT_1 / "run")
    summary = json.loads((FORMAT_1 / "summary.json").read_text(encoding="utf-8"))
    assert is_within(summary["points"], results.points)
    assert len(list(results.rows())) == 8


@pytest.mark.parametrize("source", ["scenario.yaml", "run/manifest.json"])
def test_a_scenario_and_a_manifest_of_the_first_format_run(source):
    points = nbsim.run(FORMAT_1 / source, jobs=1, notify=print).points
    assert [(point["started"], point["finished"]) for point in points] == [(4, 2), (4, 2)]


@pytest.mark.parametrize("command", ["run", "advise"])
def test_results_of_the_first_format_redraw(cli, tmp_path, command):
    folder = shutil.copytree(FORMAT_1 / command, tmp_path / "old")
    assert cli("report", folder).exit_code == 1  # its deadline is not met
    assert "Findings" in (folder / "report.html").read_text(encoding="utf-8")
