"""The candidates, best first."""

import math
from functools import cached_property
from typing import Any

from nbsim.scenario.fleets import CELL
from nbsim.study.advice.candidate import Candidate
from nbsim.study.advice.objectives import Objective, find_objective
from nbsim.study.manifest import Json
from nbsim.study.results import Results, manifest_of

TIMEOUT_MARGIN = 0.2


class Advice:
    """What `nbsim.advise` returns."""

    def __init__(self, results: Results) -> None:
        manifest = manifest_of(results)
        assert manifest.advice is not None
        self.results = results
        self.objective = manifest.advice.objective
        self._candidates = [
            Candidate(results, index, manifest.advice.first_handshakes.get(index))
            for index in range(manifest.advice.candidates)
        ]

    def __repr__(self) -> str:
        return f"<Advice by {self.objective}: {len(self.points)} candidates>"

    @cached_property
    def points(self) -> list[dict[str, Any]]:
        """The candidates, best first, as `--json` prints them."""
        return ranking(self, self.objective)


def objective_of(advice: Advice, name: str) -> Objective:
    return find_objective(name).suited_to(advice.results.points)


def figure_of(advice: Advice, point: int, objective: Objective) -> float | None:
    return advice._candidates[point].figure(objective)["mean"]


def ranking(advice: Advice, objective_name: str) -> list[Json]:
    """Those that pass come first, then those with fewer failures, then the better figure."""
    objective = objective_of(advice, objective_name)
    tie_breakers = [objective_of(advice, name) for name in ("energy", "bytes")]

    def order(candidate: Candidate) -> tuple[float, ...]:
        costs = [candidate.cost(by) for by in (objective, *tie_breakers)]
        verdict, failed_percent = candidate.standing
        return verdict, math.isinf(costs[0]), failed_percent, *costs

    # Over a fleet's cells, a candidate is as good as in its worst.
    cells_of = {max(cells, key=order): cells for cells in _by_fleet(advice._candidates)}
    ranked = sorted(cells_of, key=order)
    return [
        candidate.summary
        | {
            "rank": place + 1,
            "timeout_s": _timeout_s(max(cell.slow_s for cell in cells_of[candidate])),
            "objective": candidate.figure(objective),
            "tied_with_best": candidate.is_tied(ranked[0], objective),
            "tied_with_previous": candidate.is_tied(ranked[max(place - 1, 0)], objective),
        }
        for place, candidate in enumerate(ranked)
    ]


def _by_fleet(candidates: list[Candidate]) -> list[list[Candidate]]:
    """Together, those that differ only in their cell."""
    fleets: dict[str | int, list[Candidate]] = {}
    for index, candidate in enumerate(candidates):
        parameters = candidate.summary["parameters"]
        key = repr(parameters | {CELL: None}) if CELL in parameters else index
        fleets.setdefault(key, []).append(candidate)
    return list(fleets.values())


def _timeout_s(slow_s: float) -> int | None:
    return math.ceil(slow_s * (1 + TIMEOUT_MARGIN)) if math.isfinite(slow_s) else None
