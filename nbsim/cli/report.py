"""nbsim report"""

from pathlib import Path

import click

from nbsim.cli.flags import json_flag
from nbsim.cli.run import show
from nbsim.report.reports import report_of
from nbsim.study.folder import ResultFolder, locked
from nbsim.study.results import analysis_of, read_results


@click.command("report")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@json_flag
def command(folder: Path, as_json: bool) -> None:
    """Redraw the tables, figures and page of the results in DIR, without simulating.

    With --json, print the results and write nothing.
    """
    results = read_results(folder)
    report = report_of(results)
    if not as_json:
        with locked(folder):
            report.write(ResultFolder(folder, analysis_of(results).manifest))
    show(report, as_json)
