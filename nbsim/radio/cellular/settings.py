"""The keys of the `cell:` section that every 3GPP radio has."""

from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import BeforeValidator, Field, model_validator

from nbsim.config.settings import Settings, path_as_written
from nbsim.core.network import Modem
from nbsim.radio.technology import CellSettings

LevelName = Literal["CE0", "CE1", "CE2"]


class SearchSpace(Settings):
    """The subframes in which a device looks for its DCIs, the control messages (TS 36.213)."""

    subframes: Literal[1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048]
    """Its length in valid subframes: Rmax."""
    period_ms: int = Field(ge=1, le=131_072)
    """How often it starts: Rmax times G."""

    @property
    def share(self) -> float:
        """The part of the time that it takes."""
        return min(1, self.subframes / self.period_ms)


class PrachResource(Settings):
    """Where and when a level's preambles are sent."""

    period_ms: int = Field(ge=2, le=2560)
    """The time between occasions."""
    start_ms: int = Field(ge=0, le=2560)
    """The first occasion."""
    preambles: int = Field(ge=1, le=64)
    """How many there are. A device picks one."""
    repetitions: Literal[1, 2, 4, 8, 16, 32, 64, 128]
    """How often the preamble of 1 ms is repeated."""

    @property
    def duration_ms(self) -> int:
        return self.repetitions


class CoverageLevel(Settings):
    """One coverage enhancement level."""

    max_loss_db: float = Field(ge=0, le=300)
    """Devices with more coupling loss use the next level."""
    assumed_loss_db: float = Field(ge=0, le=300)
    """The coupling loss of a device of which only the level is given."""
    access: PrachResource
    common_search_space: SearchSpace
    """For random access: the response, and the grant that ends it."""
    search_space: SearchSpace
    """For everything after them."""
    ack_repetitions: Literal[1, 2, 4, 8, 16, 32, 64, 128]
    """How often a HARQ acknowledgement is repeated."""


LevelT = TypeVar("LevelT", bound=CoverageLevel)


class CoverageLevels(Settings, Generic[LevelT]):
    CE0: LevelT
    CE1: LevelT
    CE2: LevelT

    def named(self) -> dict[LevelName, LevelT]:
        return {"CE0": self.CE0, "CE1": self.CE1, "CE2": self.CE2}

    def of(self, modem: Modem) -> LevelT:
        level: LevelT = getattr(self, str(modem.coverage))
        return level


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


class CellularSettings(CellSettings):
    max_connected: Annotated[int, Field(ge=1)] | Literal["unlimited"]
    """The most devices in access or connected. The others queue in RRC idle, in order."""
    rejection_wait_s: float | None = Field(None, ge=1, le=1800)
    """If set, there is no queue: a full cell rejects a device after Msg3, for this long."""
    t300_s: float | None = Field(None, ge=0.1, le=120)
    """A device gives up if RRC Setup has not come this long after its access began."""
    data_plane: Literal["user", "control"]
    """With `control`, each packet travels inside a NAS message (control plane CIoT)."""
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
    paging_cycle_ms: int = Field(ge=10, le=10_485_760)
    """How often an idle device can be told that data wait for it."""
    scheduler: Annotated[str, BeforeValidator(_anchored_script)]
    """round_robin, most_served_first, or a .py file with a subclass of `nbsim.Scheduler`."""
    access_attempts: int = Field(ge=1, le=10_000)
    """Preambles that a device sends before it gives up."""
    access_backoff_ms: int = Field(ge=0, le=524_288)
    """The longest wait after a failed preamble."""
    access_backoff_doubles: bool
    """With each further failure. In the standard it does not."""
    access_attempts_per_level: int | None = Field(None, ge=1, le=10)
    """After this many failed preambles, a device that connects moves up a coverage level."""
    scheduling_request: Literal["random_access", "none"]
    """How a connected device asks for a grant. With `none` it waits until it is polled."""
    block_error_target: float = Field(ge=1e-6, le=0.5)
    """The share of data blocks that may fail at the first attempt."""
    uplink_delays_ms: tuple[Annotated[int, Field(ge=2, le=1000)], ...] = Field(
        min_length=1, max_length=16
    )
    """From a grant's last subframe to the first of its data."""
    grant_margin_bytes: int = Field(ge=0, le=317)
    """Granted beyond what a device has reported, for data that it may have got since."""
    status_reports: Literal["last_block", "every_block"]
    """Which blocks ask RLC for a status report: one that empties the buffer, or all."""
    uplink_buffer_bytes: int | None = Field(None, ge=1600, le=10**9)
    """What may wait in a device. A packet that does not fit is dropped. By default, no limit."""
    downlink_buffer_bytes: int | None = Field(None, ge=1600, le=10**9)
    """What may wait in the network for one device, likewise."""
    discard_timer_ms: int | None = Field(None, ge=1, le=86_400_000)
    """PDCP drops a packet that has waited this long for its first block. By default, never."""
    carriers: int = Field(ge=1, le=16)
    """NB-IoT's carriers, or LTE-M's narrowbands. Only the first has broadcast channels."""
    uplink_target_dbm: float = Field(ge=-126, le=24)
    """Power control: what should arrive of each 15 kHz tone, unless the noise calls for more."""
    uplink_interference_db: float = Field(ge=0, le=60)
    """How far other cells and systems raise the noise at the base station."""
    levels: CoverageLevels[Any]
    border_spacing_m: float = Field(ge=100, le=1e8)
    """How far a device with `speed_kmh` travels from one cell border to the next."""
    link_failure_ms: int = Field(ge=0, le=600_000)
    """At a border with no handover: until the device has given up the old cell, and has a new."""

    @property
    def round_trip_ms(self) -> int:
        """Through the air. On the ground it is far less than a subframe."""
        return 0

    @property
    def fix_ms(self) -> int:
        """How long a device needs to find its position, before it looks for the cell."""
        return 0

    @property
    def ue_noise_figure_db(self) -> float:
        return 5  # TR 45.820

    @model_validator(mode="after")
    def _has_pdcp(self) -> Self:
        if self.discard_timer_ms and self.data_plane == "control":
            raise ValueError("discard_timer_ms is PDCP's, and the control plane has no PDCP")
        return self
