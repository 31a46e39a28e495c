"""Measurements are taken on a cell with planted values, which the fit has to find."""

import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import nbsim
from nbsim.cli import main
from nbsim.radio.nbiot.tuning import NbIotTuning
from nbsim.radio.tuning import Signal
from nbsim.scenario.cells import read_cell
from nbsim.study.calibration.calibration import calibrate

SCENARIO = {"sizes": "recorded", "handshake.protocol": "none", "application.protocol": "udp"}
SCENARIO |= {"application.timeout_s": 60, "devices.rsrp_dbm": -90}
SPACE = {"subframes": 32, "period_ms": 128}
PLANTED = {
    "synchronisation_ms": 900,
    "release_delay_ms": 1500,
    "levels.CE0": {"search_space": SPACE, "common_search_space": SPACE},
}
SIZES_BYTES = [(20, 20), (900, 20), (20, 900), (400, 400)]
MEASURES = ("exchange_s", "connected_s", "energy_j")


def medians(sizes_bytes, **keys):
    sizes = dict(zip(("request_bytes", "response_bytes"), sizes_bytes, strict=True))
    apart = {"devices.count": 21, "devices.start_spread_s": 1e6, "application": sizes}
    [point] = nbsim.run(SCENARIO | apart | keys, jobs=1).points
    return [point[name]["p50"] for name in MEASURES]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bench")
    (folder / "hungry.yaml").write_text("based_on: nrf9160\npower: {receiving_mw: 200}")
    (folder / "scenario.yaml").write_text(json.dumps(SCENARIO | {"cell.max_connected": 7}))
    planted = {"cell": PLANTED, "devices.model": str(folder / "hungry.yaml")}
    with (folder / "bench.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [("application.request_bytes", "application.response_bytes", *MEASURES)]
            + [(*sizes, *medians(sizes, **planted)) for sizes in SIZES_BYTES]
        )
    return folder


@pytest.fixture(scope="module")
def document(folder):
    files = [str(folder / name) for name in ("scenario.yaml", "bench.csv")]
    ran = CliRunner().invoke(main, ["calibrate", *files, "--json", f"--out={folder}/new/mine.yaml"])
    assert ran.exit_code == 0, ran.output
    return json.loads(ran.stdout)


def test_each_row_has_a_point_that_is_fitted_and_checked_unseen(document):
    assert [tuple(point["parameters"].values()) for point in document["points"]] == SIZES_BYTES
    for figures in (point[name] for point in document["points"] for name in MEASURES):
        assert figures["fitted"] == pytest.approx(figures["measured"], rel=0.15)
    assert 0 < document["median_errors"]["connected_s"]["held_out"] < 0.2


def test_it_finds_what_the_rows_show_and_leaves_the_rest(document):
    found = {each["key"]: each for each in document["settings"]}
    assert found["levels.CE0.search_space.period_ms"]["fitted"] in (96, 128, 192)
    assert found["release_delay_ms"]["fitted"] == pytest.approx(1500, rel=0.15)
    assert found["release_delay_ms"]["verdict"] == "pinned down"
    for key in ("inactivity_timer_s", "levels.CE2.access.period_ms"):
        assert (found[key]["verdict"], found[key]["fitted"]) == (
            "not measured",
            found[key]["usual"],
        )


def test_the_written_files_predict_a_larger_exchange(document, folder):
    assert [Path(each).name for each in document["files"]] == ["mine.yaml", "mine-nrf9160.yaml"]
    planted = medians((1200, 1200), cell=PLANTED, **{"devices.model": str(folder / "hungry.yaml")})
    fitted = medians((1200, 1200), cell={"model": document["files"][0]})
    assert fitted == pytest.approx(planted, rel=0.2)
    assert read_cell({"model": document["files"][0]}).settings.max_connected == 7


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({}, None),
        ({"devices.rsrp_dbm": -60}, None),
        ({"devices": {"count": 3, "placement": {"radius_m": 100}}}, None),
        (
            {"devices.rsrp_dbm": -110},
            "of -90 dBm. This run goes far outside that range, to an RSRP",
        ),
        (
            {"handshake.protocol": "dtls1.3"},
            "round trips. There, fits that were about as good give",
        ),
    ],
)
def test_a_run_far_outside_the_rows_says_so(document, keys, words):
    scenario = nbsim.load_scenario(SCENARIO | {"cell.model": document["files"][0]}, keys)
    notes = [note for note in nbsim.run(scenario, jobs=1).points[0]["notes"] if "outside" in note]
    assert len(notes) == bool(words)
    assert all(words in note for note in notes)


def test_an_odd_row_does_little_harm_and_a_given_key_stays(tmp_path):
    (tmp_path / "odd.csv").write_text("connected_s\n3\n3.1\n2.9\n30\n")
    scenario = nbsim.load_scenario(SCENARIO | {"cell.release_delay_ms": 0})
    fit = calibrate(scenario, tmp_path / "odd.csv", print)
    assert fit.fitted[0]["connected_s"] == pytest.approx(3, rel=0.1)
    assert "release_delay_ms" not in fit.keys
    assert not fit.held_out


def test_no_file_of_the_users_is_replaced(cli, document, folder):
    given = [folder / "scenario.yaml", folder / "bench.csv", "--out"]
    again = cli("calibrate", *given, document["files"][0])
    assert (again.exit_code, "--overwrite replaces it" in again.stderr) == (2, True)
    foreign = cli("calibrate", *given, folder / "hungry.yaml", "--overwrite")
    assert (foreign.exit_code, "did not write this" in foreign.stderr) == (2, True)


@pytest.mark.parametrize("network", ["link.delay_ms=5", "cell.model=lorawan-eu868"])
def test_a_network_with_nothing_to_fit_is_refused(cli, folder, network):
    ran = cli("calibrate", folder / "scenario.yaml", folder / "bench.csv", "--set", network)
    assert (ran.exit_code, "calibrate does not work on" in ran.stderr) == (2, True), ran.stderr


def test_search_spaces_are_legal_and_a_level_without_rows_keeps_its_reach():
    cell = read_cell({}).settings
    tuning = NbIotTuning(cell, [Signal("CE0", 120, True), Signal("CE1", 130, True)])
    factor, period = tuning.choices[:2]
    usual = {each.key: each.usual for each in tuning.choices}
    for g in factor.values:
        for period_ms in period.values:
            keys = tuning.keys(usual | {factor.key: g, period.key: period_ms})
            spaces = [
                [
                    keys.get(f"levels.{name}.search_space.{key}", it)
                    for key, it in level.search_space
                ]
                for name, level in cell.levels.named().items()
            ]
            assert {period / length for length, period in spaces} <= {1.5, 2, 4, 8, 16, 32, 48, 64}
            assert spaces[0][1] <= spaces[1][1] <= spaces[2][1]
            assert spaces[2][0] >= cell.levels.CE2.search_space.subframes
            assert 120 <= keys["levels.CE0.max_loss_db"] < 130
