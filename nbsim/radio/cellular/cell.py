"""What every 3GPP cell does for its UEs, whatever its grid."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import cache, partial
from typing import get_args

from nbsim.core.clock import Clock
from nbsim.core.link import Link
from nbsim.core.network import Modem
from nbsim.core.randomness import Streams
from nbsim.core.trace import Trace
from nbsim.radio.cellular.admission import AdmissionControl
from nbsim.radio.cellular.rrc import CellLink, Serving
from nbsim.radio.cellular.settings import CellularSettings, LevelName


class Cell(ABC):
    """With `load`, a `Network`."""

    def __init__(self, clock: Clock, settings: CellularSettings, trace: Trace) -> None:
        self._clock = clock
        self._settings = settings
        self._trace = trace
        self._admission = AdmissionControl(settings)
        self._serving = cache(self._serving_at)

    @property
    def peak_connected(self) -> int:
        return self._admission.peak_connected

    @property
    def queued(self) -> int:
        return self._admission.queued

    def link(self, device: int, modem: Modem, streams: Streams) -> Link:
        """UEs are dealt out to the carriers by their number, as paging does by identity."""
        serving = partial(self._serving, (device - 1) % self._settings.carriers, modem)
        return CellLink(
            self._clock, self._settings, self._admission, serving, device, streams, self._trace
        )

    def _serving_at(self, carrier: int, modem: Modem, levels_up: int) -> Serving:
        if levels_up:
            names = get_args(LevelName)
            index = min(names.index(modem.coverage) + levels_up, len(names) - 1)
            modem = replace(modem, coverage=names[index])
        return self._serve(carrier, modem)

    @abstractmethod
    def _serve(self, carrier: int, modem: Modem) -> Serving: ...
