"""A device that moves: a handover on LTE-M, and a link failure on NB-IoT."""

from itertools import pairwise

import pytest

from nbsim.radio.cellular.events import RrcState, StateEvent
from nbsim.simulation.invariants import check_run
from tests.radio.air import Air
from tests.simulation.runs import checked_run, events, plan_of


def moving(model, **cell):
    return {
        "cell": {"model": model, "border_spacing_m": 500, **cell},
        "devices": {"speed_kmh": 180, "coupling_loss_db": 120, "release": "inactivity_timer"},
        "handshake": {"flights_bytes": [300, 300]},
        "application": {"protocol": "tcp", "server_delay_s": 9},
    }


def crossings_s(air):
    states = pairwise(each for each in air.trace if isinstance(each, StateEvent))
    return [
        (one.time_us / 1e6, (after.time_us - one.time_us) / 1e6)
        for one, after in states
        if one.state is RrcState.CHANGING_CELL
    ]


@pytest.mark.parametrize(
    ("model", "loss_db", "least_s", "most_s"),
    [("lte-m", 120, 0.1, 0.15), ("lte-m", 156, 3.4, 6), ("standard", 120, 3.4, 3.8)],
)
def test_a_border_comes_every_125_s_at_50_kmh(model, loss_db, least_s, most_s):
    air = Air(model=model, inactivity_timer_s=1000)
    air.device(loss_db=loss_db, speed_kmh=50)
    air.timeline()
    times_s, outages_s = zip(*crossings_s(air)[:3], strict=True)
    assert [b - a for a, b in pairwise(times_s)] == pytest.approx([124.704] * 2)
    assert all(least_s < each < most_s for each in outages_s)


@pytest.mark.parametrize("model", ["standard", "lte-m"])
def test_an_exchange_outlives_the_borders_and_they_do_not_keep_it_connected(model):
    record = checked_run(**moving(model))
    assert events(record, StateEvent, state=RrcState.CHANGING_CELL)
    assert record.connections[0].failure is None


def test_an_outage_that_is_too_short_is_noticed():
    record = checked_run(**moving("standard", link_failure_ms=500))
    violations = check_run(plan_of(**moving("standard")), record)
    assert "before it has found the new cell" in "\n".join(map(str, violations))


def test_the_result_says_that_it_is_an_estimate():
    assert any("is an estimate" in note for note in plan_of(**moving("lte-m")).groups[0].notes)
    assert not any("border" in note for note in plan_of().groups[0].notes)
