"""Where the bytes went: all that the link carried for one connection, from wake-up to sleep."""

from collections import Counter

from nbsim.core.link import Datagram, Packet
from nbsim.core.steps import Side, Step
from nbsim.radio.account import Content
from nbsim.study.explain.story import Story


def bytes_carried(story: Story, sender: Side) -> dict[Content, int]:
    packets, counts = story.account.carried(sender)
    counts[Content.RESENDS] = sum(packet.size_bytes for packet in packets if packet.resent)
    fresh = [packet for packet in packets if not packet.resent]
    counts[Content.HEADERS] = sum(packet.size_bytes - packet.payload_bytes for packet in fresh)
    _count_payloads(story, sender, fresh, counts)
    return {content: counts[content] for content in Content}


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
