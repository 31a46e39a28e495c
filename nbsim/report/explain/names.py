"""What the parts of an explanation are called."""

from nbsim.core.clock import US_PER_S
from nbsim.radio.account import Content, Rung, Wait
from nbsim.report.words import number
from nbsim.study.explain.story import Story

_WAITS = {
    Wait.TIMERS: ("TCP timers", "a delayed ACK, or a resend timer"),
    Wait.COMPUTING: ("computing", "cryptography, on either side"),
}
_CONTENTS = {
    Content.KEY_SHARES: "key shares",
    Content.CERTIFICATES: "certificates",
    Content.SIGNATURES: "signatures",
    Content.FRAMING: "TLS framing and other fields",
    Content.UNNAMED: "flights of unknown content",
    Content.APPLICATION: "application data",
    Content.HEADERS: "TCP/IP headers and ACKs",
    Content.RESENDS: "packets resent",
    Content.UNFINISHED: "unfinished flights",
}


def wait_names(story: Story) -> dict[Wait, tuple[str, str]]:
    """The name and the meaning of each wait that this link can cause."""
    names = {**story.account.wait_names, **_WAITS}
    if story.group.exchange.transport == "udp":
        names[Wait.TIMERS] = ("resend timers", "until a flight is sent again")
    return names


def content_names(story: Story) -> dict[Content, str]:
    names = {**_CONTENTS, **story.account.content_names}
    if story.group.exchange.transport == "udp":
        names[Content.HEADERS] = "UDP/IP headers"
    if "tls" not in story.group.handshake.protocol:
        names[Content.FRAMING] = "framing and other fields"
    return {content: names[content] for content in Content if content in names}


def seconds(time_us: int) -> str:
    return f"{time_us / US_PER_S:,.3f}"


def rung_label(rung: Rung, most_names: int) -> str:
    """Such as `resent: Certificate (536 B)`. A long list of messages loses its middle."""
    names = rung.names
    if len(names) > most_names:
        names = (*names[: most_names - 1], "...", names[-1])
    label = ("resent: " if rung.resent else "") + ", ".join(names)
    if rung.kind == "computing":
        return f"{'device' if rung.sender == 'client' else 'server'} computes"
    if rung.kind == "data":
        packets = f" in {rung.count} packets" if rung.count > 1 else ""
        return f"{label} ({number(rung.payload_bytes)} B{packets})"
    return f"{label} ({rung.count} times)" if rung.count > 1 else label
