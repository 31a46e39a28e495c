"""What an NB-IoT carrier adds to a trace. A transmission is listed when it is booked."""

from dataclasses import dataclass
from typing import Literal

from nbsim.core.clock import US_PER_MS
from nbsim.radio.cellular.link_adaptation import BlockFormat
from nbsim.radio.nbiot.downlink import ValidSubframes
from nbsim.radio.nbiot.uplink import Span

ChannelName = Literal["NPRACH", "NPDCCH", "NPDSCH", "NPUSCH", "HARQ-ACK"]
Purpose = Literal["access", "data"]


@dataclass(frozen=True, slots=True)
class CarrierEvent:
    """A carrier is on the air, from the start of the run."""

    carrier: int
    valid: ValidSubframes
    time_us: int = 0
    devices: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Transmission:
    """One use of the carrier. On the downlink it fills the valid subframes of its spans."""

    channel: ChannelName
    purpose: Purpose
    devices: tuple[int, ...]
    """Several for a random access response, or for a preamble that collided."""
    carrier: int
    grant: int
    """The same for a DCI and all that it schedules."""
    spans_ms: tuple[Span, ...]
    airtime_ms: int
    repetitions: int
    least_gap_ms: int = 0
    """What the standard demands after it. A longer gap is the scheduler's choice."""
    subcarrier: float = 0
    tones: float = 12
    block: BlockFormat | None = None

    @property
    def is_downlink(self) -> bool:
        return self.channel in ("NPDCCH", "NPDSCH")

    @property
    def start_ms(self) -> int:
        return self.spans_ms[0][0]

    @property
    def end_ms(self) -> int:
        """The first subframe after it."""
        return self.spans_ms[-1][1]

    @property
    def time_us(self) -> int:
        return self.start_ms * US_PER_MS

    @property
    def end_us(self) -> int:
        return self.end_ms * US_PER_MS
