"""LoRaWAN and Sigfox, in cases that are worked out by hand."""

import math

import pytest

import nbsim
from nbsim.core.steps import Side
from nbsim.radio.lpwan.events import Frame
from nbsim.scenario.unused import radio_notices
from tests.simulation.runs import checked_run, events

DAY_S = 86_400


def exchange(model, up, down=0, cell=None, devices=None, **more):
    return checked_run(
        cell={"model": model, "backhaul_ms": 0, **(cell or {})},
        devices=devices or {},
        handshake={"protocol": "none"},
        application={"protocol": "udp", "request_bytes": up, "response_bytes": down},
        **more,
    )


def frames(record, sender=Side.CLIENT):
    return [each for each in events(record, Frame, sender=sender) if each.cargo.purpose != "copy"]


def payloads(record, sender=Side.CLIENT):
    return [each.cargo.size_bytes for each in frames(record, sender)]


def test_an_answer_comes_in_the_first_window_and_costs_what_the_radio_draws():
    (connection,) = exchange("lorawan-eu868", 12, 12).connections
    assert (connection.sending_s, connection.receiving_s) == (0.061696, 0.061696)
    assert connection.exchange_s == pytest.approx(0.061696 + 1 + 0.061696)
    assert connection.energy_j == pytest.approx((0.061696 * (84.2 + 15.2) + 0.01) / 1000)


def test_without_an_answer_both_windows_open_for_eight_symbols():
    (connection,) = exchange("lorawan-eu868", 12).connections
    assert connection.monitoring_s == pytest.approx(8 * (0.001024 + 0.032768))
    assert connection.connected_s == pytest.approx(0.061696 + 2 + 8 * 0.032768)


@pytest.mark.parametrize(
    ("model", "loss_db", "factor", "size_bytes", "airtime_ms"),
    [
        ("lorawan-eu868", 138, 7, 242, 399.616),
        ("lorawan-eu868", 138.1, 8, 242, 707.072),
        ("lorawan-eu868", 144, 9, 115, 676.864),
        ("lorawan-eu868", 151, 12, 51, 2793.472),
        ("lorawan-us915", 153, 10, 11, 370.688),
    ],
)
def test_the_signal_picks_the_spreading_factor(model, loss_db, factor, size_bytes, airtime_ms):
    (frame,) = frames(exchange(model, size_bytes, devices={"coupling_loss_db": loss_db}))
    assert (frame.spreading_factor, frame.end_us - frame.time_us) == (factor, airtime_ms * 1000)


def test_lorawan_cuts_a_packet_into_tiles_and_windows():
    # With the rule's ID, 701 bytes: 63 tiles of 10 in the first window, then 7, and one of 1.
    record = exchange("lorawan-eu868", 700)
    assert payloads(record) == [241, 241, 151, 71, 1 + 4 + 1]
    assert payloads(record, Side.SERVER) == [1, 1]
    assert record.connections[0].exchange_s == frames(record, Side.SERVER)[-1].end_us / 1e6


def test_each_downlink_fragment_is_acknowledged():
    # 501 bytes, a check of 4, and 2 bits in each frame.
    record = exchange("lorawan-eu868", 10, 500)
    assert (payloads(record), payloads(record, Side.SERVER)) == ([10, 1, 1, 1], [242, 242, 22])


@pytest.mark.parametrize(("by", "start_s"), [("hour", 2.793472 + 2.262144), ("frame", 279.3472)])
def test_the_kind_of_duty_cycle_decides_when_the_second_frame_starts(by, start_s):
    record = exchange("lorawan-eu868", 105, 0, {"duty_cycle_by": by}, {"spreading_factor": 12})
    assert frames(record)[1].time_us / 1e6 == pytest.approx(start_s, abs=0.01)


def test_an_hour_holds_twelve_slow_frames():
    record = exchange("lorawan-eu868", 1000, devices={"spreading_factor": 12})
    assert (
        sum(each.time_us < 3600e6 and each.cargo.size_bytes == 51 for each in frames(record)) == 12
    )
    assert record.connections[0].queue_s > 3500


@pytest.mark.parametrize(
    ("other", "cell", "fates"),
    [
        ({"coupling_loss_db": 115}, {}, ["collided", "collided"]),
        ({"coupling_loss_db": 117}, {}, ["heard", "collided"]),
        ({"coupling_loss_db": 130}, {"capture_db": None}, ["collided", "collided"]),
        ({"coupling_loss_db": 110, "spreading_factor": 9}, {}, ["heard", "heard"]),
        ({"coupling_loss_db": 90, "spreading_factor": 9}, {}, ["collided", "heard"]),
        ({"spreading_factor": 9}, {"demodulators": 1}, ["heard", "receiver_busy"]),
    ],
)
def test_two_frames_at_once(other, cell, fates):
    devices = [{"name": "a", "coupling_loss_db": 110}, {"name": "b", **other}]
    record = exchange("lorawan-eu868", 12, 0, {"channels": 1, **cell}, devices)
    by_device = [each.fate for each in sorted(frames(record), key=lambda each: each.device)]
    assert by_device == fates or (cell.get("demodulators") and by_device == fates[::-1])


def test_each_of_a_crowd_at_one_instant_is_lost():
    record = exchange("lorawan-eu868", 12, devices={"count": 200})
    assert {each.fate for each in frames(record)} == {"collided"}


def test_a_gateway_that_answers_one_device_misses_another():
    slow = {"name": "slow", "spreading_factor": 12, "application": {"response_bytes": 0}}
    record = exchange("lorawan-eu868", 51, 12, devices=[{"name": "quick"}, slow])
    assert [each.fate for each in frames(record)] == ["heard", "receiver_busy"]


def test_a_crowd_uses_up_the_gateway_s_first_band_and_then_the_second():
    record = exchange("lorawan-eu868", 12, 40, devices={"count": 500, "start_spread_s": 3000})
    assert {each.spreading_factor for each in frames(record, Side.SERVER)} == {7, 12}


@pytest.mark.parametrize(("model", "time_s"), [("sigfox-rc4", 2.04), ("sigfox-rc1", 7.24)])
def test_a_full_sigfox_message_is_three_frames_and_two_gaps(model, time_s):
    assert exchange(model, 11).connections[0].exchange_s == pytest.approx(time_s, abs=1e-5)


def test_a_sigfox_answer_needs_no_poll_and_is_confirmed():
    record = exchange("sigfox-rc4", 11, 7, {"backhaul_ms": 3000})
    assert [each.cargo.purpose for each in frames(record)] == ["data", "confirmation"]
    assert record.connections[0].exchange_s == pytest.approx(0.347 + 20 + 12.5 + 0.373, abs=0.001)


@pytest.mark.parametrize(
    ("size_bytes", "uplinks", "windows"),
    [
        (75, 7, 1),
        (77, 8, 2),
        (150, 14, 2),
        (299, 28, 4),
        (300, 31, 3),
        (480, 49, 2),
        (2399, 241, 8),
    ],
)
def test_sigfox_picks_the_rule_that_fits_and_waits_out_each_window(size_bytes, uplinks, windows):
    record = exchange("sigfox-rc4", size_bytes)
    assert len(frames(record)) == uplinks + 1  # the confirmation
    assert record.connections[0].monitoring_s == pytest.approx(25 * (windows - 1) + 12.5)
    assert (record.connections[0].exchange_s > DAY_S) == (uplinks > 140)


def test_a_kem_ciphertext_takes_28_days_to_come_down():
    record = exchange("sigfox-rc4", 1, 768)
    assert math.ceil(record.connections[0].exchange_s / DAY_S) == 28
    assert record.connections[0].downlink_retransmissions == 0


def test_a_quota_outlasts_a_connection():
    record = checked_run(
        cell={"model": "sigfox-rc4"},
        handshake={"protocol": "none"},
        application={
            "protocol": "udp",
            "request_bytes": 5,
            "response_bytes": 5,
            "interval_s": 3600,
        },
        traffic={"duration_s": 5 * 3600},
    )
    assert [each.queue_s > 3600 for each in record.connections] == [False] * 4 + [True]


@pytest.mark.parametrize(
    ("model", "up", "down", "keys", "cause"),
    [
        ("sigfox-rc1", 1, 215, {}, None),
        ("sigfox-rc1", 1, 216, {}, "too_large"),
        ("sigfox-rc1", 2400, 0, {}, "too_large"),
        ("lorawan-eu868", 2519, 0, {}, None),
        ("lorawan-eu868", 2520, 0, {}, "too_large"),
        ("lorawan-eu868", 9, 0, {"devices": {"coupling_loss_db": 157}}, "out_of_range"),
        ("lorawan-eu868", 300, 0, {"cell": {"downlink_loss": 1}}, "no_acknowledgement"),
        ("sigfox-rc4", 9, 0, {"cell": {"uplink_loss": 1}}, "no_reply"),
    ],
)
def test_what_cannot_be_carried_fails_with_a_cause(model, up, down, keys, cause):
    record = exchange(model, up, down, transport={"mtu_bytes": 4000}, **keys)
    assert record.connections[0].failure == cause


@pytest.mark.parametrize(
    ("keys", "failure"),
    [
        ({}, None),
        ({"handshake.timer.first_s": 1, "handshake.timer.resends": 3}, "resend_limit"),
        ({"handshake.timer.first_s": 1, "transport.timers_wait_for_link": True}, None),
    ],
)
def test_only_a_timer_that_the_user_sets_rings_while_schc_is_at_work(keys, failure):
    record = checked_run(cell={"model": "lorawan-eu868"}, handshake={"protocol": "dtls1.3"}, **keys)
    assert record.connections[0].failure == failure


def test_the_keys_of_other_radios_are_named_and_change_nothing():
    keys = {
        "cell.max_connected": 1,
        "devices": {"coverage": "CE2", "model": "bg96", "sleep": "idle"},
    }
    (bare,), (point,) = (
        nbsim.load_scenario({"cell.model": "sigfox-rc1", **each}).points() for each in ({}, keys)
    )
    assert (point.cell, point.groups[0].devices) == (bare.cell, bare.groups[0].devices)
    assert list(radio_notices([point]))[:-1] == [
        "cell.max_connected has no effect on Sigfox.",
        "devices.coverage has no effect on Sigfox.",
        "devices.sleep has no effect on Sigfox.",
        "devices.model: bg96 has no Sigfox radio, so sigfox-module is used.",
    ]
    points = nbsim.load_scenario({"devices.spreading_factor": 9, "cell.copies": 1}).points()
    assert len(list(radio_notices(points))) == 2


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({"cell.model": "lorawan-us915", "devices.spreading_factor": 11}, "allows 7 to 10"),
        ({"cell.technology": "sigfox"}, "Write cell.model: sigfox-rc1"),
        ({"cell.model": "sigfox-rc1", "cell.copies": 2}, "cell.copies: expected 1 or 3"),
    ],
)
def test_bad_input(keys, problem):
    with pytest.raises(nbsim.InputError, match=problem):
        nbsim.load_scenario(keys)


def test_emulate_is_refused_with_the_reason(cli):
    result = cli("emulate", "quickstart", "--set=cell.model=sigfox-rc1", "--server=:", "--client=:")
    assert result.exit_code == 2
    assert "emulate does not work on Sigfox: real programs would give up" in result.stderr
