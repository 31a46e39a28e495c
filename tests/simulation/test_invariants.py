"""Random scenarios keep every invariant."""

import os

import pytest
from hypothesis import HealthCheck, given, settings

from nbsim.radio.cellular.events import RrcState, StateEvent
from nbsim.simulation.run import simulate
from tests.simulation.runs import checked_run, events, plan_of
from tests.simulation.scenarios import (
    in_a_crowd,
    lte_m_cells,
    on_a_cell,
    on_a_plain_link,
    satellite_cells,
)

LONG_EXAMPLES = int(os.environ.get("NBSIM_EXAMPLES", 0))


def examples(quick):
    """The same few in every run, or with NBSIM_EXAMPLES that many fresh ones."""
    return settings(
        max_examples=LONG_EXAMPLES or quick,
        derandomize=not LONG_EXAMPLES,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@examples(60)
@given(on_a_cell(most_devices=3))
def test_on_a_cell(scenario):
    checked_run(**scenario)


@examples(12)
@given(in_a_crowd())
def test_in_a_crowded_cell(scenario):
    record = checked_run(**scenario)
    cap = scenario["cell"]["max_connected"]
    assert cap < len(record.connections)
    # A cell that rejects gives places only after Msg3, and collisions may keep it from filling.
    assert record.peak_connected == cap or "rejection_wait_s" in scenario["cell"]


@examples(30)
@given(on_a_cell(3, lte_m_cells))
def test_on_lte_m(scenario):
    checked_run(**scenario)


@examples(4)
@given(in_a_crowd(lte_m_cells))
def test_in_a_crowded_narrowband(scenario):
    checked_run(**scenario)


@examples(25)
@given(on_a_cell(3, satellite_cells))
def test_by_satellite(scenario):
    checked_run(**scenario)


@examples(40)
@given(on_a_plain_link(most_devices=3))
def test_on_a_plain_link_with_losses(scenario):
    checked_run(**scenario)


@examples(10)
@given(on_a_cell(most_devices=2))
def test_a_seed_replays_with_or_without_a_trace(scenario):
    traced = simulate(plan_of(**scenario), 0, trace=True)
    plan = plan_of(**scenario)
    assert repr(simulate(plan, 0, trace=True)) == repr(traced)
    assert simulate(plan, 0).connections == traced.connections


def test_another_run_or_seed_has_other_random_numbers():
    runs = [simulate(plan_of(seed=seed), run) for seed, run in ((1, 0), (1, 1), (2, 0))]
    assert len({each.connections for each in runs}) == 3


@pytest.mark.parametrize("model", ["standard", "lena-nb"])
def test_a_device_that_is_released_too_early_is_paged_and_finishes(model):
    record = checked_run(
        cell={"model": model, "inactivity_timer_s": 0.2, "backhaul_ms": 700},
        devices={"count": 2, "coupling_loss_db": 120},
        handshake={"flights_bytes": [300, 900, 80]},
    )
    assert events(record, StateEvent, state=RrcState.IDLE)
    assert [each.failure for each in record.connections] == [None, None]


def test_a_second_control_message_ends_two_subframes_before_the_first_block():
    devices = {"count": 9, "coupling_loss_db": 100, "category": "NB2", "harq_processes": 2}
    checked_run(devices=devices, handshake={"flights_bytes": [1500, 3000, 1500]})


def test_a_device_that_gives_up_during_its_preamble_keeps_its_place_until_that_ends():
    # Each gives up 1 s after waking, at any moment of the 2560 ms between occasions.
    record = checked_run(
        cell={"max_connected": "unlimited"},
        devices={"count": 60, "coverage": "CE2", "start_spread_s": 60},
        handshake={"protocol": "dtls1.2", "timer": {"resends": 0}},
    )
    assert {each.failure for each in record.connections} == {"access_timeout"}


def test_a_shared_access_response_suits_category_nb1():
    groups = [
        {"name": "old", "count": 4, "coupling_loss_db": 100},
        {"name": "new", "count": 2, "coupling_loss_db": 101, "category": "NB2"},
    ]
    for seed in range(12):
        checked_run(seed=seed, devices=groups, handshake={"flights_bytes": [10]})


def test_a_status_report_between_the_blocks_of_msg4_leaves_the_ue_in_the_common_space():
    own_space = {"CE0": {"search_space": {"subframes": 1, "period_ms": 4}}}
    cell = {"status_reports": "every_block", "max_downlink_mcs": 0, "levels": own_space}
    checked_run(cell=cell, handshake={"flights_bytes": [10]})


def test_by_satellite_a_ue_that_sends_for_its_other_process_is_not_monitoring():
    devices = {"category": "NB2", "harq_processes": 2, "coupling_loss_db": 157}
    checked_run(
        seed=74,
        cell={"model": "ntn-geo", "power_dbm": 36},
        devices=devices | {"arrivals": "poisson", "start_spread_s": 30},
        handshake={"tickets": 1},
        transport={"device_stack": "lwip"},
        application={"protocol": "tcp", "request_bytes": 0, "response_bytes": 1, "interval_s": 5},
        traffic={"duration_s": 45},
    )


def test_a_dozing_device_misses_no_turns():
    checked_run(
        cell={
            "model": "lte-m",
            "backhaul_ms": 100,
            "connected_drx": {"cycle_ms": 10_240, "inactivity_ms": 0},
        },
        devices=[
            {
                "name": "dozing",
                "handshake": {"flights_bytes": [50, 50]},
                "start_spread_s": 30,
                "count": 3,
            },
            {"name": "busy", "handshake": {"flights_bytes": [300_000]}},
        ],
    )


def test_a_new_cells_message_that_outlasts_the_answer_keeps_the_ue_awake():
    drx = {"cycle_ms": 2048, "inactivity_ms": 0}
    checked_run(
        cell={"connected_drx": drx, "backhaul_ms": 3000, "max_downlink_mcs": 0},
        devices={"count": 8, "speed_kmh": 400},
        handshake={"flights_bytes": [10, 10, 10, 10]},
    )
