"""A user's scheduler, through the public API and the command."""

import json
import re
from pathlib import Path

import pytest

import nbsim

HEAD = "import nbsim\n\nclass Mine(nbsim.Scheduler):\n    def order(self, waiting, now_ms):\n"
MOST_SERVED = HEAD + "        return sorted(waiting, key=lambda each: -each.served_blocks)\n"
CROWD = {"sizes": "recorded", "runs": 2, "devices.count": 8, "handshake.flights_bytes": [200, 3000]}


@pytest.fixture
def load(tmp_path):
    def loaded(source, **keys):
        (tmp_path / "mine.py").write_text(source)
        return nbsim.load_scenario(CROWD | {"cell.scheduler": tmp_path / "mine.py"} | keys)

    return loaded


def shipped(name):
    return nbsim.run(CROWD | {"cell.scheduler": name}, jobs=1).points


def test_a_users_class_does_what_the_same_shipped_one_does(load):
    assert nbsim.run(load(MOST_SERVED), jobs=1).points == shipped("most_served_first")
    assert shipped("most_served_first") != shipped("round_robin")


def test_devices_that_are_left_out_go_last(load):
    assert nbsim.run(load(HEAD + "        return []"), jobs=1).points == shipped("round_robin")


def test_a_waiting_device_has_all_that_its_type_promises(load):
    names = [name for name in vars(nbsim.WaitingDevice) if name[0] != "_"]
    order = f"        return sorted(waiting, key=lambda d: sum(getattr(d, n) for n in {names}))"
    assert len(names) == 5
    assert nbsim.check_invariants(load(HEAD + order, runs=1)) == []


def test_the_checker_finds_a_policy_that_starves(load):
    order = "        return sorted(waiting, key=lambda each: each.device)"
    heavy = {
        "runs": 1,
        "handshake.flights_bytes": [100, 30_000],
        "devices.count": 12,
        "devices.coverage": "CE1",
    }
    found = nbsim.check_invariants(load(HEAD + order, **heavy))
    assert found
    assert all(each.startswith("point 0, run 0, at ") and "starvation" in each for each in found)


def test_the_files_content_is_part_of_the_settings(load):
    assert load(MOST_SERVED).resolved() != load(MOST_SERVED.replace("-each", "each")).resolved()


def test_it_travels_to_workers_without_the_file(load, tmp_path):
    def remove_file(done, total):
        (tmp_path / "mine.py").unlink(missing_ok=True)

    results = nbsim.run(load(MOST_SERVED), jobs=2, progress=remove_file)
    assert results.points == shipped("most_served_first")


def test_it_travels_to_a_cluster_in_a_manifest_which_says_so(load, cli, tmp_path):
    distributed = pytest.importorskip("distributed")
    nbsim.run(load(MOST_SERVED, report={"figures": []}), out=tmp_path / "out", jobs=1)
    (tmp_path / "mine.py").unlink()
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **loopback) as cluster:
        ran = cli("run", "out/manifest.json", "--json", "--cluster", cluster.scheduler_address)
    assert json.loads(ran.stdout)["points"] == shipped("most_served_first")
    assert "Python code of the scheduler mine.py" in ran.stderr


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (
            HEAD + "        return (",
            r"mine.py, line 5: cell.scheduler: SyntaxError: '\(' was never",
        ),
        ("import nowhere", "line 1: cell.scheduler: ModuleNotFoundError"),
        ("raise SystemExit(0)", "line 1: cell.scheduler: SystemExit"),
        ("class Mine: pass", "must define one subclass of nbsim.Scheduler, not 0"),
        (MOST_SERVED + "class Other(Mine): pass", "not 2"),
        (MOST_SERVED.replace("order", "sort"), "Mine in mine.py has no method order"),
        (MOST_SERVED + "    def __init__(self, weight): pass", "TypeError.*weight"),
    ],
)
def test_a_faulty_file_is_refused_before_any_run(load, source, said):
    with pytest.raises(nbsim.InputError, match=said):
        nbsim.run(load(source), progress=lambda *_: pytest.fail("the runs began"))


@pytest.mark.parametrize("command", ["run", "explain", "advise", "capacity"])
def test_code_runs_only_to_simulate_and_is_named_first(cli, tmp_path, command):
    (tmp_path / "m.py").write_text("import sys\nprint('it ran', file=sys.stderr)\nraise SystemExit")
    (tmp_path / "cell.yaml").write_text("scheduler: m.py")
    (tmp_path / "s.yaml").write_text("sizes: recorded\ncell.model: cell.yaml\nlimits.deadline_s: 9")
    sized = cli("sizes", "s.yaml")
    assert (sized.exit_code, "it ran" in sized.stderr) == (0, False)
    said = cli(command, "s.yaml").stderr
    assert said.index("the Python code in m.py") < said.index("it ran")


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("return 1 / 0", "mine.py, line 5: cell.scheduler: ZeroDivisionError"),
        ("waiting.sort(key=id)", "must return devices from the list"),
        ("return [each.device for each in waiting]", "must return devices from the list"),
        ("return __import__('itertools').count()", "must return devices from the list"),
    ],
)
def test_a_fault_during_a_run_is_named(load, line, said, jobs):
    with pytest.raises(nbsim.InputError, match=said):
        nbsim.run(load(f"{HEAD}        {line}"), jobs=jobs)


@pytest.mark.parametrize(
    ("name", "said"), [("roundrobin", "Did you mean round_robin?"), ("gone.py", "cannot read")]
)
def test_a_wrong_name_is_refused_with_its_line(cli, tmp_path, name, said):
    (tmp_path / "s.yaml").write_text(f"cell:\n  scheduler: {name}\n")
    ran = cli("sizes", "s.yaml")
    assert (ran.exit_code, "s.yaml, line 2" in ran.stderr, said in ran.stderr) == (2, True, True)


def test_the_documented_check_finds_starvation(capsys):
    page = (Path(__file__).parents[2] / "docs/how-to/schedulers.md").read_text(encoding="utf-8")
    exec(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[-1], {})
    assert re.match(r"point 0, run 0, at .* waited while .*\(starvation\)", capsys.readouterr().out)
