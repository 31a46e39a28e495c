"""A protocol as a list of steps: who sends what, after which operations, having waited for what.

The handshake and application layers write steps, and the transports run them.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

SizesSource = Literal["live", "recorded", "measured", "typed"]
"""Generated now; from an earlier live run or a specification; the user's files; the scenario."""


class Side(StrEnum):
    CLIENT = "client"
    SERVER = "server"

    @property
    def peer(self) -> "Side":
        return Side.SERVER if self is Side.CLIENT else Side.CLIENT


SIDES = tuple(Side)

OperationName = Literal[
    "generate",  # a key pair, for a KEM or for Diffie-Hellman
    "encapsulate",
    "decapsulate",
    "derive",  # a Diffie-Hellman secret
    "encrypt",  # RSA key transport
    "decrypt",
    "sign",
    "verify",
    "parse_certificate",  # the algorithm is that of the certificate's key
]


@dataclass(frozen=True, slots=True)
class Operation:
    """One piece of public-key work. A hybrid is listed as its parts."""

    name: OperationName
    algorithm: str


@dataclass(frozen=True, slots=True)
class Extension:
    """A TLS extension with its header, under the name that IANA gives it."""

    name: str
    size_bytes: int


@dataclass(frozen=True, slots=True)
class Message:
    """One message with its header. What the named parts leave over is framing."""

    name: str
    size_bytes: int
    key_share_bytes: int = 0
    certificate_bytes: int = 0
    signature_bytes: int = 0
    payload_bytes: int = 0
    extensions: tuple[Extension, ...] = field(default=(), compare=False)
    """They explain `size_bytes`, and make no difference of their own."""


@dataclass(frozen=True, slots=True)
class Record:
    """A message, or a piece of one, as framed for the wire."""

    message: str
    size_bytes: int
    plaintext_bytes: int
    encrypted: bool = False


@dataclass(frozen=True, slots=True)
class ResendTimer:
    """How a step over UDP is repeated until the peer's next step arrives."""

    first_s: float
    factor: float = 2
    longest_s: float = 60
    resends: int = 6
    spread: float = 0
    """The first wait is drawn between `first_s` and (1 + spread) times it, as in CoAP."""
    partial_ack_bytes: int = 0
    """If set, the peer acknowledges a part of the step, and only the rest is resent (DTLS 1.3)."""
    burst_records: int | None = None
    """With such ACKs, the most records that may be unacknowledged."""
    keeps_backoff: bool = False
    """If the sender's last step timed out, this one starts from the wait that it reached."""
    on_repeat: bool = True
    """The step is also resent when what it answers comes again."""
    records_apart: bool = False
    """A resent record has a datagram to itself."""


@dataclass(frozen=True, slots=True)
class Step:
    """One flight. Each side takes its own steps in order."""

    sender: Side
    messages: tuple[Message, ...]
    records: tuple[Record, ...]
    waits_for: int | None
    """The index of the peer's step that must have arrived first."""
    before_sending: tuple[Operation, ...] = ()
    on_arrival: tuple[Operation, ...] = ()
    """What the receiver computes before it acts on this step."""
    datagrams_bytes: tuple[int, ...] = ()
    """Over UDP, the payload of each datagram."""
    resend: ResendTimer | None = None
    """Over UDP. Without one, the step is repeated only when what it answers comes again."""
    delay_us: int = 0
    """The sender waits this long first, as for a database. That is no work for its processor."""

    @property
    def size_bytes(self) -> int:
        return sum([record.size_bytes for record in self.records])


@dataclass(frozen=True, slots=True)
class Exchange:
    """All that one connection carries: the handshake's steps, then the application's."""

    transport: Literal["tcp", "udp"]
    steps: tuple[Step, ...]
    handshake_steps: int
    """How many of the steps are the handshake. It is over when they have all arrived."""
    ready_step: int | None = None
    """The client may send data once it has sent, or received, this step. None: from the start."""
    accepted_step: int | None = None
    """The step with the client's Finished, for which a server's handshake deadline waits."""
    is_open: bool = False
    """An earlier exchange has left the connection open, so there is no set-up."""
    stays_open: bool = False
