"""An NB-IoT cell: carriers, each with a scheduler and an NPRACH for each coverage level."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import get_args

from nbsim.core.clock import US_PER_MS, Clock
from nbsim.core.link import Link
from nbsim.core.network import Modem
from nbsim.core.randomness import Streams
from nbsim.core.steps import Side
from nbsim.core.trace import Trace
from nbsim.radio.cellular.admission import AdmissionControl
from nbsim.radio.cellular.link_adaptation import Profile
from nbsim.radio.cellular.policies import Scheduler
from nbsim.radio.cellular.rrc import CellLink, Serving
from nbsim.radio.nbiot.carrier import Carrier
from nbsim.radio.nbiot.link_adaptation import make_profile
from nbsim.radio.nbiot.nprach import Nprach
from nbsim.radio.nbiot.scheduler import EnbScheduler
from nbsim.radio.nbiot.settings import Level, LevelName, NbIotSettings
from nbsim.radio.nbiot.timing import timing_of


class Cell:
    """The `Network` of NB-IoT."""

    def __init__(
        self,
        clock: Clock,
        settings: NbIotSettings,
        trace: Trace,
        make_policy: Callable[[], Scheduler],
    ) -> None:
        self._clock = clock
        self._settings = settings
        self._trace = trace
        self._timing = timing_of(settings)
        self._admission = AdmissionControl(settings)
        self._profiles: dict[Modem, Profile] = {}
        grant_numbers = count()
        self._carriers = [
            Carrier(number, settings, self._timing, trace, grant_numbers)
            for number in range(settings.carriers)
        ]
        self._levels: dict[tuple[int, str], tuple[Nprach, EnbScheduler, EnbScheduler]] = {
            (carrier.number, name): self._parts_of(level, carrier, make_policy())
            for carrier in self._carriers
            for name, level in settings.levels.named().items()
        }

    def _parts_of(
        self, level: Level, carrier: Carrier, policy: Scheduler
    ) -> tuple[Nprach, EnbScheduler, EnbScheduler]:
        scheduler = partial(EnbScheduler, self._clock, self._settings, level)
        css = uss = scheduler(level.search_space, carrier, policy)
        if level.common_search_space != level.search_space:
            css = scheduler(level.common_search_space, carrier, Scheduler())
        return Nprach(self._clock, level, carrier), css, uss

    @property
    def peak_connected(self) -> int:
        return self._admission.peak_connected

    @property
    def queued(self) -> int:
        return self._admission.queued

    def link(self, device: int, modem: Modem, streams: Streams) -> Link:
        """UEs are dealt out to the carriers by their number, as paging does by identity."""
        serving = partial(self._serving, (device - 1) % len(self._carriers), modem)
        return CellLink(
            self._clock, self._settings, self._admission, serving, device, streams, self._trace
        )

    def _serving(self, carrier: int, modem: Modem, levels_up: int) -> Serving:
        if levels_up:
            names = get_args(LevelName)
            index = min(names.index(modem.coverage) + levels_up, len(names) - 1)
            modem = replace(modem, coverage=names[index])
        if modem not in self._profiles:
            self._profiles[modem] = make_profile(self._settings, self._timing, modem)
        return Serving(self._profiles[modem], *self._levels[carrier, str(modem.coverage)])

    def load(self, sender: Side, start_us: int, end_us: int) -> float:
        """The booked share of what broadcast, or NPRACH, leaves of one direction."""
        start_ms, end_ms = start_us // US_PER_MS, end_us // US_PER_MS + 1
        if sender is Side.CLIENT:
            uplinks = [carrier.uplink for carrier in self._carriers]
            usable = sum(each.usable_tones for each in uplinks) * (end_ms - start_ms)
            return sum(each.booked_tone_ms for each in uplinks) / usable
        downlinks = [carrier.downlink for carrier in self._carriers]
        valid = sum(each.index(end_ms) - each.index(start_ms) for each in downlinks)
        return sum(each.booked_subframes for each in downlinks) / max(1, valid)
