"""The one interface between a run and whatever its devices share: a cell, or anything else."""

from dataclasses import dataclass
from typing import Protocol

from nbsim.core.link import Link
from nbsim.core.randomness import Streams
from nbsim.core.steps import Side


@dataclass(frozen=True, slots=True)
class Modem:
    """All that a network knows of a device. Each technology reads what has a meaning for it."""

    coverage: str | None
    """The name of its coverage class. This and the loss are None where there is no radio."""
    coupling_loss_db: float | None
    category: str
    max_power_dbm: float = 23
    harq_processes: int = 1
    releases_early: bool = True
    """It says when it expects nothing more, and does not wait for the network to notice."""
    lingering_ms: int = 0
    """How long it stays awake after its release."""
    spreading_factor: int | None = None
    speed_kmh: float = 0


class Network(Protocol):
    """A technology at work, in one run."""

    def link(self, device: int, modem: Modem, streams: Streams) -> Link:
        """The path of one connection."""

    def load(self, sender: Side, start_us: int, end_us: int) -> float:
        """The share of one direction that has been used."""

    @property
    def peak_connected(self) -> int: ...

    @property
    def queued(self) -> int:
        """The devices that are waiting to be let in."""
