"""A job is one run of one point: a value that any process on any machine can compute."""

from dataclasses import dataclass

from nbsim.core.errors import NbsimError
from nbsim.simulation.plan import Plan
from nbsim.simulation.run import simulate
from nbsim.study.engine import engine_version
from nbsim.study.formats import run_bytes


@dataclass(frozen=True, slots=True)
class Job:
    """`engine` is the version that the worker must have."""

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
