"""What can be fitted in any 3GPP cell. Every spread is an assumption about real networks."""

from collections.abc import Sequence
from typing import Any

from nbsim.radio.cellular.settings import CellularSettings
from nbsim.radio.tuning import Amount, Choice


class CellTuning:
    """With `choices` and `keys`, a `Tuning`."""

    def __init__(self, cell: CellularSettings) -> None:
        spread_ms = 150 + 4 * cell.round_trip_ms  # a satellite's service is reported to be slow
        self.amounts = [
            Amount("synchronisation_ms", cell.synchronisation_ms, 1000, (0, 60_000), 10, 10_240),
            Amount("backhaul_ms", cell.backhaul_ms, spread_ms, (5, 5000), 5, 320, anchor=100),
            Amount("release_delay_ms", cell.release_delay_ms, 500, (0, 20_000), 10, 10_240),
            Amount("inactivity_timer_s", cell.inactivity_timer_s, 3, (1, 600), 1, 10.24),
        ]

    def bears_on(self, key: str, coverage: str | None) -> bool:
        is_own = not key.startswith("levels.") or key.startswith(f"levels.{coverage}.")
        return is_own and not key.endswith("_loss_db")


def choice(key: str, values: Sequence[Any], usual: Any, spread: float, start: Any = None) -> Choice:
    return Choice(key, tuple(sorted({*values, usual})), usual, spread, start)
