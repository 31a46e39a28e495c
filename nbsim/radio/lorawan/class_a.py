"""A class A device and its gateway. Signal figures are those of ns-3's LoRaWAN module."""

import math
from collections.abc import Callable

from nbsim.core.clock import US_PER_S, Clock
from nbsim.core.network import Modem
from nbsim.core.randomness import Streams
from nbsim.core.steps import Side
from nbsim.core.trace import Trace
from nbsim.radio.account import Wait
from nbsim.radio.lorawan.settings import LoRaWanSettings
from nbsim.radio.lpwan.air import Gateway, Process, Station
from nbsim.radio.lpwan.events import Cargo, Fate, Frame

_FRAME_HEADER_BYTES = 13  # type, address, control, counter, port and MIC
_EMPTY_WINDOW_SYMBOLS = 8  # assumption
_DEVICE_SENSITIVITY_DBM = (-124, -127, -130, -133, -135, -137)  # at 125 kHz, from SF 7 up
_GATEWAY_SENSITIVITY_DBM = (-130, -132.5, -135, -137.5, -140, -142.5)
_NEEDED_DB = (  # of the row's spreading factor over the column's, after Goursaud and Gorce
    (None, -16, -18, -19, -19, -20),
    (-24, None, -20, -22, -22, -22),
    (-27, -27, None, -23, -25, -25),
    (-30, -30, -30, None, -26, -28),
    (-33, -33, -33, -33, None, -29),
    (-36, -36, -36, -36, -36, None),
)
_TILE_BYTES, _WINDOW_TILES, _WINDOWS, _CHECK_BYTES = 10, 63, 4, 4  # RFC 9011 5.6.2


def airtime_us(
    size_bytes: int,
    factor: int,
    khz: int = 125,
    crc: bool = True,
    *,
    coding_rate: int = 1,
    header: bool = True,
    preamble: int = 8,
    low_rate: bool | None = None,
) -> int:
    """Semtech's formula. The keywords' defaults are LoRaWAN's."""
    symbol_us = (1000 << factor) // khz
    low_rate = symbol_us > 16_000 if low_rate is None else low_rate
    bits = 8 * size_bytes - 4 * factor + 8 + 16 * crc + 20 * header
    blocks = max(0, math.ceil(bits / (4 * (factor - 2 * low_rate))))
    return round((preamble + 4.25 + 8 + (4 + coding_rate) * blocks) * symbol_us)


def is_strong(cell: LoRaWanSettings, sender: Side, factor: int, received_dbm: float) -> bool:
    if sender is Side.CLIENT:
        return received_dbm >= _GATEWAY_SENSITIVITY_DBM[factor - 7]
    wider_db = 10 * math.log10(cell.downlink_khz / 125)
    return received_dbm >= _DEVICE_SENSITIVITY_DBM[factor - 7] + wider_db


class HalfDuplexGateway(Gateway):
    """It hears nothing while it sends, and only so many frames at once."""

    def __init__(self, clock: Clock, cell: LoRaWanSettings, trace: Trace) -> None:
        super().__init__(clock, cell, trace)
        self._demodulators = cell.demodulators
        self._receiving: set[Frame] = set()

    def begin(self, frame: Frame) -> None:
        super().begin(frame)
        busy = sum(each.end_us > frame.time_us for each in self._receiving)
        is_free = busy < self._demodulators and frame.time_us >= self.sends_until_us
        if is_free and frame.fate == "heard":
            self._receiving.add(frame)

    def end(self, frame: Frame) -> Fate:
        fate, was_received = super().end(frame), frame in self._receiving
        self._receiving.discard(frame)
        return "receiver_busy" if fate == "heard" and not was_received else fate

    def needed_db(self, wanted: int | None, other: int | None) -> float | None:
        assert wanted and other
        return _NEEDED_DB[wanted - 7][other - 7] or super().needed_db(wanted, other)

    def take(self, window: int, airtime_us: int) -> bool:
        """Starts to send, if it may. The first window shares the uplink's band."""
        now_us, duty = self.clock.now_us, self.duty[0] if window == 1 else self.downlink_duty
        if now_us < max(self.sends_until_us, duty.free_us(airtime_us)):
            return False
        self.sends_until_us = now_us + airtime_us
        duty.spend(airtime_us, self.sends_until_us)
        self._receiving = {each for each in self._receiving if each.end_us <= now_us}
        return True


class ClassA(Station):
    """Two short receive windows follow each uplink."""

    poll_bytes = 1  # the ACK of the fragment before
    ack_request_bytes = 1
    gateway: HalfDuplexGateway

    def __init__(
        self, gateway: Gateway, cell: LoRaWanSettings, device: int, modem: Modem, streams: Streams
    ) -> None:
        super().__init__(gateway, cell, device, modem, streams)
        assert modem.spreading_factor
        self._cell, self._factor = cell, modem.spreading_factor
        self.is_in_range = is_strong(cell, Side.CLIENT, self._factor, self.uplink_dbm)

    def fragments(self, sender: Side, size_bytes: int) -> list[list[int]]:
        limits = self._cell.uplink_bytes if sender is Side.CLIENT else self._cell.downlink_bytes
        room_bytes = limits[self._factor - 7]
        if size_bytes <= room_bytes:  # the rule's ID is the frame's port
            return [[size_bytes]]
        if sender is Side.CLIENT:
            return _uplink_fragments(size_bytes + 1, room_bytes)
        # RFC 9011 5.6.3: two bits of header, and a tile that fills the frame.
        full, rest_bits = divmod(8 * (size_bytes + 1 + _CHECK_BYTES) - 1, 8 * room_bytes - 2)
        return [[room_bytes] * full + [math.ceil((rest_bits + 1 + 2) / 8)]]

    def ready(self, size_bytes: int, needs_answer: bool) -> tuple[int, Wait]:
        time_us = airtime_us(_FRAME_HEADER_BYTES + size_bytes, self._factor)
        return self.gateway.duty[self.device].free_us(time_us), Wait.GRANT

    def send(self, cargo: Cargo) -> Process[bool]:
        size_bytes, factor = _FRAME_HEADER_BYTES + cargo.size_bytes, self._factor
        time_us, fate = (
            airtime_us(size_bytes, factor),
            self.fate_alone(True, self._cell.uplink_loss),
        )
        return self.transmit(Side.CLIENT, cargo, size_bytes, time_us, fate, factor)

    def listen(self, offer: Callable[[], Cargo | None], asks: bool) -> Process[bool | None]:
        cell, sent_us = self._cell, self.clock.now_us
        for window, factor in ((1, self._factor), (2, cell.rx2_spreading_factor)):
            yield sent_us + (cell.rx1_delay_s + window - 1) * US_PER_S
            cargo = offer()
            if cargo and cargo.size_bytes <= cell.downlink_bytes[factor - 7]:
                size_bytes = _FRAME_HEADER_BYTES + cargo.size_bytes
                time_us = airtime_us(size_bytes, factor, cell.downlink_khz, crc=False)
                if self.gateway.take(window, time_us):
                    reaches = is_strong(cell, Side.SERVER, factor, self.downlink_dbm)
                    fate = self.fate_alone(reaches, cell.downlink_loss)
                    return (
                        yield from self.transmit(
                            Side.SERVER, cargo, size_bytes, time_us, fate, factor
                        )
                    )
            yield from self.monitor(_EMPTY_WINDOW_SYMBOLS * 2**factor * 1000 // cell.downlink_khz)
        return None


def _uplink_fragments(size_bytes: int, room_bytes: int) -> list[list[int]]:
    """Each has a byte of header. The last has the check, and the last tile if that fits too."""
    window_bytes = _TILE_BYTES * _WINDOW_TILES
    if size_bytes > _WINDOWS * window_bytes:
        return []
    last_bytes = (size_bytes - 1) % _TILE_BYTES + 1
    last_bytes *= 1 + _CHECK_BYTES + last_bytes <= room_bytes
    step_bytes, windows = (room_bytes - 1) // _TILE_BYTES * _TILE_BYTES, []
    for start in range(0, size_bytes, window_bytes):
        stop = min(start + window_bytes, size_bytes - last_bytes)
        windows.append([1 + min(step_bytes, stop - at) for at in range(start, stop, step_bytes)])
    windows[-1].append(1 + _CHECK_BYTES + last_bytes)
    return windows
