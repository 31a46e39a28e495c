"""The candidates, best first."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Any

from nbsim.scenario.fleets import CELL
from nbsim.study.advice.candidate import Candidate, Ranked
from nbsim.study.advice.objectives import OBJECTIVES
from nbsim.study.analysis import Analysis
from nbsim.study.limits import Verdict
from nbsim.study.manifest import Json, Review
from nbsim.study.public import ranked_json
from nbsim.study.results import Results, analysis_of
from nbsim.study.summary import PointSummary, grouped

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
        return self._ranking.as_json()


class Ranking:
    """A study's candidates in order: by the objective that was asked for, and by each other."""

    def __init__(self, analysis: Analysis) -> None:
        stored, points = analysis.manifest.advice, analysis.points
        assert stored is not None
        self.stored, self.review = stored, analysis.manifest.review or Review(runs=[])
        self.objectives = {name: each.suited_to(points) for name, each in OBJECTIVES.items()}
        self.objective = self.objectives[stored.objective]
        candidates = [
            Candidate(analysis, point, stored.first_handshakes.get(point.index))
            for point in points[: stored.candidates]
        ]
        self._designs = grouped(candidates, lambda each: each.point, [CELL, *stored.conditions])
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

    @cached_property
    def nearest(self) -> Ranked:
        """The best or, if none passes, the one with the least sum of shortfalls."""

        def distance(ranked: Ranked) -> tuple[float, int]:
            misses = ranked.point.verdict.misses
            return math.fsum(miss.shortfall or 0 for miss in misses), len(misses)

        return min(self.order, key=distance)

    def as_json(self) -> list[Json]:
        best, *others = map(ranked_json, self.order)
        found = self.review.model_dump(include={"cross_check", "edges"})
        return [best | {key: value for key, value in found.items() if value}, *others]

    def figure(self, ranked: Ranked, objective_name: str) -> float | None:
        return ranked.candidate.figure(self.objectives[objective_name]).mean

    def _ranked_by(self, name: str) -> list[Ranked]:
        """Those that pass come first, then those with fewer failures, then the better figure."""
        objective = self.objectives[name]

        def order(candidate: Candidate) -> tuple[float, ...]:
            costs = [candidate.cost(self.objectives[by]) for by in (name, "energy", "bytes")]
            verdict, failed_percent = candidate.standing
            return verdict, math.isinf(costs[0]), failed_percent, *costs

        # Over conditions and a fleet's cells, a candidate is as good as in the worst.
        designs = {max(design, key=order): design for design in self._designs}
        ranked = sorted(designs, key=order)
        is_reviewed = name == self.stored.objective and self.review.slow_handshakes

        def at(place: int, worst: Candidate) -> Ranked:
            keys, everywhere = self.stored.conditions, designs[worst]
            cells = grouped(everywhere, lambda each: each.point, [CELL]) if keys else []
            conditions = [max(each, key=order) for each in cells]
            slow_s = max(each.slow_s for each in everywhere)
            if is_reviewed and not place:
                slow_s = self.review.slow_s or math.inf
            return Ranked(
                candidate=worst,
                point=_under_all(worst.point, conditions, keys),
                conditions=conditions,
                everywhere=everywhere,
                rank=place + 1,
                timeout_s=_timeout_s(slow_s),
                figure=worst.figure(objective),
                tied_with_best=worst.is_tied(ranked[0], objective),
                tied_with_previous=worst.is_tied(ranked[max(place - 1, 0)], objective),
            )

        return [at(place, worst) for place, worst in enumerate(ranked)]


def _under_all(worst: PointSummary, conditions: list[Candidate], keys: list[str]) -> PointSummary:
    if not conditions:
        return worst
    misses = {}
    found = ((miss, each.point) for each in conditions for miss in each.point.verdict.misses)
    for miss, point in sorted(found, key=lambda pair: pair[0].shortfall or 0):
        where = ", ".join(f"{key} {point.parameters[key]}" for key in keys)
        is_everywhere = all(miss in each.point.verdict.misses for each in conditions)
        misses[miss.limit] = (
            miss if is_everywhere else replace(miss, reason=f"With {where}: {miss.reason}")
        )
    choices = {key: value for key, value in worst.parameters.items() if key not in keys}
    return replace(worst, parameters=choices, verdict=Verdict(tuple(misses.values())))


def _timeout_s(slow_s: float) -> int | None:
    return math.ceil(slow_s * (1 + TIMEOUT_MARGIN)) if math.isfinite(slow_s) else None
