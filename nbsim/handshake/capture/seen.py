"""What one side of a connection was seen to send, with resends left out."""

from dataclasses import dataclass, field

from nbsim.core.steps import Message

CHANGE_CIPHER_SPEC, ALERT, HANDSHAKE, APPLICATION_DATA, WITH_CONNECTION_ID = 20, 21, 22, 23, 25
UNPARTED = "Encrypted messages"
"""Stands for a chain, its signature and the rest of their flight, where they share records."""

MESSAGE_TYPES = {
    "ClientHello": 1,
    "ServerHello": 2,
    "HelloVerifyRequest": 3,
    "NewSessionTicket": 4,
    "Certificate": 11,
    "ServerKeyExchange": 12,
    "CertificateRequest": 13,
    "ServerHelloDone": 14,
    "CertificateVerify": 15,
    "ClientKeyExchange": 16,
    "CertificateStatus": 22,
}
_NAMES = {number: name for name, number in MESSAGE_TYPES.items()}


@dataclass(frozen=True, slots=True)
class SeenRecord:
    content_type: int
    header_bytes: int
    size_bytes: int
    frame: int
    """Where it starts."""
    encrypted: bool
    name: str = ""
    """Of the message that it starts with, as far as that is known."""
    starts: tuple[Message, ...] = ()
    """The clear messages that begin in it."""
    epoch: int = 0
    is_whole: bool = True
    fills_datagram: bool = False
    block_bytes: int = 1
    """Its sender pads what it encrypts to a multiple of this."""

    def has(self, name: str) -> bool:
        return any(message.name == name for message in self.starts)


@dataclass(slots=True)
class Sent:
    records: list[SeenRecord] = field(default_factory=list)
    clear: list[tuple[str, bytes]] = field(default_factory=list)
    """The name and the body of each clear message."""
    has_gap: bool = False
    """Something that was sent after these records is not in the capture."""
    alert: int | None = None
    """The description in a fatal alert, if one was sent in the clear."""

    @property
    def hellos(self) -> list[bytes]:
        """The body of each ClientHello, HelloRetryRequest and ServerHello."""
        return [body for name, body in self.clear if name in ("ClientHello", "ServerHello")]

    @property
    def bodies(self) -> dict[str, bytes]:
        return dict(self.clear)


def message_name(message_type: int) -> str:
    return _NAMES.get(message_type, f"Message {message_type}")
