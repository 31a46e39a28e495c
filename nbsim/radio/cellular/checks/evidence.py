"""A run's trace, sorted for the checks."""

from collections import defaultdict
from itertools import chain
from typing import Any, Generic, TypeVar

from nbsim.core.trace import EventT, TracedConnection, of_kind
from nbsim.radio.cellular.events import AccessEvent, RrcState, StateEvent, Transmission
from nbsim.radio.cellular.settings import CellularSettings, CoverageLevel, SearchSpace
from nbsim.radio.technology import TracedRun, Violation

CellT = TypeVar("CellT", bound=CellularSettings, covariant=True)


class CellEvidence(Generic[CellT]):
    """What is kept by device goes by its number."""

    def __init__(self, cell: CellT, run: TracedRun) -> None:
        self.cell = cell
        self.run = run
        self.connections = list(chain.from_iterable(run.connections.values()))
        self.modems = {each.wake.device: each.wake.modem for each in self.connections}
        self.transmissions = self.events(Transmission)
        self.grants: dict[int, list[Transmission]] = defaultdict(list)
        """A DCI and all that it schedules, by its number."""
        for transmission in self.transmissions:
            self.grants[transmission.grant].append(transmission)
        self.on_air: dict[int, list[Transmission]] = {}
        """By device, in the order of their starts."""
        for transmission in sorted(self.transmissions, key=lambda each: each.start_ms):
            for device in transmission.devices:
                self.on_air.setdefault(device, []).append(transmission)
        self.histories: dict[int, list[StateEvent]] = {}
        for event in self.events(StateEvent):
            self.histories.setdefault(event.device, []).append(event)
        self._levels: dict[int, Any] = {}
        self._in_css: set[int] = set()
        for connection in self.connections:
            self._follow_access(connection)
        self.packet_header_bytes = 16 if cell.data_plane == "control" else 3

    def _follow_access(self, connection: TracedConnection) -> None:
        """Notes the coverage level of each grant, and those that are due in the common space."""
        levels = [name for name, _ in self.cell.levels]
        own = levels.index(str(connection.wake.modem.coverage))
        per_level = self.cell.access_attempts_per_level
        state, failures, is_contending = RrcState.ASLEEP, 0, False
        for event in connection.events:
            if isinstance(event, StateEvent):
                state = event.state
                failures *= state is not RrcState.ACCESS
                is_contending &= state is not RrcState.CONNECTED
            elif isinstance(event, AccessEvent):
                failures += state is RrcState.ACCESS and not event.succeeded
                is_contending |= event.succeeded
            elif isinstance(event, Transmission):
                name = levels[min(own + (failures // per_level if per_level else 0), 2)]
                self._levels[event.grant] = getattr(self.cell.levels, name)
                if is_contending or event.purpose == "access":
                    self._in_css.add(event.grant)
                if state not in (RrcState.ACCESS, RrcState.REJECTED):  # there, only Msg4 ends it
                    is_contending &= (event.kind, event.purpose) != ("PUSCH", "data")

    def events(self, kind: type[EventT]) -> list[EventT]:
        return of_kind(kind, self.run.trace)

    def level(self, transmission: Transmission) -> Any:
        """The settings of its coverage level, of the radio's own type."""
        return self._levels[transmission.grant]

    def search_space(self, transmission: Transmission) -> SearchSpace:
        level: CoverageLevel = self.level(transmission)
        is_common = transmission.grant in self._in_css
        return level.common_search_space if is_common else level.search_space


Evidence = CellEvidence[CellularSettings]


def named(transmission: Transmission) -> str:
    devices = ", ".join(map(str, transmission.devices))
    return f"the {transmission.channel} of device {devices}"


def blame(rule: str, transmission: Transmission, problem: str) -> Violation:
    return Violation(transmission.start_ms, rule, f"{named(transmission)} {problem}")
