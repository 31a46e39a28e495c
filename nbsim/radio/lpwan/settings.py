"""The keys of the `cell:` section that LoRaWAN and Sigfox share."""

from typing import Literal

from pydantic import Field

from nbsim.radio.technology import CellSettings


class LpwanSettings(CellSettings):
    backhaul_ms: float = Field(ge=0, le=60_000)
    """The delay between base station and server, one way."""
    assumed_loss_db: float = Field(ge=0, le=300)
    """The coupling loss of a device whose signal is not given."""
    power_dbm: float = Field(ge=0, le=60)
    """The gateway's power. `devices.rsrp_dbm` is what arrives of it."""
    device_power_dbm: float = Field(ge=-40, le=40)
    """The most that a device may send with."""
    channels: int = Field(ge=1, le=100_000)
    """Each uplink frame takes one at random."""
    capture_db: float | None = Field(ge=0, le=100)
    """A frame survives with this much more energy than those that overlap it. null: never."""
    duty_cycle: float = Field(ge=0.001, le=1)
    """The share of the time for which one sender may use the uplink's channels."""
    downlink_duty_cycle: float = Field(ge=0.001, le=1)
    """The same for the gateway's own channel, and for all its devices together."""
    duty_cycle_by: Literal["hour", "frame"]
    """The share holds over any hour, so a burst is legal; or a pause follows each frame."""
    uplink_loss: float = Field(ge=0, le=1)
    """The chance that a message is lost to fading or to other networks."""
    downlink_loss: float = Field(ge=0, le=1)
    """Likewise."""
    ack_requests: int = Field(ge=1, le=20)
    """SCHC gives up after this many unanswered requests in a row; in the downlink, also 12 h."""
    retry_s: float = Field(ge=0, le=86_400)
    """The mean wait after the first of them, which doubles, and before a resent packet."""
