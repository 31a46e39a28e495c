"""Each extension's size, under its name in IANA's registry of TLS ExtensionType values."""

from collections.abc import Iterable

from nbsim.core.steps import Extension, Message

_HEADER_BYTES = 4
_FRAGMENT_LENGTHS = (512, 1024, 2048, 4096)  # RFC 6066, 4


def named(name: str, data_bytes: int = 0) -> Extension:
    return Extension(name, _HEADER_BYTES + data_bytes)


CACHED_INFO_OFFER = named("cached_info", 36)  # RFC 7924, 3: a list with a type and a SHA-256 hash
CACHED_INFO_REPLY = named("cached_info", 3)
COMPRESS_CERTIFICATE = named("compress_certificate", 3)  # RFC 8879, 3: a list of one algorithm
RENEGOTIATION_INFO = named("renegotiation_info", 1)  # RFC 5746, 3.2
SELECTED_VERSION = named("supported_versions", 2)  # RFC 8446, 4.2.1
SELECTED_GROUP = named("key_share", 2)  # RFC 8446, 4.2.8
SELECTED_IDENTITY = named("pre_shared_key", 2)  # RFC 8446, 4.2.11


def ending(
    name: str, fields_bytes: int, listed: Iterable[Extension], share_bytes: int = 0
) -> Message:
    """A message whose fields are followed by a list of extensions."""
    listed = tuple(listed)
    size_bytes = fields_bytes + 2 + sum(each.size_bytes for each in listed)
    return Message(name, size_bytes, share_bytes, extensions=listed)


def code_list(name: str, count: int) -> Extension:
    """Of two-byte codes, such as groups."""
    return named(name, 2 + 2 * count)


def byte_list(name: str, count: int) -> Extension:
    return named(name, 1 + count)


def supported_versions(count: int) -> Extension:
    return named("supported_versions", 1 + 2 * count)


def server_name(name: str) -> Extension:
    return named("server_name", 5 + len(name.encode()))


def alpn(protocols: Iterable[str]) -> Extension:
    names_bytes = sum(1 + len(protocol.encode()) for protocol in protocols)
    return named("application_layer_protocol_negotiation", 2 + names_bytes)


def key_shares(shares_bytes: Iterable[int]) -> Extension:
    return named("key_share", 2 + sum(4 + share_bytes for share_bytes in shares_bytes))


def key_share_reply(share_bytes: int) -> Extension:
    return named("key_share", 4 + share_bytes)


def pre_shared_key(identity_bytes: int, binder_bytes: int) -> Extension:
    return named("pre_shared_key", 11 + identity_bytes + binder_bytes)


def cookie(cookie_bytes: int) -> Extension:
    return named("cookie", 2 + cookie_bytes)


def certificate_authorities(names_bytes: Iterable[int]) -> Extension:
    return named("certificate_authorities", 2 + sum(2 + name_bytes for name_bytes in names_bytes))


def is_fragment_length(limit_bytes: int) -> bool:
    return limit_bytes in _FRAGMENT_LENGTHS


def record_limit(limit_bytes: int) -> Extension:
    """The older extension for the sizes that it knows, else that of RFC 8449."""
    if is_fragment_length(limit_bytes):
        return named("max_fragment_length", 1)
    return named("record_size_limit", 2)
