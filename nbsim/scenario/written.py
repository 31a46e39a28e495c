"""A scenario as it was written: the base, the cases and the axes, with overrides worked in."""

import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from nbsim.config.fields import Shape
from nbsim.config.units import quantity_in
from nbsim.config.yaml_text import merged, place_of
from nbsim.core.errors import InputError, shortened
from nbsim.scenario.changes import (
    Change,
    Changes,
    KeyPath,
    after,
    changes_in,
    point_changes,
    split_key,
)
from nbsim.scenario.draft import Draft, addressed
from nbsim.scenario.layout import (
    MAX_POINTS,
    WHOLE_SCENARIO_KEYS,
    Heading,
    names_model,
    shape_of,
)

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True, slots=True)
class Axis:
    """A key with the values that it takes. An override is an axis of one value, not echoed."""

    path: KeyPath
    values: Sequence[Any]
    swept: bool = True
    section: str = "sweep"
    """Or `conditions`, which only `advise` tells apart."""

    def changes(self) -> list[Changes]:
        return [point_changes(value, self.path) for value in self.values]

    def echoes(self) -> list[dict[str, Any]]:
        """What each value adds to the parameters of a point."""
        key, shape = ".".join(self.path), shape_of(Change(self.path, None).respelled().path)
        return [{key: _echo(value, shape, key)} if self.swept else {} for value in self.values]


@dataclass(frozen=True, slots=True)
class WrittenScenario:
    """A draft for each point is made from these parts."""

    heading: dict[str, Any] = field(default_factory=dict)
    base: Draft = field(default_factory=Draft)
    cases: dict[str, Changes] = field(default_factory=dict)
    axes: Sequence[Axis] = ()
    """They lie over the cases, and a later one over an earlier one."""

    def drafts(self) -> Iterator[Draft]:
        """One for each point. The last axis changes fastest."""
        self._refuse_too_many_points()
        axes = [list(zip(axis.echoes(), axis.changes(), strict=True)) for axis in self.axes]
        cases = [({"case": str(name)}, changes) for name, changes in self.cases.items()]
        for case, case_changes in cases or [({}, ())]:
            start = self.base.changed(case_changes)
            for steps in itertools.product(*axes):
                parameters, draft = dict(case), start
                for echo, changes in steps:
                    parameters |= echo
                    draft = draft.changed(changes)
                yield draft.labelled(parameters)

    def overridden(self, key: str, value: Any) -> "WrittenScenario":
        path = split_key(key)
        if path[0] in Heading.model_fields:
            heading = {key: each for key, each in self.heading.items() if value or (key,) != path}
            for step in reversed(path):
                value = {step: value}
            return replace(self, heading=merged(heading, value))
        if path[0] in ("sweep", "conditions"):
            return replace(self, axes=self._with_sweep(path, value))
        if path[0] == "cases":
            return replace(self, cases=self._with_cases(path, value))
        # Axes and cases that are left with no effect go, or they would mislabel the results.
        override = Axis(path, [value], swept=False)
        cases = {} if self._hides(override, list(self.cases.values())) else self.cases
        return replace(self, cases=cases, axes=self._with_axis(self.axes, override))

    def _with_sweep(self, path: KeyPath, value: Any) -> Sequence[Axis]:
        others = [
            axis
            for axis in self.axes
            if not axis.swept or after((axis.section, *axis.path), path) is None
        ]
        if not path[1:]:
            for axis in (new := _axes_in(value, path)):
                if any(old.swept and old.path == axis.path for old in others):
                    raise Change(axis.path, None).error("is in `sweep` and in `conditions`.")
            return [*others, *new]
        if value is None and len(others) < len(self.axes):
            return others
        axes = self.axes
        for axis in _axes_in(value, path):
            axes = self._with_axis(axes, axis)
        return axes

    def _with_axis(self, axes: Sequence[Axis], new: Axis) -> list[Axis]:
        if new.swept and any(old.swept and old.path == new.path for old in axes):
            return [new if old.swept and old.path == new.path else old for old in axes]
        return [*(old for old in axes if not (old.swept and self._hides(new, old.changes()))), new]

    def _with_cases(self, path: KeyPath, value: Any) -> dict[str, Changes]:
        if not path[1:]:
            if not isinstance(value, dict | None):
                problem = "expected named cases, as in `small: {devices.count: 5}`."
                raise Change(path, value).error(problem)
            return {name: _case(name, keys) for name, keys in (value or {}).items()}
        name, key = path[1], path[2:]
        for known in sorted(self.cases, key=len):
            if (rest := after(path[1:], known.split("."))) is not None:
                name, key = known, rest
        if key:
            added = Axis(key, [value])
            kept = [old for old in self.cases.get(name, ()) if not self._hides(added, [[old]])]
            return self.cases | {name: [*kept, *point_changes(value, key)]}
        if value is None and name in self.cases:
            return {other: changes for other, changes in self.cases.items() if other != name}
        return self.cases | {name: _case(name, value)}

    def _hides(self, axis: Axis, under: Sequence[Changes]) -> bool:
        """Whether each value of `axis` sets again all that the changes `under` it set."""
        names = list(self.base.groups)
        keys = {addressed(change.path, names) for changes in under for change in changes}
        return bool(keys) and all(
            _sets(changes, group, path, names) for changes in axis.changes() for group, path in keys
        )

    def _refuse_too_many_points(self) -> None:
        if math.prod(len(axis.values) for axis in self.axes) * (len(self.cases) or 1) > MAX_POINTS:
            written = [axis.path[0] for axis in self.axes if axis.swept] or list(self.cases)
            problem = f"gives more points than the limit of {MAX_POINTS:,}, all cases together."
            raise InputError(problem, ["sweep"], place_of(written[-1]))


@dataclass(frozen=True, slots=True)
class DerivedScenario(WrittenScenario):
    """Its drafts are nbsim's own, made from the user's to advise or to search."""

    derived: Sequence[Draft] = ()

    def drafts(self) -> Iterator[Draft]:
        return iter(self.derived)


def read_written(values: dict[str, Any]) -> WrittenScenario:
    """A file's values, sorted into its parts."""
    whole = [key for key in values if split_key(key)[0] in WHOLE_SCENARIO_KEYS]
    base = {key: values[key] for key in values if split_key(key)[0] not in WHOLE_SCENARIO_KEYS}
    written = WrittenScenario(base=Draft().changed(point_changes(base)))
    # `sweep` goes before `sweep.runs`, which it would replace.
    for key in sorted(whole, key=lambda key: "." in key):
        written = written.overridden(key, values[key])
    return written


def _axes_in(value: Any, path: KeyPath) -> list[Axis]:
    """The axes that `value` sets under `path`, which starts with their section."""
    axes = []
    for change in changes_in(value, path):
        is_empty = change.value in (None, [], {})
        if change.path[1:] and is_empty:
            raise change.error("has no values. List some, as in [5, 10], or remove the axis.")
        if change.path[1:]:
            values = change.value if isinstance(change.value, list) else [change.value]
            axes.append(Axis(change.path[1:], values, section=path[0]))
        elif not is_empty:
            raise change.error("expected keys with their values, as in `devices.count: [5, 10]`.")
    return axes


def _echo(value: Any, shape: Shape, name: str) -> Any:
    """The key decides whether `010` is a number or a name."""
    if isinstance(value, dict):
        return {str(key): _echo(each, shape.at(key.split(".")), key) for key, each in value.items()}
    if isinstance(value, list):
        return [_echo(item, shape.item or shape, name) for item in value]
    if value is None:
        return None
    if bool in shape.types and value.casefold() in _BOOLEANS:
        return _BOOLEANS[value.casefold()]
    number = None
    with suppress(ValueError):  # the settings say what is wrong
        number = quantity_in(value, name) if shape.takes_numbers or shape.choices else None
    return str(value) if number is None else number


def _case(name: str, values: Any) -> Changes:
    if not isinstance(values, dict | None):
        problem = "expected the keys that this case sets, as in `{devices.count: 5}`."
        raise InputError(problem, [f"cases.{shortened(name)}"], place_of(name))
    return point_changes(values)


def _sets(changes: Changes, group: str | None, path: KeyPath, names: Sequence[str]) -> bool:
    written = [key for each in changes if each.value != {} for key in (each.path, *each.replaces)]
    return any(
        # Another model keeps the edits of the one before it.
        owner in (None, group)
        and (path == start or (after(path, start) and not names_model(start)))
        for owner, start in (addressed(key, names) for key in written)
    )
