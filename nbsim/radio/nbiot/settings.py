"""The `cell:` section of NB-IoT. `models/cells/standard.yaml` has its defaults and sources."""

import math
from itertools import combinations
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from nbsim.config.settings import Settings
from nbsim.radio.cellular.settings import (
    CellularSettings,
    CoverageLevel,
    CoverageLevels,
    PrachResource,
)

Category = Literal["NB1", "NB2"]
UplinkRepetitions = Literal[1, 2, 4, 8, 16, 32, 64, 128]

ACCESS_CYCLE_MS = 7680  # every NPRACH period divides it
_PREAMBLE_MS = 6.4  # format 1, TS 36.211 10.1.6


class DownlinkGap(Settings):
    """Pauses long downlink transmissions, so that others get through (TS 36.211 10.2.3.4)."""

    threshold_subframes: Literal[32, 64, 128, 256]
    """Devices whose search space is at least this long pause."""
    period_ms: Literal[64, 128, 256, 512]
    """How often a gap starts."""
    eighths: int = Field(ge=1, le=4)
    """How much of the period it takes."""

    @property
    def duration_ms(self) -> int:
        return self.period_ms * self.eighths // 8


class NprachResource(PrachResource):
    """Where and when a level's preambles are sent (NPRACH)."""

    period_ms: Literal[40, 80, 160, 240, 320, 640, 1280, 2560]
    """The time between occasions."""
    first_tone: int = Field(ge=0, le=47)
    """The lowest of its 3.75 kHz tones, of which the carrier has 48."""
    preambles: int = Field(ge=1, le=48)
    """How many tones it has. A device picks one."""
    repetitions: UplinkRepetitions
    """How often the 6.4 ms preamble is repeated."""
    window_periods: int = Field(ge=2, le=10)
    """How long a device waits for the response, in periods of the common search space."""

    @property
    def duration_ms(self) -> int:
        pause_ms = 40 if self.repetitions > 64 else 0
        return math.ceil(self.repetitions * _PREAMBLE_MS) + pause_ms

    @property
    def tones(self) -> range:
        return range(self.first_tone, self.first_tone + self.preambles)

    def subframes(self) -> set[int]:
        """The subframes that it takes in one cycle."""
        starts = range(self.start_ms, self.start_ms + ACCESS_CYCLE_MS, self.period_ms)
        return {(at + i) % ACCESS_CYCLE_MS for at in starts for i in range(self.duration_ms)}

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.tones.stop > 48:
            raise ValueError("first_tone and preambles reach past the carrier's 48 tones")
        if self.duration_ms >= self.period_ms:
            raise ValueError(f"the repetitions last {self.duration_ms} ms: over the whole period")
        return self


class Level(CoverageLevel):
    access: NprachResource


class Levels(CoverageLevels[Level]):
    @model_validator(mode="after")
    def _leave_room(self) -> Self:
        levels = self.named()
        for (name, one), (other_name, other) in combinations(levels.items(), 2):
            share_tones = set(one.access.tones) & set(other.access.tones)
            if share_tones and one.access.subframes() & other.access.subframes():
                raise ValueError(f"the access resources of {name} and {other_name} overlap")
        if sum(each.access.duration_ms / each.access.period_ms for each in levels.values()) > 0.9:
            raise ValueError("the access resources leave no time for uplink data")
        return self


class NbIotSettings(CellularSettings):
    deployment: Literal["standalone", "guard-band", "in-band"]
    """Decides the carrier's power, and how much of a subframe LTE takes."""
    power_dbm: float | None = Field(None, ge=0, le=60)
    """The carrier's power. Default: 43 dBm standalone, otherwise 35."""
    levels: Levels
    """The three coverage enhancement levels."""
    max_downlink_mcs: int = Field(ge=0, le=13)
    """The highest row of the downlink block table that the cell uses."""
    uplink_tones: tuple[Literal[12, 6, 3, 1], ...] = Field(min_length=1, max_length=4)
    """The widths that the cell grants."""
    single_tone_khz: float
    """The subcarrier spacing of single-tone transmissions: 15 or 3.75."""
    single_tone_unit_ms: int = Field(ge=1, le=64)
    """How long a resource unit lasts on one tone of 15 kHz. It holds 96 symbols all the same."""
    min_control_subframes: Literal[1, 2, 4, 8]
    """The shortest control message."""
    books_ahead: bool
    """Grants take the next free subframes wherever they lie, and so queue without limit."""

    monitors_every_search_space: bool
    """False: a device skips one that ends less than 5 ms before the next starts."""
    downlink_gap: DownlinkGap | None = None
    """By default there are none."""

    @field_validator("single_tone_khz")
    @classmethod
    def _is_a_spacing(cls, spacing_khz: float) -> float:
        if spacing_khz not in (15, 3.75):
            raise ValueError("must be 15 or 3.75")
        return spacing_khz
