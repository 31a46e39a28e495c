"""One transport block, from coupling loss to airtime, in steps that a calculator can follow."""

from dataclasses import asdict, dataclass
from typing import Any

from nbsim.core.steps import Side
from nbsim.radio.cellular.link_adaptation import (
    CRC_BITS,
    SUBCARRIER_HZ,
    THERMAL_NOISE_DBM_PER_HZ,
    BlockFormat,
    Channel,
    margin_db_for,
)


@dataclass(frozen=True, slots=True)
class WorkedBlock:
    """The `WorkedExample` of a cell. `channel` is what link adaptation knew."""

    sender: Side
    block: BlockFormat
    channel: Channel

    @property
    def title(self) -> str:
        return f"One {'downlink' if self.sender is Side.SERVER else 'uplink'} block, worked out"

    @property
    def note(self) -> str:
        block, channel = self.block, self.channel
        unit = "subframe" if self.sender is Side.SERVER else "resource unit"
        return (
            f"The block has {block.size_bits} bits and a CRC of {CRC_BITS}. Row {block.tbs_index} "
            f"of the block table spreads it over {block.units} {unit}{'s' * (block.units > 1)} of "
            f"{channel.unit_ms} ms and {channel.unit_elements} elements, in "
            f"{self._bandwidth_hz / 1000:g} kHz. The usable SNR is less by the receiver's gap to "
            "Shannon's limit, and by a margin for block errors."
        )

    def steps(self) -> list[list[str]]:
        block, channel, budget = self.block, self.channel, self.channel.budget
        snr_db, gap_db = channel.reception.snr_db, channel.reception.shannon_gap_db
        received_dbm, margin_db = budget.power_dbm - budget.coupling_loss_db, self._margin_db
        received, noise = f"{received_dbm:.2f}", f"{received_dbm - snr_db:.2f}"
        snr, usable = f"{snr_db:.2f}", f"{snr_db - gap_db - margin_db:.2f}"
        losses = f"{gap_db:.2f} {'+' if margin_db < 0 else '-'} {abs(margin_db):.2f}"
        thermal = f"{THERMAL_NOISE_DBM_PER_HZ} + 10 * log10({self._bandwidth_hz:g})"
        added_db = filter(None, (budget.noise_figure_db, budget.interference_db))
        rate, copies = f"{channel.bits_per_element:.4g}", self._copies_needed
        copy_bits = f"{block.units} * {channel.unit_elements} * {rate}"
        rounding = "the next allowed" if copies <= block.repetitions else "the most"
        airtime = f"{block.units} * {channel.unit_ms} * {block.repetitions}"
        return [
            [
                "received power (dBm)",
                f"{budget.power_dbm:g} - {budget.coupling_loss_db:g}",
                received,
            ],
            ["noise (dBm)", " + ".join([thermal, *(f"{each:g}" for each in added_db)]), noise],
            ["SNR (dB)", f"{received} - ({noise})", snr],
            ["usable SNR (dB)", f"{snr} - {losses}", usable],
            ["bits per element", f"log2(1 + 10^({usable} / 10))", rate],
            ["copies needed", f"({block.size_bits} + {CRC_BITS}) / ({copy_bits})", f"{copies:.4g}"],
            ["repetitions", rounding, str(block.repetitions)],
            ["airtime (ms)", airtime, str(block.airtime_ms)],
        ]

    def as_json(self) -> dict[str, Any]:
        """Each number has one type, since the compiled build keeps a whole one as a float."""
        channel, budget, tones = self.channel, self.channel.budget, self.block.tones
        return {
            "sender": self.sender,
            "block": asdict(self.block) | {"tones": int(tones) or tones},
            "power_dbm": float(budget.power_dbm),
            "coupling_loss_db": float(budget.coupling_loss_db),
            "bandwidth_hz": self._bandwidth_hz,
            "noise_figure_db": float(budget.noise_figure_db),
            "interference_db": float(budget.interference_db),
            "snr_db": channel.reception.snr_db,
            "receiver_gap_db": float(channel.reception.shannon_gap_db),
            "margin_db": self._margin_db,
            "bits_per_element": channel.bits_per_element,
            "unit_elements": channel.unit_elements,
            "unit_ms": channel.unit_ms,
            "copies_needed": self._copies_needed,
        }

    @property
    def _bandwidth_hz(self) -> int:
        return round(self.block.tones * SUBCARRIER_HZ)

    @property
    def _margin_db(self) -> float:
        return round(margin_db_for(self.channel.bler_target), 6) + 0.0  # never -0.0

    @property
    def _copies_needed(self) -> float:
        return self.channel.copies_needed(self.block.size_bits, self.block.units)
