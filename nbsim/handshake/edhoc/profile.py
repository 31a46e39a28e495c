"""What the two ends have settled beforehand: method, suite and credentials (RFC 9528, 3.9)."""

from dataclasses import dataclass
from typing import NamedTuple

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
from nbsim.handshake.settings import EdhocMethod, EdhocSettings, HandshakeSettings, refusal


class Suite(NamedTuple):
    number: int | None
    """None if it is not registered."""
    key_exchange: str
    signature: str
    tag_bytes: int
    """Of EDHOC's own encryption. Its MACs are as long."""
    oscore_tag_bytes: int


_SUITES = (  # RFC 9528, 10.2. The first that fits is taken, and every end has 2 and 3 (8).
    Suite(2, "P-256", "ECDSA-P256", 8, 8),
    Suite(3, "P-256", "ECDSA-P256", 16, 8),
    Suite(0, "X25519", "Ed25519", 8, 8),
    Suite(1, "X25519", "Ed25519", 16, 8),
    Suite(4, "X25519", "Ed25519", 16, 16),
    Suite(5, "P-256", "ECDSA-P256", 16, 16),
    Suite(6, "X25519", "ECDSA-P256", 16, 16),
    Suite(24, "P-384", "ECDSA-P384", 16, 16),
    Suite(25, "X448", "Ed448", 16, 16),
)
# draft-spm-lake-pqsuites. Assumption: its tags hold for any other algorithms too.
_POST_QUANTUM = Suite(None, "ML-KEM-512", "ML-DSA-44", 16, 16)


@dataclass(frozen=True, slots=True)
class Profile:
    """Both ends authenticate, and in the same way."""

    settings: HandshakeSettings
    edhoc: EdhocSettings
    method: EdhocMethod
    suite: Suite
    key_exchange: Algorithm
    credentials: dict[Side, Credentials]
    """Empty where no certificate and no signature has a say."""


def settle(settings: HandshakeSettings, measure: Measure) -> Profile:
    edhoc = settings.edhoc or EdhocSettings()
    method = edhoc.authentication or ("psk" if settings.mode == "psk" else "signature")
    if settings.mode == "resume":
        raise refusal("nbsim does not resume EDHOC. Keep its OSCORE keys.", "mode", "protocol")
    has_chains = method == "signature" or (method != "psk" and edhoc.credential != "key_id")
    server = asked_credentials(settings, Side.SERVER, measure) if has_chains else None
    signer = server.leaf if server and method == "signature" else None
    group = settings.key_exchange and _key_exchange(settings.key_exchange)
    suite = _suite(edhoc.suite, group or None, signer, method)
    group = group or _key_exchange(suite.key_exchange)
    if (kind := {"static_dh": "dh", "kem": "kem"}.get(method, group.kind)) != group.kind:
        wanted = "a Diffie-Hellman group" if kind == "dh" else "a KEM"
        problem = f"{method} needs {wanted}, and {group.name} is none."
        raise refusal(problem, "edhoc.authentication", "key_exchange")
    credentials = {}
    if has_chains:
        server = server or named_credentials([suite.signature])
        client = asked_credentials(settings, Side.CLIENT, measure)
        client = client or Credentials(server.algorithms, server.key)
        sides = {Side.SERVER: server, Side.CLIENT: client}
        credentials = {side: _fitted(each, method, group) for side, each in sides.items()}
    return Profile(settings, edhoc, method, suite, group, credentials)


def _key_exchange(name: str) -> Algorithm:
    return find_key_exchange(name, "handshake.key_exchange")


def _suite(
    number: int | None, group: Algorithm | None, signer: Algorithm | None, method: EdhocMethod
) -> Suite:
    is_classical = method != "kem"
    for suite in _SUITES if is_classical else ():
        has_group = group is None or group.name == suite.key_exchange
        has_signer = signer is None or signer.name == suite.signature
        if has_group and has_signer and number in (None, suite.number):
            return suite
    if number is not None:
        (suite,) = (each for each in _SUITES if each.number == number)
        problem = f"suite {number} is {suite.key_exchange} with {suite.signature}."
        raise refusal(problem, "edhoc.suite", "key_exchange", "signature")
    named = [each for each in (group, signer) if each]
    if is_classical and not any(each.quantum_safe for each in named):
        return _SUITES[1]._replace(number=None)
    return _POST_QUANTUM


def _fitted(credentials: Credentials, method: EdhocMethod, group: Algorithm) -> Credentials:
    """A key that does not sign is one of the key exchange's kind."""
    if method == "signature":
        require_signing(credentials)
    elif credentials.measured and credentials.leaf.oid != group.oid:
        problem = f"{method} needs a {group.name} key in the leaf, not {credentials.leaf.name}."
        raise refusal(problem, credentials.key, "edhoc.authentication")
    return credentials if method == "signature" else credentials.with_leaf(group)
