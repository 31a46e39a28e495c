"""The `cell:` section. Its defaults are in `models/cells/standard.yaml`, with their sources."""

import math
from itertools import combinations
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from nbsim.config.models import ModelName
from nbsim.config.settings import Settings, path_as_written

Category = Literal["NB1", "NB2"]
LevelName = Literal["CE0", "CE1", "CE2"]
UplinkRepetitions = Literal[1, 2, 4, 8, 16, 32, 64, 128]

ACCESS_CYCLE_MS = 7680  # every NPRACH period divides it
_PREAMBLE_MS = 6.4  # format 1, TS 36.211 10.1.6


class SearchSpace(Settings):
    """The subframes in which a device looks for control messages (TS 36.213 16.6)."""

    subframes: Literal[1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048]
    """Its length in valid subframes: Rmax."""
    period_ms: int = Field(ge=1, le=131_072)
    """How often it starts: Rmax times G."""

    @property
    def share(self) -> float:
        """The part of the time that it takes."""
        return min(1, self.subframes / self.period_ms)


class AccessResource(Settings):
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
    access: AccessResource
    common_search_space: SearchSpace
    """For random access responses."""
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


class ConnectedDrx(Settings):
    """Lets a connected device with nothing to do switch its receiver off (TS 36.321 5.7)."""

    cycle_ms: int = Field(ge=1, le=10_240)
    """How often it listens."""
    on_ms: int = Field(64, ge=1, le=10_240)
    """For how long."""
    inactivity_ms: int = Field(100, ge=0, le=1_000_000)
    """How long it goes on listening after a block."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.on_ms > self.cycle_ms:
            raise ValueError(f"on_ms is {self.on_ms}, which is longer than cycle_ms")
        return self


def is_script(name: str) -> bool:
    return name.endswith(".py")


def _anchored_script(name: object) -> object:
    return str(path_as_written(name)) if isinstance(name, str) and is_script(name) else name


class CellSettings(Settings):
    model: ModelName = "standard"
    """A name in `models/cells/`, or a path. The other keys override it."""
    description: str = ""
    """One line, for `nbsim list`."""
    max_connected: Annotated[int, Field(ge=1)] | Literal["unlimited"]
    """The most devices in access or connected. The others queue in RRC idle, in order."""
    carriers: int = Field(ge=1, le=16)
    """Carriers of 180 kHz. Only the first carries the broadcast channels."""
    deployment: Literal["standalone", "guard-band", "in-band"]
    """Decides the carrier's power, and how much of a subframe LTE takes."""
    power_dbm: float | None = Field(None, ge=0, le=60)
    """The carrier's power. Default: 43 dBm standalone, otherwise 35."""
    backhaul_ms: float = Field(ge=0, le=60_000)
    """The delay between base station and server, one way."""
    inactivity_timer_s: float = Field(ge=0.1, le=86_400)
    """How long a device stays connected after its last block."""
    synchronisation_ms: int = Field(ge=0, le=600_000)
    """How long a device that wakes takes to find the cell and read its system information."""
    release_delay_ms: int = Field(ge=0, le=600_000)
    """How long the network takes to release a connection once it may."""
    connected_drx: ConnectedDrx | None = None
    """Without it, a connected device monitors every search space."""
    uplink_target_dbm: float = Field(ge=-126, le=24)
    """Power control: what should arrive of each 15 kHz tone, unless the noise calls for more."""
    uplink_interference_db: float = Field(ge=0, le=60)
    """How far other cells and systems raise the noise at the base station."""
    paging_cycle_ms: int = Field(ge=10, le=10_485_760)
    """How often an idle device can be told that data wait for it."""
    scheduler: Annotated[str, BeforeValidator(_anchored_script)]
    """round_robin, most_served_first, or a .py file with a subclass of `nbsim.Scheduler`."""
    levels: Levels
    """The three coverage enhancement levels."""
    access_attempts: int = Field(ge=1, le=10_000)
    """Preambles that a device sends before it gives up."""
    access_backoff_ms: int = Field(ge=0, le=524_288)
    """The longest wait after a first failed preamble. It doubles with each further one."""
    scheduling_request: Literal["random_access", "none"]
    """How a connected device asks for a grant. With `none` it waits until it is polled."""
    block_error_target: float = Field(ge=1e-6, le=0.5)
    """The share of data blocks that may fail at the first attempt."""
    max_downlink_mcs: int = Field(ge=0, le=13)
    """The highest row of the downlink block table that the cell uses."""
    uplink_tones: tuple[Literal[12, 6, 3, 1], ...] = Field(min_length=1, max_length=4)
    """The widths that the cell grants."""
    single_tone_khz: float
    """The subcarrier spacing of single-tone transmissions: 15 or 3.75."""
    single_tone_unit_ms: int = Field(ge=1, le=64)
    """How long a resource unit lasts on one tone of 15 kHz. It holds 96 symbols all the same."""
    uplink_delays_ms: tuple[Annotated[int, Field(ge=2, le=1000)], ...] = Field(
        min_length=1, max_length=16
    )
    """From a grant's last subframe to the first of its data."""
    min_control_subframes: Literal[1, 2, 4, 8]
    """The shortest control message."""
    books_ahead: bool
    """Grants take the next free subframes wherever they lie, and so queue without limit."""
    grant_margin_bytes: int = Field(ge=0, le=317)
    """Granted beyond what a device has reported, for data that it may have got since."""
    status_reports: Literal["last_block", "every_block"]
    """Which blocks ask RLC for a status report: one that empties the buffer, or all."""

    @field_validator("single_tone_khz")
    @classmethod
    def _is_a_spacing(cls, spacing_khz: float) -> float:
        if spacing_khz not in (15, 3.75):
            raise ValueError("must be 15 or 3.75")
        return spacing_khz
