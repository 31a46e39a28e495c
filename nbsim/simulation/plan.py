"""A point with its keys made and its model files read: all that a run needs, as one value."""

from dataclasses import dataclass, replace

from nbsim.application.build import build_exchange
from nbsim.core.steps import Exchange, Side
from nbsim.crypto.keys import KeySource
from nbsim.device.computing import Computing, plan_computing
from nbsim.device.processor import load_processor
from nbsim.device.settings import DeviceModel, DeviceSettings, check_devices
from nbsim.handshake.build import build_handshake
from nbsim.handshake.handshake import Handshake
from nbsim.radio.policy_file import SchedulerChoice, choose_scheduler
from nbsim.radio.settings import CellSettings
from nbsim.scenario.point import Group, Point
from nbsim.transport.plain_link import PlainLinkSettings
from nbsim.transport.settings import Transport, resolve_transport
from nbsim.transport.tcp import segment_header_bytes


@dataclass(frozen=True, slots=True)
class GroupPlan:
    name: str
    devices: DeviceSettings
    model: DeviceModel
    transport: Transport
    handshake: Handshake
    exchange: Exchange
    computing: Computing

    @property
    def notes(self) -> tuple[str, ...]:
        """What a reader of the results should know."""
        return self.handshake.notes + self.computing.notes


@dataclass(frozen=True, slots=True)
class Plan:
    seed: int
    cell: CellSettings
    scheduler: SchedulerChoice
    link: PlainLinkSettings | None
    groups: tuple[GroupPlan, ...]


def plan_point(point: Point, keys: KeySource) -> Plan:
    groups = tuple(_plan_group(point, group, keys) for group in point.groups)
    return Plan(point.seed, point.cell, choose_scheduler(point.cell.scheduler), point.link, groups)


def _plan_group(point: Point, group: Group, keys: KeySource) -> GroupPlan:
    transport = resolve_transport(group.transport)
    if point.link:
        transport = _within_mtu(transport, point.link.mtu_bytes)
    datagram_bytes = transport.settings.datagram_bytes
    handshake = build_handshake(group.handshake, keys, datagram_bytes)
    exchange = build_exchange(handshake, group.application, datagram_bytes)
    model = check_devices(group.devices)
    processors = {
        Side.CLIENT: load_processor(model.processor, "devices.processor", model.clock_mhz),
        Side.SERVER: load_processor(point.server.processor, "server.processor"),
    }
    computing = plan_computing(exchange, processors)
    return GroupPlan(group.name, group.devices, model, transport, handshake, exchange, computing)


def _within_mtu(transport: Transport, mtu_bytes: int) -> Transport:
    settings = transport.settings
    limits = {
        "mss_bytes": min(settings.mss_bytes, mtu_bytes - segment_header_bytes(transport)),
        "mtu_bytes": min(settings.mtu_bytes, mtu_bytes),
    }
    return replace(transport, settings=settings.model_copy(update=limits))
