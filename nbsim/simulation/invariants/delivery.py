"""Bytes arrive once and in order, and only after something has carried them."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import chain

from nbsim.core.clock import US_PER_MS
from nbsim.core.link import Datagram, Packet, Segment
from nbsim.core.steps import Exchange, Side
from nbsim.core.trace import BlockEvent, PacketEvent, StepEvent
from nbsim.simulation.invariants.evidence import Evidence, Violation
from nbsim.transport.plain_link import PlainLinkSettings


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
    for connection in chain.from_iterable(evidence.connections.values()):
        ledger = _Ledger(connection.wake.exchange, evidence.link)
        now_us = connection.wake.time_us
        for event in connection.events:
            problem = ledger.take(event)
            if event.time_us < now_us:
                problem = f"time runs backwards from {now_us / US_PER_MS} ms"
            now_us = event.time_us
            if problem:
                yield Violation(now_us / US_PER_MS, "delivery", f"device {event.device}: {problem}")


class _Ledger:
    """Takes the events of one connection, and says what is wrong with each."""

    def __init__(self, exchange: Exchange, link: PlainLinkSettings | None) -> None:
        self._exchange = exchange
        self._is_on_cell = link is None
        self._loses_packets = link is not None and link.loss > 0
        self._directions = {side: _Direction() for side in Side}
        self._awaited: set[Packet] = set()
        self._steps: set[tuple[int, str]] = set()

    def take(self, event: BlockEvent | PacketEvent | StepEvent) -> str | None:
        if isinstance(event, BlockEvent):
            return None if event.failed else self._take_block(event)
        return self._take_step(event) if isinstance(event, StepEvent) else self._take_packet(event)

    def _take_block(self, event: BlockEvent) -> str | None:
        direction = self._directions[event.sender]
        if any(isinstance(each, Packet) and each in direction.decoded for each in event.ends):
            return f"a packet of the {event.sender} is decoded for the second time"
        direction.spare_bytes += event.data_bytes
        direction.decoded.update(event.ends)
        return None

    def _take_packet(self, event: PacketEvent) -> str | None:
        direction, packet = self._directions[event.sender], event.packet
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
        if self._is_on_cell and not is_carried:
            direction.spare_bytes = max(0, direction.spare_bytes)
            return f"{name} arrives before decoded blocks have carried all of it"
        return None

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
