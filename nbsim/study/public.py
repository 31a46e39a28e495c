"""Typed results as the dicts that the API returns and `--json` prints. Keys and order are fixed."""

from collections.abc import Iterable, Iterator

from pydantic_core import to_jsonable_python as plain

from nbsim.handshake.support import Support
from nbsim.study.advice.candidate import Ranked
from nbsim.study.manifest import Json
from nbsim.study.search import ANSWER_KEYS, Capacity
from nbsim.study.sizes import SizesByGroup, common
from nbsim.study.summary import PointSummary, Summary


def point_json(point: PointSummary) -> Json:
    verdict = point.verdict
    return {
        "parameters": point.parameters,
        **(capacity_json(point.capacity) if point.capacity else {}),
        **_brief_sizes(point.sizes),
        "runs": point.runs,
        **plain(point.network),
        **_figures(point),
        "passes": verdict.passes,
        "reasons": verdict.reasons,
        "unmet_limits": [{"limit": m.limit, "shortfall": m.shortfall} for m in verdict.misses],
        "support": support_json(point.support),
        "missed_by": point.missed_by,
        "groups": {
            name: _brief_sizes(group.sizes) | _figures(group)
            for name, group in point.groups.items()
        },
    }


def ranked_json(ranked: Ranked) -> Json:
    """A point of `nbsim advise`."""
    first = ranked.candidate.first_handshake
    conditions = [
        point_json(each.point) | {"point": each.point.index} for each in ranked.conditions
    ]
    return point_json(ranked.point) | {
        **({"conditions": conditions} if conditions else {}),
        "point": ranked.point.index,
        "first_handshake": first.index if first else None,
        "rank": ranked.rank,
        "timeout_s": ranked.timeout_s,
        "objective": plain(ranked.figure),
        "tied_with_best": ranked.tied_with_best,
        "tied_with_previous": ranked.tied_with_previous,
    }


def support_json(ends: Iterable[Support]) -> list[Json]:
    return [plain(end) | {"supports": end.supports} for end in ends]


def capacity_json(capacity: Capacity) -> Json:
    """What `nbsim capacity` adds to a point. The manifest keeps the same, for `Capacity.read`."""
    return {
        ANSWER_KEYS[capacity.find]: capacity.answer,
        "search_limit_reached": capacity.is_at_limit,
        "surely_met_at": capacity.surely_met_at,
        "surely_missed_at": capacity.surely_missed_at,
        "probes": [
            {capacity.find: each.level, "share": each.share, "meets": each.meets}
            for each in capacity.attempts
        ],
    }


def sizes_json(parameters: Json, sizes: SizesByGroup) -> Json:
    """A point of `nbsim sizes`."""
    groups = {name: plain(group) for name, group in sizes.items()}
    return {
        "parameters": parameters,
        **_common(list(groups.values())),
        **_brief_sizes(sizes),
        "support": support_json(sizes.support),
        "groups": {name: group for name, group in groups.items() if name},
    }


def summary_rows(labels: list[Json], points: list[Json]) -> Iterator[Json]:
    """Points from `point_json` and their named groups as flat rows, all with the same keys."""
    causes = dict.fromkeys(cause for point in points for cause in point["failures"])
    levels = dict.fromkeys(level for point in points for level in point["coverage_shares"])
    for label, point in zip(labels, points, strict=True):
        for group, figures in {"": point, **point["groups"]}.items():
            row = dict.fromkeys(point) | figures
            row["failures"] = {cause: figures["failures"].get(cause, 0) for cause in causes}
            row["coverage_shares"] = levels | figures.get("coverage_shares", {})
            yield {**label, "group": group, **_flat(row)}


def _figures(summary: Summary) -> Json:
    return {
        "started": summary.started,
        "finished": summary.finished,
        "failures": dict(summary.failures),
        "left_out": summary.left_out,
        "reports": summary.reports,
        "delivered": summary.delivered,
        "delivered_share": summary.delivered / summary.reports if summary.reports else None,
        "least_battery_years": summary.least_battery_years,
        **plain(summary.statistics),
    }


def _brief_sizes(sizes: SizesByGroup) -> Json:
    """Where the groups differ, all but security is null."""
    return {
        "flights_bytes": plain(sizes.flights_bytes),
        "sizes_source": ", ".join(sizes.sources),
        "is_estimate": any(group.is_estimate for group in sizes.values()),
        "security": plain(sizes.security),
        "computing": _common([plain(group.computing) for group in sizes.values()]),
        "notes": sizes.notes,
    }


def _common(sections: list[Json]) -> Json:
    return {key: common(section[key] for section in sections) for key in sections[0]}


def _flat(figures: Json) -> Json:
    row: Json = {}
    for key, value in figures.items():
        if key in ("parameters", "groups", "unmet_limits", "support", "probes", "missed_by"):
            continue
        if isinstance(value, dict):
            row |= {f"{key}.{name}": each for name, each in value.items()}
        else:
            row[key] = value
    return row
