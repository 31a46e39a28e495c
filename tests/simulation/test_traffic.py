"""Traffic over time, as timelines of wake-ups."""

import numpy as np
import pytest

import nbsim
from nbsim.simulation.population import members, run_streams
from nbsim.simulation.run import simulate
from tests.simulation.runs import checked_run, plan_of

LIGHT = {"flights_bytes": [100, 200]}
CLASSICAL = {"key_exchange": "X25519", "signature": "ECDSA-P256"}


def visits(record, device=1):
    """When the device woke, counted from its first wake-up, and for what."""
    own = [each for each in record.connections if each.device == device]
    return [(round(each.start_s - own[0].start_s, 3), each.kind) for each in own]


def point_of(**sections):
    return nbsim.run({"sizes": "recorded", "handshake": LIGHT, **sections}, jobs=1).points[0]


def test_poisson_gaps_are_exponential_at_the_asked_rate():
    plan = plan_of(devices={"count": 5000, "start_spread_s": 10_000, "arrivals": "poisson"})
    gaps_s = np.diff([each.start_us for each in members(plan, run_streams(plan, 0))]) / 1e6
    assert (gaps_s.mean(), gaps_s.std()) == pytest.approx((2, 2), rel=0.05)
    assert (gaps_s > 2).mean() == pytest.approx(np.exp(-1), abs=0.02)


@pytest.mark.parametrize("protocol", ["tls1.3", "tls1.2", "dtls1.3", "dtls1.2"])
def test_tickets_are_used_until_they_expire(protocol):
    record = checked_run(
        handshake={"protocol": protocol, **CLASSICAL},
        application={"interval_s": 100, "policy": "resume", "ticket_life_s": 250},
        traffic={"duration_s": 450},
    )
    kinds = ["first", "resumed", "resumed", "first", "resumed"]
    assert visits(record) == list(zip(range(0, 500, 100), kinds, strict=True))
    assert record.connections[1].handshake_bytes < record.connections[0].handshake_bytes


@pytest.mark.parametrize(("protocol", "application"), [("tls1.3", "mqtt"), ("dtls1.3", "coap")])
def test_an_open_connection_is_kept_alive_between_reports(protocol, application):
    kept = {"interval_s": 300, "policy": "stay_connected", "nat_timeout_s": 120}
    record = checked_run(
        handshake={"protocol": protocol, **CLASSICAL},
        application={"protocol": application, **kept},
        traffic={"duration_s": 500},
    )
    assert visits(record) == [
        (0, "first"),
        (120, "keep_alive"),
        (240, "keep_alive"),
        (300, "data"),
        (420, "keep_alive"),
    ]
    assert [each.counted for each in record.connections] == [True, False, False, True, False]
    assert [each.handshake_s is None for each in record.connections] == [False] + [True] * 4


def test_reports_that_fall_due_while_it_is_busy_go_out_as_one():
    record = checked_run(application={"interval_s": 1}, traffic={"duration_s": 20})
    for earlier, later in zip(record.connections, record.connections[1:], strict=False):
        assert later.start_s == pytest.approx(earlier.start_s + earlier.connected_s)
    assert 1 < len(record.connections) < 20


def test_warm_up_and_drain_are_left_out_and_counted():
    traffic = {"duration_s": 1000, "warm_up_s": 200, "drain_s": 300}
    point = point_of(application={"interval_s": 100}, traffic=traffic, runs=2)
    assert (point["started"], point["finished"], point["left_out"]) == (10, 10, 10)


def test_a_resumed_handshake_has_the_throughput_of_its_own_bytes():
    sections = {"application": {"interval_s": 60, "policy": "resume"}, "traffic.duration_s": 100}
    results = nbsim.run({"sizes": "recorded", **sections}, jobs=1)
    first, resumed = (row["throughput_kbps"] * row["handshake_s"] * 125 for row in results.rows())
    assert first == pytest.approx(sum(results.points[0]["flights_bytes"]))
    assert resumed < first


def test_a_background_group_loads_the_cell_and_is_not_judged():
    meters = {"name": "meters", "count": 2}
    noise = {"name": "noise", "count": 10, "background": True, "timeout_s": 0.9}
    alone = point_of(devices=[meters])
    point = point_of(devices=[meters, noise], limits={"deadline_s": 60})
    assert (point["devices"], point["started"], point["failures"]) == (2, 2, {})
    assert point["passes"]
    assert point["groups"]["noise"]["failures"]["timeout"] > 0
    assert point["handshake_s"]["mean"] > alone["handshake_s"]["mean"]


def test_retries_back_off_and_end():
    devices = {"count": 60, "timeout_s": 0.01, "retries": 3, "retry_backoff_s": 100}
    record = checked_run(handshake=LIGHT, devices=devices)
    assert {each.failure for each in record.connections} == {"timeout"}
    starts_s = np.array([each.start_s for each in record.connections]).reshape(60, 4)
    waits = np.diff(starts_s) / [100, 200, 400]
    assert waits.max() < 1.01
    assert waits.mean(axis=0) == pytest.approx([0.5] * 3, abs=0.12)


def test_an_outage_drops_connections_holds_starts_and_brings_everyone_back():
    record = checked_run(
        handshake=CLASSICAL,
        devices={"count": 40, "start_spread_s": 40},
        traffic={"outage_at_s": 20, "outage_s": 10, "reconnect_spread_s": 5},
    )
    cut = [each for each in record.connections if each.failure]
    assert {each.failure for each in cut} == {"outage"}
    assert all(each.start_s <= 20 <= each.start_s + each.connected_s for each in cut)
    assert not [each for each in record.connections if 20 < each.start_s < 30]
    back = [each for each in record.connections if each.start_s >= 30]
    assert [each.device for each in back] == list(range(1, 41))
    earlier = {each.device for each in record.connections if each.start_s < 20}
    assert all(each.start_s <= 35 for each in back if each.device in earlier)


@pytest.mark.parametrize(
    ("policy", "kinds"),
    [("resume", ["resumed", "resumed"]), ("stay_connected", ["first", "data"])],
)
def test_a_ticket_outlives_an_outage_and_an_open_connection_does_not(policy, kinds):
    record = checked_run(
        handshake=CLASSICAL,
        application={"interval_s": 100, "policy": policy},
        traffic={"duration_s": 250, "outage_at_s": 50, "outage_s": 80},
    )
    assert visits(record) == [(0, "first"), (130, kinds[0]), (200, kinds[1])]


def test_two_carriers_clear_a_crowd_in_about_half_the_time():
    def cleared_s(carriers):
        cell = {"carriers": carriers, "max_connected": 12 * carriers}
        return checked_run(cell=cell, devices={"count": 60}, handshake=CLASSICAL).simulated_s

    assert cleared_s(2) / cleared_s(1) == pytest.approx(0.55, abs=0.12)


def test_the_timeline_agrees_with_the_records_in_a_bounded_number_of_samples():
    devices = [{"name": "crowd", "count": 50}, {"name": "day", "count": 400, "start_spread_s": 9e4}]
    record = simulate(plan_of(handshake=LIGHT, devices=devices), 0)
    last = record.timeline[-1]
    assert len(record.timeline) <= 256
    assert [each.time_s for each in record.timeline] == sorted(e.time_s for e in record.timeline)
    assert max(each.queued for each in record.timeline) == 50 - 12
    assert (last.time_s, last.finished, last.failed) == (record.simulated_s, 450, 0)
    assert last.downlink_busy_s / last.time_s == pytest.approx(record.downlink_load)


def test_placement_gives_the_shares_of_the_levels():
    placement = {"radius_m": 1000, "shadowing_db": 0, "antenna_gain_db": 120.9 - 154}
    point = point_of(devices={"count": 1000, "placement": placement, "timeout_s": 0.001})
    within_144_db = 10 ** (2 * (144 - 154) / 37.6)
    expected = {"CE0": within_144_db, "CE1": 1 - within_144_db, "CE2": 0}
    assert point["coverage_shares"] == pytest.approx(expected, abs=0.04)


@pytest.mark.parametrize(
    ("sections", "said"),
    [
        ({"traffic": {"duration_s": 1e8}, "application": {"interval_s": 1}}, "the limit is"),
        ({"traffic": {"duration_s": 10, "warm_up_s": 5, "drain_s": 5}}, "no start is left"),
        ({"traffic": {"duration_s": 10, "warm_up_s": 10}}, "no start is left"),
        ({"traffic": {"warm_up_s": 10}, "devices": {"start_spread_s": 5}}, "no start is left"),
        ({"handshake": LIGHT, "application": {"policy": "resume"}}, "can be resumed"),
        ({"handshake": {"tickets": 0}, "application": {"policy": "resume"}}, "no ticket"),
    ],
)
def test_traffic_that_cannot_be_is_refused(sections, said):
    with pytest.raises(nbsim.InputError, match=said):
        plan_of(**sections)


@pytest.mark.parametrize(
    ("handshake", "reachable", "pings"),
    [
        ({"protocol": "dtls1.2", "connection_id_bytes": 6}, False, 0),
        ({"protocol": "dtls1.3", "connection_id_bytes": 6}, False, 0),
        ({"protocol": "edhoc"}, False, 0),
        ({"protocol": "dtls1.3", "connection_id_bytes": 6}, True, 2),
        ({"protocol": "edhoc"}, True, 2),
        ({"protocol": "dtls1.3", "client_connection_id_bytes": 6}, False, 2),
    ],
)
def test_a_session_with_an_id_outlasts_the_nat_unless_the_server_calls(handshake, reachable, pings):
    kept = {"interval_s": 300, "policy": "stay_connected", "nat_timeout_s": 120}
    record = checked_run(
        handshake=handshake | CLASSICAL,
        application={"protocol": "coap", "reachable": reachable, **kept},
        traffic={"duration_s": 400},
    )
    assert [kind for _, kind in visits(record)] == ["first", *["keep_alive"] * pings, "data"]
    per_report = sum(
        each.uplink_wire_bytes + each.downlink_wire_bytes for each in record.connections[1:]
    )
    assert record.connections[0].monthly_bytes == pytest.approx(per_report * 2_629_800 / 300)


@pytest.mark.parametrize(("protocol", "answers"), [("http", 1), ("mqtt", 2)])
def test_a_server_s_delay_holds_each_answer_and_is_no_computing(protocol, answers):
    def connection(delay_s):
        application = {"protocol": protocol, "response_bytes": 0, "server_delay_s": delay_s}
        link = {"rate_kbps": 10_000, "delay_ms": 5}
        return checked_run(handshake=CLASSICAL, application=application, link=link).connections[0]

    quick, slow = connection(0), connection(3)
    assert slow.exchange_s - quick.exchange_s == pytest.approx(3 * answers, abs=0.01)
    assert (slow.handshake_s, slow.server_cpu_s) == (quick.handshake_s, quick.server_cpu_s)


def test_pings_that_are_not_sent_do_not_count_towards_the_limit():
    kept = {"protocol": "coap", "interval_s": 1e6, "policy": "stay_connected", "nat_timeout_s": 1}
    sections = {"application": kept, "traffic": {"duration_s": 1e7}}
    with pytest.raises(nbsim.InputError, match="the limit is"):
        plan_of(**sections)
    plan = plan_of(handshake={"connection_id_bytes": 6}, **sections)
    assert len(simulate(plan, 0).connections) == 10
