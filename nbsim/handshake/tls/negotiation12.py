"""In (D)TLS 1.2 the suite, the group and the server's key must suit each other.

Whichever of them the scenario leaves out follows from the others.
"""

from nbsim.crypto.algorithms import find_key_exchange
from nbsim.crypto.material import Algorithm
from nbsim.handshake.credentials import Credentials, named_credentials
from nbsim.handshake.settings import HandshakeSettings, refusal
from nbsim.handshake.tls.groups import curve_of, is_elliptic, usual_curve
from nbsim.handshake.tls.stack import Stack
from nbsim.handshake.tls.suites import Suite, find_suite, usual_cipher

_FAMILIES = {"RSA": ("RSA",), "ECDSA": ("ECDSA", "EdDSA")}  # RFC 8422, 2
_USUAL_KEYS = {"RSA": "RSA-2048", "ECDSA": "ECDSA-P256"}


def choose(
    settings: HandshakeSettings,
    stacks: tuple[Stack, Stack],
    group: Algorithm | None,
    server: Credentials | None,
    client: Credentials | None,
) -> tuple[Suite, Algorithm | None, Credentials | None]:
    suite = find_suite(settings.cipher_suite or _usual_suite(settings, stacks, group, server))
    if suite.exchange is None:
        problem = f"{suite.name} is a suite of (D)TLS 1.3, not of {settings.protocol}."
        raise refusal(problem, "cipher_suite", "protocol")
    # With no suite in the scenario, it is the protocol that rules an algorithm out.
    culprit = "cipher_suite" if settings.cipher_suite else "protocol"
    if group:
        _check_group(group, suite, culprit)
    if client:
        _check_key(client, 0, ("RSA", "ECDSA", "EdDSA"), "(D)TLS 1.2", "protocol")
    if not suite.has_certificate:
        return suite, _ephemeral_group(suite, stacks, group, None), None
    kind = "ECDSA" if suite.authentication == "ECDSA" else "RSA"
    server = server or named_credentials([_USUAL_KEYS[kind]])
    if suite.exchange == "ECDH":
        _check_key(server, 1, _FAMILIES[kind], suite.name, culprit)
        group = _static_group(group, server)
        return suite, group, server.with_leaf(group)
    _check_key(server, 0, _FAMILIES[kind], suite.name, culprit)
    return suite, _ephemeral_group(suite, stacks, group, server.leaf), server


def _usual_suite(
    settings: HandshakeSettings,
    stacks: tuple[Stack, Stack],
    group: Algorithm | None,
    server: Credentials | None,
) -> str:
    finite_field = group is not None and group.family == "FFDH"
    if settings.mode == "psk":
        if group and not finite_field:
            return "ECDHE-PSK-CHACHA20-POLY1305"  # OpenSSL pairs no other AEAD with it.
        return "DHE-PSK-AES128-GCM-SHA256" if group else stacks[0].defaults.tls12_psk_suite
    cipher = usual_cipher(stacks[0].defaults.tls12_cipher, *stacks)
    if finite_field:
        return f"TLS_DHE_RSA_WITH_{cipher}"
    is_rsa = server is not None and server.leaf.family == "RSA"
    return f"TLS_ECDHE_{'RSA' if is_rsa else 'ECDSA'}_WITH_{cipher}"


def _check_group(group: Algorithm, suite: Suite, culprit: str) -> None:
    if group.kind != "dh":
        problem = f"(D)TLS 1.2 has no KEM or hybrid such as {group.name}; those need version 1.3."
    elif suite.exchange == "DHE" and is_elliptic(group):
        problem = f"{suite.name} needs a finite-field group such as ffdhe2048, not {group.name}."
    elif suite.exchange in ("ECDHE", "ECDH") and not is_elliptic(group):
        problem = f"{suite.name} needs a curve such as P-256, not {group.name}."
    else:
        return
    raise refusal(problem, "key_exchange", culprit)


def _check_key(
    credentials: Credentials, level: int, families: tuple[str, ...], user: str, culprit: str
) -> None:
    key = credentials.algorithms[level]
    if key.family not in families:
        whose = "issuer" if level else "leaf"
        problem = f"{user} needs the {whose}'s key to be {' or '.join(families)}, not {key.name}."
        raise refusal(problem, credentials.key, culprit)


def _ephemeral_group(
    suite: Suite, stacks: tuple[Stack, Stack], asked: Algorithm | None, leaf: Algorithm | None
) -> Algorithm | None:
    if not suite.is_ephemeral:
        return None
    if suite.exchange == "DHE":
        return asked or find_key_exchange("ffdhe2048", "handshake.key_exchange")
    # A client that lists one curve must list that of the server's key.
    only_curve = curve_of(leaf) if leaf and stacks[0].is_lean else None
    return asked or only_curve or usual_curve(*stacks)


def _static_group(asked: Algorithm | None, server: Credentials) -> Algorithm:
    """The leaf's own key does the key exchange."""
    curve = curve_of(server.leaf)
    if not server.measured:
        return asked or curve or find_key_exchange("P-256", "handshake.key_exchange")
    if curve is None or asked not in (None, curve):
        wanted = asked.name if asked else "a curve"
        problem = f"an ECDH suite needs the leaf's key to be on {wanted}, not {server.leaf.name}."
        raise refusal(problem, server.key, "key_exchange" if asked else "cipher_suite")
    return curve
