"""The lab's controls, and the scenario that a choice of them stands for."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from nbsim.config.models import shipped_models
from nbsim.core.errors import InputError
from nbsim.crypto.algorithms import known_algorithms
from nbsim.radio.technologies import COVERAGE_CLASSES, RADIOS
from nbsim.radio.technology import Radio
from nbsim.scenario.cells import read_cell

CONTENT: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("content.yaml").read_bytes())


class Option(NamedTuple):
    value: str
    text: str
    group: str = ""
    note: str = ""
    """Shown while it is chosen."""


@dataclass(frozen=True)
class Control:
    """Sets one key of the scenario: to one of `options`, or to a number within `span`."""

    key: str
    label: str
    hint: str
    default: str = ""
    """An empty value leaves the key out."""
    options: tuple[Option, ...] = ()
    span: tuple[int, int] | None = None
    named: str = "{}"
    """Its value, in the scenario's name."""

    def read(self, text: str) -> Any:
        """The text comes from an address, so it must never get to name a file."""
        if text in (self.default, *(option.value for option in self.options)):
            return yaml.safe_load(text)
        if self.span is None:
            raise InputError(f"{self.label}: the lab has no such choice.")
        with suppress(ValueError):
            if self.span[0] <= (value := float(text)) <= self.span[1]:
                return int(value) if value.is_integer() else value
        raise InputError(f"{self.label}: give a number from {self.span[0]} to {self.span[1]}.")


@cache
def controls() -> dict[str, Control]:
    listed = {
        "cell.model": _cells(),
        "handshake.key_exchange": _algorithms(are_signatures=False),
        "handshake.signature": _algorithms(are_signatures=True),
        "devices.coverage": (Option(name, name) for name in COVERAGE_CLASSES),
    }
    made = {}
    for key, given in CONTENT["controls"].items():
        written = (Option(*each) for each in given.get("options", {}).items())
        made[key] = Control(key, **given | {"options": tuple(listed.get(key, written))})
    return made


def chosen_values(query: Mapping[str, str]) -> dict[str, Any]:
    """By key. A control that means nothing beside the others is left out."""
    values = {key: each.read(query.get(key, each.default)) for key, each in controls().items()}
    has_levels = _radio(values["cell.model"]).coverage_classes
    if not has_levels or values["devices.coupling_loss_db"] is not None:
        del values["devices.coverage"]
    return values


def scenario_yaml(values: Mapping[str, Any]) -> str:
    scenario: dict[str, Any] = {"sizes": "recorded"}
    words = []
    for key, value in values.items():
        control, (section, _, name) = controls()[key], key.rpartition(".")
        if value is not None:
            (scenario.setdefault(section, {}) if section else scenario)[name] = value
            if control.named and (key in CONTENT["always_named"] or str(value) != control.default):
                words.append(control.named.format(value, s="s" * (value != 1)))
    return yaml.safe_dump({"name": ", ".join(words), **scenario}, sort_keys=False, width=1000)


@cache
def _radio(model: str) -> type[Radio]:
    return RADIOS[read_cell({"model": model}).settings.technology]


def _cells() -> Iterator[Option]:
    for name in shipped_models("cells"):
        title, note = _radio(name).title, read_cell({"model": name}).settings.description
        yield Option(name, f"{title}: {name}", title, f"{note}.")


def _algorithms(are_signatures: bool) -> list[Option]:
    options = []
    for each in known_algorithms():
        if (each.kind == "signature") == are_signatures and each.output_bytes:
            safety = "Post-quantum" if each.quantum_safe else "Classical"
            safety = "Hybrid" if len(each.parts) > 1 else safety
            group = f"{'Common' if each.name in CONTENT['common'] else 'Other'}: {safety.lower()}"
            key, output = f"{each.public_key_bytes:,}", f"{each.output_bytes:,} B"
            note = f"{safety}. Key {key} B, {'signature' if are_signatures else 'reply'} {output}."
            options.append(Option(each.name, f"{each.name} ({key} + {output})", group, note))
    return options
