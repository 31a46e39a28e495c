"""What a technology offers to the layers above, which know it in no other way."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from nbsim.core.clock import Clock
from nbsim.core.network import Modem, Network
from nbsim.core.trace import Event, Trace, TracedConnection, connections_in
from nbsim.radio.account import Account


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
