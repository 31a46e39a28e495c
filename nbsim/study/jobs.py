"""A job is one run of one point: a value that any process on any machine can compute."""

import json
from dataclasses import dataclass, fields
from typing import get_args, get_type_hints

from nbsim.core.errors import NbsimError
from nbsim.simulation.plan import Plan
from nbsim.simulation.records import ConnectionRecord
from nbsim.simulation.run import simulate
from nbsim.study.engine import engine_version

# Numbers that say which connection a row is, and not how it went.
_LABELS = ("device", "coupling_loss_db", "start_s")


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


def recorded_measures() -> list[str]:
    """The fields of a connection that get statistics."""
    return [
        name
        for name, kind in get_type_hints(ConnectionRecord).items()
        if name not in _LABELS and {int, float} & {kind, *get_args(kind)}
    ]
