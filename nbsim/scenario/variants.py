"""Points that nbsim derives from the user's own, to advise or to search."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from nbsim.core.errors import Place
from nbsim.scenario.changes import Change, as_written
from nbsim.scenario.compose import Composer
from nbsim.scenario.draft import Draft
from nbsim.scenario.fleets import CELL
from nbsim.scenario.outline import Outline
from nbsim.scenario.point import Group, Point
from nbsim.scenario.scenario import Scenario


@dataclass(frozen=True, slots=True)
class Variant:
    """A point before it is checked."""

    parameters: dict[str, Any]
    draft: Draft

    def checked(self, composer: Composer) -> Point:
        """Without its parameters, so that points with the same settings are equal."""
        return next(composer.points({}, self.draft))

    def labelled(self, parameters: Mapping[str, Any]) -> "Variant":
        return replace(self, parameters=self.parameters | dict(parameters))

    def setting(self, values: Mapping[str, Any], groups: Iterable[Group] = ()) -> "Variant":
        """With these dotted keys set for each of `groups` or, without any, at the top level."""
        owners = [("devices", *group.name.split(".")) if group.name else () for group in groups]
        changes = [
            Change((*owner, *key.removeprefix("devices." if owner else "").split(".")), value)
            for owner in owners or [()]
            for key, value in as_written(values, Place("")).items()
        ]
        return replace(self, draft=self.draft.changed(changes))

    def is_written(self, key: str, group: Group) -> bool:
        """Whether the user gave the dotted key a value, as that group sees it."""
        value: Any = self.draft.shared | self.draft.groups[group.name]
        for step in key.split("."):
            value = value.get(step) if isinstance(value, dict) else None
        return value is not None


@dataclass(frozen=True, slots=True)
class _Listed(Outline):
    variants: Sequence[Variant] = ()

    def drafts(self) -> Iterator[tuple[dict[str, Any], Draft]]:
        return ((variant.parameters, variant.draft) for variant in self.variants)


def variants_of(scenario: Scenario) -> list[Variant]:
    """One for each of its points, and so for each cell of a fleet."""
    composer, variants = Composer(), []
    for parameters, draft in scenario._outline.drafts():
        for point in composer.points(parameters, draft):
            cell = {key: name for key, name in point.parameters.items() if key == CELL}
            variants.append(Variant(point.parameters, draft).setting(cell))
    return variants


def scenario_of(scenario: Scenario, variants: Sequence[Variant]) -> Scenario:
    """With these points in place of its own."""
    return Scenario(_Listed(scenario._outline.heading, variants=variants), scenario._path)


def foreground(point: Point) -> list[Group]:
    """The groups that a point's figures and limits are about."""
    return [group for group in point.groups if not group.devices.background] or [*point.groups]
