"""In random scenarios, the parts add up, and each agrees with what the engine counted itself."""

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from nbsim.core.clock import US_PER_MS, microseconds
from nbsim.core.steps import Side
from nbsim.core.trace import ComputingEvent
from nbsim.radio.account import Content, Wait
from nbsim.radio.cellular.events import BlockEvent, RrcState, StateEvent, Transmission
from nbsim.study.explain.bytes_carried import bytes_carried
from nbsim.study.explain.ladder import folded, ladder
from nbsim.study.explain.time_spent import time_spent_us
from tests.simulation.scenarios import (
    cells,
    lte_m_cells,
    on_a_cell,
    on_a_plain_link,
    satellite_cells,
)
from tests.study.explain.stories import story_of

seeded = settings(
    max_examples=50,
    phases=[Phase.generate],
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
devices = st.sampled_from(["median", "slowest", "1"])


def checked_time(story):
    record, spent = story.record, time_spent_us(story)
    time_s = record.handshake_s if story.group.exchange.handshake_steps else record.exchange_s
    assert sum(spent.values()) == microseconds(record.connected_s if time_s is None else time_s)
    assert all(type(part) is int and part >= 0 for part in spent.values())
    assert spent[Wait.COMPUTING] <= sum(
        each.duration_us for each in story.traced.of(ComputingEvent)
    )
    return spent


def checked_bytes(story):
    carried = {sender: bytes_carried(story, sender) for sender in Side}
    assert all(part >= 0 for parts in carried.values() for part in parts.values())
    if story.record.failure is None:
        messages = [each for step in story.group.exchange.steps for each in step.messages]
        for content, field in {
            Content.KEY_SHARES: "key_share_bytes",
            Content.CERTIFICATES: "certificate_bytes",
            Content.SIGNATURES: "signature_bytes",
            Content.APPLICATION: "payload_bytes",
        }.items():
            expected = sum(getattr(message, field) for message in messages)
            assert sum(parts[content] for parts in carried.values()) == expected
    return carried


def check_ladder(story):
    record, rungs = story.record, ladder(story)
    packets = [rung for rung in rungs if rung.kind in ("data", "transport")]
    assert len(packets) == record.uplink_packets + record.downlink_packets
    resent = record.uplink_retransmissions + record.downlink_retransmissions
    assert sum(rung.resent for rung in packets) == resent
    assert sum(rung.count for rung in folded(rungs)) == len(rungs)


@seeded
@given(on_a_cell(4, cells | lte_m_cells | satellite_cells), devices)
def test_on_a_cell(scenario, device):
    story = story_of(device, **scenario)
    record, cell, spent = story.record, story.plan.network.cell, checked_time(story)
    data = [each for each in story.traced.of(Transmission) if each.purpose == "data"]
    on_air_us = sum(each.airtime_ms for each in data) * US_PER_MS
    first_copies_us = sum(each.airtime_ms // each.repetitions for each in data) * US_PER_MS
    assert spent[Wait.AIRTIME] <= first_copies_us
    assert spent[Wait.AIRTIME] + spent[Wait.REPETITIONS] <= on_air_us
    if on_air_us == first_copies_us and not record.block_errors:
        assert spent[Wait.REPETITIONS] == 0
    assert spent[Wait.QUEUE] <= microseconds(record.queue_s)
    states = [each.state for each in story.traced.of(StateEvent)]
    if states.count(RrcState.QUEUED) == 1:
        assert spent[Wait.QUEUE] == microseconds(record.queue_s)
        if (
            not {RrcState.IDLE, RrcState.CHANGING_CELL, RrcState.CELL_SEARCH} & set(states)
            and story.group.exchange.handshake_steps
        ):
            assert spent[Wait.ACCESS] == microseconds(record.access_s)
    if cell.scheduling_request == "none":
        assert spent[Wait.REQUEST] == 0
    packets = record.uplink_packets + record.downlink_packets
    assert spent[Wait.BACKHAUL] <= packets * (cell.backhaul_ms + cell.round_trip_ms / 2) * US_PER_MS

    decoded = {each.grant for each in story.traced.of(BlockEvent)}
    assert len(decoded) == record.blocks
    carried = checked_bytes(story)
    for sender, channel in {Side.CLIENT: "PUSCH", Side.SERVER: "PDSCH"}.items():
        blocks = [each.block for each in story.traced.of(Transmission) if each.kind == channel]
        assert sum(carried[sender].values()) * 8 == sum(block.size_bits for block in blocks)
    assert carried[Side.CLIENT][Content.RESENDS] <= record.uplink_resent_bytes
    assert carried[Side.SERVER][Content.RESENDS] <= record.downlink_resent_bytes
    if not record.block_errors:
        assert not any(parts[Content.BLOCKS_AGAIN] for parts in carried.values())
    check_ladder(story)


@seeded
@given(on_a_plain_link(4), devices)
def test_on_a_plain_link(scenario, device):
    story = story_of(device, **scenario)
    record, link, spent = story.record, story.plan.network.link, checked_time(story)
    of_a_cell = (Wait.QUEUE, Wait.ACCESS, Wait.REQUEST, Wait.REPETITIONS, Wait.GAPS)
    assert not any(spent[wait] for wait in of_a_cell)
    if len(story.run.connections) == 1:
        assert spent[Wait.GRANT] == 0
    wire_bytes = record.uplink_wire_bytes + record.downlink_wire_bytes
    assert spent[Wait.AIRTIME] <= wire_bytes * 8 * US_PER_MS / link.rate_kbps

    carried = checked_bytes(story)
    assert sum(carried[Side.CLIENT].values()) == record.uplink_wire_bytes
    assert sum(carried[Side.SERVER].values()) == record.downlink_wire_bytes
    assert carried[Side.CLIENT][Content.RESENDS] == record.uplink_resent_bytes
    assert carried[Side.SERVER][Content.RESENDS] == record.downlink_resent_bytes
    check_ladder(story)
