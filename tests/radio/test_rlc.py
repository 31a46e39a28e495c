"""RLC against a model that keeps a list of single bytes."""

from hypothesis import given, settings
from hypothesis import strategies as st

from nbsim.core.link import Packet
from nbsim.radio.cellular.link_adaptation import BlockFormat
from nbsim.radio.cellular.rlc import (
    BLOCK_HEADER_BYTES,
    SDU_HEADER_BYTES,
    STATUS_PDU_BYTES,
    RlcEntity,
)


def format_of(size_bytes):
    return BlockFormat(8 * size_bytes, 0, 1, 1, 12, 1)


def rlc_with(*sizes_bytes, polls_every_block=False):
    rlc = RlcEntity(polls_every_block)
    packets = [Packet(size_bytes, 0, False) for size_bytes in sizes_bytes]
    for packet in packets:
        rlc.push(packet, 0)
    return rlc, packets


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(1, 200), min_size=1, max_size=8),
    st.lists(st.tuples(st.integers(11, 125), st.booleans()), min_size=1),
    st.randoms(),
)
def test_packets_leave_whole_once_and_in_order(sizes_bytes, grants, random):
    rlc, packets = rlc_with(*sizes_bytes)
    marks = []  # one for each byte: the packet that ends with it, if any
    for packet in packets:
        marks += [None] * (SDU_HEADER_BYTES + packet.size_bytes - 1) + [packet]
    blocks = []
    while marks:
        size_bytes, rlc.owes_status = grants[len(blocks) % len(grants)]
        room = size_bytes - 2 - BLOCK_HEADER_BYTES - STATUS_PDU_BYTES * rlc.owes_status
        blocks.append(rlc.fill(format_of(size_bytes), 2, 0))
        taken, marks = marks[:room], marks[room:]
        assert blocks[-1].ends == [each for each in taken if each]
        assert (blocks[-1].data_bytes, rlc.buffered_bytes) == (len(taken), len(marks))
        assert blocks[-1].polls == (not marks)

    left, delivered = list(blocks), []
    while left:
        assert not rlc.is_drained
        delivered += rlc.reassemble(left.pop(random.randrange(len(left))))
        without_a_gap = blocks[: blocks.index(left[0])] if left else blocks
        assert delivered == [packet for block in without_a_gap for packet in block.ends]
    assert delivered == packets
    assert rlc.is_drained


def test_the_demand_is_the_smallest_block_that_takes_everything():
    for spare_bytes, is_enough in ((0, True), (-1, False)):
        rlc, _ = rlc_with(40, 60)
        rlc.owes_status = True
        block = rlc.fill(format_of(rlc.demand_bytes() + spare_bytes), 0, 0)
        assert block.has_status and not rlc.owes_status
        assert (rlc.buffered_bytes == 0) == is_enough


def test_a_packet_that_came_after_the_grant_waits():
    rlc, packets = rlc_with(10)
    rlc.push(Packet(10, 0, False), 5)
    assert rlc.fill(format_of(100), 0, 4).ends == packets


def test_every_block_with_data_can_ask_for_a_status_report():
    rlc, _ = rlc_with(100, polls_every_block=True)
    assert [rlc.fill(format_of(60), 0, 0).polls for _ in range(3)] == [True, True, False]
