"""The examples of results.md and python.md work, and the table of measures is complete."""

import re
from pathlib import Path

import nbsim
from nbsim.study.measures import current_measures

REFERENCE = Path(__file__).parents[2] / "docs/reference"
PAGE = (REFERENCE / "results.md").read_text(encoding="utf-8")


def example(language, page=PAGE):
    return re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


def test_the_report_section(cli, tmp_path):
    (tmp_path / "example.yaml").write_text(example("yaml"))
    ran = cli("run", "example.yaml", "--sizes", "recorded", "--out", "out", "--jobs", 1)
    assert (ran.exit_code, ran.stderr) == (0, "")
    assert all(text in ran.stdout for text in ("2,100", "about 6", "Our field test"))
    assert len(list(tmp_path.glob("out/*.png"))) == 2


def test_the_python_example(capsys, monkeypatch):
    load = nbsim.load_scenario
    recorded = {"sizes": "recorded"}
    monkeypatch.setattr(nbsim, "load_scenario", lambda name, keys: load(name, keys | recorded))
    exec(example("python", (REFERENCE / "python.md").read_text(encoding="utf-8")), {})
    assert re.search(r"The hybrid adds -?[\d.]+ to [\d.]+ s", capsys.readouterr().out)


def test_every_measure_is_explained():
    names = [name.replace("downlink_", "uplink_") for name in current_measures()]
    assert [name for name in names if f"`{name}`" not in PAGE] == []
