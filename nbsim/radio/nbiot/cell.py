"""An NB-IoT cell: carriers, each with a scheduler and an NPRACH for each coverage level."""

from collections.abc import Callable
from itertools import count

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
from nbsim.radio.nbiot.settings import NbIotSettings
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
        self._serving: dict[tuple[int, str | None], Serving] = {
            (carrier.number, name): Serving(
                self._admission,
                Nprach(clock, settings, level, carrier),
                EnbScheduler(clock, settings, level, carrier, make_policy()).offer,
            )
            for carrier in self._carriers
            for name, level in settings.levels.named().items()
        }

    @property
    def peak_connected(self) -> int:
        return self._admission.peak_connected

    @property
    def queued(self) -> int:
        return self._admission.queued

    def link(self, device: int, modem: Modem, streams: Streams) -> Link:
        """UEs are dealt out to the carriers by their number, as paging does by identity."""
        serving = self._serving[(device - 1) % len(self._carriers), modem.coverage]
        if modem not in self._profiles:
            self._profiles[modem] = make_profile(self._settings, self._timing, modem)
        profile = self._profiles[modem]
        return CellLink(self._clock, self._settings, serving, device, profile, streams, self._trace)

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
