"""A job is one run of one point: a value that any process on any machine can compute."""

import json
from dataclasses import dataclass, fields

from nbsim.core.errors import NbsimError
from nbsim.simulation.plan import Plan
from nbsim.simulation.records import ConnectionRecord
from nbsim.simulation.run import simulate
from nbsim.study.engine import engine_version


@dataclass(frozen=True, slots=True)
class Job:
    point: int
    run: int
    plan: Plan
    engine: str


def run_job(job: Job) -> bytes:
    """The run as JSON, with its connections column by column."""
    if job.engine != engine_version():
        raise NbsimError(
            f"a worker runs nbsim {engine_version()}, and this is {job.engine}. "
            "Install the same version everywhere."
        )
    record = simulate(job.plan, job.run)
    figures = {field.name: getattr(record, field.name) for field in fields(record)}
    del figures["trace"]
    figures["connections"] = {
        field.name: [getattr(connection, field.name) for connection in record.connections]
        for field in fields(ConnectionRecord)
    }
    return json.dumps(figures, separators=(",", ":"), allow_nan=False).encode()
