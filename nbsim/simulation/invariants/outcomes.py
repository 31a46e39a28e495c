"""Each device ends finished, or failed with a cause, and its record agrees with the trace."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from nbsim.core.clock import US_PER_MS
from nbsim.core.steps import Exchange, Side
from nbsim.core.trace import PacketEvent, StepEvent
from nbsim.simulation.invariants.evidence import Evidence, Violation
from nbsim.simulation.records import ConnectionRecord


def check_outcomes(evidence: Evidence) -> Iterator[Violation]:
    arrived: dict[int, set[int]] = defaultdict(set)
    sent_bytes: dict[int, Counter[Side]] = defaultdict(Counter)
    last_ms: dict[int, float] = defaultdict(float)
    for event in evidence.record.trace:
        if isinstance(event, StepEvent) and event.what == "arrived":
            arrived[event.device].add(event.step)
        elif isinstance(event, PacketEvent) and event.what == "sent":
            sent_bytes[event.device][event.sender] += event.packet.size_bytes
            last_ms[event.device] = event.time_us / US_PER_MS
    records: dict[int, list[ConnectionRecord]] = defaultdict(list)
    for record in evidence.record.connections:
        records[record.device].append(record)
    for device, group in evidence.groups.items():
        if len(records[device]) == 1:
            found = _problems(
                records[device][0], group.exchange, arrived[device], sent_bytes[device]
            )
        else:
            found = iter([f"has {len(records[device])} records for its one connection"])
        yield from (Violation(last_ms[device], "outcome", f"device {device} {it}") for it in found)


def _problems(
    record: ConnectionRecord, exchange: Exchange, arrived: set[int], sent_bytes: Counter[Side]
) -> Iterator[str]:
    missing = sorted(set(range(len(exchange.steps))) - arrived)
    if missing and not record.failure:
        yield f"has no cause of failure, but flight {missing[0] + 1} never arrived"
    if (record.exchange_s is None) == (record.failure is None):
        yield "must have either a time for its exchange or a cause of failure"
    is_over = not missing or missing[0] >= exchange.handshake_steps
    if exchange.handshake_steps and is_over != (record.handshake_s is not None):
        yield f"{'lacks' if is_over else 'has'} a handshake time, against the trace"
    for side, recorded_bytes in (
        (Side.CLIENT, record.uplink_wire_bytes),
        (Side.SERVER, record.downlink_wire_bytes),
    ):
        if recorded_bytes != sent_bytes[side]:
            yield f"records {recorded_bytes} bytes from the {side}, which sent {sent_bytes[side]}"
