"""The keys of a handshake file."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from nbsim.config.settings import Settings
from nbsim.core.steps import Side
from nbsim.handshake.described.expressions import parse
from nbsim.handshake.settings import AlgorithmName, Name, Signatures, TimerSettings

KeyExchangeWork = Literal["generate", "encapsulate", "decapsulate"]
LeafWork = Literal["sign", "verify", "encrypt", "decrypt", "generate_leaf_key"]
Work = KeyExchangeWork | LeafWork | Literal["check_certificates"]
WorkList = Annotated[tuple[Work, ...], Field(max_length=100)]


def _parses(text: str) -> str:
    parse(text)
    return text


Size = Annotated[str, AfterValidator(_parses)]


class FileFlight(Settings):
    sender: Side
    messages: dict[Name, Size] = Field(min_length=1, max_length=100)
    """Each message's name and its size in bytes."""
    before_sending: WorkList = ()
    on_arrival: WorkList = ()
    """What the receiver computes."""
    identity: Side | None = None
    """Whose chain this flight's fields and operations mean. Left out, it is the sender's."""

    @property
    def owner(self) -> Side:
        return self.identity or self.sender

    @property
    def work(self) -> tuple[Work, ...]:
        return self.before_sending + self.on_arrival


class DataFraming(Settings):
    """A record of application data: the padded plaintext and `inside_bytes`, then the rest."""

    outside_bytes: int = Field(default=0, ge=0, le=10_000)
    inside_bytes: int = Field(default=0, ge=0, le=10_000)
    block_bytes: int = Field(default=1, ge=1, le=1024)
    max_plaintext_bytes: int = Field(default=16384, ge=16, le=1 << 24)


class HandshakeFile(Settings):
    description: str = ""
    source: str = ""
    transport: Literal["tcp", "udp"] = "tcp"
    key_exchange: AlgorithmName | None = None
    """This and the two below apply unless the scenario names its own."""
    signature: Signatures | None = None
    client_signature: Signatures | None = None
    forward_secrecy: bool | None = None
    flights: tuple[FileFlight, ...] = Field(min_length=1, max_length=100)
    """In order. The client sends the first, and each waits for the peer's last."""
    fragment_bytes: int = Field(default=0, ge=0, le=1000)
    """Over UDP, what each further datagram of a flight adds."""
    timer: TimerSettings = Field(default_factory=TimerSettings)
    """Over UDP, the client's resend timer."""
    data: DataFraming = Field(default_factory=DataFraming)
