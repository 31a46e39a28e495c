"""TCP with scripted losses. The round trip is 100 ms, and a full segment has 100 bytes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.transport.wire import over_tcp

TEN_AT_ONCE = {"initial_window_segments": 10, "quick_acks": 10_000}


def test_a_lost_syn_is_resent_and_leaves_data_a_timeout_of_3_s():
    wire = over_tcp(80, lose=["C SYN", "C 1+80"])
    assert wire.resent() == [(1000, "C SYN'"), (4100, "C 1+80'")]  # RFC 6298 5.7
    assert wire.arrived_ms == {0: 4150}


def test_timestamps_measure_the_round_trip_of_a_resent_syn():
    wire = over_tcp(80, stack="linux", lose=["C SYN", "C 1+80"])
    assert wire.times_ms("C 1+80") == [1100, 1400]  # 100 + 4 x 50


def test_a_lost_syn_ack_is_resent_by_the_servers_timer():
    wire = over_tcp(80, stack="lwip", server="linux", lose=["S SYN"])
    assert wire.resent() == [(1050, "S SYN'")]
    assert wire.arrived_ms == {0: 1150}


def test_a_syn_ack_that_answers_a_second_syn_gives_no_round_trip_time():
    wire = over_tcp(80, 60, stack="linux", server="lwip", lose=["S SYN", "S 1+60"])
    assert wire.times_ms("S SYN") == [50, 1050]
    assert wire.times_ms("S 1+60") == [1150, 4150]  # Karn's rule, so lwIP's 3 s


def test_data_stand_in_for_the_lost_last_ack_of_the_set_up():
    wire = over_tcp(80, 60, lose=["C ack 1"])
    assert (wire.resent(), wire.arrived_ms) == ([], {0: 150, 1: 200})


@pytest.mark.parametrize(
    ("stack", "sent_s", "gives_up_s"),
    [
        ("linux", [0, 1, 3, 7, 15, 31, 63], 127),
        ("lwip", [0, 3, 6, 9, 12, 15, 18], 21),
        ("zephyr", [0, 0.2, 0.6, 1.4, 3, 6.2, 12.6, 25.4, 51, 102.2], 204.6),
        ("ns-3", [0, 3, 9, 21, 45, 93], 153),
    ],
)
def test_when_each_stack_gives_up_connecting(stack, sent_s, gives_up_s):
    wire = over_tcp(80, stack=stack, dead_from_ms=0)
    assert [time_ms / 1000 for time_ms in wire.times_ms("C SYN")] == sent_s
    assert wire.end == (gives_up_s * 1000, "tcp_connect_timeout")


def test_a_linux_server_gives_up_after_five_more_syn_acks():
    wire = over_tcp(80, stack="linux", dead_from_ms=50)
    assert wire.times_ms("S SYN") == [50, 1050, 3050, 7050, 15_050, 31_050]
    assert wire.end == (63_050, "tcp_connect_timeout")


@pytest.mark.parametrize(
    ("stack", "waits_ms"),
    [
        ("linux", [300 * 2**n for n in range(9)] + [120_000] * 7),
        ("lwip", [600 * 2**n for n in range(10)] + [384_000] * 3),
        ("zephyr", [200 * 2**n for n in range(10)]),
    ],
)
def test_when_each_stack_gives_up_on_data(stack, waits_ms):
    copies = ["C 1+80"] + ["C 1+80'"] * (len(waits_ms) - 1)
    wire = over_tcp(80, stack=stack, server="linux", lose=copies)
    assert wire.times_ms("C 1+80") == [100 + sum(waits_ms[:n]) for n in range(len(waits_ms))]
    assert wire.end == (100 + sum(waits_ms), "tcp_timeout")


def test_a_timeout_starts_again_from_one_segment():
    lost = ["C 1+100", "C 101+100", "C 201+100", "C 301+100"]
    wire = over_tcp(400, stack={"quick_acks": 100}, lose=lost)
    assert wire.resent() == [
        (1100, "C 1+100'"),
        (1200, "C 101+100'"),
        (1200, "C 201+100'"),
        (1300, "C 301+100'"),
    ]


def test_three_duplicate_acks_resend_the_hole_and_nothing_else():
    wire = over_tcp(500, stack=TEN_AT_ONCE, lose=["C 101+100"])
    assert wire.sent_at(150) == ["S ack 101"] * 4
    assert wire.resent() == [(200, "C 101+100'")]
    assert wire.arrived_ms == {0: 250}


def test_two_duplicate_acks_leave_the_hole_to_the_timer():
    wire = over_tcp(400, stack=TEN_AT_ONCE, lose=["C 101+100"])
    assert wire.resent() == [(1200, "C 101+100'")]


def test_a_gap_and_its_filling_are_acknowledged_without_delay():
    wire = over_tcp(400, 10, lose=["C 1+100"])
    assert wire.sent_at(150) == ["S ack 1"] * 3
    assert wire.sent_at(250) == ["S ack 401", "S 1+10"]


def test_fast_recovery_halves_the_window_without_the_segments_that_duplicates_let_in():
    wire = over_tcp(3000, stack=TEN_AT_ONCE, lose=["C 1+100"])
    # Two by limited transmit, the hole, and then new data once 500 + 100 a duplicate passes 1200.
    assert wire.sent_at(200) == ["C 1001+100", "C 1101+100", "C 1+100'", "C 1201+100", "C 1301+100"]


def test_a_partial_ack_resends_the_next_hole_and_keeps_data_flowing():
    wire = over_tcp(3000, stack=TEN_AT_ONCE, lose=["C 1+100", "C 201+100"])
    assert wire.resent() == [(200, "C 1+100'"), (300, "C 201+100'")]
    # RFC 6582 3.2: ten duplicates have made the window 1500. It loses 200, and gets 100 back.
    assert wire.sent_at(300)[2:] == ["C 201+100'", "C 1501+100", "C 1601+100"]


def test_a_lost_ack_is_made_good_by_the_next():
    wire = over_tcp(300, stack=TEN_AT_ONCE, lose=["S ack 101", "S ack 201"])
    assert wire.resent() == []


@pytest.mark.parametrize(("undoes", "resent"), [(True, 1), (False, 10)])
def test_timestamps_show_that_a_timeout_was_needless(undoes, resent):
    stack = {**TEN_AT_ONCE, "timestamps": True, "undoes_needless_timeouts": undoes}
    wire = over_tcp(1000, 10, stack=stack, delay_ms=lambda now_ms: 1500 if now_ms == 100 else 50)
    assert len([name for _, name in wire.resent() if name[0] == "C"]) == resent


def test_linux_does_not_take_the_answers_to_its_syn_acks_for_a_loss():
    # As after slow random access: four SYNs arrive in a row, and each gets a SYN-ACK.
    delays_ms = {0: 8000, 1000: 7010, 3000: 5020, 7000: 1030}
    wire = over_tcp(80, 2000, stack="linux", delay_ms=lambda now_ms: delays_ms.get(now_ms, 50))
    assert wire.times_ms("S SYN") == [8000, 8010, 8020, 8030]
    assert [name for _, name in wire.resent() if "SYN" not in name] == []


def test_a_kept_connection_does_not_rest_before_its_last_ack_has_arrived():
    wire = over_tcp(80, 60, kept=True, lose=["C ack 61"])
    assert wire.resent() == [(3050, "S 1+60'")]
    assert wire.end == (3150, "closed")


def test_a_lost_fin_is_resent():
    wire = over_tcp(80, 60, lose=["C FIN"])
    assert wire.times_ms("C FIN") == [200, 1200]
    assert wire.end == (1300, "closed")


def test_the_servers_lost_fin_is_resent():
    wire = over_tcp(80, 60, lose=["S FIN"])
    assert wire.log[6:] == [
        (250, "S FIN"),
        (1200, "C FIN'"),
        (1250, "S FIN'"),
        (1250, "S ack 82"),
        (1300, "C ack 62"),
    ]


def test_the_device_does_not_stay_up_for_a_lost_last_ack():
    assert over_tcp(80, 60, lose=["C ack 62"]).end == (300, "closed")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(1, 1500), min_size=1, max_size=4),
    st.sampled_from(["linux", "lwip", "zephyr", "ns-3"]),
    st.lists(st.integers(1, 3000), min_size=1),
)
def test_delays_alone_never_break_a_connection(flights_bytes, stack, delays_ms):
    wire = over_tcp(
        *flights_bytes, stack=stack, delay_ms=lambda now: delays_ms[int(now) % len(delays_ms)]
    )
    assert list(wire.arrived_ms) == list(range(len(flights_bytes)))
    assert wire.end[1] == "closed"
