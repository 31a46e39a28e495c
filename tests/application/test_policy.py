"""A simulated device makes the visits that the closed form counts."""

from collections import Counter

import pytest

from nbsim.application.policy import MONTH_S, visits_per_month
from nbsim.core.clock import microseconds
from nbsim.simulation.clock import SimpyClock
from nbsim.simulation.device import Device
from nbsim.simulation.population import members, run_streams
from tests.simulation.runs import plan_of

REPORTS = 60


def simulated_visits(plan, duration_s):
    """Each visit succeeds and takes no time."""
    clock, kinds = SimpyClock(), []

    def connect(device, kind, streams):
        kinds.append(kind)
        device.connection_ended(kind, failed=False)

    (member,) = members(plan, run_streams(plan, 0))
    Device(clock, member, microseconds(duration_s) + 1, connect).start()
    clock.run()
    return Counter(kinds[1:])


@pytest.mark.parametrize("limit_s", [30, 50, 99, 100, 101, 200, 250, 600])
@pytest.mark.parametrize("policy", ["handshake", "resume", "stay_connected"])
def test_the_closed_form_counts_the_visits_of_a_simulated_device(policy, limit_s):
    limits = {"ticket_life_s": limit_s, "nat_timeout_s": limit_s}
    plan = plan_of(application={"interval_s": 100, "policy": policy, **limits})
    months = REPORTS * 100 / MONTH_S
    monthly = visits_per_month(plan.groups[0].application)
    expected = {kind: count * months for kind, count in monthly.items()}
    assert simulated_visits(plan, REPORTS * 100) == pytest.approx(expected)
