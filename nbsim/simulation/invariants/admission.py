"""The cap holds, places go in order of asking, and only their holders use the carrier."""

import math
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Iterator
from itertools import groupby

from nbsim.core.clock import US_PER_MS
from nbsim.core.trace import RadioState, StateEvent
from nbsim.simulation.invariants.evidence import Evidence, Violation, blame, end_ms, start_ms

_NEXT_STATES = {
    RadioState.ASLEEP: {RadioState.QUEUED, RadioState.IDLE},
    RadioState.QUEUED: {RadioState.ACCESS, RadioState.ASLEEP},
    RadioState.ACCESS: {RadioState.CONNECTED, RadioState.ASLEEP},
    RadioState.CONNECTED: {RadioState.IDLE, RadioState.ASLEEP},
    RadioState.IDLE: {RadioState.QUEUED, RadioState.ASLEEP},
}
_HOLDS_A_PLACE = (RadioState.ACCESS, RadioState.CONNECTED)


def check_admission(evidence: Evidence) -> Iterator[Violation]:
    for history in evidence.histories.values():
        yield from _check_history(history)
    yield from _check_places(evidence)
    yield from _check_holders(evidence)


def _check_history(history: list[StateEvent]) -> Iterator[Violation]:
    state = RadioState.ASLEEP
    for event in history:
        if event.state not in _NEXT_STATES[state]:
            problem = f"device {event.device} goes from {state} to {event.state}"
            yield Violation(event.time_us / US_PER_MS, "cap", problem)
        state = event.state
    if state is not RadioState.ASLEEP:
        problem = f"device {history[-1].device} stays {state} for ever"
        yield Violation(history[-1].time_us / US_PER_MS, "cap", problem)


def _check_places(evidence: Evidence) -> Iterator[Violation]:
    cap = evidence.cell.max_connected
    limit = math.inf if cap == "unlimited" else cap
    queue: OrderedDict[int, None] = OrderedDict()
    holders: set[int] = set()
    peak, time_ms = 0, 0.0
    for time_us, events in groupby(evidence.events(StateEvent), key=lambda event: event.time_us):
        time_ms = time_us / US_PER_MS
        for event in events:
            device, first = event.device, next(iter(queue), event.device)
            queue.pop(device, None)
            holders.discard(device)
            if event.state is RadioState.QUEUED:
                queue[device] = None
            elif event.state in _HOLDS_A_PLACE:
                holders.add(device)
                peak = max(peak, len(holders))
            if event.state is RadioState.ACCESS and len(holders) > limit:
                problem = f"device {device} makes {len(holders)} connected; the cap is {cap}"
                yield Violation(time_ms, "cap", problem)
            if event.state is RadioState.ACCESS and first != device:
                problem = f"device {device} gets a place before device {first}, which asked earlier"
                yield Violation(time_ms, "queue", problem)
        if queue and len(holders) < limit:
            problem = f"device {next(iter(queue))} queues although a place is free"
            yield Violation(time_ms, "queue", problem)
    if peak != evidence.record.peak_connected:
        problem = f"at most {peak} were connected, not {evidence.record.peak_connected} as recorded"
        yield Violation(time_ms, "cap", problem)


def _check_holders(evidence: Evidence) -> Iterator[Violation]:
    for transmission in evidence.transmissions:
        times_us = (start_ms(transmission) * US_PER_MS, end_ms(transmission) * US_PER_MS - 1)
        for device in transmission.devices:
            history = evidence.histories.get(device, [])
            if not all(_holds_a_place(history, time_us) for time_us in times_us):
                yield blame("cap", transmission, f"is on the air while {device} holds no place")


def _holds_a_place(history: list[StateEvent], time_us: int) -> bool:
    changes = bisect_right(history, time_us, key=lambda event: event.time_us)
    return changes > 0 and history[changes - 1].state in _HOLDS_A_PLACE
