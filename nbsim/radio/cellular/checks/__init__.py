"""Checks that a run kept the rules of RRC, RLC and MAC. Each radio adds those of its grid.

They read the trace and the settings, and state each constant again. They share no code with the
cell, so a mistake in a scheduler does not repeat itself here.
"""

from nbsim.radio.cellular.checks.access import check_access
from nbsim.radio.cellular.checks.admission import check_admission
from nbsim.radio.cellular.checks.air import check_contents
from nbsim.radio.cellular.checks.drops import check_drops
from nbsim.radio.cellular.checks.knowledge import check_carriage, check_drx, check_uplink_grants
from nbsim.radio.cellular.checks.radio_time import check_radio_time
from nbsim.radio.cellular.checks.starvation import check_starvation

SHARED_CHECKS = (
    check_contents,
    check_carriage,
    check_drops,
    check_uplink_grants,
    check_drx,
    check_admission,
    check_access,
    check_starvation,
    check_radio_time,
)
