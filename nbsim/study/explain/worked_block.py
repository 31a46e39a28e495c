"""One transport block, from coupling loss to airtime, in steps that a calculator can follow."""

import math
from dataclasses import dataclass

from nbsim.core.steps import Side
from nbsim.core.trace import BlockFormat, Transmission
from nbsim.radio.adaptation import RadioLink
from nbsim.radio.link_budget import (
    CRC_BITS,
    SUBCARRIER_HZ,
    THERMAL_NOISE_DBM_PER_HZ,
    Reception,
    carrier_power_dbm,
)
from nbsim.simulation.population import radio_of
from nbsim.study.explain.story import Story


@dataclass(frozen=True, slots=True)
class WorkedBlock:
    sender: Side
    block: BlockFormat
    power_dbm: float
    coupling_loss_db: float
    bandwidth_hz: float
    noise_figure_db: float
    interference_db: float
    snr_db: float
    receiver_gap_db: float
    """How far the receiver falls short of Shannon's limit."""
    margin_db: float
    """For the cell's block error target. It is 0 at 10 %."""
    bits_per_element: float
    unit_elements: int
    unit_ms: int
    copies_needed: float


def longest_block(story: Story) -> Transmission | None:
    """The data block that was on the air longest."""
    blocks = (sent for event, sent in story.blocks if event.data_bytes)
    return max(blocks, key=lambda each: each.airtime_ms, default=None)


def work_out(story: Story, transmission: Transmission) -> WorkedBlock:
    cell, model, block = story.plan.cell, story.group.model, transmission.block
    loss_db = story.record.coupling_loss_db
    assert block is not None and loss_db is not None
    link = RadioLink(cell, radio_of(cell, story.group, loss_db), cell.block_error_target)
    is_downlink = transmission.channel == "NPDSCH"
    channel = link.downlink if is_downlink else link.uplink_by_tones[block.tones]
    power_dbm = carrier_power_dbm(cell) if is_downlink else model.max_power_dbm
    reception, bandwidth_hz = channel.reception, block.tones * SUBCARRIER_HZ
    thermal_dbm = THERMAL_NOISE_DBM_PER_HZ + 10 * math.log10(bandwidth_hz)
    interference_db = 0 if is_downlink else cell.uplink_interference_db
    noise_dbm = power_dbm - loss_db - reception.snr_db
    ideal_bits = Reception(snr_db=0, loss_db=0).bits_per_element(cell.block_error_target)
    bits_per_element = reception.bits_per_element(cell.block_error_target)
    copy_elements = channel.elements(block) // block.repetitions
    return WorkedBlock(
        sender=Side.SERVER if is_downlink else Side.CLIENT,
        block=block,
        power_dbm=power_dbm,
        coupling_loss_db=loss_db,
        bandwidth_hz=bandwidth_hz,
        noise_figure_db=round(noise_dbm - thermal_dbm - interference_db, 6),
        interference_db=interference_db,
        snr_db=reception.snr_db,
        receiver_gap_db=reception.loss_db,
        margin_db=round(-10 * math.log10(2**ideal_bits - 1), 6) + 0.0,
        bits_per_element=bits_per_element,
        unit_elements=copy_elements // block.units,
        unit_ms=block.airtime_ms // (block.units * block.repetitions),
        copies_needed=(block.size_bits + CRC_BITS) / (copy_elements * bits_per_element),
    )
