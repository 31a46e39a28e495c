"""Random access: preamble, response and Msg3 (TS 36.321 5.1).

Devices that pick the same preamble get no response. They find out when the window closes, back
off and try again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from nbsim.core.clock import US_PER_MS, Clock
from nbsim.radio.carrier import UPLINK_TO_CONTROL_MS, Carrier, Grant, UplinkOptions
from nbsim.radio.mac import DECODING_MS, Mac
from nbsim.radio.recorder import Recorder
from nbsim.radio.settings import CellSettings, Level

_RESPONSE_BYTES = 7  # for each device, TS 36.321 6.1.5
_MSG3_BYTES = 11  # TS 36.213 16.3.3
_MSG3_DELAYS_MS = (13, 17, 33, 65)  # TS 36.213 16.3.3
_LONGEST_WINDOW_MS = 10_240  # TS 36.331 6.7.3.2
_RETRY_MS = 12  # TS 36.213 16.3.2
_LONGEST_BACKOFF_MS = 524_288  # TS 36.321 table 7.2-2


class AccessUser(Protocol):
    def access_succeeded(self) -> None: ...

    def access_retried(self) -> None: ...

    def fail(self, cause: str) -> None: ...


@dataclass(slots=True, eq=False)
class Procedure:
    """One device's attempts, until its Msg3 has arrived or it gives up."""

    mac: Mac
    luck: Callable[[], float]
    user: AccessUser
    is_request: bool
    """A connected device asks for a grant, and is scheduled between its attempts."""
    attempts: int = 0
    is_cancelled: bool = False


class RandomAccess:
    """The access resource of one coverage level on one carrier."""

    def __init__(
        self,
        clock: Clock,
        cell: CellSettings,
        level: Level,
        carrier: Carrier,
        recorder: Recorder | None,
    ) -> None:
        self._clock = clock
        self._cell = cell
        self._resource = level.access
        self._space = level.common_search_space
        self._carrier = carrier
        self._recorder = recorder
        self._due: dict[int, list[Procedure]] = {}  # by occasion

    def enter(self, procedure: Procedure, backoff_ms: int = 0) -> None:
        now_ms = self._clock.now_us // US_PER_MS + 1
        ready_ms = max(now_ms + backoff_ms, procedure.mac.second_free_ms)
        occasion_ms = ready_ms + (self._resource.start_ms - ready_ms) % self._resource.period_ms
        if procedure.is_request:
            procedure.mac.away_from_ms = occasion_ms
        if occasion_ms not in self._due:
            self._clock.call_at(occasion_ms * US_PER_MS, self._send_preambles, occasion_ms)
        self._due.setdefault(occasion_ms, []).append(procedure)

    def _send_preambles(self, occasion_ms: int) -> None:
        resource = self._resource
        # TS 36.321 5.1.4
        opens_ms = occasion_ms + resource.duration_ms + (40 if resource.repetitions >= 64 else 3)
        window_ms = min(resource.window_periods * self._space.period_ms, _LONGEST_WINDOW_MS)
        by_tone: dict[int, list[Procedure]] = {}
        for procedure in self._due.pop(occasion_ms):
            if not procedure.is_cancelled:
                procedure.attempts += 1
                procedure.mac.second_free_ms = occasion_ms + resource.duration_ms
                procedure.mac.meter.send_preamble(occasion_ms, resource.duration_ms, opens_ms)
                tone = resource.first_tone + int(procedure.luck() * resource.preambles)
                by_tone.setdefault(tone, []).append(procedure)

        heard = []
        for tone, senders in sorted(by_tone.items()):
            if self._recorder:
                devices = tuple(each.mac.device for each in senders)
                self._recorder.preamble(devices, occasion_ms, tone, resource)
            if len(senders) == 1 and senders[0].luck() > senders[0].mac.profile.preamble_miss_rate:
                heard += senders
            else:
                self._fail_at(opens_ms + window_ms, senders)
        if heard:
            self._clock.call_at(opens_ms * US_PER_MS, self._respond, heard, opens_ms + window_ms)

    def _respond(self, heard: list[Procedure], closes_ms: int) -> None:
        """Books responses before any data, in whichever search spaces of the window have room."""
        now_ms, period_ms = self._clock.now_us // US_PER_MS, self._space.period_ms
        self._carrier.forget_before(now_ms)
        downlink = self._carrier.downlink
        closes = downlink.index(closes_ms)
        heard = [each for each in heard if not each.is_cancelled]
        for start_ms in range(now_ms + -now_ms % period_ms, closes_ms, period_ms):
            if not heard or downlink.next_free(downlink.index(start_ms)) >= closes:
                break
            while heard and (answered := self._answer(heard, start_ms, closes_ms)):
                heard = [each for each in heard if each not in answered]
        self._fail_at(closes_ms, heard)

    def _answer(self, heard: list[Procedure], start_ms: int, closes_ms: int) -> list[Procedure]:
        """Books one response, sturdy enough for the weakest device, and says whom it answers."""
        links = (each.mac.profile.access_link for each in heard)
        link = min(links, key=lambda each: each.downlink.reception.snr_db)
        batch = heard[: link.downlink.largest_bytes // _RESPONSE_BYTES]
        block = link.downlink.format_for(len(batch) * _RESPONSE_BYTES)
        subframes = link.control_subframes(self._space)
        space = earliest = self._carrier.downlink.index(start_ms)
        while control := self._carrier.find_control(
            space, self._space.subframes, subframes, earliest
        ):
            earliest = control.stop
            response = self._carrier.fit_downlink(
                control, subframes, block, self._space.subframes, 0
            )
            if response is None or response.end_ms > closes_ms:
                continue
            if self._carrier.fit_burst(response.end_ms, _msg3_options(batch[0].mac)):
                return self._book(response, batch, closes_ms)
        return []

    def _book(self, response: Grant, batch: list[Procedure], closes_ms: int) -> list[Procedure]:
        placed = {}
        for procedure in batch:
            if fit := self._carrier.fit_burst(response.end_ms, _msg3_options(procedure.mac)):
                self._carrier.uplink.book(fit[1])
                placed[procedure] = fit
        if self._recorder:
            self._recorder.grant(response, tuple(each.mac.device for each in placed), "access")
        self._carrier.book(response)
        for procedure, (block, burst) in placed.items():
            mac, link = procedure.mac, procedure.mac.profile.access_link
            if self._recorder:
                self._recorder.burst(response, mac.device, "access", burst, block)
            mac.free_ms = mac.second_free_ms = burst.end_ms + UPLINK_TO_CONTROL_MS
            mac.meter.follow(response, burst)
            chance = 1 - link.control_error_rate(response.control_subframes)
            chance *= 1 - link.downlink.error_rate(response.block)
            chance *= 1 - link.uplink_by_tones[block.tones].error_rate(block)
            if procedure.luck() < chance:
                arrives_us = (burst.end_ms + DECODING_MS) * US_PER_MS
                self._clock.call_at(arrives_us, self._succeed, procedure)
            else:
                self._fail_at(max(closes_ms, burst.end_ms), [procedure])
        return list(placed)

    def _succeed(self, procedure: Procedure) -> None:
        if not procedure.is_cancelled:
            procedure.user.access_succeeded()

    def _fail_at(self, time_ms: int, procedures: list[Procedure]) -> None:
        for procedure in procedures:
            self._clock.call_at((time_ms + _RETRY_MS) * US_PER_MS, self._retry, procedure)

    def _retry(self, procedure: Procedure) -> None:
        if procedure.is_cancelled:
            return
        procedure.mac.meter.stop_listening(self._clock.now_us // US_PER_MS - _RETRY_MS)
        if procedure.attempts >= self._cell.access_attempts:
            procedure.user.fail("random_access")
            return
        # Assumption: the doubling stands for a cell that raises its indicator as collisions last.
        longest_ms = self._cell.access_backoff_ms << min(procedure.attempts - 1, 20)
        self.enter(procedure, int(procedure.luck() * min(longest_ms, _LONGEST_BACKOFF_MS)))
        procedure.user.access_retried()


def _msg3_options(mac: Mac) -> UplinkOptions:
    blocks = [each.format_for(_MSG3_BYTES) for each in mac.profile.access_link.uplinks]
    return [(block, delay_ms) for delay_ms in _MSG3_DELAYS_MS for block in blocks]
