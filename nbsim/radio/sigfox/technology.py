"""Sigfox, as the layers above see it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Literal

from nbsim.core.clock import Clock
from nbsim.core.network import Network
from nbsim.core.trace import Trace
from nbsim.radio.lpwan.schc import SchcNetwork
from nbsim.radio.lpwan.technology import Lpwan
from nbsim.radio.sigfox.end_point import BaseStation, EndPoint
from nbsim.radio.sigfox.settings import SigfoxSettings
from nbsim.radio.technology import TracedRun, Violation


@dataclass(frozen=True)
class Sigfox(Lpwan):
    cell: SigfoxSettings
    name: Literal["sigfox"] = "sigfox"

    title: ClassVar = "Sigfox"
    settings: ClassVar = SigfoxSettings
    base_model: ClassVar = "sigfox-rc1"
    device_keys: ClassVar = frozenset[str]()
    checked: ClassVar = (
        "Sigfox has been checked against SCHC uplinks measured in Chile, and against no downlink "
        "transfer or handshake. Its energy is an estimate."
    )

    def start(self, clock: Clock, trace: Trace) -> Network:
        base = BaseStation(clock, self.cell, trace)
        return SchcNetwork(base, self.cell, partial(EndPoint, base, self.cell))

    def check(self, run: TracedRun) -> Iterator[Violation]:
        from nbsim.radio.sigfox.checks import check

        return check(self.cell, run)
