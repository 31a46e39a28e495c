"""The study's scripts run, and the comparison notices a miss."""


def test_the_study_is_reproduced(experiment, tmp_path):
    status, printed = experiment("sabanci", "--out", tmp_path)
    assert status == 0, printed
    assert "knife edge" in printed
    assert (tmp_path / "sabanci.png").stat().st_size > 0


def test_a_simulator_twice_as_fast_would_be_missed(experiment, misprint):
    misprint("mean_s", 0.5, devices="5", profile="ecdhe-rsa")
    status, printed = experiment("sabanci")
    assert status == 1
    assert "MISSED" in printed


def test_the_slow_downlink_lengthens_handshakes_on_a_standard_cell(experiment):
    status, printed = experiment("standard_cell")
    assert status == 0
    (row,) = (line for line in printed.splitlines() if line.startswith("downlink MCS 4"))
    assert [change[0] for change in row.split()[-3:]] == ["-", "+", "+"]


def test_the_benchmark_shows_nbsim_beside_the_reference(experiment):
    status, printed = experiment("benchmark_study")
    assert status == 0
    assert "nbsim, as installed" in printed
    assert "ns-3 with LENA-NB" in printed
