"""A point with its keys made and its model files read: all that a run needs, as one value."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Annotated

from pydantic import Discriminator

from nbsim.application.build import build_exchange
from nbsim.application.later import job_exchange, ping_exchange, report_exchange
from nbsim.application.policy import VisitKind, job_kind, outlasts_nat
from nbsim.application.settings import ApplicationSettings
from nbsim.core.errors import InputError
from nbsim.core.steps import Exchange, Side
from nbsim.crypto.keys import KeySource
from nbsim.device.computing import Computing, plan_computing
from nbsim.device.fleet import FleetCell
from nbsim.device.processor import load_processor
from nbsim.device.settings import DeviceModel, DeviceSettings, check_devices
from nbsim.device.traffic import TrafficSettings, check_connection_count
from nbsim.handshake.build import build_handshake
from nbsim.handshake.handshake import Handshake
from nbsim.handshake.support import Support, as_served, named_ends, needs_of, support_of
from nbsim.handshake.tls.stack import own_datagram_bytes
from nbsim.radio.technologies import AnyTechnology, choose_network, choose_scheduler
from nbsim.radio.technology import Technology
from nbsim.scenario.point import Group, Point
from nbsim.transport.settings import Transport, TransportSettings, resolve_transport

_WITHOUT_PINGS = (
    "With a Connection ID or OSCORE, a device that stays connected sends no pings. That assumes "
    "that both ends keep the session between reports, and that the server never calls the device."
)
_WITHOUT_NAT = (
    "The connection is taken to stay open with no pings, but operators drop idle ones, often "
    "within minutes. Set application.nat_timeout_s."
)
_LONGEST_TICKET_S = 604_800
_LONG_TICKET = "application.ticket_life_s is over the 7 days that TLS 1.3 allows (RFC 8446, 4.6.1)."

_MOVING_NOTE = "What it costs to cross a cell border is an estimate: no measurement was found."


@dataclass(frozen=True, slots=True)
class Visit:
    """What a device does between a wake-up and its next sleep."""

    kind: VisitKind
    exchange: Exchange
    computing: Computing


@dataclass(frozen=True, slots=True)
class GroupPlan:
    """What the devices of one group are, and what they send."""

    name: str
    devices: DeviceSettings
    fleet: FleetCell | None
    model: DeviceModel
    transport: Transport
    application: ApplicationSettings | None
    handshake: Handshake
    exchange: Exchange
    computing: Computing
    later: tuple[Visit, ...]
    """The other kinds of visit: those of the application's policy, and its jobs."""
    support: tuple[Support, ...] = ()
    """Of each end that the scenario names."""

    @property
    def notes(self) -> tuple[str, ...]:
        """What a reader of the results should know."""
        moving = (_MOVING_NOTE,) if self.devices.speed_kmh else ()
        return self.handshake.notes + self.computing.notes + moving

    def visit(self, kind: VisitKind) -> Visit:
        for visit in self.later:
            if visit.kind == kind:
                return visit
        return Visit("first", self.exchange, self.computing)


@dataclass(frozen=True, slots=True)
class Plan:
    """A worker needs nothing else: neither liboqs nor the user's files."""

    seed: int
    network: Annotated[AnyTechnology, Discriminator("name")]
    traffic: TrafficSettings
    groups: tuple[GroupPlan, ...]


class ModelFiles:
    """Reads each once, for all the points of a sweep."""

    def __init__(self) -> None:
        self.processor = cache(load_processor)
        self.scheduler = cache(choose_scheduler)
        self.transport = cache(resolve_transport)
        self._device = cache(check_devices)

    def device(self, devices: DeviceSettings) -> DeviceModel:
        return self._device(devices.model_copy(update={"count": 1, "cell": ()}))


def plan_point(point: Point, keys: KeySource, files: ModelFiles | None = None) -> Plan:
    files = files or ModelFiles()
    network = choose_network(point.cell, point.link, files.scheduler)
    groups = tuple(_plan_group(point, group, network, keys, files) for group in point.groups)
    check_connection_count(point.traffic, [(each.devices, each.application) for each in groups])
    return Plan(point.seed, network, point.traffic, groups)


def _plan_group(
    point: Point, group: Group, network: Technology, keys: KeySource, files: ModelFiles
) -> GroupPlan:
    ends = list(named_ends(group.handshake, point.server.endpoint))
    group = replace(group, handshake=as_served(group.handshake, point.server.endpoint))
    transport = files.transport(_with_own_mtu(group))
    if network.mtu_bytes:
        transport = _within_mtu(transport, network.mtu_bytes)
    datagram_bytes = transport.settings.datagram_bytes
    handshake = build_handshake(group.handshake, keys, datagram_bytes)
    application, resumed = group.application, None
    if application and application.policy == "resume":
        if obstacle := handshake.resumption_obstacle:
            raise InputError(obstacle.problem, ["application.policy", obstacle.key])
        resuming = group.handshake.model_copy(update={"mode": "resume"})
        resumed = build_handshake(resuming, keys, datagram_bytes)
        handshake = build_handshake(group.handshake, keys, datagram_bytes, resumed)
    exchange = build_exchange(handshake, application, datagram_bytes)
    if application:
        notes = _policy_notes(application, handshake)
        handshake = replace(handshake, notes=(*handshake.notes, *notes))
    if application and outlasts_nat(application, handshake.survives_rebinding):
        application = application.model_copy(update={"nat_timeout_s": None})
    needs = needs_of(handshake, exchange, resumed is not None)
    model = files.device(group.devices)
    processors = {
        Side.CLIENT: files.processor(model.processor, "devices.processor", model.clock_mhz),
        Side.SERVER: files.processor(point.server.processor, "server.processor"),
    }
    computing = partial(
        plan_computing, processors=processors, ram_limit_bytes=point.limits.ram_bytes
    )
    later = _later_exchanges(group, handshake, resumed, datagram_bytes)
    return GroupPlan(
        name=group.name,
        devices=group.devices.model_copy(update={"fleet": None}),  # a run reads no file
        fleet=group.fleet,
        model=model,
        transport=transport,
        application=application,
        handshake=replace(handshake, needs=needs),
        exchange=exchange,
        computing=computing(exchange),
        later=tuple(Visit(kind, each, computing(each)) for kind, each in later),
        support=tuple(support_of(end, side, needs) for side, end in ends),
    )


def _policy_notes(application: ApplicationSettings, first: Handshake) -> Iterator[str]:
    if outlasts_nat(application, first.survives_rebinding):
        yield _WITHOUT_PINGS
    elif application.policy == "stay_connected" and not application.nat_timeout_s:
        yield _WITHOUT_NAT
    is_capped = application.policy == "resume" and first.protocol.endswith("1.3")
    if is_capped and application.ticket_life_s > _LONGEST_TICKET_S:
        yield _LONG_TICKET


def _later_exchanges(
    group: Group, first: Handshake, resumed: Handshake | None, datagram_bytes: int
) -> Iterator[tuple[VisitKind, Exchange]]:
    application = group.application
    if application is None:
        return
    for name in application.jobs:
        yield job_kind(name), job_exchange(first, application, name, datagram_bytes)
    if application.policy == "stay_connected":
        yield "data", report_exchange(first, application, datagram_bytes)
        yield "keep_alive", ping_exchange(first, application, datagram_bytes)
    if resumed:
        yield "resumed", build_exchange(resumed, application, datagram_bytes)


def _with_own_mtu(group: Group) -> TransportSettings:
    """Some DTLS stacks do not ask the path. Their own limit holds, unless `mtu_bytes` is set."""
    settings, own_bytes = group.transport, own_datagram_bytes(group.handshake)
    if own_bytes is None or "mtu_bytes" in settings.model_fields_set:
        return settings
    headers_bytes = settings.mtu_bytes - settings.datagram_bytes
    return settings.model_copy(update={"mtu_bytes": own_bytes + headers_bytes})


def _within_mtu(transport: Transport, mtu_bytes: int) -> Transport:
    settings = transport.settings
    limits = {
        "mss_bytes": min(settings.mss_bytes, mtu_bytes - transport.segment_header_bytes),
        "mtu_bytes": min(settings.mtu_bytes, mtu_bytes),
    }
    return replace(transport, settings=settings.model_copy(update=limits))
