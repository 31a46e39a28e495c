"""How one candidate did, with the full handshake that it needs if it resumes."""

import math

import numpy as np

from nbsim.study.advice.objectives import OBJECTIVES, RAM, Objective
from nbsim.study.limits import LIFE_LIMITS, passes
from nbsim.study.manifest import Json
from nbsim.study.results import Results, columns_of, manifest_of
from nbsim.study.statistics import Statistics, Values, mean_of_runs, paired_gaps, reached_by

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

    def __init__(self, results: Results, index: int, first_index: int | None) -> None:
        self._own = _Outcome(results, index)
        self._first = None if first_index is None else _Outcome(results, first_index)
        outcomes = [self._own, *filter(None, [self._first])]
        self.slow_s = max(outcome.slow_s for outcome in outcomes)
        self.summary = self._own.point | self._verdict()
        self.summary |= {"point": index, "first_handshake": first_index}
        failed_percent = max(round(100 * outcome.failed_share) for outcome in outcomes)
        self.standing = _VERDICT_ORDER.index(self.summary["passes"]), failed_percent

    def by_run(self, objective: Objective) -> Values:
        own = self._own.by_run(objective)
        if self._first is None:
            return own
        first, power, share = self._first.by_run(objective), objective.sign, FULL_HANDSHAKE_SHARE
        if RAM in objective.measures:
            return np.maximum(first, own)
        # Battery lives do not add up; their inverses, the drains, do.
        mixed: Values = (share * first**power + (1 - share) * own**power) ** power
        return mixed

    def figure(self, objective: Objective) -> Statistics:
        return mean_of_runs(self.by_run(objective))

    def cost(self, objective: Objective) -> float:
        """Less is better."""
        mean = self.figure(objective)["mean"]
        return math.inf if mean is None else round(objective.sign * mean, _DECIMALS)

    def is_tied(self, other: "Candidate", objective: Objective) -> bool | None:
        """Whether chance may explain the order. None: there are too few runs to say."""
        if other is self:
            return None
        if self.standing != other.standing:
            return False
        gap = mean_of_runs(paired_gaps(self.by_run(objective), other.by_run(objective)))
        low, high = gap["ci95_low"], gap["ci95_high"]
        return None if low is None or high is None else bool(low <= 0 <= high)

    def _verdict(self) -> Json:
        if self._first is None:
            return {}
        unmet = self._own.unmet()
        for key, (miss, reason) in self._first.unmet().items():
            if key in LIFE_LIMITS:  # a life of full handshakes misses it, and one of none does not
                miss = miss | {"shortfall": None}
                reason = f"Whether limits.{key} is met depends on how often a full handshake is "
                reason += "needed. Use application.policy: resume, in place of handshake.mode."
            else:
                reason = f"In the full handshake that comes first: {reason}"
            if key not in unmet or (unmet[key][0]["shortfall"] or 0) < (miss["shortfall"] or 0):
                unmet[key] = miss, reason
        misses = [miss for miss, _ in unmet.values()]
        reasons = [reason for _, reason in unmet.values()]
        return {"passes": passes(misses), "reasons": reasons, "unmet_limits": misses}


class _Outcome:
    """How one point went, run by run."""

    def __init__(self, results: Results, index: int) -> None:
        manifest = manifest_of(results)
        limits = manifest.expanded(manifest.points[index].settings)["limits"]
        self.point = point = results.points[index]
        self.failed_share = 1 - point["finished"] / max(point["started"], 1)
        with columns_of(results, index, _MEASURES) as columns:
            self._means = {name: columns.run_means(name, point["runs"]) for name in _MEASURES}
            self.slow_s = reached_by(
                TIMEOUT_SHARE, columns.deadline_times_s(limits["deadline_from"])
            )
        self._means[RAM] = np.full(point["runs"], point["computing"][RAM], float)
        if is_given(point):  # they take no CPU time here, which is not to say in life
            self._means["client_cpu_s"][:] = self._means["server_cpu_s"][:] = np.nan

    def by_run(self, objective: Objective) -> Values:
        total: Values = np.sum([self._means[name] for name in objective.measures], axis=0)
        # Or the order in which equal times were added up would part candidates that are equal.
        return np.round(total * objective.scale, _DECIMALS)

    def unmet(self) -> dict[str, tuple[Json, str]]:
        pairs = zip(self.point["unmet_limits"], self.point["reasons"], strict=True)
        return {miss["limit"]: (miss, reason) for miss, reason in pairs}


def is_given(point: Json) -> bool:
    """Whether it is a capture or typed flights, of which the computing is not known."""
    return any(
        each["computing"]["client_cpu_s"] is None and not each["computing"]["lacks_time_figure"]
        for each in point["groups"].values() or [point]
    )
