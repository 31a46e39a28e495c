"""Typed events of one run. They feed the pictures, the capture file and the invariant checks.

Times count from the start of a radio frame, shortly before the first wake-up. Transmissions are
listed when they are booked, which is before they happen.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from nbsim.core.link import Packet
from nbsim.core.steps import Exchange, Side

Span = tuple[int, int]
"""Subframes from the first up to, but without, the second."""


class RadioState(StrEnum):
    ASLEEP = "asleep"
    QUEUED = "queued"  # in RRC idle, waiting for a place among the connected
    ACCESS = "access"  # holds a place: random access and RRC set-up
    CONNECTED = "connected"
    IDLE = "idle"  # released in the middle of an exchange; can be paged


@dataclass(frozen=True, slots=True)
class WakeEvent:
    """A connection begins. The device's events belong to it until its next one."""

    time_us: int
    device: int
    exchange: Exchange


@dataclass(frozen=True, slots=True)
class StateEvent:
    time_us: int
    device: int
    state: RadioState


@dataclass(frozen=True, slots=True)
class BlockFormat:
    """A cell of a transport block table, and how it is sent."""

    size_bits: int
    tbs_index: int
    units: int
    """Downlink subframes, or uplink resource units."""
    repetitions: int
    tones: float
    """In 15 kHz subcarriers: one tone of 3.75 kHz is 0.25."""
    airtime_ms: int


@dataclass(frozen=True, slots=True)
class Transmission:
    """One use of the carrier. On the downlink it fills the valid subframes of its spans."""

    channel: Literal["NPRACH", "NPDCCH", "NPDSCH", "NPUSCH", "HARQ-ACK"]
    purpose: Literal["access", "data"]
    devices: tuple[int, ...]
    """Several for a random access response, or for a preamble that collided."""
    carrier: int
    exchange: int
    """The same for a control message and all that it schedules."""
    spans_ms: tuple[Span, ...]
    airtime_ms: int
    repetitions: int
    subcarrier: float = 0
    tones: float = 12
    block: BlockFormat | None = None


@dataclass(frozen=True, slots=True)
class BlockEvent:
    """A data block has been decoded, or has failed and will be sent again."""

    time_us: int
    device: int
    exchange: int
    sender: Side
    attempt: int
    failed: bool
    data_bytes: int
    """Of packets and RRC messages, with RLC's header for each. The rest is overhead."""
    ends: tuple[Packet | str, ...]
    """The packets, and by name the RRC messages, whose last byte is in this block."""
    has_status: bool


@dataclass(frozen=True, slots=True)
class PacketEvent:
    """An IP packet left its sender, or reached the other end."""

    time_us: int
    device: int
    what: Literal["sent", "arrived"]
    sender: Side
    packet: Packet


@dataclass(frozen=True, slots=True)
class StepEvent:
    """A step was handed to the transport, or its last byte reached the peer."""

    time_us: int
    device: int
    what: Literal["sent", "arrived"]
    step: int


@dataclass(frozen=True, slots=True)
class ComputingEvent:
    time_us: int
    device: int
    side: Side
    duration_us: int


Event = (
    WakeEvent | StateEvent | Transmission | BlockEvent | PacketEvent | StepEvent | ComputingEvent
)
Trace = list[Event] | None
"""None while tracing is off."""
