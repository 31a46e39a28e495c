"""The `cell:` section of Sigfox. `models/cells/sigfox-rc1.yaml` has its defaults and sources."""

from typing import Annotated, Literal

from pydantic import Field

from nbsim.radio.lpwan.settings import LpwanSettings

Quota = Annotated[int, Field(ge=1)] | Literal["unlimited"]


class SigfoxSettings(LpwanSettings):
    duty_cycle: float = Field(ge=0.003, le=1)
    """The share of the time for which a device may send. An hour's must hold a whole message."""
    uplink_bps: Literal[100, 600]
    """The uplink's bit rate. The downlink has 600 bit/s."""
    copies: Literal[1, 3]
    """The frames of each uplink message."""
    pause_s: float = Field(ge=0, le=86_400)
    """From the end of one message, with its downlink, to the next."""
    uplinks_per_day: Quota
    """The messages that a device may send in any 24 hours."""
    downlinks_per_day: Quota
    """Those that it may get."""
