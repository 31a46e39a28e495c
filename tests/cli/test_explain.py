import json
import shutil
import subprocess
from pathlib import Path

import pytest

from nbsim import load_scenario
from nbsim.report.explain.sentences import findings
from nbsim.scenario.changes import parse_overrides
from nbsim.study.explain import choice
from nbsim.study.explain.explanation import explain

RECORDED = ("--sizes", "recorded")


def explained(cli, *arguments):
    result = cli("explain", *arguments, *RECORDED, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["points"][0]


def test_it_explains_a_connection_that_run_counts(cli):
    flags = ("--set", "devices.count=5", "--set", "runs=1")
    times_s = json.loads(cli("run", "lesson-1", *flags, "--json").stdout)["points"][0][
        "handshake_s"
    ]
    for device, statistic in {"median": "p50", "slowest": "max"}.items():
        point = explained(cli, "lesson-1", *flags, "--device", device)
        assert sum(point["time_us"].values()) / 1e6 == pytest.approx(times_s[statistic], abs=1e-6)
    assert explained(cli, "lesson-1", *flags, "--device", "4")["connection"]["device"] == 4
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("wishes", "index"),
    [
        ([], 0),
        (["HYBRID"], 3),
        (["hybrid", "devices.count=5"], 4),
        (["case=hybrid"], 3),
        (["1"], 1),
    ],
)
def test_points_are_picked_by_name_value_or_number(cli, wishes, index):
    flags = [f"--point={wish}" for wish in wishes]
    assert explained(cli, "quickstart", *flags)["point"] == index


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--device=2"], "there is no device 2. Allowed: median, slowest, or a number from 1 to 1"),
        (["--device=0"], "there is no device 0"),
        (["--point=hybird"], "Did you mean hybrid?"),
        (["--point=12"], "from 0 to 11"),
        (["--point=hybrid", "--point=classical"], "no point is hybrid and classical at once"),
        (["--run=3"], "Runs count from 0 to 2"),
        (["--set=devices.count=100000"], "100,000 connections, and at most 5,000"),
        (["--set=traffic.duration_s=86400", "--set=application.interval_s=1"], "at most 5,000"),
        (["--pcap=."], "no plain file"),
    ],
)
def test_wrong_wishes_get_a_message(cli, flags, message):
    result = cli("explain", "quickstart", *RECORDED, *flags)
    assert (result.exit_code, message in result.stderr) == (2, True), result.output
    assert not list(Path().iterdir())


def test_a_run_with_too_many_blocks_is_not_traced(cli, monkeypatch):
    monkeypatch.setattr(choice, "MAX_BLOCKS_AND_PACKETS", 10)
    assert "at most 10 are traced" in cli("explain", "lesson-1").stderr


@pytest.mark.parametrize(
    ("changes", "said", "has_grid"),
    [
        (["devices.coupling_loss_db=250"], "The handshake failed", True),
        (["link.loss=0.3", "handshake.protocol=dtls1.3"], "UDP/IP headers", False),
        (["handshake.protocol=none", "application.protocol=coap"], "application data", True),
        (["devices.count=40", "devices.timeout_s=0.001"], "0 of 40 first handshakes finish", False),
        (["devices.count=40", "devices.timeout_s=1"], "had sent no message", True),
    ],
)
def test_other_kinds_of_connection_get_their_page(cli, changes, said, has_grid):
    Path("empty.yaml").touch()
    result = cli("explain", "empty.yaml", *RECORDED, "--out=out", *(f"--set={c}" for c in changes))
    assert said in " ".join(result.output.split())
    assert ("<canvas" in Path("out/report.html").read_text(encoding="utf-8")) == has_grid
    assert Path("out/grid.png").exists() == has_grid


@pytest.mark.parametrize(
    ("changes", "happened", "helps"),
    [
        (["devices.count=40", "devices.timeout_s=1"], "time limit", "spreading the wake-ups"),
        (["devices.coverage=CE2", "devices.timeout_s=30"], "time limit", "a stronger signal"),
        (["devices.coupling_loss_db=250"], "the cell", "a stronger signal"),
        (["cell.model=sigfox-rc1", "devices.timeout_s=2e5"], "time limit", "fewer bytes"),
        (["cell.model=lorawan-eu868", "devices.coupling_loss_db=200"], "cannot hear", "signal"),
        (["link.loss=0.99", "handshake.protocol=dtls1.3"], "resent to the limit", "loses fewer"),
    ],
)
def test_a_failure_says_what_happened_and_what_would_help(changes, happened, helps):
    scenario = load_scenario("lesson-1", parse_overrides(changes))
    first, *rest = findings(explain(scenario, print, device="slowest"))
    assert first.startswith("The handshake failed") and happened in first
    assert any(each.startswith("What would help") and helps in each for each in rest)


def test_a_retry_is_followed(cli):
    outage = {"traffic.outage_at_s": 1, "traffic.outage_s": 20, "traffic.duration_s": 60}
    flags = [f"--set={key}={value}" for key, value in outage.items()]
    output = cli("explain", "lesson-1", *flags, "--out=out").output
    (point,) = json.loads(Path("out/explanation.json").read_text())["points"]
    first, retry = point["connection"], point["retry"]["connection"]
    assert (first["failure"], retry["failure"], retry["start_s"] >= 21) == ("outage", None, True)
    assert sum(point["retry"]["time_us"].values()) == round(retry["handshake_s"] * 1e6)
    assert "Retry 1, its last, succeeds" in output and output.count("Where the time went") == 2
    caption = Path("out/retry-ladder.svg").read_text(encoding="utf-8")
    assert all(each in caption for each in ("lesson-1", "X25519", "ECDSA-P256", "retry 1"))
    assert cli("explain", "lesson-1", *flags, "--out=out").exit_code == 0


def test_stored_results_are_explained_without_their_scenario(cli):
    Path("own.yaml").write_text("{runs: 2, sweep: {devices.count: [1, 3]}, report: {figures: []}}")
    wishes = ("--point=devices.count=3", "--run=1", "--device=slowest")
    expected = explained(cli, "own.yaml", *wishes)
    assert cli("run", "own.yaml", *RECORDED, "--jobs=1", "--out=stored").exit_code == 0
    Path("own.yaml").unlink()
    for source in ("stored", "stored/manifest.json"):
        assert json.loads(cli("explain", source, *wishes, "--json").stdout)["points"] == [expected]
    assert cli("explain", "stored", *wishes, "--out=one", "--pcap=one.pcap").exit_code == 0
    (again,) = json.loads(cli("explain", "one", "--json").stdout)["points"]
    assert again["connection"] == expected["connection"]
    assert "without --set" in cli("explain", "stored", "--set=seed=2").stderr
    assert cli("explain", "stored", "--out=stored").exit_code == 2


def test_its_folder_follows_the_rules_of_results(cli):
    name = "../=1+1 <b>$x$"
    Path("odd.yaml").write_text(
        json.dumps({"name": name, "link": {}, "cases": {name: {}, "b": {}}})
    )
    explain = ("explain", "odd.yaml", *RECORDED)
    assert cli(*explain).exit_code == 0
    (folder,) = Path("results").iterdir()
    assert folder.name.startswith("1-1-b-x-")
    assert "&lt;b&gt;$x$" in (folder / "ladder.svg").read_text(encoding="utf-8")
    assert "<b>" not in (folder / "report.html").read_text(encoding="utf-8")

    assert "this is an explanation" in cli("report", folder).stderr
    assert cli(*explain, "--point=b", "--out", folder).exit_code == 2
    run = ("run", "odd.yaml", *RECORDED, "--jobs=1", "--out", folder)
    assert cli(*run).exit_code == 2
    (folder / "mine.txt").write_text("mine")
    assert cli(*run, "--overwrite").exit_code == 0
    assert not (folder / "ladder.png").exists()
    assert cli(*explain, "--out", folder).exit_code == 2
    assert cli(*explain, "--out", folder, "--overwrite").exit_code == 0
    assert not (folder / "runs.jsonl").exists()
    assert (folder / "mine.txt").read_text() == "mine"


def test_a_capture_replaces_only_a_capture_and_only_if_told_to(cli):
    explain = ("explain", "lesson-1", "--json", "--pcap")
    Path("notes.txt").write_text("mine")
    assert cli(*explain, "notes.txt", "--overwrite").exit_code == 2
    assert Path("notes.txt").read_text() == "mine"
    statuses = [cli(*explain, "a.pcap", *more).exit_code for more in ([], [], ["--overwrite"])]
    assert statuses == [0, 2, 0]


@pytest.mark.skipif(not shutil.which("tshark"), reason="no tshark on PATH")
def test_wireshark_reads_the_capture_as_the_ladder_has_it(cli):
    rungs = explained(cli, "lesson-1", "--pcap", "a.pcap")["ladder"]
    fields = ["-eframe.time_relative", "-e_ws.col.Protocol", "-e_ws.malformed"]
    command = ["tshark", "-n", "-r", "a.pcap", "-Tfields", *fields]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    times_s, protocols, malformed = zip(
        *(row.split("\t") for row in text.splitlines()), strict=True
    )
    assert {"TCP", "TLSv1.3"} <= set(protocols)
    assert not any(malformed)
    assert [round(float(each) * 1e6) for each in times_s] == sorted(
        rung["sent_us" if rung["sender"] == "client" else "arrived_us"]
        for rung in rungs
        if rung["kind"] in ("data", "transport")
    )
