"""A fleet as a whole, from the points of its cells."""

import math
from collections import Counter

from nbsim.scenario.fleets import CELL
from nbsim.study.manifest import Json


def whole_fleets(points: list[Json]) -> list[Json]:
    """One summary for each set of points that differ only in their cell."""
    fleets: dict[str, tuple[Json, list[Json]]] = {}
    for point in points:
        if CELL in point["parameters"]:
            shared = {key: value for key, value in point["parameters"].items() if key != CELL}
            fleets.setdefault(repr(shared), (shared, []))[1].append(point)
    return [_summary(parameters, cells) for parameters, cells in fleets.values()]


def _summary(parameters: Json, cells: list[Json]) -> Json:
    verdicts = [cell["passes"] for cell in cells]
    failures = sum((Counter(cell["failures"]) for cell in cells), Counter[str]())
    worst = max(cells, key=_badness)
    return {
        "parameters": parameters,
        "cells": len(cells),
        **{key: sum(cell[key] for cell in cells) for key in ("devices", "started", "finished")},
        "failures": dict(failures.most_common()),
        "passes": False if False in verdicts else None if None in verdicts else True,
        "failing_cells": [cell["parameters"][CELL] for cell in cells if cell["passes"] is False],
        "worst_cell": worst["parameters"][CELL],
        "worst_p95_s": worst["handshake_s"]["p95"],
    }


def _badness(cell: Json) -> tuple[bool, float, float]:
    """A limit that is not met counts most, then the share that failed, then the slow devices."""
    failed_share = 1 - cell["finished"] / cell["started"] if cell["started"] else 0
    return cell["passes"] is False, failed_share, cell["handshake_s"]["p95"] or -math.inf
