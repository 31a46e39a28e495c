"""What the checks read, sorted for them, and what they report."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from nbsim.core.link import Packet
from nbsim.core.trace import BlockEvent, PacketEvent, StateEvent, StepEvent, Transmission, WakeEvent
from nbsim.radio.settings import Level
from nbsim.simulation.plan import Plan
from nbsim.simulation.records import RunRecord

Rule = Literal[
    "booking",
    "half duplex",
    "gap",
    "block",
    "delivery",
    "cap",
    "queue",
    "starvation",
    "outcome",
    "energy",
]
EventT = TypeVar("EventT")

_DOWNLINK_CHANNELS = ("NPDCCH", "NPDSCH")


@dataclass(frozen=True, slots=True, order=True)
class Violation:
    """One broken rule."""

    time_ms: float
    """On the clock of the trace."""
    rule: Rule
    problem: str

    def __str__(self) -> str:
        return f"at {self.time_ms:.12g} ms: {self.problem} ({self.rule})"


@dataclass(slots=True)
class TracedConnection:
    wake: WakeEvent
    events: list[BlockEvent | PacketEvent | StepEvent] = field(default_factory=list)


class Evidence:
    def __init__(self, plan: Plan, record: RunRecord) -> None:
        self.cell = plan.cell
        self.link = plan.link
        self.record = record
        in_order = (group for group in plan.groups for _ in range(group.devices.count))
        self.groups = dict(enumerate(in_order, start=1))
        """By device."""
        self.coverage = {each.device: each.coverage for each in record.connections}
        self.transmissions = list(self.events(Transmission))
        self.exchanges: dict[int, list[Transmission]] = defaultdict(list)
        for transmission in self.transmissions:
            self.exchanges[transmission.exchange].append(transmission)
        self.on_air = self._on_air()
        """By device, in the order of their starts."""
        self.histories = self._histories()
        """By device."""
        self.connections = self._connections()
        """By device, in the order of their wake-ups."""
        self._levels: dict[str | None, Level] = dict(plan.cell.levels)

    def events(self, kind: type[EventT]) -> Iterator[EventT]:
        return (event for event in self.record.trace if isinstance(event, kind))

    def level(self, transmission: Transmission) -> Level:
        return self._levels[self.coverage[transmission.devices[0]]]

    def _on_air(self) -> dict[int, list[Transmission]]:
        on_air: dict[int, list[Transmission]] = {}
        for transmission in sorted(self.transmissions, key=start_ms):
            for device in transmission.devices:
                on_air.setdefault(device, []).append(transmission)
        return on_air

    def _histories(self) -> dict[int, list[StateEvent]]:
        histories: dict[int, list[StateEvent]] = {}
        for event in self.events(StateEvent):
            histories.setdefault(event.device, []).append(event)
        return histories

    def _connections(self) -> dict[int, list[TracedConnection]]:
        connections: dict[int, list[TracedConnection]] = {device: [] for device in self.groups}
        senders: dict[Packet, TracedConnection] = {}  # a packet may outlast its connection
        for event in self.record.trace:
            if isinstance(event, WakeEvent):
                connections[event.device].append(TracedConnection(event))
            elif isinstance(event, BlockEvent | StepEvent):
                connections[event.device][-1].events.append(event)
            elif isinstance(event, PacketEvent):
                senders.setdefault(event.packet, connections[event.device][-1]).events.append(event)
        return connections


def is_downlink(transmission: Transmission) -> bool:
    return transmission.channel in _DOWNLINK_CHANNELS


def start_ms(transmission: Transmission) -> int:
    return transmission.spans_ms[0][0]


def end_ms(transmission: Transmission) -> int:
    """The first subframe after it."""
    return transmission.spans_ms[-1][1]


def named(transmission: Transmission) -> str:
    devices = ", ".join(map(str, transmission.devices))
    return f"the {transmission.channel} of device {devices}"


def blame(rule: Rule, transmission: Transmission, problem: str) -> Violation:
    return Violation(start_ms(transmission), rule, f"{named(transmission)} {problem}")
