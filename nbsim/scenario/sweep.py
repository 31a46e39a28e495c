"""The axes of a sweep, and their values as the results echo them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nbsim.config.fields import Shape
from nbsim.config.yaml_text import number_in
from nbsim.scenario.changes import Change, KeyPath, changes_in
from nbsim.scenario.layout import GROUP, SCENARIO, WHOLE_SCENARIO_KEYS

Layer = Sequence[Change]
"""Changes that are made together: those of a case, or of one value of an axis."""

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True, slots=True)
class Axis:
    """A key with the values that it takes. An override is an axis of one value, not echoed."""

    path: KeyPath
    values: Sequence[Any]
    swept: bool = True

    def layers(self) -> list[Layer]:
        return [layer_of(value, self.path) for value in self.values]

    def echoes(self) -> list[dict[str, Any]]:
        """What each value adds to the parameters of a point."""
        key, shape = ".".join(self.path), _shape_of(self.path)
        return [{key: _echo(value, shape)} if self.swept else {} for value in self.values]


def axes_in(value: Any, path: KeyPath) -> list[Axis]:
    """The axes that `value` sets under `path`, which starts with `sweep`."""
    axes = []
    for change in changes_in(value, path):
        is_empty = change.value in (None, [], {})
        if change.path[1:] and is_empty:
            raise change.error("has no values. List some, as in [5, 10], or remove the axis.")
        if change.path[1:]:
            values = change.value if isinstance(change.value, list) else [change.value]
            axes.append(Axis(change.path[1:], values))
        elif not is_empty:
            raise change.error("expected keys with their values, as in `devices.count: [5, 10]`.")
    return axes


def layer_of(value: Any, path: KeyPath = ()) -> Layer:
    """What `value` changes in a point."""
    changes = changes_in(value, path)
    for change in changes:
        if change.path[0] in WHOLE_SCENARIO_KEYS:
            raise change.error("belongs to the whole scenario; a case or an axis cannot set it.")
    return changes


def _shape_of(path: KeyPath) -> Shape:
    if path[0] != "devices":
        return SCENARIO.at(path)
    after_any_name = (GROUP.at(path[start:]) for start in range(1, len(path)))
    return next((shape for shape in after_any_name if shape.words), GROUP)


def _echo(value: Any, shape: Shape) -> Any:
    """The key decides whether `010` is a number or a name."""
    if isinstance(value, dict):
        return {str(key): _echo(inner, shape.at(key.split("."))) for key, inner in value.items()}
    if isinstance(value, list):
        return [_echo(item, shape.item or shape) for item in value]
    if value is None:
        return None
    if bool in shape.types and value.casefold() in _BOOLEANS:
        return _BOOLEANS[value.casefold()]
    number = number_in(value) if shape.takes_numbers or shape.choices else None
    return str(value) if number is None else number
