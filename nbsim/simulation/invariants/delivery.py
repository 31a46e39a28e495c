"""Bytes arrive once and in order, and only after something has carried them."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush

from nbsim.core.clock import US_PER_MS
from nbsim.core.link import Datagram, Packet, Segment
from nbsim.core.steps import Side
from nbsim.core.trace import BlockEvent, PacketEvent, StepEvent
from nbsim.simulation.invariants.evidence import Evidence, Violation


@dataclass(slots=True)
class _Direction:
    """From one side of one connection to the other."""

    under_way: deque[Packet] = field(default_factory=deque)
    decoded: set[Packet | str] = field(default_factory=set)
    spare_bytes: int = 0
    """Carried by decoded blocks, and not yet claimed by a packet."""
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


def check_delivery(evidence: Evidence) -> Iterator[Violation]:
    ledger = _Ledger(evidence)
    now_us = 0
    for event in evidence.record.trace:
        if isinstance(event, BlockEvent):
            problem = ledger.take_block(event)
        elif isinstance(event, PacketEvent):
            problem = ledger.take_packet(event)
        elif isinstance(event, StepEvent):
            problem = ledger.take_step(event)
        else:
            continue
        if event.time_us < now_us:
            problem = f"time runs backwards from {now_us / US_PER_MS} ms"
        now_us = event.time_us
        if problem:
            yield Violation(now_us / US_PER_MS, "delivery", f"device {event.device}: {problem}")


class _Ledger:
    """Each method takes one event, and says what is wrong with it."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._loses_packets = evidence.link is not None and evidence.link.loss > 0
        self._directions: dict[tuple[int, Side], _Direction] = defaultdict(_Direction)
        self._awaited: set[Packet] = set()
        self._steps: Counter[tuple[int, int, str]] = Counter()

    def take_block(self, event: BlockEvent) -> str | None:
        direction = self._directions[event.device, event.sender]
        if event.failed:
            return None
        if any(isinstance(each, Packet) and each in direction.decoded for each in event.ends):
            return f"a packet of the {event.sender} is decoded for the second time"
        direction.spare_bytes += event.data_bytes
        direction.decoded.update(event.ends)
        return None

    def take_packet(self, event: PacketEvent) -> str | None:
        direction, packet = self._directions[event.device, event.sender], event.packet
        if event.what == "sent":
            direction.under_way.append(packet)
            self._awaited.add(packet)
            return None
        name = f"a packet of {packet.size_bytes} bytes from the {event.sender}"
        if packet not in self._awaited:
            return f"{name} arrives twice, late, or without having been sent"
        passed = -1
        while packet in self._awaited and direction.under_way:
            self._awaited.remove(direction.under_way.popleft())
            passed += 1
        direction.note(packet)
        if passed and not self._loses_packets:
            return f"{name} arrives before {passed} that were sent earlier"
        direction.spare_bytes -= packet.size_bytes
        is_carried = packet in direction.decoded and direction.spare_bytes >= 0
        if self._evidence.link is None and not is_carried:
            direction.spare_bytes = max(0, direction.spare_bytes)
            return f"{name} arrives before decoded blocks have carried all of it"
        return None

    def take_step(self, event: StepEvent) -> str | None:
        exchange = self._evidence.groups[event.device].exchange
        step, name = exchange.steps[event.step], f"flight {event.step + 1}"
        direction = self._directions[event.device, step.sender]
        self._steps[event.device, event.step, event.what] += 1
        if self._steps[event.device, event.step, event.what] > 1:
            return f"{name} is reported as {event.what} twice"
        if event.what == "sent":
            direction.steps_sent.append(event.step)
            if step.waits_for is None or self._steps[event.device, step.waits_for, "arrived"]:
                return None
            return f"{name} is sent before flight {step.waits_for + 1} has arrived"
        if exchange.transport == "udp":
            is_whole = len(direction.parts[event.step]) == len(step.datagrams_bytes)
            return None if is_whole else f"{name} arrives before all its datagrams have"
        if not direction.steps_sent or direction.steps_sent.popleft() != event.step:
            return f"{name} arrives out of turn"
        direction.stream_bytes -= step.size_bytes
        return None if direction.stream_bytes >= 0 else f"{name} arrives before all its bytes have"
