"""What sets each stack apart. The round trip is 100 ms, and a full segment has 100 bytes."""

from itertools import pairwise

import pytest

import nbsim
from nbsim.core.steps import Side
from nbsim.transport.settings import TransportSettings, resolve_transport
from tests.transport.wire import over_tcp

TEN_AT_ONCE = {"initial_window_segments": 10, "quick_acks": 10_000}
PROBING = TEN_AT_ONCE | {"sack": True, "tail_loss_probes": True}
F_RTO = TEN_AT_ONCE | {"undoes_needless_timeouts": True, "f_rto": True}


def names(entries, side="C"):
    return [name for _, name in entries if name[0] == side]


def stalls_at(time_ms):
    return lambda now_ms: 1500 if now_ms == time_ms else 50


# Giving up.


@pytest.mark.parametrize(
    ("stack", "sent_s", "gives_up_s"),
    [
        ("linux", [0, 1, 2, 3, 4, 5, 7, 11, 19, 35, 68], 134),  # measured on Linux 7.3
        ("lwip", [0, 2.75, 5.75, 8.75, 11.75, 14.75, 17.75], 18.25),
        ("esp-idf", [0, *(1.25 + 1.5 * n for n in range(12))], 18.25),
        ("zephyr", [0, 0.25, 0.625, 1.1875, 2.03125], 3),
        ("ns-3", [0, 3, 9, 21, 45, 93], 153),
    ],
)
def test_when_each_stack_gives_up_connecting(stack, sent_s, gives_up_s):
    wire = over_tcp(80, stack=stack, dead_from_ms=0)
    times_s = [time_ms / 1000 for time_ms in [*wire.times_ms("C SYN"), wire.end[0]]]
    assert times_s == pytest.approx([*sent_s, gives_up_s], rel=0.03 * (stack == "linux"))
    assert wire.end[1] == "tcp_connect_timeout"


def test_a_linux_server_doubles_from_the_start_and_gives_up_after_five_more_syn_acks():
    wire = over_tcp(80, stack="linux", dead_from_ms=50)
    times_ms = [*wire.times_ms("S SYN"), wire.end[0]]
    waits_s = [(later - earlier) / 1000 for earlier, later in pairwise(times_ms)]
    assert waits_s == pytest.approx([1, 2, 4, 8, 16, 32], rel=0.07)


@pytest.mark.parametrize(
    ("stack", "waits_s", "precision"),
    [
        ("linux", [0.3, *(0.3 * 2**n for n in range(9)), *[120] * 7], 0.15),  # a probe is first
        ("lwip", [2.65, *(3 * 2 ** min(n, 7) for n in range(1, 12)), 0.5], 0),
        ("zephyr", [*(0.25 * 1.5**n for n in range(9)), 0.25], 1e-5),  # 19 s in all
    ],
)
def test_when_each_stack_gives_up_on_data(stack, waits_s, precision):
    copies = ["C 1+80"] + ["C 1+80'"] * (len(waits_s) - 1)
    wire = over_tcp(80, stack=stack, server="linux", lose=copies)
    times_ms = [*wire.times_ms("C 1+80"), wire.end[0]]
    seen_s = [(later - earlier) / 1000 for earlier, later in pairwise(times_ms)]
    assert seen_s == pytest.approx(waits_s, rel=precision)
    assert wire.end[1] == "tcp_timeout"


def test_timers_have_run_during_the_search_for_a_cell():
    wire = over_tcp(80, waited_ms=3500, dead_from_ms=0)
    assert wire.times_ms("C SYN")[:5] == [3500, 3500, 3500, 7000, 15_000]
    assert over_tcp(80, stack="zephyr", waited_ms=2950).end == (3000, "tcp_connect_timeout")


def test_timers_count_a_cells_search_but_not_its_queue():
    scenario = {
        "sizes": "recorded",
        "runs": 1,
        "cell": {"max_connected": 1},
        "devices": {"count": 4},
        "handshake": {"flights_bytes": [100, 4000]},
        "transport": {"device_stack": "zephyr"},
        "sweep": {"cell.synchronisation_ms": [0, 3000]},
    }
    results = nbsim.run(scenario, jobs=1)
    assert [point["finished"] for point in results.points] == [4, 0]
    assert max(row["queue_s"] for row in results.rows() if row["point"] == 0) > 3


# Linux.


def test_linux_answers_a_queue_of_syns_once_and_takes_no_answer_for_a_loss():
    wire = over_tcp(80, 2000, stack="linux", delay_ms=lambda now_ms: max(50, 8000 - now_ms))
    assert len(wire.times_ms("C SYN")) == 7
    assert wire.times_ms("S SYN") == [8000, 8000]  # the first, and one copy in 500 ms
    assert [name for _, name in wire.resent() if "SYN" not in name] == []


@pytest.mark.parametrize(("server", "segments"), [("linux", 10), ({}, 1)])
def test_needless_syns_shrink_linuxs_window_unless_timestamps_excuse_them(server, segments):
    wire = over_tcp(2000, stack="linux", server=server, delay_ms=lambda now: max(50, 2500 - now))
    assert len([name for name in wire.sent_at(2550) if "+" in name]) == segments


@pytest.mark.parametrize(("sack", "sent_ms"), [(True, 1350), (False, 1150)])
def test_a_stack_with_sack_gives_no_credit_for_a_duplicate_of_a_lone_segments_ack(sack, sent_ms):
    # The duplicate answers a second SYN-ACK, which a second SYN has drawn.
    server = {"initial_window_segments": 1, "sack": sack}
    wire = over_tcp(80, 200, server=server, delay_ms=lambda now_ms: 50 if now_ms else 950)
    assert wire.times_ms("S 101+100") == [sent_ms]


def test_a_probe_repeats_the_last_segment_after_two_round_trips():
    wire = over_tcp(300, 10, stack=PROBING, lose=["C 201+100"])
    assert wire.resent() == [(600, "C 201+100'")]  # from the last ACK; 200 ms more, as it is alone


def test_the_answer_to_a_probe_starts_recovery():
    wire = over_tcp(300, 10, stack=PROBING, lose=["C 1+100", "C 101+100", "C 201+100"])
    assert wire.resent() == [(302, "C 201+100'"), (402, "C 1+100'"), (502, "C 101+100'")]


def test_a_probe_is_new_data_if_there_is_any_and_the_timeout_follows_it():
    wire = over_tcp(1200, stack=PROBING, dead_from_ms=100)
    assert wire.sent_at(302) == ["C 1001+100"]
    assert next(entry for entry in wire.resent() if entry[1][0] == "C") == (1302, "C 1+100'")


def test_there_is_no_probe_without_sack():
    wire = over_tcp(300, 10, stack=PROBING, server=TEN_AT_ONCE, lose=["C 201+100"])
    assert wire.resent() == [(1200, "C 201+100'")]


def test_with_sack_one_report_of_a_gap_is_enough():
    wire = over_tcp(300, 10, stack=TEN_AT_ONCE | {"sack": True}, lose=["C 101+100"])
    assert wire.resent() == [(200, "C 101+100'")]
    assert wire.packets["S ack 101"].size_bytes == 40 + 12


@pytest.mark.parametrize(
    ("stack", "size_bytes", "copies"),
    [
        (F_RTO, 1500, 1),
        (F_RTO, 1000, 10),  # it has no new data to test with
        (F_RTO | {"f_rto": False}, 1500, 10),
        (F_RTO | {"undoes_needless_timeouts": False}, 1500, 10),
    ],
)
def test_f_rto_shows_that_a_timeout_was_needless(stack, size_bytes, copies):
    wire = over_tcp(size_bytes, 10, stack=stack, delay_ms=stalls_at(100))
    assert len(names(wire.resent())) == copies


def test_f_rto_goes_back_when_its_new_data_draw_a_duplicate_ack():
    wire = over_tcp(
        1500, 10, stack=F_RTO, lose=[f"C {n}01+100".replace(" 00", " ") for n in range(10)]
    )
    assert wire.sent_at(1100) == ["C 1+100'"]
    assert wire.sent_at(1200) == ["C 1001+100", "C 1101+100"]
    assert wire.sent_at(1300) == ["C 101+100'", "C 201+100'"]


def test_cubic_keeps_70_percent_of_its_window_after_a_loss():
    def after_recovery(**stack):
        wire = over_tcp(4000, stack=TEN_AT_ONCE | stack, lose=["C 1+100"])
        return len(wire.sent_at(400)) - 1  # which a round of congestion avoidance has added

    assert (after_recovery(), after_recovery(cubic_beta=0.7)) == (5, 7)


def test_linux_holds_its_ack_for_40_ms_once_it_has_answered_promptly():
    wire = over_tcp(80, 60, 150, stack={"initial_window_segments": 1}, server="linux")
    assert wire.sent_at(150) == ["S ack 81", "S 1+60"]
    assert wire.times_ms("S ack 181") == [250 + 40]


# lwIP and Zephyr.


def test_lwip_acknowledges_at_the_next_tick_of_250_ms():
    wire = over_tcp(80, 200, stack="esp-idf", server={"initial_window_segments": 1})
    assert (wire.times_ms("S 1+100"), wire.times_ms("C ack 101")) == ([150], [250])


def test_lwips_small_window_is_updated_after_each_segment():
    wire = over_tcp(80, 200, stack="lwip", server={"initial_window_segments": 1})
    assert wire.times_ms("C ack 101") == [200]


@pytest.mark.parametrize(("nagle", "sent_ms"), [(False, 100), (True, 200)])
def test_nagle_holds_the_short_end_of_a_flight_until_the_rest_is_acknowledged(nagle, sent_ms):
    assert over_tcp(230, stack={"nagle": nagle}).times_ms("C 201+30") == [sent_ms]


def test_zephyrs_window_holds_two_half_segments_and_each_is_acknowledged_at_once():
    wire = over_tcp(80, 1100, stack="zephyr", server="linux", mss_bytes=536)
    assert wire.sent_at(150) == ["S ack 81", "S 1+341", "S 342+341"]
    assert wire.sent_at(200) == ["C ack 342", "C ack 683"]


def test_zephyr_gives_up_in_ce2_even_with_time_to_connect(tmp_path):
    patient = tmp_path / "patient.yaml"
    patient.write_text("based_on: zephyr\nconnect_timeout_s: null\n")
    scenario = {
        "sizes": "recorded",
        "runs": 5,
        "devices": {"coverage": "CE2"},
        "handshake": {"flights_bytes": [415, 1057, 80, 494]},
        "sweep": {"transport.device_stack": ["zephyr", str(patient), "linux"]},
    }
    assert [point["finished"] for point in nbsim.run(scenario, jobs=1).points] == [0, 0, 5]


@pytest.mark.parametrize(
    ("text", "window_bytes"),
    [
        ("based_on: zephyr", 682),
        ("based_on: zephyr\nreceive_window_segments: 8", 8 * 536),
        ("based_on: lwip\nreceive_window_bytes: 3000", 3000),
        ("description: the RFCs", 120 * 536),
    ],
)
def test_a_users_window_holds_whatever_unit_its_base_has(tmp_path, text, window_bytes):
    (tmp_path / "own.yaml").write_text(text)
    transport = resolve_transport(TransportSettings(device_stack=str(tmp_path / "own.yaml")))
    assert transport.ends(Side.CLIENT)[0].rwnd_bytes(536) == window_bytes
