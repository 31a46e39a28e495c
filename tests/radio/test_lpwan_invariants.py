"""Random scenarios on LoRaWAN and Sigfox keep every invariant, and the checks bite."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbsim.core.steps import Side
from nbsim.radio.lorawan import class_a
from nbsim.radio.lpwan import air, schc
from nbsim.radio.sigfox import end_point
from nbsim.simulation.invariants import check_run
from nbsim.simulation.run import simulate
from nbsim.study.explain.bytes_carried import bytes_carried
from nbsim.study.explain.story import Story
from nbsim.study.explain.time_spent import time_spent_us
from tests.simulation.runs import checked_run, plan_of
from tests.simulation.scenarios import all_of, applications, joined, one_of, some_of, talk, traffics
from tests.simulation.test_invariants import examples

shared = some_of(
    backhaul_ms=one_of(0, 700),
    channels=one_of(1, 3),
    capture_db=one_of(None, 0, 6),
    duty_cycle=one_of(0.003, 0.01, 1),
    downlink_duty_cycle=one_of(0.001, 0.1),
    duty_cycle_by=one_of("hour", "frame"),
    uplink_loss=one_of(0.1, 0.5, 1),
    downlink_loss=one_of(0.1, 0.5, 1),
    ack_requests=one_of(1, 3),
    retry_s=one_of(100, 1000),
)
lorawan = joined(
    all_of(model=one_of("lorawan-eu868", "lorawan-us915")),
    some_of(rx1_delay_s=st.just(5), rx2_spreading_factor=st.just(9), demodulators=one_of(1, 2)),
)
sigfox = joined(
    all_of(model=one_of("sigfox-rc1", "sigfox-rc4")),
    some_of(copies=st.just(1), uplinks_per_day=one_of(5, "unlimited"), pause_s=st.just(3)),
    some_of(downlinks_per_day=one_of(1, "unlimited")),
)
small = some_of(request_bytes=one_of(5, 77, 700), response_bytes=one_of(0, 5, 230))
talks = st.one_of(
    talk(all_of(flights_bytes=st.lists(st.integers(1, 300), min_size=1, max_size=3)), st.nothing()),
    talk(st.just({"protocol": "dtls1.3", "mode": "psk"}), joined(applications("coap"), small)),
    talk(st.just({"protocol": "dtls1.2", "mode": "psk", "timer": {"first_s": 9}}), st.nothing()),
    talk(st.just({"protocol": "edhoc"}), st.nothing()),
    all_of(
        handshake=st.just({"protocol": "none"}),
        application=joined(applications("udp", "tcp"), small),
    ),
)
group = joined(
    all_of(count=one_of(1, 2, 8)),
    some_of(coupling_loss_db=st.integers(100, 158), spreading_factor=one_of(7, 10)),
    some_of(start_spread_s=one_of(1, 60), timeout_s=one_of(0.02, 3, 40, 5000), retries=st.just(1)),
    some_of(transport=some_of(mtu_bytes=one_of(128, 3000), device_stack=st.just("lwip"))),
    talks,
)


def scenarios(radio):
    groups = st.lists(group, min_size=1, max_size=2).map(
        lambda each: [{"name": f"group{number}", **keys} for number, keys in enumerate(each)]
    )
    cell = joined(radio, shared)
    return all_of(seed=st.integers(0, 1000), cell=cell, devices=groups, traffic=traffics)


@pytest.mark.parametrize("radio", [lorawan, sigfox], ids=["lorawan", "sigfox"])
@examples(40)
@given(data=st.data())
def test_a_run_keeps_the_rules_and_its_explanation_adds_up(radio, data):
    scenario = data.draw(scenarios(radio))
    record, plan = checked_run(**scenario), plan_of(**scenario)
    assert simulate(plan, 0).connections == record.connections
    story = Story(plan, record, record.connections[0])
    spent_us = time_spent_us(story).values()
    assert min(spent_us) >= 0
    assert sum(spent_us) == story.end_us - story.woke_us
    assert all(min(bytes_carried(story, side).values()) >= 0 for side in Side)


def problems(model, **stricter):
    """Of a crowded run, held to other settings than it was simulated with."""
    plan = plan_of(
        cell={"model": model, "channels": 4},
        devices={"count": 12, "start_spread_s": 20, "coupling_loss_db": 143},
        handshake={"protocol": "none"},
        application={"protocol": "udp", "request_bytes": 200, "response_bytes": 200},
    )
    record = simulate(plan, 0, trace=True)
    network = replace(plan.network, cell=plan.network.cell.model_copy(update=stricter))
    return "\n".join(map(str, check_run(replace(plan, network=network), record)))


@pytest.mark.parametrize(
    ("model", "stricter", "problem"),
    [
        ("lorawan-eu868", {"duty_cycle": 0.001}, "breaks the duty cycle"),
        ("lorawan-eu868", {"duty_cycle_by": "frame"}, "breaks the duty cycle"),
        ("lorawan-eu868", {"capture_db": None}, "survives a collision"),
        ("lorawan-eu868", {"demodulators": 1}, "finds no demodulator"),
        ("lorawan-eu868", {"rx1_delay_s": 5}, "misses both receive windows"),
        ("lorawan-eu868", {"rx1_delay_s": 5}, "does not wait for the receive windows"),
        ("lorawan-eu868", {"uplink_bytes": [51] * 6}, "is too long"),
        ("lorawan-us915", {"downlink_khz": 125}, "wrong airtime"),
        ("sigfox-rc1", {"duty_cycle": 0.005}, "breaks the duty cycle"),
        ("sigfox-rc1", {"downlink_duty_cycle": 0.001}, "breaks the duty cycle"),
        ("sigfox-rc4", {"downlinks_per_day": 3}, "breaks the quota"),
        ("sigfox-rc4", {"uplinks_per_day": 10}, "breaks the quota"),
        ("sigfox-rc4", {"pause_s": 21}, "does not keep the pause"),
        ("sigfox-rc4", {"copies": 1}, "wrong number of copies"),
        ("sigfox-rc4", {"uplink_bps": 100}, "wrong airtime"),
    ],
)
def test_the_checks_see_a_setting_that_is_ignored(model, stricter, problem):
    assert problem in problems(model, **stricter)


@pytest.mark.parametrize(
    ("model", "owner", "name", "fault", "problem"),
    [
        ("lorawan-eu868", class_a, "_FRAME_HEADER_BYTES", 5, "wrong airtime"),
        ("lorawan-eu868", class_a.HalfDuplexGateway, "take", lambda *_: True, "at once"),
        ("lorawan-eu868", class_a.HalfDuplexGateway, "take", lambda *_: True, "of the gateway"),
        ("lorawan-eu868", schc, "compressed_bytes", lambda packet: 150, "200 bytes across"),
        ("lorawan-eu868", air.Gateway, "end", lambda *_: "collided", "collides with nothing"),
        ("sigfox-rc4", end_point, "_WAIT_US", 5_000_000, "misses the receive window"),
        ("sigfox-rc4", end_point.EndPoint, "settle", air.Station.settle, "is not confirmed"),
    ],
)
def test_the_checks_see_a_fault_in_the_engine(monkeypatch, model, owner, name, fault, problem):
    assert not problems(model)
    monkeypatch.setattr(owner, name, fault)
    assert problem in problems(model)
