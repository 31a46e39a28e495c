"""A 3GPP radio, as the layers above see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, get_args

from nbsim.core.network import Modem
from nbsim.core.trace import Event, TracedConnection
from nbsim.radio.account import Account
from nbsim.radio.cellular.account import CellAccount
from nbsim.radio.cellular.policy_file import SchedulerChoice
from nbsim.radio.cellular.settings import CellularSettings, LevelName
from nbsim.radio.technology import Radio


@dataclass(frozen=True)
class CellularRadio(Radio):
    cell: CellularSettings
    scheduler: SchedulerChoice

    account_type: ClassVar[type[CellAccount]]
    device_keys: ClassVar = frozenset(
        {"coverage", "release", "speed_kmh"}
        | {"sleep", "active_time_s", "edrx_cycle_s", "update_interval_s"}
    )
    assumption: ClassVar = "Cell: {cell.model}; most devices connected: {cell.max_connected}."
    coverage_classes: ClassVar = get_args(LevelName)
    cycle_ms: ClassVar = 10_240  # 1024 radio frames, TS 36.331 6.7.2

    @property
    def scripts(self) -> tuple[str, ...]:
        return (self.scheduler.name,) if self.scheduler.source else ()

    def locate(self, modem: Modem, rsrp_dbm: float | None) -> Modem:
        loss_db = modem.coupling_loss_db
        if rsrp_dbm is not None:
            loss_db = round(self.reference_dbm(self.cell) - rsrp_dbm, 2)
        if loss_db is None:
            modem = replace(modem, coverage=modem.coverage or "CE0")
            return replace(modem, coupling_loss_db=self.cell.levels.of(modem).assumed_loss_db)
        levels = self.cell.levels.named().items()
        level = next((name for name, each in levels if loss_db <= each.max_loss_db), "CE2")
        return replace(modem, coverage=modem.coverage or level, coupling_loss_db=loss_db)

    def account(self, connection: TracedConnection, trace: Sequence[Event]) -> Account:
        return self.account_type(self.cell, connection, trace)
