import pickle
from pathlib import Path
from typing import Annotated, Literal

import pytest
from pydantic import Field, model_validator

from nbsim.config.settings import Settings, validate
from nbsim.config.yaml_text import parse_yaml
from nbsim.core.errors import InputError

FILE = Path("/scenarios/one.yaml")


class Window(Settings):
    low: int = 0
    high: int = 10

    @model_validator(mode="after")
    def _ordered(self):
        if self.low > self.high:
            raise ValueError("low is above high")
        return self


class Named(Settings):
    name: str


class Sample(Settings):
    count: int = Field(1, ge=1, le=100_000)
    wait_s: float = Field(0, ge=0)
    cap: Annotated[int, Field(ge=1)] | Literal["unlimited"] = 12
    level: Literal["CE0", "CE1"] | None = None
    tones: Literal[1, 3, 12] = 1
    label: str = ""
    fast: bool = False
    names: tuple[str, ...] = Field((), max_length=2)
    chain: Path | None = None
    window: Window = Window()
    parts: tuple[Named, ...] = ()


def sample(text):
    return validate(Sample, parse_yaml(text, FILE), "sample")


@pytest.mark.parametrize(
    ("key", "text", "meant"),
    [
        ("count", "010", 10),
        ("count", "1e3", 1000),
        ("count", "'20'", 20),
        ("count", "20.0", 20),
        ("wait_s", "1e-3", 0.001),
        ("wait_s", "1.250", 1.25),
        ("cap", "Unlimited", "unlimited"),
        ("level", "ce1", "CE1"),
        ("tones", "012", 12),
        ("label", "010", "010"),
        ("label", "off", "off"),
        ("fast", "Yes", True),
        ("names", "mqtt", ("mqtt",)),
        ("names", "", ()),
        ("chain", "keys/a.pem", Path("/scenarios/keys/a.pem")),
        ("chain", "~nobody-here/a.pem", Path("/scenarios/~nobody-here/a.pem")),
        ("window", "", Window()),
    ],
)
def test_values_mean_what_the_writer_meant(key, text, meant):
    value = getattr(sample(f"{key}: {text}"), key)
    assert value == meant
    assert type(value) is type(meant)


def test_text_forgets_its_place():
    assert [type(name) for name in sample("names: [a, b]").names] == [str, str]


@pytest.mark.parametrize(
    ("text", "key", "words"),
    [
        ("cuont: 1", "cuont", "unknown key. Did you mean count?"),
        ("wait: 1", "wait", "Did you mean wait_s?"),
        ("low: 1", "low", "Did you mean window.low?"),
        ("window: {count: 1}", "window.count", "top level"),
        ("window: {low: 1,5}", "window.5", "without commas"),
        ("window: {low: 11}", "window", "low is above high."),
        ("window: 3", "window", "expected a section of keys, not 3."),
        ("count: 0", "count", "expected a whole number from 1 to 100,000, not 0."),
        ("count: true", "count", "not true."),
        ("count: 2.5", "count", "whole number"),
        ("count: 10.000", "count", "could mean 10 or 10000"),
        ("count: 10 000", "count", "no gaps"),
        ("count:", "count", "has no value"),
        ("count: [1, 2]", "count", "not a list. To try several values"),
        ("wait_s: 1:30", "wait_s", "one number"),
        ("wait_s: 5 m", "wait_s", "Check the number and its unit"),
        ("wait_s: 1,5", "wait_s", "without commas"),
        ("wait_s: 95%", "wait_s", "its unit"),
        ("wait_s: NaN", "wait_s", "expected a number (at least 0), not NaN."),
        ("wait_s: 1e999", "wait_s", "not 1e999."),
        ("cap: lots", "cap", "a whole number (at least 1) or unlimited"),
        ("level: CE", "level", "Allowed: CE0, CE1."),
        ("tones: 2", "tones", "expected 1, 3 or 12, not 2."),
        ("fast: maybe", "fast", "true or false"),
        ("names: [a, b, c]", "names", "limit of 2"),
        ("parts: [{}]", "parts.name", "is missing"),
        ("parts: [{nmae: a}]", "parts.nmae", "Did you mean name?"),
    ],
)
def test_mistakes_are_told_in_plain_words(text, key, words):
    with pytest.raises(InputError) as caught:
        sample(f"# first line\n{text}")
    assert str(caught.value).startswith(f"{FILE}, line 2: sample.{key}: ")
    assert words in caught.value.problem


def test_a_message_stays_short_and_survives_the_trip_from_a_worker():
    with pytest.raises(InputError) as caught:
        sample("level: " + "x" * 100_000)
    assert len(str(caught.value)) < 200
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
