"""How a plan and a run's record become JSON, and how a plan comes back.

The keys are the names of the classes' fields. `upgrades` keeps older results readable when those
change.
"""

import json
from dataclasses import fields

from pydantic import ConfigDict, TypeAdapter
from pydantic_core import to_json, to_jsonable_python

from nbsim.simulation.plan import Plan
from nbsim.simulation.records import ConnectionRecord, RunRecord
from nbsim.study.manifest import Json, Manifest
from nbsim.study.upgrades import upgraded


def plan_json(plan: Plan) -> Json:
    values: Json = to_jsonable_python(plan, bytes_mode="base64")
    return values


def stored_plans(manifest: Manifest) -> list[Json]:
    """Only a rerun needs them, so results open even where their plans are no longer understood."""
    plans = (manifest.expanded(point.plan) for point in manifest.points)
    return [upgraded("plan", plan, manifest.format_version) for plan in plans]


def read_plans(plans: list[Json]) -> list[Plan]:
    adapter = TypeAdapter(list[Plan], config=ConfigDict(val_json_bytes="base64"))
    return adapter.validate_json(to_json(plans))


def run_bytes(record: RunRecord, **more_columns: list[object]) -> bytes:
    """The run as one line of JSON, with its connections column by column."""
    figures = {field.name: getattr(record, field.name) for field in fields(record)}
    del figures["trace"]
    figures["connections"] = {
        field.name: [getattr(connection, field.name) for connection in record.connections]
        for field in fields(ConnectionRecord)
    } | more_columns
    return json.dumps(figures, separators=(",", ":"), allow_nan=False).encode()
