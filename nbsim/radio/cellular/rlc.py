"""RLC in acknowledged mode (TS 36.322): SDUs are cut into blocks, and leave whole and in order.

An SDU is what the layer above hands down: an IP packet, or an RRC message.
"""

from collections import deque
from typing import Final, NamedTuple

from nbsim.core.link import Packet
from nbsim.radio.cellular.link_adaptation import BlockFormat

# TS 36.321 6, 36.322 6 and 36.323 6, rounded to their usual sizes.
BLOCK_HEADER_BYTES: Final = 4  # MAC 2, RLC 2
SDU_HEADER_BYTES: Final = 3  # PDCP 1, and RLC's length indicator 2
_NAS_HEADER_BYTES: Final = 16  # on the control plane: NAS 11 (TS 24.301 8.3.25), RRC 3, RLC 2
STATUS_PDU_BYTES: Final = 4  # MAC 2, report 2


class RrcMessage(NamedTuple):
    name: str
    size_bytes: int


Sdu = Packet | RrcMessage


class TransportBlock:
    """What MAC hands to the physical layer, and HARQ repeats until it is decoded."""

    __slots__ = ("data_bytes", "ends", "format", "has_status", "is_held", "polls", "transmissions")

    def __init__(
        self, block_format: BlockFormat, has_status: bool, data_bytes: int, ends: list[Sdu]
    ) -> None:
        self.format = block_format
        self.has_status = has_status
        self.data_bytes = data_bytes
        """Of SDUs, with the header of each."""
        self.ends = ends
        """Those whose last byte is in this block."""
        self.polls = False
        """Asks the receiver for a STATUS PDU."""
        self.transmissions = 0
        self.is_held = False
        """It is decoded, and waits for an earlier one."""

    @property
    def header_bytes(self) -> int:
        return BLOCK_HEADER_BYTES * (self.data_bytes > 0) + STATUS_PDU_BYTES * self.has_status


class RlcEntity:
    """One direction of one UE: the sender's buffer, and the receiver's reordering."""

    def __init__(self, polls_every_block: bool, is_control_plane: bool = False) -> None:
        self._packet_header_bytes = _NAS_HEADER_BYTES if is_control_plane else SDU_HEADER_BYTES
        self._polls_every_block = polls_every_block
        self._buffer: deque[tuple[int, int, Sdu]] = deque()  # when it came, and its whole size
        self._sent_of_first_bytes = 0
        self._under_way: list[TransportBlock] = []
        self.buffered_bytes = 0
        self.owes_status = False
        """The other direction has polled, and this one carries the answer."""

    @property
    def is_drained(self) -> bool:
        return not (self.buffered_bytes or self._under_way)

    def demand_bytes(self) -> int:
        """The size of a block that would take everything."""
        data_bytes = self.buffered_bytes and self.buffered_bytes + BLOCK_HEADER_BYTES
        return data_bytes + STATUS_PDU_BYTES if self.owes_status else data_bytes

    def header_bytes(self, sdu: Sdu) -> int:
        return self._packet_header_bytes if isinstance(sdu, Packet) else SDU_HEADER_BYTES

    def push(self, sdu: Sdu, now_us: int) -> None:
        size_bytes = sdu.size_bytes + self.header_bytes(sdu)
        self._buffer.append((now_us, size_bytes, sdu))
        self.buffered_bytes += size_bytes

    def discard(self, by_us: int) -> list[Packet]:
        """Removes the packets come by `by_us` of which no block has taken a byte (5.3)."""
        kept = [self._buffer.popleft()] if self._sent_of_first_bytes else []
        discarded = []
        while self._buffer and self._buffer[0][0] <= by_us:
            came_us, size_bytes, sdu = self._buffer.popleft()
            if isinstance(sdu, Packet):
                discarded.append(sdu)
                self.buffered_bytes -= size_bytes
            else:
                kept.append((came_us, size_bytes, sdu))
        self._buffer.extendleft(reversed(kept))
        return discarded

    def fill(self, block_format: BlockFormat, reserved_bytes: int, by_us: int) -> TransportBlock:
        """A new block: a STATUS PDU if one is owed, then what fits of the SDUs come by `by_us`."""
        has_status, self.owes_status = self.owes_status, False
        room_bytes = block_format.size_bits // 8 - reserved_bytes - BLOCK_HEADER_BYTES
        if has_status:
            room_bytes -= STATUS_PDU_BYTES
        data_bytes = 0
        ends: list[Sdu] = []
        while data_bytes < room_bytes and data_bytes < self.buffered_bytes:
            came_us, size_bytes, sdu = self._buffer[0]
            if came_us > by_us:
                break
            data_bytes += size_bytes - self._sent_of_first_bytes
            if data_bytes > room_bytes:  # the rest of this SDU is left for the next block
                self._sent_of_first_bytes = size_bytes - (data_bytes - room_bytes)
                data_bytes = room_bytes
            else:
                self._sent_of_first_bytes = 0
                self._buffer.popleft()
                ends.append(sdu)
        block = TransportBlock(block_format, has_status, data_bytes, ends)
        if data_bytes:
            self.buffered_bytes -= data_bytes
            block.polls = self._polls_every_block or not self.buffered_bytes  # 5.2.2.1
        self._under_way.append(block)
        return block

    def reassemble(self, block: TransportBlock) -> list[Sdu]:
        """What the receiver can pass on, now that it has decoded this block."""
        under_way = self._under_way
        if under_way[0] is not block:
            block.is_held = True
            return []
        whole = under_way.pop(0).ends
        while under_way and under_way[0].is_held:
            whole = whole + under_way.pop(0).ends
        return whole
