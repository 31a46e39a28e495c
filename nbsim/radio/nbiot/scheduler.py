"""The eNB's scheduler, for one search space of one coverage level on one carrier.

It decides once for each search space, and only while some UE waits. UEs wait in a queue, a policy
may reorder its head, and one that is served goes to the back.
"""

from nbsim.core.clock import NEVER_MS, US_PER_MS, Clock
from nbsim.radio.cellular.mac import GrantQueue, Mac, in_order, queue_head
from nbsim.radio.cellular.policies import Scheduler, WaitingDevice
from nbsim.radio.cellular.settings import SearchSpace
from nbsim.radio.nbiot.carrier import Allocation, Carrier
from nbsim.radio.nbiot.downlink import Stretch
from nbsim.radio.nbiot.settings import Level, NbIotSettings


class EnbScheduler(GrantQueue):
    """Gives out the NPDCCH candidates of a search space (TS 36.213 16.6)."""

    def __init__(
        self,
        clock: Clock,
        cell: NbIotSettings,
        level: Level,
        search_space: SearchSpace,
        carrier: Carrier,
        policy: Scheduler,
    ) -> None:
        self._clock = clock
        self._carrier = carrier
        self._policy = policy
        self._books_ahead = cell.books_ahead
        self._space = carrier.search_space(search_space)
        self._downlink = self._space.downlink
        self._period_ms = search_space.period_ms
        self._allows_second_process = search_space == level.search_space
        self._ack_repetitions: int = level.ack_repetitions
        self._waiting: dict[WaitingDevice, Mac] = {}
        self._round_ms = -1
        self._first = 0  # the index of the round's first subframe
        self._monitored = 0  # how many of its subframes the UE at hand monitors
        self._next_round_ms = NEVER_MS

    def offer(self, mac: Mac) -> None:
        """Something may now be waiting for this UE."""
        if mac.has_work():
            self._waiting[mac.view] = mac
            if self._next_round_ms > self._round_ms + self._period_ms:
                now_ms = -(-self._clock.now_us // US_PER_MS)
                from_ms = now_ms if now_ms > self._round_ms else self._round_ms + 1
                self._plan_round(from_ms, mac.ue.monitors_from_ms)

    def withdraw(self, mac: Mac) -> None:
        self._waiting.pop(mac.view, None)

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
        space, waiting, downlink = self._space, self._waiting, self._downlink
        self._carrier.forget_before(now_ms)
        self._round_ms, self._next_round_ms = now_ms, NEVER_MS
        self._first = first = downlink.index(now_ms)
        usually_monitored = space.monitored_subframes(now_ms)
        too_late_ms, too_long = NEVER_MS, 0  # the last search that found no candidate
        for mac in in_order(waiting, self._policy, now_ms):
            from_ms, subframes = mac.ue.monitors_from_ms, mac.ue.search_space.dci_subframes
            if from_ms >= too_late_ms and subframes >= too_long:
                continue
            self._monitored = usually_monitored or space.monitored_subframes(
                now_ms, len(mac.harq.processes) if self._allows_second_process else 1
            )
            if not self._monitored:
                continue
            earliest = downlink.index(from_ms) if from_ms > now_ms else first
            npdcch = space.find_candidate(first, self._monitored, subframes, earliest)
            if npdcch is None:
                too_late_ms, too_long = from_ms, subframes
            elif self._serve(mac, npdcch) and self._books_ahead:
                too_late_ms = NEVER_MS  # the search space has slid on
        if waiting:
            self._plan_round(now_ms + 1, 0 if self._books_ahead else self._useful_from_ms())

    def _useful_from_ms(self) -> int:
        """Before this, every UE or the whole downlink is busy."""
        downlink, from_ms = self._downlink, NEVER_MS
        for mac in queue_head(self._waiting):
            if mac.ue.monitors_from_ms < from_ms:
                from_ms = mac.ue.monitors_from_ms
        earliest = downlink.index(from_ms) if from_ms > self._round_ms else self._first
        return downlink.time_ms(downlink.next_free(earliest))

    def _serve(self, mac: Mac, npdcch: Stretch) -> bool:
        """Gives a UE a grant, if it still waits and its block fits."""
        ue, is_downlink = mac.ue, mac.has_downlink_turn()
        is_reachable = ue.has_c_rnti and ue.next_preamble_ms > self._round_ms
        if not (is_reachable and (is_downlink or mac.wants_uplink())):
            del self._waiting[mac.view]
            return False
        grant = self._fit(mac, is_downlink, npdcch, None)
        if grant is None:
            return False
        self._carrier.book(grant, (ue.number,), "data")
        mac.take_grant(grant)
        if len(mac.harq.processes) > 1 and self._allows_second_process:
            self._serve_second_process(mac, grant)
        was_waiting = self._waiting.pop(mac.view, None)  # unless it has left this search space
        if was_waiting is not None and mac.has_work():
            self._waiting[mac.view] = mac
        return True

    def _serve_second_process(self, mac: Mac, first: Allocation) -> None:
        """With the grant that ends soonest: a later DCI may allow a shorter delay."""
        if not (mac.wants_downlink() if first.is_downlink else mac.wants_uplink()):
            return
        process = mac.harq.processes[0]
        earliest = max(self._downlink.index(process.free_ms), first.npdcch[1])
        fits = []
        while fit := self._fit(mac, first.is_downlink, self._next_npdcch(mac, earliest), first):
            fits.append(fit)
            earliest = fit.npdcch[1]
        if fits:
            second = min(fits, key=lambda each: each.end_ms)
            self._carrier.book(second, (mac.ue.number,), "data")
            mac.take_grant(second, overlaps=True)

    def _fit(
        self, mac: Mac, is_downlink: bool, npdcch: Stretch | None, first: Allocation | None
    ) -> Allocation | None:
        """The earliest grant from this candidate on. `first` is that of the other HARQ process."""
        carrier, space, subframes = self._carrier, self._space, mac.ue.search_space.dci_subframes
        after_ms = 0 if first is None else first.end_ms
        while npdcch is not None:
            if is_downlink:
                block, repetitions = mac.downlink_format(), self._ack_repetitions
                grant = carrier.fit_downlink(space, npdcch, subframes, block, repetitions, after_ms)
            else:
                grant = carrier.fit_uplink(space, npdcch, subframes, mac.uplink_options(), after_ms)
            if (
                grant is not None
                and grant.end_ms <= mac.ue.next_preamble_ms
                and (first is None or self._can_follow_both(first, grant))
            ):
                return grant
            npdcch = self._next_npdcch(mac, npdcch[1])
        return None

    def _next_npdcch(self, mac: Mac, earliest: int) -> Stretch | None:
        subframes = mac.ue.search_space.dci_subframes
        return self._space.find_candidate(self._first, self._monitored, subframes, earliest)

    def _can_follow_both(self, first: Allocation, second: Allocation) -> bool:
        """A half-duplex UE must have received all of both before it sends anything."""
        assert first.npusch is not None
        timing = self._carrier.timing
        receives_until_ms = second.block_end_ms if second.is_downlink else second.dci_end_ms
        sends_ms = first.npusch.spans_ms[0][0] - timing.round_trip_ms
        return (
            second.dci_end_ms + timing.second_dci_lead_ms <= min(first.block_start_ms, sends_ms)
            and second.block_start_ms >= first.block_end_ms
            and receives_until_ms + timing.switch_ms <= sends_ms
        )
