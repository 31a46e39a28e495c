"""RLC in acknowledged mode (TS 36.322): SDUs are cut into blocks, and leave whole and in order.

An SDU is what the layer above hands down: an IP packet, or an RRC message.
"""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from nbsim.core.link import Packet
from nbsim.radio.cellular.link_adaptation import BlockFormat

# TS 36.321 6, 36.322 6 and 36.323 6, rounded to their usual sizes.
BLOCK_HEADER_BYTES = 4  # MAC 2, RLC 2
SDU_HEADER_BYTES = 3  # PDCP 1, and RLC's length indicator 2
_NAS_HEADER_BYTES = 16  # on the control plane: NAS 11 (TS 24.301 8.3.25), RRC 3, RLC 2
STATUS_PDU_BYTES = 4  # MAC 2, report 2


class RrcMessage(NamedTuple):
    name: str
    size_bytes: int


Sdu = Packet | RrcMessage


@dataclass(slots=True, eq=False)
class TransportBlock:
    """What MAC hands to the physical layer, and HARQ repeats until it is decoded."""

    format: BlockFormat
    ends: list[Sdu]
    """Those whose last byte is in this block."""
    has_status: bool
    data_bytes: int = 0
    """Of SDUs, with the header of each."""
    polls: bool = False
    """Asks the receiver for a STATUS PDU."""
    transmissions: int = 0
    is_decoded: bool = False

    @property
    def header_bytes(self) -> int:
        return BLOCK_HEADER_BYTES * (self.data_bytes > 0) + STATUS_PDU_BYTES * self.has_status


class RlcEntity:
    """One direction of one UE: the sender's buffer, and the receiver's reordering."""

    def __init__(self, polls_every_block: bool, is_control_plane: bool = False) -> None:
        self._packet_header_bytes = _NAS_HEADER_BYTES if is_control_plane else SDU_HEADER_BYTES
        self._polls_every_block = polls_every_block
        self._buffer: deque[tuple[int, Sdu]] = deque()  # each with the time at which it came
        self._sent_of_first_bytes = 0
        self._under_way: deque[TransportBlock] = deque()
        self.buffered_bytes = 0
        self.owes_status = False
        """The other direction has polled, and this one carries the answer."""

    @property
    def demand_bytes(self) -> int:
        """The size of a block that would take everything."""
        data_bytes = self.buffered_bytes and self.buffered_bytes + BLOCK_HEADER_BYTES
        return data_bytes + STATUS_PDU_BYTES * self.owes_status

    @property
    def is_drained(self) -> bool:
        return not (self._buffer or self._under_way)

    def header_bytes(self, sdu: Sdu) -> int:
        return self._packet_header_bytes if isinstance(sdu, Packet) else SDU_HEADER_BYTES

    def push(self, sdu: Sdu, now_us: int) -> None:
        self._buffer.append((now_us, sdu))
        self.buffered_bytes += sdu.size_bytes + self.header_bytes(sdu)

    def discard(self, by_us: int) -> list[Packet]:
        """Removes the packets come by `by_us` of which no block has taken a byte (5.3)."""
        kept = [self._buffer.popleft()] if self._sent_of_first_bytes else []
        discarded = []
        while self._buffer and self._buffer[0][0] <= by_us:
            came_us, sdu = self._buffer.popleft()
            if isinstance(sdu, Packet):
                discarded.append(sdu)
                self.buffered_bytes -= sdu.size_bytes + self.header_bytes(sdu)
            else:
                kept.append((came_us, sdu))
        self._buffer.extendleft(reversed(kept))
        return discarded

    def fill(self, block_format: BlockFormat, reserved_bytes: int, by_us: int) -> TransportBlock:
        """A new block: a STATUS PDU if one is owed, then what fits of the SDUs come by `by_us`."""
        block = TransportBlock(block_format, [], self.owes_status)
        self._under_way.append(block)
        room_bytes = block_format.size_bits // 8 - reserved_bytes - BLOCK_HEADER_BYTES
        if self.owes_status:
            room_bytes -= STATUS_PDU_BYTES
            self.owes_status = False
        buffer = self._buffer
        while room_bytes > 0 and buffer and buffer[0][0] <= by_us:
            sdu = buffer[0][1]
            left_bytes = sdu.size_bytes + self.header_bytes(sdu) - self._sent_of_first_bytes
            if left_bytes > room_bytes:
                taken_bytes = room_bytes
                self._sent_of_first_bytes += room_bytes
            else:
                taken_bytes = left_bytes
                self._sent_of_first_bytes = 0
                block.ends.append(buffer.popleft()[1])
            room_bytes -= taken_bytes
            block.data_bytes += taken_bytes
        if block.data_bytes:
            self.buffered_bytes -= block.data_bytes
            block.polls = self._polls_every_block or not buffer  # 5.2.2.1
        return block

    def reassemble(self, block: TransportBlock) -> list[Sdu]:
        """What the receiver can pass on, now that it has decoded this block."""
        block.is_decoded = True
        whole: list[Sdu] = []
        while self._under_way and self._under_way[0].is_decoded:
            whole += self._under_way.popleft().ends
        return whole
