"""The events of one device's first connection."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from typing import TypeVar

from nbsim.core.clock import US_PER_MS, microseconds
from nbsim.core.link import Packet
from nbsim.core.trace import (
    BlockEvent,
    Event,
    PacketEvent,
    RadioState,
    StateEvent,
    Transmission,
    WakeEvent,
)
from nbsim.simulation.plan import GroupPlan, Plan
from nbsim.simulation.records import ConnectionRecord, RunRecord

Kind = TypeVar("Kind")


@dataclass(frozen=True)
class Story:
    """Times are those of the trace."""

    plan: Plan
    run: RunRecord
    record: ConnectionRecord
    events: list[Event]
    woke_us: int
    slept_us: int

    @property
    def group(self) -> GroupPlan:
        return next(group for group in self.plan.groups if group.name == self.record.group)

    @property
    def subject(self) -> str:
        """What is timed."""
        return "handshake" if self.record.handshake_bytes else "exchange"

    @property
    def is_finished(self) -> bool:
        return timed_s(self.record) is not None

    @property
    def end_us(self) -> int:
        """When the last flight arrived or, if it never did, when the device went to sleep."""
        time_s = timed_s(self.record)
        return self.slept_us if time_s is None else self.woke_us + microseconds(time_s)

    def of(self, kind: type[Kind]) -> list[Kind]:
        return [event for event in self.events if isinstance(event, kind)]

    @cached_property
    def sent_us(self) -> dict[Packet, int]:
        return {each.packet: each.time_us for each in self.of(PacketEvent) if each.what == "sent"}

    @cached_property
    def arrived_us(self) -> dict[Packet, int]:
        return {each.packet: each.time_us for each in self.of(PacketEvent) if each.what != "sent"}

    @cached_property
    def blocks(self) -> list[tuple[BlockEvent, Transmission]]:
        """Each attempt at a data block, with the transmission that carried it."""
        carriers = {each.exchange: each for each in self.of(Transmission) if each.block}
        return [(event, carriers[event.exchange]) for event in self.of(BlockEvent)]

    def spells(self, state: RadioState) -> list[tuple[int, int]]:
        """When the radio was in this state."""
        pairs = pairwise(self.of(StateEvent))
        return [(one.time_us, after.time_us) for one, after in pairs if one.state is state]


def timed_s(record: ConnectionRecord) -> float | None:
    """The handshake's time or, under `protocol: none`, that of the application's exchange."""
    return record.handshake_s if record.handshake_bytes else record.exchange_s


def read_story(plan: Plan, run: RunRecord, record: ConnectionRecord) -> Story:
    wake, *later = (event for event in run.trace if record.device in _devices(event))
    slept_us = start_us(wake) + microseconds(record.connected_s)
    own = takewhile(lambda event: not isinstance(event, WakeEvent), later)
    events = [event for event in own if start_us(event) <= slept_us]
    return Story(plan, run, record, events, start_us(wake), slept_us)


def start_us(event: Event) -> int:
    return event.spans_ms[0][0] * US_PER_MS if isinstance(event, Transmission) else event.time_us


def stop_us(transmission: Transmission) -> int:
    return transmission.spans_ms[-1][1] * US_PER_MS


def _devices(event: Event) -> tuple[int, ...]:
    return event.devices if isinstance(event, Transmission) else (event.device,)
