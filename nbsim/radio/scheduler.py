"""The scheduler of one coverage level on one carrier.

It decides once for each search space, and only while some device waits. Devices wait in a
queue, a policy may reorder its head, and one that is served goes to the back.
"""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import cast

from nbsim.core.clock import NEVER_MS, US_PER_MS, Clock
from nbsim.radio.carrier import UPLINK_TO_CONTROL_MS, Carrier, Grant
from nbsim.radio.mac import Mac
from nbsim.radio.policies import Scheduler
from nbsim.radio.recorder import Recorder
from nbsim.radio.settings import CellSettings, Level

_VISITS_PER_ROUND = 64  # far more than one search space can serve; bounds the work in overload
_SWITCH_MS = 1  # between sending and receiving, with two HARQ processes (TS 36.211 6.2.5)
_SECOND_CONTROL_LEAD_MS = 2  # before the first process's block (TS 36.213 16.6)


class LevelScheduler:
    def __init__(
        self,
        clock: Clock,
        cell: CellSettings,
        level: Level,
        carrier: Carrier,
        recorder: Recorder | None,
        policy: Scheduler,
    ) -> None:
        self._recorder = recorder
        self._order = cast(Callable[[list[Mac], int], Iterable[Mac]], policy.order)
        self._clock = clock
        self._books_ahead = cell.books_ahead
        self._space_subframes = level.search_space.subframes
        self._period_ms = level.search_space.period_ms
        self._ack_repetitions = level.ack_repetitions
        self._carrier = carrier
        self._waiting: dict[Mac, None] = {}  # an ordered set
        self._round_ms = -1
        self._round_index = 0
        self._next_round_ms = NEVER_MS

    def offer(self, mac: Mac) -> None:
        """Something may now be waiting for this device."""
        if mac.wants_uplink() or mac.wants_downlink():
            self._waiting[mac] = None
            if self._next_round_ms > self._round_ms + self._period_ms:
                self._plan_round(
                    max(-(-self._clock.now_us // US_PER_MS), self._round_ms + 1), mac.free_ms
                )

    def _plan_round(self, from_ms: int, useful_from_ms: int) -> None:
        round_ms = from_ms + -from_ms % self._period_ms
        if useful_from_ms > round_ms and not self._books_ahead:
            round_ms = useful_from_ms - useful_from_ms % self._period_ms
        if round_ms < self._next_round_ms:
            self._next_round_ms = round_ms
            self._clock.call_at(round_ms * US_PER_MS, self._decide, round_ms)

    def _decide(self, now_ms: int) -> None:
        if now_ms != self._next_round_ms:
            return  # an earlier round has taken this one's place
        carrier, waiting, index = self._carrier, self._waiting, self._carrier.downlink.index
        carrier.forget_before(now_ms)
        self._round_ms, self._next_round_ms = now_ms, NEVER_MS
        self._round_index = space = index(now_ms)
        too_late_ms, too_long = NEVER_MS, 0  # the last search that found no control candidate
        for mac in self._order(list(islice(waiting, _VISITS_PER_ROUND)), now_ms):
            subframes = mac.profile.control_subframes
            if mac.free_ms >= too_late_ms and subframes >= too_long:
                continue
            control = carrier.find_control(
                space, self._space_subframes, subframes, index(mac.free_ms)
            )
            if control is None:
                too_late_ms, too_long = mac.free_ms, subframes
            elif self._visit(mac, control) and self._books_ahead:
                too_late_ms = NEVER_MS  # the search space has slid on
        if waiting:
            self._plan_round(now_ms + 1, 0 if self._books_ahead else self._useful_from_ms())

    def _useful_from_ms(self) -> int:
        """Before this, every device or the whole downlink is busy."""
        downlink = self._carrier.downlink
        free_ms = min([mac.free_ms for mac in islice(self._waiting, _VISITS_PER_ROUND)])
        return downlink.time_ms(downlink.next_free(downlink.index(max(free_ms, self._round_ms))))

    def _visit(self, mac: Mac, control: range) -> bool:
        """Serves a device if it still waits and its block fits."""
        wants_uplink = mac.wants_uplink()
        is_downlink = (mac.prefers_downlink or not wants_uplink) and mac.wants_downlink()
        if mac.away_from_ms <= self._round_ms or not (is_downlink or wants_uplink):
            del self._waiting[mac]
            return False
        grant = self._fit(mac, is_downlink, control, None)
        if grant is None:
            return False
        second_free_ms = mac.second_free_ms
        self._book(mac, grant)
        if mac.profile.radio.harq_processes == 2:
            self._add_second_block(mac, is_downlink, second_free_ms, grant)
        del self._waiting[mac]
        if mac.wants_downlink() or mac.wants_uplink():
            self._waiting[mac] = None
        return True

    def _add_second_block(self, mac: Mac, is_downlink: bool, free_ms: int, first: Grant) -> None:
        """The one that ends soonest: a later control message may allow a shorter delay."""
        if not (mac.wants_downlink() if is_downlink else mac.wants_uplink()):
            return
        earliest = max(self._carrier.downlink.index(free_ms), first.control.stop)
        fits = []
        while fit := self._fit(mac, is_downlink, self._next_control(mac, earliest), first):
            fits.append(fit)
            earliest = fit.control.stop
        if fits:
            second = min(fits, key=lambda each: each.end_ms)
            self._book(mac, second)
            mac.free_ms = max(first.end_ms + UPLINK_TO_CONTROL_MS, second.end_ms + _SWITCH_MS)

    def _fit(
        self, mac: Mac, is_downlink: bool, control: range | None, first: Grant | None
    ) -> Grant | None:
        """The earliest grant from this candidate on. `first` is that of the other HARQ process."""
        carrier, subframes = self._carrier, mac.profile.control_subframes
        after_ms = first.end_ms if first else 0
        while control:
            if is_downlink:
                block, repetitions = mac.downlink_format(), self._ack_repetitions
                grant = carrier.fit_downlink(
                    control, subframes, block, self._space_subframes, repetitions, after_ms
                )
            else:
                grant = carrier.fit_uplink(control, subframes, mac.uplink_options(), after_ms)
            if grant and grant.end_ms <= mac.away_from_ms and (not first or _pairs(first, grant)):
                return grant
            control = self._next_control(mac, control.stop)
        return None

    def _next_control(self, mac: Mac, earliest: int) -> range | None:
        return self._carrier.find_control(
            self._round_index, self._space_subframes, mac.profile.control_subframes, earliest
        )

    def _book(self, mac: Mac, grant: Grant) -> None:
        if self._recorder:
            self._recorder.grant(grant, (mac.device,), "data")
        self._carrier.book(grant)
        mac.take_grant(grant)


def _pairs(first: Grant, second: Grant) -> bool:
    """Whether a half-duplex device can follow both grants."""
    assert first.burst is not None
    receives_until_ms = second.control_end_ms if second.data is None else second.data_end_ms
    return (
        second.control_end_ms + _SECOND_CONTROL_LEAD_MS <= first.data_start_ms
        and second.data_start_ms >= first.data_end_ms
        and receives_until_ms + _SWITCH_MS <= first.burst.spans_ms[0][0]
    )
