import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from nbsim.cli import COMMANDS
from tests.study.scenarios import SMALL, UNDRAWN, contents, saved, start

ONE = ("--sizes", "recorded", "--jobs", 1)


def test_help_loads_no_command():
    code = (
        "import sys; from nbsim.cli import main; main(['--help'], standalone_mode=False); "
        "assert not {'numpy', 'pydantic', 'rich', 'nbsim.cli.run'} & set(sys.modules)"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert all(f"  {name} " in ran.stdout for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help(cli, name):
    assert f" {name} [OPTIONS]" in cli(name, "--help").stdout


def test_json_has_the_fixed_form_and_writes_nothing(cli, tmp_path):
    ran = cli("run", saved(tmp_path), "--json", "--set", "runs=2", *ONE)
    point = json.loads(ran.stdout)["points"][1]
    expected = {
        "parameters": {"case": "light", "devices.count": 3},
        "flights_bytes": [200, 600, 80],
        "sizes_source": "typed",
        "started": 6,
        "finished": 6,
        "passes": True,
        "reasons": [],
    }
    assert {key: point[key] for key in expected} == expected
    assert 1 <= point["peak_connected"] <= 3
    for measure in ("handshake_s", "ready_s", "connected_s", "throughput_kbps"):
        assert 0 < point[measure]["p50"] <= point[measure]["p95"] <= point[measure]["max"]
    assert [path.name for path in tmp_path.iterdir()] == ["scenario.yaml"]


def test_quickstart_gives_a_table_a_figure_and_a_page(cli, tmp_path):
    ran = cli("run", "quickstart", "--set", "runs=1", *ONE)
    (folder,) = (tmp_path / "results").iterdir()
    assert ran.exit_code == 0
    assert max(map(len, ran.stdout.splitlines()[:-1])) <= 80
    assert "15/15" in ran.stdout
    assert "Sizes: recorded" in ran.stdout
    figures = {f"figure-1-mean-handshake-time.{kind}" for kind in ("png", "svg")}
    tables = {"handshakes.csv", "summary.csv", "summary.json"}
    assert (
        set(contents(folder)) == {"manifest.json", "runs.jsonl", "report.html"} | figures | tables
    )
    assert contents(folder)["handshakes.csv"].count(b"\n") == 1 + 4 * (1 + 5 + 15)


def test_the_study_gives_its_size_tables_and_four_marked_figures(cli, tmp_path):
    ran = cli("run", "study", "--set", "runs=1", "--set", "sweep={devices.count: [5, 6]}", *ONE)
    assert (ran.exit_code, ran.stderr) == (0, "")
    assert all(text in ran.stdout for text in ("Flights (bytes)", "26,830", "11.02", "above 70"))
    assert re.search(r"Dilithium5 +signature +5 +2,592 +4,595", ran.stdout)
    figures = [path.read_text(encoding="utf-8") for path in tmp_path.glob("results/*/*.svg")]
    assert [">published<" in figure for figure in figures] == [True] * 4


def test_a_wrong_name_among_the_reports_algorithms_is_refused(cli):
    ran = cli("run", "study", "--set", "report.algorithms=[Falcon-511]")
    assert ran.exit_code == 2
    assert "report.algorithms" in ran.stderr
    assert "Did you mean Falcon-512?" in ran.stderr


def test_one_what_if_never_replaces_another(cli, tmp_path):
    path = saved(tmp_path, UNDRAWN | {"runs": 1, "name": "../My $cell"})
    for seed in (1, 2, 1):
        ran = cli("run", path, "--set", f"seed={seed}", *ONE)
    assert [folder.name[:-8] for folder in (tmp_path / "results").iterdir()] == ["my-cell-"] * 2
    assert "4 of 4 runs are already stored" in ran.stderr


def test_failed_handshakes_are_a_result_and_a_missed_limit_is_status_1(cli, tmp_path):
    path = saved(tmp_path, SMALL | {"runs": 1, "devices": {"coupling_loss_db": 200}})
    ran = cli("run", path, *ONE)
    assert ran.exit_code == 0
    assert "0/3" in ran.stdout
    assert "8 of 8 handshakes failed" in ran.stdout
    ran = cli("run", saved(tmp_path), "--set", "limits.deadline_s=0.1", *ONE)
    assert ran.exit_code == 1
    assert "FAIL" in ran.stdout
    assert "heavy, 3 devices: 0 of 9 handshakes meet the deadline" in ran.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["quickstrat"], "Did you mean quickstart?"),
        (["quickstart", "--set", "devices.cuont=3"], "Did you mean count?"),
        (["quickstart", "--set", "runs"], "KEY=VALUE"),
        (["quickstart", "--set", "report.figures=[{measure: handshake}]"], "mean handshake_s?"),
        (["quickstart", "--jobs", "0"], "--jobs"),
        (["quickstart", "--out", ""], "empty"),
        (["quickstart", "--out", "mine/thesis.txt"], "this is a file"),
        (["quickstart", "--out", "mine/thesis.txt/out"], "is a file"),
        (["quickstart", "--out", "x" * 300], "too long"),
        (["quickstart", "--out", "mine"], "not nbsim's results: thesis.txt"),
        (["quickstart", "--out", "mine", "--overwrite"], "not nbsim's results: thesis.txt"),
    ],
)
def test_bad_input_gets_status_2_and_changes_nothing(cli, tmp_path, arguments, message):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/thesis.txt").write_text("mine")
    ran = cli("run", *arguments, "--json")
    assert (ran.exit_code, ran.stdout) == (2, "")
    assert message in ran.stderr
    assert [path.name for path in tmp_path.rglob("*")] == ["mine", "thesis.txt"]


def test_a_figure_of_an_unknown_case_gets_a_notice(cli, tmp_path):
    figures = "report.figures=[{cases: [lite]}]"
    assert "lite" in cli("run", saved(tmp_path), "--set", figures, "--json", *ONE).stderr


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_is_quiet_and_loses_nothing(tmp_path, flags):
    reader, writer = os.pipe()
    os.close(reader)
    process = start("run", saved(tmp_path), "--out", tmp_path / "out", *flags, stdout=writer)
    os.close(writer)
    assert process.communicate(timeout=60) == (None, "")
    assert (tmp_path / "out/report.html").exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_gets_one_message():
    with Path("/dev/full").open("w") as full:
        process = start("init", stdout=full)
    assert process.communicate(timeout=60) == (None, "nbsim: No space left on device.\n")
    assert process.returncode == 1


@pytest.mark.parametrize("other", ["explain", "advise", "capacity"])
def test_another_commands_folder_is_refused_by_name(cli, tmp_path, other):
    scenario = saved(tmp_path, UNDRAWN | {"runs": 1, "limits": {"deadline_s": 0.1}})
    assert cli("run", scenario, "--out=out", *ONE).exit_code == 1
    before = contents(tmp_path / "out")
    refused = cli(other, scenario, "--out=out", *ONE)
    assert (refused.exit_code, contents(tmp_path / "out")) == (2, before)
    assert "holds the results of `nbsim run`." in refused.stderr


def test_bench_leaves_a_foreign_folder_alone_even_with_overwrite(cli, tmp_path):
    saved(tmp_path)
    refused = cli("bench", "X25519", "--out", tmp_path, "--overwrite")
    assert (refused.exit_code, [*contents(tmp_path)]) == (2, ["scenario.yaml"])


def test_a_narrow_terminal_breaks_no_word_of_a_table(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    groups = [{"name": "watermeters"}, {"name": "alarms"}]
    scenario = {"link": {}, "devices": groups, "sweep": {"devices.alarms.count": [1, 2]}}
    table = cli("run", saved(tmp_path, scenario | {"report": {"figures": []}}), *ONE).stdout
    assert {"alarms.count", "watermeters"} <= set(table.partition("Computing")[0].split())
