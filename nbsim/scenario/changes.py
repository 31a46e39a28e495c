"""Whatever sets a key, be it the file, a case, an axis or `--set`, as a flat list of changes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Number
from os import PathLike
from typing import Any

from nbsim.config.units import respelled
from nbsim.config.yaml_text import (
    MAX_DEPTH,
    MAX_VALUES,
    Text,
    number_in,
    parse_yaml,
    place_of,
    repeated,
)
from nbsim.core.errors import InputError, Place, shortened
from nbsim.device.settings import SIGNAL_KEYS
from nbsim.handshake.settings import ALTERNATIVES
from nbsim.scenario.layout import WHOLE_SCENARIO_KEYS, shape_of

KeyPath = tuple[str, ...]

_ALTERNATIVES = (*ALTERNATIVES, SIGNAL_KEYS)


@dataclass(frozen=True, slots=True)
class Change:
    """A value for a key. It is a mapping only if it is an empty one."""

    path: KeyPath
    value: Any

    @property
    def key(self) -> str:
        return ".".join(self.path)

    @property
    def replaces(self) -> list[KeyPath]:
        """Keys that say the same thing another way, and so give way to this one."""
        is_in_placement = self.path[-2:-1] == ("placement",)
        *section, name = self.path[:-1] if is_in_placement else self.path
        rivals = [other for keys in _ALTERNATIVES if name in keys for other in keys]
        if is_in_placement:
            rivals.remove(name)  # its other keys stay
        elif name == "fleet":
            rivals.append("count")
        return [] if self.value is None else [(*section, other) for other in rivals]

    def respelled(self) -> "Change":
        """Under the key's own name, if it was written in another unit."""
        owner = shape_of(self.path[:-1]).section
        key, value = respelled(self.path[-1], self.value, owner.model_fields if owner else ())
        return Change((*self.path[:-1], key), value)

    def error(self, problem: str) -> InputError:
        place = place_of(self.path[-1]) if self.path else place_of(self.value)
        return InputError(problem, [shortened(self.key)], place)


Changes = Sequence[Change]
"""Those that are made together: of a case, or of one value of an axis."""


def changes_in(value: Any, path: KeyPath = ()) -> list[Change]:
    """What `value` sets under `path`. Dotted and nested keys mean the same."""
    changes: dict[KeyPath, Change] = {}
    for change in _flattened(value, path):
        if change.path in changes:
            raise change.error(repeated(changes[change.path].path[-1]))
        changes[change.path] = change
    return list(changes.values())


def point_changes(value: Any, path: KeyPath = ()) -> Changes:
    """What `value` changes in a point."""
    changes = changes_in(value, path)
    for change in changes:
        if change.path[0] in WHOLE_SCENARIO_KEYS:
            raise change.error("belongs to the whole scenario; a case or an axis cannot set it.")
    return changes


def split_key(key: str) -> KeyPath:
    """The parts of a dotted key, each with the key's place. A number, such as 3.75, stays whole."""
    parts = key.split(".") if number_in(key) is None else [key]
    if not all(parts) or len(parts) > MAX_DEPTH:
        problem = "not a key. Write names with one dot between them, as in devices.count."
        raise InputError(problem, [shortened(key) or '""'], place_of(key))
    return tuple(Text(part, place_of(key)) for part in parts)


def after(path: KeyPath, prefix: Sequence[str]) -> KeyPath | None:
    """What follows `prefix` in `path`, or None if `path` does not start with it."""
    return path[len(prefix) :] if path[: len(prefix)] == tuple(prefix) else None


def parse_overrides(assignments: Iterable[str]) -> dict[str, Any]:
    """The overrides that the flags `--set KEY=VALUE` stand for. Each value is YAML."""
    overrides: dict[str, Any] = {}
    for assignment in assignments:
        key, equals, value = (part.strip() for part in assignment.partition("="))
        if not key or not equals:
            problem = f"expected KEY=VALUE, as in devices.count=20, not {shortened(assignment)}."
            raise InputError(problem, place=Place("--set"))
        overrides.pop(key, None)
        try:
            overrides[Text(key, Place("--set"))] = parse_yaml(value, "--set")
        except InputError as error:
            raise InputError(error.problem, [shortened(key)], error.place) from None
    return overrides


def as_written(values: Mapping[str, Any], place: Place) -> dict[str, Any]:
    """Python values as if they were read from a file, so that the same rules hold for both."""
    budget = iter(range(MAX_VALUES))

    def written(value: Any, key: str, depth: int) -> Any:
        if depth > MAX_DEPTH or next(budget, None) is None:
            problem = f"over the limit of {MAX_DEPTH} levels or {MAX_VALUES:,} values."
            raise InputError(problem, [key], place)
        if hasattr(value, "tolist"):  # NumPy's arrays and scalars
            value = value.tolist()
        if value is None or isinstance(value, Text):
            return value
        if isinstance(value, str | PathLike) and "\0" not in str(value):
            return Text(str(value), replace(place))
        if isinstance(value, Number):
            return Text(str(value).lower(), replace(place))
        if isinstance(value, Mapping):
            return {
                Text(str(name), place_of(name) or replace(place)): written(
                    inner, str(name), depth + 1
                )
                for name, inner in value.items()
            }
        if isinstance(value, list | tuple | range):
            return [written(item, key, depth + 1) for item in value]
        problem = f"expected text, a number, a list or a dict, not {shortened(repr(value))}."
        raise InputError(problem, [key], place)

    return dict(written(values, "", 0))


def _flattened(value: Any, path: KeyPath) -> Iterator[Change]:
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from _flattened(inner, (*path, *split_key(key)))
    elif path:
        yield Change(path, value).respelled()
