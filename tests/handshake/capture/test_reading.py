import gzip
import random
import struct
from pathlib import Path

import pytest

from nbsim.core.steps import Side
from nbsim.handshake.capture import read_capture
from tests.handshake.capture import making
from tests.handshake.capture.making import CAPTURES, encrypted, ip_packets, pcap, segments

PUBLIC = Path(__file__).parents[4] / "shared" / "tls" / "captures" / "public"
FAULTY = PUBLIC.parents[2] / "faults" / "public"

# As measured by a relay between the two ends, with the session's keys.
OWN = {
    "tls13-mlkem512-mldsa44.pcap": ("tls1.3", [935, 11593, 64, 478]),
    "tls13-default-p256.pcapng": ("tls1.3", [1554, 2420, 80, 510]),
    "tls13-long-chain-mldsa87.pcapng": ("tls1.3", [1703, 29159, 80, 510]),
    "tls13-hrr-mlkem768.pcap": ("tls1.3", [169, 99, 1327, 11907, 58, 478]),
    "tls13-0rtt-mlkem768.pcapng": ("tls1.3", [1530, 1285, 84, 87]),
    "tls12-ecdhe-rsa.pcap": ("tls1.2", [91, 2181, 126, 242]),
    "dtls12-ecdhe-ecdsa.pcap": ("dtls1.2", [104, 48, 124, 1322, 158, 67]),
}
TLS13, TLS12, DTLS = (
    "tls13-mlkem512-mldsa44.pcap",
    "tls12-ecdhe-rsa.pcap",
    "dtls12-ecdhe-ecdsa.pcap",
)


def flights(captured):
    return [step.size_bytes for step in captured.exchange.steps]


@pytest.mark.parametrize("name", OWN)
def test_real_captures(name):
    captured = read_capture(CAPTURES / name)
    assert (captured.protocol, flights(captured)) == OWN[name]
    assert any("assumed" in note for note in captured.notes) == (captured.protocol == "tls1.3")


# Each with the size of the client's and the server's record for 100 bytes of data. The first six
# are as a relay measured them, and the others as Wireshark shows them.
OTHERS = {
    "mbedtls-dtls12-lean-psk-ccm8-cid": ([102, 60, 134, 142, 119, 67], [147, 129]),
    "wolfssl-dtls13-lean-p256": ([208, 144, 281, 1355, 58, 314, 32], [114, 114]),
    "wolfssl-dtls13-lean-psk-ke-ccm8-cid": ([223, 144, 296, 174, 64, 32], [120, 114]),
    "wolfssl-dtls13-lean-mlkem512-mldsa44": ([943, 144, 1016, 11837, 66, 330, 40], [122, 122]),
    "wolfssl-dtls13-lean-x25519mlkem768-p256": ([1359, 144, 1457, 2414, 66, 330, 40], [122, 122]),
    "wolfssl-tls13-extended-p256-go": ([1462, 2519, 58], [122, 122]),
    "mbedtls-tls13-openssl": ([456, 1009, 75, 478], [133, 122]),
    "mbedtls-tls13-mutual": ([456, 1070, 837], [133, 133]),
    "mbedtls-tls12-openssl": ([340, 834, 85, 234], [121, 121]),
    "tls12-renegotiation": ([193, 834, 93, 242], [129, 129]),
    "tls13-draft": ([101, 787, 58], [122, 122]),
    "capwap": ([67, 88, 102, 67], [129, 129]),
    **dict.fromkeys(
        ("gtp-u", "ppp", "proxy-header", "renegotiation"), ([50, 56, 70, 51], [129, 129])
    ),
}


@pytest.mark.parametrize("name", OTHERS)
def test_other_stacks_and_places(name):
    captured = read_capture(CAPTURES / f"{name}.pcap")
    data_bytes = [captured.framings[side].record("data", 100).size_bytes for side in Side]
    assert (flights(captured), data_bytes) == OTHERS[name]
    assert any("renegotiates" in note for note in captured.notes) == ("renegotiation" in name)
    assert not any("resends" in note for note in captured.notes)


@pytest.mark.parametrize("name", [name for name in OTHERS if "dtls13" in name])
def test_a_dtls13_flight_that_is_sent_twice_counts_once(read, name):
    packets = ip_packets(f"{name}.pcap")
    ports = [packet[20:22] for packet in packets]
    end = next(at for at in range(4, len(ports)) if ports[at - 1] != ports[0] == ports[at])
    start = max(at for at in range(end) if ports[at] == ports[0]) + 1
    # Under the encryption, a resent record has another number and so other bytes.
    again = [
        packet[:-1] + bytes([packet[-1] ^ (packet[28] != 22)]) for packet in packets[start:end]
    ]
    assert flights(read(pcap(packets[:end] + again + packets[end:]))) == OTHERS[name][0]


def test_a_dtls_renegotiation_is_no_part_of_finished(read):
    def later(from_client, content_type, size_bytes):
        header = bytes([content_type, 0xFE, 0xFD, 0, 1, 0, 0, 0, 0, 0, 9])
        return making.addressed_as(packets[not from_client], header, size_bytes)

    packets = ip_packets(DTLS)
    again = [later(False, 22, 28), later(True, 22, 150), later(False, 22, 900), later(True, 20, 17)]
    captured = read(pcap(packets[:7] + again))
    assert flights(captured) == OWN[DTLS][1]
    assert "renegotiates" in captured.notes[0]


def test_padding_that_a_router_counted_into_an_ack_is_no_data(read):
    turns = making.turns_of(TLS12)
    padded = segments([*turns[:3], bytes(6)])
    assert flights(read(pcap(padded + segments(turns)))) == OWN[TLS12][1]


@pytest.mark.parametrize("size_bytes", [1400, 28], ids=["with the hello", "alone"])
def test_the_binary_header_of_a_load_balancer(read, size_bytes):
    hello, *rest = making.turns_of(TLS12)
    header = b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c" + bytes(12)
    assert flights(read(pcap(segments([header + hello, *rest], size_bytes)))) == OWN[TLS12][1]


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public captures are not beside the checkout")
@pytest.mark.parametrize(
    ("name", "connection", "protocol", "expected"),
    [
        ("illustrated-tls13.pcap", None, "tls1.3", [253, 1361, 80, 478]),
        ("illustrated-tls13-archive.pcap", None, "tls1.3", [207, 1279, 64, 386]),
        ("illustrated-tls12.pcap", None, "tls1.2", [170, 1188, 117, 75]),
        ("illustrated-dtls.pcap", None, "dtls1.3", [170, 1371, 66, 40]),
        ("pcapplusplus-tls.pcap", 1, "tls1.2", [163, 830, 186, 238]),
        ("pcapplusplus-tls.pcap", 3, "tls1.3", [517, 2683, 64]),
        (FAULTY / "zeek-tls13-draft23.pcap", None, "tls1.3", [517, 2972, 64, 243]),
        (FAULTY / "zeek-pppoe-over-qinq.pcap", None, "tls1.2", [517, 3336, 318, 51]),
    ],
)
def test_captures_of_other_stacks(name, connection, protocol, expected):
    captured = read_capture(PUBLIC / name, connection)
    assert (captured.protocol, flights(captured)) == (protocol, expected)


def test_the_steps_of_dtls():
    exchange = read_capture(CAPTURES / DTLS).exchange
    reply = exchange.steps[3]
    assert (exchange.transport, exchange.accepted_step, exchange.ready_step) == ("udp", 4, 5)
    assert (reply.sender, reply.waits_for, reply.datagrams_bytes) == (Side.SERVER, 2, (1172, 150))
    assert [record.size_bytes for record in reply.records] == [112, 991, 69, 125, 25]
    names = ["ServerHello", "Certificate", "ServerKeyExchange", "ServerHelloDone"]
    assert [message.name for message in reply.messages] == names
    assert [bool(step.resend) for step in exchange.steps] == [True, False, True, True, True, False]


def test_with_early_data_the_client_is_ready_at_once():
    exchange = read_capture(CAPTURES / "tls13-0rtt-mlkem768.pcapng").exchange
    assert (exchange.ready_step, exchange.accepted_step) == (0, 2)
    assert exchange.steps[0].messages[-1].payload_bytes == 100


def ether_type(packet):
    return b"\x86\xdd" if packet[0] >> 4 == 6 else b"\x08\x00"


def ppp_protocol(packet):
    return b"\x57" if packet[0] >> 4 == 6 else b"\x21"


GTP_WITH_EXTENSION = b"\x34\xff" + bytes(9) + b"\x85\1\x10\x09\0"
LINKS = {
    "Ethernet, padded": (1, lambda ip: (bytes(12) + ether_type(ip) + ip).ljust(90, b"\0")),
    "VLAN": (1, lambda ip: bytes(12) + b"\x81\x00\x00\x07" + ether_type(ip) + ip),
    "two VLANs": (1, lambda ip: bytes(12) + b"\x88\xa8\0\1\x81\x00\0\2" + ether_type(ip) + ip),
    "cooked": (113, lambda ip: bytes(14) + ether_type(ip) + ip),
    "cooked, VLAN": (113, lambda ip: bytes(14) + b"\x81\x00\x00\x07" + ether_type(ip) + ip),
    "cooked 2": (276, lambda ip: ether_type(ip) + bytes(18) + ip),
    "loopback": (0, lambda ip: b"\x1e\0\0\0" + ip),
    "OpenBSD loopback": (108, lambda ip: b"\0\0\0\2" + ip),
    "raw": (101, bytes),
    "PPP, compressed": (9, lambda ip: ppp_protocol(ip) + ip),
    "PPP in HDLC, checksum": (50, lambda ip: b"\xff\3\0" + ppp_protocol(ip) + ip + b"ok"),
    "PPP, direction": (204, lambda ip: b"\1\0" + ppp_protocol(ip) + ip),
    "GTP-U, numbered": (101, lambda ip: making.tunnel(2152, b"\x32\xff" + bytes(10) + ip)),
    "GTP-U of 5G": (101, lambda ip: making.tunnel(2152, GTP_WITH_EXTENSION + ip)),
    "VXLAN": (101, lambda ip: making.tunnel(4789, b"\x08" + bytes(19) + ether_type(ip) + ip)),
    "Geneve": (101, lambda ip: making.tunnel(6081, b"\2\0" + ether_type(ip) + bytes(12) + ip)),
    "GRE": (101, lambda ip: making.inside_ip(47, bytes(2) + ether_type(ip) + ip)),
    "IP in IP": (101, lambda ip: making.inside_ip(41 if ip[0] >> 4 == 6 else 4, ip)),
}


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("version", [bytes, making.as_ipv6], ids=["IPv4", "IPv6"])
@pytest.mark.parametrize(("name", "order"), [(TLS12, "<"), (DTLS, ">")])
def test_every_link_type(read, link, version, name, order):
    link_type, wrap = LINKS[link]
    frames = [wrap(version(packet)) for packet in ip_packets(name)]
    assert flights(read(pcap(frames, link_type, order))) == OWN[name][1]


def test_pcapng_with_several_interfaces_sections_and_kinds_of_block(read):
    packets, cooked = ip_packets(TLS13), LINKS["cooked"][1]
    blocks = [making.section("<", [147, 101, 113]), making.packet_block("<", 0, b"unknown link")]
    blocks += [making.packet_block("<", 1, packet) for packet in packets[:10]]
    blocks += [making.packet_block("<", 2, cooked(packet)) for packet in packets[10:20]]
    blocks += [making.section(">", [101]), making.block(">", 0x0A, b"keys of some kind")]
    blocks += [making.block(">", 3, struct.pack(">I", len(each)) + each) for each in packets[20:]]
    assert flights(read(b"".join(blocks))) == OWN[TLS13][1]


def test_a_compressed_capture(read):
    assert flights(read(gzip.compress((CAPTURES / TLS13).read_bytes()))) == OWN[TLS13][1]


@pytest.mark.parametrize("name", [name for name in OWN if name != DTLS])
@pytest.mark.parametrize("seed", range(3))
def test_resent_reordered_and_recut_segments_across_the_wrap_of_the_numbers(read, name, seed):
    turns, start, chance = making.turns_of(name), 2**32 - 500, random.Random(seed)
    packets = []
    for count in range(1, len(turns) + 1):
        turn = [
            packet
            for size_bytes in (100, 333)
            for packet in segments(turns[:count], size_bytes, start=start)[
                len(segments(turns[: count - 1], size_bytes)) :
            ]
        ]
        chance.shuffle(turn)
        packets += turn + chance.sample(packets, min(3, len(packets)))
    assert flights(read(pcap(packets))) == OWN[name][1]


@pytest.mark.parametrize("size_bytes", [1, 5])
def test_segments_shorter_than_a_header(read, size_bytes):
    assert flights(read(pcap(segments(making.turns_of(TLS12), size_bytes)))) == OWN[TLS12][1]


def test_resent_and_reordered_datagrams(read):
    packets = ip_packets(DTLS)
    order = [0, 0, 1, 2, 1, 4, 2, 4, 3, 5, 3, 5, 6, 7, 6, 8, 9]
    assert flights(read(pcap(packets[index] for index in order))) == OWN[DTLS][1]


@pytest.mark.parametrize("version", [bytes, making.as_ipv6], ids=["IPv4", "IPv6"])
def test_ip_fragments_out_of_order(read, version):
    pieces = [
        piece
        for name, packet in enumerate(ip_packets(DTLS))
        for piece in reversed(list(making.fragments(version(packet), 96, name)))
    ]
    assert flights(read(pcap(pieces))) == OWN[DTLS][1]


HELLO, REPLY, FINISHED = making.turns_of(TLS13)[:3]


@pytest.mark.parametrize(
    ("with_reply", "with_finished", "later", "expected"),
    [
        ([], [], [[]], [64]),
        ([], [], [[], [122, 24], [24]], [64]),
        ([], [], [[239, 255], [122], [240]], [64, 494]),
        ([], [], [[239, 239, 60]], [64, 478]),
        ([], [], [[239], [122], [500]], [64, 239]),
        ([], [122], [[239, 239, 245]], [64, 478]),
        ([], [122], [[239, 62]], [64, 239]),
        ([], [122], [[500, 24]], [64]),
        ([], [122], [[16406, 16406, 900]], [64]),
        ([], [58], [[62], [24], [300]], [64]),
        ([62], [122], [[239, 239, 900]], [64, 478]),
    ],
)
def test_tickets_are_told_from_data(read, with_reply, with_finished, later, expected):
    turns = [HELLO, REPLY + encrypted(*with_reply), FINISHED + encrypted(*with_finished)]
    turns += [encrypted(*sizes_bytes) for sizes_bytes in later]
    assert flights(read(pcap(segments(turns)))) == [935, 11593, *expected]


def test_tickets_that_come_before_the_clients_answer_are_of_the_servers_flight(read):
    turns = [HELLO, REPLY + encrypted(239, 239), FINISHED + encrypted(122), encrypted(900)]
    assert flights(read(pcap(segments(turns)))) == [935, 11593 + 478, 64]


@pytest.mark.parametrize("answer", [[1009, 101, 58], [30, 58], [1124], [16406, 700]])
def test_a_client_that_authenticates(read, answer):
    turns = [HELLO, REPLY, encrypted(*answer, 122), encrypted(751, 751, 58), encrypted(58)]
    assert flights(read(pcap(segments(turns)))) == [935, 11593, sum(answer), 1502]


def test_dtls13_resends_show_only_by_their_sizes(read):
    def clear(kind, body):
        size = len(body).to_bytes(3)
        message = bytes([kind]) + size + bytes(5) + size + body
        return b"\x16\xfe\xfd" + bytes(8) + len(message).to_bytes(2) + message

    def protected(epoch, size_bytes):
        return bytes([0x2C | epoch, 0, 0, *(size_bytes - 5).to_bytes(2)]) + chance.randbytes(
            size_bytes - 5
        )

    def reply():
        middle = [protected(2, 600), protected(2, 600), protected(2, 200) + protected(2, 66)]
        return [(False, data) for data in (server_hello + protected(2, 36), *middle)]

    chance, start = random.Random(1), b"\xfe\xfd" + bytes(33)
    client_hello = clear(1, start + b"\0\0\2\x13\1\1\0")
    server_hello = clear(2, start + b"\x13\1\0\0\6\0\x2b\0\2\xfe\xfc")
    sent = [(True, client_hello), *reply()[:2], (True, protected(2, 40)), *reply()]
    sent += [(True, protected(2, 66)), (True, protected(2, 66)), (False, protected(3, 40))]
    captured = read(pcap(making.datagram(*each) for each in sent))
    assert flights(captured) == [67, 71 + 36 + 1200 + 266, 66, 40]
    assert "resends" in captured.notes[0]


def test_a_handshake_among_other_traffic(read):
    noise = segments([b"GET / HTTP/1.1\r\n\r\n", encrypted(900, 900)], port=1)
    quoted = ip_packets(TLS12)[3]
    icmp = quoted[:2] + (28 + len(quoted)).to_bytes(2) + bytes(5) + b"\1" + quoted[10:20]
    noise += [icmp + b"\3\4" + bytes(6) + quoted, b"", b"\x60", making.datagram(True, b"\x16")]
    frames = [frame for packet in ip_packets(TLS13) for frame in (*noise, packet)]
    assert flights(read(pcap(frames))) == OWN[TLS13][1]


@pytest.mark.parametrize("second_port", [50_001, 50_000], ids=["side by side", "ports reused"])
def test_a_number_picks_one_connection(read, second_port):
    first = segments(making.turns_of(TLS13))
    second = segments(making.turns_of(TLS12), port=second_port)
    at = len(first) if second_port == 50_000 else 3
    content = pcap(first[:at] + second + first[at:])
    assert [flights(read(content, number)) for number in (1, 2)] == [OWN[TLS13][1], OWN[TLS12][1]]
