"""NB-IoT by satellite: the round trip inside HARQ and random access, and the link budget."""

from dataclasses import replace
from itertools import pairwise

import pytest

from nbsim.core.network import Modem
from nbsim.radio.cellular import rrc
from nbsim.radio.cellular.link_budget import uplink_budget
from nbsim.radio.nbiot import cell
from nbsim.radio.nbiot.link_budget import downlink_budget
from nbsim.simulation.invariants import check_run
from nbsim.simulation.run import simulate
from tests.radio.air import Air
from tests.simulation.runs import checked_run, plan_of

GEO = {"cell": {"model": "ntn-geo"}, "handshake": {"flights_bytes": [200, 300]}}


@pytest.mark.parametrize(
    ("model", "round_trip_ms", "down_db", "up_db"),
    [("ntn-geo", 542, -4.2, -2.5), ("ntn-leo", 26, -4.1, -0.4)],
)
def test_the_round_trip_and_both_budgets_of_tr_36_763(model, round_trip_ms, down_db, up_db):
    """SNR = EIRP + G/T + 228.6 - losses - bandwidth; up, on 15 kHz at 23 dBm."""
    network = plan_of(cell={"model": model}).network
    loss_db = network.locate(Modem(None, None, "NB1"), None).coupling_loss_db
    assert network.cell.round_trip_ms == round_trip_ms
    assert downlink_budget(network.cell, loss_db).snr_db == pytest.approx(down_db, abs=0.1)
    assert uplink_budget(network.cell, 23, loss_db, 1).snr_db == pytest.approx(up_db, abs=0.1)


@pytest.mark.parametrize("processes", [1, 2])
@pytest.mark.parametrize(("sender", "channel"), [("server", "NPDSCH"), ("client", "NPUSCH")])
def test_each_process_carries_one_block_in_a_round_trip(sender, channel, processes):
    air = Air(model="ntn-geo")
    air.send(air.device(category="NB2", harq_processes=processes), 15_000, sender, 4000)
    starts_ms = [int(line.split()[0]) for line in air.timeline(17_000, only=channel)]
    turns_ms = [later - one for one, later in pairwise(starts_ms[:8:processes])]
    assert len(turns_ms) > 2
    assert all(542 < each <= 542 + 256 for each in turns_ms)  # and two search spaces


def test_the_position_fix_costs_its_time_and_a_receiver():
    told, fixing = (
        checked_run(**GEO | {"cell": {"model": "ntn-geo", "position_fix_s": fix_s}}).connections[0]
        for fix_s in (0, 30.72)  # three frame cycles
    )
    assert fixing.handshake_s - told.handshake_s == pytest.approx(30.72)
    assert fixing.energy_j - told.energy_j == pytest.approx(30.72 * 0.1295, rel=0.01)


def complaints():
    plan = plan_of(**GEO)
    return "\n".join(map(str, check_run(plan, simulate(plan, 0, trace=True))))


def test_a_cell_without_k_offset_is_noticed(monkeypatch):
    timing_of = cell.timing_of
    monkeypatch.setattr(
        cell, "timing_of", lambda each: replace(timing_of(each), harq_ack_delays_ms=(13,))
    )
    assert "starts -529 ms after its NPDSCH" in complaints()


def test_a_packet_that_skips_the_way_down_is_noticed(monkeypatch):
    monkeypatch.setattr(rrc.CellLink, "_cross_space", lambda _, action, *parts: action(*parts))
    assert "quicker than light" in complaints()
