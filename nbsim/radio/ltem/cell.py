"""An LTE-M cell: narrowbands, each with a scheduler and a PRACH for each coverage level."""

from collections.abc import Callable
from functools import partial
from itertools import count, takewhile

from nbsim.core.clock import US_PER_MS, Clock
from nbsim.core.network import Modem
from nbsim.core.steps import Side
from nbsim.core.trace import Trace
from nbsim.radio.cellular.cell import Cell
from nbsim.radio.cellular.formats import MSG3_BITS
from nbsim.radio.cellular.policies import Scheduler
from nbsim.radio.cellular.random_access import RAR_BYTES, Prach, RandomAccess
from nbsim.radio.cellular.rrc import Serving
from nbsim.radio.cellular.ue import Ue
from nbsim.radio.ltem.link_adaptation import PRB_TONES, PRBS, TIMING, make_profile
from nbsim.radio.ltem.narrowband import Narrowband, Part, candidates
from nbsim.radio.ltem.scheduler import EnbScheduler
from nbsim.radio.ltem.settings import Level, LteMSettings


class LteMPrach(Prach):
    """Assumption: each UE gets a RAR of its own."""

    def __init__(self, clock: Clock, level: Level, band: Narrowband) -> None:
        super().__init__(clock, level.access, PRBS * PRB_TONES)
        self._level = level
        self._band = band

    def _rar_window_ms(self, occasion_ms: int) -> tuple[int, int]:
        opens_ms = occasion_ms + self._resource.duration_ms + TIMING.preamble_to_window_ms
        return opens_ms, opens_ms + self._level.window_ms

    def _trace(self, devices: tuple[int, ...], occasion_ms: int, preamble: int) -> None:
        part = Part("PRACH", occasion_ms, self._resource.duration_ms, PRBS, least_gap_ms=0)
        self._band.book([part], devices, "access")

    def _respond(self, heard: list[RandomAccess], closes_ms: int) -> None:
        now_ms, space = self._clock.now_us // US_PER_MS, self._level.common_search_space
        self._band.forget_before(now_ms)
        for procedure in (each for each in heard if not each.is_cancelled):
            ue, length = procedure.ue, procedure.ue.profile.css.dci_subframes
            (uplink,) = ue.profile.access.uplinks.values()
            msg3 = uplink.format_for(MSG3_BITS // 8)
            blocks = ue.profile.access.downlink.format_for(RAR_BYTES), msg3
            starts_ms = candidates(space, length, now_ms)
            for dci_ms in takewhile((closes_ms - length).__ge__, starts_ms):
                if rar := self._band.fit(ue, dci_ms, length, *blocks, TIMING.msg3_delays_ms[0]):
                    self._band.book(rar.parts, (ue.number,), "access")
                    procedure.follow_rar(rar, msg3, closes_ms)
                    break
            else:
                procedure.fail_at(closes_ms)


class LteMCell(Cell):
    """The `Network` of LTE-M."""

    def __init__(
        self, clock: Clock, cell: LteMSettings, trace: Trace, make_policy: Callable[[], Scheduler]
    ) -> None:
        super().__init__(clock, cell, trace)
        self._cell = cell
        grant_numbers = count()
        self._bands = [Narrowband(number, trace, grant_numbers) for number in range(cell.carriers)]
        self._levels: dict[tuple[int, str], tuple[Prach, EnbScheduler, EnbScheduler]] = {}
        for number, band in enumerate(self._bands):
            for name, level in cell.levels.named().items():
                scheduler = partial(EnbScheduler, clock, band, level.ack_repetitions)
                css = scheduler(level.common_search_space, Scheduler())
                uss = scheduler(level.search_space, make_policy())
                self._levels[number, name] = LteMPrach(clock, level, band), css, uss

    def _serve(self, carrier: int, modem: Modem) -> Serving:
        level, parts = self._cell.levels.of(modem), self._levels[carrier, str(modem.coverage)]
        pucch = partial(self._request, self._bands[carrier], level.ack_repetitions)
        return Serving(make_profile(self._cell, modem), *parts, pucch, level.handover_ms)

    def _request(self, band: Narrowband, duration_ms: int, ue: Ue) -> None:
        """Assumption: a scheduling request always arrives, and the eNB keeps its occasion free."""
        ready_ms = max(self._clock.now_us // US_PER_MS + 1, ue.busy_until_ms)
        start_ms = ready_ms + -ready_ms % self._cell.request_period_ms
        band.book([Part("PUCCH", start_ms, duration_ms, 1)], (ue.number,), "access")
        ue.send_request(start_ms, duration_ms, PRB_TONES)

    def load(self, sender: Side, start_us: int, end_us: int) -> float:
        sides = [each.uplink if sender is Side.CLIENT else each.downlink for each in self._bands]
        subframes = end_us // US_PER_MS + 1 - start_us // US_PER_MS
        return sum(each.prb_ms for each in sides) / (len(sides) * PRBS * subframes)
