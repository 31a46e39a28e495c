"""What one side of a connection was seen to send, with resends left out."""

from dataclasses import dataclass, field

from nbsim.core.steps import Message

CHANGE_CIPHER_SPEC, ALERT, HANDSHAKE, APPLICATION_DATA, WITH_CONNECTION_ID = 20, 21, 22, 23, 25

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

    def has(self, name: str) -> bool:
        return any(message.name == name for message in self.starts)


@dataclass(slots=True)
class Sent:
    records: list[SeenRecord] = field(default_factory=list)
    hellos: list[bytes] = field(default_factory=list)
    """The body of each ClientHello, HelloRetryRequest and ServerHello."""
    has_gap: bool = False
    """Something that was sent after these records is not in the capture."""
    alert: int | None = None
    """The description in a fatal alert, if one was sent in the clear."""


def message_name(message_type: int) -> str:
    return _NAMES.get(message_type, f"Message {message_type}")


def is_hello(message: Message) -> bool:
    return message.name in ("ClientHello", "ServerHello")
