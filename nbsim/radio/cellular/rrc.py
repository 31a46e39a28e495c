"""RRC (TS 36.331 5.3): one UE's connection to the cell, from its wake-up to its next sleep.

`TRANSITIONS` has every change of state, and the manual's diagram is drawn from it.
"""

from collections.abc import Callable
from enum import Enum, StrEnum, auto
from typing import Final, NamedTuple

from nbsim.core.clock import US_PER_MS, Clock, Timer, microseconds
from nbsim.core.link import Link, LinkUsage, LinkUser, Packet
from nbsim.core.randomness import Streams
from nbsim.core.steps import Side
from nbsim.core.trace import PacketEvent, Trace
from nbsim.radio.cellular.admission import AdmissionControl
from nbsim.radio.cellular.events import AccessEvent, RrcState, StateEvent
from nbsim.radio.cellular.link_adaptation import Profile
from nbsim.radio.cellular.mac import GrantQueue, Mac, MacUser
from nbsim.radio.cellular.random_access import Prach, RandomAccess, RandomAccessUser
from nbsim.radio.cellular.rlc import RrcMessage, Sdu
from nbsim.radio.cellular.settings import CellularSettings
from nbsim.radio.cellular.ue import Ue

# Assumptions: the middle of the usual sizes of these messages (6.7).
_SETUP = RrcMessage("RRC Setup", 30)  # Msg4
_SETUP_COMPLETE = RrcMessage("RRC Setup Complete", 15)  # Msg5
_REJECT = RrcMessage("RRC Reject", 9)  # Msg4 of a full cell
_RELEASE = RrcMessage("RRC Release", 6)
_HANDOVER = RrcMessage("Handover Command", 60), RrcMessage("Handover Complete", 2)
_RECOVERY = RrcMessage("RRC Re-establishment", 30), RrcMessage("RRC Re-establishment Complete", 2)


class Cause(StrEnum):
    """Why the state changes."""

    WOKE = "wakes"
    WOKE_CAMPED = "wakes, and knows the cell"
    CELL_FOUND = "has read the system information"
    ADMITTED = "its turn has come"
    CELL_FULL = "Msg3 finds no place"
    REJECT_RECEIVED = "RRC Reject arrives"
    SETUP_RECEIVED = "RRC Setup arrives"
    BORDER = "crosses a border"
    NEW_CELL = "Msg3 arrives in the new cell"
    INACTIVITY = "inactivity timer"
    RAI = "release assistance"
    RELEASE_RECEIVED = "RRC Release arrives"
    UNFINISHED = "exchange not over"
    UPLINK_DATA = "has data"
    PAGED = "is paged"
    FINISHED = "exchange over"
    GAVE_UP = "gives up"


TRANSITIONS: dict[tuple[RrcState, Cause], RrcState] = {
    (RrcState.ASLEEP, Cause.WOKE): RrcState.CELL_SEARCH,
    (RrcState.ASLEEP, Cause.WOKE_CAMPED): RrcState.QUEUED,
    (RrcState.CELL_SEARCH, Cause.CELL_FOUND): RrcState.QUEUED,
    (RrcState.QUEUED, Cause.ADMITTED): RrcState.ACCESS,
    (RrcState.ACCESS, Cause.SETUP_RECEIVED): RrcState.CONNECTED,
    (RrcState.ACCESS, Cause.CELL_FULL): RrcState.REJECTED,
    (RrcState.REJECTED, Cause.REJECT_RECEIVED): RrcState.QUEUED,
    (RrcState.CONNECTED, Cause.BORDER): RrcState.CHANGING_CELL,
    (RrcState.CHANGING_CELL, Cause.NEW_CELL): RrcState.CONNECTED,
    (RrcState.CONNECTED, Cause.INACTIVITY): RrcState.RELEASING,
    (RrcState.CONNECTED, Cause.RAI): RrcState.RELEASING,
    (RrcState.RELEASING, Cause.RELEASE_RECEIVED): RrcState.RELEASED,
    (RrcState.RELEASED, Cause.FINISHED): RrcState.ASLEEP,
    (RrcState.RELEASED, Cause.UNFINISHED): RrcState.IDLE,
    (RrcState.IDLE, Cause.UPLINK_DATA): RrcState.QUEUED,
    (RrcState.IDLE, Cause.PAGED): RrcState.QUEUED,
    **{(state, Cause.GAVE_UP): RrcState.ASLEEP for state in RrcState if state != RrcState.ASLEEP},
}
_STATES: Final = tuple(RrcState)
_RRC_CONNECTED = (RrcState.CONNECTED, RrcState.CHANGING_CELL, RrcState.RELEASING, RrcState.RELEASED)


class _Need(Enum):
    """What the layers above still want of the link."""

    OPEN = auto()
    DRAIN = auto()  # carry what has been sent, and then let go
    NOTHING = auto()


_DRAIN: Final = _Need.DRAIN  # it is asked for after each block, and an enum is slow to look in


class Serving(NamedTuple):
    """What serves a UE at one coverage level."""

    profile: Profile
    prach: Prach
    css: GrantQueue
    uss: GrantQueue
    pucch: Callable[[Ue], None] | None = None
    """Sends a scheduling request. Without it, a UE asks by random access."""
    handover_ms: int | None = None


class CellLink(Link, MacUser, RandomAccessUser):
    """The `Link` of a cell. It stands for RRC at both ends, and for the backhaul to the server.

    `serving_at` is told by how many coverage levels the UE has moved up. A satellite's
    delay, one way, lies between the device's packets and a UE that keeps the eNB's time.
    """

    # The timers are slots, since over 30 other attributes would cost each UE a 1.7 kB dictionary.
    __slots__ = ("_border", "_cell_search", "_inactivity", "_leaving", "_new_cell", "_paging",
                 "_release_delay", "_t300", "_wait_time")  # fmt: skip

    def __init__(
        self,
        clock: Clock,
        cell: CellularSettings,
        admission: AdmissionControl,
        serving_at: Callable[[int], Serving],
        device: int,
        streams: Streams,
        trace: Trace,
    ) -> None:
        self.usage = LinkUsage()
        self._clock = clock
        self._cell = cell
        self._admission = admission
        self._serving_at = serving_at
        self._serving = serving = serving_at(0)
        self._modem = serving.profile.modem
        self._trace = trace
        self._backhaul_us = round(cell.backhaul_ms * US_PER_MS)
        self._one_way_us = cell.round_trip_ms * US_PER_MS // 2
        self._inactivity_us = microseconds(cell.inactivity_timer_s)
        self._access_rng = streams.uniform("access")
        block_rng = streams.uniform("blocks")
        self._mac = Mac(device, clock, cell, serving.profile, block_rng, trace, serving.css, self)
        self._ue = self._mac.ue
        self._random_access: RandomAccess | None = None
        self._held_by_core: list[Packet] = []
        self._state = RrcState.ASLEEP
        self._state_since_us = 0
        self._time_in_us = dict.fromkeys(_STATES, 0)
        self._need = _Need.OPEN
        self._has_place = self._has_begun = self._was_rejected = False
        self._cell_search = Timer(clock, lambda: self._queue(Cause.CELL_FOUND))
        self._paging = Timer(clock, lambda: self._queue(Cause.PAGED))
        self._t300 = Timer(clock, lambda: self.fail("t300"))
        self._wait_time = Timer(clock, self._end_wait_time)
        self._inactivity = Timer(clock, self._check_inactivity)
        self._release_delay = Timer(clock, lambda: self._mac.send_down(_RELEASE))
        self._leaving = Timer(clock, self._leave)
        self._new_cell = Timer(clock, self._start_random_access)
        self._unheard: set[RrcMessage] = set()
        self._last_packet_us = clock.now_us
        self._border = Timer(clock, self._cross_border)
        if speed_kmh := self._modem.speed_kmh:
            self._border_period_us = microseconds(3.6 * cell.border_spacing_m / speed_kmh)
            ahead_us = int(streams.stream("border").random() * self._border_period_us)
            self._border.set(clock.now_us + ahead_us)

    # What the transport asks for.

    def open(self, user: LinkUser) -> None:
        self._user = user
        self.usage.search_us = self._cell.synchronisation_ms * US_PER_MS
        fix_us = self._cell.fix_ms * US_PER_MS
        if search_us := fix_us + self.usage.search_us + self._one_way_us:
            self._change_state(Cause.WOKE)
            self._ue.search_for_cell(fix_us / search_us)
            self._cell_search.set(self._clock.now_us + search_us)
        else:
            self._queue(Cause.WOKE_CAMPED)

    def send(self, sender: Side, packet: Packet) -> None:
        if sender is Side.SERVER:
            self._clock.call_at(self._clock.now_us + self._backhaul_us, self._take_downlink, packet)
        else:
            self._cross_space(self._take_uplink, packet)

    def close(self) -> None:
        self._cross_space(self._close)

    def abort(self) -> None:
        if self._state is not RrcState.ASLEEP:
            self._need = _Need.NOTHING
            self._stop_radio()

    # What admission control, random access and MAC report.

    def admitted(self) -> None:
        self._has_place = True
        self._connect()

    def access_succeeded(self) -> None:
        self._random_access = None
        if self._state is RrcState.CHANGING_CELL:
            self._enter_new_cell()
        self._trace_access(succeeded=True)
        self._mac.move_to(self._serving.css)
        if self._state is not RrcState.ACCESS:  # a scheduling request, or a new cell
            self._mac.take_bsr()
            self._mac.offer()
        elif self._has_place or self._admission.take_place():
            self._has_place = True
            self._mac.send_down(_SETUP)
        else:
            self._change_state(Cause.CELL_FULL)
            self._mac.send_down(_REJECT)

    def attempt_failed(self, attempts: int) -> Prach:
        self._trace_access(succeeded=False)
        per_level = self._cell.access_attempts_per_level
        if per_level and self._state is RrcState.ACCESS:  # TS 36.321 5.1.4
            self._serve_at(levels_up=attempts // per_level)
        return self._serving.prach

    def access_retried(self) -> None:
        self._mac.offer()

    def uplink_granted(self) -> None:
        if self._random_access:  # a scheduling request, which is no longer needed
            self._cancel_random_access()
        if self._ue.search_space is self._ue.profile.css and self._state in _RRC_CONNECTED:
            self._resolve_contention()

    def deliver(self, sender: Side, sdu: Sdu) -> None:
        if self._need is _Need.NOTHING:
            return
        if not isinstance(sdu, RrcMessage):
            self._last_packet_us = self._clock.now_us
            if sender is Side.SERVER:
                self._cross_space(self._user.receive, sender, sdu)
            else:
                arrives_us = self._clock.now_us + self._backhaul_us
                self._clock.call_at(arrives_us, self._user.receive, sender, sdu)
        elif sdu is _SETUP:
            self._complete_setup()
        elif sdu is _REJECT:
            self._was_rejected = True
            self._stop_radio()
        elif sdu is _RELEASE:
            self._change_state(Cause.RELEASE_RECEIVED)
            self._stop_radio(self._modem.lingering_ms)  # 5.3.8.3
        else:
            self._unheard.discard(sdu)

    def drop(self, sender: Side, packet: Packet) -> None:
        if self._need is not _Need.NOTHING:
            self.usage.dropped_packets[sender] += 1
            if self._trace is not None:
                now_us = self._clock.now_us
                self._trace.append(PacketEvent(now_us, self._ue.number, "lost", sender, packet))

    def block_ended(self) -> None:
        if self._ue.has_c_rnti:
            self._inactivity.set(self._clock.now_us + self._inactivity_us)
            if self._need is _DRAIN:
                self._release_if_drained()
            self._mac.offer()

    def fail(self, cause: str) -> None:
        if self._need is not _Need.NOTHING:
            self._user.link_failed(cause)
            self.abort()

    # Connecting.

    def _change_state(self, cause: Cause) -> None:
        now_us = self._clock.now_us
        self._time_in_us[self._state] += now_us - self._state_since_us
        self._state, self._state_since_us = TRANSITIONS[self._state, cause], now_us
        if self._trace is not None:
            self._trace.append(StateEvent(now_us, self._ue.number, self._state))

    def _queue(self, cause: Cause) -> None:
        self._paging.stop()
        self._ue.stop_listening()
        self._change_state(cause)
        if self._cell.rejection_wait_s is None:
            self._admission.ask(self.admitted)
        elif cause is Cause.REJECT_RECEIVED:  # extendedWaitTime, 5.3.3.8
            self._admission.ask(self.admitted)
            self._wait_time.set(self._clock.now_us + microseconds(self._cell.rejection_wait_s))
        else:
            self._connect()

    def _end_wait_time(self) -> None:
        self._admission.withdraw(self.admitted)
        self._connect()

    def _connect(self) -> None:
        self._change_state(Cause.ADMITTED)
        if self._need is _Need.NOTHING:
            return
        if not self._was_rejected:  # otherwise it is still in the buffer
            self._mac.send_up(_SETUP_COMPLETE)
        self._was_rejected = False
        if self._cell.t300_s:  # 5.3.3.6
            self._t300.set(self._clock.now_us + microseconds(self._cell.t300_s))
        self._serve_at(levels_up=0)
        self._start_random_access()
        if not self._has_begun:
            # Protocol timers run during random access, as in a modem, but not in the queue.
            self._has_begun = True
            self._user.link_up()

    def _serve_at(self, levels_up: int) -> None:
        self._serving = self._serving_at(levels_up)
        self._ue.change_level(self._serving.profile)

    def _trace_access(self, succeeded: bool) -> None:
        if self._trace is not None:
            self._trace.append(AccessEvent(self._clock.now_us, self._ue.number, succeeded))

    def _start_random_access(self) -> None:
        self._random_access = RandomAccess(
            self._clock, self._cell, self._serving.prach, self._ue, self._access_rng, self
        )
        self._random_access.attempt()

    def _cancel_random_access(self) -> None:
        if self._random_access:
            self._random_access.cancel()
            self._random_access = None

    def _resolve_contention(self) -> None:
        """By Msg4 or, after a scheduling request, by an uplink grant (TS 36.321 5.1.5)."""
        self._ue.resolve_contention()
        self._mac.move_to(self._serving.uss)

    def _complete_setup(self) -> None:
        self._change_state(Cause.SETUP_RECEIVED)
        self._t300.stop()
        self._resolve_contention()
        self._forward_held()
        self._mac.take_bsr()  # Msg3 has told the eNB how much the UE wants to send

    def _forward_held(self) -> None:
        for packet in self._held_by_core:
            self._mac.send_down(packet)
        self._held_by_core.clear()

    # Moving. Assumptions: the next cell is like this one, has a place, and gets all buffers.

    def _cross_border(self) -> None:
        """Outside a connection, a UE just reselects. One crossing is over before the next."""
        now_us, mac, handover_ms = self._clock.now_us, self._mac, self._serving.handover_ms
        self._border.set(now_us + self._border_period_us)
        if self._state is not RrcState.CONNECTED or not self._ue.has_c_rnti or self._unheard:
            return
        is_drained = mac.uplink.is_drained and mac.downlink.is_drained
        if is_drained and now_us - self._last_packet_us > self._inactivity_us:
            self._release(Cause.INACTIVITY)  # only crossings have kept it connected
            return
        self._change_state(Cause.BORDER)
        self._lose_cell()
        self._ue.search_for_cell()
        outage_ms = self._cell.link_failure_ms if handover_ms is None else handover_ms
        self._new_cell.set(now_us + outage_ms * US_PER_MS)

    def _enter_new_cell(self) -> None:
        """The messages take their airtime here, whenever they would really pass."""
        self._change_state(Cause.NEW_CELL)
        down, up = _RECOVERY if self._serving.handover_ms is None else _HANDOVER
        self._unheard = {down, up}
        self._mac.send_down(down)
        self._mac.send_up(up)
        self._forward_held()

    # Carrying packets.

    def _cross_space(self, action: Callable[..., None], *arguments: object) -> None:
        if self._one_way_us:
            self._clock.call_at(self._clock.now_us + self._one_way_us, action, *arguments)
        else:
            action(*arguments)

    def _take_uplink(self, packet: Packet) -> None:
        limit_bytes = self._cell.uplink_buffer_bytes
        if limit_bytes and self._mac.uplink.buffered_bytes + packet.size_bytes > limit_bytes:
            self.drop(Side.CLIENT, packet)
            return
        self._mac.send_up(packet)
        if self._state is RrcState.IDLE:
            self._queue(Cause.UPLINK_DATA)
        elif self._state in _RRC_CONNECTED and self._mac.needs_scheduling_request:
            self._request_scheduling()

    def _request_scheduling(self) -> None:
        if self._cell.scheduling_request == "none" or not self._ue.has_c_rnti:
            return
        if self._serving.pucch:
            self._serving.pucch(self._ue)
            self._mac.buffer_status.expect_report()
            self._mac.offer()
        elif self._random_access is None:
            self._start_random_access()

    def _take_downlink(self, packet: Packet) -> None:
        limit_bytes = self._cell.downlink_buffer_bytes
        if limit_bytes and self._downlink_bytes() + packet.size_bytes > limit_bytes:
            self.drop(Side.SERVER, packet)
        elif self._state is RrcState.CONNECTED:
            self._mac.send_down(packet)
        elif self._need is not _Need.NOTHING:
            self._held_by_core.append(packet)
            if self._state is RrcState.IDLE:
                self._page()

    def _downlink_bytes(self) -> int:
        held_bytes = sum(packet.size_bytes for packet in self._held_by_core)
        return held_bytes + self._mac.downlink.buffered_bytes

    def _page(self) -> None:
        now_us, cycle_us = self._clock.now_us, self._cell.paging_cycle_ms * US_PER_MS
        self._paging.set(now_us + -now_us % cycle_us + 2 * self._one_way_us)

    # Letting go.

    def _close(self) -> None:
        if self._state not in _RRC_CONNECTED:
            self.abort()
        elif self._need is _Need.OPEN:
            self._need = _Need.DRAIN
            self._release_if_drained()

    def _check_inactivity(self) -> None:
        is_busy = self._ue.monitors_from_ms * US_PER_MS > self._clock.now_us
        if is_busy or self._random_access or self._mac.has_work():
            self._inactivity.set(self._clock.now_us + self._inactivity_us)
        else:
            self._release(Cause.INACTIVITY)

    def _release_if_drained(self) -> None:
        if self._modem.releases_early and self._mac.uplink.is_drained:
            self._release(Cause.RAI)

    def _release(self, cause: Cause) -> None:
        if self._state is not RrcState.CONNECTED:
            return
        self._change_state(cause)
        if delay_us := self._cell.release_delay_ms * US_PER_MS:
            self._release_delay.set(self._clock.now_us + delay_us)
        else:
            self._mac.send_down(_RELEASE)

    def _lose_cell(self) -> None:
        self._ue.release()
        self._mac.reset()
        self._cancel_random_access()
        to_connect = (self._cell_search, self._paging, self._t300, self._wait_time)
        for timer in (*to_connect, self._inactivity, self._release_delay, self._new_cell):
            timer.stop()

    def _stop_radio(self, lingering_ms: int = 0) -> None:
        """The UE leaves once what is already booked has passed."""
        self._lose_cell()
        free_us = max(self._clock.now_us, self._ue.busy_until_ms * US_PER_MS)
        self._leaving.set(free_us + lingering_ms * US_PER_MS)

    def _leave(self) -> None:
        self._mac.reset()  # of what the last blocks have asked for
        if self._was_rejected and self._need is _Need.OPEN:
            self._queue(Cause.REJECT_RECEIVED)
            return
        self._change_state(_CAUSES_OF_LEAVING[self._need])
        self._admission.withdraw(self.admitted)
        if self._has_place:
            self._has_place = False
            self._admission.give_back()
        if self._state is RrcState.ASLEEP:
            self._need = _Need.NOTHING
            self._border.stop()
            self.usage = self._usage()
            self._user.link_closed()
        elif not self._mac.uplink.is_drained:
            self._queue(Cause.UPLINK_DATA)
        elif self._held_by_core:
            self._page()

    def _usage(self) -> LinkUsage:
        queue_us = self._time_in_us[RrcState.QUEUED]
        return LinkUsage(
            search_us=self.usage.search_us,
            queue_us=queue_us,
            access_us=self._time_in_us[RrcState.ACCESS] + self._time_in_us[RrcState.REJECTED],
            blocks=self._mac.grants,
            block_errors=self._mac.block_errors,
            dropped_packets=self.usage.dropped_packets,
            was_served=self._mac.grants > 0,
            radio_time=self._ue.radio_time(idle_us=queue_us + self._time_in_us[RrcState.IDLE]),
        )


_CAUSES_OF_LEAVING = {
    _Need.OPEN: Cause.UNFINISHED,
    _Need.DRAIN: Cause.FINISHED,
    _Need.NOTHING: Cause.GAVE_UP,
}
