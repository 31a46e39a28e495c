"""LTE-M's timelines and rates, worked by hand from TS 36.213, and a checker that bites."""

from dataclasses import replace
from itertools import pairwise

import pytest

from nbsim.radio.cellular.events import Transmission
from nbsim.radio.ltem import cell, link_adaptation, narrowband, scheduler
from nbsim.simulation.invariants import check_run
from nbsim.simulation.run import simulate
from tests.radio.air import Air, lines
from tests.simulation.runs import checked_run, plan_of


def awake(**keys):
    return Air(model="lte-m", connected_drx=None, inactivity_timer_s=500, **keys)


def rate_kbps(sender, loss_db, size_bytes=20_000):
    """Of the transport blocks, over twelve of them in mid-transfer."""
    air = awake()
    air.send(air.device(loss_db=loss_db), 20_000, sender, size_bytes)
    air.timeline()
    channel = "PDSCH" if sender == "server" else "PUSCH"
    sent = [e for e in air.trace if isinstance(e, Transmission) and e.channel == channel]
    *blocks, after = [each for each in sent if each.start_ms > 20_000][3:16]
    return sum(each.block.size_bits for each in blocks) / (after.start_ms - blocks[0].start_ms)


def test_a_downlink_turn_has_three_blocks_in_ten_subframes():
    air = awake()
    air.send(air.device(), 990, "server", 1000)
    assert air.timeline(1000, 1011) == lines(
        """
        1000 MPDCCH to 1000
        1001 MPDCCH to 1001
        1002 PDSCH to 1002, 1000 bits
        1002 MPDCCH to 1002            # on the two PRBs that the block leaves
        1003 PDSCH to 1003, 1000 bits
        1004 PDSCH to 1004, 1000 bits
        1006 PUCCH to 1006
        1007 PUCCH to 1007
        1008 PUCCH to 1008
        1010 MPDCCH to 1010
        """
    )


def test_a_device_asks_on_pucch_and_reports_its_buffer_in_a_small_block():
    air = awake()
    air.send(air.device(), 1005, "client", 60)
    assert air.timeline(1000, 1050) == lines(
        """
        1020 PUCCH to 1020
        1024 MPDCCH to 1024
        1028 PUSCH to 1028, 88 bits
        1031 MPDCCH to 1031
        1035 PUSCH to 1035, 536 bits
        1038 MPDCCH to 1038
        1040 PDSCH to 1040, 88 bits
        1044 PUCCH to 1044
        1048 server has 60 bytes
        """
    )


def test_the_peak_rates():
    assert (rate_kbps("server", 110), rate_kbps("client", 110)) == (300, 375)


def test_with_32_repetitions_a_device_sends_in_32_subframes_of_37():
    air = awake(**level(max_loss_db=150))
    air.send(air.device(loss_db=146), 1000, "client", 3000)
    starts_ms = [int(line.split()[0]) for line in air.timeline(1100, only="PUSCH")]
    assert air.timeline(1100, only="PUSCH")[0].split()[3] == f"{starts_ms[0] + 31},"
    assert min(later - one for one, later in pairwise(starts_ms)) == 37


@pytest.mark.parametrize(("sender", "published_kbps"), [("server", 1.4), ("client", 0.25)])
def test_the_rates_at_164_db_are_within_a_factor_of_two(sender, published_kbps):
    assert 0.5 < rate_kbps(sender, 164, size_bytes=2000) / published_kbps < 2


def test_a_reply_waits_for_the_next_on_duration():
    air = Air(model="lte-m")
    air.send(air.device(), 1000, "server", 60)
    assert air.timeline(1000, only="MPDCCH")[0] == "1280 MPDCCH to 1280"


def test_two_cells_at_one_rsrp_differ_by_their_power_for_each_subcarrier():
    def loss_db(model):
        run = checked_run(cell={"model": model}, devices={"rsrp_dbm": -100})
        return run.connections[0].coupling_loss_db

    assert (loss_db("standard"), loss_db("lte-m")) == (132.2, 118.2)


def busy(loss_db=120, **keys):
    return {
        "cell": {"model": "lte-m", **keys},
        "devices": {"count": 4, "coupling_loss_db": loss_db},
        "handshake": {"flights_bytes": [600, 1200, 80]},
    }


def complaints(ran, judged=None):
    record = simulate(plan_of(**ran), 0, trace=True)
    return "\n".join(map(str, check_run(plan_of(**judged or ran), record)))


@pytest.mark.parametrize(
    ("gaps", "complaint"),
    [
        ({"dci_to_downlink_ms": 0}, "starts 1 ms after its MPDCCH"),
        ({"harq_ack_delays_ms": (3,)}, "starts 3 ms after its PDSCH"),
        ({"msg3_delays_ms": (5,)}, "starts 5 ms after its PDSCH"),
        ({"switch_ms": 0}, "leaves no time to switch"),
        ({"preamble_to_window_ms": 0}, "misses the response window"),
    ],
)
def test_a_wrong_gap_is_noticed(monkeypatch, gaps, complaint):
    for module in (cell, link_adaptation, narrowband, scheduler):
        monkeypatch.setattr(module, "TIMING", replace(module.TIMING, **gaps))
    assert complaint in complaints(busy())


@pytest.mark.parametrize(
    ("owner", "name", "broken", "complaint"),
    [
        (narrowband.Bookings, "book", lambda *_: None, "is booked on top of the"),
        (link_adaptation, "_LARGEST_BITS", 2000, "does not give in its mode"),
    ],
)
def test_a_broken_part_is_noticed(monkeypatch, owner, name, broken, complaint):
    monkeypatch.setattr(owner, name, broken)
    assert complaint in complaints(busy())


def level(**keys):
    return {"levels": {"CE0": keys}}


@pytest.mark.parametrize(
    ("loss_db", "judged_by", "complaint"),
    [
        (120, level(max_repetitions=256), "no HARQ process is free"),
        (144, level(max_repetitions=8), "with at most 8 repetitions"),
        (120, level(search_space={"period_ms": 8}), "is no candidate"),
        (120, level(access={"start_ms": 2}), "is no preamble of its level"),
        (120, level(ack_repetitions=2), "is no ACK or scheduling request"),
        (120, {"request_period_ms": 80}, "is no ACK or scheduling request"),
        (120, {"uplink_delays_ms": [5]}, "starts 4 ms after its MPDCCH"),
    ],
)
def test_a_departure_from_the_settings_is_noticed(loss_db, judged_by, complaint):
    assert complaints(busy(loss_db)) == ""
    assert complaint in complaints(busy(loss_db), busy(loss_db, **judged_by))
