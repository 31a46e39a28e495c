"""Typed events of one run. They feed the pictures, the capture file and the invariant checks."""

from dataclasses import dataclass
from typing import Literal

from nbsim.core.link import Packet
from nbsim.core.steps import Side


@dataclass(frozen=True, slots=True)
class PacketEvent:
    """An IP packet left its sender, or reached the other end."""

    time_us: int
    device: int
    what: Literal["sent", "arrived"]
    sender: Side
    packet: Packet


Event = PacketEvent
