"""Doing the runs that a study still lacks."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile

from nbsim.core.errors import InputError
from nbsim.study.folder import ResultFolder
from nbsim.study.results import Results, analysis_of
from nbsim.study.run_log import RunLog
from nbsim.study.study import Study
from nbsim.study.workers import Job, run_jobs

_LOG_IN_MEMORY_BYTES = 1 << 20


@dataclass(frozen=True)
class RunOptions:
    """Who does the runs, and who hears of them."""

    notify: Callable[[str], None]
    jobs: int | None = None
    executor: Executor | None = None
    progress: Callable[[int, int], None] | None = None
    """Called with the runs done and their total."""

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise InputError("must be at least 1.", ["jobs"])


def do_runs(study: Study, options: RunOptions, folder: ResultFolder | None = None) -> Results:
    """Each run is stored as it ends: in the folder or, without one, in a temporary file."""
    manifest = folder.manifest if folder else study.manifest
    log = folder.log() if folder else RunLog(SpooledTemporaryFile(_LOG_IN_MEMORY_BYTES), manifest)  # noqa: SIM115
    stored, total = log.stored, log.total
    if stored:
        options.notify(f"{stored:,} of {total:,} runs are already stored, and are not done again.")
    if folder and 0 < stored < total and folder.earlier_numpy != manifest.versions["numpy"]:
        options.notify(f"They were run with numpy {folder.earlier_numpy}: its draws may differ.")
    results = Results(manifest, log, folder.path if folder else None)

    def run_up_to(runs: list[int]) -> None:
        grown = [point for point, count in enumerate(runs) if count != log.wanted[point]]
        log.wanted = [*runs]
        _fill(study, log, options)
        analysis_of(results).renew(grown)

    if study.reviewer and not manifest.review:
        manifest.review = study.reviewer.review(analysis_of(results), run_up_to, options)
    else:
        run_up_to(log.wanted)
    return results


def _fill(study: Study, log: RunLog, options: RunOptions) -> None:
    """Candidates with equal plans are simulated once."""
    manifest, stored, total = study.manifest, log.stored, log.total
    plans: dict[str, int] = {}
    twins = {
        point: first
        for point, each in enumerate(manifest.points if manifest.advice else ())
        if (first := plans.setdefault(repr((each.plan, log.wanted[point])), point)) != point
    }
    progress = options.progress or (lambda done, total: None)
    progress(stored, total)
    own = ((point, run) for point, run in log.missing() if point not in twins)
    jobs = (Job(point, run, study.plans[point], manifest.engine) for point, run in own)
    with closing(run_jobs(jobs, total - stored, options.jobs, options.executor)) as ended:
        for done, (job, result) in enumerate(ended, start=stored + 1):
            log.add(job.point, job.run, result)
            progress(done, total)
    for point, run in log.missing():
        log.copy(twins[point], point, run)
