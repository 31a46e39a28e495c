"""The keys of the `cell:` section that every 3GPP radio has."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from nbsim.config.settings import Settings, path_as_written
from nbsim.radio.technology import CellSettings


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

    @model_validator(mode="after")
    def _has_pdcp(self) -> Self:
        if self.discard_timer_ms and self.data_plane == "control":
            raise ValueError("discard_timer_ms is PDCP's, and the control plane has no PDCP")
        return self
