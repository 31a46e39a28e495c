"""The records of a DTLS connection, from datagrams that may be resent and out of order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from nbsim.core.steps import Message
from nbsim.handshake.capture.connections import MAX_KEPT_BYTES, Conversation
from nbsim.handshake.capture.hello import read_client_hello, read_server_hello
from nbsim.handshake.capture.packets import CapturedPacket
from nbsim.handshake.capture.seen import (
    ALERT,
    APPLICATION_DATA,
    CHANGE_CIPHER_SPEC,
    HANDSHAKE,
    WITH_CONNECTION_ID,
    SeenRecord,
    Sent,
    message_name,
)

_HEADER_BYTES = 13
_FRAGMENT_HEADER_BYTES = 12
_MAX_RECORDS = 100_000
_MAX_MESSAGES = 32
# The first byte of a protected DTLS 1.3 record is 001CSLEE (RFC 9147, 4).
_HAS_ID, _LONG_SEQUENCE, _HAS_LENGTH, _EPOCH = 0x10, 0x08, 0x04, 0x03


def read_udp(connection: Conversation) -> tuple[Sent, Sent]:
    """What the client sent, and what the server did."""
    up = [packet for packet in connection.packets if packet.flow == connection.hello.flow]
    down = [packet for packet in connection.packets if packet.flow != connection.hello.flow]
    full_bytes = _full_bytes(connection.packets)
    client, server = _sent(up, 0, full_bytes), _sent(down, 0, full_bytes)
    if not client.hellos or not server.hellos:
        return client, server
    to_client = read_client_hello(client.hellos[-1], True).connection_id_bytes
    to_server = read_server_hello(server.hellos[-1]).connection_id_bytes
    if not to_client and not to_server:
        return client, server
    return _sent(up, to_server, full_bytes), _sent(down, to_client, full_bytes)


def _full_bytes(datagrams: Sequence[CapturedPacket]) -> int | None:
    """The size of a full datagram. It shows when two different ones have the largest size."""
    largest_bytes = max(len(datagram.data) for datagram in datagrams)
    largest = {datagram.data for datagram in datagrams if len(datagram.data) == largest_bytes}
    return largest_bytes if len(largest) > 1 else None


def _sent(datagrams: Sequence[CapturedPacket], id_bytes: int, full_bytes: int | None) -> Sent:
    sent, messages = Sent(), _Messages()
    cipher_change: list[SeenRecord] = []
    # A capture on several interfaces has the very same record twice.
    protected: dict[bytes, SeenRecord] = {}
    records = (
        found for datagram in datagrams for found in _records(datagram, id_bytes, full_bytes)
    )
    for record, data in islice(records, _MAX_RECORDS):
        if record.encrypted:
            protected.setdefault(data, record)
        elif record.content_type == HANDSHAKE:
            messages.read(record, data[_HEADER_BYTES:])
        elif record.content_type == CHANGE_CIPHER_SPEC and not cipher_change:
            cipher_change.append(replace(record, name="ChangeCipherSpec"))
        elif record.content_type == ALERT and data[-2] == 2:
            sent.alert = data[-1]
    sent.clear, sent.has_gap = messages.bodies(), not messages.are_whole()
    if not sent.has_gap:
        sent.records = [*messages.records(), *cipher_change, *protected.values()]
    return sent


def _records(
    datagram: CapturedPacket, id_bytes: int, full_bytes: int | None
) -> Iterator[tuple[SeenRecord, bytes]]:
    data, at = datagram.data, 0
    while at < len(data):
        first = data[at]
        if first >> 5 == 1:
            content_type, epoch, has_length = APPLICATION_DATA, first & _EPOCH, first & _HAS_LENGTH
            header_bytes = 2 + bool(first & _LONG_SEQUENCE) + 2 * bool(has_length)
            header_bytes += id_bytes if first & _HAS_ID else 0
        elif data[at + 1 : at + 2] == b"\xfe":
            content_type, epoch, has_length = first, int.from_bytes(data[at + 3 : at + 5]), True
            header_bytes = _HEADER_BYTES + (id_bytes if first == WITH_CONNECTION_ID else 0)
        else:
            return
        body_at = at + header_bytes
        end = body_at + int.from_bytes(data[body_at - 2 : body_at]) if has_length else len(data)
        if end > len(data) or end < body_at or (datagram.clipped and not has_length):
            return
        record = SeenRecord(content_type, header_bytes, end - at, datagram.frame, epoch > 0)
        yield (
            replace(record, epoch=epoch, fills_datagram=end == full_bytes),
            data[at:end],
        )
        at = end


@dataclass(slots=True)
class _Assembly:
    message: Message
    pieces: dict[int, bytes] = field(default_factory=dict)
    arrived: int = 0
    """A bit for each byte of the body."""

    @property
    def body_bytes(self) -> int:
        return self.message.size_bytes - _FRAGMENT_HEADER_BYTES

    def body(self) -> bytes:
        body = bytearray(self.body_bytes)
        for offset, piece in self.pieces.items():
            body[offset : offset + len(piece)] = piece
        return bytes(body)


class _Messages:
    """Clear handshake messages by number. A record counts if it brings something new."""

    def __init__(self) -> None:
        self._assemblies: dict[int, _Assembly] = {}
        self._records: list[tuple[tuple[int, int], SeenRecord]] = []

    def read(self, record: SeenRecord, body: bytes) -> None:
        news, at = [], 0
        while at + _FRAGMENT_HEADER_BYTES <= len(body):
            header = body[at : at + _FRAGMENT_HEADER_BYTES]
            size_bytes, number = int.from_bytes(header[1:4]), int.from_bytes(header[4:6])
            offset, length = int.from_bytes(header[6:9]), int.from_bytes(header[9:])
            piece = body[at + _FRAGMENT_HEADER_BYTES :][:length]
            at += _FRAGMENT_HEADER_BYTES + length
            message = Message(message_name(header[0]), _FRAGMENT_HEADER_BYTES + size_bytes)
            is_possible = offset + len(piece) <= size_bytes <= MAX_KEPT_BYTES // _MAX_MESSAGES
            if number < _MAX_MESSAGES and is_possible and self._add(number, message, offset, piece):
                news.append((number, offset, message))
        if news:
            name = ", ".join(message.name for _, _, message in news)
            starts = tuple(message for _, offset, message in news if offset == 0)
            self._records.append((news[0][:2], replace(record, name=name, starts=starts)))

    def _add(self, number: int, message: Message, offset: int, piece: bytes) -> bool:
        is_first = number not in self._assemblies
        assembly = self._assemblies.setdefault(number, _Assembly(message))
        new = ((1 << len(piece)) - 1) << offset & ~assembly.arrived
        if new:
            assembly.arrived |= new
            assembly.pieces[offset] = piece
        return is_first or bool(new)

    def records(self) -> list[SeenRecord]:
        return [record for _, record in sorted(self._records, key=lambda each: each[0])]

    def are_whole(self) -> bool:
        numbers = sorted(self._assemblies)
        return all(
            number == numbers[0] + index and each.arrived.bit_count() == each.body_bytes
            for index, (number, each) in enumerate(sorted(self._assemblies.items()))
        )

    def bodies(self) -> list[tuple[str, bytes]]:
        return [(each.message.name, each.body()) for _, each in sorted(self._assemblies.items())]
