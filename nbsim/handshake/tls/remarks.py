"""What a user should know about an agreement, beyond its bytes."""

from collections.abc import Iterator

from nbsim.handshake.handshake import Security
from nbsim.handshake.security import assess
from nbsim.handshake.settings import MAX_RECORD_BYTES
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.agreement import Agreement


def security_of(agreed: Agreement) -> Security:
    """A resumed session is as strong as the handshake that began it."""
    exchange = agreed.key_exchange if agreed.resumes else agreed.group
    if agreed.server and agreed.suite.exchange == "RSA":
        exchange = agreed.server.leaf
    levels = 1 if agreed.settings.raw_public_key else None
    sides = filter(None, (agreed.server, agreed.client))
    authentication = [algorithm for side in sides for algorithm in side.algorithms[:levels]]
    forward_secrecy = agreed.group is not None and agreed.suite.exchange != "ECDH"
    return assess(forward_secrecy, [exchange] if exchange else [], authentication)


def is_estimate(agreed: Agreement) -> bool:
    return agreed.protocol in ("dtls1.3", "kemtls") or bool(_estimated_options(agreed))


def _estimated_options(agreed: Agreement) -> list[str]:
    """What follows a specification alone, because the measured builds of OpenSSL lack it."""
    settings, limit_bytes = agreed.settings, agreed.settings.max_record_bytes
    odd_limit = limit_bytes < MAX_RECORD_BYTES and not extensions.is_fragment_length(limit_bytes)
    parts = {
        "static ECDH": agreed.suite.exchange == "ECDH",
        "the cached chain": agreed.uses_cached_info,
        "certificate compression": settings.certificate_compression != "none",
        "record_size_limit": odd_limit,
        "the stack's habits": agreed.stack.is_estimate,
    }
    return [part for part, applies in parts.items() if applies]


def notes_on(agreed: Agreement) -> Iterator[str]:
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
    if (settings.tickets or 0) > agreed.tickets:
        yield f"{agreed.protocol} sends one ticket, not {settings.tickets}."


def idle_keys(agreed: Agreement) -> set[str]:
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
        "single_group": agreed.stack.hello.groups and agreed.key_exchange,
        "server_groups": tls13 and agreed.group,
        "cookie": agreed.over_udp,
        "timer": agreed.over_udp,
        "connection": False,
    }
    return {key for key, applies in matters.items() if not applies}
