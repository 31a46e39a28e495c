"""DER values as bytes, through pyasn1, so that a certificate reads like its definition."""

from typing import Any

from pyasn1.codec.der import decoder, encoder
from pyasn1.error import PyAsn1Error
from pyasn1.type import char, tag, univ, useful

NULL = b"\x05\x00"
TRUE = b"\x01\x01\xff"
_SEQUENCE_TAG = b"\x30"
_MAX_MEMBERS = 64


def sequence(*members: bytes) -> bytes:
    return _collection(univ.SequenceOf, members)


def set_of(*members: bytes) -> bytes:
    return _collection(univ.SetOf, members)


def integer(value: int) -> bytes:
    return _encode(univ.Integer(value))


def oid(dotted: str) -> bytes:
    return _encode(univ.ObjectIdentifier(dotted))


def octets(content: bytes) -> bytes:
    return _encode(univ.OctetString(content))


def bits(content: bytes, unused: int = 0) -> bytes:
    return _tagged(tag.tagClassUniversal, tag.tagFormatSimple, 3, bytes([unused]) + content)


def text(value: str) -> bytes:
    return _encode(char.UTF8String(value))


def utc_time(value: str) -> bytes:
    return _encode(useful.UTCTime(value))


def explicit(number: int, member: bytes) -> bytes:
    return _tagged(tag.tagClassContext, tag.tagFormatConstructed, number, member)


def implicit(number: int, content: bytes) -> bytes:
    return _tagged(tag.tagClassContext, tag.tagFormatSimple, number, content)


def split(data: bytes) -> tuple[bytes, bytes]:
    """The first value, and what follows it. Like the readers below, it may raise ValueError."""
    value, rest = _decode(data, univ.Any())
    return bytes(value), bytes(rest)


def content(value: bytes) -> bytes:
    """A value without its tag and length (X.690, 8.1.3)."""
    length_bytes = value[1] & 0x7F if value[1] & 0x80 else 0
    return value[2 + length_bytes :]


def members(value: bytes) -> list[bytes]:
    found: list[bytes] = []
    rest = content(split(value)[0])
    while rest and len(found) < _MAX_MEMBERS:
        member, rest = split(rest)
        found.append(member)
    if rest or not value.startswith(_SEQUENCE_TAG):
        raise ValueError("not a sequence such as a certificate has")
    return found


def read_oid(value: bytes) -> str:
    return str(_decode(value, univ.ObjectIdentifier())[0])


def _collection(kind: Any, values: tuple[bytes, ...]) -> bytes:
    collection = kind(componentType=univ.Any()).clear()
    collection.extend(values)
    return _encode(collection)


def _tagged(tag_class: int, tag_format: int, number: int, payload: bytes) -> bytes:
    tags = tag.initTagSet(tag.Tag(tag_class, tag_format, number))
    return _encode(univ.OctetString(payload, tagSet=tags))


def _encode(value: Any) -> bytes:
    return bytes(encoder.encode(value))


def _decode(data: bytes, expected: Any) -> Any:
    try:
        return decoder.decode(data, asn1Spec=expected)
    except (PyAsn1Error, OverflowError, RecursionError) as error:
        raise ValueError("not the DER that was expected") from error
