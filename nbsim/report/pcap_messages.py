"""Clear handshake messages of a given size that a dissector accepts. Keys in them are zeros."""

import struct
from collections import deque
from dataclasses import dataclass

from nbsim.core.steps import Message, Side, Step
from nbsim.handshake.capture import hello, protection
from nbsim.handshake.capture.seen import MESSAGE_TYPES
from nbsim.handshake.handshake import Handshake

_PADDING, _KEY_SHARE = 21, 51  # extensions
_TYPES = MESSAGE_TYPES | {"HelloRetryRequest": MESSAGE_TYPES["ServerHello"]}
# Code points for private use, where a simulated handshake does not say which it took.
_PRIVATE_SUITE = 0xFFEE
_PRIVATE_GROUP = _PRIVATE_SCHEME = b"\xfe\xee"
PRIVATE_TYPE = 238
_MAX_VECTOR_BYTES = 0xFFFF


@dataclass(frozen=True, slots=True)
class Style:
    is_tls13: bool
    over_udp: bool
    suite: int
    """In (D)TLS 1.3, one with the handshake's sizes of tag and hash."""
    unified_header_bytes: int
    """Without a Connection ID."""
    id_bytes: dict[Side, int]
    """The Connection ID on each side's records, if the two agreed on having any."""

    @classmethod
    def of(cls, handshake: Handshake, is_tls13: bool, over_udp: bool) -> "Style":
        steps = handshake.exchange.steps
        id_bytes = {
            step.sender.peer: extension.size_bytes - 5
            for step in steps
            for message in step.messages
            for extension in message.extensions
            if extension.name == "connection_id"
        }
        added_bytes = [
            record.size_bytes - record.plaintext_bytes - 1 - id_bytes.get(step.sender, 0)
            for step in steps
            for record in step.records
            if record.encrypted
        ]
        # Padding hides the tag's size in the records, and a capture's framing is only assumed.
        framed_bytes = handshake.framing.outside_bytes - id_bytes.get(Side.CLIENT, 0)
        outside_bytes = min([*added_bytes, framed_bytes])
        tag_bytes = 8 if outside_bytes < 18 else 16
        sha384_bytes = 48 + (12 if over_udp else 4)
        is_sha384 = any(Message("Finished", sha384_bytes) in step.messages for step in steps)
        suite = protection.AES_256_GCM_SHA384 if is_sha384 else protection.AES_128_GCM_SHA256
        suite = protection.AES_128_CCM_8_SHA256 if tag_bytes == 8 else suite
        header_bytes = min(5, outside_bytes - tag_bytes)
        return cls(
            is_tls13, over_udp, suite if is_tls13 else _PRIVATE_SUITE, header_bytes, id_bytes
        )

    @property
    def version(self) -> bytes:
        return b"\xfe\xfd" if self.over_udp else b"\x03\x03"

    @property
    def header_bytes(self) -> int:
        """Of a handshake message."""
        return 12 if self.over_udp else 4


class ClearMessages:
    """One side's clear messages, handed out record by record."""

    def __init__(self, style: Style, handshake: Handshake, sender: Side) -> None:
        self._style = style
        chain = handshake.client_chain if sender is Side.CLIENT else handshake.chain
        self._certificates = [each.der for each in chain.sent] if chain else []
        self._waiting: deque[tuple[bytes, bytes]] = deque()
        self._offset = 0
        self._count = 0

    def queue(self, step: Step) -> None:
        names = {name for r in step.records if not r.encrypted for name in r.message.split(", ")}
        for message in step.messages:
            if message.name in names and message.name != "ChangeCipherSpec":
                body = self._body(message, step)
                header = bytes([_TYPES.get(message.name, PRIVATE_TYPE)]) + len(body).to_bytes(3)
                if self._style.over_udp:
                    self._waiting.append((header + self._count.to_bytes(2), body))
                else:
                    self._waiting.append((b"", header + body))
                self._count += 1

    def take(self, size_bytes: int) -> bytes:
        """The contents of a record. In DTLS each fragment has a header of its own."""
        taken = b""
        fragment_header_bytes = self._style.header_bytes * self._style.over_udp
        while (
            self._waiting and (room_bytes := size_bytes - len(taken) - fragment_header_bytes) >= 0
        ):
            header, body = self._waiting[0]
            piece = body[self._offset : self._offset + room_bytes]
            if body and not piece:
                break
            taken += header and header + self._offset.to_bytes(3) + len(piece).to_bytes(3)
            taken += piece
            self._offset += len(piece)
            if self._offset == len(body):
                self._waiting.popleft()
                self._offset = 0
        return taken.ljust(size_bytes, b"\0")

    def _body(self, message: Message, step: Step) -> bytes:
        size_bytes = message.size_bytes - self._style.header_bytes
        match message.name:
            case "ClientHello" | "ServerHello" | "HelloRetryRequest":
                has_early_data = any(each.name == "EarlyData" for each in step.messages)
                start = _hello(message, size_bytes, self._style, has_early_data)
            case "Certificate":
                start = _vector(b"".join(_vector(der, 3) for der in self._certificates), 3)
                start = start if len(start) == size_bytes else b""
            case "HelloVerifyRequest":
                start = self._style.version + filling(size_bytes - 2, 1)
            case "NewSessionTicket":
                start = bytes(4) + filling(size_bytes - 4, 2)
            case "CertificateVerify":
                start = _PRIVATE_SCHEME + filling(size_bytes - 2, 2)
            case "CertificateRequest":
                start = _vector(b"\x01", 1) + _vector(_PRIVATE_SCHEME, 2)
            case _:
                start = b""
        return start.ljust(size_bytes, b"\0")[:size_bytes]


def _hello(message: Message, size_bytes: int, style: Style, has_early_data: bool) -> bytes:
    """What the hello must have, then what else fits, then padding."""
    suite, version_13 = style.suite.to_bytes(2), b"\xfe\xfc" if style.over_udp else b"\x03\x04"
    share = _PRIVATE_GROUP + _vector(bytes(min(message.key_share_bytes, _MAX_VECTOR_BYTES - 8)), 2)
    if message.name == "ClientHello":
        choices = b"\0" * style.over_udp + _vector(suite, 2) + _vector(b"\0", 1)
        wanted = {hello.SUPPORTED_VERSIONS: _vector(version_13, 1), hello.PSK_MODES: b"\x01\x01"}
        wanted |= {hello.EARLY_DATA: b""} if has_early_data else {}
        share = _vector(share, 2)
    else:
        choices, wanted = suite + b"\0", {hello.SUPPORTED_VERSIONS: version_13}
    wanted |= {_KEY_SHARE: share} if message.key_share_bytes else {}
    random = hello.RETRY_RANDOM if message.name == "HelloRetryRequest" else bytes(range(32))
    spare_bytes = size_bytes - len(style.version + random + choices) - 3  # two more lengths
    extensions, wanted = b"", wanted if style.is_tls13 else {}
    if any(each.name == "connection_id" for each in message.extensions):
        peer = Side.SERVER if message.name == "ClientHello" else Side.CLIENT
        wanted[hello.CONNECTION_ID] = _vector(bytes(style.id_bytes[peer]), 1)
    for number, data in wanted.items():
        if len(extensions) + 4 + len(data) <= spare_bytes:
            extensions += struct.pack("!H", number) + _vector(data, 2)
    spare_bytes = min(spare_bytes, _MAX_VECTOR_BYTES) - len(extensions)
    if spare_bytes >= 4:
        extensions, spare_bytes = (
            extensions + _PADDING.to_bytes(2) + filling(spare_bytes - 2, 2),
            0,
        )
    session_id = _vector(bytes(max(0, spare_bytes)), 1)
    return style.version + random + session_id + choices + _vector(extensions, 2)


def _vector(data: bytes, length_bytes: int) -> bytes:
    return len(data).to_bytes(length_bytes) + data


def filling(size_bytes: int, length_bytes: int) -> bytes:
    """A vector of zeros that has this size with its length, if a vector can."""
    return _vector(
        bytes(max(0, min(size_bytes - length_bytes, 256**length_bytes - 1))), length_bytes
    )
