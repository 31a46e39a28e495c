"""The records of a TLS connection, from segments that may be resent and out of order."""

import bisect
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from nbsim.core.steps import Message
from nbsim.handshake.capture.connections import MAX_KEPT_BYTES, Conversation
from nbsim.handshake.capture.packets import CapturedPacket
from nbsim.handshake.capture.seen import (
    ALERT,
    APPLICATION_DATA,
    CHANGE_CIPHER_SPEC,
    HANDSHAKE,
    SeenRecord,
    Sent,
    message_name,
)

_HEADER_BYTES = 5
_MESSAGE_HEADER_BYTES = 4
_MAX_RECORDS = 100_000
_RECORD_START = re.compile(rb"[\x14-\x18]\x03[\x00-\x04]..", re.DOTALL)
_SERVER_START = re.compile(rb"\x16\x03...\x02\x00..\x03|\x15\x03.\x00\x02", re.DOTALL)
_FATAL = b"\x02"


def read_tcp(connection: Conversation) -> tuple[Sent, Sent]:
    """What the client sent, and what the server did."""
    hello = connection.hello
    segments = [packet for packet in connection.packets if packet.data]
    up = [each for each in segments if each.flow == hello.flow]
    down = [each for each in segments if each.flow != hello.flow]
    # A hello that rides on the SYN acknowledges nothing; the server's own hello tells then.
    starts = [each.sequence for each in down if _SERVER_START.match(each.data)]
    acknowledges = any(each.sequence == hello.acknowledged for each in down)
    server_start = starts[0] if starts and not acknowledges else hello.acknowledged
    return _sent(_Stream(up, hello.sequence)), _sent(_Stream(down, server_start))


class _Stream:
    """The bytes of one direction, up to the first that is missing."""

    def __init__(self, segments: Sequence[CapturedPacket], start: int) -> None:
        self.data = bytearray()
        self.has_gap = False
        self._ends: list[int] = []
        self._frames: list[int] = []
        placed = [((each.sequence - start + 2**31) % 2**32 - 2**31, each) for each in segments]
        # Some routers count Ethernet's padding into a bare ACK. Its zeros yield to real data.
        for offset, segment in sorted(placed, key=lambda each: (each[0], not any(each[1].data))):
            if offset > len(self.data):
                self.has_gap = offset < 2 * MAX_KEPT_BYTES or not self.data
                break
            if new := segment.data[len(self.data) - offset :]:
                self.data += new
                self._ends.append(len(self.data))
                self._frames.append(segment.frame)

    def records(self) -> Iterator[tuple[SeenRecord, bytes]]:
        at = 0
        for _ in range(_MAX_RECORDS):
            if not _RECORD_START.match(self.data, at):
                self.has_gap |= 0 < len(self.data) - at < _HEADER_BYTES
                return
            end = at + _HEADER_BYTES + int.from_bytes(self.data[at + 3 : at + 5])
            frame = self._frames[bisect.bisect_right(self._ends, at)]
            record = SeenRecord(self.data[at], _HEADER_BYTES, end - at, frame, encrypted=False)
            body = bytes(self.data[at + _HEADER_BYTES : end])
            yield replace(record, is_whole=end <= len(self.data)), body
            at = end


def _sent(stream: _Stream) -> Sent:
    sent, messages = Sent(), _Messages()
    changed_cipher = False
    for record, body in stream.records():
        if record.content_type == CHANGE_CIPHER_SPEC and len(body) <= 1:
            changed_cipher = True
            record = replace(record, name="ChangeCipherSpec")
        elif record.content_type == HANDSHAKE and (not changed_cipher or _is_second_hello(body)):
            changed_cipher = False
            record = messages.read(record, body)
        elif record.content_type == ALERT and len(body) == 2:
            sent.alert = body[1] if body[:1] == _FATAL else sent.alert
        elif changed_cipher or record.content_type == APPLICATION_DATA:
            record = replace(record, encrypted=True)
        sent.records.append(record)
    sent.clear, sent.has_gap = messages.bodies(), stream.has_gap
    return sent


def _is_second_hello(body: bytes) -> bool:
    """After a HelloRetryRequest, TLS 1.3 goes on in the clear despite a ChangeCipherSpec."""
    return body[:2] in (b"\x01\x00", b"\x02\x00") and body[4:6] == b"\x03\x03"


class _Messages:
    """Clear handshake messages, which may share a record or span several."""

    def __init__(self) -> None:
        self._data = bytearray()
        self._found: list[tuple[int, Message]] = []
        self._next = 0

    def read(self, record: SeenRecord, body: bytes) -> SeenRecord:
        known, continues = len(self._found), 0 < len(self._data) < self._next
        self._data += body
        while (
            self._next + _MESSAGE_HEADER_BYTES <= len(self._data)
            and len(self._found) < _MAX_RECORDS
        ):
            header = self._data[self._next : self._next + _MESSAGE_HEADER_BYTES]
            size_bytes = _MESSAGE_HEADER_BYTES + int.from_bytes(header[1:])
            self._found.append((self._next, Message(message_name(header[0]), size_bytes)))
            self._next += size_bytes
        inside = [message for _, message in self._found[known - continues :]]
        name = ", ".join(message.name for message in inside)
        return replace(record, name=name, starts=tuple(inside[continues:]))

    def bodies(self) -> list[tuple[str, bytes]]:
        return [
            (message.name, bytes(self._data[at + _MESSAGE_HEADER_BYTES : at + message.size_bytes]))
            for at, message in self._found
        ]
