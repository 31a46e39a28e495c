"""Checks that a run kept the rules of NB-IoT and of its own scenario.

The checks read the trace, the records and the settings. They share no code with the cell, so a
mistake in a scheduler does not repeat itself here.
"""

from nbsim.simulation.invariants.admission import check_admission
from nbsim.simulation.invariants.blocks import check_blocks
from nbsim.simulation.invariants.bookings import check_bookings
from nbsim.simulation.invariants.delivery import check_delivery
from nbsim.simulation.invariants.energy import check_energy
from nbsim.simulation.invariants.evidence import Evidence, Violation
from nbsim.simulation.invariants.gaps import check_gaps
from nbsim.simulation.invariants.half_duplex import check_half_duplex
from nbsim.simulation.invariants.outcomes import check_outcomes
from nbsim.simulation.invariants.starvation import check_starvation
from nbsim.simulation.plan import Plan
from nbsim.simulation.records import RunRecord

__all__ = ["Violation", "check_run"]

_ANY_LINK = (check_delivery, check_outcomes)
_CELL = (
    check_bookings,
    check_half_duplex,
    check_gaps,
    check_blocks,
    check_admission,
    check_starvation,
    check_energy,
)


def check_run(plan: Plan, record: RunRecord) -> list[Violation]:
    """Every broken rule, earliest first. The run must have been simulated with `trace=True`."""
    if not record.trace:
        raise ValueError("the run has no trace to check: simulate it with trace=True")
    evidence = Evidence(plan, record)
    # Only the records tell a device's level, so the cell cannot be judged without them.
    is_on_cell = plan.link is None and evidence.coverage.keys() == evidence.groups.keys()
    checks = _ANY_LINK + _CELL if is_on_cell else _ANY_LINK
    return sorted(violation for check in checks for violation in check(evidence))
