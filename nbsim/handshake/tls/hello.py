"""The ClientHello of every version, and the answers that versions 1.2 and 1.3 share."""

from collections.abc import Iterator, Sequence

from nbsim.core.steps import Extension, Message
from nbsim.crypto.material import Algorithm
from nbsim.handshake.settings import MAX_RECORD_BYTES
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.agreement import Peers
from nbsim.handshake.tls.tickets import ticket_bytes

SESSION_ID_BYTES = 32
_SHA256_BYTES = 32


def client_hello(
    peers: Peers,
    groups: Sequence[Algorithm],
    cookie_bytes: int = 0,
    extra: Sequence[Extension] = (),
) -> Message:
    """The hello with a key share for each of `groups`, and the server's cookie if it sent one."""
    agreed, hello = peers.agreement, peers.agreement.stack.hello
    shares_bytes = [peers.shares[group].client_bytes for group in groups]
    offers = [*_any_version(peers), *extra]
    if agreed.offers_tls12 and hello.renegotiation_info:
        offers.append(extensions.RENEGOTIATION_INFO)
    if agreed.offers_tls13:
        offers += _tls13(peers, shares_bytes)
    if cookie_bytes and agreed.is_tls13:
        offers.append(extensions.cookie(cookie_bytes))
    has_id = agreed.middlebox or (agreed.resumes and not agreed.is_tls13)
    suites = hello.cipher_suites + (hello.psk_cipher_suites if agreed.has_psk else 0)
    # Version, random, compression and the lengths; DTLS adds the length of a cookie.
    fixed_bytes = 39 + agreed.over_udp + (SESSION_ID_BYTES if has_id else 0) + 2 * suites
    fixed_bytes += 0 if agreed.is_tls13 else cookie_bytes
    return extensions.ending("ClientHello", fixed_bytes, offers, sum(shares_bytes))


def server_hello(
    name: str, has_id: bool, answers: list[Extension], share_bytes: int = 0
) -> Message:
    fixed_bytes = 38 + (SESSION_ID_BYTES if has_id else 0)
    return extensions.ending(name, fixed_bytes, answers, share_bytes)


def accepted_offers(peers: Peers) -> Iterator[Extension]:
    """The server's extensions that are the same in both versions."""
    agreed, settings = peers.agreement, peers.agreement.settings
    if settings.alpn:
        yield extensions.alpn(settings.alpn[:1])
    if settings.max_record_bytes < MAX_RECORD_BYTES:
        yield extensions.record_limit(settings.max_record_bytes)
    for name in _certificate_types(peers):
        yield Extension(name, agreed.stack.server.certificate_type_bytes)
    if agreed.uses_cached_info:
        yield extensions.CACHED_INFO_REPLY


def _any_version(peers: Peers) -> Iterator[Extension]:
    agreed, settings = peers.agreement, peers.agreement.settings
    hello, offer = agreed.stack.hello, agreed.offer
    if agreed.server_name:
        yield extensions.server_name(agreed.server_name)
    if settings.alpn:
        yield extensions.alpn(settings.alpn)
    if settings.max_record_bytes < MAX_RECORD_BYTES:
        yield extensions.record_limit(settings.max_record_bytes)
    if offer.group_count:
        yield extensions.code_list("supported_groups", offer.group_count)
    if _sends_point_formats(peers):
        yield extensions.byte_list("ec_point_formats", hello.point_formats)
    if hello.unused_extensions or agreed.sends_certificates:
        yield extensions.code_list(
            "signature_algorithms", max(hello.signature_algorithms, _scheme_count(peers))
        )
    if agreed.offers_ticket:
        yield extensions.named(
            "session_ticket", ticket_bytes(peers) if agreed.presents_ticket else 0
        )
    if agreed.encrypt_then_mac:
        yield extensions.named("encrypt_then_mac")
    if hello.extended_master_secret:
        yield extensions.named("extended_master_secret")
    for name in _certificate_types(peers):
        yield extensions.byte_list(name, hello.certificate_types)
    if agreed.uses_cached_info:
        yield extensions.CACHED_INFO_OFFER


def _certificate_types(peers: Peers) -> Iterator[str]:
    """The extensions that stand for raw public keys (RFC 7250, 3)."""
    agreed = peers.agreement
    if agreed.server and agreed.settings.raw_public_key:
        yield "server_certificate_type"
        if agreed.client:
            yield "client_certificate_type"


def _scheme_count(peers: Peers) -> int:
    """A client signs only with a scheme that it lists itself. One serves RSA keys of any size."""
    agreed = peers.agreement
    leaves = [side.leaf for side in (agreed.server, agreed.client) if side]
    return len({"RSA" if leaf.family == "RSA" else leaf.name for leaf in leaves})


def _sends_point_formats(peers: Peers) -> bool:
    agreed = peers.agreement
    return {
        "tls1.2_curve": agreed.offer.has_curve and agreed.offers_tls12,
        "curve": agreed.offer.has_curve,
        "anything": agreed.offer.group_count > 0,
    }[agreed.stack.hello.point_formats_with]


def _tls13(peers: Peers, shares_bytes: list[int]) -> Iterator[Extension]:
    agreed, settings = peers.agreement, peers.agreement.settings
    hello, resumes = agreed.stack.hello, agreed.resumes and agreed.is_tls13
    yield extensions.supported_versions(hello.versions)
    if shares_bytes:
        yield extensions.key_shares(shares_bytes)
    if hello.unused_extensions or resumes or agreed.has_psk or agreed.tickets:
        offers_both = agreed.group is None and agreed.is_tls13 and bool(shares_bytes)
        yield extensions.byte_list("psk_key_exchange_modes", 2 if offers_both else 1)
    # A key meant for TLS 1.2 has no hash of its own (RFC 8446, 4.2.11).
    binder_bytes = agreed.suite.hash_bytes if agreed.is_tls13 else _SHA256_BYTES
    if resumes:
        yield extensions.pre_shared_key(ticket_bytes(peers), binder_bytes)
    elif agreed.has_psk and not agreed.resumes:
        yield extensions.pre_shared_key(agreed.psk_identity_bytes, binder_bytes)
    if settings.early_data_bytes:
        yield extensions.named("early_data")
    if agreed.server and settings.certificate_compression != "none":
        yield extensions.COMPRESS_CERTIFICATE
