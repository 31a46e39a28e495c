import re


def test_lte_m_and_the_satellite_are_compared_with_the_field(experiment):
    status, output = experiment("cellular")
    assert status == 0
    assert 0.1 < float(re.search(r"median +([\d.]+)", output)[1]) < 2
    assert 2 < float(re.search(r"later message +10 to 15 +([\d.]+)", output)[1]) < 10


def test_classical_edhoc_takes_seconds_on_lte_m_and_days_on_sigfox(experiment):
    status, output = experiment("across_radios")
    assert status == 0
    assert re.search(r"EDHOC +\d+ +[\d.]+ s .* [\d.]+ d\b", output)
