"""Each invariant fails when it should: on a broken cell, another cell's run, a doctored trace."""

from dataclasses import replace
from functools import cache
from itertools import count

import pytest

from nbsim.core.steps import Side
from nbsim.core.trace import PacketEvent, StepEvent, WakeEvent
from nbsim.radio.cellular import admission, drx, mac, meter, rlc, rrc
from nbsim.radio.cellular.events import BlockEvent, RrcState, StateEvent
from nbsim.radio.nbiot import carrier, downlink, link_adaptation, timing, uplink
from nbsim.simulation.invariants import Violation, check_run
from nbsim.simulation.run import simulate
from tests.simulation.runs import checked_run, events, plan_of, transmissions

BUSY = {
    "cell": {"max_connected": 4},
    "devices": {"count": 6, "coupling_loss_db": 130},
    "handshake": {"flights_bytes": [600, 1200, 80]},
}


def busy(**sections):
    return {key: BUSY.get(key, {}) | sections.get(key, {}) for key in BUSY | sections}


def complaints(plan, record):
    return "\n".join(map(str, check_run(plan, record)))


def complaints_of(**sections):
    plan = plan_of(**busy(**sections))
    return complaints(plan, simulate(plan, 0, trace=True))


@cache
def sound_run():
    return plan_of(**BUSY), checked_run(**BUSY)


def test_a_violation_says_when_and_what():
    violation = Violation(1234.5, "cap", "device 3 stays queued for ever")
    assert str(violation) == "at 1234.5 ms: device 3 stays queued for ever (cap)"


def test_a_run_without_a_trace_is_refused_and_not_passed():
    plan, record = sound_run()
    with pytest.raises(ValueError, match="trace=True"):
        check_run(plan, replace(record, trace=()))


# A broken cell.


def ignore(*arguments):
    pass


@pytest.mark.parametrize(
    ("owner", "name", "broken", "complaint"),
    [
        (downlink.Downlink, "book", ignore, "is booked on top of the NPD"),
        (uplink.Uplink, "book", ignore, "is booked on top of the NPUSCH"),
        (carrier, "_HARQ_ACK_UNIT_MS", {1: 1}, "is not one tone of 15 kHz for 2 ms"),
        (meter.Meter, "listen", ignore, "waiting for its DCIs alone takes"),
        (link_adaptation, "_DOWNLINK_REPETITIONS", (3, 2048), "cannot be repeated 3 times"),
        (rlc, "BLOCK_HEADER_BYTES", -8, "bytes in"),
    ],
)
def test_a_broken_part_is_noticed(monkeypatch, owner, name, broken, complaint):
    monkeypatch.setattr(owner, name, broken)
    assert complaint in complaints_of()


@pytest.mark.parametrize(
    ("gaps", "complaint"),
    [
        ({"dci_to_downlink_ms": 3}, "follows its DCI too soon"),
        ({"downlink_delays": (1, 5, 9)}, "is delayed by 1 subframes"),
        ({"harq_ack_delays_ms": (12,)}, "starts 12 ms after its NPDSCH"),
        ({"uplink_to_dci_ms": 2}, "no HARQ process is free"),
        ({"uplink_to_dci_ms": 0}, "leaves no time to switch"),
        ({"uplink_to_dci_ms": -6}, "is on the air (half duplex)"),
        ({"decoding_ms": -1}, "is decoded before its transmission ends"),
    ],
)
def test_a_wrong_gap_is_noticed(monkeypatch, gaps, complaint):
    monkeypatch.setattr(timing, "STANDARD", replace(timing.STANDARD, **gaps))
    assert complaint in complaints_of()


def test_a_cell_that_grants_to_a_dozing_device(monkeypatch):
    cell = {"connected_drx": {"cycle_ms": 2048}, "backhaul_ms": 300}
    assert complaints_of(cell=cell) == ""
    monkeypatch.setattr(drx.Drx, "reach", lambda self: self.wake() or True)
    assert "comes while the device dozes" in complaints_of(cell=cell)


def test_a_cell_that_sees_into_a_devices_buffer(monkeypatch):
    send_up = mac.Mac.send_up

    def send_and_tell(self, sdu):
        send_up(self, sdu)
        if self.ue.has_c_rnti:
            self.take_bsr()
            self.offer()

    monkeypatch.setattr(mac.Mac, "send_up", send_and_tell)
    assert "with no scheduling request or BSR" in complaints_of(
        devices={"count": 4, "coupling_loss_db": 154}, handshake={"flights_bytes": None}
    )


@pytest.mark.parametrize("sender", ["client", "server"])
def test_a_cell_without_its_backhaul(monkeypatch, sender):
    whole = rrc.CellLink.__init__
    monkeypatch.setattr(
        rrc.CellLink,
        "__init__",
        lambda self, *parts: whole(self, *parts) or setattr(self, "_backhaul_us", 0),
    )
    assert f"from the {sender} spends less than 10000 us in the backhaul" in complaints_of()


def test_a_cell_that_forgets_broadcast(monkeypatch):
    whole = downlink.Downlink.__init__
    monkeypatch.setattr(downlink.Downlink, "__init__", lambda self, is_anchor: whole(self, False))
    assert "belongs to broadcast" in complaints_of()
    assert "but broadcast leaves it" in complaints_of()


def test_a_cell_that_forgets_random_access(monkeypatch):
    whole = uplink.Uplink.__init__
    monkeypatch.setattr(uplink.Uplink, "__init__", lambda self, _, gaps: whole(self, [], gaps))
    assert "kept for preambles" in complaints_of()


def test_an_uplink_that_never_pauses(monkeypatch):
    monkeypatch.setattr(timing, "STANDARD", replace(timing.STANDARD, uplink_gap_ms=0))
    assert "with no pause" in complaints_of(devices={"count": 1, "coupling_loss_db": 164})


def test_a_place_that_is_not_given_back_at_once(monkeypatch):
    calls, give_back = count(), admission.AdmissionControl.give_back
    monkeypatch.setattr(
        admission.AdmissionControl, "give_back", lambda self: next(calls) and give_back(self)
    )
    assert "queues although a place is free" in complaints_of()


def test_a_policy_that_serves_the_same_devices_all_the_time():
    downloads = {"devices": {"count": 4}, "handshake": {"flights_bytes": [50, 60_000]}}
    one_grant_at_a_time = {"CE0": {"search_space": {"subframes": 1, "period_ms": 64}}}
    fair = {"levels": one_grant_at_a_time}
    unfair = {**fair, "scheduler": "most_served_first"}
    assert complaints_of(cell=fair, **downloads) == ""
    assert "waited while each of the others got" in complaints_of(cell=unfair, **downloads)


# A sound run of one cell, judged by the settings of another.


def level(**keys):
    return {"cell": {"levels": {"CE0": keys}}}


@pytest.mark.parametrize(
    ("ran_with", "complaint"),
    [
        ({"cell": {"max_connected": 5}}, "makes 5 connected; the cap is 4"),
        ({"cell": {"carriers": 2}}, "on a carrier that the cell does not have"),
        ({"cell": {"books_ahead": True}}, "is in pieces"),
        ({"cell": {"uplink_delays_ms": [8]}}, "starts 8 ms after its NPDCCH"),
        ({"cell": {"single_tone_khz": 3.75, "uplink_tones": [1]}}, "0.25 subcarriers wide"),
        ({"cell": {"single_tone_unit_ms": 1, "uplink_tones": [1]}}, "but its format takes"),
        (level(search_space={"period_ms": 12}), "is no candidate of a search space"),
        (level(search_space={"subframes": 128}), "its search space allows [1, 2, 4, 8]"),
        (level(access={"start_ms": 8}), "does not start at an access occasion"),
        (level(access={"first_tone": 0}), "outside the tones that its level has"),
        (level(access={"repetitions": 2}), "does not last the 7 ms"),
        (level(common_search_space={"period_ms": 1280}), "misses the response window"),
    ],
)
def test_a_departure_from_the_settings_is_noticed(ran_with, complaint):
    assert complaint in complaints(sound_run()[0], checked_run(**busy(**ran_with)))


ONE_PREAMBLE = level(access={"preambles": 1})["cell"]
GAP = {"threshold_subframes": 32, "period_ms": 64, "eighths": 2}
LONG_SPACE = level(search_space={"subframes": 32, "period_ms": 128})["cell"]
RARE_CSS = level(common_search_space={"period_ms": 64})["cell"]


@pytest.mark.parametrize(
    ("ran_with", "judged_by", "complaint"),
    [
        ({"monitors_every_search_space": True}, {"monitors_every_search_space": False}, "too near"),
        (LONG_SPACE, {"downlink_gap": GAP}, "goes on during a downlink gap"),
        ({"backhaul_ms": 10}, {"t300_s": 0.1}, "connects after T300"),
        ({"backhaul_ms": 10}, {"data_plane": "control"}, "before decoded blocks have carried"),
        (ONE_PREAMBLE, {"access_backoff_doubles": False}, "follows a back-off of over 256 ms"),
        (ONE_PREAMBLE, {"access_attempts": 2}, "follows 2 that have failed"),
        (ONE_PREAMBLE, {"access_attempts_per_level": 1}, "does not last the 52 ms of its level"),
        ({"rejection_wait_s": 1}, {"rejection_wait_s": 2}, "comes back 1 s after its rejection"),
        ({"rejection_wait_s": 1}, {"max_connected": 5}, "is rejected with 5 places taken"),
        ({"rejection_wait_s": 1}, {"max_connected": 3}, "is connected with 3 places taken"),
    ],
)
def test_a_mechanism_that_is_left_out_is_noticed(ran_with, judged_by, complaint):
    record = checked_run(**busy(cell=ran_with))
    assert complaint in complaints(plan_of(**busy(cell=ran_with | judged_by)), record)


def test_msg4_in_the_ues_own_search_space(monkeypatch):
    assert complaints_of(cell=RARE_CSS) == ""
    move_to = mac.Mac.move_to
    monkeypatch.setattr(mac.Mac, "move_to", lambda self, _: move_to(self, self._user._serving.uss))
    assert "no candidate of a search space of 8 every 64 ms" in complaints_of(cell=RARE_CSS)


@pytest.mark.parametrize("complaint", ["beyond category NB1", "no HARQ process is free"])
def test_a_modem_that_does_more_than_it_can(complaint):
    record = checked_run(**busy(devices={"category": "NB2", "harq_processes": 2}))
    modest = sound(WakeEvent)[0].modem
    trace = [replace(e, modem=modest) if isinstance(e, WakeEvent) else e for e in record.trace]
    assert complaint in complaints(sound_run()[0], replace(record, trace=tuple(trace)))


def test_rows_that_an_in_band_cell_lacks():
    in_band = plan_of(**busy(cell={"deployment": "in-band"}))
    assert "where 10 is the highest" in complaints(in_band, sound_run()[1])


# A doctored trace.


def doctored(*changes):
    """The complaints once each pair's first event has given way to the events in its second."""
    plan, record = sound_run()
    by_identity = {id(old): new for old, new in changes}
    trace = [each for event in record.trace for each in by_identity.get(id(event), [event])]
    return complaints(plan, replace(record, trace=tuple(trace)))


def sound(kind, **fields):
    return events(sound_run()[1], kind, **fields)


def test_a_block_that_is_not_in_the_table():
    sent = transmissions(sound_run()[1], "NPUSCH")[0]
    wrong = replace(sent, block=replace(sent.block, size_bits=96))
    assert "96 bits, which the table does not give" in doctored((sent, [wrong]))


def test_a_block_that_no_dci_announced():
    control = transmissions(sound_run()[1], "NPDCCH", purpose="data")[0]
    assert "begins no grant of NB-IoT" in doctored((control, []))


def test_an_answer_to_a_preamble_that_was_never_sent():
    preambles = transmissions(sound_run()[1], "NPRACH")
    assert "a preamble that was not sent" in doctored(*((each, []) for each in preambles))


def test_packets_that_come_twice_or_overtake_or_vanish():
    *_, first, second = sound(PacketEvent, device=1, what="arrived", sender=Side.SERVER)
    assert "arrives twice" in doctored((first, [first, first]))
    assert "before 1 that were sent earlier" in doctored((first, []))
    assert "time runs backwards" in doctored((first, [second]), (second, [first]))


def test_a_packet_that_no_block_carried():
    block = next(each for each in sound(BlockEvent, failed=False) if each.data_bytes > 80)
    assert "before decoded blocks have carried" in doctored((block, [replace(block, failed=True)]))


def test_a_flight_that_arrives_too_soon_or_twice():
    sent, arrived = sound(StepEvent, device=1, step=1)
    early = replace(arrived, time_us=sent.time_us)
    assert "before all its bytes have" in doctored((sent, [sent, early]), (arrived, []))
    assert "as arrived twice" in doctored((arrived, [arrived, arrived]))
    assert "is sent before flight 2 has arrived" in doctored((arrived, []))


def test_a_flight_that_lacks_a_datagram():
    scenario = {"link": {}, "handshake": {"protocol": "dtls1.3"}}
    record = checked_run(**scenario)
    lost = events(record, PacketEvent, what="arrived")[0]
    without = replace(record, trace=tuple(each for each in record.trace if each is not lost))
    assert "before all its datagrams have" in complaints(plan_of(**scenario), without)


def test_a_device_that_jumps_the_queue():
    fifth, sixth = sound(StateEvent, state=RrcState.QUEUED)[4:6]
    assert "before device 6, which asked earlier" in doctored((fifth, []), (sixth, [sixth, fifth]))


def test_a_device_that_never_sleeps_or_sends_in_its_sleep():
    *_, connected, _, _, asleep = sound(StateEvent, device=1)
    assert "device 1 stays released for ever" in doctored((asleep, []))
    early = replace(asleep, time_us=connected.time_us)
    assert "while 1 holds no place" in doctored((connected, [connected, early]), (asleep, []))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"exchange_s": None}, "neither a time for its exchange nor a cause"),
        ({"handshake_s": None}, "lacks a handshake time"),
        ({"uplink_wire_bytes": 7}, "records 7 bytes from the client"),
    ],
)
def test_a_record_that_disagrees_with_the_trace(change, complaint):
    plan, record = sound_run()
    first, *others = record.connections
    wrong = replace(record, connections=(replace(first, **change), *others))
    assert complaint in complaints(plan, wrong)


def test_an_unfinished_device_without_a_cause():
    last = sound(StepEvent, device=1, what="arrived")[-1]
    assert "no cause of failure, but flight 3 never arrived" in doctored((last, []))


def test_a_device_without_a_record():
    plan, record = sound_run()
    without = replace(record, connections=record.connections[1:])
    assert "device 1 has 0 records" in complaints(plan, without)
