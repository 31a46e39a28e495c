"""One device's connection to the cell, from its wake-up to its next sleep.

asleep -> queued -> access -> connected -> asleep
             ^                    |
             +------- idle <------+      released while the exchange is not over

A device that must first synchronise starts in idle.
"""

from nbsim.core.clock import NEVER_MS, US_PER_MS, Timer, microseconds
from nbsim.core.link import LinkUsage, LinkUser, Packet
from nbsim.core.randomness import Streams
from nbsim.core.steps import Side
from nbsim.core.trace import RadioState
from nbsim.radio.access import Procedure
from nbsim.radio.adaptation import Radio
from nbsim.radio.cell import Cell
from nbsim.radio.drx import Drx
from nbsim.radio.mac import Mac
from nbsim.radio.rlc import Signal

# Assumptions: the middle of the usual sizes of these messages (TS 36.331 6.7).
_SETUP = Signal("RRC Setup", 30)
_SETUP_COMPLETE = Signal("RRC Setup Complete", 15)
_RELEASE = Signal("RRC Release", 6)
SIGNALS = (_SETUP, _SETUP_COMPLETE, _RELEASE)


class CellLink:
    def __init__(self, cell: Cell, device: int, radio: Radio, streams: Streams) -> None:
        self.usage = LinkUsage()
        self._cell = cell
        self._clock = cell.clock
        self._releases_early = radio.releases_early
        self._backhaul_us = round(cell.settings.backhaul_ms * US_PER_MS)
        self._inactivity_us = microseconds(cell.settings.inactivity_timer_s)
        self._scheduler, self._access, self._recorder = cell.serving(device, radio.level)
        self._access_luck = streams.stream("access").random
        self._mac = Mac(
            device,
            cell.clock,
            cell.settings,
            cell.profile(radio),
            streams.stream("blocks").random,
            self.usage,
            self._recorder,
            self,
        )
        drx = cell.settings.connected_drx
        self._drx = drx and Drx(cell.clock, drx, self._mac, self._scheduler.offer)
        self._inactivity = Timer(cell.clock, self._check_inactivity)
        self._paging = Timer(cell.clock, self._queue)
        self._releasing = Timer(cell.clock, self._send_release)
        self._leaving = Timer(cell.clock, self._leave)
        self._procedure: Procedure | None = None
        self._held_by_core: list[Packet] = []
        self._state = RadioState.ASLEEP
        self._state_since_us = 0
        self._is_up = False
        self._is_closing = False
        self._is_releasing = False
        self._is_dropped = False

    # What the transport asks for.

    def open(self, user: LinkUser) -> None:
        self._user = user
        if synchronisation_us := self._cell.settings.synchronisation_ms * US_PER_MS:
            self._enter(RadioState.IDLE)
            self._mac.meter.synchronise(self._next_subframe_ms())
            self._paging.set(self._clock.now_us + synchronisation_us)
        else:
            self._queue()

    def send(self, sender: Side, packet: Packet) -> None:
        if sender is Side.SERVER:
            self._clock.call_at(self._clock.now_us + self._backhaul_us, self._take_downlink, packet)
            return
        if self._drx:
            self._drx.wake()
        self._mac.uplink.push(packet, self._clock.now_us)
        if self._state is RadioState.IDLE:
            self._queue()
        elif self._state is RadioState.CONNECTED and self._mac.needs_to_ask:
            self._ask_for_grant()

    def close(self) -> None:
        self._is_closing = True
        if self._state is RadioState.CONNECTED:
            self._release_if_done()
        else:
            self.abort()

    def abort(self) -> None:
        self._is_closing = self._is_dropped = True
        self._disconnect()

    # What the cell, random access and the MAC report.

    def admitted(self) -> None:
        self._enter(RadioState.ACCESS)
        if self._is_dropped:
            return
        self._mac.uplink.push(_SETUP_COMPLETE, self._clock.now_us)
        self._start_access(is_request=False)
        if not self._is_up:
            # Protocol timers run during random access, as in a modem, but not in the queue.
            self._is_up = True
            self._user.link_up()

    def access_succeeded(self) -> None:
        self._procedure = None
        self._mac.away_from_ms = NEVER_MS
        self._mac.meter.listen(self._mac.free_ms)
        if self._state is RadioState.ACCESS:
            self._mac.downlink.push(_SETUP, self._clock.now_us)
        else:
            self._mac.report_buffer()
        self._scheduler.offer(self._mac)

    def access_retried(self) -> None:
        if self._state is RadioState.CONNECTED:
            self._mac.meter.listen(self._next_subframe_ms())
        self._scheduler.offer(self._mac)

    def uplink_granted(self) -> None:
        if self._procedure and self._procedure.is_request:
            self._cancel_access()
            self._mac.away_from_ms = NEVER_MS

    def deliver(self, sender: Side, item: Packet | Signal) -> None:
        if self._is_dropped:
            return
        if not isinstance(item, Signal):
            if sender is Side.SERVER:
                self._user.receive(sender, item)
            else:
                arrives_us = self._clock.now_us + self._backhaul_us
                self._clock.call_at(arrives_us, self._user.receive, sender, item)
        elif item is _SETUP:
            self._complete_setup()
        elif item is _RELEASE:
            self._disconnect(self._mac.profile.radio.lingering_ms)

    def block_ended(self) -> None:
        if self._mac.away_from_ms:
            self._inactivity.set(self._clock.now_us + self._inactivity_us)
            if self._is_closing:
                self._release_if_done()
            self._scheduler.offer(self._mac)

    def fail(self, cause: str) -> None:
        if not self._is_dropped:
            self._user.link_failed(cause)
            self.abort()

    # The steps between the states.

    def _enter(self, state: RadioState) -> None:
        now_us = self._clock.now_us
        spent_us = now_us - self._state_since_us
        if self._state is RadioState.QUEUED:
            self.usage.queue_us += spent_us
            self.usage.idle_us += spent_us
        elif self._state is RadioState.ACCESS:
            self.usage.access_us += spent_us
        elif self._state is RadioState.IDLE and self._is_up:
            self.usage.idle_us += spent_us
        self._state, self._state_since_us = state, now_us
        if self._recorder:
            self._recorder.state(now_us, self._mac.device, state)

    def _next_subframe_ms(self) -> int:
        return -(-self._clock.now_us // US_PER_MS)

    def _queue(self) -> None:
        self._paging.stop()
        self._mac.meter.stop_listening(self._clock.now_us // US_PER_MS)
        self._enter(RadioState.QUEUED)
        self._cell.places.ask(self.admitted)

    def _start_access(self, is_request: bool) -> None:
        self._procedure = Procedure(self._mac, self._access_luck, self, is_request)
        self._access.enter(self._procedure)

    def _cancel_access(self) -> None:
        if self._procedure:
            self._procedure.is_cancelled = True
            self._procedure = None

    def _ask_for_grant(self) -> None:
        can_ask = self._cell.settings.scheduling_request == "random_access"
        if can_ask and self._procedure is None and self._mac.away_from_ms:
            self._start_access(is_request=True)

    def _complete_setup(self) -> None:
        self._enter(RadioState.CONNECTED)
        for packet in self._held_by_core:
            self._send_down(packet)
        self._held_by_core.clear()
        self._mac.report_buffer()  # Msg3 has told the cell how much the device wants to send

    def _take_downlink(self, packet: Packet) -> None:
        if self._state is RadioState.CONNECTED and not self._is_releasing:
            self._send_down(packet)
        elif not self._is_dropped:
            self._held_by_core.append(packet)
            if self._state is RadioState.IDLE:
                self._page()

    def _send_down(self, item: Packet | Signal) -> None:
        if self._drx:
            self._drx.send_down(item)
        else:
            self._mac.downlink.push(item, self._clock.now_us)
            self._scheduler.offer(self._mac)

    def _page(self) -> None:
        now_us, cycle_us = self._clock.now_us, self._cell.settings.paging_cycle_ms * US_PER_MS
        self._paging.set(now_us + -now_us % cycle_us)

    def _check_inactivity(self) -> None:
        is_busy = self._mac.free_ms * US_PER_MS > self._clock.now_us
        if is_busy or self._procedure or self._mac.wants_downlink() or self._mac.wants_uplink():
            self._inactivity.set(self._clock.now_us + self._inactivity_us)
        else:
            self._release()

    def _release_if_done(self) -> None:
        if self._releases_early and self._mac.uplink.is_drained:
            self._release()

    def _release(self) -> None:
        if self._is_releasing:
            return
        self._is_releasing = True
        if delay_us := self._cell.settings.release_delay_ms * US_PER_MS:
            self._releasing.set(self._clock.now_us + delay_us)
        else:
            self._send_release()

    def _send_release(self) -> None:
        self._send_down(_RELEASE)

    def _disconnect(self, lingering_ms: int = 0) -> None:
        """Stops the radio, which is free once what is already booked has passed."""
        if self._drx:
            self._drx.wake()
        self._cancel_access()
        self._inactivity.stop()
        self._paging.stop()
        self._releasing.stop()
        self._mac.suspend()
        self._mac.meter.stop_listening(self._clock.now_us // US_PER_MS)
        free_us = max(self._clock.now_us, self._mac.second_free_ms * US_PER_MS)
        self._leaving.set(free_us + lingering_ms * US_PER_MS)

    def _leave(self) -> None:
        state, self._is_releasing = self._state, False
        self._mac.suspend()
        self._enter(RadioState.ASLEEP if self._is_closing else RadioState.IDLE)
        if state is RadioState.QUEUED:
            self._cell.places.withdraw(self.admitted)
        elif state is not RadioState.IDLE:
            self._cell.places.give_back()
        if self._is_closing:
            self._is_dropped = True
            self._mac.meter.read_into(self.usage)
            self._user.link_closed()
        elif not self._mac.uplink.is_drained:
            self._queue()
        elif self._held_by_core:
            self._page()
