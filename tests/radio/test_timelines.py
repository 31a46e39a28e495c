"""What happens on the air, subframe by subframe, for scripted packets."""

import pytest

from nbsim.core.trace import of_kind
from nbsim.radio.cellular.events import BlockEvent, Transmission
from nbsim.radio.cellular.mac import Mac
from tests.radio.air import Air, lines


def test_a_connection_is_set_up_in_five_messages():
    air = Air()
    air.send(air.device(at_ms=500), 500, "client", 60)
    assert air.timeline(until_ms=1000) == lines("""
        500 is queued
        500 is access
        576 NPRACH to 582             # Msg1: occasions are at 256 + 320 n
        592 NPDCCH to 592
        597 NPDSCH to 597, 56 bits    # Msg2, the RAR: n + 5
        610 NPUSCH to 610, 88 bits    # Msg3: n + 13
        624 NPDCCH to 624
        631 NPDSCH to 632, 296 bits   # Msg4, after NSSS and NPBCH
        635 is connected
        645 HARQ-ACK to 646           # n + 13
        656 NPDCCH to 656             # the search space of 640 ends too late to be monitored
        665 NPUSCH to 668, 776 bits   # Msg5 with the packet: n + 9
        672 NPDCCH to 672             # n + 4
        677 NPDSCH to 677, 32 bits    # the STATUS PDU
        681 server has 60 bytes
        690 HARQ-ACK to 691
    """)


def test_release_assistance_ends_the_connection_at_once():
    air = Air()
    air.at(3000, air.device().close)
    assert air.timeline(3000) == lines("""
        3000 is releasing
        3008 NPDCCH to 3008
        3013 NPDSCH to 3013, 104 bits
        3016 is released
        3026 HARQ-ACK to 3027
        3031 is asleep
    """)


def test_a_second_harq_process_fills_the_first_ones_gaps():
    air = Air()
    air.send(air.device(category="NB2", harq_processes=2), 1010, "server", 350)
    assert air.timeline(1000, 1061) == lines("""
        1026 NPDCCH to 1026
        1028 NPDCCH to 1028             # ends 2 subframes before the first block
        1031 NPDSCH to 1042, 2536 bits
        1043 NPDSCH to 1046, 376 bits
        1049 client has 350 bytes
        1055 HARQ-ACK to 1056
        1059 HARQ-ACK to 1060
    """)


@pytest.mark.parametrize(("inactivity_ms", "dci_ms"), [(100, 2048), (1000, 1056)])
def test_a_dozing_ue_is_reached_in_its_next_on_duration(inactivity_ms, dci_ms):
    air = Air(connected_drx={"cycle_ms": 2048, "inactivity_ms": inactivity_ms})
    air.send(air.device(), 1000, "server", 60)
    assert air.timeline(1000)[0] == f"{dci_ms} NPDCCH to {dci_ms}"


def test_an_inactive_ue_is_released_and_then_paged():
    air = Air(inactivity_timer_s=1)
    air.send(air.device(), 2000, "server", 60)
    assert air.timeline(400, 4000, only="is has") == lines("""
        490 is connected
        1536 is releasing   # 1 s after its last block
        1544 is released
        1559 is idle
        2560 is queued      # the paging occasion
        2560 is access
        3050 is connected
        3099 client has 60 bytes
    """)


def test_a_place_passes_on_when_its_holder_sleeps():
    air = Air(max_connected=1)
    air.at(1000, air.device().close)
    air.device(at_ms=5)
    assert air.timeline(until_ms=2000, only="queued access asleep") == lines("""
        0 #1 is queued
        0 #1 is access
        5 #2 is queued
        1031 #1 is asleep
        1031 #2 is access
    """)


def test_colliding_preambles_back_off_until_they_part():
    air = Air(levels={"CE0": {"access": {"preambles": 1}}})
    air.device(), air.device()
    assert air.timeline(only="NPRACH") == lines("""
        256 #1,2 NPRACH to 262
        896 #1,2 NPRACH to 902
        1216 #1 NPRACH to 1222
        1536 #2 NPRACH to 1542
    """)


def test_a_ue_that_is_never_heard_gives_up_when_its_last_window_closes():
    air = Air(access_attempts=2)
    air.device(loss_db=200)
    assert air.timeline(1, only="NPRACH fails:") == lines("""
        256 NPRACH to 460
        13056 NPRACH to 13260
        23516 fails: random_access   # 3 ms, the window of 10.24 s, and 12 ms
    """)


@pytest.mark.parametrize(
    ("cell", "modem", "dci_ms"),
    [
        ({}, {}, 1056),  # broadcast stretches those of 1024 and 1040 to within 4 ms of the next
        ({"monitors_every_search_space": True}, {}, 1026),
        ({}, {"category": "NB2", "harq_processes": 2}, 1026),
        ({"levels": {"CE0": {"search_space": {"period_ms": 12}}}}, {}, 1021),  # none would be left
    ],
)
def test_a_search_space_that_ends_just_before_the_next_is_skipped(cell, modem, dci_ms):
    air = Air(**cell)
    air.send(air.device(**modem), 1000, "server", 60)
    assert air.timeline(1000)[0] == f"{dci_ms} NPDCCH to {dci_ms}"


def test_msg4_comes_in_the_common_search_space():
    air = Air()
    air.send(air.device(loss_db=164), 0, "client", 20)
    assert air.timeline(until_ms=5000, only="NPDCCH connected") == lines("""
        2048 NPDCCH to 2134   # the RAR: the common search space starts every 2048 ms
        4096 NPDCCH to 4181   # Msg4
        4366 is connected
        4608 NPDCCH to 4652   # its own starts every 384 ms
    """)


def test_a_long_transmission_pauses_in_the_downlink_gaps():
    air = Air(downlink_gap={"threshold_subframes": 64, "period_ms": 64, "eighths": 4})
    air.device(loss_db=164)
    air.timeline()
    dci = next(each for each in of_kind(Transmission, air.trace) if each.channel == "NPDCCH")
    assert dci.spans_ms == ((2081, 2112), (2144, 2175), (2208, 2233))


def test_a_full_cell_rejects_a_ue_for_the_wait_time():
    air = Air(max_connected=1, rejection_wait_s=2)
    air.at(1000, air.device().close)
    air.device(at_ms=500)
    assert air.timeline(500, 4000, only="access rejected queued asleep connected") == lines("""
        500 #2 is queued
        500 #2 is access
        613 #2 is rejected    # at Msg3
        649 #2 is queued
        1031 #1 is asleep     # nobody tells the other
        2649 #2 is access
        3050 #2 is connected
    """)


def test_t300_ends_an_access_that_takes_too_long():
    air = Air(t300_s=2.5)
    air.device(loss_db=164)
    assert air.timeline(only="connected fails:") == ["2500 fails: t300"]


def test_a_ue_moves_up_a_level_after_its_attempts():
    air = Air(access_attempts_per_level=1, levels={"CE0": {"access": {"preambles": 1}}})
    air.device(), air.device()
    assert air.timeline(only="NPRACH") == lines("""
        256 #1,2 NPRACH to 262
        896 #2 NPRACH to 947   # CE1 repeats it eight times
        896 #1 NPRACH to 947
    """)


@pytest.mark.parametrize(("plane", "data_bytes"), [("user", 63), ("control", 76)])
def test_the_control_plane_wraps_each_packet(plane, data_bytes):
    air = Air(data_plane=plane)
    air.send(air.device(), 1000, "server", 60)
    air.timeline()
    blocks = [each for each in of_kind(BlockEvent, air.trace) if 10**6 < each.time_us < 2 * 10**6]
    assert sum(each.data_bytes for each in blocks) == data_bytes


def test_a_users_scheduler_can_change_nothing_through_its_view():
    view = Air().device()._mac.view
    assert not any(isinstance(getattr(view, name), Mac) for name in dir(view) if name[0] != "_")
    for name in ("device", "uplink_bytes", "served_blocks", "anything_else"):
        with pytest.raises(AttributeError):
            setattr(view, name, 0)
