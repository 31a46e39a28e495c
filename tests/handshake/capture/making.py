"""Makes captures for the tests: real packets in other wrappings, and conversations from sizes.

Those in files/ are real stacks on loopback, taken with tcpdump and dumpcap: OpenSSL's s_client and
s_server, unless the name says otherwise. Those that are not named after a stack or a version are
put together from sizes.
"""

import random
import struct
from pathlib import Path

import dpkt

CAPTURES = Path(__file__).parent / "files"
CLIENT, SERVER = bytes([10, 0, 0, 1]), bytes([10, 0, 0, 2])


def ip_packets(name):
    with (CAPTURES / name).open("rb") as file:
        return [frame[14:] for _, frame in dpkt.pcap.UniversalReader(file)]


def pcap(frames, link_type=101, order="<", snapshot_bytes=1 << 18):
    parts = [struct.pack(f"{order}IHH8xII", 0xA1B2C3D4, 2, 4, snapshot_bytes, link_type)]
    for frame in frames:
        saved = frame[:snapshot_bytes]
        parts.append(struct.pack(f"{order}8xII", len(saved), len(frame)) + saved)
    return b"".join(parts)


def block(order, kind, body):
    body += bytes(-len(body) % 4)
    size = struct.pack(f"{order}I", len(body) + 12)
    return struct.pack(f"{order}I", kind) + size + body + size


def section(order, link_types):
    header = block(order, 0x0A0D0D0A, struct.pack(f"{order}IHHq", 0x1A2B3C4D, 1, 0, -1))
    return header + b"".join(block(order, 1, struct.pack(f"{order}H6x", t)) for t in link_types)


def packet_block(order, interface, frame):
    return block(order, 6, struct.pack(f"{order}I8xII", interface, len(frame), len(frame)) + frame)


def as_ipv6(packet):
    ip = dpkt.ip.IP(packet)
    payload = bytes(ip.data)
    header = struct.pack("!IHBB", 6 << 28, len(payload), ip.p, 64)
    return header + ip.src.rjust(16, b"\0") + ip.dst.rjust(16, b"\0") + payload


def fragments(packet, size_bytes, name):
    is_ipv6 = packet[0] >> 4 == 6
    payload = packet[40 if is_ipv6 else 20 :]
    for at in range(0, len(payload), size_bytes):
        piece, more = payload[at : at + size_bytes], at + size_bytes < len(payload)
        if is_ipv6:
            header = packet[:4] + struct.pack("!HB", 8 + len(piece), 44) + packet[7:40]
            yield header + struct.pack("!BxHI", packet[6], at | more, name) + piece
        else:
            numbers = struct.pack("!HHH", 20 + len(piece), name, more << 13 | at // 8)
            yield packet[:2] + numbers + packet[8:20] + piece


def between(from_client, inner, port):
    inner.sport, inner.dport = (port, 443) if from_client else (443, port)
    source, destination = (CLIENT, SERVER) if from_client else (SERVER, CLIENT)
    protocol = 6 if isinstance(inner, dpkt.tcp.TCP) else 17
    return bytes(dpkt.ip.IP(src=source, dst=destination, p=protocol, data=inner))


def segments(turns, size_bytes=1400, port=50_000, start=1000):
    """TCP packets for the bytes of alternating turns, the client's first."""
    sent, packets = [start, start], []
    for index, data in enumerate(turns):
        side = index % 2
        for at in range(0, len(data), size_bytes):
            piece = data[at : at + size_bytes]
            tcp = dpkt.tcp.TCP(seq=sent[side] % 2**32, ack=sent[1 - side] % 2**32, flags=16, sum=1)
            tcp.data = piece
            packets.append(between(side == 0, tcp, port))
            sent[side] += len(piece)
    return packets


def datagram(from_client, data):
    return between(from_client, dpkt.udp.UDP(data=data, ulen=8 + len(data)), 50_000)


def addressed_as(packet, header, body_bytes):
    """A datagram between the same ports as `packet`, with one DTLS record."""
    ip = dpkt.ip.IP(packet)
    ip.data.data = header + body_bytes.to_bytes(2) + bytes(body_bytes)
    return bytes(ip)


def inside_ip(protocol, data):
    return bytes(dpkt.ip.IP(src=CLIENT, dst=SERVER, p=protocol, data=data))


def tunnel(port, data):
    return inside_ip(17, struct.pack("!HHH2x", 40_000, port, 8 + len(data)) + data)


def turns_of(name):
    """The TCP payload of a capture, as alternating turns."""
    turns, last_port = [], None
    for tcp in (dpkt.ip.IP(packet).data for packet in ip_packets(name)):
        if tcp.data:
            turns += [b""] * (tcp.sport != last_port)
            turns[-1] += tcp.data
            last_port = tcp.sport
    return turns


def encrypted(*sizes_bytes):
    filler = random.Random(sum(sizes_bytes))
    return b"".join(
        b"\x17\x03\x03" + (size - 5).to_bytes(2) + filler.randbytes(size - 5)
        for size in sizes_bytes
    )
