"""The scheduler of one coverage level on one carrier.

It decides once for each search space, and only while some device waits. Devices are visited in
turn, and one that is served goes to the back.
"""

from itertools import islice

from nbsim.core.clock import US_PER_MS, Clock, Timer
from nbsim.core.steps import Side
from nbsim.radio.carrier import UPLINK_TO_CONTROL_MS, Carrier, Grant
from nbsim.radio.mac import NEVER_MS, Mac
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
    ) -> None:
        self._recorder = recorder
        self._clock = clock
        self._books_ahead = cell.books_ahead
        self._space = level.search_space
        self._period_ms = level.search_space.period_ms
        self._ack_repetitions = level.ack_repetitions
        self._carrier = carrier
        self._waiting: dict[Mac, None] = {}  # an ordered set
        self._timer = Timer(clock, self._decide)
        self._round_ms = -1
        self._round_index = 0

    def offer(self, mac: Mac) -> None:
        """Something may now be waiting for this device."""
        if mac.next_sender() is not None:
            self._waiting[mac] = None
            # No round can come sooner than one that is already planned for the next search space.
            if self._timer.due_us != (self._round_ms + self._period_ms) * US_PER_MS:
                self._plan_round(mac.free_ms)

    def _plan_round(self, useful_from_ms: int) -> None:
        now_ms = max(-(-self._clock.now_us // US_PER_MS), self._round_ms + 1)
        round_ms = now_ms + -now_ms % self._period_ms
        if not self._books_ahead:
            round_ms = max(round_ms, useful_from_ms - useful_from_ms % self._period_ms)
        if self._timer.due_us is None or round_ms * US_PER_MS < self._timer.due_us:
            self._timer.set(round_ms * US_PER_MS)

    def _decide(self) -> None:
        now_ms = self._round_ms = self._clock.now_us // US_PER_MS
        self._carrier.forget_before(now_ms)
        self._round_index = self._carrier.downlink.index(now_ms)
        waiting = self._waiting
        too_late_ms, too_long = NEVER_MS, 0  # the last search that found no control candidate
        for mac in list(islice(waiting, _VISITS_PER_ROUND)):
            subframes = mac.profile.control_subframes
            if mac.free_ms >= too_late_ms and subframes >= too_long:
                continue
            control = self._find_control(subframes, self._carrier.downlink.index(mac.free_ms))
            if control is None:
                too_late_ms, too_long = mac.free_ms, subframes
                continue
            sender = mac.next_sender() if mac.away_from_ms > now_ms else None
            if sender is None:
                del waiting[mac]
            elif grant := self._fit(mac, sender, control, None):
                self._serve(mac, sender, grant)
                del waiting[mac]
                if mac.next_sender():
                    waiting[mac] = None
                if self._books_ahead:
                    too_late_ms = NEVER_MS  # the search space has slid on
        if waiting:
            self._plan_round(0 if self._books_ahead else self._useful_from_ms())

    def _find_control(self, subframes: int, earliest: int) -> range | None:
        return self._carrier.find_control(
            self._round_index, self._space.subframes, subframes, earliest
        )

    def _useful_from_ms(self) -> int:
        """Before this, every device or the whole downlink is busy."""
        downlink = self._carrier.downlink
        free_ms = min(mac.free_ms for mac in islice(self._waiting, _VISITS_PER_ROUND))
        earliest = downlink.index(max(free_ms, self._round_ms))
        return downlink.time_ms(downlink.next_free(earliest))

    def _serve(self, mac: Mac, sender: Side, first: Grant) -> None:
        second_free_ms = mac.second_free_ms
        self._book(mac, first)
        if mac.profile.harq_processes == 1:
            return
        if mac.wants_uplink() if sender is Side.CLIENT else mac.downlink.queued_bytes:
            earliest = max(self._carrier.downlink.index(second_free_ms), first.control.stop)
            control = self._find_control(mac.profile.control_subframes, earliest)
            if second := self._fit(mac, sender, control, first):
                self._book(mac, second)
                mac.free_ms = max(first.end_ms + UPLINK_TO_CONTROL_MS, second.end_ms + _SWITCH_MS)

    def _fit(
        self, mac: Mac, sender: Side, control: range | None, first: Grant | None
    ) -> Grant | None:
        """The earliest grant from this candidate on. `first` is that of the other HARQ process."""
        carrier, subframes = self._carrier, mac.profile.control_subframes
        after_ms = first.end_ms if first else 0
        while control:
            if sender is Side.CLIENT:
                grant = carrier.fit_uplink(control, subframes, mac.uplink_options(), after_ms)
            else:
                block, repetitions = mac.downlink_format(), self._ack_repetitions
                grant = carrier.fit_downlink(
                    control, subframes, block, self._space, repetitions, after_ms
                )
            if grant and grant.end_ms <= mac.away_from_ms and (not first or _pairs(first, grant)):
                return grant
            control = self._find_control(subframes, control.stop)
        return None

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
        second.control_end_ms - 1 + _SECOND_CONTROL_LEAD_MS <= first.data_start_ms
        and second.data_start_ms >= first.data_end_ms
        and receives_until_ms + _SWITCH_MS <= first.burst.spans_ms[0][0]
    )
