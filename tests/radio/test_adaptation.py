"""Link adaptation on the standard cell."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbsim.radio.nbiot.link_adaptation import adapt
from tests.simulation.runs import plan_of

seeded = settings(max_examples=60, derandomize=True, deadline=None)
deployments = st.sampled_from(["standalone", "guard-band", "in-band"])
categories = st.sampled_from(["NB1", "NB2"])


@cache
def cell_of(deployment):
    return plan_of(cell={"deployment": deployment}).network.cell


@cache
def link_at(loss_db, deployment="standalone", category="NB1"):
    return adapt(cell_of(deployment), category, 23, loss_db, bler=0.1)


def airtimes_ms(link, size_bytes):
    """Of one block each way, at its quickest. None where no block is large enough."""

    def quickest(channels):
        blocks = (each.format_for(size_bytes) for each in channels)
        return min((b.airtime_ms for b in blocks if b.size_bits >= 8 * size_bytes), default=None)

    return quickest([link.downlink]), quickest(link.uplinks.values())


@seeded
@given(deployments, categories, st.integers(1, 317))
def test_airtime_never_falls_as_coupling_loss_grows(deployment, category, size_bytes):
    links = [link_at(half_db / 2, deployment, category) for half_db in range(240, 380)]
    for direction in zip(*(airtimes_ms(link, size_bytes) for link in links), strict=True):
        possible_ms = [each for each in direction if each]
        assert possible_ms == sorted(possible_ms)


@seeded
@given(deployments, categories, st.integers(100, 200))
def test_airtime_never_falls_as_the_size_grows(deployment, category, loss_db):
    link = link_at(loss_db, deployment, category)
    for channel in (link.downlink, *link.uplinks.values()):
        blocks = [channel.format_for(size_bytes) for size_bytes in range(1, 330)]
        assert [b.airtime_ms for b in blocks] == sorted(b.airtime_ms for b in blocks)
        for size_bytes, block in enumerate(blocks, start=1):
            assert block.size_bits >= 8 * min(size_bytes, channel.largest_bytes)


@seeded
@given(deployments, categories, st.integers(100, 164), st.integers(1, 317))
def test_every_block_meets_the_error_target_up_to_164_db(deployment, category, loss_db, size_bytes):
    link = link_at(loss_db, deployment, category)
    for channel in (link.downlink, *link.uplinks.values()):
        block = channel.format_for(size_bytes)
        assert channel.bler(block, combined=2) <= channel.bler(block) <= 0.1


@pytest.mark.parametrize(("loss_db", "tones"), [(120, 12), (144, 6), (147, 3), (154, 1), (164, 1)])
def test_a_weak_device_puts_its_power_in_fewer_tones(loss_db, tones):
    assert max(link_at(loss_db).uplinks) == tones


@pytest.mark.parametrize(
    ("deployment", "simulated_kbps"),
    [
        ("standalone", (131, 110, 74, 36, 8.6, 2.7)),
        ("guard-band", (69, 42, 17, 4.3, 1.1, 0.18)),
        ("in-band", (85, 52, 15, 4.4, 1.1, 0.18)),
    ],
)
def test_downlink_rates_are_near_those_of_lena_nbs_link_simulation(deployment, simulated_kbps):
    for loss_db, expected_kbps in zip((140, 144, 149, 154, 159, 164), simulated_kbps, strict=True):
        blocks = map(link_at(loss_db, deployment).downlink.format_for, range(1, 86))
        fastest_kbps = max(block.size_bits / block.airtime_ms for block in blocks)
        # That simulation is noisy and levels off at good SNR, where ours is up to 2.06 times it.
        assert 0.7 < fastest_kbps / expected_kbps < (1.4 if loss_db > 144 else 2.1)
