"""From a scenario and its measurements to a fit, its error on unseen rows, and what is in doubt."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from nbsim.radio.tuning import Keys
from nbsim.scenario.changes import changes_in
from nbsim.scenario.scenario import Scenario
from nbsim.simulation.plan import Plan
from nbsim.study.calibration.bench import DRAWS, cell_keys
from nbsim.study.calibration.cases import Cases, Values
from nbsim.study.calibration.doubt import Finding, disagreement, findings
from nbsim.study.calibration.extent import FittedTo, extent_of
from nbsim.study.calibration.measurements import Measurement, read_measurements
from nbsim.study.calibration.search import AS_GOOD, CAREFUL, Search
from nbsim.study.study import Notify, each_once


@dataclass(frozen=True)
class Calibration:
    rows: list[Measurement]
    plans: list[Plan]
    """Of each case, on the cell before the fit."""
    fitted: dict[int, Values]
    """Each case's figures."""
    held_out: dict[int, Values]
    """The same by a fit that has not seen the case. Empty if there is only one."""
    known: Keys
    """What the scenario sets in the cell, and the fit leaves alone."""
    keys: Keys
    """What the fit changes in it."""
    modules: dict[str, dict[str, float]]
    """For each whose draw was fitted, the factors."""
    findings: list[Finding]
    fitted_to: FittedTo
    next_measurement: str


def calibrate(
    scenario: Scenario,
    path: Path,
    notify: Notify,
    progress: Callable[[int, int], None] | None = None,
    keep_module: bool = False,
    folds: int = 4,
) -> Calibration:
    """Each of the `folds` is a fit from the start, without its share of the cases."""
    notify, progress = each_once(notify, []), progress or (lambda done, total: None)
    rows, drafts, plans = read_measurements(path, scenario, notify)
    written = {each.key for each in changes_in(drafts[0].shared.get("cell") or {})} - {"model"}
    metered = (plans[row.case] for row in rows if "energy_j" in row.measured and not keep_module)
    modules = dict.fromkeys(plan.groups[0].devices.model for plan in metered)
    cases, folds = Cases(plans, written, modules), min(folds, len(plans)) if plans[1:] else 0
    notify(f"Fitting {len(cases.settings)} settings to {path}. A dozen rows take up to a minute.")
    progress(0, folds + 2)
    search = Search(cases, rows)
    ends = search.best(rows)
    best = search.complete(rows, ends[0].values, closely=True).values
    fits, held_out = [best], dict[int, Values]()
    for fold in range(folds):
        progress(fold + 1, folds + 2)
        # Diagonally, since people list their cases in a repeating order.
        unseen = {case for case in range(len(plans)) if (case + case // folds) % folds == fold}
        seen = [row for row in rows if row.case not in unseen]
        values = search.complete(seen, search.best(seen)[0].values, closely=True).values
        held_out |= cases.simulate(values, unseen, CAREFUL)
        fits.append(values)  # a setting that hangs on a few rows is not pinned down
    progress(folds + 1, folds + 2)
    near = (fit for fit in ends if fit.cost <= ends[0].cost + AS_GOOD)
    fits += [fit.values for fit in (*near, *search.neighbours(rows, ends[0]))]
    next_measurement, other_fits = disagreement(cases, fits)
    on_best = [cases.on_cell(plan, cases.keys(best)) for plan in plans]
    before, after = cell_keys(plans[0]), cell_keys(on_best[0])
    return Calibration(
        rows=rows,
        plans=plans,
        fitted=cases.simulate(best, range(len(plans)), CAREFUL),
        held_out=held_out,
        known={key: before[key] for key in before if key in written},
        keys={key: after[key] for key in after if after[key] != before[key]},
        modules={name: {draw: best[f"{name}:{draw}"] for draw in DRAWS} for name in modules},
        findings=findings(cases, search, rows, fits),
        fitted_to=FittedTo.of([*map(extent_of, on_best)], len(rows), other_fits),
        next_measurement=next_measurement,
    )
