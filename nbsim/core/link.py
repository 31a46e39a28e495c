"""The one interface between the transports and whatever carries their packets."""

from dataclasses import dataclass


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


@dataclass(slots=True, eq=False)
class Datagram(Packet):
    """A UDP datagram: one part of a step or, with `received`, an acknowledgement of parts."""

    step: int
    part: int
    received: frozenset[int] | None = None
