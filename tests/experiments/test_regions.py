"""The evidence pages and their scripts agree. `experiment` checks each script's tables too."""

import importlib
import re
from pathlib import Path

import pytest

PAGE = """Before.
<!-- table: mine times -->
old
<!-- end -->
Between.
<!-- table: other times -->
theirs
<!-- end -->
"""


@pytest.fixture
def page(common, monkeypatch, tmp_path):
    monkeypatch.setattr(common.regions, "DOCS", tmp_path)
    for folder in ("evidence", "figures"):
        (tmp_path / folder).mkdir()
    path = tmp_path / "evidence/page.md"
    path.write_text(PAGE)
    return path


def run(common, monkeypatch, main, *flags):
    monkeypatch.setattr("sys.argv", ["mine.py", *flags])
    with pytest.raises(SystemExit) as ending:
        common.exit_with(main)
    return ending.value.code


def test_every_region_has_a_script_that_writes_it(common):
    scripts = importlib.import_module("write_evidence").SCRIPTS
    text = "".join(page.read_text(encoding="utf-8") for page in common.regions.pages())
    found = list(common.regions.REGION.finditer(text))
    assert len(found) == text.count("<!-- table") == text.count("<!-- end")
    assert {region["script"] for region in found} == set(scripts)
    folder = Path(common.__file__).parent
    for region in found:
        source = (folder / f"{region['script']}.py").read_text(encoding="utf-8")
        helpers = {"common", *re.findall(r"(?m)^(?:import|from) (measuring)\b", source)}
        source += "".join((folder / f"{name}.py").read_text(encoding="utf-8") for name in helpers)
        assert f'"{region["name"]}"' in source, region["start"]


def test_write_replaces_the_scripts_own_regions_and_shown_figures(common, monkeypatch, page):
    docs = page.parents[1]
    (docs / "figures/shown.png").write_text("old")

    def main():
        common.print_table("Times", ("case", "CE0\nx 1"), [("a|b", 2)], region="times")
        for name in ("shown.png", "spare.png"):
            (docs / name).write_text("new")
            common.made.figures.append(docs / name)
        return 1

    assert run(common, monkeypatch, main) == 1
    assert page.read_text() == PAGE
    assert run(common, monkeypatch, main, "--write") == 1
    table = "*Times*\n\n| case | CE0 x 1 |\n|---|---:|\n| a\\|b | 2 |\n"
    assert page.read_text() == PAGE.replace("old\n", table)
    assert [path.read_text() for path in (docs / "figures").iterdir()] == ["new"]


def test_a_region_without_its_table_is_an_error(common, monkeypatch, page, capsys):
    assert run(common, monkeypatch, lambda: 0, "--write") == 1
    assert "no table was made for: times" in capsys.readouterr().err
    assert page.read_text() == PAGE


@pytest.mark.parametrize(
    ("name", "flag"),
    [("field", "--write"), ("field", "--sizes=live"), ("benchmark_study", "--out=x")],
)
def test_a_quick_run_is_no_evidence_and_no_flag_is_ignored(experiment, name, flag):
    assert experiment(name, flag)[0] == 2
