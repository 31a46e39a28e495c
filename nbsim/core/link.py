"""The one interface between the transports and whatever carries their packets."""

from dataclasses import dataclass, field
from typing import Protocol

from nbsim.core.clock import Clock
from nbsim.core.steps import SIDES, Side


@dataclass(slots=True, eq=False)
class Packet:
    """An IP packet. A link reads only its size."""

    size_bytes: int
    payload_bytes: int
    resent: bool


@dataclass(slots=True, eq=False)
class Segment(Packet):
    """A TCP segment. Sequence numbers start at 0, which the SYN takes."""

    sequence: int
    acknowledged: int
    """The next byte expected from the peer; 0 on the first SYN, which has no ACK flag."""
    syn: bool
    fin: bool
    sent_us: int
    echo_us: int
    """With `sent_us`, the timestamp option (RFC 7323)."""
    reports_gap: bool = False
    """Its sender holds data beyond `acknowledged`, as a SACK block would say (RFC 2018)."""


@dataclass(slots=True, eq=False)
class Datagram(Packet):
    """A UDP datagram: one part of a step or, with `received`, an acknowledgement of parts."""

    step: int
    part: int
    received: frozenset[int] | None = None
    offset_bytes: int = 0
    """Where it starts in its part, if that is resent in pieces."""


class LinkUser(Protocol):
    """What a link tells the connection that it carries."""

    def link_up(self, idle_clock: Clock | None = None) -> None:
        """Packets may be sent. A slow link gives a clock that runs only while it holds none."""

    def receive(self, sender: Side, packet: Packet) -> None: ...

    def link_failed(self, cause: str) -> None:
        """Nothing more will be carried. `link_closed` follows."""

    def link_closed(self) -> None:
        """The device is asleep again."""


@dataclass(slots=True)
class RadioTime:
    """How long a radio was in each state. They never overlap, and in the rest it only waits."""

    sending_us: dict[float, int] = field(default_factory=dict)
    """By transmit power in dBm."""
    receiving_us: int = 0
    monitoring_us: int = 0
    drx_us: int = 0
    idle_us: int = 0


@dataclass(slots=True)
class LinkUsage:
    """What one connection took of its link."""

    search_us: int = 0
    """Spent in finding a cell, while the protocols' timers already ran. Known at `link_up`."""
    queue_us: int = 0
    access_us: int = 0
    blocks: int = 0
    block_errors: int = 0
    dropped_packets: dict[Side, int] = field(default_factory=lambda: dict.fromkeys(SIDES, 0))
    """By sender: those that it will never deliver. Up to date while the link is open, too."""
    was_served: bool = True
    """False if the device never got through to the network."""
    radio_time: RadioTime | None = None
    """None where there is no radio."""


class Link(Protocol):
    """The path between one device and the server, from a wake-up to the next sleep."""

    usage: LinkUsage

    def open(self, user: LinkUser) -> None: ...

    def send(self, sender: Side, packet: Packet) -> None: ...

    def close(self) -> None:
        """The device expects nothing more. What it has sent is still carried, if connected."""

    def abort(self) -> None:
        """The device gives up, and what is waiting is dropped."""
