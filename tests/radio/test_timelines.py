"""What happens on the air, subframe by subframe, for scripted packets."""

import pytest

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
        651 NPDCCH to 651             # n + 4, after NPBCH
        660 NPUSCH to 663, 776 bits   # Msg5 with the packet: n + 9
        672 NPDCCH to 672
        676 server has 60 bytes
        677 NPDSCH to 677, 32 bits    # the STATUS PDU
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


@pytest.mark.parametrize(("inactivity_ms", "dci_ms"), [(100, 2048), (1000, 1026)])
def test_a_dozing_ue_is_reached_in_its_next_on_duration(inactivity_ms, dci_ms):
    air = Air(connected_drx={"cycle_ms": 2048, "inactivity_ms": inactivity_ms})
    air.send(air.device(), 1000, "server", 60)
    assert air.timeline(1000)[0] == f"{dci_ms} NPDCCH to {dci_ms}"


def test_an_inactive_ue_is_released_and_then_paged():
    air = Air(inactivity_timer_s=1)
    air.send(air.device(), 2000, "server", 60)
    assert air.timeline(400, 4000, only="is has") == lines("""
        475 is connected
        1520 is releasing   # 1 s after its last block
        1529 is released
        1544 is idle
        2560 is queued      # the paging occasion
        2560 is access
        3035 is connected
        3082 client has 60 bytes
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


def test_a_users_scheduler_can_change_nothing_through_its_view():
    view = Air().device()._mac.view
    assert not any(isinstance(getattr(view, name), Mac) for name in dir(view) if name[0] != "_")
    for name in ("device", "uplink_bytes", "served_blocks", "anything_else"):
        with pytest.raises(AttributeError):
            setattr(view, name, 0)
