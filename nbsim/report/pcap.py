"""One device's packets as a capture file, taken at the device."""

import struct
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import dpkt

from nbsim.core.clock import US_PER_MS, US_PER_S
from nbsim.core.errors import InputError, Place
from nbsim.core.link import Datagram, Packet, Segment
from nbsim.core.steps import Exchange, Side
from nbsim.core.trace import Event, PacketEvent
from nbsim.handshake.handshake import Handshake
from nbsim.report.pcap_payload import Payloads
from nbsim.study.folder import replacing

_RAW_IP = 101  # the link type
_SNAPSHOT_BYTES = 1 << 18
# Addresses for documentation: RFC 5737 and RFC 3849.
_IPV4 = {Side.CLIENT: bytes([192, 0, 2, 2]), Side.SERVER: bytes([198, 51, 100, 1])}
_IPV6 = {side: b"\x20\x01\x0d\xb8" + bytes(8) + address for side, address in _IPV4.items()}
_CLIENT_PORT = 49152
_HTTPS_PORT, _COAPS_PORT, _DISCARD_PORT = 443, 5684, 9
_IPV4_BYTES, _IPV6_BYTES, _TCP_BYTES, _UDP_BYTES = 20, 40, 20, 8
_DEFAULT_MSS_BYTES = 536  # RFC 9293, 3.7.1
_WINDOW_SCALE = b"\x01\x03\x03\x07"
_SACK_PERMITTED = b"\x01\x01\x04\x02"


def write_pcap(
    path: Path, events: Iterable[Event], handshake: Handshake, exchange: Exchange
) -> None:
    """`events` are one device's: its packets are shown when sent, the server's when they arrive."""
    seen = [
        event
        for event in events
        if isinstance(event, PacketEvent)
        and event.what == ("sent" if event.sender is Side.CLIENT else "arrived")
    ]
    wire = _Wire([event.packet for event in seen], Payloads(handshake, exchange))
    try:
        with replacing(path, "wb") as file:
            writer = dpkt.pcap.Writer(file, _SNAPSHOT_BYTES, _RAW_IP)
            for event in sorted(seen, key=lambda event: event.time_us):
                writer.writepkt(
                    wire.ip_packet(event.sender, event.packet), event.time_us / US_PER_S
                )
    except (OSError, ValueError) as error:  # ValueError: a path with no name, such as "."
        reason = error.strerror if isinstance(error, OSError) else "it is a folder"
        raise InputError(f"cannot write the capture: {reason}.", place=Place(path)) from None


class _Wire:
    def __init__(self, packets: Sequence[Packet], payloads: Payloads) -> None:
        self._payloads = payloads
        self._is_ipv6 = _is_ipv6(packets)
        self._mss_bytes = max((p.payload_bytes for p in packets), default=0) or _DEFAULT_MSS_BYTES

    def ip_packet(self, sender: Side, packet: Packet) -> Any:
        if isinstance(packet, Segment):
            inner, protocol = self._tcp(sender, packet), dpkt.ip.IP_PROTO_TCP
            tls_port = _HTTPS_PORT
        else:
            assert isinstance(packet, Datagram)
            data = self._payloads.datagram(packet)
            inner = dpkt.udp.UDP(ulen=_UDP_BYTES + len(data), data=data)
            protocol, tls_port = dpkt.ip.IP_PROTO_UDP, _COAPS_PORT
        server_port = tls_port if self._payloads.is_tls else _DISCARD_PORT
        ports = {Side.CLIENT: _CLIENT_PORT, Side.SERVER: server_port}
        inner.sport, inner.dport = ports[sender], ports[sender.peer]
        hosts = _IPV6 if self._is_ipv6 else _IPV4
        fields = {"src": hosts[sender], "dst": hosts[sender.peer], "p": protocol, "data": inner}
        if self._is_ipv6:
            return dpkt.ip6.IP6(nxt=protocol, plen=len(inner), hlim=64, **fields)
        return dpkt.ip.IP(**fields)

    def _tcp(self, sender: Side, segment: Segment) -> Any:
        ip_bytes = _IPV6_BYTES if self._is_ipv6 else _IPV4_BYTES
        options = self._options(segment, _header_bytes(segment) - ip_bytes - _TCP_BYTES)
        start = segment.sequence - 1  # The SYN takes the first number.
        return dpkt.tcp.TCP(
            seq=segment.sequence,
            ack=segment.acknowledged,
            flags=dpkt.tcp.TH_SYN * segment.syn
            | dpkt.tcp.TH_FIN * segment.fin
            | dpkt.tcp.TH_ACK * (segment.acknowledged > 0),
            off=(_TCP_BYTES + len(options)) // 4,
            opts=options,
            data=self._payloads.stream(sender)[start : start + segment.payload_bytes],
        )

    def _options(self, segment: Segment, size_bytes: int) -> bytes:
        """Usual options, as many as fill the header that the simulation counted."""
        stamps_ms = (time_us // US_PER_MS % 2**32 for time_us in (segment.sent_us, segment.echo_us))
        timestamps = struct.pack("!4sII", b"\x01\x01\x08\x0a", *stamps_ms)
        mss = struct.pack("!2sH", b"\x02\x04", self._mss_bytes)
        options = b""
        for option in (
            [mss, timestamps, _WINDOW_SCALE, _SACK_PERMITTED] if segment.syn else [timestamps]
        ):
            if len(options + option) <= size_bytes:
                options += option
        return options.ljust(-(-size_bytes // 4) * 4, b"\0")


def _header_bytes(packet: Packet) -> int:
    return packet.size_bytes - packet.payload_bytes


def _is_ipv6(packets: Sequence[Packet]) -> bool:
    """Only a SYN has options enough to blur the 20 bytes between the two versions."""
    for packet in packets:
        if not isinstance(packet, Segment):
            return _header_bytes(packet) == _IPV6_BYTES + _UDP_BYTES
        if not packet.syn:
            return _header_bytes(packet) >= _IPV6_BYTES + _TCP_BYTES
    return any(_header_bytes(packet) > _IPV6_BYTES + _TCP_BYTES for packet in packets)
