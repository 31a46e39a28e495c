"""The chapter on the radio shows what the engine does, and names code that exists."""

import re
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest

import nbsim
from nbsim.radio.cellular.rrc import TRANSITIONS, Cause
from tests.radio.air import Air, lines

CHAPTER = (Path(__file__).parents[2] / "docs/tutorial/radio.md").read_text(encoding="utf-8")


def block(name):
    return re.search(f"<!-- {name} -->\n```\\w+\n(.*?)```", CHAPTER, re.DOTALL)[1]


def diagram():
    arrows = (
        f"    {old.name.lower()} --> {new.name.lower()}: {cause}\n"
        for (old, cause), new in TRANSITIONS.items()
        if cause is not Cause.GAVE_UP
    )
    return "stateDiagram-v2\n" + "".join(arrows)


@pytest.mark.parametrize(
    ("name", "sender", "at_ms"), [("downlink", "server", 1100), ("uplink", "client", 2300)]
)
def test_the_timelines(name, sender, at_ms):
    air = Air()
    air.send(air.device(), at_ms, sender, 60)
    assert air.timeline(at_ms, at_ms + 1000) == lines(block(f"timeline: {name}"))


def test_the_diagram():
    assert block("diagram: rrc") == diagram()


def test_each_file_and_function_exists():
    places = re.findall(r"`(\w+/[\w/]+)\.py`(?: `([\w.]+)`)?", CHAPTER)
    assert len(places) > 30
    for path, name in places:
        module = import_module(f"{nbsim.__name__}.{path.replace('/', '.')}")
        assert reduce(getattr, filter(None, name.split(".")), module)
