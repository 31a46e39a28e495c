import contextlib
import gzip
import random
import struct

import pytest

from nbsim.core.errors import InputError
from nbsim.handshake.capture import connections, read_capture
from nbsim.handshake.capture.packets import PacketReader
from tests.handshake.capture import making
from tests.handshake.capture.making import CAPTURES, encrypted, ip_packets, pcap, segments
from tests.handshake.capture.test_reading import DTLS, HELLO, OWN, REPLY, TLS12, TLS13, flights


def without(name, index):
    packets = ip_packets(name)
    return pcap(packets[:index] + packets[index + 1 :])


BAD = {
    "empty": (b"", "empty"),
    "text": (b"-----BEGIN CERTIFICATE-----\n", "not a capture"),
    "no packets": (pcap([]), "no handshake: none of its 0 packets"),
    "HTTP": (pcap(segments([b"GET / HTTP/1.1\r\n\r\n"])), "no handshake"),
    "starts late": (pcap(ip_packets(TLS13)[45:]), "no handshake"),
    "Wi-Fi": (pcap([bytes(99)], link_type=127), "link type 127"),
    "SSL 2": (pcap(segments([b"\x80\x1f\1\3\1\0\6\0\0\0\x10" + bytes(22)])), "form of SSL 2"),
    "DTLS 0x0100": (pcap([making.datagram(True, b"\x16\1" + bytes(99))]), "version 0x0100"),
    "QUIC": (pcap([making.datagram(True, b"\xc3\0\0\0\1\x08" + bytes(99))]), "1 has QUIC"),
    "another tunnel": (pcap([making.tunnel(9, ip_packets(TLS13)[3])]), "behind a header"),
    "draft 18": (pcap(segments([HELLO, REPLY[:9] + b"\x7f\x12" + REPLY[11:]])), "draft 18"),
    "half a header": (pcap([])[:10], "cut short"),
    "half a file": ((CAPTURES / TLS13).read_bytes()[:9000], "cut short.*ends inside a packet"),
    "half a gzip": (gzip.compress((CAPTURES / TLS13).read_bytes())[:9000], "cut short"),
    "stopped early": (pcap(ip_packets(TLS13)[:44]), "cut short.*before the client's Finished"),
    "one direction": (pcap(segments([HELLO])), "nothing from the server"),
    "snapshot length": (pcap(ip_packets(TLS13), snapshot_bytes=200), "cut short.*snapshot length"),
    "headers only": (pcap(ip_packets(TLS13), snapshot_bytes=54), "snapshot length"),
    "lost segment": (without(TLS13, 9), "packets from the server are missing"),
    "lost tickets": (without(TLS13, 47), "packets from the server are missing"),
    "lost fragment": (without(DTLS, 4), "packets from the server are missing"),
    "refused": (
        pcap(segments([HELLO, b"\x15\3\3\0\2\2\x28"])),
        "server sent the fatal alert 40 .handshake_failure",
    ),
    "broken off": (pcap(segments([HELLO, REPLY, encrypted(24)])), "client sent .* an alert"),
    "no Finished yet": (pcap(segments([HELLO, REPLY, encrypted(999)])), "the client's Finished"),
    "a 4 GB packet": (pcap([]) + struct.pack("<8xII", 2**32 - 1, 9), "damaged"),
    "no such interface": (making.section("<", []) + making.packet_block("<", 0, b""), "damaged"),
    "a block of no length": (making.section("<", [1]) + bytes(12), "damaged"),
}


@pytest.mark.parametrize("name", BAD)
def test_the_message_says_what_is_wrong(read, name):
    content, words = BAD[name]
    with pytest.raises(InputError, match=words) as caught:
        read(content)
    assert caught.value.keys == ("handshake.capture",)
    assert caught.value.place.origin.suffix == ".pcap"


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="cannot read the file"):
        read_capture(tmp_path / "gone.pcap")


@pytest.mark.parametrize("name", OWN)
def test_a_file_cut_inside_a_packet_is_read_right_or_refused(read, name):
    content, outcomes = pcap(ip_packets(name)), set()
    for count in range(len(ip_packets(name))):
        try:
            captured = read(content[: len(pcap(ip_packets(name)[:count])) + 30])
        except InputError as error:
            outcomes.add("refused")
            assert "cut short" in error.problem
        else:
            outcomes.add("read")
            assert flights(captured) == OWN[name][1]
            assert any("cut short" in note for note in captured.notes)
    assert outcomes == {"refused", "read"}


@pytest.mark.parametrize("name", [TLS12, DTLS, "tls13-0rtt-mlkem768.pcapng"])
def test_random_damage_never_crashes(read, name):
    chance, original = random.Random(name), (CAPTURES / name).read_bytes()
    refused = 0
    for _ in range(150):
        content = bytearray(original)
        for _ in range(chance.choice([3, 30])):
            content[chance.randrange(len(content))] = chance.choice([0, 1, 2, 20, 22, 23, 255])
        refused += 1
        with contextlib.suppress(InputError):
            assert all(flights(read(content)))
            refused -= 1
    assert 0 < refused < 150


def test_several_connections_are_listed(read):
    hello = making.turns_of("tls13-default-p256.pcapng")[0].replace(b".exam", b"\x1b[2J\n")
    content = pcap(packet for port in range(1, 31) for packet in segments([hello], 2000, port))
    with pytest.raises(InputError, match=r"30 connections.*handshake\.connection") as caught:
        read(content)
    lines = caught.value.problem.splitlines()
    assert lines[2] == "  2: TLS from 10.0.0.1:2 to 10.0.0.2:443 (iot?[2J?ple.org), frame 2"
    assert lines[21:] == ["  and 10 more"]
    with pytest.raises(InputError, match="no connection 31"):
        read(content, 31)


def test_only_the_start_of_a_long_connection_is_kept(read, tmp_path, monkeypatch):
    monkeypatch.setattr(connections, "MAX_KEPT_BYTES", 20_000)
    turns = [*making.turns_of(TLS13), encrypted(*[16_000] * 10)]
    assert flights(read(pcap(segments(turns)))) == OWN[TLS13][1]
    assert connections.search(PacketReader(tmp_path / "0.pcap"), None).chosen.kept_bytes < 22_000


def test_a_changed_file_is_read_again(tmp_path):
    for name in (TLS13, TLS12):
        (tmp_path / "today.pcap").write_bytes((CAPTURES / name).read_bytes())
        assert flights(read_capture(tmp_path / "today.pcap")) == OWN[name][1]
