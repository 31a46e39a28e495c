"""How one candidate did, with the full handshake that it needs if it resumes."""

import math
from dataclasses import dataclass, replace

import numpy as np

from nbsim.study.advice.objectives import OBJECTIVES, RAM, Objective
from nbsim.study.analysis import Analysis
from nbsim.study.limits import LIFE_LIMITS, SUPPORT, Miss, Verdict
from nbsim.study.sizes import common
from nbsim.study.statistics import Mean, Values, mean_of_runs, paired_difference, reached_by
from nbsim.study.summary import PointSummary

FULL_HANDSHAKE_SHARE = 0.1
"""Of the connections of a candidate with `mode: resume`. Assumption."""
TIMEOUT_SHARE = 0.99

_DECIMALS = 9
_VERDICT_ORDER = (True, None, False)
_MEASURES = sorted(
    {name for each in OBJECTIVES.values() for name in each.measures}
    | {name for each in OBJECTIVES.values() if each.monthly for name in each.monthly.measures}
)


class Candidate:
    """A point and, if it resumes, the point of the full handshake that it cannot do without."""

    def __init__(self, analysis: Analysis, point: PointSummary, first_index: int | None) -> None:
        first = self.first_handshake = None if first_index is None else analysis.points[first_index]
        self.point = (
            replace(point, verdict=_joint(point.verdict, first.verdict)) if first else point
        )
        self._own = _Outcome(analysis, point)
        self._first = _Outcome(analysis, first) if first else None
        outcomes = [self._own, *filter(None, [self._first])]
        self.slow_s = max(outcome.slow_s for outcome in outcomes)
        self.handshakes = min(outcome.handshakes for outcome in outcomes)
        self.connections = max(1, sum(part.started + part.left_out for part in point.parts))
        """With the background's: what it costs to simulate."""
        failed_percent = max(round(100 * outcome.failed_share) for outcome in outcomes)
        verdict = self.point.verdict
        is_out_of_reach = verdict.passes is False and SUPPORT in (m.limit for m in verdict.misses)
        self.standing = _VERDICT_ORDER.index(verdict.passes) + is_out_of_reach, failed_percent

    def by_run(self, objective: Objective) -> Values:
        own = self._own.by_run(objective)
        if self._first is None:
            return own
        first, power, share = self._first.by_run(objective), objective.sign, FULL_HANDSHAKE_SHARE
        first = first[: len(own)]  # it may be a candidate too, and have had more runs
        if RAM in objective.measures:
            return np.maximum(first, own)
        # Battery lives do not add up; their inverses, the drains, do.
        mixed: Values = (share * first**power + (1 - share) * own**power) ** power
        return mixed

    def figure(self, objective: Objective) -> Mean:
        return mean_of_runs(self.by_run(objective))

    def cost(self, objective: Objective) -> float:
        """Less is better."""
        mean = self.figure(objective).mean
        return math.inf if mean is None else round(objective.sign * mean, _DECIMALS)

    def is_tied(self, other: "Candidate", objective: Objective) -> bool | None:
        """Whether chance may explain the order. None: there are too few runs to say."""
        if other is self:
            return None
        if self.standing != other.standing:
            return False
        gap = paired_difference(self.by_run(objective), other.by_run(objective)).interval
        return None if gap is None else bool(gap[0] <= 0 <= gap[1])

    def surely_beats(self, other: "Candidate", objective: Objective) -> bool:
        """On the objective alone, beyond chance."""
        gaps = paired_difference(other.by_run(objective), self.by_run(objective)).interval
        return gaps is not None and all(objective.sign * gap > 0 for gap in gaps)


@dataclass(frozen=True)
class Ranked:
    """A candidate at its place in the order of one objective."""

    candidate: Candidate
    """Under the condition, and in the cell, where it does worst."""
    point: PointSummary
    """The same without the condition in its parameters, and with the misses under all."""
    conditions: list[Candidate]
    """Under each condition, in the worst cell."""
    everywhere: list[Candidate]
    rank: int
    timeout_s: int | None
    """A handshake timeout that nearly all its devices clear."""
    figure: Mean
    tied_with_best: bool | None
    tied_with_previous: bool | None


def _joint(resumed: Verdict, first: Verdict) -> Verdict:
    """For each limit, the worse of a resumption and the full handshake before it."""
    misses = {miss.limit: miss for miss in resumed.misses}
    for own in first.misses:
        key = own.limit
        if key in LIFE_LIMITS:  # a life of full handshakes misses it, and one of none does not
            reason = f"Whether limits.{key} is met depends on how often a full handshake is "
            reason += "needed. Use application.policy: resume, in place of handshake.mode."
            miss = Miss(key, None, reason)
        else:
            miss = replace(own, reason=f"In the full handshake that comes first: {own.reason}")
        if key not in misses or (misses[key].shortfall or 0) < (miss.shortfall or 0):
            misses[key] = miss
    return Verdict(tuple(misses.values()))


class _Outcome:
    """How one point went, run by run."""

    def __init__(self, analysis: Analysis, point: PointSummary) -> None:
        self.failed_share = point.failed_share if point.started else 1
        with analysis.columns(point.index, _MEASURES) as columns:
            self._means = {name: columns.run_means(name, point.runs) for name in _MEASURES}
            is_from_connect = point.settings.limits.deadline_from == "connect"
            times_s = columns.deadline_times_s("connect" if is_from_connect else "wake")
        self.slow_s, self.handshakes = reached_by(TIMEOUT_SHARE, times_s), len(times_s)
        ram_bytes = common(sizes.computing.ram_bytes for sizes in point.sizes.values())
        self._means[RAM] = np.full(point.runs, ram_bytes, float)
        if is_given(point):  # they take no CPU time here, which is not to say in life
            self._means["client_cpu_s"][:] = self._means["server_cpu_s"][:] = np.nan

    def by_run(self, objective: Objective) -> Values:
        total: Values = np.sum([self._means[name] for name in objective.measures], axis=0)
        # Or the order in which equal times were added up would part candidates that are equal.
        return np.round(total * objective.scale, _DECIMALS)


def is_given(point: PointSummary) -> bool:
    """Whether it is given flights, of which the computing is not known."""
    costs = (sizes.computing for sizes in point.all_sizes.values())
    return any(cost.client_cpu_s is None and not cost.lacks_time_figure for cost in costs)
