"""The eNB's scheduler, for one search space of one coverage level on one narrowband.

A UE gets a turn: DCIs in a row for one direction, as many as it can hear before it must send. In
half duplex this turnaround bounds the rate, and not the number of HARQ processes.
"""

from nbsim.core.clock import NEVER_MS, US_PER_MS, Clock
from nbsim.radio.cellular.mac import GrantQueue, Mac, in_order, queue_head
from nbsim.radio.cellular.policies import Scheduler, WaitingDevice
from nbsim.radio.cellular.settings import SearchSpace
from nbsim.radio.ltem.link_adaptation import TIMING
from nbsim.radio.ltem.narrowband import Allocation, Narrowband, candidates


class EnbScheduler(GrantQueue):
    """Books a turn where it first fits, and in that direction no other until it has begun."""

    def __init__(
        self, clock: Clock, band: Narrowband, ack_ms: int, space: SearchSpace, policy: Scheduler
    ) -> None:
        self._clock = clock
        self._band = band
        self._ack_ms = ack_ms
        self._space = space
        self._policy = policy
        self._waiting: dict[WaitingDevice, Mac] = {}
        self._last_turn_ms = {True: 0, False: 0}  # by whether it is downlink
        self._next_round_ms = NEVER_MS

    def offer(self, mac: Mac) -> None:
        if mac.has_work():
            self._waiting[mac.view] = mac
            self._plan_round(self._due_ms(mac))

    def withdraw(self, mac: Mac) -> None:
        self._waiting.pop(mac.view, None)

    def _due_ms(self, mac: Mac) -> int:
        return max(mac.ue.monitors_from_ms, self._last_turn_ms[mac.has_downlink_turn()])

    def _plan_round(self, from_ms: int) -> None:
        from_ms = max(from_ms, -(-self._clock.now_us // US_PER_MS))
        round_ms = next(candidates(self._space, 1, from_ms))
        if round_ms < self._next_round_ms:
            self._next_round_ms = round_ms
            self._clock.call_at(round_ms * US_PER_MS, self._decide, round_ms)

    def _decide(self, now_ms: int) -> None:
        if now_ms != self._next_round_ms:
            return  # an earlier round has taken this one's place
        waiting = self._waiting
        self._band.forget_before(now_ms)
        for mac in in_order(waiting, self._policy, now_ms):
            view = mac.view
            if not (mac.ue.has_c_rnti and mac.has_work()):
                del waiting[view]
            elif self._due_ms(mac) <= now_ms:
                self._give_turn(mac, now_ms)
                if waiting.pop(view, None) and mac.has_work():  # unless it has left this space
                    waiting[view] = mac
        self._next_round_ms = NEVER_MS
        if waiting:
            due_ms = min([self._due_ms(mac) for mac in queue_head(waiting)])
            self._plan_round(max(due_ms, now_ms + 1))

    def _give_turn(self, mac: Mac, now_ms: int) -> None:
        is_downlink, length = mac.has_downlink_turn(), mac.ue.search_space.dci_subframes
        starts_ms = candidates(self._space, length, now_ms)
        last = None
        while last is None:
            last = self._fit(mac, is_downlink, next(starts_ms))
        self._last_turn_ms[is_downlink] = last.parts[0].start_ms
        self._grant(mac, last)
        deaf_from_ms = last.parts[-1].start_ms - TIMING.switch_ms
        while (dci_ms := next(starts_ms)) + length <= deaf_from_ms:
            wants_more = mac.wants_downlink() if is_downlink else mac.wants_uplink()
            if not (wants_more and mac.view in self._waiting):
                return
            is_free = mac.harq.processes[0].free_ms <= dci_ms
            more = self._fit(mac, is_downlink, dci_ms) if is_free else None
            if (
                more
                and more.block_start_ms >= last.block_end_ms
                and more.parts[-1].start_ms >= last.end_ms
                and (not is_downlink or more.block_end_ms <= deaf_from_ms)
            ):
                self._grant(mac, last := more)

    def _fit(self, mac: Mac, is_downlink: bool, dci_ms: int) -> Allocation | None:
        ue, length = mac.ue, mac.ue.search_space.dci_subframes
        if is_downlink:
            block, delay_ms = mac.downlink_format(), TIMING.harq_ack_delays_ms[0]
            return self._band.fit(ue, dci_ms, length, block, self._ack_ms, delay_ms)
        block, delay_ms = mac.uplink_options()[0]
        return self._band.fit(ue, dci_ms, length, None, block, delay_ms)

    def _grant(self, mac: Mac, grant: Allocation) -> None:
        grant.number = self._band.book(grant.parts, (mac.ue.number,), "data")
        mac.take_grant(grant, overlaps=True)
