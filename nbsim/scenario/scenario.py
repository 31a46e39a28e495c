"""Loads a scenario, and checks every one of its points."""

import os
from collections.abc import Mapping, Sequence
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from nbsim.config.models import DATA_FOLDER
from nbsim.config.settings import validate
from nbsim.config.yaml_text import read_yaml
from nbsim.core.errors import InputError, Place, suggest
from nbsim.scenario.changes import as_written
from nbsim.scenario.compose import Composer
from nbsim.scenario.draft import Draft
from nbsim.scenario.fleets import CELL
from nbsim.scenario.layout import MAX_POINTS, MAX_RUNS_IN_ALL, Heading
from nbsim.scenario.places import locate, with_later_mistakes
from nbsim.scenario.point import Group, Point
from nbsim.scenario.resolved import resolve
from nbsim.scenario.written import DerivedScenario, WrittenScenario, read_written

_POINTS_CHECKED_AGAIN = 200  # after a mistake, so that the message still comes at once


class Scenario:
    """What to simulate. Make one with `load_scenario`."""

    def __init__(self, written: WrittenScenario, path: Path | None) -> None:
        self._written = written
        self._path = path
        heading = validate(Heading, written.heading)
        self.name = heading.name or (path.stem if path else "scenario")
        self.description = (heading.description or "").strip()
        self.report = heading.report
        self._candidates = heading.candidates
        composer = Composer()
        self._points, groups, runs = list[Point](), 0, 0
        for point in (
            p for each in written.drafts() for p in composer.points(each.parameters, each)
        ):
            self._points.append(point)
            groups, runs = groups + len(point.groups), runs + point.runs
            if groups > MAX_POINTS:
                problem = f"over the limit of {MAX_POINTS:,} points, each cell and group being one."
                raise self.locate(InputError(problem, ["devices"]))
            if runs > MAX_RUNS_IN_ALL:
                problem = f"over the limit of {MAX_RUNS_IN_ALL:,}, all points together."
                raise self.locate(InputError(problem, ["runs"]))

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}, points: {len(self._points)}>"

    def points(self) -> list[Point]:
        """Each case in turn, on the product of the axes. The last axis changes fastest."""
        return list(self._points)

    def with_overrides(self, overrides: Mapping[str, Any]) -> "Scenario":
        """A copy with other values for some dotted keys, as in `load_scenario`."""
        return Scenario(_overridden(self._written, overrides), self._path)

    def resolved(self) -> dict[str, Any]:
        """All that decides the results, as values that JSON can hold."""
        return {"name": self.name, **resolve(self._points)}

    def locate(self, error: InputError) -> InputError:
        """`error` from a lower layer, with the file and line of the key that it blames."""
        drafts = (values for draft in self._written.drafts() for values in draft.sections())
        return locate(locate(error, [self._written.heading]), drafts)


def load_scenario(
    source: str | PathLike[str] | Mapping[str, Any] | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Scenario:
    """The scenario in a file, of a shipped name, or in a dict; with None, the defaults.

    `overrides` maps dotted keys to values, which win over the cases and the sweep. Raises
    `InputError` if any point is wrong.
    """
    if source is None or isinstance(source, Mapping):
        path, values = None, as_written(source or {}, Place(""))
    else:
        path = _find(os.fspath(source))
        values = read_yaml(path)
    changes = as_written(overrides or {}, Place("overrides"))

    def check(parts: list[Any]) -> Scenario:
        written = _overridden(read_written(parts[0]), parts[1])
        drafts = list(islice(written.drafts(), _POINTS_CHECKED_AGAIN))
        return Scenario(DerivedScenario(written.heading, derived=drafts), path)

    try:
        return Scenario(_overridden(read_written(values), changes), path)
    except InputError as error:
        raise with_later_mistakes(error, [values, changes], check) from None


def shipped_scenarios() -> dict[str, Path]:
    """The files in `configs/`, by name."""
    return {path.stem: path for path in sorted((DATA_FOLDER / "configs").glob("*.yaml"))}


def foreground(point: Point) -> list[Group]:
    """The groups that a point's figures and limits are about."""
    return [group for group in point.groups if not group.devices.background] or [*point.groups]


def drafts_of(scenario: Scenario) -> list[Draft]:
    """For nbsim's own layers: one for each of its points, and so for each cell of a fleet."""
    composer, drafts = Composer(), []
    for draft in scenario._written.drafts():
        for point in composer.points(draft.parameters, draft):
            cell = {key: name for key, name in point.parameters.items() if key == CELL}
            drafts.append(draft.labelled(point.parameters).setting(cell))
    return drafts


def candidates_of(scenario: Scenario) -> str:
    """For nbsim's own layers: the name or path of what `advise` tries."""
    return scenario._candidates


def axes_of(scenario: Scenario) -> dict[str, str]:
    """For nbsim's own layers: each swept key, and whether it is in `sweep` or in `conditions`."""
    return {".".join(axis.path): axis.section for axis in scenario._written.axes if axis.swept}


def scenario_of(scenario: Scenario, drafts: Sequence[Draft]) -> Scenario:
    """For nbsim's own layers: with these points in place of its own."""
    return Scenario(DerivedScenario(scenario._written.heading, derived=drafts), scenario._path)


def _find(name: str) -> Path:
    path, shipped = Path(name), shipped_scenarios()
    try:
        # A folder does not count: the results of `study` may well lie in one of that name.
        if path.exists() and not path.is_dir():
            return path
        if name.casefold() in shipped:
            return shipped[name.casefold()]
        hint = suggest(name, [*shipped, *map(str, path.parent.glob("*.y*ml"))])
        found = "this is a folder" if path.is_dir() else "there is no such file"
        problem = f"{found}, and no shipped scenario has this name. {hint}"
    except OSError as error:
        problem = f"cannot read the file: {error.strerror}."
    raise InputError(problem, place=Place(path))


def _overridden(written: WrittenScenario, overrides: Mapping[str, Any]) -> WrittenScenario:
    for key, value in as_written(overrides, Place("overrides")).items():
        written = written.overridden(key, value)
    return written
