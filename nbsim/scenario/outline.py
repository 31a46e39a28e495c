"""A scenario as it was written: the base, the cases and the axes, with overrides worked in."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from nbsim.config.yaml_text import merged, place_of
from nbsim.core.errors import InputError, shortened
from nbsim.scenario.changes import Change, KeyPath, after, split_key
from nbsim.scenario.draft import Draft, addressed
from nbsim.scenario.layout import MAX_POINTS, WHOLE_SCENARIO_KEYS, Heading
from nbsim.scenario.sweep import Axis, Layer, axes_in, layer_of


@dataclass(frozen=True, slots=True)
class Outline:
    heading: dict[str, Any] = field(default_factory=dict)
    base: Draft = field(default_factory=Draft)
    cases: dict[str, Layer] = field(default_factory=dict)
    axes: Sequence[Axis] = ()
    """They lie over the cases, and a later one over an earlier one."""

    def drafts(self) -> Iterator[tuple[dict[str, Any], Draft]]:
        """The parameters and the values of each point. The last axis changes fastest."""
        self._refuse_too_many_points()
        axes = [list(zip(axis.echoes(), axis.layers(), strict=True)) for axis in self.axes]
        cases = [({"case": str(name)}, layer) for name, layer in self.cases.items()]
        for case, case_layer in cases or [({}, ())]:
            start = self.base.changed(case_layer)
            for steps in itertools.product(*axes):
                parameters, draft = dict(case), start
                for echo, layer in steps:
                    parameters |= echo
                    draft = draft.changed(layer)
                yield parameters, draft

    def overridden(self, key: str, value: Any) -> "Outline":
        path = split_key(key)
        if path[0] in Heading.model_fields:
            for step in reversed(path):
                value = {step: value}
            return replace(self, heading=merged(self.heading, value))
        if path[0] == "sweep":
            return replace(self, axes=self._with_sweep(path, value))
        if path[0] == "cases":
            return replace(self, cases=self._with_cases(path, value))
        # Axes and cases that are left with no effect go, or they would mislabel the results.
        override = Axis(path, [value], swept=False)
        cases = {} if self._hides(override, list(self.cases.values())) else self.cases
        return replace(self, cases=cases, axes=self._with_axis(self.axes, override))

    def _with_sweep(self, path: KeyPath, value: Any) -> Sequence[Axis]:
        others = [
            axis for axis in self.axes if not axis.swept or after(axis.path, path[1:]) is None
        ]
        if not path[1:]:
            return [*others, *axes_in(value, path)]
        if value is None and len(others) < len(self.axes):
            return others
        axes = self.axes
        for axis in axes_in(value, path):
            axes = self._with_axis(axes, axis)
        return axes

    def _with_axis(self, axes: Sequence[Axis], new: Axis) -> list[Axis]:
        if new.swept and any(old.swept and old.path == new.path for old in axes):
            return [new if old.swept and old.path == new.path else old for old in axes]
        return [*(old for old in axes if not (old.swept and self._hides(new, old.layers()))), new]

    def _with_cases(self, path: KeyPath, value: Any) -> dict[str, Layer]:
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
            return self.cases | {name: [*kept, *layer_of(value, key)]}
        if value is None and name in self.cases:
            return {other: layer for other, layer in self.cases.items() if other != name}
        return self.cases | {name: _case(name, value)}

    def _hides(self, axis: Axis, under: Sequence[Layer]) -> bool:
        """Whether each value of `axis` sets again all that the layers `under` it set."""
        names = list(self.base.groups)
        keys = {addressed(change.path, names) for layer in under for change in layer}
        return bool(keys) and all(
            _sets(layer, group, path, names) for layer in axis.layers() for group, path in keys
        )

    def _refuse_too_many_points(self) -> None:
        if math.prod(len(axis.values) for axis in self.axes) * (len(self.cases) or 1) > MAX_POINTS:
            written = [axis.path[0] for axis in self.axes if axis.swept] or list(self.cases)
            problem = f"gives more points than the limit of {MAX_POINTS:,}, all cases together."
            raise InputError(problem, ["sweep"], place_of(written[-1]))


def read_outline(values: dict[str, Any]) -> Outline:
    """The outline of a file's values."""
    whole = [key for key in values if split_key(key)[0] in WHOLE_SCENARIO_KEYS]
    base = {key: values[key] for key in values if split_key(key)[0] not in WHOLE_SCENARIO_KEYS}
    outline = Outline(base=Draft().changed(layer_of(base)))
    # `sweep` goes before `sweep.runs`, which it would replace.
    for key in sorted(whole, key=lambda key: "." in key):
        outline = outline.overridden(key, values[key])
    return outline


def _case(name: str, values: Any) -> Layer:
    if not isinstance(values, dict | None):
        problem = "expected the keys that this case sets, as in `{devices.count: 5}`."
        raise InputError(problem, [f"cases.{shortened(name)}"], place_of(name))
    return layer_of(values)


def _sets(layer: Layer, group: str | None, path: KeyPath, names: Sequence[str]) -> bool:
    written = [key for each in layer if each.value != {} for key in (each.path, *each.replaces)]
    return any(
        owner in (None, group) and after(path, start) is not None
        for owner, start in (addressed(key, names) for key in written)
    )
