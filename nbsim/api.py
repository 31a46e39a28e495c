"""The functions of the public API, and the two steps of a run that the commands share with it."""

import sys
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from os import PathLike
from pathlib import Path
from typing import Any

from nbsim.core.errors import InputError
from nbsim.report.run_report import RunReport
from nbsim.report.words import printable
from nbsim.scenario.scenario import Scenario, load_scenario
from nbsim.study.folder import claim_folder, stored_manifest
from nbsim.study.manifest import is_manifest
from nbsim.study.results import Results
from nbsim.study.sizes import plan_sizes, sizes_in_full
from nbsim.study.study import Study, each_once, plan_points, prepare, restore
from nbsim.study.sweep import Crew, sweep

Source = Scenario | str | PathLike[str] | Mapping[str, Any]


def to_stderr(notice: str) -> None:
    print(printable(notice), file=sys.stderr)


def run(
    scenario: Source,
    *,
    out: str | PathLike[str] | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    notify: Callable[[str], None] = to_stderr,
    progress: Callable[[int, int], None] | None = None,
) -> Results:
    """Simulate every point of a scenario, or rerun a `manifest.json`.

    Files are written only to `out`, where runs that are already stored are not done again.
    `jobs` processes do the runs, by default one for each core; or `executor` does, and `jobs`
    says how many workers it has. `progress` is called with the runs done and their total.
    """
    if jobs is not None and jobs < 1:
        raise InputError("must be at least 1.", ["jobs"])
    folder = None if out is None else Path(out).expanduser()
    study = study_of(scenario, folder, overwrite, notify)
    return run_study(study, Crew(notify, jobs, executor, progress), folder, overwrite)


def sizes(scenario: Source, *, notify: Callable[[str], None] = to_stderr) -> list[dict[str, Any]]:
    """Each point's flights and messages, as `nbsim sizes --json` prints them."""
    planned = plan_points(_loaded(scenario), each_once(notify, []))
    return [sizes_in_full(point.parameters, plan_sizes(plan)) for point, plan in planned]


def study_of(
    source: Source, out: Path | None, overwrite: bool, notify: Callable[[str], None]
) -> Study:
    if out is not None:
        stored_manifest(out, overwrite)  # refuses a wrong folder before any key is made
    if isinstance(source, str | PathLike) and is_manifest(Path(source)):
        return restore(Path(source), notify)
    return prepare(_loaded(source), notify)


def run_study(study: Study, crew: Crew, out: Path | None, overwrite: bool) -> Results:
    if out is None:
        return sweep(study, crew)
    with claim_folder(out, study.manifest, overwrite) as folder:
        results = sweep(study, crew, folder)
        RunReport(results).write(folder)
    return results


def _loaded(source: Source) -> Scenario:
    return source if isinstance(source, Scenario) else load_scenario(source)
