"""Cat-NB2's larger blocks are used only where they help."""

from statistics import fmean

import pytest

from nbsim.radio.nbiot.link_adaptation import adapt
from nbsim.simulation.run import simulate
from tests.simulation.runs import plan_of


@pytest.mark.parametrize(("loss_db", "size_bits"), [(120, 2536), (144, 2280)])
def test_a_block_is_not_doubled_in_length_for_a_tenth_more_bits(loss_db, size_bits):
    link = adapt(plan_of().network.cell, "NB2", 23, loss_db, bler=0.1)
    block = link.downlink.format_for(10_000)
    assert (block.size_bits, block.airtime_ms) == (size_bits, 10)


def test_nb2_is_quicker_than_nb1_in_a_loaded_cell():
    def mean_s(category):
        plan = plan_of(
            devices={"count": 12, "category": category}, handshake={"flights_bytes": [100, 12_000]}
        )
        return fmean(each.handshake_s for each in simulate(plan, 0).connections)

    assert mean_s("NB2") < mean_s("NB1")
