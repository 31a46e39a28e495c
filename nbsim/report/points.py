"""Ways to look through the points of a sweep."""

from collections.abc import Iterable
from numbers import Real
from typing import Protocol

from nbsim.report.words import label, without
from nbsim.scenario.report import PublishedValue
from nbsim.study.manifest import Json
from nbsim.study.summary import PointSummary, Summary


class Labelled(Protocol):
    """A point, or anything else that a case and swept values set apart from its like."""

    @property
    def parameters(self) -> Json: ...


def swept_keys(points: Iterable[Labelled]) -> list[str]:
    return list(dict.fromkeys(key for point in points for key in point.parameters))


def numeric_axis(points: list[PointSummary], wanted: str | None = None) -> str | None:
    """The swept key to draw along: the wanted one, or that with most values. Numbers only."""
    counts = {}
    for key in swept_keys(points):
        values = [point.parameters.get(key) for point in points]
        if all(isinstance(each, Real) and not isinstance(each, bool) for each in values):
            counts[key] = len(set(values))
    if wanted in swept_keys(points):
        return wanted if wanted in counts else None
    return max((key for key in counts if counts[key] > 1), key=counts.__getitem__, default=None)


def along(points: Iterable[PointSummary], key: str) -> dict[str, list[PointSummary]]:
    """The points that differ only in `key`, under the label of what they share."""
    series: dict[str, list[PointSummary]] = {}
    for point in points:
        series.setdefault(label(without(point.parameters, key)), []).append(point)
    return series


def is_among(swept: Json, cases: tuple[str, ...]) -> bool:
    return not cases or swept.get("case") in cases


def is_about(published: PublishedValue, swept: Json) -> bool:
    is_there = all(key in swept and _same(swept[key], at) for key, at in published.at.items())
    return is_there and is_among(swept, published.cases)


def sources_of(summaries: Iterable[Summary]) -> list[str]:
    """Where their sizes came from."""
    return list(dict.fromkeys(source for each in summaries for source in each.sizes.sources))


def _same(swept: object, written: str | float) -> bool:
    try:
        return float(str(swept)) == float(written)
    except ValueError:
        return str(swept).casefold() == str(written).casefold()
