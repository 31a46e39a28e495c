"""The eNB's side of random access: preambles on NPRACH, the response (RAR), and room for Msg3.

Assumption: UEs that pick the same preamble get no RAR, so there is no contention to resolve.
"""

from dataclasses import replace

from nbsim.core.clock import US_PER_MS, Clock
from nbsim.radio.cellular.link_adaptation import UplinkOptions
from nbsim.radio.cellular.random_access import RandomAccess
from nbsim.radio.nbiot.carrier import Allocation, Carrier
from nbsim.radio.nbiot.link_adaptation import MSG3_BITS
from nbsim.radio.nbiot.link_budget import PREAMBLE_TONES
from nbsim.radio.nbiot.settings import Level

_RAR_BYTES = 7  # for each UE, TS 36.321 6.1.5
_LONG_PREAMBLE = 64  # the repetitions from which the window opens later, TS 36.321 5.1.4


class Nprach:
    """The resource of one coverage level on one carrier."""

    def __init__(self, clock: Clock, level: Level, carrier: Carrier) -> None:
        self._clock = clock
        self._resource = level.access
        self._css = carrier.search_space(level.common_search_space)
        self._carrier = carrier
        self._timing = carrier.timing
        self._due: dict[int, list[RandomAccess]] = {}  # by occasion

    def enter(self, procedure: RandomAccess, ready_ms: int) -> int:
        occasion_ms = ready_ms + (self._resource.start_ms - ready_ms) % self._resource.period_ms
        if occasion_ms not in self._due:
            self._clock.call_at(occasion_ms * US_PER_MS, self._receive_preambles, occasion_ms)
        self._due.setdefault(occasion_ms, []).append(procedure)
        return occasion_ms

    def _receive_preambles(self, occasion_ms: int) -> None:
        resource = self._resource
        opens_ms, closes_ms = self._rar_window_ms(occasion_ms)
        by_tone: dict[int, list[RandomAccess]] = {}
        for each in self._due.pop(occasion_ms):
            if not each.is_cancelled:
                each.ue.send_preamble(occasion_ms, resource.duration_ms, PREAMBLE_TONES, opens_ms)
                tone = resource.first_tone + int(each.rng() * resource.preambles)
                by_tone.setdefault(tone, []).append(each)

        heard = []
        for tone, senders in sorted(by_tone.items()):
            devices = tuple(each.ue.number for each in senders)
            self._carrier.trace_preamble(devices, occasion_ms, tone, resource)
            if len(senders) == 1 and senders[0].rng() > senders[0].ue.profile.preamble_miss_rate:
                heard += senders
            else:
                for each in senders:
                    each.fail_at(closes_ms)
        if heard:
            self._clock.call_at(opens_ms * US_PER_MS, self._respond, heard, closes_ms)

    def _rar_window_ms(self, occasion_ms: int) -> tuple[int, int]:
        resource, timing = self._resource, self._timing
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
        batch = heard[: table.largest_bytes // _RAR_BYTES]
        block = table.format_for(len(batch) * _RAR_BYTES)
        first = earliest = css.downlink.index(start_ms)
        monitored = css.monitored_subframes(start_ms)
        while npdcch := css.find_candidate(first, monitored, subframes, earliest):
            earliest = npdcch.stop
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
            ue, access = procedure.ue, procedure.ue.profile.access
            carrier.trace_msg3(rar, ue.number, burst, block)
            ue.follow_rar(
                replace(
                    rar, sending_ms=burst.airtime_ms, sending_tones=block.tones, end_ms=burst.end_ms
                )
            )
            success_rate = 1 - ue.profile.dci_bler(rar.dci_subframes)
            success_rate *= 1 - access.downlink.bler(rar.format)
            success_rate *= 1 - access.uplinks[block.tones].bler(block)
            if procedure.rng() < success_rate:
                procedure.succeed_at(burst.end_ms)
            else:
                procedure.fail_at(max(closes_ms, burst.end_ms))
        return list(msg3s)

    def _msg3_options(self, procedure: RandomAccess) -> UplinkOptions:
        tables = procedure.ue.profile.access.uplinks.values()
        blocks = [table.format_for(MSG3_BITS // 8) for table in tables]
        return [(block, delay_ms) for delay_ms in self._timing.msg3_delays_ms for block in blocks]
