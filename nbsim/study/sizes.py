"""What a handshake sends and computes, as results keep it. Field names are keys of the JSON."""

import math
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from nbsim.core.clock import US_PER_S
from nbsim.core.steps import Extension, Side, Step
from nbsim.handshake.handshake import Security
from nbsim.handshake.needs import Needs
from nbsim.handshake.support import Support
from nbsim.simulation.plan import GroupPlan, Plan
from nbsim.study.manifest import Manifest

T = TypeVar("T")


@dataclass(frozen=True)
class MessageSize:
    """One message of a flight, without the framing of its records."""

    name: str
    size_bytes: int
    extensions: tuple[Extension, ...] = ()


@dataclass(frozen=True)
class FlightSize:
    """What one side sends before it waits for the other."""

    sender: str
    size_bytes: int
    packets: int
    messages: tuple[MessageSize, ...]


@dataclass(frozen=True)
class ComputingCost:
    """The time and memory of the public-key operations. An unknown figure is None, never 0."""

    client_cpu_s: float | None = None
    server_cpu_s: float | None = None
    ram_bytes: int | None = None
    code_bytes: int | None = None
    lacks_time_figure: bool = False
    """Some operation has none on its processor, and so takes no time here."""
    without_ram_figure: tuple[str, ...] = ()
    without_code_figure: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sizes:
    """One group's handshake."""

    protocol: str
    flights_bytes: tuple[int, ...]
    sizes_source: str
    is_estimate: bool
    notes: tuple[str, ...]
    security: Security
    key_share_bytes: int
    certificate_bytes: int
    signature_bytes: int
    largest_record_bytes: int | None
    largest_flight_bytes: int
    """Of those that the device receives."""
    computing: ComputingCost
    flights: tuple[FlightSize, ...]
    needs: Needs | None = None
    """None in results that were stored without them."""
    support: tuple[Support, ...] = ()

    @property
    def cryptography_bytes(self) -> int:
        return self.key_share_bytes + self.certificate_bytes + self.signature_bytes


class SizesByGroup(dict[str, Sizes]):
    """Several groups' handshakes by the group's name, and what can be said of them together."""

    def of(self, names: Iterable[str]) -> "SizesByGroup":
        return SizesByGroup({name: self[name] for name in names})

    @property
    def flights_bytes(self) -> tuple[int, ...] | None:
        return common(sizes.flights_bytes for sizes in self.values())

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(sizes.sizes_source for sizes in self.values()))

    @property
    def notes(self) -> list[str]:
        notes = [note for sizes in self.values() for note in sizes.notes]
        notes += [note for each in self.support for note in (*each.objections, *each.caveats)]
        return list(dict.fromkeys(notes))

    @property
    def support(self) -> list[Support]:
        return list(dict.fromkeys(each for sizes in self.values() for each in sizes.support))

    @property
    def security(self) -> Security:
        """The weakest. One group that surely lacks a property decides, whatever is unknown."""

        def least(values: tuple[Any, ...]) -> Any:
            known = [value for value in values if value is not None]
            return min(known) if len(known) == len(values) or not all(known) else None

        securities = (astuple(sizes.security) for sizes in self.values())
        return Security(*map(least, zip(*securities, strict=True)))


def common(values: Iterable[T]) -> T | None:
    """The value that all have, or None if they differ."""
    first, *others = values
    return first if all(other == first for other in others) else None


def plan_sizes(plan: Plan) -> SizesByGroup:
    return SizesByGroup({group.name: _sizes(group) for group in plan.groups})


def stored_sizes(manifest: Manifest, point: int) -> SizesByGroup:
    groups = manifest.expanded(manifest.points[point].sizes).items()
    read = _reader().validate_python
    return SizesByGroup({name: read(sizes) for name, sizes in groups})


@cache
def _reader() -> TypeAdapter[Sizes]:
    return TypeAdapter(Sizes)


def _sizes(group: GroupPlan) -> Sizes:
    handshake = group.handshake
    steps = handshake.exchange.steps
    messages = [message for step in steps for message in step.messages]
    received_bytes = [step.size_bytes for step in steps if step.sender is Side.SERVER]
    return Sizes(
        protocol=handshake.protocol,
        flights_bytes=tuple(handshake.flights_bytes),
        sizes_source=handshake.sizes_source,
        is_estimate=handshake.is_estimate,
        notes=tuple(group.notes),
        security=handshake.security,
        key_share_bytes=sum(message.key_share_bytes for message in messages),
        certificate_bytes=sum(message.certificate_bytes for message in messages),
        signature_bytes=sum(message.signature_bytes for message in messages),
        largest_record_bytes=handshake.largest_record_bytes,
        largest_flight_bytes=max(received_bytes, default=0),
        computing=_computing(group) if handshake.has_operations else ComputingCost(),
        flights=tuple(_flight(step, group) for step in steps),
        needs=handshake.needs,
        support=group.support,
    )


def _computing(group: GroupPlan) -> ComputingCost:
    computing, times_us = group.computing, dict.fromkeys(Side, 0)
    for index, step in enumerate(group.exchange.steps):
        times_us[step.sender] += computing.before_sending_us[index]
        times_us[step.sender.peer] += computing.on_arrival_us[index]
    times_s = {side: times_us[side] / US_PER_S for side in Side if side not in computing.unknown}
    return ComputingCost(
        client_cpu_s=times_s.get(Side.CLIENT),
        server_cpu_s=times_s.get(Side.SERVER),
        ram_bytes=computing.memory.ram_bytes,
        code_bytes=computing.memory.code_bytes,
        lacks_time_figure=bool(computing.unknown),
        without_ram_figure=tuple(computing.memory.without_ram_figure),
        without_code_figure=tuple(computing.memory.without_code_figure),
    )


def _flight(step: Step, group: GroupPlan) -> FlightSize:
    mss_bytes = group.transport.settings.mss_bytes
    packets = len(step.datagrams_bytes) or math.ceil(step.size_bytes / mss_bytes)
    if group.handshake.over_coap:
        blocks = (each.messages[0].name for each in group.exchange.steps)
        packets = sum(name == step.messages[0].name for name in blocks)
    messages = tuple(MessageSize(m.name, m.size_bytes, m.extensions) for m in step.messages)
    return FlightSize(step.sender.value, step.size_bytes, packets, messages)
