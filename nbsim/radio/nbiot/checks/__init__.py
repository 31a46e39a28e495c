"""Checks that a run kept the rules of NB-IoT.

They read the trace and the settings, and state each constant again. They share no code with the
cell, so a mistake in a scheduler does not repeat itself here.
"""

from collections.abc import Iterator

from nbsim.radio.nbiot.checks.access import check_access
from nbsim.radio.nbiot.checks.admission import check_admission
from nbsim.radio.nbiot.checks.blocks import check_blocks
from nbsim.radio.nbiot.checks.bookings import check_bookings
from nbsim.radio.nbiot.checks.drops import check_drops
from nbsim.radio.nbiot.checks.evidence import Evidence
from nbsim.radio.nbiot.checks.gaps import check_gaps, check_half_duplex
from nbsim.radio.nbiot.checks.knowledge import check_carriage, check_drx, check_uplink_grants
from nbsim.radio.nbiot.checks.radio_time import check_radio_time
from nbsim.radio.nbiot.checks.starvation import check_starvation
from nbsim.radio.nbiot.settings import NbIotSettings
from nbsim.radio.technology import TracedRun, Violation

_CHECKS = (
    check_bookings,
    check_half_duplex,
    check_gaps,
    check_blocks,
    check_carriage,
    check_drops,
    check_uplink_grants,
    check_drx,
    check_admission,
    check_access,
    check_starvation,
    check_radio_time,
)


def check_cell(cell: NbIotSettings, run: TracedRun) -> Iterator[Violation]:
    evidence = Evidence(cell, run)
    return (violation for check in _CHECKS for violation in check(evidence))
