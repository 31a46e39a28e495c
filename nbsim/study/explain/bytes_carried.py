"""Where the bytes went: all that the link carried for one connection, from wake-up to sleep."""

from collections import Counter

from nbsim.core.link import Datagram, Packet, Segment
from nbsim.core.steps import Side, Step
from nbsim.radio.account import Content
from nbsim.study.explain.story import Story


def bytes_carried(story: Story, sender: Side) -> dict[Content, int]:
    packets, counts = story.account.carried(sender)
    seen: set[object] = set()
    steps_bytes = 0
    for packet in packets:
        new_bytes = _new_bytes(packet, seen)
        if packet.resent and not new_bytes:
            counts[Content.RESENDS] += packet.size_bytes
            continue
        counts[Content.HEADERS] += packet.size_bytes - packet.payload_bytes
        counts[Content.RESENDS if packet.resent else Content.FRAMING] += (
            packet.payload_bytes - new_bytes
        )
        steps_bytes += new_bytes
    _count_steps(story, sender, steps_bytes, counts)
    return {content: counts[content] for content in Content}


def _new_bytes(packet: Packet, seen: set[object]) -> int:
    """Of the steps. A resend has some if the link dropped the first copy without carrying it."""
    before = len(seen)
    if isinstance(packet, Segment):
        seen.update(range(packet.sequence, packet.sequence + packet.payload_bytes))
        return len(seen) - before
    if isinstance(packet, Datagram) and packet.received is None:
        seen.add((packet.step, packet.part))
    return packet.payload_bytes * (len(seen) - before)


def _count_steps(story: Story, sender: Side, left_bytes: int, counts: Counter[Content]) -> None:
    """They leave in their order, over TCP and UDP alike."""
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
