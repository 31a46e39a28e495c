"""The benchmark runs. Its times are for it to judge, and not for a test."""


def test_a_capture_gives_the_same_flights_after_other_traffic(experiment):
    status, printed = experiment("benchmark_scale", "--only", "capture")
    assert (status, printed.count("[935, 11593, 64, 478]")) == (0, 2)


def test_a_crowd_is_shown_beside_a_smaller_one(experiment):
    status, printed = experiment("benchmark_scale", "--only", "crowd")
    assert status == 0
    assert all(text in printed for text in ("100 devices", "300 devices", "CPU per block"))


def test_a_fleet_and_advice_are_shown_beside_their_baselines(experiment):
    status, printed = experiment("benchmark_scale", "--only", "fleet", "--only", "advice")
    assert status == 0
    assert all(text in printed for text in ("250 meters in 2 cells", "nbsim advise water-meter"))
