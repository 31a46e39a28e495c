"""Why a capture gives no handshake, in words."""

import re
from itertools import islice

from dpkt.ssl import alert_description_str

from nbsim.core.steps import Side
from nbsim.handshake.capture.connections import DTLS_HELLO, TLS_HELLO, Conversation
from nbsim.handshake.capture.files import read_frames
from nbsim.handshake.capture.packets import PacketReader
from nbsim.handshake.capture.protection import Protection
from nbsim.handshake.capture.seen import Sent

_CLIPPED = "only the start of each packet was saved. Capture again with a snapshot length of 0"
_SEARCHED_FRAMES = 10_000
_NOT_READ = {
    "a hello in the form of SSL 2": rb"(?s)[\x80-\x83].\x01(\x03[\0-\3]|\0\x02)[\0-\3].\0",
    "DTLS of version 0x0100, from before the standard": rb"\x16\x01\0\0\0\0",
    "QUIC": rb"[\xc0-\xcf]\0\0\0\x01[\x08-\x14]",
}


def why_no_hello(packets: PacketReader) -> str:
    if packets.ends_early:
        return "the capture is cut short: the file ends before any handshake starts."
    if packets.unknown_link_type is not None:
        cause = f"Its link type {packets.unknown_link_type} is not one that nbsim reads."
    elif packets.has_clipped_frames:
        cause = f"Packets are cut short: {_CLIPPED}."
    else:
        for packet in islice(PacketReader(packets.path), _SEARCHED_FRAMES):
            for name in (name for name in _NOT_READ if re.match(_NOT_READ[name], packet.data)):
                return f"frame {packet.frame} has {name}, which nbsim does not read."
        for number, frame in enumerate(islice(read_frames(packets.path), _SEARCHED_FRAMES), 1):
            if TLS_HELLO.search(frame.data) or DTLS_HELLO.search(frame.data):
                return f"frame {number} has a ClientHello behind a header that nbsim does not read."
        cause = "Capture from before the connection opens, and outside any VPN."
    return (
        f"the capture has no handshake: none of its {packets.frame_count:,} packets "
        f"starts a TLS or DTLS ClientHello. {cause}"
    )


def why_unfinished(
    awaited: str,
    sides: tuple[Sent, Sent],
    connection: Conversation,
    packets: PacketReader,
    sizes: Protection | None,
) -> str:
    """The message for a handshake that stops before `awaited`."""
    client, server = sides
    for side, sent in zip(Side, sides, strict=True):
        failed = f"the captured handshake failed before {awaited}: the {side} sent"
        if sent.alert is not None:
            name = alert_description_str.get(sent.alert, "unknown").rpartition("_AD_")[2].lower()
            return f"{failed} the fatal alert {sent.alert} ({name})."
        is_whole = not (client.has_gap or server.has_gap or packets.has_clipped_frames)
        if sizes and is_whole and any(map(sizes.is_alert, sent.records[-1:])):
            return f"{failed} an encrypted record with the size of an alert."
    if any(packet.clipped for packet in connection.packets):
        cause = _CLIPPED
    elif packets.ends_early:
        cause = "the file ends inside a packet"
    elif client.has_gap or server.has_gap:
        cause = f"packets from the {Side.CLIENT if client.has_gap else Side.SERVER} are missing"
    elif connection.is_closed:
        cause = "the connection was closed"
    elif not server.records:
        cause = "it has nothing from the server"
    else:
        cause = "it has no more packets of this connection"
    return f"the capture is cut short, and the handshake incomplete, before {awaited}: {cause}."
