"""Each connection ends finished, or failed with a cause, and its record agrees with the trace."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from nbsim.core.clock import US_PER_MS
from nbsim.core.steps import Side
from nbsim.core.trace import PacketEvent, StepEvent
from nbsim.simulation.invariants.evidence import Evidence, TracedConnection, Violation
from nbsim.simulation.records import ConnectionRecord


def check_outcomes(evidence: Evidence) -> Iterator[Violation]:
    records: dict[int, list[ConnectionRecord]] = defaultdict(list)
    for record in evidence.record.connections:
        records[record.device].append(record)
    for device, connections in evidence.connections.items():
        if not connections:
            yield Violation(0, "outcome", f"device {device} never wakes")
        elif len(records[device]) != len(connections):
            counts = f"{len(records[device])} records for {len(connections)} connections"
            woke_ms = connections[-1].wake.time_us / US_PER_MS
            yield Violation(woke_ms, "outcome", f"device {device} has {counts}")
        else:
            for record, connection in zip(records[device], connections, strict=True):
                woke_ms = connection.wake.time_us / US_PER_MS
                for problem in _problems(record, connection):
                    yield Violation(woke_ms, "outcome", f"device {device} wakes, and {problem}")


def _problems(record: ConnectionRecord, connection: TracedConnection) -> Iterator[str]:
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
