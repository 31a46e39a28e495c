"""Which point, run and device to explain."""

from collections.abc import Sequence
from typing import Any

from nbsim.application.policy import MONTH_S, visits_per_month
from nbsim.core.errors import InputError, Place, shortened, suggest
from nbsim.simulation.plan import Plan
from nbsim.simulation.records import ConnectionRecord, RunRecord
from nbsim.simulation.run import simulate
from nbsim.study.explain.story import Story, timed_s
from nbsim.study.manifest import Json

MAX_CONNECTIONS = 5_000
MAX_BLOCKS_AND_PACKETS = 300_000  # about 500 MB of memory

_SMALLER = "Explain a smaller scenario, as with --set devices.count=20."


def choose_point(points: Sequence[Json], wanted: Sequence[str]) -> int:
    """By their parameters, the first that fits every wish: a case, a KEY=VALUE or its number."""
    fitting = set(range(len(points)))
    names = [_names(point) for point in points]
    for wish in wanted:
        found = {i for i, own in enumerate(names) if wish.casefold() in map(str.casefold, own)}
        found = found or {index for index in range(len(points)) if str(index) == wish}
        if not found:
            known = [name for own in names for name in own if not name.startswith("case=")]
            hint = f"{suggest(wish, known)} Or a" if known else "A"
            problem = f"no point is {shortened(wish)}. {hint} number from 0 to {len(points) - 1}."
            raise InputError(problem, place=Place("--point"))
        fitting &= found
    if not fitting:
        raise InputError(f"no point is {' and '.join(wanted)} at once.", place=Place("--point"))
    return min(fitting)


def _names(parameters: Json) -> list[str]:
    names = [f"{key}={_as_text(value)}" for key, value in parameters.items()]
    return [str(parameters["case"]), *names] if "case" in parameters else names


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{','.join(map(_as_text, value))}]"
    return {True: "true", False: "false"}[value] if isinstance(value, bool) else str(value)


def follow(plan: Plan, run: int, device: str) -> Story:
    """`device` is median, slowest or a number. A first run without a trace shows what one costs."""
    devices = sum(group.devices.count for group in plan.groups)
    if (connections := _expected_connections(plan)) > MAX_CONNECTIONS:
        problem = f"the run has {connections:,} connections, and at most {MAX_CONNECTIONS:,}"
        raise InputError(f"{problem} are traced. {_SMALLER}")
    if device not in ("median", "slowest", *map(str, range(1, devices + 1))):
        problem = f"there is no device {shortened(device)}."
        allowed = f"Allowed: median, slowest, or a number from 1 to {devices}."
        raise InputError(f"{problem} {allowed}", place=Place("--device"))
    size = sum(
        each.blocks + each.uplink_packets + each.downlink_packets
        for each in simulate(plan, run).connections
    )
    if size > MAX_BLOCKS_AND_PACKETS:
        raise InputError(
            f"the run has {size:,} blocks and packets, and at most {MAX_BLOCKS_AND_PACKETS:,} "
            f"are traced. {_SMALLER}"
        )
    record = simulate(plan, run, trace=True)
    return Story(plan, record, choose_device(record, device))


def _expected_connections(plan: Plan) -> int:
    months = (plan.traffic.duration_s or 0) / MONTH_S
    return sum(
        round(
            group.devices.count * max(1, months * sum(visits_per_month(group.application).values()))
        )
        for group in plan.groups
    )


def _first_connections(run: RunRecord) -> dict[int, ConnectionRecord]:
    return {record.device: record for record in reversed(run.connections)}


def ranked(run: RunRecord) -> list[ConnectionRecord]:
    """Each device's first connection, quickest first and failures last. Background is left out."""
    records = list(_first_connections(run).values())
    return sorted(
        [record for record in records if not record.background] or records,
        key=lambda each: (timed_s(each) is None, timed_s(each) or 0, each.device),
    )


def choose_device(run: RunRecord, device: str) -> ConnectionRecord:
    if device.isdecimal():
        return _first_connections(run)[int(device)]
    records = ranked(run)
    return records[-1 if device == "slowest" else (len(records) - 1) // 2]
