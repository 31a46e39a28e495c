"""One point of a scenario: a case, at one value of each sweep axis."""

from dataclasses import dataclass
from typing import Any

from nbsim.application.settings import ApplicationSettings
from nbsim.crypto.keys import SizesMode
from nbsim.device.fleet import FleetCell
from nbsim.device.settings import DeviceSettings, ServerSettings
from nbsim.device.traffic import TrafficSettings
from nbsim.handshake.settings import HandshakeSettings
from nbsim.radio.technologies import LinkSettings
from nbsim.radio.technology import CellSettings
from nbsim.scenario.limits import LimitsSettings
from nbsim.transport.settings import TransportSettings


@dataclass(frozen=True, slots=True)
class Group:
    """Devices that share their settings."""

    name: str
    """Empty for the one group of a scenario that names none."""
    devices: DeviceSettings
    handshake: HandshakeSettings
    transport: TransportSettings
    application: ApplicationSettings | None
    fleet: FleetCell | None = None
    """Its devices in this point's cell, if they come from `devices.fleet`."""
    notices: tuple[str, ...] = ()
    """Of the keys that have no meaning on this point's radio, and were left out."""


@dataclass(frozen=True, slots=True)
class Point:
    """Checked settings, with nothing left to merge."""

    parameters: dict[str, Any]
    """What sets this point apart: its `case`, and the swept values as typed."""
    seed: int
    runs: int
    sizes: SizesMode
    cell: CellSettings
    link: LinkSettings | None
    """If set, it carries the packets in place of the cell."""
    groups: tuple[Group, ...]
    server: ServerSettings
    traffic: TrafficSettings
    limits: LimitsSettings
