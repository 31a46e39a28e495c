"""The settings of an NB-IoT cell that can be fitted, with their legal values (TS 36.331 6.7.3).

Every spread, and every second start, is an assumption about what operators set.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median
from typing import Any

from nbsim.radio.cellular.tuning import CellTuning, choice
from nbsim.radio.nbiot.link_budget import reference_signal_dbm
from nbsim.radio.nbiot.settings import Level, NbIotSettings
from nbsim.radio.tuning import Choice, Keys, Signal

_G = "search space period over length"
_SPACES = [(2**n, int(2**n * g)) for n in range(12) for g in (1.5, 2, 4, 8, 16, 32, 48, 64)]
_PERIODS_MS = sorted({period_ms for _, period_ms in _SPACES if 16 <= period_ms <= 4096})
_SLOW_PERIODS_MS = {"CE0": 128, "CE1": 256, "CE2": 512}
_EARLY_THRESHOLDS_DBM = {"CE0": -98, "CE1": -112}
_TONES = ((12, 6, 3, 1), (3, 1), (1,))


class NbIotTuning(CellTuning):
    def __init__(self, cell: NbIotSettings, signals: Sequence[Signal]) -> None:
        self._cell, self._signals = cell, signals
        self._stated = [(level, loss_db) for level, loss_db, _ in signals if level and loss_db]
        # A stride of 10.24 s leaves a device at the same place in every period.
        super().__init__(cell)
        space, deployments = cell.levels.CE0.search_space, ("standalone", "guard-band", "in-band")
        self.choices = [
            choice(_G, (2, 4, 8, 16, 32), max(2, round(space.period_ms / space.subframes)), 1),
            *(one for each in cell.levels.named().items() for one in self._of_level(*each)),
            choice("uplink_tones", _TONES, cell.uplink_tones, 2, (1,)),
            choice("uplink_interference_db", range(0, 31, 3), cell.uplink_interference_db, 3, 9),
            Choice("deployment", deployments, cell.deployment, 1),
            choice("max_downlink_mcs", (1, 2, 4, 7, 13), cell.max_downlink_mcs, 0.7),
        ]

    def _of_level(self, name: str, level: Level) -> Iterator[Choice]:
        key, space, access = f"levels.{name}", level.search_space, level.access
        slow_ms = _SLOW_PERIODS_MS[name]
        yield choice(f"{key}.search_space.period_ms", _PERIODS_MS, space.period_ms, 5, slow_ms)
        yield choice(f"{key}.access.period_ms", (320, 640, 1280, 2560), access.period_ms, 1)
        if name == "CE2":
            yield choice(f"{key}.access.repetitions", (16, 32, 64, 128), access.repetitions, 1)
        elif not self._stated and (edges_db := self._edges_db()):
            early_db = reference_signal_dbm(self._cell) - _EARLY_THRESHOLDS_DBM[name]
            start_db = min([*edges_db, level.max_loss_db], key=lambda each: abs(each - early_db))
            yield choice(f"{key}.max_loss_db", edges_db, level.max_loss_db, 2, start_db)
        has_no_signal = any((at or "CE0") == name and not db for at, db, _ in self._signals)
        if has_no_signal and name not in dict(self._stated):
            losses_db = [max(0, level.assumed_loss_db - less_db) for less_db in (5, 10, 15, 25)]
            yield choice(f"{key}.assumed_loss_db", losses_db, level.assumed_loss_db, 4)

    def _edges_db(self) -> list[int]:
        """Where a level might end: between the measured signals, and at least 4 dB apart."""
        losses_db = sorted({each.loss_db for each in self._signals if each.loss_db})
        middles_db = (round((low + high) / 2) for low, high in pairwise(losses_db))
        return list({each // 4: each for each in middles_db}.values())

    def keys(self, values: Mapping[str, Any]) -> Keys:
        keys = {key: value for key, value in values.items() if key != _G}
        # At one RSRP, a weaker carrier means less loss.
        fitted = self._cell.model_copy(update={"deployment": keys["deployment"]})
        shift_db = round(reference_signal_dbm(fitted) - reference_signal_dbm(self._cell))
        shift_db *= any(each.is_rsrp for each in self._signals)
        below_db, below_ms = 0.0, 0
        for name, level in self._cell.levels.named().items():
            key = f"levels.{name}"
            edge_db = keys.get(f"{key}.max_loss_db") or self._stated_edge_db(name, level)
            edge_db = max(edge_db, below_db)
            seen_db = [loss_db for at, loss_db in self._stated if at == name]
            assumed_db = keys.get(f"{key}.assumed_loss_db", min(level.assumed_loss_db, edge_db))
            keys[f"{key}.max_loss_db"] = edge_db + shift_db
            keys[f"{key}.assumed_loss_db"] = round(median(seen_db or [assumed_db])) + shift_db
            is_measured = any(
                at == name
                if at
                else below_db < (db or 1) <= (math.inf if name == "CE2" else edge_db)
                for at, db, _ in self._signals
            )
            # A weaker level is never served more often. One without a row keeps its reach.
            period_ms = max(keys.pop(f"{key}.search_space.period_ms"), below_ms)
            least = 1 if is_measured else level.search_space.subframes
            space = min(
                (each for each in _SPACES if each[0] >= least and each[1] >= period_ms),
                key=lambda each: each[1] ** 2 * max(g := each[1] / each[0] / values[_G], 1 / g),
            )
            if space != (level.search_space.subframes, level.search_space.period_ms):
                for kind in ("common_search_space", "search_space"):
                    keys[f"{key}.{kind}.subframes"], keys[f"{key}.{kind}.period_ms"] = space
            below_db, below_ms = edge_db, space[1]
        return keys

    def _stated_edge_db(self, name: str, level: Level) -> float:
        """The loss that best parts the rows of this level and better ones from the rest."""

        def mistakes(edge_db: float) -> int:
            return sum((at <= name) != (loss_db <= edge_db) for at, loss_db in self._stated)

        losses_db = [round(loss_db) for _, loss_db in self._stated] or [0]
        edges_db = range(min(losses_db) - 5, max(losses_db) + 6)
        fewest = min(map(mistakes, edges_db))
        if name == "CE2" or mistakes(level.max_loss_db) <= fewest:
            return level.max_loss_db
        return round(median(each for each in edges_db if mistakes(each) == fewest))
