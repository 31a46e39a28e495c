"""Finite buffers and PDCP's discard timer."""

from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings

from nbsim.core.link import Packet
from nbsim.core.steps import Side
from nbsim.core.trace import PacketEvent
from nbsim.radio.cellular.events import BlockEvent
from nbsim.radio.cellular.rlc import SDU_HEADER_BYTES, RrcMessage
from nbsim.simulation.invariants import check_run
from tests.radio.air import Air
from tests.radio.test_rlc import format_of, rlc_with
from tests.simulation.runs import checked_run, events, plan_of
from tests.simulation.scenarios import all_of, cells, joined, one_of, scenarios
from tests.simulation.test_invariants import examples
from tests.study.explain.stories import story_of
from tests.study.explain.test_invariants import check_ladder, checked_bytes, checked_time

DTLS = {"protocol": "dtls1.3", "signature": "ML-DSA-44", "client_signature": "ML-DSA-44"}
SLOW = {"handshake": {"flights_bytes": [3000, 6000]}, "devices": {"coverage": "CE1"}}
WAYS = {"uplink": Side.CLIENT, "downlink": Side.SERVER}


def test_rlc_discards_only_whole_packets_that_are_old_enough():
    rlc, (begun, old) = rlc_with(100, 200)
    setup, young = RrcMessage("RRC Setup", 30), Packet(50, 0, False)
    rlc.push(setup, 0)
    rlc.push(young, 11)
    taken_bytes = rlc.fill(format_of(50), 0, 0).data_bytes
    assert rlc.discard(10) == [old]
    assert rlc.buffered_bytes == 180 + 3 * SDU_HEADER_BYTES - taken_bytes
    assert rlc.fill(format_of(300), 0, 11).ends == [begun, setup, young]


@pytest.mark.parametrize("way", WAYS)
def test_a_burst_loses_what_does_not_fit(way):
    record = checked_run(handshake=DTLS, cell={f"{way}_buffer_bytes": 4000})
    lost = events(record, PacketEvent, what="lost")
    (row,) = record.connections
    assert getattr(row, f"{way}_dropped_packets") == len(lost) > 0
    assert {each.sender for each in lost} == {WAYS[way]}
    sent = events(record, PacketEvent, what="sent", sender=WAYS[way])
    burst_us = next(each.time_us for each in sent if each.packet is lost[0].packet)
    burst = {each.packet for each in sent if each.time_us == burst_us}
    kept_bytes = sum(packet.size_bytes for packet in burst - {each.packet for each in lost})
    assert 4000 - 1280 < kept_bytes <= 4000


def test_no_packet_starts_after_its_discard_timer_and_tcp_recovers():
    record = checked_run(**SLOW, cell={"discard_timer_ms": 2000, "backhaul_ms": 0})
    (row,) = record.connections
    assert row.failure is None and row.uplink_dropped_packets and row.downlink_dropped_packets
    sent_us = {each.packet: each.time_us for each in events(record, PacketEvent, what="sent")}
    for loss in events(record, PacketEvent, what="lost", sender=Side.SERVER):
        assert loss.time_us - sent_us[loss.packet] == 2_000_000
    for sender in Side:  # a packet starts no earlier than the one before it is put in a block
        blocks = events(record, BlockEvent, sender=sender, attempt=1)
        for before, block in pairwise(blocks):
            started = [each for each in block.ends[1:] if isinstance(each, Packet)]
            assert all(before.time_us - sent_us[each] <= 2_000_000 for each in started)


def test_limits_that_are_never_reached_change_nothing():
    wide = {"uplink_buffer_bytes": 10**6, "downlink_buffer_bytes": 10**6, "discard_timer_ms": 10**6}
    assert checked_run(**SLOW, cell=wide).connections == checked_run(**SLOW).connections


@pytest.mark.parametrize(
    "key, value",
    [("uplink_buffer_bytes", 4000), ("downlink_buffer_bytes", 4000), ("discard_timer_ms", 500)],
)
def test_the_checker_finds_a_drop_without_cause(key, value):
    record = checked_run(handshake=DTLS, cell={key: value})
    roomier = plan_of(handshake=DTLS, cell={key: 2 * value})
    assert any("dropped without cause" in each.problem for each in check_run(roomier, record))


tight = all_of(
    uplink_buffer_bytes=one_of(1600, 4000, None),
    downlink_buffer_bytes=one_of(1600, 4000, None),
    discard_timer_ms=one_of(100, 700, 5120, None),
    data_plane=one_of("user"),  # the control plane has no PDCP
)


@settings(examples(20), phases=[Phase.generate])
@given(scenarios(3, cell=joined(cells, tight)))
def test_a_cell_that_drops_keeps_the_rules_and_is_explained(scenario):
    checked_run(**scenario)
    story = story_of("slowest", **scenario)
    checked_time(story)
    checked_bytes(story)
    check_ladder(story)


def test_a_ue_whose_packet_is_discarded_stays_awake_for_its_request():
    air = Air(discard_timer_ms=100, connected_drx={"cycle_ms": 2048})
    link = air.device()
    air.send(link, 2500, "client", 60)  # the next preamble is due at 2816
    air.at(2700, link.close)
    assert air.timeline(2500, only="NPDCCH") == ["2721 NPDCCH to 2721"]  # not 4096


def test_the_drops_are_shown(cli):
    Path("tight.yaml").write_text(
        "sizes: recorded\nhandshake: {flights_bytes: [100, 9000]}\n"
        "cell: {downlink_buffer_bytes: 2000}\n"
    )
    assert "Packets dropped in the downlink: up to" in cli("run", "tight.yaml").output
    assert "The network drops" in cli("explain", "tight.yaml").output
