"""What a cell adds to a trace. A transmission is listed when it is booked."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from nbsim.core.clock import US_PER_MS
from nbsim.core.steps import Side
from nbsim.core.trace import DeviceEvent
from nbsim.radio.cellular.link_adaptation import BlockFormat, Channel
from nbsim.radio.cellular.rlc import Sdu
from nbsim.radio.cellular.timing import Subframes

Purpose = Literal["access", "data"]
Span = tuple[int, int]
"""Subframes from the first up to, but without, the second."""


class RrcState(StrEnum):
    """RRC_IDLE and RRC_CONNECTED of TS 36.331 4.2.1, each in its phases."""

    ASLEEP = "asleep"  # power saving mode, or whatever else it does between connections
    CELL_SEARCH = "cell search"
    QUEUED = "queued"  # waits in RRC_IDLE for a place among the connected
    ACCESS = "access"  # random access and RRC set-up
    REJECTED = "rejected"  # the eNB is full, and tells it so
    CONNECTED = "connected"
    CHANGING_CELL = "changing cell"  # handover or link failure, and then random access
    RELEASING = "releasing"  # the eNB has decided on it, and the UE has yet to hear
    RELEASED = "released"  # the UE finishes what is booked
    IDLE = "idle"  # released in the middle of an exchange; can be paged


@dataclass(frozen=True, slots=True)
class StateEvent(DeviceEvent):
    """A UE enters a state."""

    state: RrcState


@dataclass(frozen=True, slots=True)
class AccessEvent(DeviceEvent):
    """Msg3 has been decoded, or the UE has learnt that it must send another preamble."""

    succeeded: bool


@dataclass(frozen=True, slots=True)
class BlockEvent(DeviceEvent):
    """A transport block has been decoded, or has failed and will be sent again."""

    grant: int
    sender: Side
    attempt: int
    failed: bool
    data_bytes: int
    """Of SDUs, with the header of each."""
    header_bytes: int
    """Of MAC and RLC, with any STATUS PDU and BSR. What is left of the block is padding."""
    sdu_header_bytes: int
    """Of all the SDUs that end in it."""
    ends: tuple[Sdu, ...]
    """Those whose last byte is in this block."""
    has_status: bool
    polls: bool
    channel: Channel
    """What link adaptation chose its format from."""


@dataclass(frozen=True, slots=True)
class CarrierEvent:
    """A carrier is on the air, from the start of the run."""

    carrier: int
    valid: Subframes
    time_us: int = 0
    devices: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Transmission:
    """One use of the carrier. On the downlink it fills the valid subframes of its spans."""

    channel: str
    purpose: Purpose
    devices: tuple[int, ...]
    """Several for a random access response, or for a preamble that collided."""
    carrier: int
    grant: int
    """The same for a DCI and all that it schedules."""
    spans_ms: tuple[Span, ...]
    airtime_ms: int
    repetitions: int
    least_gap_ms: int = 0
    """What the standard demands after it. A longer gap is the scheduler's choice."""
    subcarrier: float = 0
    tones: float = 12
    block: BlockFormat | None = None

    @property
    def kind(self) -> str:
        """The channel without NB-IoT's N or LTE-M's M: PRACH, PDCCH, PDSCH, PUSCH and so on."""
        return self.channel.lstrip("NM")

    @property
    def is_downlink(self) -> bool:
        return self.kind in ("PDCCH", "PDSCH")

    @property
    def start_ms(self) -> int:
        return self.spans_ms[0][0]

    @property
    def end_ms(self) -> int:
        """The first subframe after it."""
        return self.spans_ms[-1][1]

    @property
    def time_us(self) -> int:
        return self.start_ms * US_PER_MS

    @property
    def end_us(self) -> int:
        return self.end_ms * US_PER_MS
