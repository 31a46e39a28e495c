"""What the lab shows for one choice of its controls. `lab_app.py` lays it out."""

from dataclasses import dataclass

import yaml

from nbsim.crypto.algorithms import known_algorithms
from nbsim.report.explain.figures import ladder_picture, time_picture
from nbsim.report.explain.grid import grid_of
from nbsim.report.explain.sentences import findings, size_notes, subject
from nbsim.report.figures.picture import Picture
from nbsim.scenario.scenario import load_scenario
from nbsim.study.explain.explanation import explain


@dataclass(frozen=True)
class LabView:
    sentences: list[str]
    times: Picture
    ladder: Picture
    grid_html: str


def algorithm_names(are_signatures: bool) -> list[str]:
    known = known_algorithms()
    return [each.name for each in known if (each.kind == "signature") == are_signatures]


def scenario_yaml(key_exchange: str, signature: str, coverage: str, count: int, mss: int) -> str:
    scenario = {
        "name": "lab",
        "sizes": "recorded",
        "devices": {"count": count, "coverage": coverage},
        "handshake": {"key_exchange": key_exchange, "signature": signature},
        "transport": {"mss_bytes": mss},
    }
    return yaml.safe_dump(scenario, sort_keys=False)


def view(scenario: str) -> LabView:
    """Of the very text that the user can copy, so that `nbsim explain` gives the same."""
    notices: list[str] = []
    explanation = explain(load_scenario(yaml.safe_load(scenario)), notices.append)
    grid = grid_of(explanation.story)
    return LabView(
        [*findings(explanation), subject(explanation), *size_notes(explanation), *notices],
        time_picture(explanation),
        ladder_picture(explanation),
        grid.html() if grid else "",
    )
