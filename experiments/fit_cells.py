"""Fits the shipped cells of real networks with `nbsim calibrate`, from the standard cell.

The files go into --out. With --write, they replace those in models/cells/.
"""

from pathlib import Path

import common
import measurements

from nbsim.report.calibration_report import median_errors, summary
from nbsim.study.calibration.files import cell_text

_SHIPPED = Path(__file__).parent.parent / "models" / "cells"
_MEASURES = ("connected_s", "energy_j", "sending_s")


def main() -> int:
    parser = common.parser("fit_cells", __doc__, without=["--jobs", "--sizes"])
    flags, networks = parser.parse_args(), measurements.networks()
    folder = _SHIPPED if flags.write else flags.out
    folder.mkdir(parents=True, exist_ok=True)
    table, checks = [], []
    for name in ["vodacom-huawei"] if flags.quick else networks:
        network, path = networks[name], folder / f"{name}.yaml"
        fit = measurements.fit(network.rows, network.known, folds=4)
        more = {"description": f"{network.description}, fitted to measurements"}
        if name.endswith("-oslo"):  # where replies were measured, and never asked for again
            more["defaults.application.timeout_s"] = network.rows[0]["application.timeout_s"]
        source = "experiments/fit_cells.py makes it again, and docs/evidence/field.md has the data."
        path.write_text(cell_text(fit, path, f"{summary(fit)} {source}", more), encoding="utf-8")
        errors = {measure: unseen for measure, (_, unseen) in median_errors(fit).items()}
        shown = (f"{errors[each]:.0%}" if each in errors else common.NOTHING for each in _MEASURES)
        table.append((name, len(network.rows), *shown))
        if name.endswith("-oslo"):
            holds = max(errors["connected_s"], errors["energy_j"]) <= 0.1
            checks.append(common.Check(f"{name}: within 10% on unseen rows", holds))
    headers = ("cell", "rows", "connection time", "energy", "sending time")
    title = "Median deviation of rows that the fit had not seen"
    common.print_table(title, headers, table, region="unseen")
    common.say(f"Wrote the cells into {folder}. Sizes: typed.")
    return common.verdict(checks)


if __name__ == "__main__":
    common.exit_with(main)
