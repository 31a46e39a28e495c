"""What the size of an encrypted (D)TLS 1.3 record gives away."""

from dataclasses import dataclass

from nbsim.handshake.capture.flights import Flight
from nbsim.handshake.capture.seen import SeenRecord

AES_128_GCM_SHA256, AES_256_GCM_SHA384, AES_128_CCM_8_SHA256 = 0x1301, 0x1302, 0x1305
_ALERT_BYTES = 2
_RECORD_LIMITS_BYTES = (512, 1024, 2048, 4096, 16384)  # RFC 6066, 4


@dataclass(frozen=True, slots=True)
class Protection:
    suite: int
    over_udp: bool

    def plaintext_bytes(self, record: SeenRecord) -> int:
        tag_bytes = 8 if self.suite == AES_128_CCM_8_SHA256 else 16
        return max(0, record.size_bytes - record.header_bytes - tag_bytes - 1)

    def body_bytes(self, record: SeenRecord) -> int:
        """Of the handshake message in the record, if it holds just one."""
        return self.plaintext_bytes(record) - (12 if self.over_udp else 4)

    def is_finished(self, record: SeenRecord) -> bool:
        hash_bytes = 48 if self.suite == AES_256_GCM_SHA384 else 32
        return record.encrypted and self.body_bytes(record) == hash_bytes

    def is_full(self, record: SeenRecord) -> bool:
        """Whether its message is likely to go on in the next record."""
        return record.fills_datagram or self.plaintext_bytes(record) in _RECORD_LIMITS_BYTES

    def is_ack(self, record: SeenRecord, peer_records: int) -> bool:
        """A DTLS ACK names some of the peer's records, in 16 bytes each (RFC 9147, 7)."""
        count, rest = divmod(self.plaintext_bytes(record) - 2, 16)
        return 0 < count <= peer_records and rest == 0

    def data_in(self, records: Flight) -> Flight:
        """The encrypted records that cannot be alerts."""
        return [r for r in records if r.encrypted and self.plaintext_bytes(r) != _ALERT_BYTES]
