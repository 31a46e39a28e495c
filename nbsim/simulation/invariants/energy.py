"""Time by state fills each connection and agrees with the trace, and the energy adds up."""

import math
from collections.abc import Iterator
from itertools import pairwise

from nbsim.core.clock import US_PER_MS, US_PER_S, microseconds
from nbsim.core.trace import RadioState
from nbsim.device.power import Power
from nbsim.simulation.invariants.evidence import Evidence, Violation, is_downlink, start_ms
from nbsim.simulation.records import ConnectionRecord

_STATES = ("sending", "receiving", "monitoring", "waiting", "drx", "idle")
_TOLERANCE = 1e-7  # of a second or a joule


def check_energy(evidence: Evidence) -> Iterator[Violation]:
    connections = {device: iter(each) for device, each in evidence.connections.items()}
    for record in evidence.record.connections:
        device = record.device
        if (connection := next(connections[device], None)) is None:
            continue  # the check of outcomes reports it
        woke_us = connection.wake.time_us
        span_us = range(woke_us, woke_us + microseconds(record.connected_s))
        time_s = {state: getattr(record, f"{state}_s") for state in _STATES}
        traced_s = _traced_s(evidence, device, span_us)
        problems = list(_time_problems(record, time_s, traced_s))
        if power := evidence.groups[device].model.power:
            problems += _energy_problems(record, time_s, power)
        for problem in problems:
            yield Violation(span_us.stop / US_PER_MS, "energy", f"device {device} {problem}")


def _traced_s(evidence: Evidence, device: int, span_us: range) -> dict[str, float]:
    time_us = {"sending": 0, "receiving": 0, "idle": 0}
    for each in evidence.on_air.get(device, []):
        if start_ms(each) * US_PER_MS in span_us:
            time_us["receiving" if is_downlink(each) else "sending"] += each.airtime_ms * US_PER_MS
    for change, following in pairwise(evidence.histories.get(device, [])):
        # A device that wakes into idle is synchronising, which is not rest.
        rests = change.state is RadioState.IDLE and change.time_us > span_us.start
        if change.time_us in span_us and (rests or change.state is RadioState.QUEUED):
            time_us["idle"] += following.time_us - change.time_us
    return {state: each / US_PER_S for state, each in time_us.items()}


def _time_problems(
    record: ConnectionRecord, time_s: dict[str, float], traced_s: dict[str, float]
) -> Iterator[str]:
    for state, spent_s in time_s.items():
        if spent_s < 0:
            yield f"records {spent_s:g} s of {state}: its other states overlap"
        if state in traced_s and _differ(spent_s, traced_s[state]):
            yield f"records {spent_s:g} s of {state}, and the trace shows {traced_s[state]:g} s"
    if _differ(sum(time_s.values()), record.connected_s):
        yield f"has states for {sum(time_s.values()):g} s of its {record.connected_s:g} s"


def _energy_problems(
    record: ConnectionRecord, time_s: dict[str, float], power: Power
) -> Iterator[str]:
    parts_j = {part: getattr(record, f"energy_{part}_j") for part in (*_STATES, "computing")}
    if record.energy_j is None or _differ(sum(parts_j.values()), record.energy_j):
        yield f"records {record.energy_j} J, and its parts add up to {sum(parts_j.values()):g} J"
    draws_mw = {
        "sending": [each.draw_mw for each in power.sending],
        "receiving": [power.receiving_mw],
        "monitoring": [power.receiving_mw],
        "waiting": [power.waiting_mw],
        "drx": [power.drx_mw],
        "idle": [power.idle_mw],
    }
    for state, allowed_mw in draws_mw.items():
        allowed_j = [draw_mw * time_s[state] / 1000 for draw_mw in allowed_mw]
        if not min(allowed_j) - _TOLERANCE <= parts_j[state] <= max(allowed_j) + _TOLERANCE:
            yield f"cannot spend {parts_j[state]:g} J in {time_s[state]:g} s of {state}"


def _differ(one: float, other: float) -> bool:
    return not math.isclose(one, other, abs_tol=_TOLERANCE)
