"""Checks that a run kept the rules that hold on any network, and those of its own.

Bytes arrive once and in order. Each connection ends finished, or failed with a cause. Its record
agrees with the trace, and its energy adds up. The checks share no code with the engine.
"""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush

from nbsim.core.clock import US_PER_MS, US_PER_S
from nbsim.core.link import Datagram, Packet, RadioTime, Segment
from nbsim.core.steps import Exchange, Side
from nbsim.core.trace import PacketEvent, StepEvent, TracedConnection
from nbsim.device.power import Power
from nbsim.radio.technology import TracedRun, Violation
from nbsim.simulation.plan import Plan
from nbsim.simulation.records import ConnectionRecord, RunRecord

_STATES = ("sending", "receiving", "monitoring", "waiting", "drx", "idle")
_TOLERANCE = 1e-7  # of a second or a joule


def check_run(plan: Plan, record: RunRecord) -> list[Violation]:
    """Every broken rule, earliest first. The run must have been simulated with `trace=True`."""
    if not record.trace:
        raise ValueError("the run has no trace to check: simulate it with trace=True")
    run = TracedRun(record.trace, record.peak_connected)
    connections = (each for own in run.connections.values() for each in own)
    delivery = (violation for each in connections for violation in _check_delivery(each))
    return sorted([*plan.network.check(run), *delivery, *_check_records(plan, record, run)])


def _check_delivery(connection: TracedConnection) -> Iterator[Violation]:
    ledger, now_us = _Ledger(connection.wake.exchange), connection.wake.time_us
    for event in connection.events:
        if not isinstance(event, PacketEvent | StepEvent):
            continue
        problem = ledger.take(event)
        if event.time_us < now_us:
            problem = f"time runs backwards from {now_us / US_PER_MS} ms"
        now_us = event.time_us
        if problem:
            yield Violation(now_us / US_PER_MS, "delivery", f"device {event.device}: {problem}")


@dataclass(slots=True)
class _Direction:
    """From one side of one connection to the other."""

    under_way: deque[Packet] = field(default_factory=deque)
    stream_bytes: int = 0
    """What TCP has brought without a hole, and no step has claimed."""
    next_sequence: int = 1
    early: list[tuple[int, int]] = field(default_factory=list)
    parts: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    steps_sent: deque[int] = field(default_factory=deque)

    def note(self, packet: Packet) -> None:
        if isinstance(packet, Datagram) and packet.received is None:
            self.parts[packet.step].add(packet.part)
        elif isinstance(packet, Segment) and packet.payload_bytes:
            heappush(self.early, (packet.sequence, packet.sequence + packet.payload_bytes))
            while self.early and self.early[0][0] <= self.next_sequence:
                new_bytes = max(0, heappop(self.early)[1] - self.next_sequence)
                self.next_sequence += new_bytes
                self.stream_bytes += new_bytes


class _Ledger:
    """Takes the events of one connection, and says what is wrong with each."""

    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self._directions = {side: _Direction() for side in Side}
        self._awaited: set[Packet] = set()
        self._steps: set[tuple[int, str]] = set()

    def take(self, event: PacketEvent | StepEvent) -> str | None:
        return self._take_step(event) if isinstance(event, StepEvent) else self._take_packet(event)

    def _take_packet(self, event: PacketEvent) -> str | None:
        direction, packet = self._directions[event.sender], event.packet
        if event.what == "sent":
            direction.under_way.append(packet)
            self._awaited.add(packet)
            return None
        name = f"a packet of {packet.size_bytes} bytes from the {event.sender}"
        if packet not in self._awaited:
            return f"{name} arrives twice, late, or without having been sent"
        self._awaited.remove(packet)
        if event.what == "lost":
            return None
        direction.note(packet)
        passed = 0
        while (earlier := direction.under_way.popleft()) is not packet:
            passed += earlier in self._awaited
            self._awaited.discard(earlier)
        return f"{name} arrives before {passed} that were sent earlier" if passed else None

    def _take_step(self, event: StepEvent) -> str | None:
        step, name = self._exchange.steps[event.step], f"flight {event.step + 1}"
        direction = self._directions[step.sender]
        if (event.step, event.what) in self._steps:
            return f"{name} is reported as {event.what} twice"
        self._steps.add((event.step, event.what))
        if event.what == "sent":
            direction.steps_sent.append(event.step)
            if step.waits_for is None or (step.waits_for, "arrived") in self._steps:
                return None
            return f"{name} is sent before flight {step.waits_for + 1} has arrived"
        if self._exchange.transport == "udp":
            is_whole = len(direction.parts[event.step]) == len(step.datagrams_bytes)
            return None if is_whole else f"{name} arrives before all its datagrams have"
        if not direction.steps_sent or direction.steps_sent.popleft() != event.step:
            return f"{name} arrives out of turn"
        direction.stream_bytes -= step.size_bytes
        return None if direction.stream_bytes >= 0 else f"{name} arrives before all its bytes have"


def _check_records(plan: Plan, record: RunRecord, run: TracedRun) -> Iterator[Violation]:
    records: dict[int, list[ConnectionRecord]] = defaultdict(list)
    for each in record.connections:
        records[each.device].append(each)
    groups = (group for group in plan.groups for _ in range(group.devices.count))
    for device, group in enumerate(groups, start=1):
        connections = run.connections.get(device)
        if not connections:
            yield Violation(0, "outcome", f"device {device} never wakes")
        elif len(records[device]) != len(connections):
            counts = f"{len(records[device])} records for {len(connections)} connections"
            woke_ms = connections[-1].wake.time_us / US_PER_MS
            yield Violation(woke_ms, "outcome", f"device {device} has {counts}")
        else:
            for own, connection in zip(records[device], connections, strict=True):
                yield from _check_record(own, connection, group.model.power)


def _check_record(
    record: ConnectionRecord, connection: TracedConnection, power: Power | None
) -> Iterator[Violation]:
    woke_ms, device = connection.wake.time_us / US_PER_MS, record.device
    for problem in _outcome_problems(record, connection):
        yield Violation(woke_ms, "outcome", f"device {device} wakes, and {problem}")
    if radio_time := connection.sleep.usage.radio_time:
        time_s = {state: getattr(record, f"{state}_s") for state in _STATES}
        problems = list(_time_problems(time_s, radio_time))
        problems += _energy_problems(record, time_s, power) if power else ()
        for problem in problems:
            slept_ms = connection.sleep.time_us / US_PER_MS
            yield Violation(slept_ms, "energy", f"device {device} {problem}")


def _outcome_problems(record: ConnectionRecord, connection: TracedConnection) -> Iterator[str]:
    exchange = connection.wake.exchange
    missing = set(range(len(exchange.steps)))
    sent_bytes: Counter[Side] = Counter()
    for event in connection.events:
        if isinstance(event, StepEvent) and event.what == "arrived":
            missing.discard(event.step)
        elif isinstance(event, PacketEvent) and event.what == "sent":
            sent_bytes[event.sender] += event.packet.size_bytes
    if missing and not record.failure:
        yield f"has no cause of failure, but flight {min(missing) + 1} never arrived"
    if record.exchange_s is None and not record.failure:
        yield "has neither a time for its exchange nor a cause of failure"
    is_over = missing.isdisjoint(range(exchange.handshake_steps))
    if exchange.handshake_steps and is_over != (record.handshake_s is not None):
        yield f"{'lacks' if is_over else 'has'} a handshake time, against the trace"
    for side, recorded_bytes in (
        (Side.CLIENT, record.uplink_wire_bytes),
        (Side.SERVER, record.downlink_wire_bytes),
    ):
        if recorded_bytes != sent_bytes[side]:
            yield f"records {recorded_bytes} bytes from the {side}, which sent {sent_bytes[side]}"


def _time_problems(time_s: dict[str, float], metered: RadioTime) -> Iterator[str]:
    for state, spent_s in time_s.items():
        if spent_s < 0:
            yield f"records {spent_s:g} s of {state}: its other states overlap"
    for state, metered_us in (
        ("sending", sum(metered.sending_us.values())),
        ("receiving", metered.receiving_us),
        ("monitoring", metered.monitoring_us),
        ("drx", metered.drx_us),
        ("idle", metered.idle_us),
    ):
        if _differ(time_s[state], metered_us / US_PER_S):
            shown = f"the trace shows {metered_us / US_PER_S:g} s"
            yield f"records {time_s[state]:g} s of {state}, and {shown}"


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
