"""What a technology offers to the layers above, which know it in no other way."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from nbsim.config.models import ModelName
from nbsim.config.settings import Settings
from nbsim.core.clock import Clock
from nbsim.core.errors import InputError
from nbsim.core.network import Modem, Network
from nbsim.core.trace import Event, Trace, TracedConnection, connections_in
from nbsim.radio.account import Account
from nbsim.radio.tuning import Signal, Tuning


@dataclass(frozen=True, slots=True, order=True)
class Violation:
    """One broken rule."""

    time_ms: float
    """On the clock of the trace."""
    rule: str
    problem: str

    def __str__(self) -> str:
        return f"at {self.time_ms:.12g} ms: {self.problem} ({self.rule})"


@dataclass(frozen=True)
class TracedRun:
    """What the checks read."""

    trace: Sequence[Event]
    peak_connected: int

    @cached_property
    def connections(self) -> dict[int, list[TracedConnection]]:
        """By device, in the order of their wake-ups."""
        return connections_in(self.trace)


class Technology(ABC):
    """A network's settings, with its files read: a frozen value, which a plan holds and stores."""

    name: str
    """A field with one value, by which a stored plan finds its class."""
    assumption: ClassVar[str]
    """One sentence for a report, with scenario keys in braces."""
    checked: ClassVar[str] = ""
    """One sentence on how far it has been checked, and against what."""
    queue_name: ClassVar[str | None] = None
    """What `queue_s` goes to, if a report should say so when that is most of the time."""
    failures: ClassVar[Mapping[str, str]] = {}
    """What its own causes of failure mean."""
    coverage_classes: ClassVar[tuple[str, ...]] = ()
    cycle_ms: ClassVar[int] = 1
    """The period of its frames. Each run starts at a random moment of it."""

    @property
    def mtu_bytes(self) -> int | None:
        """The largest IP packet, if the network limits it."""
        return None

    @property
    def scripts(self) -> tuple[str, ...]:
        """The names of the user's Python files that `start` runs."""
        return ()

    def rsrp_dbm(self, modem: Modem) -> float | None:
        """The signal strength that a located modem reports."""
        return None

    @abstractmethod
    def locate(self, modem: Modem, rsrp_dbm: float | None) -> Modem:
        """Completes a modem's coverage class and coupling loss, from whichever the user gave."""

    @abstractmethod
    def start(self, clock: Clock, trace: Trace) -> Network:
        """A new network, for one run."""

    @abstractmethod
    def check(self, run: TracedRun) -> Iterator[Violation]:
        """Where the run broke this technology's rules. Shares no code with `start`."""

    @abstractmethod
    def account(self, connection: TracedConnection, trace: Sequence[Event]) -> Account:
        """Explains one connection, from the trace alone."""

    def tuning(self, signals: Sequence[Signal]) -> Tuning:
        """The settings to fit to measurements that were taken at these signals."""
        problem = "calibrate does not work on this network: it has no settings to fit."
        raise InputError(problem, ["link", "cell.model"])


class CellSettings(Settings):
    """The keys of the `cell:` section that every radio has."""

    model: ModelName = "standard"
    """A name in `models/cells/`, or a path. The other keys override it."""
    description: str = ""
    """One line, for `nbsim list`."""
    technology: str = "nb-iot"
    """The radio, which a model file names. It decides which other keys have a meaning."""


class Radio(Technology):
    """A technology that a cell's model file can name. Its first field is `cell`, its settings."""

    cell: Any
    title: ClassVar[str]
    """Its name in a sentence."""
    settings: ClassVar[type[CellSettings]]
    base_model: ClassVar[str]
    """The shipped cell that lies under every other of this technology."""
    device_keys: ClassVar[frozenset[str]]
    """The keys of `devices:` that it reads, and that some other radio may not."""
    obstacles: ClassVar[Mapping[str, str]] = {}
    """By the name of a command that does not work on it, the reason."""

    @staticmethod
    @abstractmethod
    def reference_dbm(cell: Any) -> float:
        """The signal strength that a device reports at no coupling loss."""

    def rsrp_dbm(self, modem: Modem) -> float | None:
        return round(self.reference_dbm(self.cell) - (modem.coupling_loss_db or 0), 2)

    @staticmethod
    def check_devices(cell: Any, devices: Mapping[str, Any]) -> None:
        """Refuses values of the `devices:` section that this cell does not allow."""
