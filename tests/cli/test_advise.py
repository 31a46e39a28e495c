import csv
import json

import pytest

from tests.study.scenarios import contents, saved

HOSTILE = "=<script>alert(1)</script>$x^{$"
SCENARIO = {
    "sizes": "recorded",
    "runs": 2,
    "cases": {
        "dsa": {"handshake.signature": "ML-DSA-44"},
        HOSTILE: {"handshake.signature": "Falcon-512"},
        "classical": {"handshake.key_exchange": "X25519", "handshake.signature": "ECDSA-P256"},
    },
    "limits": {"deadline_s": 6},
}


@pytest.fixture
def command(cli, tmp_path):
    path = saved(tmp_path, SCENARIO)
    return lambda name, *flags: cli(name, path, "--jobs", 1, *flags)


def findings(ran):
    return " ".join(json.loads(ran.stdout)["findings"])


def test_json_lists_the_best_first_and_writes_nothing(command, tmp_path):
    ran = command("advise", "--json")
    points = json.loads(ran.stdout)["points"]
    assert [point["parameters"]["case"] for point in points] == ["classical", HOSTILE, "dsa"]
    assert (ran.exit_code, [point["passes"] for point in points]) == (0, [True, True, False])
    assert "quantum-safe authentication too is rank 2" in findings(ran)
    assert [path.name for path in tmp_path.iterdir()] == ["scenario.yaml"]


def test_when_nothing_passes_it_names_the_nearest_and_its_limit(command):
    limits = "limits={deadline_s: 3.5, quantum_safe: all}"
    ran = command("advise", "--json", "--set", limits)
    assert ran.exit_code == 1
    assert f"nearest is rank 2, {HOSTILE}. It is stopped by limits.deadline_s." in findings(ran)


def test_one_run_is_said_to_be_too_few(command):
    assert "too few runs" in findings(command("advise", "--json", "--set", "runs=1"))


def test_the_ranked_page_is_safe_and_redraws_the_same(command, cli, tmp_path, open_page):
    assert "Ranked by energy" in command("advise", "--objective", "energy", "--out", "out").stdout
    folder = tmp_path / "out"
    page = open_page((folder / "report.html").as_uri())
    ranked = page.get_by_role("table", name="Ranked by energy").locator("td:nth-child(2)")
    assert ranked.all_inner_texts() == ["classical", HOSTILE, "dsa"]
    assert page.get_by_alt_text("Time against energy").count() == 1
    with (folder / "ranking.csv").open(encoding="utf-8") as file:
        assert [row["candidate"] for row in csv.DictReader(file)][1] == f"'{HOSTILE}"

    written = contents(folder)
    assert "Ranked by energy" in cli("report", folder).stdout
    refused = command("run", "--out", "out")
    assert (refused.exit_code, "`nbsim advise`" in refused.stderr) == (2, True)
    assert contents(folder) == written


def test_capacity_prints_draws_and_reruns(command, cli, tmp_path):
    ran = command("capacity", "--most-devices", 4, "--out", "out")
    assert ran.exit_code == 1
    assert "4 or more" in ran.stdout
    assert "dsa: Even with the fewest devices" in ran.stdout
    assert list((tmp_path / "out").glob("figure-1-*.png"))
    again = json.loads(cli("run", "out/manifest.json", "--json", "--jobs", 1).stdout)
    assert [point["max_devices"] for point in again["points"]][::2] == [0, 4]


def test_capacity_without_a_deadline_is_bad_input(command, tmp_path):
    ran = command("capacity", "--set", "limits=null")
    assert (ran.exit_code, "limits.deadline_s" in ran.stderr) == (2, True)
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize("name", ["run", "sizes"])
def test_an_algorithm_with_no_figure_says_so(command, name):
    flags = ["--set", "cases=null", "--set", "handshake.signature=MAYO-5"]
    output = " ".join(command(name, *flags, "--set", "report.figures=[]").stdout.split())
    assert output.count("no figure ") >= 3
    assert "lacks a memory figure for MAYO-5" in output
    assert "no figure for MAYO-5 (verify)" in output
