"""nbsim calibrate"""

import sys
from pathlib import Path

import click

from nbsim.api import to_stderr
from nbsim.cli.flags import Flags, as_path, scenario_flags
from nbsim.cli.progress import progress_bar
from nbsim.report import calibration_report as report
from nbsim.report.run_report import write_json
from nbsim.report.terminal import print_lines, print_tables
from nbsim.study.calibration.calibration import calibrate
from nbsim.study.calibration.files import check_file, write_files


@click.command("calibrate")
@scenario_flags
@click.argument("measurements", callback=as_path)
@click.option("--keep-module", is_flag=True, help="Fit only the cell, even to energies.")
def command(flags: Flags, measurements: Path, keep_module: bool) -> None:
    """Fit SCENARIO's cell to MEASUREMENTS, a CSV file, and write it to --out CELL.yaml.

    A column that names a key (devices.rsrp_dbm) sets it for its row. One that names a measure
    (connected_s, handshake_s, exchange_s, energy_j) is what was measured. One process does the fit.
    """
    scenario = flags.load()
    if flags.out:
        check_file(flags.out, flags.overwrite)
    with progress_bar("Fits") as progress:
        fit = calibrate(scenario, measurements, to_stderr, progress, keep_module)
    paths = write_files(fit, flags.out, report.summary(fit), flags.overwrite) if flags.out else []
    if flags.as_json:
        write_json(sys.stdout, scenario.name, files=[*map(str, paths)], **report.document(fit))
        return
    print_lines([report.summary(fit), ""])
    print_tables(report.tables(fit))
    print_lines(report.notes(fit))
    if paths:
        uses = (f"{'devices' if path != flags.out else 'cell'}.model: {path}" for path in paths)
        print_lines([f"Wrote the fit. Use it with {', and '.join(uses)}"])
    else:
        print_lines(["Nothing is written without --out CELL.yaml."])
