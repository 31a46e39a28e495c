"""The `cell:` section of LoRaWAN. `models/cells/lorawan-eu868.yaml` has defaults and sources."""

from typing import Annotated, Literal

from pydantic import Field

from nbsim.radio.lpwan.settings import LpwanSettings

PayloadBytes = Annotated[int, Field(ge=11, le=242)]
SpreadingFactor = Literal[7, 8, 9, 10, 11, 12]


class LoRaWanSettings(LpwanSettings):
    uplink_bytes: tuple[PayloadBytes, ...] = Field(min_length=1, max_length=6)
    """The largest payload at each spreading factor that the region allows, from 7 up."""
    downlink_bytes: tuple[PayloadBytes, ...] = Field(min_length=6, max_length=6)
    """Likewise."""
    downlink_khz: Literal[125, 250, 500]
    """The downlink's bandwidth. The uplink has 125 kHz."""
    rx1_delay_s: int = Field(ge=1, le=15)
    """From the end of an uplink to the first receive window. The second opens 1 s later."""
    rx2_spreading_factor: SpreadingFactor
    """The first window has that of the uplink."""
    demodulators: int = Field(ge=1, le=1000)
    """How many frames the gateway can receive at once."""
