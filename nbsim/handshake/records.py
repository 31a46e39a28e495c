"""What a record layer adds to the bytes that it carries."""

from dataclasses import dataclass

from nbsim.core.errors import InputError
from nbsim.core.steps import Record
from nbsim.handshake.settings import MAX_HANDSHAKE_BYTES


@dataclass(frozen=True, slots=True)
class Framing:
    """One kind of record. The default adds nothing."""

    outside_bytes: int = 0
    """Header, nonce and tag."""
    inside_bytes: int = 0
    """What is padded together with the plaintext, such as a MAC."""
    block_bytes: int = 1
    max_plaintext_bytes: int = 2 * MAX_HANDSHAKE_BYTES
    encrypted: bool = False

    def record(self, message: str, plaintext_bytes: int) -> Record:
        padded_bytes = round_up(plaintext_bytes + self.inside_bytes, self.block_bytes)
        return Record(message, self.outside_bytes + padded_bytes, plaintext_bytes, self.encrypted)

    def capacity_bytes(self, room_bytes: int) -> int:
        """The most plaintext in one record that fits `room_bytes`, however it is padded."""
        overhead_bytes = self.outside_bytes + self.inside_bytes + self.block_bytes - 1
        return min(room_bytes - overhead_bytes, self.max_plaintext_bytes)

    def cut(self, message: str, size_bytes: int, datagram_bytes: int | None = None) -> list[Record]:
        """The records of a message. Over UDP, each fits a datagram."""
        most_bytes = self.max_plaintext_bytes
        if datagram_bytes is not None:
            most_bytes = self.capacity_bytes(datagram_bytes)
        if most_bytes < 1:
            raise datagram_too_small(message)
        starts = range(0, size_bytes or 1, most_bytes)
        return [self.record(message, min(most_bytes, size_bytes - start)) for start in starts]


def round_up(size_bytes: int, block_bytes: int) -> int:
    return -(-size_bytes // block_bytes) * block_bytes


def datagram_too_small(message: str) -> InputError:
    return InputError(f"a datagram has no room for {message}.", ["transport.mtu_bytes"])
