"""The ClientHello of every version, and the answers that versions 1.2 and 1.3 share."""

from collections.abc import Iterator, Sequence

from nbsim.core.steps import Message
from nbsim.crypto.material import Algorithm
from nbsim.handshake.settings import MAX_RECORD_BYTES
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.connection import Connection
from nbsim.handshake.tls.tickets import ticket_bytes

SESSION_ID_BYTES = 32
_SHA256_BYTES = 32


def client_hello(
    connection: Connection, groups: Sequence[Algorithm], cookie_bytes: int = 0, extra_bytes: int = 0
) -> Message:
    """The hello with a key share for each of `groups`, and the server's cookie if it sent one."""
    agreed, hello = connection.agreement, connection.agreement.stack.hello
    shares_bytes = [connection.shares[group].client_bytes for group in groups]
    sizes_bytes = [*_any_version(connection), extra_bytes]
    if agreed.offers_tls12:
        sizes_bytes += [extensions.ONE_BYTE] if hello.renegotiation_info else []
    if agreed.offers_tls13:
        sizes_bytes += _tls13(connection, shares_bytes)
    if cookie_bytes:
        sizes_bytes.append(extensions.cookie(cookie_bytes) if agreed.is_tls13 else cookie_bytes)
    has_id = agreed.middlebox or (agreed.resumes and not agreed.is_tls13)
    suites = hello.cipher_suites + (hello.psk_cipher_suites if agreed.has_psk else 0)
    # Version, random, compression and the lengths; DTLS adds the length of a cookie.
    fixed_bytes = 39 + agreed.over_udp + (SESSION_ID_BYTES if has_id else 0) + 2 * suites
    return Message("ClientHello", fixed_bytes + extensions.block(sizes_bytes), sum(shares_bytes))


def server_hello(name: str, has_id: bool, sizes_bytes: list[int], share_bytes: int = 0) -> Message:
    fixed_bytes = 38 + (SESSION_ID_BYTES if has_id else 0)
    return Message(name, fixed_bytes + extensions.block(sizes_bytes), share_bytes)


def accepted_offers(connection: Connection) -> Iterator[int]:
    """The server's extensions that are the same in both versions."""
    agreed, settings = connection.agreement, connection.agreement.settings
    if settings.alpn:
        yield extensions.alpn(settings.alpn[:1])
    if settings.max_record_bytes < MAX_RECORD_BYTES:
        yield extensions.record_limit(settings.max_record_bytes)
    if agreed.server and settings.raw_public_key:
        yield agreed.stack.server.certificate_type_bytes * (2 if agreed.client else 1)
    if agreed.uses_cached_info:
        yield extensions.CACHED_INFO_REPLY


def _any_version(connection: Connection) -> Iterator[int]:
    agreed, settings = connection.agreement, connection.agreement.settings
    hello, offer = agreed.stack.hello, agreed.offer
    if agreed.server_name:
        yield extensions.server_name(agreed.server_name)
    if settings.alpn:
        yield extensions.alpn(settings.alpn)
    if settings.max_record_bytes < MAX_RECORD_BYTES:
        yield extensions.record_limit(settings.max_record_bytes)
    if offer.group_count:
        yield extensions.code_list(offer.group_count)
    if _sends_point_formats(connection):
        yield extensions.byte_list(hello.point_formats)
    if hello.unused_extensions or agreed.sends_certificates:
        yield extensions.code_list(max(hello.signature_algorithms, _scheme_count(connection)))
    if agreed.offers_ticket:
        yield extensions.EMPTY + (ticket_bytes(connection) if agreed.presents_ticket else 0)
    yield extensions.EMPTY * (agreed.encrypt_then_mac + hello.extended_master_secret)
    if agreed.server and settings.raw_public_key:
        yield extensions.byte_list(hello.certificate_types) * (2 if agreed.client else 1)
    if agreed.uses_cached_info:
        yield extensions.CACHED_INFO_OFFER


def _scheme_count(connection: Connection) -> int:
    """A client signs only with a scheme that it lists itself. One serves RSA keys of any size."""
    agreed = connection.agreement
    leaves = [side.leaf for side in (agreed.server, agreed.client) if side]
    return len({"RSA" if leaf.family == "RSA" else leaf.name for leaf in leaves})


def _sends_point_formats(connection: Connection) -> bool:
    agreed = connection.agreement
    return {
        "tls1.2_curve": agreed.offer.has_curve and agreed.offers_tls12,
        "curve": agreed.offer.has_curve,
        "anything": agreed.offer.group_count > 0,
    }[agreed.stack.hello.point_formats_with]


def _tls13(connection: Connection, shares_bytes: list[int]) -> Iterator[int]:
    agreed, settings = connection.agreement, connection.agreement.settings
    hello, resumes = agreed.stack.hello, agreed.resumes and agreed.is_tls13
    yield extensions.supported_versions(hello.versions)
    if shares_bytes:
        yield extensions.key_shares(shares_bytes)
    if hello.unused_extensions or resumes or agreed.has_psk or agreed.tickets:
        offers_both = agreed.group is None and agreed.is_tls13 and bool(shares_bytes)
        yield extensions.byte_list(2 if offers_both else 1)
    # A key meant for TLS 1.2 has no hash of its own (RFC 8446, 4.2.11).
    binder_bytes = agreed.suite.hash_bytes if agreed.is_tls13 else _SHA256_BYTES
    if resumes:
        yield extensions.pre_shared_key(ticket_bytes(connection), binder_bytes)
    elif agreed.has_psk and not agreed.resumes:
        yield extensions.pre_shared_key(agreed.psk_identity_bytes, binder_bytes)
    if settings.early_data_bytes:
        yield extensions.EMPTY
    if agreed.server and settings.certificate_compression != "none":
        yield extensions.COMPRESS_CERTIFICATE
