"""The size of each extension, with its header of four bytes."""

from collections.abc import Iterable

EMPTY = 4
ONE_BYTE = 5
TWO_BYTES = 6
CACHED_INFO_OFFER = 40  # RFC 7924, 3: a list with a type and a SHA-256 hash
CACHED_INFO_REPLY = 7
COMPRESS_CERTIFICATE = 7  # RFC 8879, 3: a list of one algorithm

_FRAGMENT_LENGTHS = (512, 1024, 2048, 4096)  # RFC 6066, 4


def block(sizes_bytes: Iterable[int]) -> int:
    """A message's list of extensions."""
    return 2 + sum(sizes_bytes)


def code_list(count: int) -> int:
    """Two-byte codes: supported_groups, signature_algorithms."""
    return 6 + 2 * count


def byte_list(count: int) -> int:
    """One-byte codes: ec_point_formats, psk_key_exchange_modes, certificate types."""
    return 5 + count


def supported_versions(count: int) -> int:
    return 5 + 2 * count


def server_name(name: str) -> int:
    return 9 + len(name.encode())


def alpn(protocols: Iterable[str]) -> int:
    return 6 + sum(1 + len(protocol.encode()) for protocol in protocols)


def key_shares(shares_bytes: Iterable[int]) -> int:
    return 6 + sum(4 + share_bytes for share_bytes in shares_bytes)


def key_share_reply(share_bytes: int) -> int:
    return 8 + share_bytes


def pre_shared_key(identity_bytes: int, binder_bytes: int) -> int:
    return 15 + identity_bytes + binder_bytes


def cookie(cookie_bytes: int) -> int:
    return 6 + cookie_bytes


def certificate_authorities(names_bytes: Iterable[int]) -> int:
    return 6 + sum(2 + name_bytes for name_bytes in names_bytes)


def is_fragment_length(limit_bytes: int) -> bool:
    return limit_bytes in _FRAGMENT_LENGTHS


def record_limit(limit_bytes: int) -> int:
    """max_fragment_length for the sizes that it knows, else record_size_limit (RFC 8449)."""
    return ONE_BYTE if is_fragment_length(limit_bytes) else TWO_BYTES
