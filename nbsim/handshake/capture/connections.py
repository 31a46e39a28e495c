"""Finds the connections that open with a ClientHello, and keeps the packets of one."""

import re
from collections import OrderedDict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from nbsim.handshake.capture.hello import read_client_hello
from nbsim.handshake.capture.packets import CapturedPacket, Flow

MAX_KEPT_BYTES = 1 << 24
MAX_KEPT_PACKETS = 100_000
_MAX_LISTED = 20
_REMEMBERED_FLOWS = 50_000
_REMEMBERED_PACKETS = 256

# A handshake record that starts a ClientHello, up to the hello's random.
TLS_HELLO = re.compile(rb"\x16\x03[\x00-\x04]..\x01\x00..\x03[\x00-\x03]", re.DOTALL)
DTLS_HELLO = re.compile(
    rb"\x16\xfe[\xfd\xff]\0\0.{8}\x01\x00..\0.\0\0\0...\xfe[\xfd\xff]", re.DOTALL
)
_TLS_HELLO_BYTES = 11
_RANDOM_BYTES = 32


@dataclass(slots=True)
class Conversation:
    hello: CapturedPacket
    """The packet in which the first ClientHello starts."""
    packets: list[CapturedPacket] = field(default_factory=list)
    """Both directions, in the order of the file, as far as the limits allow."""
    kept_bytes: int = 0

    @property
    def is_full(self) -> bool:
        return self.kept_bytes > MAX_KEPT_BYTES or len(self.packets) >= MAX_KEPT_PACKETS

    @property
    def is_closed(self) -> bool:
        return any(packet.closes for packet in self.packets)

    def keep(self, packet: CapturedPacket) -> None:
        is_its_own = self.hello.flow in (packet.flow, packet.flow.reversed())
        if is_its_own and (packet.data or packet.closes or packet.clipped) and not self.is_full:
            self.packets.append(packet)
            self.kept_bytes += len(packet.data)


@dataclass(slots=True)
class Search:
    chosen: Conversation | None = None
    count: int = 0
    listing: list[str] = field(default_factory=list)
    """A line for each of the first connections."""


def search(packets: Iterable[CapturedPacket], number: int | None) -> Search:
    """Keeps connection `number`. Without a number it keeps the first, and counts them all."""
    found, openings, following = Search(), _Openings(), None
    for packet in packets:
        if hello := openings.opened_by(packet):
            found.count += 1
            if found.count <= _MAX_LISTED:
                found.listing.append(f"{found.count}: {_description(hello)}")
            if following and following.hello.flow == hello.flow:
                following = None  # Its ports are in use again.
            if found.count == (number or 1):
                found.chosen = following = Conversation(hello)
                for earlier in openings.overtakers(hello):
                    following.keep(earlier)
        if following:
            following.keep(packet)
        if number and found.chosen and (following is None or following.is_full):
            break
        openings.recent.append(packet)
    return found


class _Openings:
    """Tells a new connection from a resent or second hello, in bounded memory."""

    def __init__(self) -> None:
        self.recent: deque[CapturedPacket] = deque(maxlen=_REMEMBERED_PACKETS)
        self._randoms: OrderedDict[Flow, bytes] = OrderedDict()
        self._stub: CapturedPacket | None = None

    def opened_by(self, packet: CapturedPacket) -> CapturedPacket | None:
        """The start of the ClientHello, if `packet` shows one of a new connection."""
        flow = packet.flow
        packet = packet if flow.over_udp else self._joined(packet)
        match = (DTLS_HELLO if flow.over_udp else TLS_HELLO).match(packet.data)
        if not match:
            return None
        random, known = packet.data[match.end() :][:_RANDOM_BYTES], self._randoms.get(flow)
        # Some DTLS clients draw a new random for the hello that returns the cookie.
        is_later_message = flow.over_udp and packet.data[18] > 0
        if known is not None and (is_later_message or known[: len(random)] == random[: len(known)]):
            return None
        if known is not None:
            self.recent.clear()  # They may be of the last connection between these ports.
        self._randoms[flow] = random
        if len(self._randoms) > _REMEMBERED_FLOWS:
            self._randoms.popitem(last=False)
        return packet

    def overtakers(self, hello: CapturedPacket) -> list[CapturedPacket]:
        """Packets of the connection that the file has ahead of the hello's start."""
        if hello.flow.over_udp:
            message = hello.data[13:19]  # its type, length and number
            return [each for each in self.recent if each.data[13:19] == message]
        return [each for each in self.recent if each.data and _is_near(each, hello)]

    def _joined(self, packet: CapturedPacket) -> CapturedPacket:
        """A segment, after those before it that were too short to tell a hello by."""
        stub = self._stub
        if stub and stub.flow == packet.flow and stub.sequence + len(stub.data) == packet.sequence:
            packet, self._stub = replace(stub, data=stub.data + packet.data), None
        if packet.data.startswith(b"\x16") and len(packet.data) < _TLS_HELLO_BYTES:
            self._stub = packet
        return packet


def _is_near(packet: CapturedPacket, hello: CapturedPacket) -> bool:
    start = hello.sequence if packet.flow == hello.flow else hello.acknowledged
    return (packet.sequence - start) % 2**32 < MAX_KEPT_BYTES


def _description(packet: CapturedPacket) -> str:
    source, destination, over_udp = packet.flow
    name = read_client_hello(packet.data[25 if over_udp else 9 :], over_udp).server_name
    protocol, named = "DTLS" if over_udp else "TLS", f" ({name})" if name else ""
    return f"{protocol} from {source} to {destination}{named}, frame {packet.frame}"
