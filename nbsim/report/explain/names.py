"""What the parts of an explanation are called."""

from nbsim.core.clock import US_PER_S
from nbsim.report.words import number
from nbsim.study.explain.bytes_carried import Content
from nbsim.study.explain.ladder import Rung
from nbsim.study.explain.story import Story
from nbsim.study.explain.waits import Wait

_WAITS = {
    Wait.QUEUE: ("idle queue", "for a place in a full cell"),
    Wait.ACCESS: ("access", "random access and set-up; paging"),
    Wait.REQUEST: ("asking for a grant", "random access again, in order to send"),
    Wait.GRANT: ("waiting for a grant", "for the scheduler, or behind others"),
    Wait.AIRTIME: ("airtime", "one copy of each grant, block and ACK"),
    Wait.REPETITIONS: ("repetitions", "further copies, and blocks sent again"),
    Wait.GAPS: ("protocol gaps", "fixed pauses, and broadcast subframes"),
    Wait.BACKHAUL: ("backhaul", "between base station and server"),
    Wait.TIMERS: ("TCP timers", "a delayed ACK, or a resend timer"),
    Wait.COMPUTING: ("computing", "cryptography, on either side"),
}
_WAITS_ON_A_PLAIN_LINK = {
    Wait.GRANT: ("waiting for the link", "behind other devices' packets"),
    Wait.AIRTIME: ("sending", "own packets, at the link's rate"),
    Wait.BACKHAUL: ("delay", "the link's delay"),
    Wait.TIMERS: _WAITS[Wait.TIMERS],
    Wait.COMPUTING: _WAITS[Wait.COMPUTING],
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
    Content.LINK_HEADERS: "radio headers",
    Content.PADDING: "padding in blocks",
    Content.SIGNALLING: "random access and RRC",
    Content.BLOCKS_AGAIN: "blocks sent again",
    Content.UNFINISHED: "unfinished flights",
}


def wait_names(story: Story) -> dict[Wait, tuple[str, str]]:
    """The name and the meaning of each wait that this link can cause."""
    names = dict(_WAITS_ON_A_PLAIN_LINK if story.plan.link else _WAITS)
    if story.group.exchange.transport == "udp":
        names[Wait.TIMERS] = ("resend timers", "until a flight is sent again")
    return names


def content_names(story: Story) -> dict[Content, str]:
    names = dict(_CONTENTS)
    if story.group.exchange.transport == "udp":
        names[Content.HEADERS] = "UDP/IP headers"
    if "tls" not in story.group.handshake.protocol:
        names[Content.FRAMING] = "framing and other fields"
    if story.plan.link:
        names[Content.LINK_HEADERS] = "link headers"
    return names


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
