"""Runs a scenario under the invariant checker, for those who test a scheduler of their own."""

from nbsim.scenario.scenario import Scenario
from nbsim.simulation.invariants import check_run
from nbsim.simulation.run import simulate
from nbsim.study.study import Notify, plan_points


def violations(scenario: Scenario, notify: Notify) -> list[str]:
    return [
        f"point {index}, run {run}, {violation}"
        for index, (point, plan) in enumerate(plan_points(scenario, notify))
        for run in range(point.runs)
        for violation in check_run(plan, simulate(plan, run, trace=True))
    ]
