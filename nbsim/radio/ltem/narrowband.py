"""One narrowband: where a DCI on MPDCCH and what it schedules fit, and booking them.

All delays are fixed, so the DCI's time decides the rest. Assumption: broadcast, PRACH and PUCCH lie
elsewhere in the LTE carrier, and its other users leave the narrowband alone.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from nbsim.core.trace import Trace
from nbsim.radio.cellular.events import CarrierEvent, Purpose, Transmission
from nbsim.radio.cellular.grant import Grant
from nbsim.radio.cellular.link_adaptation import BlockFormat
from nbsim.radio.cellular.settings import SearchSpace
from nbsim.radio.cellular.timing import Subframes
from nbsim.radio.cellular.ue import Ue
from nbsim.radio.ltem.link_adaptation import PRB_TONES, PRBS, TIMING, dci_prbs


class Bookings:
    """Of one direction: an integer with six bits for each subframe, set where a PRB is taken."""

    def __init__(self) -> None:
        self._taken = self._origin_ms = self.prb_ms = 0

    def find(self, start_ms: int, subframes: int, prbs: int) -> int | None:
        """The lowest PRB from which so many are free."""
        taken, shape = self._taken >> PRBS * (start_ms - self._origin_ms), _shape(subframes, prbs)
        for prb in range(PRBS - prbs + 1):
            if not taken & shape << prb:
                return prb
        return None

    def place(self, channel: str, start_ms: int, block: BlockFormat, gap_ms: int) -> "Part | None":
        prbs = int(block.tones) // PRB_TONES
        if (lowest := self.find(start_ms, block.airtime_ms, prbs)) is None:
            return None
        return Part(channel, start_ms, block.airtime_ms, prbs, lowest, gap_ms, block)

    def book(self, start_ms: int, subframes: int, prbs: int, lowest: int) -> None:
        self._taken |= _shape(subframes, prbs) << PRBS * (start_ms - self._origin_ms) + lowest
        self.prb_ms += subframes * prbs

    def forget_before(self, time_ms: int) -> None:
        self._taken >>= PRBS * (time_ms - self._origin_ms)
        self._origin_ms = time_ms


@cache
def _shape(subframes: int, prbs: int) -> int:
    return int(("1" * prbs).zfill(PRBS) * subframes, 2)


class Part(NamedTuple):
    """One transmission. Those outside the narrowband are shown just above it."""

    channel: str
    start_ms: int
    subframes: int
    prbs: int
    lowest: int = PRBS
    least_gap_ms: int = TIMING.uplink_to_dci_ms
    block: BlockFormat | None = None


class Allocation(Grant):
    """Its parts are a DCI, then a block, and after a downlink block what the UE answers."""

    def __init__(self, parts: list[Part]) -> None:
        dci, first, last = parts[0], parts[1], parts[-1]
        assert first.block
        self.number = 0
        self.parts = parts
        self.is_downlink = first is not last
        self.format = first.block
        self.dci_subframes = dci.subframes
        self.dci_end_ms = dci.start_ms + dci.subframes
        self.block_start_ms = first.start_ms
        self.block_end_ms = first.start_ms + first.subframes
        self.sending_ms = last.subframes
        self.sending_tones = float(last.prbs * PRB_TONES)
        self.end_ms = last.start_ms + last.subframes


def candidates(space: SearchSpace, subframes: int, from_ms: int) -> Iterator[int]:
    """The times at which a DCI of this length may start (TS 36.213 9.1.5)."""
    opens_ms = from_ms - from_ms % space.period_ms
    length_ms = min(space.subframes, space.period_ms)
    while True:
        first_ms = from_ms + (opens_ms - from_ms) % subframes if from_ms > opens_ms else opens_ms
        yield from range(first_ms, opens_ms + length_ms, subframes)
        opens_ms += space.period_ms


class Narrowband:
    """`grant_numbers` is shared by the narrowbands of a cell."""

    def __init__(self, number: int, trace: Trace, grant_numbers: Iterator[int]) -> None:
        self.downlink, self.uplink = Bookings(), Bookings()
        self._number = number
        self._trace = trace
        self._grant_numbers = grant_numbers
        if trace is not None:
            trace.append(CarrierEvent(number, Subframes()))

    def forget_before(self, time_ms: int) -> None:
        self.downlink.forget_before(time_ms)
        self.uplink.forget_before(time_ms)

    def fit(
        self,
        ue: Ue,
        dci_ms: int,
        dci_subframes: int,
        down: BlockFormat | None,
        up: BlockFormat | int,
        delay_ms: int,
    ) -> Allocation | None:
        """A DCI, perhaps a block down, and after `delay_ms` a block up or an ACK of `up` ms."""
        gap_ms = TIMING.dci_to_downlink_ms if down else delay_ms - 1
        prbs = dci_prbs(ue.profile.data)
        if (lowest := self.downlink.find(dci_ms, dci_subframes, prbs)) is None:
            return None
        parts = []
        at_ms = dci_ms + dci_subframes + gap_ms
        if down:
            if not (pdsch := self.downlink.place("PDSCH", at_ms, down, delay_ms - 1)):
                return None
            parts.append(pdsch)
            at_ms += down.airtime_ms + delay_ms - 1
        if isinstance(up, int):
            parts.append(Part("PUCCH", at_ms, up, 1))
        elif pusch := self.uplink.place("PUSCH", at_ms, up, TIMING.uplink_to_dci_ms):
            parts.append(pusch)
        else:
            return None
        return Allocation([Part("MPDCCH", dci_ms, dci_subframes, prbs, lowest, gap_ms), *parts])

    def book(self, parts: list[Part], devices: tuple[int, ...], purpose: Purpose) -> int:
        """Gives the number that ties them together in the trace."""
        number = next(self._grant_numbers)
        for part in parts:
            if part.lowest < PRBS:
                bookings = self.uplink if part.channel == "PUSCH" else self.downlink
                bookings.book(*part[1:5])
            if self._trace is not None:
                channel, start_ms, ms, prbs, lowest, gap_ms, block = part
                whose = channel, purpose, devices, self._number, number
                where = lowest * PRB_TONES, prbs * PRB_TONES
                span_ms = start_ms, start_ms + ms
                self._trace.append(Transmission(*whose, (span_ms,), ms, ms, gap_ms, *where, block))
        return number
