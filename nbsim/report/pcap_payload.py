"""Bytes for the steps of an exchange: real record headers around filler."""

import math
import random
import struct
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from nbsim.core.link import Datagram
from nbsim.core.steps import Exchange, Message, Record, Side, Step
from nbsim.handshake.capture.encrypted import DATA_EPOCH, EARLY_EPOCH, HANDSHAKE_EPOCH
from nbsim.handshake.capture.seen import (
    APPLICATION_DATA,
    CHANGE_CIPHER_SPEC,
    HANDSHAKE,
    WITH_CONNECTION_ID,
)
from nbsim.handshake.handshake import Handshake
from nbsim.handshake.settings import MAX_RECORD_BYTES
from nbsim.handshake.tls.record_layer import has_length
from nbsim.report.pcap_messages import PRIVATE_TYPE, ClearMessages, Style, filling

_TLS13_FAMILY = ("tls1.3", "dtls1.3", "kemtls")
_TLS12_FAMILY = ("tls1.2", "dtls1.2")
_TLS_HEADER_BYTES, _DTLS_HEADER_BYTES = 5, 13
_ACK = 26  # a content type of DTLS 1.3
_SERVER_HELLO_BYTES = 50
_TYPED_HELLO_BYTES = range(80, 1 << 16)


class Payloads:
    """What TCP or UDP carries. Anything but (D)TLS is filler alone."""

    def __init__(self, handshake: Handshake, exchange: Exchange) -> None:
        steps: Sequence[Step] = exchange.steps
        self._is_tls13 = handshake.protocol in _TLS13_FAMILY
        self.is_tls = self._is_tls13 or handshake.protocol in _TLS12_FAMILY
        if self.is_tls and not handshake.has_records:
            self.is_tls = self._is_tls13 = _can_pass_for_tls(handshake.flights_bytes)
            count = exchange.handshake_steps
            steps = (
                [*map(_as_tls13, steps[:count], range(count)), *steps[count:]]
                if self.is_tls
                else steps
            )
        self._style = Style.of(handshake, self._is_tls13, exchange.transport == "udp")
        self._filler = random.Random(0)
        self._steps = steps
        self._parts_shown: set[tuple[int, int]] = set()
        self._records_sent = dict.fromkeys(Side, 0)
        self._clear = {side: ClearMessages(self._style, handshake, side) for side in Side}
        own_records = [len(step.records) for step in handshake.exchange.steps]
        self._data = [
            b"".join(self._records(step, sum(own_records[index : index + 1])))
            for index, step in enumerate(steps)
        ]
        self._streams = {
            side: b"".join(
                data for data, step in zip(self._data, steps, strict=True) if step.sender is side
            )
            for side in Side
        }

    def stream(self, sender: Side) -> bytes:
        return self._streams[sender]

    def datagram(self, datagram: Datagram) -> bytes:
        if datagram.received is not None:
            return self._partial_ack(self._steps[datagram.step], datagram.payload_bytes)
        start = sum(self._steps[datagram.step].datagrams_bytes[: datagram.part])
        start += datagram.offset_bytes
        data = self._data[datagram.step][start : start + datagram.payload_bytes]
        is_repeat = (datagram.step, datagram.part) in self._parts_shown
        self._parts_shown.add((datagram.step, datagram.part))
        return _with_fragments_unnamed(data) if is_repeat and self.is_tls else data

    def _partial_ack(self, step: Step, size_bytes: int) -> bytes:
        """It goes under the newest keys that its sender has."""
        if step.sender is Side.SERVER:
            return self._unified(Side.CLIENT, HANDSHAKE_EPOCH, size_bytes)
        if any(message.name == "Finished" for message in step.messages):
            return self._unified(Side.SERVER, DATA_EPOCH, size_bytes)
        body = filling(size_bytes - _DTLS_HEADER_BYTES, 2)
        return self._framed(Side.SERVER, _ACK, 0, body)

    def _records(self, step: Step, handshake_records: int) -> Iterator[bytes]:
        """The records after the first `handshake_records` are the application's."""
        if not self.is_tls:
            yield bytes(step.size_bytes)
            return
        clear = self._clear[step.sender]
        clear.queue(step)
        datagram_ends = set(accumulate(step.datagrams_bytes))
        ends = accumulate(record.size_bytes for record in step.records)
        for index, (record, end) in enumerate(zip(step.records, ends, strict=True)):
            if record.encrypted:
                is_data = index >= handshake_records
                yield self._encrypted(step.sender, record, is_data, end not in datagram_ends)
            elif record.message == "ChangeCipherSpec":
                yield self._framed(step.sender, CHANGE_CIPHER_SPEC, 0, b"\x01")
            else:
                body = clear.take(record.size_bytes - self._header_bytes)
                yield self._framed(step.sender, HANDSHAKE, 0, body)

    def _encrypted(self, sender: Side, record: Record, is_data: bool, is_followed: bool) -> bytes:
        if self._is_tls13 and self._style.over_udp:
            is_late = is_data or record.message in ("ACK", "NewSessionTicket")
            epoch = DATA_EPOCH if is_late else HANDSHAKE_EPOCH
            epoch = EARLY_EPOCH if record.message == "EarlyData" else epoch
            return self._unified(sender, epoch, record.size_bytes, is_followed)
        content_type = APPLICATION_DATA if is_data or self._is_tls13 else HANDSHAKE
        cid = bytes(self._style.id_bytes.get(sender, 0))
        body = self._filler.randbytes(record.size_bytes - self._header_bytes - len(cid))
        return self._framed(sender, WITH_CONNECTION_ID if cid else content_type, 1, body, cid)

    @property
    def _header_bytes(self) -> int:
        return _DTLS_HEADER_BYTES if self._style.over_udp else _TLS_HEADER_BYTES

    def _framed(
        self, sender: Side, content_type: int, epoch: int, body: bytes, cid: bytes = b""
    ) -> bytes:
        self._records_sent[sender] += 1
        numbers = struct.pack("!HxxI", epoch, self._records_sent[sender]) * self._style.over_udp
        header = bytes([content_type]) + self._style.version + numbers + cid
        return header + len(body).to_bytes(2) + body

    def _unified(
        self, sender: Side, epoch: int, size_bytes: int, is_followed: bool = False
    ) -> bytes:
        """A DTLS 1.3 record. Its header may have a longer number, and a length (RFC 9147, 4)."""
        has_long_number = self._style.unified_header_bytes in (3, 5)
        with_length = is_followed or has_length(self._style.unified_header_bytes)
        cid = bytes(self._style.id_bytes.get(sender, 0))
        header_bytes = 2 + len(cid) + has_long_number + 2 * with_length
        return (
            bytes([0x20 | bool(cid) << 4 | has_long_number << 3 | with_length << 2 | epoch])
            + cid
            + self._filler.randbytes(1 + has_long_number)
            + (size_bytes - header_bytes).to_bytes(2) * with_length
            + self._filler.randbytes(size_bytes - header_bytes)
        )


def _with_fragments_unnamed(datagram: bytes) -> bytes:
    """Wireshark marks any repeated fragment as malformed, unless its type is unknown to it."""
    data, at = bytearray(datagram), 0
    while data[at : at + 1] in (bytes([HANDSHAKE]), bytes([CHANGE_CIPHER_SPEC])):
        epoch, size_bytes = struct.unpack_from("!3xH6xH", data, at)
        body = at + _DTLS_HEADER_BYTES
        is_fragment = data[body + 1 : body + 4] != data[body + 9 : body + 12]  # the two lengths
        if data[at] == HANDSHAKE and epoch == 0 and is_fragment:
            data[body] = PRIVATE_TYPE
        at = body + size_bytes
    return bytes(data)


def _can_pass_for_tls(flights_bytes: Sequence[int]) -> bool:
    least_bytes = 2 * _TLS_HEADER_BYTES + _SERVER_HELLO_BYTES
    return (
        flights_bytes[0] in _TYPED_HELLO_BYTES
        and all(size_bytes > least_bytes for size_bytes in flights_bytes[1:2])
        and min(flights_bytes) > _TLS_HEADER_BYTES
    )


def _as_tls13(step: Step, index: int) -> Step:
    """A typed flight as TLS 1.3 would show it: two hellos, and all else encrypted."""
    if index == 0:
        records = _cut("ClientHello", step.size_bytes, encrypted=False)
        hello = Message("ClientHello", sum(record.plaintext_bytes for record in records))
        return replace(step, messages=(hello,), records=records)
    hello = Message("ServerHello", _SERVER_HELLO_BYTES)
    records = _cut(hello.name, _TLS_HEADER_BYTES + hello.size_bytes, encrypted=False) * (index == 1)
    rest_bytes = step.size_bytes - sum(record.size_bytes for record in records)
    return replace(step, messages=(hello,), records=records + _cut("", rest_bytes, encrypted=True))


def _cut(name: str, size_bytes: int, encrypted: bool) -> tuple[Record, ...]:
    """Records of about equal size that add up to `size_bytes`, headers included."""
    count = math.ceil(size_bytes / (_TLS_HEADER_BYTES + MAX_RECORD_BYTES))
    sizes_bytes = ((size_bytes + index) // count for index in range(count))
    return tuple(Record(name, size, size - _TLS_HEADER_BYTES, encrypted) for size in sizes_bytes)
