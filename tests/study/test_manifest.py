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


def test_results_of_the_first_format_open_and_redraw(cli, tmp_path):
    """The folder was written by the first release. Never write it again to make this pass."""
    folder = shutil.copytree(FORMAT_1, tmp_path / "old")
    results = nbsim.read_results(folder)
    assert [(point["started"], point["finished"]) for point in results.points] == [(4, 2), (4, 2)]
    assert results.points[0]["handshake_s"]["mean"] == pytest.approx(0.573)
    assert len(list(results.rows())) == 8
    assert cli("report", folder).exit_code == 1  # its deadline is not met
    assert "Findings" in (folder / "report.html").read_text(encoding="utf-8")
