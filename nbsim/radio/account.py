"""What a technology tells `explain` about one connection: where its time and its bytes went."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from nbsim.core.link import Packet
from nbsim.core.steps import Side


class Wait(StrEnum):
    """The things that a handshake can be waiting for."""

    QUEUE = "idle_queue"
    ACCESS = "access"
    REQUEST = "scheduling_request"
    GRANT = "waiting_for_grant"
    AIRTIME = "airtime"
    REPETITIONS = "repetitions"
    GAPS = "protocol_gaps"
    BACKHAUL = "backhaul"
    TIMERS = "timers"
    COMPUTING = "computing"


class Content(StrEnum):
    """The things that a link carries."""

    KEY_SHARES = "key_shares"
    CERTIFICATES = "certificates"
    SIGNATURES = "signatures"
    FRAMING = "framing"
    UNNAMED = "unnamed"
    APPLICATION = "application"
    HEADERS = "transport_headers"
    RESENDS = "resends"
    LINK_HEADERS = "link_headers"
    PADDING = "padding"
    SIGNALLING = "signalling"
    BLOCKS_AGAIN = "blocks_sent_again"
    UNFINISHED = "unfinished"


class Stay(NamedTuple):
    """From when a packet was handed to the link until the link was done with it."""

    entered_us: int
    left_us: int


class Stretch(NamedTuple):
    """A time in which the link did one thing."""

    start_us: int
    stop_us: int
    wait: Wait
    usable_us: Callable[[int], int] | None = None
    """If it steps over pauses: how much of the time before an instant lay outside them."""


class Activity:
    """What a link was doing: layers of stretches. The first to cover an instant names it."""

    def __init__(self, layers: Iterable[Iterable[Stretch]]) -> None:
        self._layers = [sorted(layer, key=lambda each: each[:3]) for layer in layers]

    def spent_us(self, from_us: int, to_us: int, depth: int = 0) -> Counter[Wait]:
        spent: Counter[Wait] = Counter()
        if from_us >= to_us:
            return spent
        if depth == len(self._layers):  # the packet is ready, and nothing is on the air for it
            return Counter({Wait.GRANT: to_us - from_us})
        layer = self._layers[depth]
        first = max(0, bisect_right(layer, from_us, key=lambda each: each.start_us) - 1)
        for stretch in map(layer.__getitem__, range(first, len(layer))):
            if stretch.start_us >= to_us:
                break
            start, stop = max(stretch.start_us, from_us), min(stretch.stop_us, to_us)
            if start < stop:
                spent.update(self.spent_us(from_us, start, depth + 1))
                usable_us = stretch.usable_us
                used_us = usable_us(stop) - usable_us(start) if usable_us else stop - start
                spent[stretch.wait] += used_us
                spent[Wait.GAPS] += stop - start - used_us
                from_us = stop
        spent.update(self.spent_us(from_us, to_us, depth + 1))
        return spent


@dataclass(frozen=True, slots=True)
class Rung:
    """One message of the ladder, or several that were folded together."""

    kind: Literal["radio", "transport", "data", "computing"]
    sender: Side
    names: tuple[str, ...]
    sent_us: int
    arrived_us: int | None
    """None if it never arrived."""
    payload_bytes: int = 0
    resent: bool = False
    step: int | None = None
    count: int = 1


class Spell(NamedTuple):
    """A part of one device's connection. Times count from its wake-up."""

    phase: Literal["queued", "access", "connected"]
    start_us: int
    stop_us: int


class WorkedExample(Protocol):
    """One transmission, from signal to airtime, in steps that a calculator can follow."""

    @property
    def title(self) -> str: ...

    @property
    def note(self) -> str: ...

    def steps(self) -> list[list[str]]:
        """Each is a name, its arithmetic and its result."""

    def as_json(self) -> dict[str, Any]: ...


class Mark(NamedTuple):
    """One transmission in a resource grid."""

    channel: str
    devices: tuple[int, ...]
    is_downlink: bool
    row: float
    """The lowest that it takes, of its direction's rows."""
    rows: float
    spans_ms: tuple[tuple[int, int], ...]
    airtime_ms: int
    repetitions: int
    width_khz: float
    size_bits: int
    notes: tuple[str, ...]
    ends: tuple[Packet | str, ...]
    """The followed device's packets, and by name its other messages, that it completes."""


@dataclass(frozen=True)
class ResourceGrid:
    """All that was on the followed device's carrier while it was awake."""

    marks: Sequence[Mark]
    """In the order of their starts."""
    focus: Mark | None
    """The one to show first."""
    channels: Mapping[str, str]
    """What a newcomer would call each."""
    downlink_rows: tuple[str, ...]
    """Their names, from the bottom up."""
    uplink_rows: int
    uplink_row: str
    """What one of them is."""
    broadcast_cycle_ms: int
    is_broadcast: Callable[[int], bool]
    """Of the downlink, at a time in ms."""


class Account(ABC):
    """Times are those of the trace."""

    medium: ClassVar[str]
    """What carries the bytes, in one word."""
    relay: ClassVar[str | None] = None
    """Who stands between the device and the server, and answers the device itself."""
    wait_names: ClassVar[Mapping[Wait, tuple[str, str]]]
    """The name and the meaning of each wait that this network can cause."""
    content_names: ClassVar[Mapping[Content, str]]
    """Of what it adds to the packets."""

    @property
    @abstractmethod
    def where(self) -> str:
        """The end of a sentence about the device."""

    @property
    @abstractmethod
    def connected_us(self) -> int | None:
        """From when the link could first carry a packet. None if it never could."""

    @abstractmethod
    def stays(self, sender: Side) -> dict[Packet, Stay]:
        """The sender's packets, in order. The rest of a packet's way is the backhaul."""

    @abstractmethod
    def activity(self, sender: Side) -> Activity:
        """What the sender's packets waited for while they stayed."""

    @abstractmethod
    def carried(self, sender: Side) -> tuple[list[Packet], Counter[Content]]:
        """The packets that it carried whole, and the bytes that it carried beside them."""

    @abstractmethod
    def missed_us(self, sent_us: int) -> int:
        """Where a packet that never arrived belongs among those that did."""

    def signalling(self) -> Iterator[Rung]:
        """The network's own messages."""
        return iter(())

    def spells(self, device: int) -> list[Spell]:
        """Of any device's first connection. Empty where devices need not wait to be let in."""
        return []

    def worked_example(self) -> WorkedExample | None:
        return None

    def grid(self) -> ResourceGrid | None:
        return None
