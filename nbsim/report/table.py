"""A table as text, for the terminal and the page alike."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from nbsim.report.points import Labelled, swept_keys
from nbsim.report.words import NOTHING, as_typed, label, short_key
from nbsim.study.summary import PointSummary, Summary

_MOST_KEY_COLUMNS = 2

Row = TypeVar("Row", bound=Labelled)
Formatter = Callable[[Row], str]
"""Writes one column's entry for a row."""


@dataclass(frozen=True)
class Table:
    """One without rows is not shown."""

    title: str
    headers: list[str]
    rows: list[list[str]]
    text_columns: int = 1
    """How many columns, from the left, hold words. The others hold numbers."""
    notes: list[str] = field(default_factory=list)


def point_table(
    title: str, points: Sequence[Row], columns: Mapping[str, Formatter[Row]], notes: list[str]
) -> Table:
    """One row for each point: what sets it apart, then `columns`. No columns, no rows."""
    keys = swept_keys(points)
    names = {key: _parameter(key) for key in keys}
    if len(set(keys) - {"group"}) > _MOST_KEY_COLUMNS:
        names = {"point": lambda point: label(point.parameters)}
    formatters = [*names.values(), *columns.values()]
    rows = [[entry(point) for entry in formatters] for point in points if columns]
    return Table(title, [*_headers(list(names)), *columns], rows, len(names), notes)


def known_columns(
    columns: Mapping[str, Formatter[Row]], rows: Sequence[Row], blank: str = NOTHING
) -> dict[str, Formatter[Row]]:
    """Without those that are `blank` in every row."""
    return {name: entry for name, entry in columns.items() if set(map(entry, rows)) != {blank}}


def with_groups(points: list[PointSummary]) -> list[Summary]:
    """Each point and then, as rows of their own, its groups if it has several."""
    rows: list[Summary] = []
    for point in points:
        groups = {"(all)": point, **point.groups} if len(point.groups) > 1 else {}
        rows += [
            replace(summary, parameters=point.parameters | {"group": name})
            for name, summary in groups.items()
        ] or [point]
    return rows


def _headers(keys: list[str]) -> list[str]:
    short = [short_key(key) for key in keys]
    return short if len(set(short)) == len(keys) else keys


def _parameter(key: str) -> Formatter[Labelled]:
    return lambda point: as_typed(point.parameters.get(key, NOTHING))
