"""The arithmetic of RFC 6298, of Linux and of lwIP, worked by hand."""

from nbsim.transport.tcp.rto import ESTIMATORS
from nbsim.transport.tcp.stack import TcpStack


def after_round_trips(*round_trips_ms, rtt_estimator="rfc6298", **stack):
    timeout = ESTIMATORS[rtt_estimator](TcpStack(**stack), timestamps=False)
    for end, round_trip_ms in enumerate(round_trips_ms, start=1):
        timeout.on_first_send(end, 0)
        timeout.on_new_ack(end, 0, round_trip_ms * 1000)
    return timeout


def test_it_is_one_second_before_any_measurement():
    assert after_round_trips().rto_us == 1_000_000


def test_the_first_measurement_gives_three_times_itself():
    assert after_round_trips(800).rto_us == 2_400_000


def test_later_measurements_move_the_variation_first():
    # Variation 3/4 x 400 + 1/4 x 800 = 500; mean 7/8 x 800 + 1/8 x 1600 = 900.
    assert after_round_trips(800, 1600).rto_us == 2_900_000
    # Variation 3/4 x 500 + 1/4 x 800 = 575; mean 7/8 x 900 + 1/8 x 100 = 800.
    assert after_round_trips(800, 1600, 100).rto_us == 3_100_000


def test_the_floor_is_on_the_whole_or_on_the_variation():
    assert after_round_trips(100).rto_us == 1_000_000
    assert after_round_trips(20, min_rto_s=0.2, min_variation_s=0.2).rto_us == 220_000


def test_back_off_doubles_up_to_the_cap():
    timeout, seen_s = after_round_trips(3000), []
    for _ in range(4):
        timeout.back_off(2)
        seen_s.append(timeout.rto_us / 1e6)
    assert seen_s == [18, 36, 60, 60]


def test_back_off_lasts_until_a_segment_that_was_sent_once_is_acknowledged():
    timeout = after_round_trips(800)
    timeout.on_first_send(2, 0)
    timeout.on_retransmit(2, 2_400_000)
    timeout.back_off(2)
    timeout.on_new_ack(2, 0, 5_000_000)
    assert timeout.rto_us == 4_800_000
    timeout.on_first_send(3, 5_000_000)
    timeout.on_new_ack(3, 0, 5_800_000)
    assert timeout.rto_us == 2_000_000  # 800 + 4 x 300


def test_linux_does_not_wait_longer_for_a_sudden_drop():
    # The drop exceeds the variation by 700 - 400, of which RFC 6298 adds 1/4, and Linux 1/32.
    assert after_round_trips(800, 100).rto_us == 712_500 + 4 * 475_000
    assert after_round_trips(800, 100, rtt_estimator="linux").rto_us == 712_500 + 4 * 409_375


def test_linux_lets_the_variation_fall_only_by_a_quarter_of_the_way_in_a_round():
    # RFC 6298's goes 400, 300, 225. Linux's stays for the round of the peak, and then is 356.25.
    assert after_round_trips(800, 800, 800).rto_us == 800_000 + 4 * 225_000
    assert after_round_trips(800, 800, 800, rtt_estimator="linux").rto_us == 800_000 + 4 * 356_250


def test_linux_caps_a_measured_timeout_too():
    assert after_round_trips(50_000, max_rto_s=120).rto_us == 150_000_000
    assert after_round_trips(50_000, max_rto_s=120, rtt_estimator="linux").rto_us == 120_000_000


def test_linuxs_timers_ring_the_more_coarsely_the_longer_they_are():
    expiry_us = after_round_trips(rtt_estimator="linux").expiry_us
    waits_ms = [200, 300, 3000, 30_000]  # in slots of 4, 32, 256 and 2048 ms
    assert [expiry_us(0, 1000 * each) // 1000 for each in waits_ms] == [204, 320, 3072, 30_720]


def test_lwip_creeps_up_from_a_mean_of_0_and_a_variation_of_3_s():
    timeout, seen_s = after_round_trips(rtt_estimator="lwip", initial_rto_s=3), []
    for end in (2, 3):
        timeout.on_first_send(end, 0)
        timeout.on_new_ack(end, 0, 8_000_000)
        seen_s.append(timeout.rto_us / 1e6)
    # In ticks: the mean is 16 // 8, then 30 // 8. The variation is 6 + 16 - 1, then 21 + 14 - 5.
    assert seen_s == [(2 + 21) / 2, (3 + 30) / 2]
