"""A run's trace, sorted for the checks."""

from collections import defaultdict
from itertools import chain

from nbsim.core.trace import EventT, of_kind
from nbsim.radio.cellular.events import StateEvent
from nbsim.radio.nbiot.events import Transmission
from nbsim.radio.nbiot.settings import Level, NbIotSettings
from nbsim.radio.technology import TracedRun, Violation


class Evidence:
    """What is kept by device goes by its number."""

    def __init__(self, cell: NbIotSettings, run: TracedRun) -> None:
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

    def events(self, kind: type[EventT]) -> list[EventT]:
        return of_kind(kind, self.run.trace)

    def level(self, transmission: Transmission) -> Level:
        return self.cell.level(self.modems[transmission.devices[0]])


def named(transmission: Transmission) -> str:
    devices = ", ".join(map(str, transmission.devices))
    return f"the {transmission.channel} of device {devices}"


def blame(rule: str, transmission: Transmission, problem: str) -> Violation:
    return Violation(transmission.start_ms, rule, f"{named(transmission)} {problem}")
