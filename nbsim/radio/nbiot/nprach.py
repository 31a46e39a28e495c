"""The eNB's side of random access: preambles on NPRACH, the response (RAR), and room for Msg3."""

from nbsim.core.clock import US_PER_MS, Clock
from nbsim.radio.cellular.formats import MSG3_BITS
from nbsim.radio.cellular.link_adaptation import UplinkOptions
from nbsim.radio.cellular.random_access import RAR_BYTES, Prach, RandomAccess
from nbsim.radio.nbiot.carrier import Allocation, Carrier
from nbsim.radio.nbiot.link_budget import PREAMBLE_TONES
from nbsim.radio.nbiot.settings import Level

_LONG_PREAMBLE = 64  # the repetitions from which the window opens later, TS 36.321 5.1.4


class Nprach(Prach):
    """The resource of one coverage level on one carrier."""

    def __init__(self, clock: Clock, level: Level, carrier: Carrier) -> None:
        super().__init__(clock, level.access, PREAMBLE_TONES)
        self._nprach = level.access
        self._css = carrier.search_space(level.common_search_space)
        self._carrier = carrier
        self._timing = carrier.timing

    def _trace(self, devices: tuple[int, ...], occasion_ms: int, preamble: int) -> None:
        tone = self._nprach.first_tone + preamble
        self._carrier.trace_preamble(devices, occasion_ms, tone, self._nprach)

    def _rar_window_ms(self, occasion_ms: int) -> tuple[int, int]:
        resource, timing = self._nprach, self._timing
        is_long = resource.repetitions >= _LONG_PREAMBLE
        gap_ms = timing.long_preamble_to_window_ms if is_long else timing.preamble_to_window_ms
        opens_ms = occasion_ms + resource.duration_ms + gap_ms
        length_ms = min(resource.window_periods * self._css.period_ms, timing.longest_window_ms)
        return opens_ms, opens_ms + length_ms

    def _respond(self, heard: list[RandomAccess], closes_ms: int) -> None:
        """Books RARs before any data, in whichever search spaces of the window have room."""
        now_ms, period_ms = self._clock.now_us // US_PER_MS, self._css.period_ms
        self._carrier.forget_before(now_ms)
        downlink = self._css.downlink
        closes = downlink.index(closes_ms)
        heard = [each for each in heard if not each.is_cancelled]
        for start_ms in range(now_ms + -now_ms % period_ms, closes_ms, period_ms):
            if not heard or downlink.next_free(downlink.index(start_ms)) >= closes:
                break
            while heard and (answered := self._answer(heard, start_ms, closes_ms)):
                heard = [each for each in heard if each not in answered]
        for each in heard:
            each.fail_at(closes_ms)

    def _answer(
        self, heard: list[RandomAccess], start_ms: int, closes_ms: int
    ) -> list[RandomAccess]:
        """Books one RAR, sturdy enough for the weakest UE, and says whom it answers."""
        carrier, css = self._carrier, self._css
        profiles = (each.ue.profile for each in heard)
        weakest = min(profiles, key=lambda each: each.access.downlink.channel.reception.snr_db)
        table, subframes = weakest.access.downlink, weakest.css.dci_subframes
        batch = heard[: table.largest_bytes // RAR_BYTES]
        block = table.format_for(len(batch) * RAR_BYTES)
        first = earliest = css.downlink.index(start_ms)
        monitored = css.monitored_subframes(start_ms)
        while npdcch := css.find_candidate(first, monitored, subframes, earliest):
            earliest = npdcch[1]
            rar = carrier.fit_downlink(css, npdcch, subframes, block, ack_repetitions=0)
            is_in_time = rar is not None and rar.end_ms <= closes_ms
            if rar and is_in_time and carrier.fit_npusch(rar.end_ms, self._msg3_options(batch[0])):
                return self._book(rar, batch, closes_ms)
        return []

    def _book(
        self, rar: Allocation, batch: list[RandomAccess], closes_ms: int
    ) -> list[RandomAccess]:
        carrier, msg3s = self._carrier, {}
        for procedure in batch:
            if fit := carrier.fit_npusch(rar.end_ms, self._msg3_options(procedure)):
                carrier.uplink.book(fit[1])
                msg3s[procedure] = fit
        carrier.book(rar, tuple(each.ue.number for each in msg3s), "access")
        for procedure, (block, burst) in msg3s.items():
            carrier.trace_msg3(rar, procedure.ue.number, burst, block)
            procedure.follow_rar(rar.with_msg3(burst), block, closes_ms)
        return list(msg3s)

    def _msg3_options(self, procedure: RandomAccess) -> UplinkOptions:
        tables = procedure.ue.profile.access.uplinks.values()
        blocks = [table.format_for(MSG3_BITS // 8) for table in tables]
        return [(block, delay_ms) for delay_ms in self._timing.msg3_delays_ms for block in blocks]
