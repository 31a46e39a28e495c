"""What users stored with the first release opens whole, redraws and reruns.

That release wrote all of `format-1-varied/results.tar.xz` from the scenarios beside it: a folder
`results/NAME` for each, and in `results/NAME.json` what it read back from that folder. Never write
these files again to pass a test.
"""

import csv
import json

import pytest

import nbsim
from tests.study.scenarios import FINISHED, FROZEN, contents, frozen_results


@pytest.fixture
def old(tmp_path):
    return frozen_results(tmp_path)


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def read_csv(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def as_far_as(then, now):
    """`now` without the keys that later releases added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return then if isinstance(then, float) and now == pytest.approx(then, rel=1e-9) else now


def outline(points):
    """What no correction of the model changes."""
    return [(point["parameters"], point["runs"], point["devices"]) for point in points]


@pytest.mark.parametrize("name", FINISHED)
def test_a_folder_opens_whole(old, name):
    then, results = read_json(old / f"{name}.json"), nbsim.read_results(old / name)
    del then["report"]
    now = {
        "points": results.points,
        "rows": list(results.rows()),
        "fleets": results.fleets,
        "summary_rows": list(results.summary_rows()),
    }
    assert as_far_as(then, now) == then


@pytest.mark.parametrize("name", FINISHED)
def test_a_folder_redraws_with_its_figures(cli, old, name):
    folder = old / name
    then, runs = read_json(old / f"{name}.json"), (folder / "runs.jsonl").read_bytes()
    rows = read_csv(folder / "handshakes.csv")
    for drawn in ("report.html", "summary.json", "handshakes.csv"):
        (folder / drawn).unlink()
    assert cli("report", folder).exit_code == (name == "fleet")  # one cell misses its deadline
    assert "Findings" in (folder / "report.html").read_text(encoding="utf-8")
    assert as_far_as(then["report"], read_json(folder / "summary.json")) == then["report"]
    assert as_far_as(rows, read_csv(folder / "handshakes.csv")) == rows
    assert (folder / "runs.jsonl").read_bytes() == runs
    assert as_far_as(then["points"], nbsim.read_results(folder).points) == then["points"]


@pytest.mark.parametrize("name", FINISHED)
def test_a_manifest_reruns_and_says_that_numbers_may_differ(old, name):
    said, stored = [], contents(old / name)
    again = nbsim.run(old / name / "manifest.json", jobs=1, notify=said.append).points
    then = read_json(old / f"{name}.json")["points"]
    assert outline(again) == outline(then)
    for before, after in zip(then, again, strict=True):
        assert after["flights_bytes"] == before["flights_bytes"]
        assert after["finished"] == after["started"] > 0
    assert any("numbers may differ" in notice for notice in said)
    assert contents(old / name) == stored


@pytest.mark.parametrize("name", [name for name in FINISHED if name != "capacity"])
def test_a_scenario_and_its_model_files_run(old, name):
    again = nbsim.run(FROZEN / f"{name}.yaml", jobs=1, notify=print).points
    assert outline(again) == outline(read_json(old / f"{name}.json")["points"])
    assert all(point["finished"] == point["started"] > 0 for point in again)


def test_a_capacity_scenario_is_searched_again():
    (point,) = nbsim.capacity(FROZEN / "capacity.yaml", jobs=1, notify=print).points
    assert point["passes"] and point["max_devices"] == point["devices"]


def test_an_explanation_reruns_and_is_drawn_again(cli, old):
    folder = old / "explain"
    (then,) = read_json(folder / "explanation.json")["points"]
    assert "`nbsim explain` draws it again" in cli("report", folder).stderr
    (point,) = nbsim.run(folder / "manifest.json", jobs=1, notify=print).points
    assert point["flights_bytes"] == then["flights_bytes"]
    (again,) = json.loads(cli("explain", FROZEN / "explain.yaml", "--json").stdout)["points"]
    assert again.keys() >= then.keys()
    (stored,) = json.loads(cli("explain", folder, "--json").stdout)["points"]
    assert stored["connection"]["device"] == then["connection"]["device"]


def test_an_interrupted_sweep_is_finished_as_its_message_says(cli, old):
    folder = old / "interrupted"
    stored, manifest = contents(folder), folder / "manifest.json"
    command = f"nbsim run {manifest} --out {folder}"
    assert "1 of 4 runs are missing" in cli("report", folder).stderr
    assert command in cli("report", folder).stderr
    assert command in cli("run", FROZEN / "interrupted.yaml", "--out", folder).stderr
    assert contents(folder) == stored

    elsewhere = nbsim.run(manifest, jobs=1, notify=print)
    finished = cli("run", manifest, "--out", folder, "--jobs", 1)
    assert finished.exit_code == 0
    assert "numbers may differ" in finished.stderr and "all are done again" in finished.stderr
    assert list(nbsim.read_results(folder).rows()) == list(elsewhere.rows())
    assert contents(folder / "earlier-engine-1") == stored

    assert "4 of 4 runs are already stored" in cli("run", manifest, "--out", folder).stderr
    assert cli("run", manifest, "--out", folder, "--overwrite", "--jobs", 1).exit_code == 0
    assert contents(folder / "earlier-engine-1") == stored


@pytest.mark.parametrize(("name", "out"), [("dtls", "dtls"), ("dtls", "interrupted")])
def test_a_rerun_replaces_neither_finished_figures_nor_another_study(old, name, out):
    stored = contents(old / out)
    with pytest.raises(nbsim.InputError, match="another scenario or engine"):
        nbsim.run(old / name / "manifest.json", out=old / out, notify=print)
    assert contents(old / out) == stored


def test_a_rerun_says_that_another_engine_found_its_capacity(old, tmp_path):
    again = nbsim.run(old / "capacity/manifest.json", out=tmp_path / "again", jobs=1, notify=print)
    assert "does not search" in (again.folder / "report.html").read_text(encoding="utf-8")


def test_an_edited_manifest_is_refused(old):
    manifest = old / "link/manifest.json"
    manifest.write_bytes(manifest.read_bytes().replace(b'"loss": 0.1', b'"loss": 0.2'))
    with pytest.raises(nbsim.InputError, match="it has been changed"):
        nbsim.read_results(old / "link")
