"""RLC against a model that keeps a list of single bytes."""

from hypothesis import given, settings
from hypothesis import strategies as st

from nbsim.core.link import Packet
from nbsim.core.trace import BlockFormat
from nbsim.radio.rlc import BLOCK_HEADER_BYTES, PACKET_HEADER_BYTES, STATUS_BYTES, Bearer


def format_of(size_bytes):
    return BlockFormat(8 * size_bytes, 0, 1, 1, 12, 1)


def bearer_with(*sizes_bytes, polls_every_block=False):
    bearer = Bearer(polls_every_block)
    packets = [Packet(size_bytes, 0, False) for size_bytes in sizes_bytes]
    for packet in packets:
        bearer.push(packet, 0)
    return bearer, packets


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(1, 200), min_size=1, max_size=8),
    st.lists(st.tuples(st.integers(11, 125), st.booleans()), min_size=1),
    st.randoms(),
)
def test_packets_leave_whole_once_and_in_order(sizes_bytes, grants, random):
    bearer, packets = bearer_with(*sizes_bytes)
    marks = []  # one for each byte: the packet that ends with it, if any
    for packet in packets:
        marks += [None] * (PACKET_HEADER_BYTES + packet.size_bytes - 1) + [packet]
    blocks = []
    while marks:
        size_bytes, bearer.owes_status = grants[len(blocks) % len(grants)]
        room = size_bytes - 2 - BLOCK_HEADER_BYTES - STATUS_BYTES * bearer.owes_status
        blocks.append(bearer.fill(format_of(size_bytes), 2, 0))
        taken, marks = marks[:room], marks[room:]
        assert blocks[-1].ends == [each for each in taken if each]
        assert (blocks[-1].data_bytes, bearer.queued_bytes) == (len(taken), len(marks))
        assert blocks[-1].polls == (not marks)

    left, delivered = list(blocks), []
    while left:
        assert not bearer.is_drained
        delivered += bearer.take(left.pop(random.randrange(len(left))))
        without_a_gap = blocks[: blocks.index(left[0])] if left else blocks
        assert delivered == [packet for block in without_a_gap for packet in block.ends]
    assert delivered == packets
    assert bearer.is_drained


def test_the_demand_is_the_smallest_block_that_takes_everything():
    for spare_bytes, is_enough in ((0, True), (-1, False)):
        bearer, _ = bearer_with(40, 60)
        bearer.owes_status = True
        block = bearer.fill(format_of(bearer.demand_bytes + spare_bytes), 0, 0)
        assert block.has_status and not bearer.owes_status
        assert (bearer.queued_bytes == 0) == is_enough


def test_a_packet_that_came_after_the_grant_waits():
    bearer, packets = bearer_with(10)
    bearer.push(Packet(10, 0, False), 5)
    assert bearer.fill(format_of(100), 0, 4).ends == packets


def test_every_block_with_data_can_ask_for_a_status_report():
    bearer, _ = bearer_with(100, polls_every_block=True)
    assert [bearer.fill(format_of(60), 0, 0).polls for _ in range(3)] == [True, True, False]
