"""What users stored with the first release opens whole, redraws and reruns.

That release wrote all of `format-1-varied/results.tar.xz` from the scenarios beside it: a folder
`results/NAME` for each, and in `results/NAME.json` what it read back from that folder. Never write
these files again to pass a test.
"""

import csv
import json
import tarfile
from pathlib import Path

import pytest

import nbsim
from tests.study.scenarios import contents

FROZEN = Path(__file__).with_name("format-1-varied")
FINISHED = ["capacity", "capture", "dtls", "fleet", "link", "models", "resumption", "scheduler"]


@pytest.fixture
def old(tmp_path):
    with tarfile.open(FROZEN / "results.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "results"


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
