"""From the `handshake:` section to the steps of a handshake."""

from nbsim.crypto.keys import KeySource
from nbsim.handshake.check import resolve
from nbsim.handshake.described.assemble import assemble_described
from nbsim.handshake.described.outline import Outline
from nbsim.handshake.given import captured_handshake, no_handshake, typed_handshake
from nbsim.handshake.handshake import Handshake
from nbsim.handshake.settings import HandshakeSettings
from nbsim.handshake.tls.agreement import Agreement
from nbsim.handshake.tls.assemble import assemble


def build_handshake(settings: HandshakeSettings, keys: KeySource, datagram_bytes: int) -> Handshake:
    """`datagram_bytes` is the largest UDP payload."""
    resolved = resolve(settings, keys.measured_chain)
    if isinstance(resolved, Agreement):
        return assemble(resolved, keys, datagram_bytes)
    if isinstance(resolved, Outline):
        return assemble_described(resolved, keys, datagram_bytes)
    if settings.capture:
        return captured_handshake(settings, settings.capture)
    if settings.flights_bytes:
        return typed_handshake(settings, settings.flights_bytes)
    return no_handshake(settings)
