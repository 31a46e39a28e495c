"""What LoRaWAN and Sigfox add to a trace."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from nbsim.core.link import Packet
from nbsim.core.steps import Side
from nbsim.core.trace import DeviceEvent
from nbsim.radio.account import Wait

Fate = Literal["heard", "weak", "collided", "receiver_busy", "faded"]


class Cargo(NamedTuple):
    """A frame's payload. SCHC sends data `again`; a radio sends a `copy` without being asked."""

    size_bytes: int
    purpose: Literal["data", "again", "copy", "signalling", "confirmation"] = "signalling"
    packet: Packet | None = None


@dataclass(frozen=True, slots=True)
class Frame(DeviceEvent):
    """It starts at `time_us`, and enters the trace at its end."""

    end_us: int
    sender: Side
    cargo: Cargo
    size_bytes: int
    channel: int
    spreading_factor: int | None
    received_dbm: float
    fate: Fate


@dataclass(frozen=True, slots=True)
class Pause(DeviceEvent):
    """The device sleeps, although it has a frame to send."""

    end_us: int
    cause: Wait
