"""A cell: its carriers, and the places that it has for connected devices."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from nbsim.core.clock import US_PER_MS, Clock
from nbsim.core.steps import Side
from nbsim.core.trace import Trace
from nbsim.radio.access import RandomAccess
from nbsim.radio.adaptation import SIGNALLING_ERROR_TARGET, Radio, RadioLink
from nbsim.radio.carrier import Carrier
from nbsim.radio.link_budget import preamble_miss_rate, uplink_loss_db
from nbsim.radio.mac import Profile
from nbsim.radio.policies import Scheduler
from nbsim.radio.recorder import Recorder
from nbsim.radio.scheduler import LevelScheduler
from nbsim.radio.settings import CellSettings, LevelName

_NEGLIGIBLE = 1e-12


class Places:
    """First come, first served, for at most `limit` devices at a time."""

    def __init__(self, limit: float) -> None:
        self._limit = limit
        self._queue: OrderedDict[Callable[[], None], None] = OrderedDict()
        self.taken = 0
        self.peak = 0

    @property
    def queued(self) -> int:
        return len(self._queue)

    def ask(self, admit: Callable[[], None]) -> None:
        self._queue[admit] = None
        self._admit_next()

    def withdraw(self, admit: Callable[[], None]) -> None:
        del self._queue[admit]

    def give_back(self) -> None:
        self.taken -= 1
        self._admit_next()

    def _admit_next(self) -> None:
        if self._queue and self.taken < self._limit:
            self.taken += 1
            self.peak = max(self.peak, self.taken)
            self._queue.popitem(last=False)[0]()


class Serving(NamedTuple):
    """What serves one coverage level on one carrier."""

    scheduler: LevelScheduler
    access: RandomAccess
    recorder: Recorder | None


class Cell:
    def __init__(
        self,
        clock: Clock,
        settings: CellSettings,
        trace: Trace = None,
        policy: Callable[[], Scheduler] = Scheduler,
    ) -> None:
        self.clock = clock
        self.settings = settings
        limit = settings.max_connected
        self.places = Places(float("inf") if limit == "unlimited" else limit)
        self._carriers = [Carrier(number, settings) for number in range(settings.carriers)]
        self._profiles: dict[Radio, Profile] = {}
        self._serving: dict[tuple[int, LevelName], Serving] = {}
        exchanges = count()
        for carrier in self._carriers:
            recorder = None if trace is None else Recorder(trace, carrier, exchanges)
            for name, level in settings.levels.named().items():
                self._serving[carrier.number, name] = Serving(
                    LevelScheduler(clock, settings, level, carrier, recorder, policy()),
                    RandomAccess(clock, settings, level, carrier, recorder),
                    recorder,
                )

    @property
    def peak_connected(self) -> int:
        return self.places.peak

    def serving(self, device: int, level: LevelName) -> Serving:
        """Devices are dealt out to the carriers by their number, as paging does by identity."""
        return self._serving[(device - 1) % len(self._carriers), level]

    def profile(self, radio: Radio) -> Profile:
        if radio not in self._profiles:
            self._profiles[radio] = make_profile(self.settings, radio)
        return self._profiles[radio]

    def load(self, sender: Side, start_us: int, end_us: int) -> float:
        """The booked share of what broadcast, or random access, leaves of one direction."""
        start_ms, end_ms = start_us // US_PER_MS, end_us // US_PER_MS + 1
        if sender is Side.CLIENT:
            uplinks = [carrier.uplink for carrier in self._carriers]
            usable = sum(each.usable_tones for each in uplinks) * (end_ms - start_ms)
            return sum(each.booked_tone_ms for each in uplinks) / usable
        downlinks = [carrier.downlink for carrier in self._carriers]
        valid = sum(each.index(end_ms) - each.index(start_ms) for each in downlinks)
        return sum(each.booked_subframes for each in downlinks) / max(1, valid)


def make_profile(cell: CellSettings, radio: Radio) -> Profile:
    level = cell.levels.named()[radio.level]
    link = RadioLink(cell, radio, cell.block_error_target)
    control_subframes = link.control_subframes(level.search_space)
    loss_db = uplink_loss_db(cell, radio.coupling_loss_db)
    return Profile(
        radio,
        link,
        # The cell does not know a device's category before Msg3.
        RadioLink(cell, replace(radio, category="NB1"), SIGNALLING_ERROR_TARGET),
        control_subframes,
        link.control_error_rate(control_subframes),
        preamble_miss_rate(radio.max_power_dbm, loss_db, level.access.repetitions),
        is_flawless=link.worst_error_rate() < _NEGLIGIBLE,
    )


def level_for(cell: CellSettings, coupling_loss_db: float) -> LevelName:
    levels = cell.levels.named().items()
    return next((name for name, each in levels if coupling_loss_db <= each.max_loss_db), "CE2")
