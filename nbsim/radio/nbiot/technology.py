"""NB-IoT, as the layers above see it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from nbsim.core.clock import Clock
from nbsim.core.network import Network
from nbsim.core.trace import Trace
from nbsim.radio.cellular.policy_file import scheduler_factory
from nbsim.radio.cellular.technology import CellularRadio
from nbsim.radio.nbiot.account import NbIotAccount
from nbsim.radio.nbiot.cell import NbIotCell
from nbsim.radio.nbiot.link_budget import reference_signal_dbm
from nbsim.radio.nbiot.settings import NbIotSettings
from nbsim.radio.nbiot.tuning import NbIotTuning
from nbsim.radio.technology import TracedRun, Violation
from nbsim.radio.tuning import Signal, Tuning


@dataclass(frozen=True)
class NbIot(CellularRadio):
    cell: NbIotSettings
    name: Literal["nb-iot"] = "nb-iot"

    title: ClassVar[str] = "NB-IoT"
    settings: ClassVar[type[NbIotSettings]] = NbIotSettings
    account_type: ClassVar[type[NbIotAccount]] = NbIotAccount
    base_model: ClassVar = "standard"
    device_keys: ClassVar = CellularRadio.device_keys | {"category", "harq_processes"}
    checked: ClassVar = (
        "NB-IoT has been checked against the standard's peak rates, another simulator, and "
        "measurements on five real networks."
    )

    @staticmethod
    def reference_dbm(cell: NbIotSettings) -> float:
        return reference_signal_dbm(cell)

    def start(self, clock: Clock, trace: Trace) -> Network:
        return NbIotCell(clock, self.cell, trace, scheduler_factory(self.scheduler))

    def check(self, run: TracedRun) -> Iterator[Violation]:
        from nbsim.radio.nbiot.checks import check_cell

        return check_cell(self.cell, run)

    def tuning(self, signals: Sequence[Signal]) -> Tuning:
        return NbIotTuning(self.cell, signals)
