"""Typed events of one run. They feed the pictures, the capture file and the invariant checks.

These are the events of every network. Each technology adds its own, in its folder of `radio/`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Protocol, TypeVar

from nbsim.core.link import LinkUsage, Packet
from nbsim.core.network import Modem
from nbsim.core.steps import Exchange, Side


class Event(Protocol):
    """Times are on the run's clock, which starts shortly before the first wake-up."""

    @property
    def time_us(self) -> int: ...

    @property
    def devices(self) -> tuple[int, ...]:
        """The numbers of those that it concerns."""


class EventLog(Protocol):
    """A list, or the lab's subclass of it, whose `append` compiled code would pass by in a list."""

    def append(self, event: Event, /) -> None: ...

    def extend(self, events: Iterable[Event], /) -> None: ...

    def __iter__(self) -> Iterator[Event]: ...


EventT = TypeVar("EventT")
Trace = EventLog | None
"""None while tracing is off."""


@dataclass(frozen=True, slots=True)
class DeviceEvent:
    """What happens to one device at one instant."""

    time_us: int
    device: int

    @property
    def devices(self) -> tuple[int, ...]:
        return (self.device,)


@dataclass(frozen=True, slots=True)
class WakeEvent(DeviceEvent):
    """A connection begins."""

    modem: Modem
    exchange: Exchange


@dataclass(frozen=True, slots=True)
class SleepEvent(DeviceEvent):
    """The connection is over."""

    usage: LinkUsage


@dataclass(frozen=True, slots=True)
class PacketEvent(DeviceEvent):
    """An IP packet left its sender, reached the other end, or was lost by the link."""

    what: Literal["sent", "arrived", "lost"]
    sender: Side
    packet: Packet


@dataclass(frozen=True, slots=True)
class StepEvent(DeviceEvent):
    """A step was handed to the transport, or its last byte reached the peer."""

    what: Literal["sent", "arrived"]
    step: int


@dataclass(frozen=True, slots=True)
class ComputingEvent(DeviceEvent):
    """One side's processor starts on public-key work."""

    side: Side
    duration_us: int


@dataclass
class TracedConnection:
    """The events of one device, from a wake-up on, in the order of the trace."""

    wake: WakeEvent
    events: list[Event] = field(default_factory=list)

    def of(self, kind: type[EventT]) -> list[EventT]:
        return of_kind(kind, self.events)

    @cached_property
    def sleep(self) -> SleepEvent:
        return self.of(SleepEvent)[0]

    @cached_property
    def sent_us(self) -> dict[Packet, int]:
        return self._packet_times_us("sent")

    @cached_property
    def arrived_us(self) -> dict[Packet, int]:
        return self._packet_times_us("arrived")

    @cached_property
    def lost_us(self) -> dict[Packet, int]:
        return self._packet_times_us("lost")

    def _packet_times_us(self, what: str) -> dict[Packet, int]:
        return {each.packet: each.time_us for each in self.of(PacketEvent) if each.what == what}


def of_kind(kind: type[EventT], events: Iterable[Event]) -> list[EventT]:
    return [event for event in events if isinstance(event, kind)]


def connections_in(trace: Sequence[Event]) -> dict[int, list[TracedConnection]]:
    """By device, in the order of their wake-ups."""
    connections: dict[int, list[TracedConnection]] = {}
    senders: dict[Packet, TracedConnection] = {}  # a packet may outlast its connection
    for event in trace:
        if isinstance(event, WakeEvent):
            connections.setdefault(event.device, []).append(TracedConnection(event))
        elif isinstance(event, PacketEvent):
            senders.setdefault(event.packet, connections[event.device][-1]).events.append(event)
        else:
            for device in event.devices:
                connections[device][-1].events.append(event)
    return connections
