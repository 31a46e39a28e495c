"""An NB-IoT cell: carriers, each with a scheduler and an NPRACH for each coverage level."""

from collections.abc import Callable
from functools import partial
from itertools import count

from nbsim.core.clock import US_PER_MS, Clock
from nbsim.core.network import Modem
from nbsim.core.steps import Side
from nbsim.core.trace import Trace
from nbsim.radio.cellular.cell import Cell
from nbsim.radio.cellular.policies import Scheduler
from nbsim.radio.cellular.rrc import Serving
from nbsim.radio.nbiot.carrier import Carrier
from nbsim.radio.nbiot.link_adaptation import make_profile
from nbsim.radio.nbiot.nprach import Nprach
from nbsim.radio.nbiot.scheduler import EnbScheduler
from nbsim.radio.nbiot.settings import Level, NbIotSettings
from nbsim.radio.nbiot.timing import timing_of


class NbIotCell(Cell):
    """The `Network` of NB-IoT."""

    def __init__(
        self,
        clock: Clock,
        settings: NbIotSettings,
        trace: Trace,
        make_policy: Callable[[], Scheduler],
    ) -> None:
        super().__init__(clock, settings, trace)
        self._cell = settings
        self._timing = timing_of(settings)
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
        scheduler = partial(EnbScheduler, self._clock, self._cell, level)
        css = uss = scheduler(level.search_space, carrier, policy)
        if level.common_search_space != level.search_space:
            css = scheduler(level.common_search_space, carrier, Scheduler())
        return Nprach(self._clock, level, carrier), css, uss

    def _serve(self, carrier: int, modem: Modem) -> Serving:
        profile = make_profile(self._cell, self._timing, modem)
        return Serving(profile, *self._levels[carrier, str(modem.coverage)])

    def load(self, sender: Side, start_us: int, end_us: int) -> float:
        """The booked share of what broadcast, or NPRACH, leaves of one direction."""
        start_ms, end_ms = start_us // US_PER_MS, end_us // US_PER_MS + 1
        if sender is Side.CLIENT:
            uplinks = [carrier.uplink for carrier in self._carriers]
            usable = sum([each.usable_tones for each in uplinks], 0.0) * (end_ms - start_ms)
            return sum(each.booked_tone_ms for each in uplinks) / usable
        downlinks = [carrier.downlink for carrier in self._carriers]
        valid = sum(each.index(end_ms) - each.index(start_ms) for each in downlinks)
        return sum(each.booked_subframes for each in downlinks) / max(1, valid)
