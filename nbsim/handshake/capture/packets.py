"""From frames to the TCP segments and UDP datagrams in them."""

import ipaddress
import re
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import dpkt

from nbsim.handshake.capture.files import FileEndsEarly, Frame, read_frames

_MAX_UNFINISHED_DATAGRAMS = 64
_MAX_FRAGMENTS = 128
_GTP_U, _VXLAN, _GENEVE, _CAPWAP = 2152, 4789, 6081, (5246, 5247)  # UDP ports
_ICMP = (dpkt.icmp.ICMP, dpkt.icmp6.ICMP6)
_PPP_IP = re.compile(rb"(?:\xff\x03)?\0?[\x21\x57]")  # RFC 1661, 6.5 and 6.6
_PROXY_1 = re.compile(rb"PROXY [ -~]{1,99}\r\n")
_PROXY_2 = b"\r\n\r\n\0\r\nQUIT\n"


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


def _ppp(data: bytes) -> Any:
    header = _PPP_IP.match(data)
    return header and _bare_ip(data[header.end() :])


def _tunnelled(udp: Any) -> Any:
    """The packet inside a tunnel of the mobile core or a cloud, if this datagram is of one."""
    data = udp.data
    if _GTP_U in (udp.sport, udp.dport) and data[0] >> 4 == 3 and data[1] == 0xFF:
        at = 12 if data[0] & 0x07 else 8  # TS 29.281, 5.1
        while data[0] & 0x04 and data[at - 1] and data[at]:  # extension headers
            at += 4 * data[at]
        return _bare_ip(data[at:])
    if udp.dport == _VXLAN and data[0] == 0x08:  # RFC 7348, 5
        return dpkt.ethernet.Ethernet(data[8:])
    if udp.dport == _GENEVE and data[2:4] in (b"\x08\x00", b"\x86\xdd", b"\x65\x58"):
        inner = data[8 + 4 * (data[0] & 0x3F) :]  # RFC 8926, 3.4
        return dpkt.ethernet.Ethernet(inner) if data[2] == 0x65 else _bare_ip(inner)
    return None


def _preamble_bytes(layer: Any) -> int:
    """What a load balancer's PROXY protocol, or CAPWAP (RFC 5415, 4.2), puts before the records."""
    data = layer.data
    if data.startswith(_PROXY_2):
        return 16 + int.from_bytes(data[14:16])
    if data.startswith(b"\1\0\0\0") and (layer.sport in _CAPWAP or layer.dport in _CAPWAP):
        return 4
    line = _PROXY_1.match(data)
    return line.end() if line else 0


# By LINKTYPE number (tcpdump.org/linktypes.html). Some systems write 12 or 14 for raw IP.
_LINKS: dict[int, Callable[[bytes], Any]] = {
    1: dpkt.ethernet.Ethernet,
    113: lambda data: _tagged(data[14:16], data[16:]),  # Linux cooked
    276: lambda data: _tagged(data[:2], data[20:]),  # Linux cooked, version 2
    **dict.fromkeys((9, 50), _ppp),
    204: lambda data: _ppp(data[1:]),  # after its direction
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
        self.path = path
        self._fragments: OrderedDict[Any, dict[int, tuple[bytes, bool]]] = OrderedDict()

    def __iter__(self) -> Iterator[CapturedPacket]:
        try:
            for frame in read_frames(self.path):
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
                elif isinstance(layer, dpkt.udp.UDP) and (inner := _tunnelled(layer)):
                    layer = inner
                elif isinstance(layer, dpkt.tcp.TCP | dpkt.udp.UDP) and ip is not None:
                    return _transported(self.frame_count, ip, layer, clipped)
                else:  # An ICMP error quotes a packet, which is not sent again by that.
                    layer = None if isinstance(layer, _ICMP) else layer.data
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
    skipped_bytes = _preamble_bytes(layer)
    data = layer.data[skipped_bytes:]
    if over_udp:
        return CapturedPacket(frame, flow, data, clipped)
    sequence = layer.seq + skipped_bytes + bool(layer.flags & dpkt.tcp.TH_SYN)
    closes = bool(layer.flags & (dpkt.tcp.TH_FIN | dpkt.tcp.TH_RST))
    return CapturedPacket(frame, flow, data, clipped, sequence, layer.ack, closes)
