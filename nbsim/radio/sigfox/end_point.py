"""A Sigfox device and its base station. Sizes and times are those of Sigfox's device library."""

import math
from collections import defaultdict
from collections.abc import Callable

from nbsim.core.clock import US_PER_S, Clock, microseconds
from nbsim.core.network import Modem
from nbsim.core.randomness import Streams
from nbsim.core.steps import Side
from nbsim.core.trace import Trace
from nbsim.radio.account import Wait
from nbsim.radio.lpwan.air import HOUR_US, Allowance, Gateway, Process, Station
from nbsim.radio.lpwan.events import Cargo, Fate
from nbsim.radio.sigfox.settings import Quota, SigfoxSettings

_FRAME_BYTES = (14, 15, *[18] * 3, *[22] * 4, *[26] * 4)  # by the payload's bytes
_DOWNLINK_FRAME_BYTES = 28
_DOWNLINK_US = round(8 * _DOWNLINK_FRAME_BYTES * US_PER_S / 600)
_COPY_GAP_US = 500_000
_WAIT_US, _WINDOW_US = 20 * US_PER_S, 25 * US_PER_S
_CONFIRMATION, _CONFIRMATION_AFTER_US = Cargo(8, "confirmation"), 1_400_000
_BASE_SENSITIVITY_DBM = {100: -142, 600: -134}  # recalled, as is the next
_DEVICE_SENSITIVITY_DBM = -130
# RFC 9442 3.5.1: the largest packet, the header, the tiles in a window, and the largest last tile.
_UPLINK_RULES = ((300, 1, 7, 10), (480, 2, 12, 10), (2400, 2, 31, 9))
_MOST_DOWNLINK_BYTES = 216  # RFC 9442 3.5.2: 30 tiles of 7 bytes, and one of 6


class BaseStation(Gateway):
    """It keeps each device's quotas and pause."""

    def __init__(self, clock: Clock, cell: SigfoxSettings, trace: Trace) -> None:
        def daily(quota: Quota) -> dict[int, Allowance]:
            most = math.inf if quota == "unlimited" else quota
            return defaultdict(lambda: Allowance(most, 24 * HOUR_US))

        super().__init__(clock, cell, trace)
        self.uplinks, self.downlinks = daily(cell.uplinks_per_day), daily(cell.downlinks_per_day)
        self.paused_until_us: dict[int, int] = defaultdict(int)


class EndPoint(Station):
    """Each message goes out in copies. If it asks for a downlink, a long window follows."""

    poll_bytes = 0
    ack_request_bytes = None
    gateway: BaseStation

    def __init__(
        self, gateway: Gateway, cell: SigfoxSettings, device: int, modem: Modem, streams: Streams
    ) -> None:
        super().__init__(gateway, cell, device, modem, streams)
        self._cell = cell
        self._uplinks, self._downlinks = (
            self.gateway.uplinks[device],
            self.gateway.downlinks[device],
        )
        self._opens_us = -1  # the window of the last uplink, until it is used
        self._was_heard = self._owes_confirmation = False
        self.is_in_range = self.uplink_dbm >= _BASE_SENSITIVITY_DBM[cell.uplink_bps]

    def fragments(self, sender: Side, size_bytes: int) -> list[list[int]]:
        size_bytes += 1  # the rule's ID
        if size_bytes <= (12 if sender is Side.CLIENT else 8):
            return [[size_bytes]]
        if sender is Side.SERVER:
            return [[8] * (size_bytes // 7 + 1)] if size_bytes <= _MOST_DOWNLINK_BYTES else []
        for most_bytes, header_bytes, window, most_last_bytes in _UPLINK_RULES:
            if size_bytes <= most_bytes:
                tile_bytes = 12 - header_bytes
                tiles = math.ceil((size_bytes - most_last_bytes) / tile_bytes)
                sizes = [12] * tiles + [12 - most_last_bytes + size_bytes - tiles * tile_bytes]
                return [sizes[at : at + window] for at in range(0, len(sizes), window)]
        return []

    def ready(self, size_bytes: int, needs_answer: bool) -> tuple[int, Wait]:
        time_us = self._cell.copies * self._airtime_us(size_bytes)
        time_us += self._airtime_us(_CONFIRMATION.size_bytes)  # in case a downlink follows
        return max(
            (self.gateway.duty[self.device].free_us(time_us), Wait.GRANT),
            (self.gateway.paused_until_us[self.device], Wait.GRANT),
            (self._uplinks.free_us(1), Wait.QUEUE),
            (self._downlinks.free_us(1) * needs_answer, Wait.QUEUE),
        )

    def send(self, cargo: Cargo) -> Process[bool]:
        fate = self.fate_alone(True, self._cell.uplink_loss)
        self._was_heard = yield from self._frame(cargo, fate)
        self._opens_us = self.clock.now_us + _WAIT_US
        self._uplinks.spend(1, self.clock.now_us)
        for _ in range(self._cell.copies - 1):
            yield self.clock.now_us + _COPY_GAP_US
            self._was_heard |= yield from self._frame(cargo._replace(purpose="copy"), fate)
        return self._was_heard

    def window_is_ahead(self) -> bool:
        """A device that expects an answer has asked for one, if its quota allows."""
        soonest_us = max(self.clock.now_us, self._downlinks.free_us(1))
        return self._was_heard and soonest_us <= self._opens_us

    def listen(self, offer: Callable[[], Cargo | None], asks: bool) -> Process[bool | None]:
        cell, gateway, opens_us = self._cell, self.gateway, self._opens_us
        may_answer = self.window_is_ahead()
        if not (asks or (may_answer and offer())):
            return None
        self._opens_us = -1
        yield opens_us
        # Assumption: the answer comes in the middle of the window, or as soon after as it can.
        middle_us, closes_us = opens_us + _WINDOW_US // 2, opens_us + _WINDOW_US
        duty, cargo, arrived = gateway.downlink_duty, offer() if may_answer else None, None
        start_us = max(middle_us, gateway.sends_until_us, duty.free_us(_DOWNLINK_US))
        if cargo and start_us + _DOWNLINK_US <= closes_us:
            gateway.sends_until_us = start_us + _DOWNLINK_US
            duty.spend(_DOWNLINK_US, gateway.sends_until_us)
            self._downlinks.spend(1, gateway.sends_until_us)
            yield from self.monitor(start_us - opens_us)
            fate = self.fate_alone(self.downlink_dbm >= _DEVICE_SENSITIVITY_DBM, cell.downlink_loss)
            size = _DOWNLINK_FRAME_BYTES, _DOWNLINK_US
            arrived = yield from self.transmit(Side.SERVER, cargo, *size, fate)
        self._owes_confirmation = bool(arrived)
        if not arrived:
            yield from self.monitor(closes_us - self.clock.now_us)
            self._pause()
        return arrived

    def settle(self) -> Process[None]:
        if self._owes_confirmation:
            self._owes_confirmation = False
            yield self.clock.now_us + _CONFIRMATION_AFTER_US
            yield from self._frame(_CONFIRMATION, "heard")

    def _frame(self, cargo: Cargo, fate: Fate) -> Process[bool]:
        size = _FRAME_BYTES[cargo.size_bytes], self._airtime_us(cargo.size_bytes)
        heard = yield from self.transmit(Side.CLIENT, cargo, *size, fate)
        self._pause()
        return heard

    def _pause(self) -> None:
        pause_us = microseconds(self._cell.pause_s)
        self.gateway.paused_until_us[self.device] = self.clock.now_us + pause_us

    def _airtime_us(self, payload_bytes: int) -> int:
        return round(8 * _FRAME_BYTES[payload_bytes] * US_PER_S / self._cell.uplink_bps)
