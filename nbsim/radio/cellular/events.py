"""What RRC and MAC add to a trace."""

from dataclasses import dataclass
from enum import StrEnum

from nbsim.core.steps import Side
from nbsim.core.trace import DeviceEvent
from nbsim.radio.cellular.link_adaptation import Channel
from nbsim.radio.cellular.rlc import Sdu


class RrcState(StrEnum):
    """RRC_IDLE and RRC_CONNECTED of TS 36.331 4.2.1, each in its phases."""

    ASLEEP = "asleep"  # power saving mode, or whatever else it does between connections
    CELL_SEARCH = "cell search"
    QUEUED = "queued"  # waits in RRC_IDLE for a place among the connected
    ACCESS = "access"  # random access and RRC set-up
    REJECTED = "rejected"  # the eNB is full, and tells it so
    CONNECTED = "connected"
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
