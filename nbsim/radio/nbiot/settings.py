"""The `cell:` section of NB-IoT. `models/cells/standard.yaml` has its defaults and sources."""

import math
from itertools import combinations
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from nbsim.config.settings import Settings
from nbsim.core.network import Modem
from nbsim.radio.cellular.settings import CellularSettings

Category = Literal["NB1", "NB2"]
LevelName = Literal["CE0", "CE1", "CE2"]
UplinkRepetitions = Literal[1, 2, 4, 8, 16, 32, 64, 128]

ACCESS_CYCLE_MS = 7680  # every NPRACH period divides it
_PREAMBLE_MS = 6.4  # format 1, TS 36.211 10.1.6


class SearchSpace(Settings):
    """The subframes in which a device looks for its DCIs, the control messages (TS 36.213 16.6)."""

    subframes: Literal[1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048]
    """Its length in valid subframes: Rmax."""
    period_ms: int = Field(ge=1, le=131_072)
    """How often it starts: Rmax times G."""

    @property
    def share(self) -> float:
        """The part of the time that it takes."""
        return min(1, self.subframes / self.period_ms)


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


class NprachResource(Settings):
    """Where and when a level's preambles are sent (NPRACH)."""

    period_ms: Literal[40, 80, 160, 240, 320, 640, 1280, 2560]
    """The time between occasions."""
    start_ms: int = Field(ge=0, le=2560)
    """The first occasion."""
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


class Level(Settings):
    """One coverage enhancement level."""

    max_loss_db: float = Field(ge=0, le=300)
    """Devices with more coupling loss use the next level."""
    assumed_loss_db: float = Field(ge=0, le=300)
    """The coupling loss of a device of which only the level is given."""
    access: NprachResource
    common_search_space: SearchSpace
    """For random access: the response, and the grant that ends it."""
    search_space: SearchSpace
    """For everything after them."""
    ack_repetitions: UplinkRepetitions
    """How often a HARQ acknowledgement of 2 ms is repeated."""


class Levels(Settings):
    CE0: Level
    CE1: Level
    CE2: Level

    def named(self) -> dict[LevelName, Level]:
        return {"CE0": self.CE0, "CE1": self.CE1, "CE2": self.CE2}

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
    carriers: int = Field(ge=1, le=16)
    """Carriers of 180 kHz. Only the first carries the broadcast channels."""
    deployment: Literal["standalone", "guard-band", "in-band"]
    """Decides the carrier's power, and how much of a subframe LTE takes."""
    power_dbm: float | None = Field(None, ge=0, le=60)
    """The carrier's power. Default: 43 dBm standalone, otherwise 35."""
    uplink_target_dbm: float = Field(ge=-126, le=24)
    """Power control: what should arrive of each 15 kHz tone, unless the noise calls for more."""
    uplink_interference_db: float = Field(ge=0, le=60)
    """How far other cells and systems raise the noise at the base station."""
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

    def level(self, modem: Modem) -> Level:
        level: Level = getattr(self.levels, str(modem.coverage))
        return level

    @field_validator("single_tone_khz")
    @classmethod
    def _is_a_spacing(cls, spacing_khz: float) -> float:
        if spacing_khz not in (15, 3.75):
            raise ValueError("must be 15 or 3.75")
        return spacing_khz
