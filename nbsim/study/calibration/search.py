"""Finds the settings that best explain some measurements.

The cost of a fit is minus the logarithm of its probability. The rows' relative errors, and each
setting's distance from its usual value, count in a line and not as squares: an odd row then does
little harm, and a setting that the rows do not call for stays where it is.

Choices are tried alone or in pairs, by simulation. For each, the best amounts follow from slopes
by least squares. A library's optimiser would not suit: the cost is a staircase.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nbsim.core.errors import InputError
from nbsim.radio.tuning import Amount, Choice
from nbsim.study.calibration.bench import DRAWS, MEASURES
from nbsim.study.calibration.cases import Cases, Values
from nbsim.study.calibration.measurements import Measurement

Array = NDArray[np.float64]
Rows = Sequence[Measurement]

AS_GOOD = 2.0  # a fit that costs this much more is a seventh as probable
CAREFUL = 3  # times as many connections as in the search
_USUAL_ERROR, _IMAGINED_ROWS = 0.1, 2  # or a few rows that fit by chance would seem exact
_SMALL_ERROR = 0.02  # about the simulation's own noise
_SMALL_MOVE = 0.3  # in spreads. Below it, as below a small error, the cost is a square.
_KINDS = {"energy_j": 1, "sending_s": 2}  # the other times are one kind
_FAILED = 5  # the relative error of a row that does not finish
_LONG_LADDER = 8  # among more values than this, one worse value does not end the search


class Fit(NamedTuple):
    cost: float
    values: Values


class Search:
    """Fits any of the rows. It simulates at the amounts of `_anchor`, and has slopes from there."""

    def __init__(self, cases: Cases, rows: Rows) -> None:
        self._cases = cases
        elsewhere = {it.key: it.elsewhere for it in cases.choices if it.elsewhere is not None}
        self._starts = [cases.usual, cases.usual | elsewhere]
        fixed = {each.key: each.anchor for each in cases.amounts if each.anchor is not None}
        self._anchor_at(self._starts[1] | fixed)
        # The timers are judged by times, since energies are far off until the choices are made.
        timed = [
            replace(row, measured={k: v for k, v in row.measured.items() if k != "energy_j"})
            for row in rows
        ]
        if any(row.measured for row in timed):
            self._anchor_at(self.complete(timed, self._starts[1]).values | fixed)

    def _anchor_at(self, values: Values) -> None:
        self._anchor = {each.key: values[each.key] for each in self._cases.amounts}
        self._slopes: dict[tuple[str, int, str], float] = {}
        left = set(range(len(self._cases.plans)))
        for start in (values, self._cases.usual | self._anchor):  # a case may fail at the first
            with suppress(InputError):
                here = self._cases.simulate(start, left)
                for each in (each for each in self._cases.amounts if each.stride):
                    there = self._cases.simulate(
                        start | {each.key: start[each.key] + each.stride}, left
                    )
                    for case, name in product(left, MEASURES):
                        rise = there[case][name] - here[case][name]
                        self._slopes[each.key, case, name] = (
                            rise / each.stride / _scale(here[case], name)
                        )
                left = {case for case in left if math.isinf(here[case]["connected_s"])}

    def best(self, rows: Rows) -> list[Fit]:
        """Where the search ends from each start, the best first."""
        return sorted(
            (self._descend(rows, each) for each in self._starts), key=lambda fit: fit.cost
        )

    def _descend(self, rows: Rows, start: Values) -> Fit:
        best, last = self.complete(rows, start), None
        while best is not last:
            last = best
            for choice in self._cases.choices:
                for side in _either_side(choice, best.values[choice.key]):
                    misses, most = 0, int(len(choice.values) > _LONG_LADDER)
                    for value in side:
                        fit = self.complete(rows, best.values | {choice.key: value})
                        best, misses = (fit, 0) if fit.cost < best.cost else (best, misses + 1)
                        if misses > most or fit.cost > best.cost + 5 * AS_GOOD:
                            break
            if best is last:
                best = min([best, *self._trades(rows, best.values)], key=lambda fit: fit.cost)
        return best

    def _trades(self, rows: Rows, values: Values) -> Iterator[Fit]:
        """Choices that are listed together may stand in for each other: one up, the next down."""
        for one, other in pairwise(self._cases.choices):
            sides = _either_side(one, values[one.key]), _either_side(other, values[other.key])[::-1]
            for side, opposite in zip(*sides, strict=True):
                if side and opposite:
                    yield self.complete(rows, values | {one.key: side[0], other.key: opposite[0]})

    def neighbours(self, rows: Rows, best: Fit) -> Iterator[Fit]:
        """Each setting in turn moves away, with the amounts following, while the fit is as good."""
        for setting in self._cases.settings:
            for side in _either_side(setting, best.values[setting.key]):
                for value in side:
                    fit = self.complete(rows, best.values | {setting.key: value}, setting.key)
                    if fit.cost > best.cost + AS_GOOD:
                        break
                    yield fit

    def matters(self, rows: Rows, values: Values, setting: Choice | Amount) -> bool:
        """Whether any row changes with the setting."""
        cases, values = {row.case for row in rows}, values | self._anchor
        here = self._cases.simulate(values, cases)
        for side in filter(None, _either_side(setting, values[setting.key])):
            with suppress(InputError):
                there = self._cases.simulate(values | {setting.key: side[len(side) // 2]}, cases)
                if any(there[r.case][it] != here[r.case][it] for r in rows for it in r.measured):
                    return True
        return False

    def complete(self, rows: Rows, values: Values, held: str = "", closely: bool = False) -> Fit:
        """These choices, with the amounts that suit them. `closely` starts from their own."""
        amounts, at = self._cases.amounts, values if closely else values | self._anchor
        try:
            figures = self._cases.simulate(
                at, {row.case for row in rows}, CAREFUL if closely else 1
            )
        except InputError:  # legal one by one, but not together
            return Fit(math.inf, values)
        seen = [(row.case, name) for row in rows for name in row.measured]
        measured = np.array([value for row in rows for value in row.measured.values()])
        errors = np.array([figures[case][name] for case, name in seen]) / measured - 1
        slopes = np.array(
            [[self._slope(it, at, *each, figures) for it in amounts] for each in seen]
        )
        slopes[~np.isfinite(slopes) | ~np.isfinite(errors)[:, None]] = 0
        errors[~np.isfinite(errors)] = _FAILED

        # From here on, an amount is counted in spreads from its usual value.
        table = [
            (
                it.usual,
                it.spread,
                at[it.key],
                *([values[held]] * 2 if it.key == held else it.bounds),
            )
            for it in amounts
        ]
        usual, spread, *places = np.array(table, float).reshape(-1, 5).T
        start, least, most = ((each - usual) / spread for each in places)
        slopes = slopes * spread / measured[:, None]
        found, cost = _least_errors(
            errors - slopes @ start, slopes, [_KINDS.get(name, 0) for _, name in seen], least, most
        )
        for it in self._cases.choices:
            cost += abs(it.values.index(values[it.key]) - it.values.index(it.usual)) / it.spread
        moved = zip(amounts, (usual + found * spread).tolist(), strict=True)
        return Fit(cost, values | {each.key: _rounded(each, value) for each, value in moved})

    def _slope(self, amount: Amount, at: Values, case: int, name: str, figures: Any) -> float:
        if amount.stride:
            return self._slopes[amount.key, case, name] * _scale(figures[case], name)
        module, _, draw = amount.key.rpartition(":")
        if name != "energy_j" or module != self._cases.plans[case].groups[0].devices.model:
            return 0.0
        return float(sum(figures[case][part] for part in DRAWS[draw]) / at[amount.key])


def _scale(figures: Values, measure: str) -> float:
    """What a longer wait costs in energy goes with the mean power."""
    return float(figures["energy_j"] / figures["connected_s"]) if measure == "energy_j" else 1.0


def _least_errors(
    errors: Array, slopes: Array, kinds: list[int], least: Array, most: Array
) -> tuple[Array, float]:
    """The bounded x that makes `errors + slopes @ x` and x small, by reweighted least squares.

    Each kind of measure is trusted as far as it can be fitted.
    """
    x, counts = np.clip(0, least, most), np.bincount(kinds) + _IMAGINED_ROWS
    for _ in range(15):
        left = errors + slopes @ x
        sizes = np.hypot(left, _SMALL_ERROR)
        totals = np.bincount(kinds, sizes) + _IMAGINED_ROWS * _USUAL_ERROR
        cost = counts @ np.log(totals) + np.hypot(x, _SMALL_MOVE).sum()
        weighted, pull = slopes.T * (counts / totals)[kinds] / sizes, 1 / np.hypot(x, _SMALL_MOVE)
        downhill = -weighted @ left - pull * x
        free = ((x > least) | (downhill > 0)) & ((x < most) | (downhill < 0))
        curvature = (weighted @ slopes + np.diag(pull))[np.ix_(free, free)]
        x[free] += np.linalg.solve(curvature, downhill[free])
        x = np.clip(x, least, most)
    return x, float(cost)


def _either_side(setting: Choice | Amount, value: Any) -> list[list[Any]]:
    """The values above this one and those below it, the nearest first."""
    if isinstance(setting, Choice):
        index = setting.values.index(value)
        return [list(setting.values[index + 1 :]), list(setting.values[:index])[::-1]]
    shares = (0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.5, 2, 3)
    return [
        [_rounded(setting, value + sign * each * setting.spread) for each in shares]
        for sign in (1, -1)
    ]


def _rounded(amount: Amount, value: float) -> float:
    least, most = amount.bounds
    return round(min(max(round(value / amount.step) * amount.step, least), most), 2)
