"""What the size of an encrypted (D)TLS 1.3 record gives away."""

from dataclasses import dataclass, replace

from nbsim.handshake.capture.flights import Flight
from nbsim.handshake.capture.seen import SeenRecord

AES_128_GCM_SHA256, AES_256_GCM_SHA384, AES_128_CCM_8_SHA256 = 0x1301, 0x1302, 0x1305
_ALERT_BYTES = 2
_USUAL_BLOCK_BYTES = 16  # as Mbed TLS pads
_LEAST_CIPHERTEXT_BYTES = 16  # RFC 9147, 4.2.3
_RECORD_LIMITS_BYTES = (512, 1024, 2048, 4096, 16384)  # RFC 6066, 4


@dataclass(frozen=True, slots=True)
class Protection:
    suite: int
    over_udp: bool

    @property
    def header_bytes(self) -> int:
        """Of a handshake message."""
        return 12 if self.over_udp else 4

    @property
    def hash_bytes(self) -> int:
        return 48 if self.suite == AES_256_GCM_SHA384 else 32

    def plaintext_bytes(self, record: SeenRecord) -> int:
        tag_bytes = 8 if self.suite == AES_128_CCM_8_SHA256 else 16
        return max(0, record.size_bytes - record.header_bytes - tag_bytes - 1)

    def body_bytes(self, record: SeenRecord) -> int:
        """Of the handshake message in the record, if it holds just one."""
        return self.plaintext_bytes(record) - self.header_bytes

    def messages(self, records: Flight) -> list[Flight]:
        """The records of each message."""
        messages: list[Flight] = []
        for record in records:
            if not messages or not self.is_full(messages[-1][-1]):
                messages.append([])
            messages[-1].append(record)
        return messages

    def message_bytes(self, message: Flight) -> int:
        """Its body. In DTLS each fragment has the message's header, and in TLS only the first."""
        headers = len(message) if self.over_udp else 1
        return sum(map(self.plaintext_bytes, message)) - headers * self.header_bytes

    def with_padding(self, records: Flight) -> Flight:
        """One side's records. A Finished fills whole blocks only if it is padded."""
        padded = [replace(r, block_bytes=_USUAL_BLOCK_BYTES) if r.encrypted else r for r in records]
        is_padded = all((self.plaintext_bytes(r) + 1) % r.block_bytes == 0 for r in padded)
        return padded if is_padded and any(map(self.is_finished, padded)) else records

    def holds(self, record: SeenRecord, size_bytes: int) -> bool:
        padding_bytes = self.plaintext_bytes(record) - size_bytes
        return record.encrypted and 0 <= padding_bytes < record.block_bytes

    def is_finished(self, record: SeenRecord) -> bool:
        return self.holds(record, self.header_bytes + self.hash_bytes)

    def is_alert(self, record: SeenRecord) -> bool:
        is_least = record.size_bytes - record.header_bytes == _LEAST_CIPHERTEXT_BYTES
        return self.holds(record, _ALERT_BYTES) or (self.over_udp and is_least)

    def is_full(self, record: SeenRecord) -> bool:
        """Whether its message is likely to go on in the next record."""
        return record.fills_datagram or any(self.holds(record, n) for n in _RECORD_LIMITS_BYTES)

    def is_ack(self, record: SeenRecord, peer_records: int) -> bool:
        """A DTLS ACK names some of the peer's records, in 16 bytes each (RFC 9147, 7)."""
        count, rest = divmod(self.plaintext_bytes(record) - 2, 16)
        return 0 < count <= peer_records and rest == 0

    def data_in(self, records: Flight) -> Flight:
        """The encrypted records that cannot be alerts."""
        return [record for record in records if record.encrypted and not self.is_alert(record)]
