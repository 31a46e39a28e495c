"""nbsim run"""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import click

from nbsim.api import check_folder, run_study, study_of
from nbsim.cli import FAILED
from nbsim.cli.flags import Flags, scenario_flags
from nbsim.core.errors import InputError, NbsimError
from nbsim.report.run_report import PAGE, RunReport, write_json
from nbsim.scenario.scenario import Scenario
from nbsim.study.folder import RUNS, default_folder
from nbsim.study.manifest import is_manifest
from nbsim.study.runner import RunOptions
from nbsim.study.study import Study

_SMALL_DEVICES = 200


@click.command("run")
@scenario_flags
def command(flags: Flags) -> None:
    """Simulate SCENARIO: a YAML file, a shipped name, or the manifest.json of earlier results.

    Results, figures and a page go to --out, or else to a folder under results/. With --json, no
    files are written unless --out is given. An interrupted run goes on where it stopped.
    """
    is_rerun = is_manifest(Path(flags.scenario)) and not flags.assignments and not flags.sizes
    source = flags.scenario if is_rerun else flags.load()

    def prepare(options: RunOptions) -> Study:
        with ThreadPoolExecutor(1) as meanwhile:  # it has ended before any worker is forked
            if (flags.out or not flags.as_json) and _is_small(source):
                meanwhile.submit(import_module, "nbsim.report.figures.line_chart")
            return study_of(source, options.notify)

    carry_out(flags, prepare)


def _is_small(source: Scenario | str) -> bool:
    """Then matplotlib loads while the keys are made. A large run needs the memory for itself."""
    points = source.points() if isinstance(source, Scenario) else []
    return (
        0 < sum(each.devices.count for point in points for each in point.groups) <= _SMALL_DEVICES
    )


def carry_out(flags: Flags, prepare: Callable[[RunOptions], Study]) -> None:
    """Prepare a study, do its runs, and show the results."""
    check_folder(flags.out, flags.overwrite)
    with flags.run_options() as options:
        study = prepare(options)
        out = flags.out or (None if flags.as_json else default_folder(study.manifest))
        try:
            report = run_study(study, options, out, flags.overwrite)
        except (KeyboardInterrupt, OSError, NbsimError) as error:
            if out and not isinstance(error, InputError) and (out / RUNS).exists():
                command = "same command without --overwrite" if flags.overwrite else "same command"
                error.add_note(f"Finished runs are kept in {out}; the {command} does the rest.")
            raise
    show(report, flags.as_json)


def show(report: RunReport, as_json: bool) -> None:
    """Print the results, and exit with status 1 unless the limits are met."""
    if as_json:
        write_json(sys.stdout, **report.document())
    else:
        from nbsim.report.terminal import print_lines, print_tables

        if lead := report.terminal_lead():
            print_lines([*lead, ""])
        print_tables(report.terminal_tables())
        print_lines(report.terminal_notes())
        if folder := report.results.folder:
            click.echo(f"Results, figures and a page: {folder / PAGE}")
    if not report.passes:
        sys.exit(FAILED)
