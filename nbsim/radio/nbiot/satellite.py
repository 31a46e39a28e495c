"""NB-IoT by way of a satellite that only relays (Release 17, TR 36.763).

Times are the eNB's. A UE sends early by the round trip, so on the carrier each gap from a downlink
transmission to the uplink one that answers it grows by as much: K_offset.
"""

import math
from dataclasses import dataclass
from typing import ClassVar, Literal

from pydantic import Field

from nbsim.radio.account import Wait
from nbsim.radio.nbiot.account import NbIotAccount
from nbsim.radio.nbiot.settings import NbIotSettings
from nbsim.radio.nbiot.technology import NbIot

_LIGHT_KM_PER_MS = 299.792458


class SatelliteSettings(NbIotSettings):
    distance_km: float = Field(ge=100, le=76_000)
    """From the satellite to the farthest device, and to the gateway. A round trip is four legs."""
    device_noise_figure_db: float = Field(ge=0, le=30)
    """With `power_dbm`, it sets the downlink's budget apart from the uplink's."""
    position_fix_s: float = Field(ge=0, le=600)
    """How long a device's GNSS receiver takes at each wake-up. 0 if it is told its position."""

    @property
    def round_trip_ms(self) -> int:
        return math.ceil(4 * self.distance_km / _LIGHT_KM_PER_MS)

    @property
    def fix_ms(self) -> int:
        return round(1000 * self.position_fix_s)

    @property
    def ue_noise_figure_db(self) -> float:
        return self.device_noise_figure_db


class SatelliteAccount(NbIotAccount):
    wait_names: ClassVar = NbIotAccount.wait_names | {
        Wait.ACCESS: ("access", "position fix, random access and set-up; paging"),
        Wait.GAPS: ("protocol gaps", "a round trip for each block, and other pauses"),
        Wait.BACKHAUL: ("satellite and backhaul", "one way, for each packet"),
    }


@dataclass(frozen=True)
class Satellite(NbIot):
    cell: SatelliteSettings
    name: Literal["nb-iot-ntn"] = "nb-iot-ntn"  # type: ignore[assignment]

    title: ClassVar = "NB-IoT by satellite"
    settings: ClassVar = SatelliteSettings
    account_type: ClassVar = SatelliteAccount
    base_model: ClassVar = "ntn-geo"
    checked: ClassVar = (
        "NB-IoT by satellite has been checked against the standard's round trips alone. Users of a "
        "commercial service report 10 to 15 s for a request and its reply, several times nbsim's."
    )
