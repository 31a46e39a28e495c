"""Real IP packets, and what their TCP headers say: which are resent, and when all is over."""

from dataclasses import dataclass

import dpkt

from nbsim.core.link import Packet
from nbsim.core.steps import Side

_SEQUENCE_SPACE = 1 << 32

_Ports = tuple[int, int]
"""The device's, then the server's."""


@dataclass(slots=True, eq=False)
class RealPacket(Packet):
    """A link reads only its size, so the bytes cross unchanged."""

    content: bytes
    tcp: dpkt.tcp.TCP | None


def destination(content: bytes) -> bytes:
    return content[16:20] if content[0] >> 4 == 4 else content[24:40]


class Flows:
    """One device's TCP connections."""

    def __init__(self) -> None:
        self._highest: dict[tuple[_Ports, Side], int] = {}
        self._awaited: dict[tuple[_Ports, Side], int | None] = {}
        """The ACK that each side's FIN needs. None while the device has yet to send its FIN."""
        self._finished: set[tuple[_Ports, Side]] = set()

    @property
    def are_open(self) -> bool:
        """A server that keeps its half open is not waited for."""
        return not self._awaited.keys() <= self._finished

    def sent(self, sender: Side, content: bytes) -> RealPacket:
        try:
            inner = (dpkt.ip.IP if content[0] >> 4 == 4 else dpkt.ip6.IP6)(content).data
        except dpkt.Error:  # a raw socket may send anything
            inner = b""
        payload_bytes = len(getattr(inner, "data", inner))
        if not isinstance(inner, dpkt.tcp.TCP):
            return RealPacket(len(content), payload_bytes, False, content, None)
        flow, flags = (_ports(sender, inner), sender), inner.flags
        length = payload_bytes + bool(flags & (dpkt.tcp.TH_SYN | dpkt.tcp.TH_FIN))
        end = (inner.seq + length) % _SEQUENCE_SPACE
        resent = bool(length) and flow in self._highest and _reaches(self._highest[flow], end)
        if length and not resent:
            self._highest[flow] = end
        if flags & dpkt.tcp.TH_FIN:
            self._awaited[flow] = end
        return RealPacket(len(content), payload_bytes, resent, content, inner)

    def seen_at_device(self, sender: Side, packet: RealPacket) -> None:
        """As it leaves the device, or arrives there."""
        if (tcp := packet.tcp) is None:
            return
        ports = _ports(sender, tcp)
        if tcp.flags & dpkt.tcp.TH_SYN and tcp.flags & dpkt.tcp.TH_ACK:
            self._awaited.setdefault((ports, Side.CLIENT), None)
        if tcp.flags & dpkt.tcp.TH_RST:
            self._finished |= {(ports, side) for side in Side}
        awaited = self._awaited.get((ports, sender.peer))
        if awaited is not None and _reaches(tcp.ack, awaited):
            self._finished.add((ports, sender.peer))


def _ports(sender: Side, tcp: dpkt.tcp.TCP) -> _Ports:
    return (tcp.sport, tcp.dport) if sender is Side.CLIENT else (tcp.dport, tcp.sport)


def _reaches(sequence: int, other: int) -> bool:
    """At or past it, in numbers that wrap around (RFC 9293 3.4)."""
    return (sequence - other) % _SEQUENCE_SPACE < _SEQUENCE_SPACE // 2
