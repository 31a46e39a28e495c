"""Timelines worked by hand, and parts that must move with one setting."""

import pytest

from nbsim.config.models import DATA_FOLDER
from nbsim.radio.account import Wait
from nbsim.study.explain.time_spent import time_spent_us
from tests.study.explain.stories import story_of

NO_COMPUTING = {"devices": {"processor": "none"}, "server": {"processor": "none"}}
CLEAR = {"coupling_loss_db": 110}


def spent(device="median", **sections):
    return {wait: us for wait, us in time_spent_us(story_of(device, **sections)).items() if us}


def test_a_plain_link_by_hand():
    # A byte takes 1 ms. SYN and SYN-ACK have 60 bytes, the other segments 52 of headers.
    link, handshake = {"rate_kbps": 8, "delay_ms": 10}, {"flights_bytes": [20, 30]}
    assert spent(link=link, handshake=handshake) == {
        Wait.AIRTIME: (60 + 60 + (52 + 72) + (52 + 82)) * 1000,
        Wait.BACKHAUL: 4 * 10_000,
    }


def test_a_server_s_delay_counts_as_backhaul():
    link, application = {"rate_kbps": 8, "delay_ms": 10}, {"protocol": "udp", "server_delay_s": 1}
    parts = spent(link=link, handshake={"protocol": "none"}, application=application)
    assert parts == {Wait.AIRTIME: (228 + 68) * 1000, Wait.BACKHAUL: 1_000_000 + 2 * 10_000}


def test_a_second_device_waits_for_the_first():
    link, handshake = {"rate_kbps": 8, "delay_ms": 10}, {"flights_bytes": [20]}
    parts = spent("2", link=link, handshake=handshake, devices={"count": 2})
    # Its SYN waits 60 ms. Its ACK, sent at 200 ms, waits until 140 + 52 + 72.
    assert parts[Wait.GRANT] == (60 + 64) * 1000


def test_lost_packets_are_waited_out_by_timers():
    story = story_of(link={"loss": 1}, handshake={"flights_bytes": [20, 30]})
    parts = time_spent_us(story)
    assert not story.is_finished
    assert parts[Wait.TIMERS] == sum(parts.values()) > 60_000_000


def test_a_lost_datagram_costs_one_resend_timer():
    sections = {"link": {"loss": 0.15}, "handshake": {"protocol": "dtls1.2"}, **NO_COMPUTING}
    waits_us = {spent(seed=seed, **sections).get(Wait.TIMERS, 0) for seed in range(12)}
    assert {0, 1_000_000} <= waits_us


def test_a_delayed_ack_holds_up_a_sender_with_a_window_of_one(tmp_path):
    stack = (DATA_FOLDER / "models" / "tcp" / "ns-3.yaml").read_text(encoding="utf-8")
    (tmp_path / "lazy.yaml").write_text(stack.replace("\nquick_acks: 1", "\nquick_acks: 0"))
    transport = {"device_stack": "ns-3", "server_stack": str(tmp_path / "lazy.yaml")}
    parts = spent(link={}, handshake={"flights_bytes": [600]}, transport=transport)
    assert parts[Wait.TIMERS] == 200_000


def test_needless_resends_are_not_waited_for():
    story = story_of(devices={"coverage": "CE2"})
    assert story.record.uplink_retransmissions > 0
    assert time_spent_us(story)[Wait.TIMERS] == 0


def test_a_slow_processor_is_waited_for():
    story = story_of(devices={"clock_mhz": 0.5})
    waited_s = time_spent_us(story)[Wait.COMPUTING] / 1e6
    assert waited_s == pytest.approx(story.record.client_cpu_s, rel=0.1)
    assert Wait.COMPUTING not in spent(**NO_COMPUTING)


def test_computing_during_random_access_is_not_waited_for():
    story = story_of(devices={"coverage": "CE2"}, handshake={"protocol": "dtls1.3"})
    assert story.group.computing.before_sending_us[0] > 0
    assert time_spent_us(story)[Wait.ACCESS] == round(story.record.access_s * 1e6)


def test_the_backhaul_is_crossed_once_for_each_flight():
    cell, handshake = {"backhaul_ms": 150}, {"flights_bytes": [20, 30]}
    assert spent(cell=cell, handshake=handshake, devices=CLEAR)[Wait.BACKHAUL] == 4 * 150_000
    assert Wait.BACKHAUL not in spent(cell={"backhaul_ms": 0})


def test_repetitions_grow_with_the_loss():
    assert Wait.REPETITIONS not in spent(devices=CLEAR)
    deep = spent(devices={"coverage": "CE2"})
    assert deep[Wait.REPETITIONS] > 10 * deep[Wait.AIRTIME]


def test_a_device_alone_waits_for_a_search_space_and_no_more():
    story = story_of(devices=CLEAR)
    period_us = story.plan.network.cell.levels.CE0.search_space.period_ms * 1000
    alone_us = time_spent_us(story)[Wait.GRANT]
    assert 0 < alone_us < story.record.blocks * period_us
    assert spent(devices={"count": 12})[Wait.GRANT] > 5 * alone_us


def test_a_full_cell_makes_a_queue():
    assert Wait.QUEUE not in spent("slowest", devices={"count": 3})
    assert spent("slowest", devices={"count": 3}, cell={"max_connected": 1})[Wait.QUEUE] > 2e6


def test_a_device_with_no_grant_asks_by_random_access():
    assert spent(devices={"clock_mhz": 1, **CLEAR})[Wait.REQUEST] > 0


def test_the_gaps_of_a_downlink_block_are_the_standards():
    def gaps_us(size_bytes):
        transport = {"mss_bytes": 9000, "server_stack": "lwip", "device_stack": "lwip"}
        handshake = {"flights_bytes": [1, size_bytes]}
        return spent(handshake=handshake, transport=transport, devices=CLEAR)[Wait.GAPS]

    # Ten more blocks of 81 bytes, each with pauses of 4, 12 and 3 ms, and some broadcast.
    assert 190_000 <= gaps_us(1010) - gaps_us(200) <= 230_000


def test_a_device_out_of_reach_spends_all_in_access():
    story = story_of(devices={"coupling_loss_db": 250})
    parts = time_spent_us(story)
    assert not story.is_finished
    assert parts[Wait.ACCESS] == sum(parts.values())
