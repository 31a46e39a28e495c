"""Finds the mistakes in a `handshake:` section, without making a key."""

import os.path
from typing import get_args

from nbsim.config.models import shipped_models
from nbsim.core.errors import shortened, suggest
from nbsim.crypto.measured import measure_chain
from nbsim.handshake.credentials import Measure
from nbsim.handshake.described.outline import Outline, outline
from nbsim.handshake.settings import MAX_HANDSHAKE_BYTES, HandshakeSettings, refusal
from nbsim.handshake.tls.agreement import Agreement
from nbsim.handshake.tls.negotiation import negotiate
from nbsim.handshake.tls.stack import ProtocolName

_TLS_FAMILY: tuple[ProtocolName, ...] = get_args(ProtocolName)


def check_handshake(settings: HandshakeSettings) -> str | None:
    """Gives tcp or udp. None if there is no handshake, or only its capture can tell."""
    resolved = resolve(settings, measure_chain)
    if isinstance(resolved, Agreement):
        return "udp" if resolved.over_udp else "tcp"
    if isinstance(resolved, Outline):
        return resolved.file.transport
    return "tcp" if settings.flights_bytes else None


def resolve(settings: HandshakeSettings, measure: Measure) -> Agreement | Outline | None:
    """All that decides the handshake but its keys. None where its bytes are given."""
    protocol = _protocol(settings.protocol)
    _check_given_bytes(settings, protocol)
    if settings.capture or settings.flights_bytes or protocol == "none":
        return None
    for name in _TLS_FAMILY:
        if protocol == name:
            return negotiate(settings, name, measure)
    return outline(settings, measure)


def _protocol(written: str) -> str:
    if os.path.isabs(written):  # noqa: PTH117 (a name need not be a possible path)
        return written
    names = [*_TLS_FAMILY, "none", *shipped_models("handshakes")]
    if written.casefold() not in names:
        problem = f"no protocol is named {shortened(written)}. {suggest(written, names)}"
        raise refusal(problem, "protocol")
    return written.casefold()


def _check_given_bytes(settings: HandshakeSettings, protocol: str) -> None:
    if settings.capture and settings.flights_bytes:
        raise refusal("each gives the flights. Keep one.", "capture", "flights_bytes")
    if settings.flights_bytes and protocol not in ("tls1.3", "tls1.2"):
        problem = "typed flights are TLS over TCP. For anything else, write a handshake file."
        raise refusal(problem, "flights_bytes", "protocol")
    if sum(settings.flights_bytes or ()) > MAX_HANDSHAKE_BYTES:
        raise refusal(f"they add up to over the limit of {MAX_HANDSHAKE_BYTES:,}.", "flights_bytes")
    if settings.capture and (protocol not in _TLS_FAMILY or protocol == "kemtls"):
        raise refusal("a capture is read as TLS or DTLS.", "capture", "protocol")
    if settings.capture and not os.path.isfile(settings.capture):  # noqa: PTH113
        raise refusal(f"there is no file {settings.capture}.", "capture")
