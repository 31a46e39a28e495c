"""NB-IoT, as the layers above see it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, get_args

from nbsim.core.clock import Clock
from nbsim.core.network import Modem, Network
from nbsim.core.trace import Event, Trace, TracedConnection
from nbsim.radio.account import Account
from nbsim.radio.cellular.policy_file import SchedulerChoice, scheduler_factory
from nbsim.radio.nbiot.cell import Cell
from nbsim.radio.nbiot.link_budget import reference_signal_dbm
from nbsim.radio.nbiot.settings import LevelName, NbIotSettings
from nbsim.radio.technology import Radio, TracedRun, Violation


@dataclass(frozen=True)
class NbIot(Radio):
    cell: NbIotSettings
    scheduler: SchedulerChoice
    name: Literal["nb-iot"] = "nb-iot"

    title: ClassVar = "NB-IoT"
    settings: ClassVar = NbIotSettings
    base_model: ClassVar = "standard"
    device_keys: ClassVar = frozenset(
        {"coverage", "category", "harq_processes", "release"}
        | {"sleep", "active_time_s", "edrx_cycle_s", "update_interval_s"}
    )
    checked: ClassVar = (
        "NB-IoT has been checked against the standard's peak rates, another simulator, and "
        "measurements on two networks in Oslo."
    )
    assumption: ClassVar = "Cell: {cell.model}; most devices connected: {cell.max_connected}."
    coverage_classes: ClassVar = get_args(LevelName)
    cycle_ms: ClassVar = 10_240  # 1024 radio frames, TS 36.331 6.7.2

    @staticmethod
    def reference_dbm(cell: NbIotSettings) -> float:
        return reference_signal_dbm(cell)

    @property
    def scripts(self) -> tuple[str, ...]:
        return (self.scheduler.name,) if self.scheduler.source else ()

    def locate(self, modem: Modem, rsrp_dbm: float | None) -> Modem:
        loss_db = modem.coupling_loss_db
        if rsrp_dbm is not None:
            loss_db = round(reference_signal_dbm(self.cell) - rsrp_dbm, 2)
        if loss_db is None:
            modem = replace(modem, coverage=modem.coverage or "CE0")
            return replace(modem, coupling_loss_db=self.cell.level(modem).assumed_loss_db)
        levels = self.cell.levels.named().items()
        level = next((name for name, each in levels if loss_db <= each.max_loss_db), "CE2")
        return replace(modem, coverage=modem.coverage or level, coupling_loss_db=loss_db)

    def start(self, clock: Clock, trace: Trace) -> Network:
        return Cell(clock, self.cell, trace, scheduler_factory(self.scheduler))

    def check(self, run: TracedRun) -> Iterator[Violation]:
        from nbsim.radio.nbiot.checks import check_cell

        return check_cell(self.cell, run)

    def account(self, connection: TracedConnection, trace: Sequence[Event]) -> Account:
        from nbsim.radio.nbiot.account import CellAccount

        return CellAccount(self.cell, connection, trace)
