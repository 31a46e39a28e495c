"""The cap holds, places go in order of asking, and only their holders use the carrier."""

import math
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Iterator
from itertools import groupby

from nbsim.core.clock import US_PER_MS
from nbsim.radio.cellular.checks.evidence import Evidence, blame
from nbsim.radio.cellular.events import AccessEvent, RrcState, StateEvent
from nbsim.radio.technology import Violation

_NEXT_STATES = {  # beside these, a device may give up and sleep at any time
    RrcState.ASLEEP: {RrcState.CELL_SEARCH, RrcState.QUEUED},
    RrcState.CELL_SEARCH: {RrcState.QUEUED},
    RrcState.QUEUED: {RrcState.ACCESS},
    RrcState.ACCESS: {RrcState.CONNECTED, RrcState.REJECTED},
    RrcState.REJECTED: {RrcState.QUEUED},
    RrcState.CONNECTED: {RrcState.CHANGING_CELL, RrcState.RELEASING},
    RrcState.CHANGING_CELL: {RrcState.CONNECTED},
    RrcState.RELEASING: {RrcState.RELEASED},
    RrcState.RELEASED: {RrcState.IDLE},
    RrcState.IDLE: {RrcState.QUEUED},
}
_HOLDS_A_PLACE = (
    *(RrcState.ACCESS, RrcState.CONNECTED, RrcState.CHANGING_CELL),
    *(RrcState.RELEASING, RrcState.RELEASED),
)


def check_admission(evidence: Evidence) -> Iterator[Violation]:
    for history in evidence.histories.values():
        yield from _check_history(history)
    yield from (_check_rejections if evidence.cell.rejection_wait_s else _check_places)(evidence)
    yield from _check_holders(evidence)


def _check_history(history: list[StateEvent]) -> Iterator[Violation]:
    state = RrcState.ASLEEP
    for event in history:
        if event.state not in (_NEXT_STATES[state] | {RrcState.ASLEEP}) - {state}:
            problem = f"device {event.device} goes from {state} to {event.state}"
            yield Violation(event.time_us / US_PER_MS, "cap", problem)
        state = event.state
    if state is not RrcState.ASLEEP:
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
            if event.state is RrcState.QUEUED:
                queue[device] = None
            elif event.state in _HOLDS_A_PLACE:
                holders.add(device)
                peak = max(peak, len(holders))
            if event.state is RrcState.ACCESS and len(holders) > limit:
                problem = f"device {device} makes {len(holders)} connected; the cap is {cap}"
                yield Violation(time_ms, "cap", problem)
            if event.state is RrcState.ACCESS and first != device:
                problem = f"device {device} gets a place before device {first}, which asked earlier"
                yield Violation(time_ms, "queue", problem)
        if queue and len(holders) < limit:
            problem = f"device {next(iter(queue))} queues although a place is free"
            yield Violation(time_ms, "queue", problem)
    yield from _check_peak(evidence, peak, time_ms)


def _check_rejections(evidence: Evidence) -> Iterator[Violation]:
    """With no queue, Msg3 takes a place if one is free, and is rejected only if none is."""
    cap = evidence.cell.max_connected
    limit = math.inf if cap == "unlimited" else cap
    holders: set[int] = set()
    peak = 0
    for event in evidence.run.trace:
        if isinstance(event, AccessEvent) and event.succeeded and len(holders) < limit:
            holders.add(event.device)
            peak = max(peak, len(holders))
        elif isinstance(event, StateEvent):
            is_wrong = RrcState.REJECTED if event.device in holders else RrcState.CONNECTED
            if event.state is is_wrong:
                problem = f"device {event.device} is {event.state} with {len(holders)} places taken"
                yield Violation(event.time_us / US_PER_MS, "cap", problem)
            if event.state not in _HOLDS_A_PLACE:
                holders.discard(event.device)
    yield from _check_peak(evidence, peak, 0)


def _check_peak(evidence: Evidence, peak: int, time_ms: float) -> Iterator[Violation]:
    if peak != evidence.run.peak_connected:
        problem = f"at most {peak} were connected, not {evidence.run.peak_connected} as recorded"
        yield Violation(time_ms, "cap", problem)


def _check_holders(evidence: Evidence) -> Iterator[Violation]:
    for transmission in evidence.transmissions:
        times_us = (transmission.start_ms * US_PER_MS, transmission.end_ms * US_PER_MS - 1)
        for device in transmission.devices:
            history = evidence.histories.get(device, [])
            if not all(_holds_a_place(history, time_us) for time_us in times_us):
                yield blame("cap", transmission, f"is on the air while {device} holds no place")


def _holds_a_place(history: list[StateEvent], time_us: int) -> bool:
    changes = bisect_right(history, time_us, key=lambda event: event.time_us)
    return changes > 0 and history[changes - 1].state in (*_HOLDS_A_PLACE, RrcState.REJECTED)
