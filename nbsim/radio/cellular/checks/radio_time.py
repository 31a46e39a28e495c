"""The time that each UE's meter gives for each state agrees with what was on the air."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from nbsim.core.clock import US_PER_MS, US_PER_S
from nbsim.core.trace import TracedConnection
from nbsim.radio.cellular.checks.evidence import Evidence
from nbsim.radio.cellular.events import RrcState, StateEvent, Transmission
from nbsim.radio.technology import Violation

_AFTER_UPLINK_MS = 3  # TS 36.213 16.6


def check_radio_time(evidence: Evidence) -> Iterator[Violation]:
    for connection in evidence.connections:
        for problem in _problems(evidence, connection):
            problem = f"device {connection.wake.device} {problem}"
            yield Violation(connection.sleep.time_us / US_PER_MS, "energy", problem)


def _problems(evidence: Evidence, connection: TracedConnection) -> Iterator[str]:
    metered = connection.sleep.usage.radio_time
    if metered is None:
        yield "has no time by state"
        return
    traced_us: Counter[str] = Counter()
    for each in connection.of(Transmission):
        traced_us["receiving" if each.is_downlink else "sending"] += each.airtime_ms * US_PER_MS
    for change, following in pairwise(connection.of(StateEvent)):
        if change.state in (RrcState.IDLE, RrcState.QUEUED):
            traced_us["idle"] += following.time_us - change.time_us
    for state, metered_us in (
        ("sending", sum(metered.sending_us.values())),
        ("receiving", metered.receiving_us),
        ("idle", metered.idle_us),
    ):
        if metered_us != traced_us[state]:
            shown = f"the trace shows {traced_us[state] / US_PER_S:g} s"
            yield f"counts {metered_us / US_PER_S:g} s of {state}, and {shown}"
    if metered.monitoring_us + 1 < (least_us := _least_monitoring_us(evidence, connection)):
        needed = f"waiting for its DCIs alone takes {least_us / US_PER_S:g} s"
        yield f"counts {metered.monitoring_us / US_PER_S:g} s of monitoring, and {needed}"


def _least_monitoring_us(evidence: Evidence, connection: TracedConnection) -> float:
    """From each uplink transmission to the next DCI, it monitors its search space, or dozes."""
    drx, monitored_ms, busy_until_ms = evidence.cell.connected_drx, 0.0, 0
    for last, dci in pairwise(sorted(connection.of(Transmission), key=lambda each: each.start_ms)):
        if last.kind == "PDCCH" and last.purpose == "data":  # another process may still send
            busy_until_ms = max(busy_until_ms, evidence.grants[last.grant][-1].end_ms)
        is_dci = dci.kind == "PDCCH" and dci.purpose == "data"
        if is_dci and not last.is_downlink and last.kind != "PRACH":
            wait_ms = max(0, dci.start_ms - max(last.end_ms, busy_until_ms) - _AFTER_UPLINK_MS)
            space = evidence.search_space(dci)
            share = min(1, space.subframes / space.period_ms)
            monitored_ms += share * (min(wait_ms, drx.inactivity_ms) if drx else wait_ms)
    return monitored_ms * US_PER_MS
