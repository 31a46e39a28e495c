"""What is stored cannot change its shape without an upgrade for older results."""

import json
import sys
from pathlib import Path

import pytest
from pydantic import ValidationError

import nbsim
from nbsim.simulation.run import simulate
from nbsim.study import upgrades
from nbsim.study.engine import engine_files
from nbsim.study.formats import plan_json, read_plans, run_bytes, stored_plans
from nbsim.study.manifest import read_manifest
from nbsim.study.run_log import RunLog
from nbsim.study.study import prepare, restore
from nbsim.study.upgrades import FORMAT_VERSION, added, changed, removed, renamed, upgraded
from tests.study.scenarios import FINISHED, FROZEN, frozen_results

REMEDY = "Add an edit to the last upgrade in nbsim/study/upgrades.py."


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return frozen_results(tmp_path_factory.mktemp("old"))


def paths(value, path=""):
    """Every key at any depth, written as `upgrades` does."""
    if isinstance(value, list):
        return {each for item in value for each in paths(item, path)}
    if not isinstance(value, dict):
        return set()
    inner = {f"{path}.{key}".lstrip("."): each for key, each in value.items()}
    return set(inner).union(*(paths(each, key) for key, each in inner.items()))


def drift(kind, keys, problem):
    outermost = sorted(key for key in keys if key.rpartition(".")[0] not in keys)
    return [f'"{kind}": {key} {problem}.' for key in outermost]


def plan_drift(manifest):
    """A plan is read back into classes, so a default or an ignored key would change it unseen."""
    stored = stored_plans(manifest)
    then = paths(stored)
    try:
        now = paths([plan_json(plan) for plan in read_plans(stored)])
    except ValidationError as errors:
        keys = (
            (".".join(key for key in error["loc"] if isinstance(key, str)), error["msg"])
            for error in errors.errors()
        )
        return [f'"plan": {key} cannot be read. {why}.' for key, why in dict.fromkeys(keys)]
    return [
        *drift("plan", now - then, "is stored today, and no upgrade adds it"),
        *drift("plan", then - now, "was stored, and no upgrade renames or removes it"),
    ]


def test_an_upgraded_plan_has_exactly_todays_keys(old):
    manifests = (read_manifest(old / name / "manifest.json") for name in FINISHED)
    if found := dict.fromkeys(line for each in manifests for line in plan_drift(each)):
        pytest.fail("\n".join([*found, REMEDY]), pytrace=False)


@pytest.mark.parametrize("name", ["dtls", "link", "options", "resumption"])
def test_upgraded_settings_sizes_and_runs_have_no_key_that_is_gone(old, name):
    """Keys that came later may be absent: reports do without them, or the redraw tests fail."""
    manifest = read_manifest(old / name / "manifest.json")
    study = prepare(nbsim.load_scenario(FROZEN / f"{name}.yaml"), print)

    def parts(manifest, run):
        point = manifest.points[0]
        sizes = list(manifest.expanded(point.sizes).values())
        return {"settings": manifest.expanded(point.settings), "sizes": sizes, "run": run}

    then = parts(manifest, next(RunLog((old / name / "runs.jsonl").open("rb"), manifest).runs(0)))
    now = parts(study.manifest, json.loads(run_bytes(simulate(study.plans[0], 0))))
    problem = "was stored, and no upgrade renames or removes it"
    gone = {kind: paths(then[kind]) - paths(now[kind]) for kind in then}
    if found := [line for kind, keys in gone.items() for line in drift(kind, keys, problem)]:
        pytest.fail("\n".join([*found, REMEDY]), pytrace=False)


def later_format(monkeypatch, **edits):
    step = {"plan": [], "settings": [], "sizes": [], "run": []} | edits
    monkeypatch.setattr(upgrades, "_UPGRADES", [*upgrades._UPGRADES, step])


def test_a_drift_is_named(old, monkeypatch):
    later_format(monkeypatch, plan=[renamed("groups.handshake", is_estimate="is_guess")])
    assert plan_drift(read_manifest(old / "dtls/manifest.json")) == [
        '"plan": groups.handshake.is_estimate is stored today, and no upgrade adds it.',
        '"plan": groups.handshake.is_guess was stored, and no upgrade renames or removes it.',
    ]


def test_upgrades_reach_what_is_read_and_never_what_is_stored(cli, tmp_path, monkeypatch):
    later_format(
        monkeypatch,
        settings=[changed("limits", lambda limits: limits | {"deadline_s": 0.1})],
        sizes=[changed("", lambda sizes: sizes | {"sizes_source": "live"})],
        run=[changed("", lambda run: run | {"peak_connected": 77})],
    )
    folder = frozen_results(tmp_path) / "link"
    stored = json.loads((folder / "manifest.json").read_bytes())
    cli("report", folder)
    (point,) = nbsim.read_results(folder).points
    assert (point["passes"], point["sizes_source"], point["peak_connected"]) == (False, "live", 77)
    redrawn = json.loads((folder / "manifest.json").read_bytes())
    assert redrawn == stored | {"files": redrawn["files"]}


def test_upgrades_apply_in_turn_from_the_stored_format(monkeypatch):
    steps = [{"run": [renamed("", a="b")]}, {"run": [renamed("", b="c")]}]
    monkeypatch.setattr(upgrades, "_UPGRADES", steps)
    assert upgraded("run", {"a": 1}, 1) == upgraded("run", {"b": 1}, 2) == {"c": 1}
    assert upgraded("run", {"a": 1}, 2) == upgraded("run", {"a": 1}, 3) == {"a": 1}


@pytest.mark.parametrize(
    ("edit", "groups"),
    [
        (added("groups.*_end", b=2), [{"my_end": {"a": 1, "b": 2}, "its_end": None}]),
        (added("groups.my_end", a=2), [{"my_end": {"a": 1}, "its_end": None}]),
        (renamed("**.my_end", a="b"), [{"my_end": {"b": 1}, "its_end": None}]),
        (removed("groups", "my_end"), [{"its_end": None}]),
    ],
)
def test_an_edit_changes_a_copy(edit, groups):
    plan = {"groups": [{"my_end": {"a": 1}, "its_end": None}]}
    assert edit(plan) == {"groups": groups}
    assert plan == {"groups": [{"my_end": {"a": 1}, "its_end": None}]}


@pytest.mark.parametrize("version", [FORMAT_VERSION + 1, 0, None, "one", [1]])
def test_an_unknown_format_is_refused(old, tmp_path, version):
    values = json.loads((old / "link/manifest.json").read_bytes()) | {"format_version": version}
    (tmp_path / "manifest.json").write_text(json.dumps(values))
    with pytest.raises(nbsim.InputError, match=f"reads up to version {FORMAT_VERSION}"):
        nbsim.run(tmp_path / "manifest.json")


def test_the_engines_version_covers_all_the_code_that_a_run_calls(old):
    names, called = ["link", "options", "resumption", "scheduler"], set()
    plans = [restore(old / name / "manifest.json", print).plans[0] for name in names]
    sys.setprofile(lambda frame, *_: called.add(frame.f_code.co_filename))
    try:
        for plan in plans:
            simulate(plan, 0)
    finally:
        sys.setprofile(None)
    own = {Path(name) for name in called if Path(name).is_relative_to(Path(nbsim.__file__).parent)}
    assert own and own - set(engine_files()) <= {Path(nbsim.__file__)}  # which only imports
    assert "npdsch.csv" in {path.name for path in engine_files()}
