"""TCP with scripted losses. The round trip is 100 ms, and a full segment has 100 bytes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.transport.wire import over_tcp

STACKS = ["linux", "lwip", "esp-idf", "zephyr", "ns-3"]
TEN_AT_ONCE = {"initial_window_segments": 10, "quick_acks": 10_000}


def test_a_lost_syn_is_resent_and_leaves_data_a_timeout_of_3_s():
    wire = over_tcp(80, lose=["C SYN", "C 1+80"])
    assert wire.resent() == [(1000, "C SYN'"), (4100, "C 1+80'")]  # RFC 6298 5.7
    assert wire.arrived_ms == {0: 4150}


def test_timestamps_measure_the_round_trip_of_a_resent_syn():
    stack = {"timestamps": True, "measures_resent_segments": True, "min_rto_s": 0.2}
    wire = over_tcp(80, stack=stack, lose=["C SYN", "C 1+80"])
    assert wire.times_ms("C 1+80") == [1100, 1400]  # 100 + 4 x 50


def test_a_lost_syn_ack_is_resent_by_the_servers_timer():
    wire = over_tcp(80, stack="lwip", server={}, lose=["S SYN"])
    assert wire.resent() == [(1050, "S SYN'")]
    assert wire.arrived_ms == {0: 1150}


def test_a_syn_ack_that_answers_a_second_syn_gives_no_round_trip_time():
    wire = over_tcp(80, 60, server={"initial_rto_s": 3}, lose=["S SYN", "S 1+60"])
    assert wire.times_ms("S SYN") == [50, 1050]
    assert wire.times_ms("S 1+60") == [1150, 4150]  # Karn's rule, and so 3 s


def test_data_stand_in_for_the_lost_last_ack_of_the_set_up():
    wire = over_tcp(80, 60, lose=["C ack 1"])
    assert (wire.resent(), wire.arrived_ms) == ([], {0: 150, 1: 200})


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


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(1, 1500), min_size=1, max_size=4),
    st.sampled_from(STACKS),
    st.sampled_from(STACKS),
    st.lists(st.integers(1, 3000), min_size=1),
)
def test_delays_alone_never_break_a_connection(flights_bytes, stack, server, delays_ms):
    def delay_ms(now_ms):  # Zephyr has only 3 s to connect
        return min(delays_ms[int(now_ms) % len(delays_ms)], 1000 if now_ms < 3000 else 3000)

    wire = over_tcp(*flights_bytes, stack=stack, server=server, delay_ms=delay_ms)
    assert list(wire.arrived_ms) == list(range(len(flights_bytes)))
    assert wire.end[1] == "closed"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.integers(1, 2500), min_size=1, max_size=4),
    st.sampled_from(STACKS),
    st.sampled_from(STACKS),
    st.sets(st.integers(0, 60), max_size=4),
)
def test_nor_do_a_few_losses(flights_bytes, stack, server, places):
    wire = over_tcp(*flights_bytes, stack=stack, server=server, lose_nth={n + 2 for n in places})
    assert list(wire.arrived_ms) == list(range(len(flights_bytes)))
    assert wire.end[1] == "closed"
