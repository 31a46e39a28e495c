"""Time and energy by state, and the settings that move them."""

from dataclasses import replace

import pytest

from nbsim.core.errors import InputError
from nbsim.radio.cellular.events import RrcState, StateEvent
from nbsim.simulation.invariants import check_run
from nbsim.simulation.run import simulate
from tests.simulation.runs import checked_run, events, plan_of, transmissions

WAITS = {"release": "inactivity_timer"}
DRX = {"cycle_ms": 2048, "on_ms": 64, "inactivity_ms": 100}


def echo(cell=None, devices=None):
    return {
        "cell": cell or {},
        "devices": {"coupling_loss_db": 100, **(devices or {})},
        "handshake": {"protocol": "none"},
        "application": {"protocol": "udp", "request_bytes": 20, "timeout_s": 60},
    }


def connection(cell=None, devices=None):
    (only,) = checked_run(**echo(cell, devices)).connections
    return only


def test_a_waiting_device_monitors_every_search_space():
    short, long = (connection({"inactivity_timer_s": each}, WAITS) for each in (20, 36))
    # 8 subframes of each 16, at 129.5 mW, and the other 8 at 11 mW.
    assert long.monitoring_s - short.monitoring_s == pytest.approx(8)
    assert long.energy_j - short.energy_j == pytest.approx(8 * 0.1295 + 8 * 0.011)


def test_the_tail_costs_more_than_the_message():
    assert connection(devices=WAITS).energy_j > 20 * connection().energy_j


def test_each_unanswered_preamble_costs_a_response_window():
    lost = connection({"access_attempts": 3}, {"coupling_loss_db": 250, "coverage": "CE0"})
    assert lost.failure == "random_access"
    assert lost.sending_s == pytest.approx(3 * 0.007)
    assert lost.monitoring_s == pytest.approx(3 * 10 * 0.008)
    assert lost.receiving_s == 0


@pytest.mark.parametrize(("loss_db", "draw_mw"), [(80, 248), (110, 359), (140, 888)])
def test_power_control_sends_no_louder_than_needed(loss_db, draw_mw):
    """One tone must arrive at -100 dBm. The preamble's narrower one takes 6 dB less."""
    sent = connection({"uplink_tones": [1]}, {"coupling_loss_db": loss_db})
    preamble_mw = {80: 248, 110: 248 + 111 * 1.5 / 9, 140: 888}[loss_db]
    expected_mj = (sent.sending_s - 0.007) * draw_mw + 0.007 * preamble_mw
    assert sent.energy_sending_j == pytest.approx(expected_mj / 1000)


def test_connected_drx_listens_only_in_its_on_durations():
    cells = ({"connected_drx": DRX, "inactivity_timer_s": 20 + n * 2.048} for n in (0, 10))
    short, long = (connection(cell, WAITS) for cell in cells)
    assert long.monitoring_s - short.monitoring_s == pytest.approx(10 * 0.064 / 2)
    assert long.drx_s - short.drx_s == pytest.approx(10 * (2.048 - 0.064))
    assert short.energy_j < connection(devices=WAITS).energy_j / 5


@pytest.mark.parametrize("seed", range(4))
def test_a_late_reply_waits_for_an_on_duration(seed):
    record = checked_run(seed=seed, **echo({"connected_drx": DRX, "backhaul_ms": 500}))
    sent_ms = transmissions(record, "NPUSCH")[0].spans_ms[0][0]
    starts_ms = (each.spans_ms[0][0] for each in transmissions(record, "NPDCCH"))
    reply_ms = next(each for each in starts_ms if each > sent_ms + 1000)
    assert reply_ms % 2048 <= 64 + 16


def test_a_prompt_reply_does_not():
    assert connection({"connected_drx": DRX}) == connection()


def test_synchronising_comes_before_the_queue_and_listens_to_the_broadcast():
    record = checked_run(**echo({"synchronisation_ms": 5120}))
    idle, queued, *_ = events(record, StateEvent)
    assert (idle.state, queued.state) == (RrcState.CELL_SEARCH, RrcState.QUEUED)
    (slow,), prompt = record.connections, connection()
    assert slow.exchange_s - prompt.exchange_s == pytest.approx(5.12)
    assert slow.monitoring_s - prompt.monitoring_s == pytest.approx(5.12 / 4)
    assert slow.idle_s == 0


def test_a_device_may_give_up_while_it_synchronises():
    gave_up = connection({"synchronisation_ms": 5000}, {"timeout_s": 2})
    assert (gave_up.connected_s, gave_up.monitoring_s, gave_up.sending_s) == (2, 0.5, 0)


def test_a_release_delay_is_spent_monitoring():
    slow, prompt = connection({"release_delay_ms": 5120}), connection()
    assert slow.exchange_s == prompt.exchange_s
    assert slow.connected_s - prompt.connected_s == pytest.approx(5.12, abs=0.1)
    assert slow.monitoring_s - prompt.monitoring_s == pytest.approx(2.56, abs=0.05)


def test_a_module_lingers_with_its_radio_off(tmp_path):
    (tmp_path / "slow.yaml").write_text("based_on: nrf9160\nlingering_ms: 1000\n")
    slow, prompt = connection(devices={"model": str(tmp_path / "slow.yaml")}), connection()
    assert slow.connected_s - prompt.connected_s == pytest.approx(1)
    assert slow.energy_j - prompt.energy_j == pytest.approx(0.011)


def test_the_queue_is_spent_in_idle():
    _, second = checked_run(**echo({"max_connected": 1}, {"count": 2})).connections
    assert second.idle_s == second.queue_s > 0
    assert second.energy_idle_j == pytest.approx(second.queue_s * 0.0038)


def test_computing_comes_on_top():
    (signed,) = checked_run(handshake={"client_signature": "ML-DSA-44"}).connections
    assert signed.client_cpu_s > 0.05
    assert signed.energy_computing_j == pytest.approx(signed.client_cpu_s * 0.0107)


def test_energy_is_unknown_without_a_radio_or_without_figures(tmp_path):
    (wired,) = checked_run(link={"rate_kbps": 100}).connections
    assert (wired.energy_j, wired.sending_s) == (None, None)
    (tmp_path / "bare.yaml").write_text("category: NB1\n")
    bare = connection(devices={"model": str(tmp_path / "bare.yaml")})
    assert bare.energy_j is None
    assert bare.sending_s == connection().sending_s


def test_an_on_duration_must_fit_its_cycle():
    with pytest.raises(InputError, match="longer than cycle_ms"):
        plan_of(cell={"connected_drx": {"cycle_ms": 32}})


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"energy_j": 0.001}, "its parts add up to"),
        ({"monitoring_s": 0.001}, "of monitoring, and the trace shows"),
        ({"sending_s": 0.001, "waiting_s": -0.001}, "of sending, and the trace shows"),
        ({"receiving_s": 0.001, "waiting_s": -0.001}, "of receiving, and the trace shows"),
        ({"idle_s": 0.001, "waiting_s": -0.001}, "of idle, and the trace shows"),
        ({"monitoring_s": 60, "waiting_s": -60}, "its other states overlap"),
        ({"energy_j": 1, "energy_sending_j": 1}, "cannot spend"),
    ],
)
def test_the_invariant_finds_a_doctored_record(changes, complaint):
    plan = plan_of(**echo())
    record = simulate(plan, 0, trace=True)
    (sound,) = record.connections
    doctored = replace(sound, **{key: getattr(sound, key) + by for key, by in changes.items()})
    violations = check_run(plan, replace(record, connections=(doctored,)))
    assert any(complaint in each.problem for each in violations)


def test_an_oslo_cell_waits_for_a_slow_reply_unless_told_otherwise():
    def resends(**timer):
        application = {"protocol": "udp", "request_bytes": 512, "response_bytes": 512, **timer}
        sections = echo({"model": "telia-oslo"}, {"coverage": "CE2"}) | {"application": application}
        return checked_run(**sections).connections[0].uplink_retransmissions

    assert resends() == 0 < resends(timeout_s=2)


def test_a_cells_defaults_add_no_application():
    on_oslo, on_standard = (plan_of(cell={"model": each}) for each in ("telia-oslo", "standard"))
    assert on_oslo.groups[0].exchange == on_standard.groups[0].exchange
