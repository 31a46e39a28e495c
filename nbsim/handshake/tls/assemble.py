"""A whole handshake of the TLS family, and what a user should know about it."""

from collections.abc import Iterator

from nbsim.core.steps import Exchange, Side
from nbsim.crypto.keys import KeySource
from nbsim.crypto.material import Algorithm
from nbsim.handshake.credentials import Measure
from nbsim.handshake.handshake import NEVER_RESUMED, Handshake, Obstacle, Security, assess
from nbsim.handshake.needs import Needs
from nbsim.handshake.settings import MAX_RECORD_BYTES, HandshakeSettings
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.agreement import Agreement, with_keys
from nbsim.handshake.tls.flights import exchange_of
from nbsim.handshake.tls.kemtls import kemtls_flights
from nbsim.handshake.tls.negotiation import negotiate
from nbsim.handshake.tls.record_layer import RecordLayer
from nbsim.handshake.tls.tls12 import tls12_flights
from nbsim.handshake.tls.tls13 import tls13_flights

_ETHERNET_DATAGRAM_BYTES = 1472


def check_tls(settings: HandshakeSettings, measure: Measure) -> str:
    return "udp" if negotiate(settings, measure).over_udp else "tcp"


def build_tls(settings: HandshakeSettings, keys: KeySource, datagram_bytes: int) -> Handshake:
    agreed = negotiate(settings, keys.measured_chain)
    peers, layer = with_keys(agreed, keys), RecordLayer(agreed, Side.CLIENT, datagram_bytes)
    if agreed.protocol == "kemtls":
        flights = kemtls_flights(peers)
    elif agreed.is_tls13:
        flights = tls13_flights(peers, layer)
    else:
        flights = tls12_flights(peers)
    exchange, server_framing = exchange_of(flights, layer), layer.peer.protected
    return Handshake(
        protocol=agreed.protocol,
        exchange=exchange,
        sizes_source=peers.sizes_source,
        security=_security_of(agreed),
        is_estimate=_is_estimate(agreed),
        notes=(*_notes_on(agreed), *_on_large_datagrams(agreed, exchange)),
        chain=peers.chain,
        client_chain=peers.client_chain,
        framing=layer.protected,
        server_framing=None if server_framing == layer.protected else server_framing,
        unused_keys=_unused_keys(agreed),
        resumption_obstacle=_resumption_obstacle(agreed),
        survives_rebinding=agreed.connection_id_bytes(Side.CLIENT) > 0,
        needs=_needs_of(agreed),
    )


def _needs_of(agreed: Agreement) -> Needs:
    settings, version = agreed.settings, "1.3" if agreed.is_tls13 else "1.2"
    limit_bytes, has_chain = settings.max_record_bytes, agreed.sends_certificates
    by_length = extensions.is_fragment_length(limit_bytes)
    features = {
        "psk": agreed.has_psk,
        f"resumption_{version}": agreed.resumes,
        "early_data": settings.early_data_bytes,
        "connection_id": agreed.uses_connection_id,
        "raw_public_key": agreed.server and settings.raw_public_key,
        "leaf_only": has_chain and settings.cached_certificates == "intermediates",
        "cached_info": agreed.uses_cached_info,
        "certificate_compression": agreed.server and settings.certificate_compression != "none",
        f"max_fragment_length_{version}": by_length,
        "record_size_limit": limit_bytes < MAX_RECORD_BYTES and not by_length,
    }
    group = agreed.key_exchange if agreed.resumes else agreed.group
    return Needs(
        groups=(group.name,) if group else (),
        signatures=tuple({each.name: 0 for each in _relied_on(agreed) if each.kind == "signature"}),
        suites=(agreed.suite.name,) if settings.cipher_suite else (),
        features=tuple(name for name, is_used in features.items() if is_used),
    )


def _relied_on(agreed: Agreement) -> list[Algorithm]:
    """For authentication."""
    levels = 1 if agreed.settings.raw_public_key else None
    sides = filter(None, (agreed.server, agreed.client))
    return [algorithm for side in sides for algorithm in side.algorithms[:levels]]


def _resumption_obstacle(agreed: Agreement) -> Obstacle | None:
    if agreed.protocol == "kemtls":
        return NEVER_RESUMED
    needs_ticket = agreed.is_tls13 or agreed.resumes_by_ticket
    if needs_ticket and not agreed.tickets:
        return Obstacle("the handshake brings no ticket to resume with.", "handshake.tickets")
    if not needs_ticket and not agreed.server_stack.server.session_cache:
        return Obstacle("this server keeps no session to resume by its id.", "handshake.resume_by")
    return None


def _security_of(agreed: Agreement) -> Security:
    """A resumed session is as strong as the handshake that began it."""
    exchange = agreed.key_exchange if agreed.resumes else agreed.group
    if agreed.server and agreed.suite.exchange == "RSA":
        exchange = agreed.server.leaf
    forward_secrecy = agreed.group is not None and agreed.suite.exchange != "ECDH"
    return assess(forward_secrecy, [exchange] if exchange else [], _relied_on(agreed))


def _is_estimate(agreed: Agreement) -> bool:
    if agreed.protocol == "dtls1.3" and not _is_measured(agreed, "dtls1.3"):
        return True
    return agreed.protocol == "kemtls" or bool(_estimated_options(agreed))


def _is_measured(agreed: Agreement, feature: str) -> bool:
    return all(feature in agreed.stack_of(side).also_measured for side in Side)


def _estimated_options(agreed: Agreement) -> list[str]:
    """What follows a specification alone, because the measured builds lack it."""
    settings, limit_bytes = agreed.settings, agreed.settings.max_record_bytes
    odd_limit = limit_bytes < MAX_RECORD_BYTES and not extensions.is_fragment_length(limit_bytes)
    knows_ids = _is_measured(agreed, "connection_id")
    parts = {
        "static ECDH": agreed.suite.exchange == "ECDH",
        "the cached chain": agreed.uses_cached_info,
        "certificate compression": settings.certificate_compression != "none",
        "record_size_limit": odd_limit,
        "the Connection ID": agreed.uses_connection_id and not knows_ids,
        "the stack's habits": agreed.client_stack.is_estimate or agreed.server_stack.is_estimate,
    }
    return [part for part, applies in parts.items() if applies]


def _notes_on(agreed: Agreement) -> Iterator[str]:
    settings = agreed.settings
    if parts := _estimated_options(agreed):
        yield f"What is estimated: {', '.join(parts)}."
    if agreed.offer.retry and not settings.hello_retry_from:
        yield (
            f"This stock client sends no share for {agreed.offer.retry[0].name}, so the server "
            "asks again. single_group: true saves that round trip."
        )
    if settings.early_data_bytes:
        yield "Early data has no forward secrecy, and can be replayed."
    if (settings.tickets or 0) > agreed.tickets > 0:
        yield f"{agreed.protocol} sends one ticket, not {settings.tickets}."


def _on_large_datagrams(agreed: Agreement, exchange: Exchange) -> Iterator[str]:
    """Those of a stack that has its own limit, and so takes no account of the path."""
    steps = [each for each in exchange.steps if agreed.stack_of(each.sender).records.datagram_bytes]
    largest_bytes = max((size for step in steps for size in step.datagrams_bytes), default=0)
    if largest_bytes > _ETHERNET_DATAGRAM_BYTES:
        yield (
            f"This stack sends a datagram of {largest_bytes:,} bytes. IP would cut it into "
            "fragments, which nbsim does not model. Set transport.mtu_bytes to the path's MTU."
        )


def _unused_keys(agreed: Agreement) -> tuple[str, ...]:
    """The keys that make no difference to this handshake."""
    settings, tls13 = agreed.settings, agreed.is_tls13
    has_certificates = agreed.sends_certificates and not settings.raw_public_key
    has_key_cached = agreed.sends_certificates and settings.cached_certificates == "all"
    matters = {
        "key_exchange": agreed.key_exchange,
        "signature": agreed.server,
        "chain": agreed.server,
        "raw_public_key": agreed.server,
        "cached_certificates": has_certificates or has_key_cached,
        "certificate_compression": agreed.server,
        "ca_names": agreed.client and has_certificates,
        "psk_identity": agreed.has_psk,
        "psk_hint": agreed.has_psk and not tls13,
        "psk_mode": tls13 and settings.mode != "full",
        "resume_by": agreed.resumes and not tls13,
        "single_group": not agreed.client_stack.is_lean and agreed.key_exchange,
        "server_groups": tls13 and agreed.group,
        "cookie": agreed.over_udp,
        "timer": agreed.over_udp,
        "connection_id_bytes": agreed.over_udp,
        "client_connection_id_bytes": agreed.over_udp,
        "stack": not (settings.client_stack and settings.server_stack),
        "connection": False,
        "edhoc": False,
    }
    return settings.given_besides([key for key in settings.given() if matters.get(key, True)])
