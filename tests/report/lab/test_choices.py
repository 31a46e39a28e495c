"""What the lab makes of an address."""

import json
from pathlib import Path
from urllib.parse import urlencode

import pytest
import yaml

from nbsim import InputError, load_scenario, sizes
from nbsim.config.models import shipped_models
from nbsim.report.lab.controls import CONTENT, chosen_values, controls, scenario_yaml
from nbsim.report.lab.server import views_of
from nbsim.report.lab.view import render
from nbsim.study.explain import trial


def view_of(values):
    return views_of(urlencode(values))[-1]


def steps_of(number):
    lesson = CONTENT["lessons"][number - 1]
    steps = [lesson["start"] | step for step in lesson["steps"].values()]
    return steps if steps == [lesson["start"]] else [lesson["start"], *steps]


def scenario_of(values):
    return yaml.safe_load(scenario_yaml(chosen_values({k: str(v) for k, v in values.items()})))


@pytest.mark.parametrize("cell", shipped_models("cells"))
def test_every_shipped_cell_is_offered_and_gives_the_figures_of_run(cli, cell):
    view = view_of({"cell.model": cell, "devices.count": 2})
    Path("lab.yaml").write_text(view.scenario_yaml)
    (point,) = json.loads(cli("run", "lab.yaml", "--json", "--jobs=1").stdout)["points"]
    times_s = point["handshake_s"]
    expected = [times_s["mean"], times_s["p95"], sum(point["flights_bytes"]), point["finished"]]
    assert list(view.figures.values()) == expected
    assert view.verdict.endswith(": met") == point["passes"]
    assert view.verdict in render("result.html", [view_of({}), view])


def test_every_algorithm_that_is_offered_makes_a_handshake():
    for key in ("handshake.key_exchange", "handshake.signature"):
        names = [option.value for option in controls()[key].options]
        assert len(sizes({"sizes": "recorded", "sweep": {key: names}})) == len(names)


@pytest.mark.parametrize(
    "values",
    [
        {"cell.model": "./mine.yaml"},
        {"handshake.signature": "mine.yaml"},
        {"devices.count": 101},
        {"devices.count": 2.5},
        {"devices.count": "[1, 2]"},
        {"devices.count": ""},
        {"limits.deadline_s": "nan"},
        {"pin": "cell.model=./mine.yaml"},
    ],
)
def test_an_address_gets_only_what_the_controls_offer(cli, values):
    Path("mine.yaml").write_text("based_on: standard")
    with pytest.raises(InputError, match=r"no such choice|give a number|whole number"):
        view_of(values)


def test_a_run_too_long_to_follow_keeps_its_figures(monkeypatch):
    monkeypatch.setattr(trial, "MOST_EVENTS", 100)
    view = view_of({"devices.count": 3, "seed": 77})
    assert view.explanation is None and view.figures["finished"] == 3
    assert "too long to follow" in render("result.html", [view])


@pytest.mark.parametrize("number", range(1, 6))
def test_a_lessons_steps_are_the_points_of_its_file(number):
    def facts(point):
        (group,) = point.groups
        return point.cell, group.devices.count, group.handshake, group.transport

    taught = [load_scenario(scenario_of(each)).points()[0] for each in steps_of(number)]
    assert [*map(facts, taught)] == [*map(facts, load_scenario(f"lesson-{number}").points())]


def test_the_lessons_answers_are_true():
    views = {number: [view_of(each) for each in steps_of(number)] for number in range(1, 6)}
    means = {n: [each.trial.point["handshake_s"].mean for each in views[n]] for n in views}
    waits_s = views[1][0].waits_s
    assert max(waits_s, key=waits_s.get) == "protocol gaps" and waits_s["computing"] < 0.1
    assert means[2][2] - means[2][1] > 2 * (means[2][1] - means[2][0])
    assert means[3][2] > 10 * means[3][0] and views[3][2].waits_s["repetitions"] > means[3][2] / 2
    assert means[4][1] < 2.5 * means[4][0]
    assert [max(length for _, length in each.queue) for each in views[4]] == [0, 0, 0, 8]
    assert [each < 0.8 * means[5][0] for each in means[5][1:]] == [False, False, True, True]
    assert not views[5][0].trial.point.verdict.passes and views[5][-1].trial.point.verdict.passes
