"""From messages to records and datagrams."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from nbsim.core.steps import Message, Record, Side
from nbsim.handshake.records import Framing, datagram_too_small
from nbsim.handshake.settings import MAX_RECORD_BYTES
from nbsim.handshake.tls.agreement import Agreement
from nbsim.handshake.tls.stack import Stack

_NOT_HANDSHAKE = ("ChangeCipherSpec", "EarlyData", "ACK")
_CLEAR_IN_TLS13 = ("ClientHello", "HelloRetryRequest", "ServerHello", "ChangeCipherSpec")
_AES_BLOCK_BYTES = 16
_LENGTH_BYTES = 2
_TYPE_BYTES = 1


def has_length(dtls13_header_bytes: int) -> bool:
    """A header of two or three bytes holds only the flags and the record's number."""
    return dtls13_header_bytes >= 2 + _LENGTH_BYTES


@dataclass(frozen=True, slots=True)
class RecordLayer:
    """The record layer of one end."""

    agreement: Agreement
    sender: Side
    path_bytes: int
    """The largest UDP payload that the path carries."""

    @property
    def peer(self) -> "RecordLayer":
        return replace(self, sender=self.sender.peer)

    @property
    def stack(self) -> Stack:
        return self.agreement.stack_of(self.sender)

    @property
    def datagram_bytes(self) -> int:
        return min(self.path_bytes, self.stack.records.datagram_bytes or self.path_bytes)

    @property
    def clear(self) -> Framing:
        header_bytes = 13 if self.agreement.over_udp else 5
        return Framing(header_bytes, max_plaintext_bytes=self.agreement.settings.max_record_bytes)

    @property
    def protected(self) -> Framing:
        agreed, suite, header_bytes = self.agreement, self.agreement.suite, self.clear.outside_bytes
        limit_bytes = agreed.settings.max_record_bytes
        id_bytes = agreed.connection_id_bytes(self.sender)
        block_bytes = self.stack.records.padding_bytes
        if agreed.is_tls13:
            if agreed.over_udp:
                header_bytes = self.stack.dtls13_header_bytes + id_bytes
            outside_bytes = header_bytes + suite.tag_bytes
            return Framing(outside_bytes, _TYPE_BYTES, block_bytes, limit_bytes, True)
        # Under a Connection ID the type is encrypted, as in version 1.3 (RFC 9146, 4).
        type_bytes, block_bytes = (_TYPE_BYTES, block_bytes) if id_bytes else (0, 1)
        header_bytes += id_bytes
        if not suite.is_cbc:
            outside_bytes = header_bytes + suite.nonce_bytes + suite.tag_bytes
            return Framing(outside_bytes, type_bytes, block_bytes, limit_bytes, True)
        # An IV leads and a padding length ends. The MAC is padded too, unless it comes last.
        mac_outside_bytes = suite.hash_bytes if agreed.encrypt_then_mac else 0
        outside_bytes = header_bytes + _AES_BLOCK_BYTES + mac_outside_bytes
        inside_bytes = type_bytes + suite.hash_bytes - mac_outside_bytes + 1
        return Framing(outside_bytes, inside_bytes, _AES_BLOCK_BYTES, limit_bytes, True)

    def with_header(self, body: Message) -> Message:
        return replace(body, size_bytes=self._header_bytes(body.name) + body.size_bytes)

    def packets(self, bodies: Iterable[Message]) -> list[list[Record]]:
        """The records of each datagram. Over TCP there is one list."""
        if self.agreement.over_udp:
            packets = self._datagrams(bodies)
        else:
            packets = [[record for body in bodies for record in self._cut(body)]]
        if self.stack.shares_records:
            packets = [self._shared(records) for records in packets]
        return [[*map(self._followed, records[:-1]), *records[-1:]] for records in packets]

    def _followed(self, record: Record) -> Record:
        """Only a datagram's last record may go without its length (RFC 9147, 4)."""
        agreed = self.agreement
        is_short = agreed.protocol == "dtls1.3" and not has_length(self.stack.dtls13_header_bytes)
        if is_short and record.encrypted:
            return replace(record, size_bytes=record.size_bytes + _LENGTH_BYTES)
        return record

    def _header_bytes(self, name: str) -> int:
        if name in _NOT_HANDSHAKE:
            return 0
        return 12 if self.agreement.over_udp else 4

    def _framing(self, name: str) -> Framing:
        if name == "ClientHello" and not self.agreement.resumes:  # No limit is agreed yet.
            return replace(self.clear, max_plaintext_bytes=MAX_RECORD_BYTES)
        encrypted = name not in _CLEAR_IN_TLS13 if self.agreement.is_tls13 else name == "Finished"
        return self.protected if encrypted else self.clear

    def _cut(self, body: Message) -> list[Record]:
        framing = self._framing(body.name)
        if self.stack.records.fragment_length_limits == "datagrams":
            framing = replace(framing, max_plaintext_bytes=MAX_RECORD_BYTES)
        return framing.cut(body.name, self.with_header(body).size_bytes)

    def _datagrams(self, bodies: Iterable[Message]) -> list[list[Record]]:
        """A message fills its datagram and goes on in the next, under a header of its own."""
        datagrams: list[list[Record]] = [[]]
        habits = self.stack.records
        for body in bodies:
            framing, header_bytes = self._framing(body.name), self._header_bytes(body.name)
            room_bytes = self.datagram_bytes
            if habits.fragment_length_limits == "datagrams":
                room_bytes = min(room_bytes, framing.outside_bytes + framing.max_plaintext_bytes)
            left_bytes = body.size_bytes
            while True:
                used_bytes = sum(self._followed(record).size_bytes for record in datagrams[-1])
                capacity_bytes = framing.capacity_bytes(room_bytes - used_bytes)
                is_full = capacity_bytes <= 12  # as OpenSSL, whatever the message
                if is_full or not (habits.share_datagrams or _is_open(datagrams[-1])):
                    if not datagrams[-1]:
                        raise datagram_too_small(body.name)
                    datagrams.append([])
                    continue
                part_bytes = min(left_bytes, capacity_bytes - header_bytes)
                datagrams[-1].append(framing.record(body.name, header_bytes + part_bytes))
                left_bytes -= part_bytes
                if not left_bytes:
                    break
        return datagrams

    def _shared(self, records: list[Record]) -> list[Record]:
        shared = records[:1]
        for record in records[1:]:
            last = shared[-1]
            plaintext_bytes = last.plaintext_bytes + record.plaintext_bytes
            fits = plaintext_bytes <= self.protected.max_plaintext_bytes
            if fits and _can_share(last) and _can_share(record):
                name = f"{last.message}, {record.message}"
                shared[-1] = self.protected.record(name, plaintext_bytes)
            else:
                shared.append(record)
        return shared


def _is_open(datagram: list[Record]) -> bool:
    """Even where messages travel alone, Finished joins the ChangeCipherSpec before it."""
    return all(record.message == "ChangeCipherSpec" for record in datagram)


def _can_share(record: Record) -> bool:
    # The keys change after EndOfEarlyData, and before a ticket.
    alone = (*_NOT_HANDSHAKE, "EndOfEarlyData", "NewSessionTicket")
    return record.encrypted and record.message not in alone
