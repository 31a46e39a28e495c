"""Finds where a noisy share crosses the required one: by doubling, then by halving the gap."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from nbsim.study.statistics import Values, mean_with_interval

_UNLIKELY = 1e-3
_PRECISION = 0.01  # of the answer; chance moves it by more


@dataclass(frozen=True)
class Probe:
    """The runs at one level: a number of devices, or of seconds."""

    level: int
    share: float
    """Of the handshakes that started, those that were in time."""
    meets: bool
    is_sure: bool
    """The required share lies outside this one's 95 % interval over runs."""
    is_hopeless: bool
    """So many missed that bad luck cannot explain it."""

    @classmethod
    def of_runs(cls, level: int, met: Values, started: Values, required: float) -> "Probe":
        total = float(started.sum())
        if not total:
            return cls(level, 0, False, False, False)  # all fell in the warm-up or the drain
        share = mean_with_interval(met, started)
        mean, low, high = float(met.sum()) / total, share["ci95_low"], share["ci95_high"]
        is_sure = low is not None and high is not None and not low < required <= high
        is_hopeless = mean < required and _chance_of_so_few(mean, required, total) < _UNLIKELY
        return cls(level, mean, mean >= required, is_sure, is_hopeless)


@dataclass(frozen=True)
class Search:
    level: int | None
    """The answer. None if no level meets the share."""
    shown_level: int
    """The answer or, without one, the level that has the best chance."""
    is_at_limit: bool
    probes: list[Probe]

    def nearest_sure(self, meets: bool) -> int | None:
        """The level nearest to the answer at which this verdict is beyond chance."""
        levels = (probe.level for probe in self.probes if probe.is_sure and probe.meets is meets)
        return min(levels, key=lambda level: abs(level - self.shown_level), default=None)


def most_that_meet(probe: Callable[[int], Probe], least: int, most: int) -> Search:
    """Among a few devices one unlucky one decides, so only a hopeless miss ends the doubling."""
    probes = [probe(least)]
    while not probes[-1].is_hopeless and probes[-1].level < most:
        probes.append(probe(min(2 * probes[-1].level, most)))
    good = max((each.level for each in probes if each.meets), default=None)
    if good is None or good == most:
        return Search(good, good or least, good == most, probes)
    bad = min(each.level for each in probes if each.level > good)
    good = _narrowed(probe, probes, good, bad)
    return Search(good, good, False, probes)


def shortest_that_meets(probe: Callable[[int], Probe], guess: int, longest: int) -> Search:
    probes = [probe(0)]
    if probes[0].meets:
        return Search(0, 0, False, probes)
    probes.append(probe(longest))
    if not probes[-1].meets:
        return Search(None, longest, True, probes)
    bad, good = 0, min(guess, longest)
    while good < longest:
        probes.append(probe(good))
        if probes[-1].meets:
            break
        bad, good = good, min(2 * good, longest)
    good = _narrowed(probe, probes, good, bad)
    return Search(good, good, False, probes)


def _narrowed(probe: Callable[[int], Probe], probes: list[Probe], good: int, bad: int) -> int:
    """A level that meets the share, next to one that does not. What is tried joins `probes`."""
    while abs(good - bad) > max(1, _PRECISION * good):
        probes.append(probe(middle := (good + bad) // 2))
        good, bad = (middle, bad) if probes[-1].meets else (good, middle)
    return good


def _chance_of_so_few(share: float, true_share: float, trials: float) -> float:
    """Chernoff's bound on the lower tail of a binomial distribution."""
    if true_share == 1:
        return 0
    pairs = ((share, true_share), (1 - share, 1 - true_share))
    return math.exp(-trials * sum(seen * math.log(seen / true) for seen, true in pairs if seen))
