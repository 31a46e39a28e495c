"""Redoes the printed arithmetic, as a student would with a calculator."""

import math

import pytest

from nbsim.core.steps import Side
from nbsim.radio.cellular.events import BlockEvent, Transmission
from nbsim.radio.cellular.worked_block import WorkedBlock
from tests.study.explain.stories import story_of

ALLOWED_REPETITIONS = (1, 2, 4, 8, 16, 32, 64, 128, 192, 256, 384, 512, 768, 1024, 1536, 2048)


def worked_blocks(story):
    """One for each format that the device used."""
    formats = {each.grant: each.block for each in story.traced.of(Transmission) if each.block}
    blocks = story.traced.of(BlockEvent)
    return {WorkedBlock(each.sender, formats[each.grant], each.channel) for each in blocks}


def calculated(arithmetic):
    return eval(arithmetic.replace("^", "**"), {"log10": math.log10, "log2": math.log2})


@pytest.mark.parametrize("loss_db", [120, 144, 154, 164])
@pytest.mark.parametrize(
    "cell",
    [
        {},
        {"model": "lena-nb"},
        {"deployment": "in-band", "block_error_target": 0.01, "uplink_interference_db": 2},
        {"single_tone_khz": 3.75, "block_error_target": 0.3},
    ],
)
def test_each_step_follows_from_those_above_it(cell, loss_db):
    handshake = {"flights_bytes": [300, 300]}
    story = story_of(cell=cell, devices={"coupling_loss_db": loss_db}, handshake=handshake)
    assert {each.sender for each in worked_blocks(story)} == set(Side)
    for worked in worked_blocks(story):
        rows = worked.steps()
        *budget, (_, _, repetitions), (_, airtime, airtime_ms) = rows
        for _, arithmetic, result in budget:
            assert calculated(arithmetic) == pytest.approx(float(result), rel=0.003, abs=0.016)
        assert budget[0][1].endswith(f"- {loss_db}")
        needed = float(budget[-1][2])
        assert int(repetitions) == next(each for each in ALLOWED_REPETITIONS if each >= needed)
        assert calculated(airtime) == int(airtime_ms) == worked.block.airtime_ms


def test_the_noise_is_that_of_the_textbook():
    downlink = next(each for each in worked_blocks(story_of()) if each.sender is Side.SERVER)
    noise = downlink.steps()[1]
    assert noise[1:] == ["-174 + 10 * log10(180000) + 5", "-116.45"]
