"""From the scenario's keys to an agreement, or to the reason why there can be none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from nbsim.core.errors import InputError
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
from nbsim.handshake.settings import HandshakeSettings, refusal
from nbsim.handshake.tls import negotiation12
from nbsim.handshake.tls.agreement import Agreement
from nbsim.handshake.tls.groups import Offer, tls12_offer, tls13_offer, usual_group
from nbsim.handshake.tls.stack import ProtocolName, Stack, load_stacks
from nbsim.handshake.tls.suites import Suite, find_suite, usual_cipher

_ONLY_IN_TLS13 = {
    "early_data_bytes": "early data",
    "hello_retry_from": "HelloRetryRequest",
    "certificate_compression": "certificate compression",
}


def negotiate(settings: HandshakeSettings, measure: Measure) -> Agreement:
    protocol = cast(ProtocolName, settings.protocol.casefold())
    stacks = load_stacks(settings, protocol)
    wants_none = (settings.key_exchange or "").casefold() == "none"
    if wants_none:
        settings = _without_key_exchange(settings, protocol)
    name = settings.key_exchange
    group = find_key_exchange(name, "handshake.key_exchange") if name else None
    server = asked_credentials(settings, Side.SERVER, measure)
    client = asked_credentials(settings, Side.CLIENT, measure)
    if protocol.endswith("1.2"):
        suite, group, server = negotiation12.choose(settings, stacks, group, server, client)
    else:
        suite, group = _tls13_suite(settings, *stacks), group or usual_group(*stacks)
        # The end that the scenario names has the say: another may not know its algorithm.
        named = stacks[0] if settings.client_stack else stacks[1]
        server = server or named_credentials(named.defaults.signature)
        server, client = _tls13_credentials(protocol, group, (server, client))
        server = None if settings.mode == "psk" else server
    agreed = _with_offer(
        Agreement(settings, protocol, *stacks, suite, group, Offer(), server, client)
    )
    if wants_none and agreed.group:
        raise refusal(f"{suite.name} needs a key exchange.", "key_exchange", "cipher_suite")
    _refuse_conflicts(agreed)
    return agreed


def _with_offer(agreed: Agreement) -> Agreement:
    """Once the kind of handshake is settled, so are the habits that make the hellos."""
    settings, group = agreed.settings, agreed.key_exchange
    client = server = agreed.client_stack.in_handshake(agreed.kinds)
    if agreed.server_stack is not agreed.client_stack:
        server = agreed.server_stack.in_handshake(agreed.kinds)
    if group and agreed.is_tls13:
        offer = tls13_offer(settings, client, server, group)
    else:
        leaves = [each.leaf for each in (agreed.server, agreed.client) if each]
        offer = tls12_offer(settings, client, group, leaves)
    return replace(agreed, client_stack=client, server_stack=server, offer=offer)


def _without_key_exchange(settings: HandshakeSettings, protocol: ProtocolName) -> HandshakeSettings:
    """What `key_exchange: none` is short for."""
    if settings.mode == "full" and not (protocol.endswith("1.2") and settings.cipher_suite):
        problem = "a full handshake needs a key exchange. Set mode to psk or resume."
        raise refusal(problem, "key_exchange", "mode")
    if protocol.endswith("1.2"):
        return settings.model_copy(update={"key_exchange": None})
    # OpenSSL sends a share even so. Assumption: the client is set to the smallest.
    return settings.model_copy(update={"key_exchange": "X25519", "psk_mode": "psk_ke"})


def _tls13_suite(settings: HandshakeSettings, client: Stack, server: Stack) -> Suite:
    usual = client.defaults
    default = usual.psk_cipher_suite if settings.mode == "psk" else usual.cipher_suite
    suite = find_suite(settings.cipher_suite or default)
    if not (settings.cipher_suite or suite.exchange or settings.mode == "psk"):
        suite = find_suite(f"TLS_{usual_cipher(suite.cipher, client, server)}")
    if suite.exchange:
        problem = f"{suite.name} is a suite of (D)TLS 1.2, not of {settings.protocol}."
        raise refusal(problem, "cipher_suite", "protocol")
    return suite


def _tls13_credentials(
    protocol: ProtocolName, group: Algorithm, sides: Sequence[Credentials | None]
) -> list[Credentials | None]:
    if protocol == "kemtls":
        return [each and _with_kem_leaf(each, group) for each in sides]
    for each in sides:
        require_signing(each)
    return list(sides)


def _with_kem_leaf(credentials: Credentials, group: Algorithm) -> Credentials:
    """Unless the leaf is named as a KEM, it holds a key of the key exchange's kind."""
    leaf = credentials.leaf
    if leaf.kind != "signature":
        return credentials
    if credentials.measured:
        problem = f"KEMTLS needs a KEM key in the leaf, and this one is {leaf.name}."
        raise refusal(problem, credentials.key, "protocol")
    return credentials.with_leaf(group)


def _refuse_conflicts(agreed: Agreement) -> None:
    """Combinations of keys that no protocol allows."""
    for conflict in _tls13_conflicts(agreed) if agreed.is_tls13 else _tls12_conflicts(agreed):
        raise conflict
    if agreed.client and agreed.has_psk:
        problem = "under a pre-shared key the server may not ask for a certificate."
        cause = "mode" if agreed.settings.mode == "psk" else "cipher_suite"
        raise refusal(problem, agreed.client.key, cause)


def _tls13_conflicts(agreed: Agreement) -> Iterator[InputError]:
    settings = agreed.settings
    if agreed.protocol == "kemtls" and settings.mode != "full":
        problem = "KEMTLS is a full handshake. To resume or to use a pre-shared key, take tls1.3."
        yield refusal(problem, "mode", "protocol")
    if settings.hello_retry_from and agreed.group is None:
        problem = "without a key exchange the server refuses no share."
        yield refusal(problem, "hello_retry_from", "psk_mode")
    if not settings.early_data_bytes:
        return
    if settings.mode == "full":
        problem = "early data needs a key from before. Set mode to resume or psk."
        yield refusal(problem, "early_data_bytes", "mode")
    problem = "the server would ask for a second hello, and that discards early data."
    if agreed.offer.retry:
        cause = "hello_retry_from" if settings.hello_retry_from else "key_exchange"
        yield refusal(problem, "early_data_bytes", cause)
    if agreed.over_udp and settings.cookie:
        yield refusal(problem, "early_data_bytes", "cookie")


def _tls12_conflicts(agreed: Agreement) -> Iterator[InputError]:
    settings, suite = agreed.settings, agreed.suite
    given = settings.given()
    for key, feature in _ONLY_IN_TLS13.items():
        if key in given:
            yield refusal(f"{agreed.protocol} has no {feature}; version 1.3 has.", key, "protocol")
    if settings.mode == "psk" and suite.authentication != "PSK":
        problem = f"{suite.name} takes no pre-shared key. Pick a suite with PSK in its name."
        yield refusal(problem, "mode", "cipher_suite")
