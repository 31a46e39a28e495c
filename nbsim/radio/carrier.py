"""One 180 kHz carrier: where an exchange of control message, block and ACK fits, and booking it.

The gaps are those of TS 36.213 clause 16. Times are subframes, and an end is the first subframe
after a transmission.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from nbsim.core.trace import BlockFormat
from nbsim.radio.adaptation import single_tone
from nbsim.radio.downlink import Downlink
from nbsim.radio.settings import CellSettings
from nbsim.radio.uplink import Burst, Uplink

UPLINK_TO_CONTROL_MS = 3  # 16.6
CONTROL_TO_DATA_MS = 4  # 16.4.1
_DATA_DELAYS = (0, 4, 8, 12, 16, 32, 64, 128)  # in valid subframes, table 16.4.1-1
_LONG_DATA_DELAYS = (0, 16, 32, 64, 128, 256, 512, 1024)  # the same, from Rmax 128
# By tone width: an ACK's length, and its delays from the block's last subframe (16.4.2).
_ACKS = {1: (2, (13, 15, 17, 18)), 0.25: (8, (13, 21))}
_MEMORY_MS = 256  # past bookings are dropped in batches

UplinkOptions = Sequence[tuple[BlockFormat, int]]
"""Formats, each with a delay in ms, in order of preference."""


@dataclass(slots=True)
class Grant:
    """A control message and what it schedules."""

    control: range
    """The indices of the downlink subframes over which it stretches."""
    control_subframes: int
    control_end_ms: int
    block: BlockFormat
    data: range | None
    """The same for a downlink block. None for an uplink block."""
    data_start_ms: int
    data_end_ms: int
    burst: Burst | None
    """The uplink block, or the downlink block's ACK."""
    end_ms: int
    number: int = 0
    """Ties the events of a trace together."""


class Carrier:
    def __init__(self, number: int, cell: CellSettings) -> None:
        self.number = number
        self.downlink = Downlink(is_anchor=number == 0)
        self.uplink = Uplink([level.access for level in cell.levels.named().values()])
        self._books_ahead = cell.books_ahead
        self.find_control = (
            self.downlink.sliding_candidate if cell.books_ahead else self.downlink.fixed_candidate
        )
        self._forgotten_ms = 0
        self._ack_tones = single_tone(cell)
        self.ack_unit_ms, self._ack_delays_ms = _ACKS[self._ack_tones]

    def forget_before(self, time_ms: int) -> None:
        if time_ms - self._forgotten_ms > _MEMORY_MS:
            self._forgotten_ms = time_ms
            self.downlink.forget_before(self.downlink.index(time_ms))
            self.uplink.forget_before(time_ms)

    def fit_downlink(
        self,
        control: range,
        subframes: int,
        block: BlockFormat,
        space_subframes: int,
        ack_repetitions: int,
        after_ms: int = 0,
    ) -> Grant | None:
        """The earliest fit of a block and, unless `ack_repetitions` is 0, of its ACK."""
        downlink = self.downlink
        control_end_ms = downlink.time_ms(control.stop - 1) + 1
        earliest = downlink.index(control_end_ms + CONTROL_TO_DATA_MS)
        delays = _DATA_DELAYS if space_subframes < 128 else _LONG_DATA_DELAYS
        for delay in delays:
            data = downlink.fit(earliest + delay, block.airtime_ms, self._books_ahead)
            if data is None:
                continue
            ends_ms = downlink.time_ms(data.stop - 1) + 1
            ack = self._fit_ack(ends_ms, ack_repetitions, after_ms) if ack_repetitions else None
            if ack or not ack_repetitions:
                starts_ms, end_ms = downlink.time_ms(data.start), ack.end_ms if ack else ends_ms
                return Grant(
                    control, subframes, control_end_ms, block, data, starts_ms, ends_ms, ack, end_ms
                )
        return None

    def fit_uplink(
        self, control: range, subframes: int, options: UplinkOptions, after_ms: int = 0
    ) -> Grant | None:
        control_end_ms = self.downlink.time_ms(control.stop - 1) + 1
        if fit := self.fit_burst(control_end_ms, options, after_ms):
            block, burst = fit
            start_ms, end_ms = burst.spans_ms[0][0], burst.end_ms
            return Grant(
                control, subframes, control_end_ms, block, None, start_ms, end_ms, burst, end_ms
            )
        return None

    def fit_burst(
        self, granted_ms: int, options: UplinkOptions, after_ms: int = 0
    ) -> tuple[BlockFormat, Burst] | None:
        """The first option that is free, for a grant whose transmission ends at `granted_ms`."""
        for block, delay_ms in options:
            start_ms = granted_ms - 1 + delay_ms
            if start_ms >= after_ms and (
                burst := self.uplink.find(start_ms, block.airtime_ms, block.tones)
            ):
                return block, burst
        return None

    def book(self, grant: Grant) -> None:
        self.downlink.book(grant.control, grant.control_subframes)
        if grant.data is not None:
            self.downlink.book(grant.data, grant.block.airtime_ms)
        if grant.burst:
            self.uplink.book(grant.burst)

    def _fit_ack(self, data_end_ms: int, repetitions: int, after_ms: int) -> Burst | None:
        for delay_ms in self._ack_delays_ms:
            start_ms = data_end_ms - 1 + delay_ms
            if start_ms >= after_ms and (
                burst := self.uplink.find(start_ms, self.ack_unit_ms * repetitions, self._ack_tones)
            ):
                return burst
        return None
