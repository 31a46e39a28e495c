"""Finds where a noisy share crosses the required one: by doubling, then by halving the gap."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from nbsim.study.manifest import Json
from nbsim.study.statistics import Values, mean_with_interval

ANSWER_KEYS = {
    "devices": "max_devices",
    "spread": "min_start_spread_s",
    "reconnect": "min_reconnect_spread_s",
}
"""What can be sought, and the key of its answer in the results."""

_UNLIKELY = 1e-3
_PRECISION = 0.01  # of the answer; chance moves it by more
_FIRST_STEP = 0.04  # of the answer, in the search for levels that are beyond chance


@dataclass(frozen=True)
class Attempt:
    """The runs at one level: a number of devices, or of seconds."""

    level: int
    share: float
    """Of the handshakes that started, those that were in time."""
    meets: bool


@dataclass(frozen=True)
class Probe(Attempt):
    """An attempt, and how far it can be trusted."""

    is_sure: bool
    """The required share lies outside this one's 95 % interval over runs."""
    is_hopeless: bool
    """So many missed that chance cannot explain it."""

    @classmethod
    def of_runs(cls, level: int, met: Values, started: Values, required: float) -> "Probe":
        total = float(started.sum())
        if not total:
            return cls(level, 0, False, False, False)  # all fell in the warm-up or the drain
        mean, interval = float(met.sum()) / total, mean_with_interval(met, started).interval
        is_sure = interval is not None and not interval[0] < required <= interval[1]
        is_hopeless = mean < required and _chance_of_so_few(mean, required, total) < _UNLIKELY
        return cls(level, mean, mean >= required, is_sure, is_hopeless)


@dataclass(frozen=True)
class Search:
    """How a search ended."""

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


@dataclass(frozen=True)
class Capacity:
    """What results keep of a search."""

    find: str
    """A key of `ANSWER_KEYS`."""
    answer: int | None
    """Where no level meets the share: no spread, or 0 devices."""
    is_at_limit: bool
    surely_met_at: int | None
    surely_missed_at: int | None
    attempts: Sequence[Attempt]

    @classmethod
    def read(cls, stored: Json) -> "Capacity":
        find = next(find for find, key in ANSWER_KEYS.items() if key in stored)
        return cls(
            find=find,
            answer=stored[ANSWER_KEYS[find]],
            is_at_limit=stored["search_limit_reached"],
            surely_met_at=stored["surely_met_at"],
            surely_missed_at=stored["surely_missed_at"],
            attempts=[
                Attempt(each[find], each["share"], each["meets"]) for each in stored["probes"]
            ],
        )


def most_that_meet(probe: Callable[[int], Probe], least: int, most: int) -> Search:
    """Among a few devices a single slow one decides, so only a hopeless miss ends the doubling."""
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
    for meets in (True, False):
        _try_nearer(probe, probes, good, meets)
    return good


def _try_nearer(probe: Callable[[int], Probe], probes: list[Probe], at: int, meets: bool) -> None:
    """Halving leaves gaps. Steps outward from the answer find where chance really ends."""
    sure = [each.level - at for each in probes if each.is_sure and each.meets is meets]
    gap, step = min(sure, key=abs, default=0), max(1, round(_FIRST_STEP * at))
    while step < abs(gap):
        level = at + int(math.copysign(step, gap))
        if all(each.level != level for each in probes):
            probes.append(probe(level))
            if probes[-1].is_sure and probes[-1].meets is meets:
                return
        step *= 2


def _chance_of_so_few(share: float, true_share: float, trials: float) -> float:
    """Chernoff's bound on the lower tail of a binomial distribution."""
    if true_share == 1:
        return 0
    pairs = ((share, true_share), (1 - share, 1 - true_share))
    return math.exp(-trials * sum(seen * math.log(seen / true) for seen, true in pairs if seen))
