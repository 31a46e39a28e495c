"""A handshake file with the algorithms that it will run on."""

from dataclasses import dataclass
from typing import get_args

from nbsim.config.models import find_model, load_model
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
from nbsim.handshake.described.file import FileFlight, HandshakeFile, KeyExchangeWork
from nbsim.handshake.settings import HandshakeSettings, refusal

_OF_KEY_EXCHANGE = {"client_share", "server_share", *get_args(KeyExchangeWork)}


@dataclass(frozen=True, slots=True)
class Outline:
    settings: HandshakeSettings
    place: Place
    file: HandshakeFile
    key_exchange: Algorithm | None
    credentials: dict[Side, Credentials]
    """Of each side whose key or chain the flights use."""


def outline(settings: HandshakeSettings, measure: Measure) -> Outline:
    model = "handshakes", settings.protocol, "handshake.protocol"
    file, place = load_model(HandshakeFile, *model), Place(find_model(*model))
    if file.flights[0].sender is not Side.CLIENT:
        raise InputError("the client sends the first flight.", ["flights"], place)
    if file.transport == "udp" and not _is_answered(file):
        problem = "over UDP the flights alternate, and the server sends the last."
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
    return Outline(settings, place, file, key_exchange, credentials)


def _uses(flight: FileFlight) -> set[str]:
    """The fields and operations that a flight names."""
    fields = (field for size in flight.messages.values() for field in fields_in(parse(size)))
    return {*fields, *flight.work}


def _is_answered(file: HandshakeFile) -> bool:
    """Only the client has a timer, so each of its flights needs one answer."""
    senders = [flight.sender for flight in file.flights]
    return senders == [Side.CLIENT, Side.SERVER] * (len(senders) // 2)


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
