"""The keys of a handshake file, and the algorithms that it will run on."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from nbsim.config.models import find_model, load_model
from nbsim.config.settings import Settings
from nbsim.core.errors import InputError, Place
from nbsim.core.steps import Side
from nbsim.crypto.algorithms import find_key_exchange
from nbsim.crypto.material import Algorithm
from nbsim.handshake.credentials import (
    Credentials,
    Measure,
    asked_credentials,
    named_credentials,
    require_signing,
)
from nbsim.handshake.described.expressions import fields_in, parse
from nbsim.handshake.settings import (
    AlgorithmName,
    HandshakeSettings,
    Name,
    Signatures,
    TimerSettings,
    refusal,
)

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
    """Over UDP, the resend timer."""
    data: DataFraming = Field(default_factory=DataFraming)


_OF_KEY_EXCHANGE = {"client_share", "server_share", *get_args(KeyExchangeWork)}


@dataclass(frozen=True, slots=True)
class Description:
    """A handshake file, filled in from the scenario."""

    settings: HandshakeSettings
    place: Place
    file: HandshakeFile
    key_exchange: Algorithm | None
    credentials: dict[Side, Credentials]
    """Of each side whose key or chain the flights use."""


def describe(settings: HandshakeSettings, measure: Measure) -> Description:
    model = "handshakes", settings.protocol, "handshake.protocol"
    file, place = load_model(HandshakeFile, *model), Place(find_model(*model))
    if file.flights[0].sender is not Side.CLIENT:
        raise InputError("the client sends the first flight.", ["flights"], place)
    if file.transport == "udp" and not _alternates(file):
        problem = "over UDP the flights alternate."
        raise InputError(problem, ["flights", "transport"], place)
    key_exchange = None
    if any(_uses(flight) & _OF_KEY_EXCHANGE for flight in file.flights):
        name = settings.key_exchange or file.key_exchange
        if name is None:
            raise _unnamed("key_exchange")
        key_exchange = find_key_exchange(name, "handshake.key_exchange")
    owners = [flight.owner for flight in file.flights if _uses(flight) - _OF_KEY_EXCHANGE]
    credentials = {
        side: _credentials(settings, file, side, measure) for side in Side if side in owners
    }
    return Description(settings, place, file, key_exchange, credentials)


def _uses(flight: FileFlight) -> set[str]:
    """The fields and operations that a flight names."""
    fields = (field for size in flight.messages.values() for field in fields_in(parse(size)))
    return {*fields, *flight.work}


def _alternates(file: HandshakeFile) -> bool:
    return all(first.sender is not second.sender for first, second in pairwise(file.flights))


def _credentials(
    settings: HandshakeSettings, file: HandshakeFile, side: Side, measure: Measure
) -> Credentials:
    key = "signature" if side is Side.SERVER else "client_signature"
    credentials = asked_credentials(settings, side, measure)
    if credentials is None:
        names = getattr(file, key)
        if names is None:  # A client with no algorithm of its own takes the server's.
            key, names = "signature", settings.signature or file.signature
        if names is None:
            raise _unnamed(key)
        credentials = named_credentials(names, key)
    require_signing(credentials)
    transports = any(each.owner is side and "encrypt" in each.work for each in file.flights)
    if transports and credentials.leaf.family != "RSA":
        problem = (
            f"this handshake encrypts to the key, which needs RSA, not {credentials.leaf.name}."
        )
        raise refusal(problem, credentials.key, "protocol")
    return credentials


def _unnamed(key: str) -> InputError:
    return refusal("the handshake file needs this algorithm, and names none.", key, "protocol")
