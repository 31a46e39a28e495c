"""LTE-M, as the layers above see it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal

from nbsim.core.clock import Clock
from nbsim.core.network import Modem, Network
from nbsim.core.trace import Trace
from nbsim.radio.account import Wait
from nbsim.radio.cellular.account import CellAccount
from nbsim.radio.cellular.events import Transmission
from nbsim.radio.cellular.link_adaptation import decibels
from nbsim.radio.cellular.policy_file import scheduler_factory
from nbsim.radio.cellular.technology import CellularRadio
from nbsim.radio.cellular.tuning import CellTuning, choice
from nbsim.radio.ltem.cell import LteMCell
from nbsim.radio.ltem.link_adaptation import PRB_TONES, PRBS
from nbsim.radio.ltem.settings import LteMSettings
from nbsim.radio.technology import TracedRun, Violation
from nbsim.radio.tuning import Keys, Signal, Tuning


class LteMAccount(CellAccount):
    wait_names: ClassVar = CellAccount.wait_names | {
        Wait.REQUEST: ("asking for a grant", "until the scheduling request has been sent"),
        Wait.GAPS: ("protocol gaps", "fixed pauses"),
    }
    channels: ClassVar = {
        "PRACH": "Preamble",
        "MPDCCH": "Grant",
        "PDSCH": "Downlink block",
        "PUSCH": "Uplink block",
        "PUCCH": "Acknowledgement, or scheduling request",
    }
    downlink_rows: ClassVar = tuple(f"PRB {each}" for each in range(PRBS))
    uplink_rows: ClassVar = PRBS + 1
    uplink_row: ClassVar = "PRB (6: outside)"

    def _rows_of(self, each: Transmission) -> tuple[float, float]:
        return each.subcarrier / PRB_TONES, 1 if each.kind == "PRACH" else each.tones / PRB_TONES


class LteMTuning(CellTuning):
    def __init__(self, cell: LteMSettings, signals: Sequence[Signal]) -> None:
        super().__init__(cell)
        self.choices = [
            choice("request_period_ms", (5, 10, 20, 40, 80), cell.request_period_ms, 1),
            choice("uplink_interference_db", range(0, 31, 3), cell.uplink_interference_db, 3, 9),
        ]
        if drx := cell.connected_drx:
            cycles_ms = [each for each in (40, 80, 160, 320, 640, 1280, 2560) if each >= drx.on_ms]
            self.choices.append(choice("connected_drx.cycle_ms", cycles_ms, drx.cycle_ms, 2))
        for name, level in cell.levels.named().items():
            key, space, loss_db = f"levels.{name}", level.search_space, level.assumed_loss_db
            periods_ms = [space.subframes * g for g in (1, 2, 4, 5, 8, 10)]  # TS 36.331 6.3.2
            period = choice(f"{key}.search_space.period_ms", periods_ms, space.period_ms, 2)
            self.choices.append(period)
            if any((at or "CE0") == name and not db for at, db, _ in signals):
                losses_db = [max(0, loss_db - less_db) for less_db in (5, 10, 15, 25)]
                self.choices.append(choice(f"{key}.assumed_loss_db", losses_db, loss_db, 4))

    def keys(self, values: Mapping[str, Any]) -> Keys:
        return dict(values)


@dataclass(frozen=True)
class LteM(CellularRadio):
    cell: LteMSettings
    name: Literal["lte-m"] = "lte-m"

    title: ClassVar = "LTE-M"
    settings: ClassVar = LteMSettings
    account_type: ClassVar = LteMAccount
    base_model: ClassVar = "lte-m"
    checked: ClassVar = (
        "LTE-M has been checked against the standard's peak rates. It is a best case: two real "
        "networks took 2 to 20 times as long for small exchanges."
    )

    @staticmethod
    def reference_dbm(cell: LteMSettings) -> float:
        return round(cell.power_dbm - decibels(PRBS * PRB_TONES), 1)

    def locate(self, modem: Modem, rsrp_dbm: float | None) -> Modem:
        modem = super().locate(modem, rsrp_dbm)
        processes = 2 if self.cell.levels.of(modem).is_mode_b else 8  # TS 36.213 7 and 8.0
        return replace(modem, category="M1", harq_processes=processes)

    def start(self, clock: Clock, trace: Trace) -> Network:
        return LteMCell(clock, self.cell, trace, scheduler_factory(self.scheduler))

    def check(self, run: TracedRun) -> Iterator[Violation]:
        from nbsim.radio.ltem.checks import check_cell

        return check_cell(self.cell, run)

    def tuning(self, signals: Sequence[Signal]) -> Tuning:
        return LteMTuning(self.cell, signals)
