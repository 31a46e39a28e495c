"""Checks that a run kept the rules of NB-IoT's grid, beside those of every cell."""

from collections.abc import Iterator

from nbsim.radio.cellular.checks import SHARED_CHECKS
from nbsim.radio.cellular.checks.evidence import CellEvidence
from nbsim.radio.nbiot.checks.blocks import check_blocks
from nbsim.radio.nbiot.checks.bookings import check_bookings
from nbsim.radio.nbiot.checks.gaps import check_gaps, check_half_duplex
from nbsim.radio.nbiot.settings import NbIotSettings
from nbsim.radio.technology import TracedRun, Violation

_CHECKS = (check_bookings, check_half_duplex, check_gaps, check_blocks, *SHARED_CHECKS)


def check_cell(cell: NbIotSettings, run: TracedRun) -> Iterator[Violation]:
    evidence = CellEvidence(cell, run)
    return (violation for check in _CHECKS for violation in check(evidence))
