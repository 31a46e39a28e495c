"""TCP without losses. The round trip is 100 ms, and a full segment has 100 bytes."""

from collections import Counter

import pytest

from tests.transport.wire import over_tcp

AT_ONCE = {"quick_acks": 10_000}


def segments_by_round(wire):
    """How many data segments the client sent at each moment when it sent any."""
    return list(Counter(ms for ms, name in wire.log if name[0] == "C" and "+" in name).values())


def test_opens_exchanges_and_closes():
    wire = over_tcp(80, 60)
    assert wire.log == [
        (0, "C SYN"),
        (50, "S SYN"),
        (100, "C ack 1"),
        (100, "C 1+80"),
        (150, "S 1+60"),  # each reply carries the ACK that was being delayed
        (200, "C FIN"),
        (250, "S FIN"),
        (300, "C ack 62"),
    ]
    assert wire.arrived_ms == {0: 150, 1: 200}
    assert wire.end == (300, "closed")


def test_a_kept_connection_needs_no_set_up_and_rests_once_all_is_acknowledged():
    wire = over_tcp(80, 60, kept=True)
    assert wire.log == [(0, "C 1+80"), (50, "S 1+60"), (300, "C ack 61")]
    assert wire.end == (350, "closed")


def test_a_flight_is_cut_at_the_mss_and_arrives_with_its_last_byte():
    wire = over_tcp(1200, mss_bytes=536, stack={"initial_window_segments": 2})
    assert wire.sent_at(100) == ["C ack 1", "C 1+536", "C 537+536"]
    assert wire.sent_at(200) == ["C 1073+128"]
    assert wire.arrived_ms == {0: 250}


@pytest.mark.parametrize(
    ("stack", "server", "ip_version", "syn_bytes", "ack_bytes"),
    [
        ("linux", "linux", 4, 60, 52),
        ("linux", "linux", 6, 80, 72),
        ("lwip", "linux", 4, 44, 40),
        ("linux", "zephyr", 4, 60, 40),
        ("ns-3", "ns-3", 4, 56, 52),
    ],
)
def test_timestamps_cost_12_bytes_if_both_ends_offer_them(
    stack, server, ip_version, syn_bytes, ack_bytes
):
    packets = over_tcp(80, stack=stack, server=server, ip_version=ip_version).packets
    sizes_bytes = [packets[name].size_bytes for name in ("C SYN", "C ack 1", "C 1+80")]
    assert sizes_bytes == [syn_bytes, ack_bytes, ack_bytes + 80]


@pytest.mark.parametrize(
    ("stack", "mss_bytes", "segments"),
    [
        ("linux", 536, 10),
        ("zephyr", 536, 1),
        ("ns-3", 536, 1),
        ("lwip", 536, 2),  # its window is 4, but its send buffer holds 2
        ({"initial_window_bytes": 4380}, 536, 4),  # RFC 3390
        ({"initial_window_bytes": 4380}, 1460, 3),
        ({"initial_window_bytes": 4380}, 3000, 2),
    ],
)
def test_initial_window(stack, mss_bytes, segments):
    wire = over_tcp(20 * mss_bytes, stack=stack, server="linux", mss_bytes=mss_bytes)
    assert segments_by_round(wire)[0] == segments


def test_the_peers_receive_window_limits_every_round():
    wire = over_tcp(2000, stack="linux", server="lwip")
    assert segments_by_round(wire) == [4, 4, 4, 4, 4]


def test_slow_start_doubles_the_window_in_each_round_trip():
    wire = over_tcp(3100, stack={"initial_window_segments": 1, **AT_ONCE})
    assert segments_by_round(wire) == [1, 2, 4, 8, 16]


@pytest.mark.parametrize(("per_ack", "rounds"), [(1, [4, 6, 9]), (2, [4, 8, 16])])
def test_delayed_acks_slow_the_start_unless_bytes_are_counted(per_ack, rounds):
    wire = over_tcp(5000, stack={"slow_start_segments_per_ack": per_ack})
    assert segments_by_round(wire)[:3] == rounds


def test_congestion_avoidance_adds_about_a_segment_in_each_round_trip():
    # Each ACK adds 10000 // window: the rounds begin with 400, 492, 567, 649 and 735 bytes.
    wire = over_tcp(2600, stack={"initial_threshold_segments": 4, **AT_ONCE})
    assert segments_by_round(wire) == [4, 4, 5, 6, 7]


def test_every_second_segment_is_acknowledged_at_once_and_a_lone_one_late():
    wire = over_tcp(400, stack={"initial_window_segments": 1})
    assert wire.log[3:9] == [
        (100, "C 1+100"),
        (350, "S ack 101"),
        (400, "C 101+100"),
        (400, "C 201+100"),
        (450, "S ack 301"),
        (500, "C 301+100"),
    ]


@pytest.mark.parametrize(
    ("server", "delay_ms"), [("linux", 0), ("ns-3", 0), ("esp-idf", 100), ("zephyr", 100)]
)
def test_how_long_each_stack_holds_its_first_ack(server, delay_ms):
    wire = over_tcp(200, stack={"initial_window_segments": 1}, server=server)
    assert wire.times_ms("S ack 101") == [150 + delay_ms]


def test_linux_acknowledges_only_its_first_16_segments_singly():
    wire = over_tcp(2000, stack="linux")
    acks = [int(name[6:]) // 100 for _, name in wire.log if name.startswith("S ack")]
    assert acks == [*range(1, 17), 18, 20]


def test_zephyrs_timer_never_learns_a_long_round_trip():
    wire = over_tcp(100, stack="zephyr", server="linux", delay_ms=500)
    assert wire.times_ms("C SYN") == [0, 250, 625]
    assert wire.times_ms("C 1+100") == [1000, 1250, 1625]
