"""The radio of one UE: when it sends, receives and listens.

`Ue` is the only writer of that state. RRC, random access and MAC tell it what happens, and the
scheduler reads when it can be reached.
"""

from collections.abc import Callable

from nbsim.core.clock import NEVER_MS, US_PER_MS, Clock
from nbsim.core.link import RadioTime
from nbsim.radio.cellular.drx import Drx
from nbsim.radio.cellular.grant import Grant
from nbsim.radio.cellular.harq import HarqEntity
from nbsim.radio.cellular.link_adaptation import Profile
from nbsim.radio.cellular.meter import Meter
from nbsim.radio.cellular.settings import ConnectedDrx


class Ue:
    """A half-duplex radio. `has_work` says that data wait, and `on_wake` that DRX has ended."""

    def __init__(
        self,
        number: int,
        clock: Clock,
        profile: Profile,
        harq: HarqEntity,
        drx: ConnectedDrx | None,
        has_work: Callable[[], bool],
        on_wake: Callable[[], None],
    ) -> None:
        self.number = number
        self.profile = profile
        self.search_space = profile.css
        """The one that it monitors."""
        self.has_c_rnti = False
        """Random access has given it the identity by which a DCI addresses it."""
        self.monitors_from_ms = 0
        """The earliest start of its next DCI."""
        self.busy_until_ms = 0
        """From then on, nothing is booked for it."""
        self.next_preamble_ms = NEVER_MS
        """When it leaves its search space, to ask for a grant."""
        self._clock = clock
        self._timing = profile.timing
        self._harq = harq
        self._meter = Meter()
        self._has_work = has_work
        self._on_wake = on_wake
        self._drx = Drx(clock, drx, self._is_quiet, self._end_doze) if drx else None
        self._on_duration_share = drx.on_ms / drx.cycle_ms if drx else 1

    # Outside a connection.

    def search_for_cell(self, fix_share: float = 0) -> None:
        """For that share of the time it finds its position, with a receiver on throughout."""
        share = fix_share + (1 - fix_share) * self.profile.cell_search_share
        self._meter.listen(max(self._next_subframe_ms(), self.busy_until_ms), share)

    def stop_listening(self) -> None:
        self._meter.stop_listening(self._clock.now_us // US_PER_MS)

    def release(self) -> None:
        """It gives up its C-RNTI. What is already booked still happens."""
        self.wake()
        self.has_c_rnti, self.next_preamble_ms = False, NEVER_MS
        self.stop_listening()

    def radio_time(self, idle_us: int) -> RadioTime:
        return self._meter.reading(self.profile.power_control_dbm, idle_us)

    # Random access.

    def plan_preamble(self, occasion_ms: int) -> None:
        self.next_preamble_ms = occasion_ms

    def cancel_preamble(self) -> None:
        self.next_preamble_ms = NEVER_MS

    def send_preamble(self, start_ms: int, duration_ms: int, tones: float, window_ms: int) -> None:
        """It then listens for the RAR, from `window_ms` on."""
        self.busy_until_ms = start_ms + duration_ms
        self._meter.stop_listening(start_ms)
        self._meter.send(tones, duration_ms)
        self._meter.listen(window_ms, self.profile.css.share)

    def follow_rar(self, rar_and_msg3: Grant) -> None:
        self.monitors_from_ms = rar_and_msg3.end_ms + self._timing.uplink_to_dci_ms
        self.busy_until_ms = self.monitors_from_ms
        self._meter.follow(rar_and_msg3, self.monitors_from_ms)

    def miss_rar(self, window_end_ms: int) -> None:
        self._meter.stop_listening(window_end_ms)

    def await_next_preamble(self) -> None:
        """A connected UE goes back to its own search space between its attempts."""
        if self.has_c_rnti:
            self._meter.listen(self._next_subframe_ms(), self.search_space.share)

    def complete_access(self) -> None:
        """It stays in the common search space until the contention is resolved."""
        self.has_c_rnti, self.next_preamble_ms = True, NEVER_MS
        self.search_space = self.profile.css
        self._meter.listen(self.monitors_from_ms, self.search_space.share)
        if self._drx:
            self._drx.restart_inactivity_timer(self.monitors_from_ms)

    def resolve_contention(self) -> None:
        self.search_space = self.profile.uss
        self._meter.listen(self.busy_until_ms, self.search_space.share)

    def change_level(self, profile: Profile) -> None:
        """Its signal stays, and so do its block formats."""
        self.profile = profile

    # In a connection.

    def follow(self, grant: Grant, overlaps: bool) -> None:
        """With `overlaps`, another HARQ process is under way, and may be free again first.

        By satellite, the UE has sent its part a round trip before that reaches the eNB.
        """
        timing = self._timing
        self.busy_until_ms = free_ms = grant.end_ms + timing.uplink_to_dci_ms
        self._harq.occupy(free_ms)
        self.monitors_from_ms = listens_ms = free_ms
        if overlaps or timing.round_trip_ms:
            gap_ms = timing.switch_ms if overlaps else timing.uplink_to_dci_ms
            switched_ms = grant.end_ms + gap_ms - timing.round_trip_ms
            self.monitors_from_ms = max(self._harq.processes[0].free_ms, switched_ms)
            listens_ms = max(self.monitors_from_ms, free_ms - timing.round_trip_ms)
        self._meter.follow(grant, listens_ms)
        if self._drx:
            self._drx.restart_inactivity_timer(free_ms)

    def send_request(self, start_ms: int, duration_ms: int, tones: float) -> None:
        """A scheduling request on PUCCH."""
        self.busy_until_ms = start_ms + duration_ms + self._timing.uplink_to_dci_ms
        self.monitors_from_ms = self.busy_until_ms
        self._meter.stop_listening(start_ms)
        self._meter.send(tones, duration_ms)
        self._meter.listen(self.busy_until_ms, self.search_space.share)

    def await_retransmission(self) -> None:
        """It belongs to the process of the block that failed, which may be the last to be free."""
        self.monitors_from_ms = self.busy_until_ms

    def reach(self) -> bool:
        """The cell has something for it. If it is not listening now, `on_wake` follows."""
        return self._drx is None or self._drx.reach()

    def wake(self) -> None:
        if self._drx:
            self._drx.wake()

    def _is_quiet(self) -> bool:
        return self.has_c_rnti and self.next_preamble_ms == NEVER_MS and not self._has_work()

    def _end_doze(self, from_ms: int) -> None:
        self._meter.doze(from_ms, self._clock.now_us // US_PER_MS, self._on_duration_share)
        self._on_wake()

    def _next_subframe_ms(self) -> int:
        return -(-self._clock.now_us // US_PER_MS)
