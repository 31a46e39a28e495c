"""The flight timers over UDP. The round trip is 100 ms."""

from dataclasses import replace

import pytest

from nbsim.core.steps import Record, ResendTimer, Step
from tests.transport.wire import C, S, over_udp, step

DTLS12 = ResendTimer(first_s=1)
DTLS13 = replace(DTLS12, partial_ack_bytes=30)
COAP = ResendTimer(first_s=2, resends=4, spread=0.5)


def flight(sender, waits_for, resend=None, parts=1):
    return step(sender, 100 * parts, waits_for, resend=resend, datagrams_bytes=(100,) * parts)


def handshake(timer, server_parts=3, client_parts=1):
    return (
        flight(C, None, timer),
        flight(S, 0, timer, server_parts),
        flight(C, 1, timer, client_parts),
        flight(S, 2),
    )


def test_without_losses_each_datagram_goes_once():
    wire = over_udp(*handshake(DTLS13, server_parts=2))
    assert wire.log == [(0, "C 0.0"), (50, "S 1.0"), (50, "S 1.1"), (100, "C 2.0"), (150, "S 3.0")]
    assert wire.packets["C 0.0"].size_bytes == 20 + 8 + 100
    assert wire.end == (200, "closed")


def test_dtls_doubles_its_wait_to_a_minute_and_gives_up_after_123_s():
    wire = over_udp(*handshake(DTLS12), dead_from_ms=0)
    assert wire.times_ms("C 0.0") == [0, 1000, 3000, 7000, 15_000, 31_000, 63_000]
    assert wire.end == (123_000, "resend_limit")


def test_coap_starts_between_2_and_3_s_and_gives_up_by_93_s():
    firsts_ms = set()
    for seed in range(20):
        wire = over_udp(flight(C, None, COAP), flight(S, 0), dead_from_ms=0, seed=seed)
        times_ms = [*wire.times_ms("C 0.0"), wire.end[0]]
        assert [round(each / times_ms[1], 6) for each in times_ms] == [0, 1, 3, 7, 15, 31]
        firsts_ms.add(times_ms[1])
    assert 2000 <= min(firsts_ms) < 2250 < 2750 < max(firsts_ms) <= 3000


def test_dtls_12_resends_a_whole_flight_for_one_lost_datagram():
    wire = over_udp(*handshake(DTLS12), lose=["S 1.1"])
    assert wire.sent_at(1000) == ["C 0.0'"]  # a part of the answer does not stop its timer
    assert set(wire.sent_at(1050)) == {"S 1.0'", "S 1.1'", "S 1.2'"}
    assert wire.arrived_ms[1] == 1100


def test_a_lost_last_flight_is_repeated_when_what_it_answers_comes_again():
    wire = over_udp(*handshake(DTLS12, client_parts=3), lose=["S 3.0"])
    assert wire.times_ms("C 2.0") == [100, 1100]
    assert wire.times_ms("S 3.0") == [150, 1150]  # once, though three datagrams came


def test_a_flight_that_is_repeated_on_request_restarts_its_timer():
    patient = replace(DTLS12, first_s=2.5)
    steps = (flight(C, None, DTLS12), flight(S, 0, patient), flight(C, 1))
    wire = over_udp(*steps, lose=["S 1.0", "C 2.0"])
    assert wire.times_ms("S 1.0") == [50, 1050, 3550]  # RFC 6347 4.2.4


def test_dtls_13_acknowledges_a_part_after_a_quarter_of_the_timer():
    wire = over_udp(*handshake(DTLS13), lose=["S 1.1"])
    assert wire.log[4:7] == [(350, "C ack 1: 0 2"), (400, "S 1.1'"), (450, "C 2.0")]
    assert wire.packets["C ack 1: 0 2"].size_bytes == 20 + 8 + 30


def test_dtls_13_leaves_a_lost_tail_to_its_timer():
    wire = over_udp(*handshake(DTLS13), lose=["S 1.2"])
    assert wire.resent() == [(1400, "S 1.2'")]


def test_dtls_13_resends_everything_if_the_acknowledgement_is_lost():
    wire = over_udp(*handshake(DTLS13), lose=["S 1.1", "C ack 1: 0 2"])
    assert wire.resent() == [(1050, "S 1.0'"), (1050, "S 1.1'"), (1050, "S 1.2'")]


def test_an_answer_is_repeated_even_if_only_a_former_gap_comes_again():
    wire = over_udp(*handshake(DTLS13, client_parts=3), lose=["C 2.0", "S 3.0"])
    assert wire.resent() == [(450, "C 2.0'"), (1450, "C 2.0'"), (1500, "S 3.0'")]
    assert wire.end == (1550, "closed")


def test_a_flight_is_repeated_until_all_of_its_answers_are_there():
    wire = over_udp(flight(C, None, DTLS12), flight(S, 0), flight(S, 0), lose=["S 2.0"])
    assert wire.times_ms("S 2.0") == [50, 1050]
    assert wire.end == (1100, "closed")


def test_an_answer_to_a_later_flight_stops_the_timer_of_an_earlier_one():
    steps = (flight(C, None, DTLS12), flight(C, None, COAP), flight(S, 1), flight(C, 2, COAP))
    wire = over_udp(*steps, flight(S, 3), lose=["C 3.0"])
    assert wire.times_ms("C 0.0") == [0]


def test_a_response_does_not_stand_in_for_the_lost_end_of_the_handshake():
    wire = over_udp(*handshake(DTLS13), flight(C, None, COAP), flight(S, 4), lose=["S 3.0"])
    assert wire.arrived_ms[5] == 200
    assert wire.resent() == [(1100, "C 2.0'"), (1150, "S 3.0'")]


def test_a_lost_datagram_that_nothing_resends_ends_in_silence():
    assert over_udp(flight(C, None), lose=["C 0.0"]).end == (600_000, "no_reply")


def in_records(sender, waits_for, resend, parts, records_each):
    records = (Record("data", 100 // records_each, 1),) * parts * records_each
    return Step(sender, (), records, waits_for, datagrams_bytes=(100,) * parts, resend=resend)


@pytest.mark.parametrize(("keeps", "wait_ms"), [(True, 4000), (False, 1000)])
def test_the_next_flight_may_keep_the_backed_off_timer(keeps, wait_ms):
    timer = replace(DTLS12, keeps_backoff=keeps)
    steps = (flight(C, None, timer), flight(S, 0), flight(C, 1, timer), flight(S, 2))
    wire = over_udp(*steps, lose=["C 0.0", "C 0.0'", "C 2.0"])
    assert wire.times_ms("C 2.0") == [3100, 3100 + wait_ms]


def test_a_flight_without_a_timeout_ends_the_back_off():
    timer = replace(DTLS12, keeps_backoff=True)
    steps = [
        flight(S, n - 1) if n % 2 else flight(C, n - 1 if n else None, timer) for n in range(6)
    ]
    assert over_udp(*steps, lose=["C 0.0", "C 4.0"]).times_ms("C 4.0") == [1200, 2200]


@pytest.mark.parametrize(("records_each", "bursts"), [(1, [10, 2]), (2, [5, 5, 2])])
def test_dtls_13_sends_ten_records_and_then_awaits_their_acknowledgement(records_each, bursts):
    long = in_records(S, 0, replace(DTLS13, burst_records=10), 12, records_each)
    wire = over_udp(flight(C, None, DTLS13), long, flight(C, 1))
    assert [len(wire.sent_at(50 + 350 * n)) for n in range(len(bursts))] == bursts
    assert wire.resent() == []


def test_openssl_leaves_a_flight_to_its_timer_whatever_comes_again():
    deaf = replace(DTLS12, first_s=2.5, on_repeat=False)
    wire = over_udp(flight(C, None, DTLS12), flight(S, 0, deaf), flight(C, 1), lose=["S 1.0"])
    assert (wire.times_ms("C 0.0"), wire.times_ms("S 1.0")) == ([0, 1000], [50, 2550])


def test_openssl_resends_each_record_in_a_datagram_of_its_own_and_all_must_arrive():
    apart = in_records(C, None, replace(DTLS12, records_apart=True), 1, 2)
    wire = over_udp(apart, flight(S, 0), lose=["C 0.0", "C 0.0'"])
    assert wire.sent_at(1000) == wire.sent_at(3000) == ["C 0.0'", "C 0.0+50'"]
    assert wire.packets["C 0.0+50'"].size_bytes == 20 + 8 + 50
    assert wire.arrived_ms[0] == 3050


def test_the_timer_has_run_during_the_search_for_a_cell():
    wire = over_udp(*handshake(DTLS12), waited_ms=3500, dead_from_ms=0)
    assert wire.times_ms("C 0.0")[:4] == [3500, 3500, 3500, 7000]
