import csv
import re
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import nbsim
from nbsim.cli import advise
from nbsim.report.findings import findings
from nbsim.report.run_report import RunReport
from nbsim.report.terminal import print_tables
from nbsim.report.words import number
from nbsim.scenario.report import ReportSettings
from nbsim.study.advice.advice import Ranking
from tests.report.sweeps import point
from tests.study.scenarios import contents

NAMES = ["<script>alert(1)</script>", r"$\nope$ [/bold]", "=1+1", "../up :smile:", "水表\x1b[2J"]
AWKWARD = {
    "name": "../<img src=x onerror=alert(1)> {{ 7 * 7 }}",
    "sizes": "recorded",
    "handshake": {"flights_bytes": [100, 300]},
    "cases": {name: {} for name in NAMES},
    "sweep": {"devices.count": [1, 2]},
    "report": {"figures": [{"title": "../../<b>$1$"}]},
}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    return nbsim.run(AWKWARD, out=tmp_path_factory.mktemp("parent") / "out", jobs=1)


def test_names_stay_text_in_the_page_which_loads_nothing(awkward, open_page):
    page = open_page((awkward.folder / "report.html").as_uri())
    assert page.title() == page.inner_text("h1") == AWKWARD["name"]
    assert set(NAMES[:4]) <= set(page.locator("td").all_inner_texts())
    assert page.locator("script, b").count() == 0
    headings = ["Findings", "Figures", "Results", "Assumptions", "Sizes and their source"]
    assert page.locator("h2").all_inner_texts() == headings
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not page.get_by_text("cell.backhaul_ms").is_visible()
    page.get_by_text("Every setting").click()
    assert page.get_by_text("cell.backhaul_ms").is_visible()


def test_names_stay_text_in_file_names_figures_and_spreadsheets(awkward):
    assert list(awkward.folder.parent.iterdir()) == [awkward.folder]
    assert all(re.fullmatch(r"[a-z0-9-]+\.[a-z]+", name) for name in contents(awkward.folder))
    svg = ElementTree.parse(next(awkward.folder.glob("*.svg")))
    assert {"../../<b>$1$", *NAMES[1:4]} <= {text.text for text in svg.iterfind(".//{*}text")}
    for name in ("handshakes.csv", "summary.csv"):
        with (awkward.folder / name).open(encoding="utf-8", newline="") as file:
            cases = {row["case"] for row in csv.DictReader(file)}
        assert cases == {*NAMES, "'=1+1"} - {"=1+1"}


def test_names_stay_text_in_the_terminal(awkward, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    print_tables(RunReport(awkward).terminal_tables())
    printed = capsys.readouterr().out
    assert all(name in printed for name in NAMES[:4])
    assert "\x1b" not in printed


def test_a_narrow_terminal_cuts_no_number(awkward, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    (table,) = RunReport(awkward).terminal_tables()
    print_tables([table])
    printed = capsys.readouterr().out.split()
    assert all(cell in printed for row in table.rows for cell in row[table.text_columns :])


def test_the_findings_are_computed_from_the_results():
    points = [
        point({"case": "light", "devices.count": 1}, 2.0),
        point({"case": "light", "devices.count": 3}, 4.0),
        point({"case": "heavy", "devices.count": 1}, 5.0),
        point({"case": "heavy", "devices.count": 3}, 14.0, failed=2),
    ]
    published = [{"cases": ["light"], "at": {"devices.count": 3}, "value": 5}]
    said = findings(points, ReportSettings(published=published), has_limits=False)
    assert said[:3] == [
        "With 3 devices, the fastest is light, at 4.00 s. The slowest is heavy, at 14.0 s "
        "(without 2 that failed): 3.50 times as long.",
        "From 1 device to 3 devices, the mean time of heavy goes from 5.00 s to 14.0 s "
        "(without 2 that failed). No other changes by more.",
        "2 of 160 handshakes failed (timeout: 2). The statistics are of those that finished.",
    ]
    assert "1 exact published value by 20 %" in said[-1]


@pytest.mark.parametrize(
    ("value", "written"),
    [(None, "-"), (0.0, "0"), (0.01234, "0.0123"), (9.996, "10.0"), (1234.6, "1,235"), (12, "12")],
)
def test_numbers_have_three_digits_and_no_exponent(value, written):
    assert number(value) == written


def test_a_table_without_figures_gets_no_heading(tmp_path):
    hopeless = {"sizes": "recorded", "devices": {"timeout_s": 0.1}, "report": {"figures": []}}
    nbsim.run(hopeless, out=tmp_path)
    assert "Time and energy" not in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_command_ranks_its_candidates_once_for_the_folder_and_the_terminal(tmp_path, monkeypatch):
    rankings, rank = [], Ranking.__init__
    monkeypatch.setattr(Ranking, "__init__", lambda *each: rankings.append(rank(*each)))
    scenario = tmp_path / "two.yaml"
    scenario.write_text("sizes: recorded\nruns: 1\nsweep: {seed: [1, 2]}\n")
    ran = CliRunner().invoke(advise.command, [str(scenario), "--jobs=1", f"--out={tmp_path}/out"])
    assert "Ranked by" in ran.stdout
    assert (tmp_path / "out" / "ranking.csv").exists()
    assert len(rankings) == 2  # the other finds the winner to review
