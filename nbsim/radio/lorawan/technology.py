"""LoRaWAN, as the layers above see it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Literal

from nbsim.core.clock import Clock
from nbsim.core.errors import InputError
from nbsim.core.network import Modem, Network
from nbsim.core.steps import Side
from nbsim.core.trace import Trace
from nbsim.radio.lorawan.class_a import ClassA, HalfDuplexGateway, is_strong
from nbsim.radio.lorawan.settings import LoRaWanSettings
from nbsim.radio.lpwan.schc import SchcNetwork
from nbsim.radio.lpwan.technology import Lpwan
from nbsim.radio.technology import TracedRun, Violation


@dataclass(frozen=True)
class LoRaWan(Lpwan):
    cell: LoRaWanSettings
    name: Literal["lorawan"] = "lorawan"

    title: ClassVar = "LoRaWAN"
    settings: ClassVar = LoRaWanSettings
    base_model: ClassVar = "lorawan-eu868"
    device_keys: ClassVar = frozenset({"spreading_factor"})
    checked: ClassVar = (
        "LoRaWAN has been checked against other implementations' airtimes and ALOHA's curve, and "
        "against no measured transfer."
    )

    @staticmethod
    def check_devices(cell: LoRaWanSettings, devices: Mapping[str, Any]) -> None:
        if (devices["spreading_factor"] or 0) > (slowest := 6 + len(cell.uplink_bytes)):
            raise InputError(f"{cell.model} allows 7 to {slowest}.", ["devices.spreading_factor"])

    def locate(self, modem: Modem, rsrp_dbm: float | None) -> Modem:
        cell, modem = self.cell, super().locate(modem, rsrp_dbm)
        loss_db, factors = modem.coupling_loss_db or 0, range(7, 7 + len(cell.uplink_bytes))
        uplink_dbm = min(modem.max_power_dbm, cell.device_power_dbm) - loss_db
        usable = (
            factor
            for factor in factors
            if is_strong(cell, Side.CLIENT, factor, uplink_dbm)
            and is_strong(cell, Side.SERVER, factor, cell.power_dbm - loss_db)
        )
        return replace(modem, spreading_factor=modem.spreading_factor or next(usable, factors[-1]))

    def start(self, clock: Clock, trace: Trace) -> Network:
        gateway = HalfDuplexGateway(clock, self.cell, trace)
        return SchcNetwork(gateway, self.cell, partial(ClassA, gateway, self.cell))

    def check(self, run: TracedRun) -> Iterator[Violation]:
        from nbsim.radio.lorawan.checks import check

        return check(self.cell, run)
