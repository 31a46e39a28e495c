"""The unchecked values of one point, and how changes are laid over them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import NoneType
from typing import Any

from nbsim.config.mistakes import wrong_value
from nbsim.config.yaml_text import place_of
from nbsim.core.errors import InputError, Place, shortened, suggest
from nbsim.scenario.changes import Change, KeyPath, after, as_written, changes_in
from nbsim.scenario.layout import (
    GROUP,
    GROUP_SECTIONS,
    MAX_GROUPS,
    GroupKeys,
    names_model,
    shape_at,
)
from nbsim.scenario.point import Group

Values = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Draft:
    """A point before it is checked. Each key and value knows where it was written."""

    shared: Values = field(default_factory=dict)
    """Every top-level key but `devices`."""
    groups: dict[str, Values] = field(default_factory=lambda: {"": {}})
    """By name, each group's `devices` section and its own copy of the `GROUP_SECTIONS`."""
    parameters: Values = field(default_factory=dict)
    """Those that its point will have."""

    def changed(self, changes: Sequence[Change]) -> "Draft":
        """With `changes` laid over it: first those for all groups, then those for one."""
        general = [change for change in changes if change.path[0] != "devices"]
        inherited = [change for change in general if change.path[0] in GROUP_SECTIONS]
        shared = _laid_over(self.shared, general)
        groups = {name: _laid_over(values, inherited) for name, values in self.groups.items()}
        of_devices = []
        for change in changes:
            if change.path == ("devices",) and isinstance(change.value, list):
                groups = _listed_groups(change, shared)
            elif change.path == ("devices", "name"):
                groups = _renamed(groups, change)
            elif change.path[0] == "devices":
                of_devices.append(change)
        return Draft(shared, _changed_groups(groups, of_devices), self.parameters)

    def sections(self) -> Iterator[Values]:
        """For each group, all the sections as that group sees them."""
        return (self.shared | values for values in self.groups.values())

    def labelled(self, parameters: Mapping[str, Any]) -> "Draft":
        return replace(self, parameters=self.parameters | dict(parameters))

    def setting(self, values: Mapping[str, Any], groups: Iterable[Group] = ()) -> "Draft":
        """With these dotted keys set for each of `groups` or, without any, at the top level."""
        owners = [("devices", *group.name.split(".")) if group.name else () for group in groups]
        changes = [
            Change((*owner, *key.removeprefix("devices." if owner else "").split(".")), value)
            for owner in owners or [()]
            for key, value in as_written(values, Place("")).items()
        ]
        return self.changed(changes)

    def is_written(self, key: str, group: Group) -> bool:
        """Whether the user gave the dotted key a value, as that group sees it."""
        value: Any = self.shared | self.groups[group.name]
        for step in key.split("."):
            value = value.get(step) if isinstance(value, dict) else None
        return value is not None


def addressed(path: KeyPath, names: Sequence[str]) -> tuple[str | None, KeyPath]:
    """The group that a key names, if any, and the key as a scenario of that group alone has it."""
    if path[0] != "devices":
        return None, path
    group, rest = None, path[1:]
    for name in sorted(names, key=len):
        inner = after(path[1:], name.split("."))
        if inner or (inner is not None and name not in GroupKeys.model_fields):
            group, rest = name, inner
    return group, rest if rest and rest[0] in GROUP_SECTIONS else (path[0], *rest)


def _changed_groups(groups: dict[str, Values], changes: Sequence[Change]) -> dict[str, Values]:
    names = list(groups)
    by_group: dict[str | None, list[Change]] = {name: [] for name in (None, *names)}
    for change in changes:
        group, path = addressed(change.path, names)
        if group is None:
            _refuse_unknown_group(change.path[1:], names)
        by_group[group].append(Change(path, change.value))
    return {
        name: _laid_over(_laid_over(values, by_group[None]), by_group[name])
        for name, values in groups.items()
    }


def _refuse_unknown_group(path: KeyPath, names: Sequence[str]) -> None:
    keys = GroupKeys.model_fields
    if path[1:] and path[0] not in keys and path[1] in keys:
        hint = suggest(path[0], names) if any(names) else "Groups are a list, each with a `name`."
        problem = f"no group or key is named {shortened(path[0])}. {hint}"
        raise InputError(problem, ["devices"], place_of(path[0]))


def _listed_groups(listing: Change, shared: Values) -> dict[str, Values]:
    if not 1 <= len(listing.value) <= MAX_GROUPS:
        raise listing.error(f"expected 1 to {MAX_GROUPS} groups, not {len(listing.value):,}.")
    inherited = {key: value for key, value in shared.items() if key in GROUP_SECTIONS}
    groups: dict[str, Values] = {}
    for item in listing.value:
        if not isinstance(item, dict):
            problem = "a list here holds groups, such as `- {name: meters, count: 20}`."
            raise listing.error(f"{problem} To try several counts, sweep devices.count.")
        own = {key: value for key, value in item.items() if key != "name"}
        values = _changed_groups({"": inherited}, changes_in(own, listing.path))[""]
        name = item.get("name") or ""
        if not isinstance(name, str) or (not name and len(listing.value) > 1):
            place = place_of(next(iter(item), listing.path[0]))
            raise InputError("each group in a list needs a `name`.", ["devices"], place)
        if name in groups:
            problem = f"two groups are named {shortened(name)}."
            raise InputError(problem, ["devices.name"], place_of(name))
        groups[name] = values
    return groups


def _renamed(groups: dict[str, Values], change: Change) -> dict[str, Values]:
    if len(groups) > 1:
        raise change.error("several groups cannot have one name.")
    if not isinstance(change.value, str):
        raise change.error(wrong_value(change.value, GROUP.at(["name"])))
    [values] = groups.values()
    return {change.value: values}


def _laid_over(values: Values, changes: Sequence[Change]) -> Values:
    for change in changes:
        for path in change.replaces:
            values = _without(values, path)
    for change in changes:
        shape, value = shape_at(change.path), change.value
        if shape.section and value is None and NoneType not in shape.types:
            value = {}
        if shape.section and not isinstance(value, dict | None):
            raise change.error(wrong_value(value, shape))
        if names_model(change.path[:2]):
            values = _with_model(values, change)
        else:
            values = _with(values, change.path, value)
    return values


def _with_model(values: Values, change: Change) -> Values:
    """An edited model is a section like a model file, with its name under `based_on`."""
    key, inner = change.path[:2], change.path[2:]
    old = (values.get(key[0]) or {}).get(key[1])
    if not (inner or isinstance(old, dict)):
        return _with(values, key, change.value)
    model = old if isinstance(old, dict) else {"based_on": old}
    return _with(values, key, _with(model, inner or ("based_on",), change.value))


def _with(values: Values, path: KeyPath, value: Any) -> Values:
    """A copy, so that drafts can share what they have in common."""
    key, old = path[0], values.get(path[0])
    if path[1:]:
        value = _with(old if isinstance(old, dict) else {}, path[1:], value)
    elif value == {} and isinstance(old, dict):
        return values
    # The old key goes too, since a key knows the line on which it was written.
    return _without(values, (key,)) | {key: value}


def _without(values: Values, path: KeyPath) -> Values:
    if not path[1:]:
        return {key: value for key, value in values.items() if key != path[0]}
    inner = values.get(path[0])
    return values | {path[0]: _without(inner, path[1:])} if isinstance(inner, dict) else values
