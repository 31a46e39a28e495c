"""Where the bytes went: all that the link carried for one connection, from wake-up to sleep."""

from collections import Counter
from enum import StrEnum

from nbsim.core.link import Datagram, Packet
from nbsim.core.steps import Side, Step
from nbsim.core.trace import PacketEvent, Transmission
from nbsim.radio import rlc
from nbsim.radio.rrc import SIGNALS
from nbsim.study.explain.story import Story


class Content(StrEnum):
    KEY_SHARES = "key_shares"
    CERTIFICATES = "certificates"
    SIGNATURES = "signatures"
    FRAMING = "framing"
    UNNAMED = "unnamed"
    APPLICATION = "application"
    HEADERS = "transport_headers"
    RESENDS = "resends"
    LINK_HEADERS = "link_headers"
    PADDING = "padding"
    SIGNALLING = "signalling"
    BLOCKS_AGAIN = "blocks_sent_again"
    UNFINISHED = "unfinished"


def bytes_carried(story: Story, sender: Side) -> dict[Content, int]:
    """On a cell, the parts add up to the sizes of the transport blocks."""
    counts: Counter[Content] = Counter()
    if story.plan.link:
        events = story.of(PacketEvent)
        packets = [each.packet for each in events if each.what == "sent" and each.sender is sender]
        counts[Content.LINK_HEADERS] = len(packets) * story.plan.link.frame_overhead_bytes
    else:
        packets = _count_blocks(story, sender, counts)
    counts[Content.RESENDS] = sum(packet.size_bytes for packet in packets if packet.resent)
    fresh = [packet for packet in packets if not packet.resent]
    counts[Content.HEADERS] = sum(packet.size_bytes - packet.payload_bytes for packet in fresh)
    _count_payloads(story, sender, fresh, counts)
    return {content: counts[content] for content in Content}


def _count_blocks(story: Story, sender: Side, counts: Counter[Content]) -> list[Packet]:
    """Counts what the radio adds, and returns the packets that went on the air whole."""
    channel = "NPUSCH" if sender is Side.CLIENT else "NPDSCH"
    for each in story.of(Transmission):
        if each.block and each.purpose == "access" and each.channel == channel:
            counts[Content.SIGNALLING] += each.block.size_bits // 8
    ends: list[Packet | str] = []
    data_bytes = 0
    for event, transmission in story.blocks:
        if event.sender is not sender or transmission.block is None:
            continue
        size_bytes = transmission.block.size_bits // 8
        if event.attempt > 1:
            counts[Content.BLOCKS_AGAIN] += size_bytes
            continue
        header_bytes = (
            rlc.BLOCK_HEADER_BYTES * (event.data_bytes > 0)
            + rlc.STATUS_BYTES * event.has_status
            + rlc.BUFFER_REPORT_BYTES * (sender is Side.CLIENT)
        )
        padding_bytes = max(0, size_bytes - event.data_bytes - header_bytes)
        counts[Content.PADDING] += padding_bytes
        counts[Content.LINK_HEADERS] += size_bytes - event.data_bytes - padding_bytes
        data_bytes += event.data_bytes
        ends += event.ends
    packets = [each for each in ends if isinstance(each, Packet)]
    signal_sizes = dict(SIGNALS)
    signal_bytes = sum(signal_sizes[each] for each in ends if isinstance(each, str))
    header_bytes = len(ends) * rlc.PACKET_HEADER_BYTES
    counts[Content.SIGNALLING] += signal_bytes
    counts[Content.LINK_HEADERS] += header_bytes
    whole_bytes = signal_bytes + header_bytes + sum(packet.size_bytes for packet in packets)
    counts[Content.UNFINISHED] += data_bytes - whole_bytes
    return packets


def _count_payloads(
    story: Story, sender: Side, fresh: list[Packet], counts: Counter[Content]
) -> None:
    """First copies leave in the order of their steps, over TCP and UDP alike."""
    left_bytes = 0
    for packet in fresh:
        if isinstance(packet, Datagram) and packet.received is not None:
            counts[Content.FRAMING] += packet.payload_bytes
        else:
            left_bytes += packet.payload_bytes
    exchange = story.group.exchange
    for index, step in enumerate(exchange.steps):
        if step.sender is sender:
            if step.size_bytes > left_bytes:
                break
            named = _named_parts(step)
            is_opaque = index < exchange.handshake_steps and _is_opaque(story)
            counts.update(named)
            counts[Content.UNNAMED if is_opaque else Content.FRAMING] += (
                step.size_bytes - named.total()
            )
            left_bytes -= step.size_bytes
    counts[Content.UNFINISHED] += left_bytes


def _named_parts(step: Step) -> Counter[Content]:
    parts: Counter[Content] = Counter()
    for message in step.messages:
        parts[Content.KEY_SHARES] += message.key_share_bytes
        parts[Content.CERTIFICATES] += message.certificate_bytes
        parts[Content.SIGNATURES] += message.signature_bytes
        parts[Content.APPLICATION] += message.payload_bytes
    return parts


def _is_opaque(story: Story) -> bool:
    """Typed and captured flights have a size, and do not say what fills it."""
    handshake = story.group.handshake
    is_given = handshake.sizes_source in ("typed", "measured") and handshake.chain is None
    return is_given and not any(_named_parts(step).total() for step in handshake.exchange.steps)
