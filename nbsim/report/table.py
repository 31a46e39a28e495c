"""A table as text, for the terminal and the page alike."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from nbsim.report.points import swept_keys
from nbsim.report.words import NOTHING, as_typed, label, short_key
from nbsim.study.manifest import Json

_MOST_KEY_COLUMNS = 2

Row = TypeVar("Row")
Formatter = Callable[[Row], str]
"""Writes one column's entry for a row."""
Cell = Formatter[Json]


@dataclass(frozen=True)
class Table:
    title: str
    headers: list[str]
    rows: list[list[str]]
    text_columns: int = 1
    """How many columns, from the left, hold words. The others hold numbers."""
    notes: list[str] = field(default_factory=list)


def point_table(
    title: str, points: list[Any], columns: Mapping[str, Formatter[Any]], notes: list[str]
) -> Table:
    """One row for each point: what sets it apart, then `columns`. No columns, no rows."""
    labels = [p if isinstance(p, dict) else {"parameters": p.parameters} for p in points]
    keys = swept_keys(labels)
    names: dict[str, Cell] = {key: _parameter(key) for key in keys}
    if len(set(keys) - {"group"}) > _MOST_KEY_COLUMNS:
        names = {"point": lambda point: label(point["parameters"])}
    rows = [
        [*(name(each) for name in names.values()), *(cell(point) for cell in columns.values())]
        for each, point in zip(labels, points, strict=True)
        if columns
    ]
    return Table(title, [*_headers(list(names)), *columns], rows, len(names), notes)


def with_groups(points: list[Json]) -> list[Json]:
    """Each point and then, as points of their own, its groups if it has several."""
    rows = []
    for point in points:
        is_split = len(point["groups"]) > 1
        groups = {"(all)": point, **point["groups"]} if is_split else {}
        rows += [
            figures | {"parameters": point["parameters"] | {"group": name}}
            for name, figures in groups.items()
        ] or [point]
    return rows


def _headers(keys: list[str]) -> list[str]:
    short = [short_key(key) for key in keys]
    return short if len(set(short)) == len(keys) else keys


def _parameter(key: str) -> Cell:
    return lambda point: as_typed(point["parameters"].get(key, NOTHING))
