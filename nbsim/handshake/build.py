"""From the `handshake:` section to the steps of a handshake, by its family of protocols."""

import os.path
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import get_args

from nbsim.config.models import shipped_models
from nbsim.core.errors import shortened, suggest
from nbsim.crypto.chain_file import measure_chain
from nbsim.crypto.keys import KeySource
from nbsim.handshake import given
from nbsim.handshake.credentials import Measure
from nbsim.handshake.described.assemble import build_described, check_described
from nbsim.handshake.edhoc.assemble import build_edhoc, check_edhoc
from nbsim.handshake.handshake import Handshake
from nbsim.handshake.settings import HandshakeSettings, refusal
from nbsim.handshake.tls.assemble import build_tls, check_tls
from nbsim.handshake.tls.stack import ProtocolName


@dataclass(frozen=True, slots=True)
class Family:
    """Protocols that share their code. One more is a folder, and a row in `_FAMILIES`."""

    check: Callable[[HandshakeSettings, Measure], str | None]
    """Finds the mistakes in the settings without making a key, and gives the transport."""
    build: Callable[[HandshakeSettings, KeySource, int], Handshake]
    """The number is the largest UDP payload."""


_FAMILIES = {
    **dict.fromkeys(get_args(ProtocolName), Family(check_tls, build_tls)),
    "edhoc": Family(check_edhoc, build_edhoc),
    "none": Family(lambda *_: None, lambda settings, *_: given.no_handshake(settings)),
}
_DESCRIBED = Family(check_described, build_described)
_TYPED = Family(lambda *_: "tcp", lambda settings, *_: given.typed_handshake(settings))
_CAPTURED = Family(lambda *_: None, given.captured_handshake)


def check_handshake(settings: HandshakeSettings) -> str | None:
    """Gives tcp, udp or coap. None if there is no handshake, or only its capture can tell."""
    return _family_of(settings).check(settings, measure_chain)


def build_handshake(
    settings: HandshakeSettings,
    keys: KeySource,
    datagram_bytes: int,
    resumed: Handshake | None = None,
) -> Handshake:
    """`datagram_bytes` is the largest UDP payload. It is no safer than a later `resumed` one."""
    handshake = _family_of(settings).build(settings, keys, datagram_bytes)
    if resumed:
        unused = tuple(key for key in handshake.unused_keys if key in resumed.unused_keys)
        secrecy = handshake.security.forward_secrecy and resumed.security.forward_secrecy
        security = replace(handshake.security, forward_secrecy=secrecy)
        handshake = replace(handshake, unused_keys=unused, security=security)
    if not handshake.unused_keys:
        return handshake
    # A sweep may carry a key to a point where it has no say. That is allowed, and told.
    note = f"Not used by this handshake: {', '.join(handshake.unused_keys)}."
    return replace(handshake, notes=(*handshake.notes, note))


def _family_of(settings: HandshakeSettings) -> Family:
    written, names = settings.protocol, [*_FAMILIES, *shipped_models("handshakes")]
    # Not Path.is_absolute: a name need not be a possible path.
    if written.casefold() not in names and not os.path.isabs(written):  # noqa: PTH117
        problem = f"no protocol is named {shortened(written)}. {suggest(written, names)}"
        raise refusal(problem, "protocol")
    given.check_given_bytes(settings)
    if settings.capture:
        return _CAPTURED
    if settings.flights_bytes:
        return _TYPED
    return _FAMILIES.get(written.casefold(), _DESCRIBED)
