"""The cell drops a packet only at a full buffer, or once PDCP's discard timer has run out."""

import math
from collections.abc import Iterator

from nbsim.core.clock import US_PER_MS
from nbsim.core.link import Packet
from nbsim.core.steps import Side
from nbsim.core.trace import PacketEvent, TracedConnection
from nbsim.radio.cellular.checks.evidence import Evidence
from nbsim.radio.technology import Violation

_MOST_SIGNALLING_BYTES = 42  # RRC Setup and Release, which share the buffer


def check_drops(evidence: Evidence) -> Iterator[Violation]:
    for connection in evidence.connections:
        for event in connection.of(PacketEvent):
            if event.what == "lost" and not _has_cause(evidence, connection, event):
                problem = f"device {event.device}: a packet of the {event.sender} is dropped"
                yield Violation(event.time_us / US_PER_MS, "delivery", f"{problem} without cause")


def _has_cause(evidence: Evidence, connection: TracedConnection, loss: PacketEvent) -> bool:
    cell, is_uplink = evidence.cell, loss.sender is Side.CLIENT
    waited_us = loss.time_us - connection.sent_us[loss.packet]
    waited_us -= round((cell.round_trip_ms / 2 if is_uplink else cell.backhaul_ms) * US_PER_MS)
    if waited_us:
        return waited_us >= (cell.discard_timer_ms or math.inf) * US_PER_MS
    ahead: set[Packet] = set()
    for event in connection.of(PacketEvent):
        if event is loss:
            break
        if event.sender is loss.sender:
            ahead ^= {event.packet}  # from its sending until it arrives or is lost
    most_bytes = sum(each.size_bytes + evidence.packet_header_bytes for each in ahead)
    limit_bytes = cell.uplink_buffer_bytes if is_uplink else cell.downlink_buffer_bytes
    return most_bytes + _MOST_SIGNALLING_BYTES > (limit_bytes or math.inf)
