"""The functions of the public API, and the steps of a run that the commands share with it."""

import sys
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from os import PathLike
from pathlib import Path
from typing import Any

from nbsim.report.reports import report_of
from nbsim.report.run_report import RunReport
from nbsim.report.words import printable
from nbsim.scenario.scenario import Scenario, load_scenario
from nbsim.study.advice.advice import Advice
from nbsim.study.capacity import DEFAULT_MOST_DEVICES, Question, prepare_capacity
from nbsim.study.folder import claim_folder, set_aside_earlier_runs, stored_manifest
from nbsim.study.manifest import is_manifest
from nbsim.study.public import sizes_json
from nbsim.study.results import Results
from nbsim.study.runner import RunOptions, do_runs
from nbsim.study.sizes import plan_sizes
from nbsim.study.study import Study, each_once, plan_points, prepare, restore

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
    options, folder = RunOptions(notify, jobs, executor, progress), check_folder(out, overwrite)
    return run_study(study_of(scenario, notify), options, folder, overwrite).results


def advise(
    scenario: Source,
    *,
    objective: str = "time",
    out: str | PathLike[str] | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    notify: Callable[[str], None] = to_stderr,
    progress: Callable[[int, int], None] | None = None,
) -> Advice:
    """Rank a scenario's points or, if it has only one, candidates that keep what it sets.

    `objective` is time, exchange, energy, bytes, battery, client-cpu, server-cpu, cpu or memory.
    The other arguments are those of `run`.
    """
    from nbsim.study.advice.prepare import prepare_advice

    options, folder = RunOptions(notify, jobs, executor, progress), check_folder(out, overwrite)
    study = prepare_advice(_loaded(scenario), objective, notify)
    return Advice(run_study(study, options, folder, overwrite).results)


def capacity(
    scenario: Source,
    *,
    find: str = "devices",
    group: str | None = None,
    most_devices: int = DEFAULT_MOST_DEVICES,
    out: str | PathLike[str] | None = None,
    overwrite: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    notify: Callable[[str], None] = to_stderr,
    progress: Callable[[int, int], None] | None = None,
) -> Results:
    """Each point with the most devices that meet its deadline, which is its `max_devices`.

    With `find="spread"`, the count stays, and the answer is `min_start_spread_s`; with
    `find="reconnect"`, it is `min_reconnect_spread_s`. `group` names the one group to vary. The
    other arguments are those of `run`.
    """
    options, folder = RunOptions(notify, jobs, executor, progress), check_folder(out, overwrite)
    study = prepare_capacity(
        _loaded(scenario), Question(find, group, most_devices), options, folder
    )
    return run_study(study, options, folder, overwrite).results


def sizes(scenario: Source, *, notify: Callable[[str], None] = to_stderr) -> list[dict[str, Any]]:
    """Each point's flights and messages, as `nbsim sizes --json` prints them."""
    planned = plan_points(_loaded(scenario), each_once(notify, []), simulates=False)
    return [sizes_json(point.parameters, plan_sizes(plan)) for point, plan in planned]


def check_invariants(scenario: Source, *, notify: Callable[[str], None] = to_stderr) -> list[str]:
    """Trace every run in this process, and say where it broke a rule of NB-IoT or starved a device.

    For testing a `Scheduler`. The list is empty if all is well.
    """
    from nbsim.study.checking import violations

    return violations(_loaded(scenario), each_once(notify, []))


def check_folder(out: str | PathLike[str] | None, overwrite: bool) -> Path | None:
    """Refuses a wrong folder before any key is made."""
    if out is None:
        return None
    folder = Path(out).expanduser()
    stored_manifest(folder, overwrite)
    return folder


def study_of(source: Source, notify: Callable[[str], None]) -> Study:
    if isinstance(source, str | PathLike) and is_manifest(Path(source)):
        return restore(Path(source), notify)
    return prepare(_loaded(source), notify)


def run_study(study: Study, options: RunOptions, out: Path | None, overwrite: bool) -> RunReport:
    if out is None:
        return report_of(do_runs(study, options))
    if study.rerun_of and not overwrite:
        set_aside_earlier_runs(out, study.manifest, study.rerun_of, options.notify)
    with claim_folder(out, study.manifest, overwrite) as folder:
        report = report_of(do_runs(study, options, folder))
        report.write(folder)
    return report


def _loaded(source: Source) -> Scenario:
    return source if isinstance(source, Scenario) else load_scenario(source)
