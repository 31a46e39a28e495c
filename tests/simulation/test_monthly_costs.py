"""A month's bytes and a battery's years, against long runs and arithmetic by hand."""

from statistics import fmean

import pytest

from nbsim.simulation.run import simulate
from tests.simulation.runs import plan_of

DAYS_PER_MONTH = 365.25 / 12
LAYERS = ("payload", "protocol", "header", "ack", "resent")
POLICIES = [
    {"policy": "handshake"},
    {"policy": "resume", "ticket_life_s": 86_400},
    {"policy": "stay_connected", "nat_timeout_s": 9000},
]


def connections(application, protocol="tls1.3", **sections):
    handshake = {"protocol": protocol, "key_exchange": "X25519", "signature": "ECDSA-P256"}
    plan = plan_of(
        handshake=handshake, application={"interval_s": 21_600, **application}, **sections
    )
    return simulate(plan, 0).connections


def wire_bytes(records):
    return sum(each.uplink_wire_bytes + each.downlink_wire_bytes for each in records)


@pytest.mark.parametrize("protocols", [("tls1.3", "mqtt"), ("dtls1.3", "coap")])
@pytest.mark.parametrize("policy", POLICIES)
def test_a_month_from_one_report_agrees_with_a_long_run(policy, protocols):
    application = {"protocol": protocols[1], **policy}
    # On a cell, needless resends and their ACKs come by chance, so one report cannot tell them.
    (short,) = connections(application, protocols[0], link={})
    long = connections(application, protocols[0], link={}, traffic={"duration_s": 6 * 86_400})
    later = [each for each in long if each.start_s >= 86_400]
    assert short.monthly_bytes == pytest.approx(wire_bytes(later) / 5 * DAYS_PER_MONTH, rel=0.01)
    by_layer = [getattr(short, f"monthly_{layer}_bytes") for layer in LAYERS]
    assert min(by_layer) >= 0
    assert sum(by_layer) == pytest.approx(short.monthly_bytes)
    assert short.monthly_payload_bytes == pytest.approx(4 * DAYS_PER_MONTH * (200 + 40))


def test_the_layers_of_a_bare_datagram_and_its_reply():
    plan = plan_of(
        handshake={"protocol": "none"}, application={"protocol": "udp", "interval_s": 86_400}
    )
    (record,) = simulate(plan, 0).connections
    daily = [getattr(record, f"monthly_{layer}_bytes") / DAYS_PER_MONTH for layer in LAYERS]
    assert daily == pytest.approx([240, 0, 2 * 28, 0, 0])


def test_battery_years_by_hand():
    devices = {"battery_wh": 5, "self_discharge_percent": 2}
    records = connections({}, devices=devices, traffic={"duration_s": 86_400})
    asleep_w = plan_of().groups[0].model.power.psm_mw / 1000
    awake_j, awake_s = (
        fmean(getattr(r, key) for r in records) for key in ("energy_j", "connected_s")
    )
    yearly_j = 4 * 365.25 * (awake_j + asleep_w * (21_600 - awake_s))
    assert records[0].monthly_energy_j == pytest.approx(yearly_j / 12)
    assert records[0].battery_years == pytest.approx(18_000 / (yearly_j + 0.02 * 18_000))


def test_retries_add_to_the_cost_of_a_report():
    records = connections({}, devices={"timeout_s": 1, "retries": 2})
    assert [each.failure for each in records] == ["timeout"] * 3
    assert records[0].monthly_bytes == pytest.approx(wire_bytes(records) * 4 * DAYS_PER_MONTH)


def test_a_new_handshake_after_a_lost_report_is_charged_to_that_report():
    traffic = {"duration_s": 30_000, "outage_at_s": 21_600.1, "outage_s": 10}
    records = connections({"policy": "stay_connected"}, devices={"retries": 1}, traffic=traffic)
    assert [each.kind for each in records] == ["first", "data", "first"]
    assert records[0].monthly_bytes == pytest.approx(wire_bytes(records[1:]) * 4 * DAYS_PER_MONTH)


def test_a_device_that_cannot_keep_up_is_awake_all_month_and_no_longer():
    (record,) = connections({"interval_s": 1})
    visits = DAYS_PER_MONTH * 86_400 / record.connected_s
    assert record.monthly_bytes == pytest.approx(visits * wire_bytes([record]))
