"""RLC in acknowledged mode: packets are cut into blocks, and leave again whole and in order."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from nbsim.core.link import Packet
from nbsim.core.trace import BlockFormat

# TS 36.321 6, 36.322 6 and 36.323 6, rounded to their usual sizes.
BLOCK_HEADER_BYTES = 4  # MAC 2, RLC 2
PACKET_HEADER_BYTES = 3  # PDCP 1, and RLC's mark of a packet's end
STATUS_BYTES = 4  # MAC 2, report 2
BUFFER_REPORT_BYTES = 2


class Signal(NamedTuple):
    """An RRC message."""

    name: str
    size_bytes: int


@dataclass(slots=True, eq=False)
class Block:
    format: BlockFormat
    ends: list[Packet | Signal]
    has_status: bool
    data_bytes: int = 0
    """Of packets and RRC messages, with the header of each."""
    polls: bool = False
    """Asks the receiver for a status report."""
    attempts: int = 0
    is_decoded: bool = False


class Bearer:
    """One direction of one device: the sender's buffer, and the receiver's reordering."""

    def __init__(self, polls_every_block: bool) -> None:
        self._polls_every_block = polls_every_block
        self._queue: deque[tuple[int, Packet | Signal]] = deque()
        self._sent_of_first_bytes = 0
        self._under_way: deque[Block] = deque()
        self.queued_bytes = 0
        self.owes_status = False
        self.failed: deque[Block] = deque()

    @property
    def demand_bytes(self) -> int:
        """The size of a block that would take everything."""
        data_bytes = self.queued_bytes and self.queued_bytes + BLOCK_HEADER_BYTES
        return data_bytes + STATUS_BYTES * self.owes_status

    @property
    def is_drained(self) -> bool:
        return not (self._queue or self._under_way)

    def push(self, item: Packet | Signal, now_us: int) -> None:
        self._queue.append((now_us, item))
        self.queued_bytes += item.size_bytes + PACKET_HEADER_BYTES

    def fill(self, block_format: BlockFormat, reserved_bytes: int, queued_by_us: int) -> Block:
        """A new block, with a status report if one is owed and then as much data as fits."""
        block = Block(block_format, [], self.owes_status)
        self._under_way.append(block)
        room_bytes = block_format.size_bits // 8 - reserved_bytes - BLOCK_HEADER_BYTES
        if self.owes_status:
            room_bytes -= STATUS_BYTES
            self.owes_status = False
        queue = self._queue
        while room_bytes > 0 and queue and queue[0][0] <= queued_by_us:
            left_bytes = queue[0][1].size_bytes + PACKET_HEADER_BYTES - self._sent_of_first_bytes
            if left_bytes > room_bytes:
                taken_bytes = room_bytes
                self._sent_of_first_bytes += room_bytes
            else:
                taken_bytes = left_bytes
                self._sent_of_first_bytes = 0
                block.ends.append(queue.popleft()[1])
            room_bytes -= taken_bytes
            block.data_bytes += taken_bytes
        if block.data_bytes:
            self.queued_bytes -= block.data_bytes
            block.polls = self._polls_every_block or not queue
        return block

    def take(self, block: Block) -> list[Packet | Signal]:
        """What the receiver can pass on, now that it has decoded this block."""
        block.is_decoded = True
        whole: list[Packet | Signal] = []
        while self._under_way and self._under_way[0].is_decoded:
            whole += self._under_way.popleft().ends
        return whole
