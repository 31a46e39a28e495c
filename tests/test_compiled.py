"""The compiled build gives what the pure one gives, to the last digit.

HATCH_BUILD_HOOKS_ENABLE=true pip install --no-deps --target FOLDER .
NBSIM_COMPILED=FOLDER pytest tests/test_compiled.py
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given

import nbsim
from nbsim.simulation.invariants import check_run
from nbsim.simulation.run import simulate
from nbsim.study.explain.trial import try_out
from nbsim.study.formats import run_bytes
from tests.emulation.conftest import PROGRAMS, SCENARIO, namespaces, unavailable  # noqa: F401
from tests.radio import test_lpwan_invariants as lpwan
from tests.simulation import scenarios
from tests.simulation.runs import plan_of
from tests.simulation.test_invariants import examples
from tests.test_snapshots import SCENARIOS, SMALLER

ROOT = Path(__file__).parent.parent
DRAWN = {
    "nb-iot": (scenarios.on_a_cell(3), 40),
    "crowd": (scenarios.in_a_crowd(), 3),
    "lte-m": (scenarios.on_a_cell(3, scenarios.lte_m_cells), 20),
    "satellite": (scenarios.on_a_cell(3, scenarios.satellite_cells), 10),
    "plain": (scenarios.on_a_plain_link(3), 20),
    "lorawan": (lpwan.scenarios(lpwan.lorawan), 10),
    "sigfox": (lpwan.scenarios(lpwan.sigfox), 5),
}


@pytest.fixture
def compiled():
    """Runs a module in a Python that finds the compiled build first, and gives what it prints."""
    if not (folder := os.environ.get("NBSIM_COMPILED")):
        unavailable("NBSIM_COMPILED names no folder with a compiled build")
    environment = {"PYTHONPATH": os.pathsep.join([str(Path(folder).absolute()), str(ROOT)])}

    def run(*arguments, given=""):
        ended = subprocess.run(
            [sys.executable, "-P", "-m", *map(str, arguments)],
            input=given,
            env=os.environ | environment,
            capture_output=True,
            text=True,
        )
        assert ended.returncode == 0, ended.stderr
        return ended.stdout

    return run


def outcome(scenario):
    """Of a name, of keys, or of keys in a list for the lab. Rows are text, where 1 is not 1.0."""
    if isinstance(scenario, str):
        overrides = {"runs": 1, "sizes": "recorded", **SMALLER.get(scenario, {})}
        loaded = nbsim.load_scenario(SCENARIOS[scenario], overrides)
        return [repr(row) for row in nbsim.run(loaded, jobs=2, notify=lambda notice: None).rows()]
    if isinstance(scenario, list):
        heard = []
        try_out(nbsim.load_scenario(*scenario), lambda *progress: heard.append(list(progress)))
        return heard
    plan = plan_of(**scenario)
    record = simulate(plan, 0, trace=True)
    return [run_bytes(record).decode(), len(record.trace), *map(str, check_run(plan, record))]


def assert_same(compiled, cases):
    theirs = json.loads(compiled("tests.test_compiled", given=json.dumps(cases)))
    for case, their in zip(cases, theirs, strict=True):
        assert their == outcome(case), case


def test_doctor_says_which_build_runs_and_both_are_one_engine(compiled, cli):
    pure, other = cli("doctor", "--json").stdout, compiled("nbsim", "doctor", "--json")
    assert (json.loads(pure)["build"], json.loads(other)["build"]) == ("pure", "compiled")
    assert json.loads(pure)["versions"] == json.loads(other)["versions"]
    assert "The engine is compiled" in compiled("nbsim", "doctor")


def test_shipped_and_stored_scenarios_and_a_users_scheduler_give_the_same_rows(compiled):
    assert "user-scheduler" in SCENARIOS
    assert_same(compiled, list(SCENARIOS))


@pytest.mark.parametrize("name", DRAWN)
def test_random_scenarios_give_the_same_records(compiled, name):
    strategy, count = DRAWN[name]
    drawn = []

    @examples(count)
    @given(strategy)
    def draw(scenario):
        drawn.append(scenario)

    draw()
    assert_same(compiled, drawn)


@pytest.mark.parametrize("model", ["standard", "lte-m", "ntn-geo"])
def test_explain_says_the_same(compiled, cli, model):
    Path("one.yaml").write_text(f"{SCENARIO}cell: {{model: {model}}}\n")
    assert compiled("nbsim", "explain", "one.yaml", "--json") == (
        cli("explain", "one.yaml", "--json").stdout
    )


def test_the_lab_hears_the_same_progress(compiled):
    watched = [{"sizes": "recorded", "devices.count": 40}]
    assert outcome(watched)
    assert_same(compiled, [watched])


@pytest.mark.usefixtures("namespaces")
def test_real_programs_cross_a_compiled_cell(compiled, tmp_path):
    (tmp_path / "real.yaml").write_text(SCENARIO)
    programs = f"--server={PROGRAMS} tcp_server", f"--client={PROGRAMS} tcp_client 400 1000"
    printed = compiled("nbsim", "emulate", tmp_path / "real.yaml", *programs, "--json")
    assert json.loads(printed)["points"][0]["finished"] == 1


if __name__ == "__main__":
    json.dump([outcome(scenario) for scenario in json.load(sys.stdin)], sys.stdout)
