"""Too many devices, or too weak a signal, is a result with counted failures."""

from collections import Counter

import pytest

from nbsim.simulation.run import simulate
from tests.simulation.runs import checked_run, plan_of

CROWD = {
    "devices": {"count": 1000, "coupling_loss_db": 130},
    "handshake": {"flights_bytes": [100, 200]},
}


def outcomes(record):
    return Counter(each.failure for each in record.connections)


def test_a_thousand_devices_pass_through_the_cap_in_order():
    record = simulate(plan_of(**CROWD), 0)
    assert outcomes(record) == {None: 1000}
    assert record.peak_connected == 12
    waits_s = [each.queue_s for each in record.connections]
    assert waits_s == sorted(waits_s)
    assert waits_s[11] == 0 < waits_s[12]


def test_a_thousand_devices_without_a_cap_finish_or_fail_with_a_cause():
    record = checked_run(cell={"max_connected": "unlimited"}, **CROWD)
    assert record.peak_connected == outcomes(record).total() == 1000
    assert 0 < outcomes(record)[None] < 1000


@pytest.mark.parametrize("protocol", ["tls1.3", "dtls1.3"])
@pytest.mark.parametrize("model", ["standard", "lena-nb"])
def test_coverage_that_nothing_can_serve(model, protocol):
    record = checked_run(
        cell={"model": model, "max_connected": 2},
        devices={"count": 5, "coupling_loss_db": 200},
        handshake={"protocol": protocol},
    )
    assert set(outcomes(record)) <= {"random_access", "access_timeout"}
    assert [each.handshake_s for each in record.connections] == [None] * 5


def test_hopeless_devices_do_not_keep_the_others_out():
    groups = [
        {"name": "cellar", "count": 3, "coupling_loss_db": 200},
        {"name": "street", "count": 3, "coupling_loss_db": 120},
    ]
    record = checked_run(cell={"max_connected": 3}, devices=groups)
    assert [each.failure is None for each in record.connections] == [False] * 3 + [True] * 3
