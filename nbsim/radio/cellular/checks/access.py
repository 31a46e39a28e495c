"""A UE that connects keeps to its attempts, its back-off, T300 and the wait after a rejection."""

import math
from collections.abc import Iterator
from itertools import pairwise

from nbsim.core.clock import US_PER_MS, US_PER_S
from nbsim.core.trace import TracedConnection
from nbsim.radio.cellular.checks.evidence import Evidence, blame
from nbsim.radio.cellular.events import AccessEvent, RrcState, StateEvent, Transmission
from nbsim.radio.technology import Violation


def check_access(evidence: Evidence) -> Iterator[Violation]:
    for connection in evidence.connections:
        yield from _check_preambles(evidence, connection)
        for time_us, problem in _timer_problems(evidence, connection):
            problem = f"device {connection.wake.device} {problem}"
            yield Violation(time_us / US_PER_MS, "access", problem)


def _check_preambles(evidence: Evidence, connection: TracedConnection) -> Iterator[Violation]:
    cell, state, failures, failed_ms = evidence.cell, RrcState.ASLEEP, 0, 0
    for event in connection.events:
        if isinstance(event, StateEvent):
            state, failures = event.state, 0
        elif isinstance(event, AccessEvent) and not event.succeeded:
            failures, failed_ms = failures + 1, event.time_us // US_PER_MS
        elif isinstance(event, Transmission) and event.kind == "PRACH":
            if state is not RrcState.ACCESS or not failures:
                continue
            longest_ms = cell.access_backoff_ms * 2 ** (
                (failures - 1) * cell.access_backoff_doubles
            )
            if event.start_ms > failed_ms + longest_ms + evidence.level(event).access.period_ms:
                yield blame("access", event, f"follows a back-off of over {longest_ms} ms")
            if failures >= cell.access_attempts:
                yield blame("access", event, f"follows {failures} that have failed")


def _timer_problems(evidence: Evidence, connection: TracedConnection) -> Iterator[tuple[int, str]]:
    cell, last, t300_due_us = evidence.cell, RrcState.ASLEEP, math.inf
    for event, following in pairwise(connection.of(StateEvent)):
        if event.state is RrcState.ACCESS:
            t300_due_us = event.time_us + (cell.t300_s or math.inf) * US_PER_S
        if event.state is RrcState.CHANGING_CELL:
            yield from _crossing_problems(evidence, connection, event, following)
        elif following.state is RrcState.CONNECTED and following.time_us > t300_due_us:
            yield following.time_us, "connects after T300 has run out"
        waited_s = (following.time_us - event.time_us) / US_PER_S
        is_back = last is RrcState.REJECTED and following.state is RrcState.ACCESS
        if is_back and not math.isclose(waited_s, cell.rejection_wait_s or 0, abs_tol=1e-6):
            yield following.time_us, f"comes back {waited_s:g} s after its rejection"
        last = event.state


def _crossing_problems(
    evidence: Evidence, connection: TracedConnection, left: StateEvent, back: StateEvent
) -> Iterator[tuple[int, str]]:
    """From a border, a UE has nothing booked but a random access, and that after the outage."""
    booked = connection.events[connection.events.index(left) : connection.events.index(back)]
    for each in (each for each in booked if isinstance(each, Transmission)):
        handover_ms = getattr(evidence.level(each), "handover_ms", None)
        outage_ms = evidence.cell.link_failure_ms if handover_ms is None else handover_ms
        if each.purpose == "data" or each.time_us < left.time_us + outage_ms * US_PER_MS:
            yield each.time_us, "is on the air before it has found the new cell"
