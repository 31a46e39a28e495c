"""The ClientHello of every version, and the answers that versions 1.2 and 1.3 share."""

from collections.abc import Iterator, Sequence
from itertools import starmap

from nbsim.core.steps import Extension, Message, Side
from nbsim.crypto.material import Algorithm
from nbsim.handshake.settings import MAX_RECORD_BYTES
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.agreement import Agreement, Peers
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
    agreed, hello = peers.agreement, peers.agreement.client_stack.hello
    shares_bytes = [peers.shares[group].client_bytes for group in groups]
    offers = [*_asked_for(agreed), *_by_habit(peers), *extra]
    if agreed.offers_tls13:
        offers += _tls13(peers, shares_bytes)
    suites = hello.cipher_suites + (hello.psk_cipher_suites if agreed.has_psk else 0)
    # Version, random, compression and the lengths; DTLS adds the length of a cookie.
    fixed_bytes = 39 + agreed.over_udp + SESSION_ID_BYTES * agreed.has_session_id + 2 * suites
    if not agreed.is_tls13:
        fixed_bytes += cookie_bytes
    elif cookie_bytes:
        offers.append(extensions.cookie(cookie_bytes))
    return extensions.ending("ClientHello", fixed_bytes, offers, sum(shares_bytes))


def server_hello(
    name: str, has_id: bool, answers: list[Extension], share_bytes: int = 0
) -> Message:
    return extensions.ending(name, 38 + SESSION_ID_BYTES * has_id, answers, share_bytes)


def accepted_offers(agreed: Agreement) -> Iterator[Extension]:
    """The server's extensions that are the same in both versions."""
    settings, server = agreed.settings, agreed.server_stack.server
    if agreed.server_name and server.extensions.server_name and not agreed.resumes:
        yield extensions.named("server_name")
    if settings.alpn:
        yield extensions.alpn(settings.alpn[:1])
    if settings.max_record_bytes < MAX_RECORD_BYTES:
        yield extensions.record_limit(settings.max_record_bytes)
    for name in _certificate_types(agreed):
        yield Extension(name, server.certificate_type_bytes)
    if agreed.uses_cached_info:
        yield extensions.CACHED_INFO_REPLY


def connection_id(agreed: Agreement, receiver: Side) -> Iterator[Extension]:
    """The ID that this side wants on the records that it receives (RFC 9146, 3)."""
    if agreed.uses_connection_id:
        yield extensions.byte_list("connection_id", agreed.connection_id_bytes(receiver.peer))


def _asked_for(agreed: Agreement) -> Iterator[Extension]:
    """What the scenario's keys add to a hello of any version."""
    settings = agreed.settings
    if agreed.server_name:
        yield extensions.server_name(agreed.server_name)
    if settings.alpn:
        yield extensions.alpn(settings.alpn)
    if settings.max_record_bytes < MAX_RECORD_BYTES:
        yield extensions.record_limit(settings.max_record_bytes)
    for name in _certificate_types(agreed):
        yield extensions.byte_list(name, agreed.client_stack.hello.certificate_types)
    if agreed.uses_cached_info:
        yield extensions.CACHED_INFO_OFFER
    yield from connection_id(agreed, Side.CLIENT)


def _by_habit(peers: Peers) -> Iterator[Extension]:
    """What the stack lists for a hello of any version."""
    agreed, hello = peers.agreement, peers.agreement.client_stack.hello
    listed, schemes = hello.extensions, max(hello.signature_algorithms, _scheme_count(agreed))
    if agreed.offer.group_count:
        yield extensions.code_list("supported_groups", agreed.offer.group_count)
    if agreed.offers(listed.ec_point_formats):
        yield extensions.byte_list("ec_point_formats", hello.point_formats)
    if agreed.offers(listed.signature_algorithms) or agreed.sends_certificates:
        yield extensions.code_list("signature_algorithms", schemes)
    if agreed.offers_ticket:
        data_bytes = ticket_bytes(peers) if agreed.presents_ticket else 0
        yield extensions.named("session_ticket", data_bytes)
    if agreed.offers_encrypt_then_mac:
        yield extensions.named("encrypt_then_mac")
    if agreed.offers(listed.extended_master_secret):
        yield extensions.named("extended_master_secret")
    if agreed.offers(listed.renegotiation_info):
        yield extensions.RENEGOTIATION_INFO
    yield from starmap(Extension, listed.others.items())


def _certificate_types(agreed: Agreement) -> Iterator[str]:
    """The extensions that stand for raw public keys (RFC 7250, 3)."""
    if agreed.server and agreed.settings.raw_public_key:
        yield "server_certificate_type"
        if agreed.client:
            yield "client_certificate_type"


def _scheme_count(agreed: Agreement) -> int:
    """A client signs only with a scheme that it lists itself. One serves RSA keys of any size."""
    leaves = [side.leaf for side in (agreed.server, agreed.client) if side]
    return len({"RSA" if leaf.family == "RSA" else leaf.name for leaf in leaves})


def _tls13(peers: Peers, shares_bytes: list[int]) -> Iterator[Extension]:
    agreed, settings = peers.agreement, peers.agreement.settings
    hello, resumes = agreed.client_stack.hello, agreed.resumes and agreed.is_tls13
    yield extensions.supported_versions(hello.versions)
    if agreed.offer.shares:
        yield extensions.key_shares(shares_bytes)
    if agreed.offers_psk_modes:
        offers_both = agreed.group is None and agreed.is_tls13 and bool(shares_bytes)
        yield extensions.byte_list("psk_key_exchange_modes", hello.psk_modes or 1 + offers_both)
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
