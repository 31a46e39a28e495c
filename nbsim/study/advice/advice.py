"""The candidates, best first."""

import math
from functools import cached_property
from typing import Any

from nbsim.study.advice.candidate import Candidate, Ranked
from nbsim.study.advice.objectives import OBJECTIVES
from nbsim.study.analysis import Analysis
from nbsim.study.public import ranked_json
from nbsim.study.results import Results, analysis_of
from nbsim.study.summary import by_fleet

TIMEOUT_MARGIN = 0.2


class Advice:
    """What `nbsim.advise` returns."""

    def __init__(self, results: Results) -> None:
        self._ranking = Ranking(analysis_of(results))
        self.results = results
        self.objective = self._ranking.objective.name

    def __repr__(self) -> str:
        return f"<Advice by {self.objective}: {len(self.points)} candidates>"

    @cached_property
    def points(self) -> list[dict[str, Any]]:
        """The candidates, best first, as `--json` prints them."""
        return [ranked_json(each) for each in self._ranking.order]


class Ranking:
    """A study's candidates in order: by the objective that was asked for, and by each other."""

    def __init__(self, analysis: Analysis) -> None:
        stored, points = analysis.manifest.advice, analysis.points
        assert stored is not None
        self.stored = stored
        self.objectives = {name: each.suited_to(points) for name, each in OBJECTIVES.items()}
        self.objective = self.objectives[stored.objective]
        self._fleets = [
            [Candidate(analysis, cell, stored.first_handshakes.get(cell.index)) for cell in cells]
            for cells in by_fleet(points[: stored.candidates])
        ]
        self.order = self._ranked_by(stored.objective)

    @cached_property
    def by_objective(self) -> dict[str, list[Ranked]]:
        """The order of each objective that has figures."""
        orders = {name: self._ranked_by(name) for name in OBJECTIVES}
        return {
            name: order
            for name, order in orders.items()
            if any(each.figure.mean is not None for each in order)
        }

    def figure(self, ranked: Ranked, objective_name: str) -> float | None:
        return ranked.candidate.figure(self.objectives[objective_name]).mean

    def _ranked_by(self, name: str) -> list[Ranked]:
        """Those that pass come first, then those with fewer failures, then the better figure."""
        objective = self.objectives[name]

        def order(candidate: Candidate) -> tuple[float, ...]:
            costs = [candidate.cost(self.objectives[by]) for by in (name, "energy", "bytes")]
            verdict, failed_percent = candidate.standing
            return verdict, math.isinf(costs[0]), failed_percent, *costs

        # Over a fleet's cells, a candidate is as good as in its worst.
        cells_of = {max(cells, key=order): cells for cells in self._fleets}
        ranked = sorted(cells_of, key=order)
        return [
            Ranked(
                candidate=candidate,
                rank=place + 1,
                timeout_s=_timeout_s(max(cell.slow_s for cell in cells_of[candidate])),
                figure=candidate.figure(objective),
                tied_with_best=candidate.is_tied(ranked[0], objective),
                tied_with_previous=candidate.is_tied(ranked[max(place - 1, 0)], objective),
            )
            for place, candidate in enumerate(ranked)
        ]


def _timeout_s(slow_s: float) -> int | None:
    return math.ceil(slow_s * (1 + TIMEOUT_MARGIN)) if math.isfinite(slow_s) else None
