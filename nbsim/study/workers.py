"""Jobs, and where they run: in this process, on this machine's cores, or on any executor."""

import multiprocessing
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from multiprocessing.connection import wait
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any

from nbsim.core.errors import NbsimError
from nbsim.simulation.plan import Plan
from nbsim.simulation.run import simulate
from nbsim.study.engine import engine_version
from nbsim.study.formats import run_bytes

_QUEUED_PER_WORKER = 4
_WORKER_START_S, _QUICK_DEVICES = 1, 200
_MOST_ON_WINDOWS = 61
_ASSUMED_WORKERS = 256  # of an executor, which does not tell its size


@dataclass(frozen=True, slots=True)
class Job:
    """One run of one point: a value that any process with the same `engine` can compute."""

    point: int
    run: int
    plan: Plan
    engine: str


def run_job(job: Job) -> bytes:
    if job.engine != engine_version():
        raise NbsimError(
            f"a worker runs nbsim {engine_version()}, and this is {job.engine}. "
            "Install the same version everywhere."
        )
    return run_bytes(simulate(job.plan, job.run))


def run_jobs(
    jobs: Iterable[Job], count: int, workers: int | None, executor: Executor | None
) -> Generator[tuple[Job, bytes]]:
    """Each of the `count` jobs with its result, as it ends. Closing this drops the rest."""
    pending: dict[Future[bytes], Job] = {}
    if executor is not None:
        try:
            yield from _as_they_end(iter(jobs), executor, workers or _ASSUMED_WORKERS, pending)
        finally:
            for future in pending:
                future.cancel()
        return
    jobs, until = iter(jobs), time.monotonic() + _WORKER_START_S
    while not (workers or _forks()) and time.monotonic() < until and (job := next(jobs, None)):
        if not _is_quick(job.plan):
            jobs = chain([job], jobs)
            break
        count -= 1
        yield job, run_job(job)  # a small study is over before fresh workers would be ready
    if (workers := min(workers or _default_workers(), count)) > 1:
        with _local_pool(workers) as pool:
            yield from _as_they_end(jobs, pool, workers, pending)
    else:
        yield from ((job, run_job(job)) for job in jobs)


def _as_they_end(
    jobs: Iterator[Job], executor: Executor, workers: int, pending: dict[Future[bytes], Job]
) -> Iterator[tuple[Job, bytes]]:
    """Only a few jobs are `pending` at a time, so a long sweep takes no more memory."""
    ended: queue.SimpleQueue[Future[bytes]] = queue.SimpleQueue()
    try:
        while True:
            for job in islice(jobs, workers * _QUEUED_PER_WORKER - len(pending)):
                future = executor.submit(run_job, job)
                pending[future] = job
                future.add_done_callback(ended.put)
            if not pending:
                return
            future = ended.get()
            yield pending.pop(future), future.result()
    except (BrokenExecutor, CancelledError) as error:
        raise NbsimError("the workers stopped: killed, out of memory or out of reach.") from error


def _forks() -> bool:
    """A fork is ready at once, but Windows has none, and macOS's libraries crash after one."""
    return sys.platform == "linux" and multiprocessing.get_start_method(True) in (None, "fork")


def _default_workers() -> int:
    if multiprocessing.current_process().daemon:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _is_quick(plan: Plan) -> bool:
    devices = sum(group.devices.count for group in plan.groups)
    return devices <= _QUICK_DEVICES and not plan.traffic.duration_s


class _Fresh(SpawnProcess):
    """It does not import the user's script again, so that needs no `if __name__` guard."""

    def start(self) -> None:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            super().start()
        finally:
            sys.modules["__main__"] = main


class _FreshContext(SpawnContext):
    Process = _Fresh


@contextmanager
def _local_pool(workers: int) -> Iterator[Executor]:
    context = multiprocessing.get_context("fork") if _forks() else _FreshContext()
    workers = min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers
    stop_signal, stop = context.Pipe(duplex=False)
    with stop_signal, stop, ProcessPoolExecutor(workers, context, _start, (stop_signal,)) as pool:
        try:
            yield pool
        except BaseException:
            stop.send(None)  # or leaving the pool would wait for runs that nobody wants
            raise


def _start(stop_signal: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and ends when the parent says so or dies."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def end_with_parent() -> None:
        wait([stop_signal, parent.sentinel])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
