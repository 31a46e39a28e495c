"""The arithmetic of RFC 6298, worked by hand."""

from nbsim.transport.tcp.rto import RtoEstimator
from nbsim.transport.tcp.stack import TcpStack


def after_round_trips(*round_trips_ms, **stack):
    timeout = RtoEstimator(TcpStack(**stack), timestamps=False)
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
    timeout.on_retransmit()
    timeout.back_off(2)
    timeout.on_new_ack(2, 0, 5_000_000)
    assert timeout.rto_us == 4_800_000
    timeout.on_first_send(3, 5_000_000)
    timeout.on_new_ack(3, 0, 5_800_000)
    assert timeout.rto_us == 2_000_000  # 800 + 4 x 300
