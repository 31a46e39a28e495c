"""Fits the cells telenor-oslo and telia-oslo, and four figures of two modules, to the field.

Gauss-Newton steps on the logarithms of each case's median connection time, energy and round trip,
with a loss that gives outliers little weight. Writes the result as model files into --out.
"""

import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import common
import numpy as np
import oslo
import yaml
from numpy.typing import NDArray
from oslo import Case, Figures

Rungs = NDArray[np.int64]
"""For each knob, the index of its value."""

CELLS = ("telenor-oslo", "telia-oslo")
LEVELS = ("CE0", "CE1", "CE2")
FOLDS = 5
_SUBCARRIER_DBM = 24.2  # a twelfth of the guard-band carrier's 35 dBm
_OUTLIER = 0.05  # beyond this deviation, the loss grows in a line
_DAMPING = 0.01
_LONGEST_STEP = 3  # in strides


@dataclass(frozen=True)
class Knob:
    model: str
    name: str
    values: Sequence[float]
    start: float
    stride: int = 1
    """Slopes are taken over this many values each way."""


def _cell_knobs(cell: str) -> list[Knob]:
    lengths = (8, 16, 32, 64, 128, 256, 512)
    return [
        Knob(cell, "G", (1.5, 2, 4, 8, 16), 4),
        Knob(cell, "Rmax in CE0", lengths, 16),
        Knob(cell, "Rmax in CE1", lengths, 32),
        Knob(cell, "Rmax in CE2", lengths, 64),
        Knob(cell, "preamble repetitions in CE2", (16, 32, 64, 128), 64),
        Knob(cell, "uplink_interference_db", range(21), 6, stride=2),
        Knob(cell, "synchronisation_ms", range(0, 5000, 50), 1000, stride=6),
        Knob(cell, "release_delay_ms", range(0, 5000, 50), 500, stride=6),
        Knob(cell, "backhaul_ms", range(0, 1000, 10), 100, stride=10),
    ]


KNOBS = (
    *(knob for cell in CELLS for knob in _cell_knobs(cell)),
    Knob("sara-n211", "lingering_ms", range(0, 5000, 50), 500, stride=6),
    Knob("bc95-g", "lingering_ms", range(0, 5000, 50), 500, stride=6),
    Knob("bc95-g", "receiving_mw", range(50, 300, 2), 216, stride=10),
    Knob("bc95-g", "waiting_mw", range(1, 50), 20, stride=4),
)


def starting_rungs() -> Rungs:
    """Guesses that are the same for both operators."""
    return np.array([knob.values.index(knob.start) for knob in KNOBS])


def models(rungs: Rungs, training: Sequence[Case]) -> dict[str, dict[str, Any]]:
    """The keys that the fit sets, for each model."""
    values: dict[str, dict[str, Any]] = {}
    for knob, rung in zip(KNOBS, rungs, strict=True):
        values.setdefault(knob.model, {})[knob.name] = knob.values[rung]
    for cell in CELLS:
        values[cell] = _cell(values[cell], [case for case in training if case.cell == cell])
    module = values["bc95-g"]
    module["power"] = {key: module.pop(key) for key in ("receiving_mw", "waiting_mw")}
    return values


def _cell(knobs: dict[str, Any], training: Sequence[Case]) -> dict[str, Any]:
    def loss_db(rsrp_dbm: float) -> int:
        return round(_SUBCARRIER_DBM - rsrp_dbm)

    seen = [(case.level, case.rsrp_dbm) for case in training if case.level and case.rsrp_dbm]
    levels: dict[str, dict[str, Any]] = {}
    for name in LEVELS:
        subframes = knobs[f"Rmax in {name}"]
        space = {"subframes": subframes, "period_ms": round(subframes * knobs["G"])}
        levels[name] = {"common_search_space": space, "search_space": dict(space)}
        if at_level := [rsrp_dbm for level, rsrp_dbm in seen if level == name]:
            levels[name]["assumed_loss_db"] = loss_db(statistics.median(at_level))
        if name != "CE2":
            levels[name]["max_loss_db"] = loss_db(_threshold_dbm(seen, name))
    levels["CE2"]["access"] = {"repetitions": knobs["preamble repetitions in CE2"]}
    keys = ("uplink_interference_db", "synchronisation_ms", "release_delay_ms", "backhaul_ms")
    return {**{key: knobs[key] for key in keys}, "levels": levels}


def _threshold_dbm(seen: Sequence[tuple[str, float]], name: str) -> float:
    """The middle of the RSRPs that best part this level and those before it from the rest."""
    mistakes = {
        edge_dbm: sum((level <= name) != (rsrp_dbm >= edge_dbm) for level, rsrp_dbm in seen)
        for edge_dbm in range(-135, -60)
    }
    return statistics.median(edge for edge in mistakes if mistakes[edge] == min(mistakes.values()))


def write_models(values: dict[str, dict[str, Any]], folder: Path) -> dict[str, str]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = {name: folder.absolute() / f"{name}.yaml" for name in values}
    for name, keys in values.items():
        text = yaml.safe_dump({"based_on": name, **keys}, sort_keys=False, default_flow_style=None)
        paths[name].write_text(text, encoding="utf-8")
    return {name: str(path) for name, path in paths.items()}


def predict(
    rungs: Rungs, training: Sequence[Case], chosen: Sequence[Case], connections: int, seed: int = 1
) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        files = write_models(models(rungs, training), Path(folder))
        return oslo.simulate(chosen, connections, seed, files)


def errors(rungs: Rungs, cases: list[Case], chosen: list[Case], connections: int) -> Figures:
    ratios = predict(rungs, cases, chosen, connections) / oslo.measured(chosen)
    return np.nan_to_num(np.log(ratios), posinf=3)


def slopes(rungs: Rungs, cases: list[Case], connections: int) -> NDArray[np.float64]:
    """For each case, measure and knob: how the error changes with one stride."""
    found = np.zeros((len(cases), len(oslo.MEASURES), len(KNOBS)))
    for index, knob in enumerate(KNOBS):
        touched = [row for row, case in enumerate(cases) if knob.model in (case.cell, case.module)]
        chosen = [cases[row] for row in touched]
        low, high = rungs.copy(), rungs.copy()
        low[index] = max(rungs[index] - knob.stride, 0)
        high[index] = min(rungs[index] + knob.stride, len(knob.values) - 1)
        rise = errors(high, cases, chosen, connections) - errors(low, cases, chosen, connections)
        found[touched, :, index] = rise * knob.stride / (high[index] - low[index])
    return found


def step(rungs: Rungs, error: Figures, slope: NDArray[np.float64]) -> Rungs:
    """The best values if the slopes held. Coarse knobs are rounded first, and the rest follow."""
    left, slope = error.ravel(), slope.reshape(error.size, len(KNOBS))
    moved = rungs.copy()
    free = sorted(range(len(KNOBS)), key=lambda index: KNOBS[index].stride)
    while free:
        strides = np.clip(_robust_solution(slope[:, free], -left)[0], -_LONGEST_STEP, _LONGEST_STEP)
        index = free.pop(0)
        knob = KNOBS[index]
        moved[index] = np.clip(rungs[index] + round(strides * knob.stride), 0, len(knob.values) - 1)
        left = left + slope[:, index] * (moved[index] - rungs[index]) / knob.stride
    return moved


def _robust_solution(matrix: NDArray[Any], wanted: NDArray[Any]) -> NDArray[Any]:
    """Iteratively reweighted least squares."""
    solution: NDArray[Any] = np.zeros(matrix.shape[1])
    for _ in range(20):
        weighted = matrix.T / np.hypot(1, (matrix @ solution - wanted) / _OUTLIER)
        damping = _DAMPING * np.eye(len(solution))
        solution = np.linalg.solve(weighted @ matrix + damping, weighted @ wanted)
    return solution


def fit(cases: list[Case], rounds: int, connections: int) -> tuple[Rungs, list[Rungs]]:
    """The fit to all cases, and for each fold the last round's step without that fold's cases."""
    rungs = starting_rungs()
    for number in range(1, rounds + 1):
        last, error = rungs, errors(rungs, cases, cases, connections)
        print(f"Round {number} of {rounds}: mean error {abs(error[error != 0]).mean():.1%}")
        slope = slopes(last, cases, connections)
        rungs = step(last, error, slope)
    kept = (np.arange(len(cases)) % FOLDS != fold for fold in range(FOLDS))
    return rungs, [step(last, error[rows], slope[rows]) for rows in kept]


def held_out(cases: list[Case], folds: list[Rungs], form: str, connections: int) -> Figures:
    """Each case as simulated with the values of the fit that left it out."""
    figures = np.zeros((len(cases), len(oslo.MEASURES)))
    for fold, rungs in enumerate(folds):
        training = [case for row, case in enumerate(cases) if row % FOLDS != fold]
        chosen = [oslo.FORMS[form](case) for case in cases[fold::FOLDS]]
        figures[fold::FOLDS] = predict(rungs, training, chosen, connections, seed=2)
    return figures


def print_knobs(rungs: Rungs, folds: list[Rungs]) -> None:
    ladders = (rungs, np.min(folds, axis=0), np.max(folds, axis=0))
    rows = [
        (knob.model, knob.name, *(knob.values[each[index]] for each in ladders))
        for index, knob in enumerate(KNOBS)
    ]
    headers = ("model", "setting", "fitted", "least of a fold", "most")
    common.print_table("Fitted values", headers, rows, text_columns=2)


def main() -> int:
    flags = common.parser("oslo_fit", __doc__).parse_args()
    cases = oslo.cases()
    rounds, connections = (2, 1) if flags.quick else (5, 11)
    rungs, folds = fit(cases, rounds, connections)
    print_knobs(rungs, folds)
    write_models(models(rungs, cases), flags.out)
    common.say(f"Wrote the model files into {flags.out}.")
    fitted = predict(rungs, cases, cases, 3 * connections, seed=2)
    deviations = {"fitted": oslo.deviations(cases, fitted)}
    for form in oslo.FORMS:
        figures = held_out(cases, folds, form, 3 * connections)
        deviations[f"held out, {form}"] = oslo.deviations(cases, figures)
    return common.verdict(oslo.report("Median deviation of the cases' medians", deviations))


if __name__ == "__main__":
    common.exit_with(main)
