"""From frames to the TCP segments and UDP datagrams in them."""

import ipaddress
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import dpkt

from nbsim.handshake.capture.files import FileEndsEarly, Frame, read_frames

_MAX_UNFINISHED_DATAGRAMS = 64
_MAX_FRAGMENTS = 128


class Address(NamedTuple):
    host: bytes
    port: int

    def __str__(self) -> str:
        host = ipaddress.ip_address(self.host)
        return f"{host}:{self.port}" if host.version == 4 else f"[{host}]:{self.port}"


class Flow(NamedTuple):
    source: Address
    destination: Address
    over_udp: bool

    def reversed(self) -> "Flow":
        return Flow(self.destination, self.source, self.over_udp)


@dataclass(frozen=True, slots=True)
class CapturedPacket:
    frame: int
    """Counted from 1, as in Wireshark."""
    flow: Flow
    data: bytes
    clipped: bool
    """Only the start of its frame was saved."""
    sequence: int = 0
    """That of the first byte of `data`."""
    acknowledged: int = 0
    closes: bool = False


def _bare_ip(data: bytes) -> Any:
    return dpkt.ip6.IP6(data) if data[0] >> 4 == 6 else dpkt.ip.IP(data)


def _tagged(ether_type: bytes, rest: bytes) -> Any:
    """Linux may keep a VLAN tag behind its own header, where only Ethernet's decoder looks."""
    return dpkt.ethernet.Ethernet(bytes(12) + ether_type + rest)


# By LINKTYPE number (tcpdump.org/linktypes.html). Some systems write 12 or 14 for raw IP.
_LINKS: dict[int, Callable[[bytes], Any]] = {
    1: dpkt.ethernet.Ethernet,
    113: lambda data: _tagged(data[14:16], data[16:]),  # Linux cooked
    276: lambda data: _tagged(data[:2], data[20:]),  # Linux cooked, version 2
    **dict.fromkeys((0, 108), lambda data: _bare_ip(data[4:])),  # loopback
    **dict.fromkeys((12, 14, 101, 228, 229), _bare_ip),
}


class PacketReader:
    """Goes through a file once, and remembers what stood in the way."""

    def __init__(self, path: Path) -> None:
        self.frame_count = 0
        self.ends_early = False
        self.has_clipped_frames = False
        self.unknown_link_type: int | None = None
        self._path = path
        self._fragments: OrderedDict[Any, dict[int, tuple[bytes, bool]]] = OrderedDict()

    def __iter__(self) -> Iterator[CapturedPacket]:
        try:
            for frame in read_frames(self._path):
                self.frame_count += 1
                if frame.link_type not in _LINKS:
                    self.unknown_link_type = frame.link_type
                elif packet := self._packet(frame):
                    yield packet
        except FileEndsEarly:
            self.ends_early = True

    def _packet(self, frame: Frame) -> CapturedPacket | None:
        clipped = len(frame.data) < frame.original_bytes
        self.has_clipped_frames |= clipped
        try:
            layer, ip = _LINKS[frame.link_type](frame.data), None
            while isinstance(layer, dpkt.Packet):
                if isinstance(layer, dpkt.ip.IP | dpkt.ip6.IP6):
                    ip, layer = layer, self._defragmented(layer)
                elif isinstance(layer, dpkt.tcp.TCP | dpkt.udp.UDP) and ip is not None:
                    return _transported(self.frame_count, ip, layer, clipped)
                else:  # An ICMP error quotes a packet, which is not sent again by that.
                    layer = layer.data if ip is None else None
        except Exception:  # dpkt meets odd frames with errors of many kinds, not only its own.
            return None
        return None

    def _defragmented(self, ip: Any) -> Any:
        """What an IP packet carries; None for a fragment that does not complete its datagram."""
        if isinstance(ip, dpkt.ip.IP):
            # dpkt leaves this offset in units of 8 bytes.
            name, offset, more = ip.id, 8 * ip.offset, ip.mf
        elif header := ip.extension_hdrs.get(dpkt.ip.IP_PROTO_FRAGMENT):
            name, offset, more = header.id, 8 * header.frag_off, header.m_flag
        else:
            return ip.data
        if not offset and not more:
            return ip.data
        key = ip.src, ip.dst, name
        pieces = self._fragments.setdefault(key, {})
        if len(pieces) < _MAX_FRAGMENTS:
            pieces[offset] = bytes(ip.data)[: 65_535 - offset], more
        if len(self._fragments) > _MAX_UNFINISHED_DATAGRAMS:
            self._fragments.popitem(last=False)
        whole = b""
        while more_to_come := pieces.get(len(whole)):
            data, more = more_to_come
            whole += data
            if not more or not data:
                del self._fragments[key]
                return ip.get_proto(ip.p)(whole)
        return None


def _transported(frame: int, ip: Any, layer: Any, clipped: bool) -> CapturedPacket:
    over_udp = isinstance(layer, dpkt.udp.UDP)
    flow = Flow(Address(ip.src, layer.sport), Address(ip.dst, layer.dport), over_udp)
    if over_udp:
        return CapturedPacket(frame, flow, layer.data, clipped)
    sequence = layer.seq + bool(layer.flags & dpkt.tcp.TH_SYN)
    closes = bool(layer.flags & (dpkt.tcp.TH_FIN | dpkt.tcp.TH_RST))
    return CapturedPacket(frame, flow, layer.data, clipped, sequence, layer.ack, closes)
