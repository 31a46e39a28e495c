"""Means, percentiles and 95 % intervals.

The devices of one run share a cell, so they are not independent. Runs are, and every interval is
taken over runs. The classes' field names are keys of the JSON.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

_QUANTILES = (0, 0.5, 0.95, 0.99, 1)


@dataclass(frozen=True)
class Mean:
    """A mean, if there are values, and its 95 % interval, if they are from several runs."""

    mean: float | None = None
    ci95_low: float | None = None
    ci95_high: float | None = None

    @property
    def interval(self) -> tuple[float, float] | None:
        low, high = self.ci95_low, self.ci95_high
        return None if low is None or high is None else (low, high)


@dataclass(frozen=True)
class Statistics(Mean):
    """Of one measure."""

    min: float | None = None
    p50: float | None = None
    p95: float | None = None
    p99: float | None = None
    max: float | None = None


@dataclass(frozen=True)
class Difference(Mean):
    """One figure less another, over the runs that have both."""

    runs: int = 0
    unpaired_runs: int = 0


def describe(values: Values, runs: NDArray[np.int64]) -> Statistics:
    """The statistics of `values`, each from the run at the same place in `runs`."""
    if not len(values):
        return Statistics()
    ranks = np.multiply(_QUANTILES, len(values) - 1)
    quantiles = np.interp(ranks, np.arange(len(values)), np.sort(values)).tolist()
    counts = np.bincount(runs)
    sums = np.bincount(runs, values).astype(float)
    mean = mean_with_interval(sums[counts > 0], counts[counts > 0].astype(float))
    return Statistics(*vars(mean).values(), *quantiles)


def reached_by(share: float, values: Values) -> float:
    """The least of `values` that this share of them does not exceed; infinite if there are none."""
    needed = max(1, math.ceil(round(share * len(values), 6)))
    return float(np.sort(values)[needed - 1]) if len(values) else math.inf


def mean_with_interval(sums: Values, counts: Values) -> Mean:
    """The mean of all values, from each run's sum and count. One run gives no interval.

    The error is that of a ratio estimator. With equal counts, it is the usual one of run means.
    """
    runs = len(sums)
    mean = math.fsum(sums) / math.fsum(counts) if runs else None
    if mean is None or runs == 1:
        return Mean(mean)
    variance = math.fsum((sums - mean * counts) ** 2) / (runs - 1)
    margin = student_t95(runs - 1) * math.sqrt(variance * runs) / math.fsum(counts)
    return Mean(mean, mean - margin, mean + margin)


def mean_of_runs(by_run: Values) -> Mean:
    """From one figure for each run. A run that has none, NaN, is left out."""
    known = by_run[~np.isnan(by_run)]
    return mean_with_interval(known, np.ones(len(known)))


def paired_difference(first: Values, second: Values) -> Difference:
    """`first` less `second`, each with one figure for each run."""
    gaps = first[: len(second)] - second[: len(first)]
    paired = int((~np.isnan(gaps)).sum())
    unpaired = max(len(first), len(second)) - paired
    return Difference(**vars(mean_of_runs(gaps)), runs=paired, unpaired_runs=unpaired)


@cache
def student_t95(freedom: int) -> float:
    """The t within which 95 % of Student's distribution lies, by bisection on its angle."""
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _share_within(angle, freedom) < 0.95 else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _share_within(angle: float, freedom: int) -> float:
    """P(|T| < sqrt(freedom) tan(angle)). Abramowitz and Stegun, 26.7.3 and 26.7.4."""
    is_odd = freedom % 2
    term, series = math.cos(angle) ** is_odd, 0.0
    for power in range(is_odd, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    share = math.sin(angle) * series
    return (angle + share) * 2 / math.pi if is_odd else share
