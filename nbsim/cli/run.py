"""nbsim run"""

import sys
from pathlib import Path

import click

from nbsim.api import run_study, study_of, to_stderr
from nbsim.cli import FAILED
from nbsim.cli.flags import Flags, scenario_flags
from nbsim.core.errors import InputError, NbsimError
from nbsim.report.run_report import PAGE, RunReport, write_json
from nbsim.study.folder import RUNS, default_folder
from nbsim.study.manifest import is_manifest
from nbsim.study.results import Results, manifest_of


@click.command("run")
@scenario_flags
def command(flags: Flags) -> None:
    """Simulate SCENARIO: a YAML file, a shipped name, or the manifest.json of earlier results.

    Results, figures and a page go to --out, or else to a folder under results/. With --json, no
    files are written unless --out is given. An interrupted run goes on where it stopped.
    """
    is_rerun = is_manifest(Path(flags.scenario)) and not flags.assignments and not flags.sizes
    source = flags.scenario if is_rerun else flags.load()
    with flags.crew() as crew:
        study = study_of(source, flags.out, flags.overwrite, to_stderr)
        out = flags.out or (None if flags.as_json else default_folder(study.manifest))
        try:
            results = run_study(study, crew, out, flags.overwrite)
        except (KeyboardInterrupt, OSError, NbsimError) as error:
            if out and not isinstance(error, InputError) and (out / RUNS).exists():
                command = "same command without --overwrite" if flags.overwrite else "same command"
                error.add_note(f"Finished runs are kept in {out}; the {command} does the rest.")
            raise
    show(results, flags.as_json)


def show(results: Results, as_json: bool) -> None:
    """Print the results, and exit with status 1 unless every point passes its limits."""
    if as_json:
        write_json(sys.stdout, manifest_of(results).name, results.points)
    else:
        from nbsim.report.terminal import print_lines, print_tables

        report = RunReport(results)
        print_tables(report.terminal_tables())
        print_lines(report.terminal_notes())
        if results.folder:
            click.echo(f"Results, figures and a page: {results.folder / PAGE}")
    if not all(point["passes"] for point in results.points):
        sys.exit(FAILED)
