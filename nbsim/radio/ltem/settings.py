"""The `cell:` section of LTE-M. `models/cells/lte-m.yaml` has its defaults and sources."""

from typing import Literal

from pydantic import Field

from nbsim.radio.cellular.settings import CellularSettings, CoverageLevel, CoverageLevels


class Level(CoverageLevel):
    max_repetitions: Literal[8, 16, 32, 256, 512, 1024, 2048]
    """Of a block. Up to 32 is CE mode A, and more is mode B."""
    window_ms: Literal[20, 50, 80, 120, 180, 240, 320, 400, 2000, 10_000]
    """How long a device waits for the response to its preamble."""
    handover_ms: int | None = Field(None, ge=0, le=60_000)
    """How long a handover interrupts, before its random access. Without it, the link fails."""

    @property
    def is_mode_b(self) -> bool:
        return self.max_repetitions > 32


class Levels(CoverageLevels[Level]):
    """A class with a name of its own, which pickle needs to send it to a worker."""


class LteMSettings(CellularSettings):
    levels: Levels
    """The three coverage enhancement levels."""
    power_dbm: float = Field(ge=0, le=60)
    """The power of one narrowband."""
    scheduling_request: Literal["pucch", "none"]  # type: ignore[assignment]
    """A connected device asks for a grant on PUCCH. With `none` it waits until it is polled."""
    request_period_ms: Literal[1, 2, 5, 10, 20, 40, 80]
    """How often it has an occasion to ask."""
