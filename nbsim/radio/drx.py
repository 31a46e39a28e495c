"""Connected DRX: a device with nothing to do listens only once in each cycle (TS 36.321 5.7).

It wakes at once to send. Once the cell has something for it in an on-duration, it stays awake.
"""

from collections.abc import Callable

from nbsim.core.clock import NEVER_MS, US_PER_MS, Clock, Timer
from nbsim.core.link import Packet
from nbsim.radio.mac import Mac
from nbsim.radio.rlc import Signal
from nbsim.radio.settings import ConnectedDrx


class Drx:
    def __init__(
        self, clock: Clock, settings: ConnectedDrx, mac: Mac, offer: Callable[[Mac], None]
    ) -> None:
        self._clock = clock
        self._settings = settings
        self._mac = mac
        self._offer = offer
        self._on_duration = Timer(clock, self._end_doze)

    def send_down(self, item: Packet | Signal) -> None:
        now_us, cycle_us = self._clock.now_us, self._settings.cycle_ms * US_PER_MS
        is_off = self._is_dozing() and now_us % cycle_us >= self._settings.on_ms * US_PER_MS
        if is_off:
            self._on_duration.set(now_us + -now_us % cycle_us)
        else:
            self.wake()
        self._mac.downlink.push(item, now_us)
        if not is_off:
            self._offer(self._mac)

    def wake(self) -> None:
        if self._is_dozing():
            self._on_duration.stop()
            self._end_doze()

    def _is_dozing(self) -> bool:
        if self._on_duration.due_us is not None:
            return True
        mac = self._mac
        is_quiet = mac.away_from_ms == NEVER_MS and not (mac.wants_downlink() or mac.wants_uplink())
        return is_quiet and self._dozes_from_ms() * US_PER_MS <= self._clock.now_us

    def _dozes_from_ms(self) -> int:
        return self._mac.meter.listens_from_ms + self._settings.inactivity_ms

    def _end_doze(self) -> None:
        awake_share = self._settings.on_ms / self._settings.cycle_ms
        self._mac.meter.doze(self._dozes_from_ms(), self._clock.now_us // US_PER_MS, awake_share)
        self._offer(self._mac)
