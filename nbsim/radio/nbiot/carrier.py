"""One 180 kHz carrier: where a DCI, its block and the HARQ-ACK fit, and booking them.

A DCI is sent on NPDCCH. It assigns a block on NPDSCH, which the UE acknowledges on NPUSCH, or it
grants a block on NPUSCH (TS 36.213 16.4 to 16.6).
"""

from collections.abc import Iterator
from dataclasses import dataclass

from nbsim.core.trace import Trace
from nbsim.radio.cellular.events import CarrierEvent, Purpose, Transmission
from nbsim.radio.cellular.grant import Grant
from nbsim.radio.cellular.link_adaptation import BlockFormat, UplinkOptions
from nbsim.radio.cellular.settings import SearchSpace
from nbsim.radio.cellular.timing import Timing
from nbsim.radio.nbiot.downlink import Downlink, ValidSubframes
from nbsim.radio.nbiot.link_adaptation import single_tone
from nbsim.radio.nbiot.link_budget import PREAMBLE_TONES
from nbsim.radio.nbiot.search_space import NpdcchSpace
from nbsim.radio.nbiot.settings import NbIotSettings, NprachResource
from nbsim.radio.nbiot.uplink import TONES_PER_SUBCARRIER, Burst, Uplink

_HARQ_ACK_UNIT_MS = {1: 2, 0.25: 8}  # by tone width, TS 36.211 table 10.1.2.3-1
_LONG_SEARCH_SPACE = 128  # the Rmax from which k0 is longer, TS 36.213 table 16.4.1-1
_MEMORY_MS = 256  # past bookings are dropped in batches


@dataclass(slots=True)
class Allocation(Grant):
    """A grant, with where on the carrier its parts lie."""

    downlink: Downlink
    npdcch: range
    """The indices of the downlink subframes over which the DCI stretches."""
    npdsch: range | None
    npusch: Burst | None


class Carrier:
    """`grant_numbers` is shared by the carriers of a cell."""

    def __init__(
        self,
        number: int,
        cell: NbIotSettings,
        timing: Timing,
        trace: Trace,
        grant_numbers: Iterator[int],
    ) -> None:
        self.number = number
        self.timing = timing
        self.downlink = Downlink(is_anchor=number == 0)
        self.uplink = Uplink([level.access for level in cell.levels.named().values()], timing)
        self._cell = cell
        self._downlinks = [self.downlink]  # as UEs see it without and with gaps
        if cell.downlink_gap:
            self._downlinks.append(Downlink(number == 0, cell.downlink_gap))
        self._books_ahead = cell.books_ahead
        self._trace = trace
        self._grant_numbers = grant_numbers
        self._forgotten_ms = 0
        self._ack_tones = single_tone(cell)
        self._ack_unit_ms = _HARQ_ACK_UNIT_MS[self._ack_tones]
        if trace is not None:
            trace.append(CarrierEvent(number, ValidSubframes(is_anchor=number == 0)))

    def search_space(self, settings: SearchSpace) -> NpdcchSpace:
        gap = self._cell.downlink_gap
        pauses = gap is not None and settings.subframes >= gap.threshold_subframes
        return NpdcchSpace(self._cell, settings, self._downlinks[pauses])

    def forget_before(self, time_ms: int) -> None:
        if time_ms - self._forgotten_ms > _MEMORY_MS:
            self._forgotten_ms = time_ms
            for downlink in self._downlinks:
                downlink.forget_before(downlink.index(time_ms))
            self.uplink.forget_before(time_ms)

    # Finding room. Nothing is booked yet, and nothing may be sent on the uplink before `after_ms`.

    def fit_downlink(
        self,
        space: NpdcchSpace,
        npdcch: range,
        dci_subframes: int,
        block: BlockFormat,
        ack_repetitions: int,
        after_ms: int = 0,
    ) -> Allocation | None:
        """The earliest fit of a block and, unless `ack_repetitions` is 0, of its HARQ-ACK."""
        downlink, timing = space.downlink, self.timing
        dci_end_ms = downlink.time_ms(npdcch.stop - 1) + 1
        earliest = self.downlink.index(dci_end_ms + timing.dci_to_downlink_ms)
        is_long = space.rmax >= _LONG_SEARCH_SPACE
        for k0 in timing.long_downlink_delays if is_long else timing.downlink_delays:
            start = earliest + k0
            if downlink is not self.downlink:  # k0 counts the subframes of a gap too
                start = downlink.index(self.downlink.time_ms(start))
            npdsch = downlink.fit(start, block.airtime_ms, self._books_ahead)
            if npdsch is None:
                continue
            end_ms = downlink.time_ms(npdsch.stop - 1) + 1
            ack = self._fit_harq_ack(end_ms, ack_repetitions, after_ms) if ack_repetitions else None
            if ack or not ack_repetitions:
                return Allocation(
                    True,
                    block,
                    dci_subframes,
                    dci_end_ms,
                    downlink.time_ms(npdsch.start),
                    end_ms,
                    ack.airtime_ms if ack else 0,
                    self._ack_tones,
                    ack.end_ms if ack else end_ms,
                    0,
                    downlink,
                    npdcch,
                    npdsch,
                    ack,
                )
        return None

    def fit_uplink(
        self,
        space: NpdcchSpace,
        npdcch: range,
        dci_subframes: int,
        options: UplinkOptions,
        after_ms: int = 0,
    ) -> Allocation | None:
        dci_end_ms = space.downlink.time_ms(npdcch.stop - 1) + 1
        fit = self.fit_npusch(dci_end_ms, options, after_ms)
        if fit is None:
            return None
        block, burst = fit
        return Allocation(
            False,
            block,
            dci_subframes,
            dci_end_ms,
            burst.spans_ms[0][0],
            burst.end_ms,
            burst.airtime_ms,
            block.tones,
            burst.end_ms,
            0,
            space.downlink,
            npdcch,
            None,
            burst,
        )

    def fit_npusch(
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

    def _fit_harq_ack(self, block_end_ms: int, repetitions: int, after_ms: int) -> Burst | None:
        airtime_ms = self._ack_unit_ms * repetitions
        for delay_ms in self.timing.harq_ack_delays_ms:
            start_ms = block_end_ms - 1 + delay_ms
            if start_ms >= after_ms and (
                burst := self.uplink.find(start_ms, airtime_ms, self._ack_tones)
            ):
                return burst
        return None

    # Booking, and the trace of it.

    def book(self, grant: Allocation, devices: tuple[int, ...], purpose: Purpose) -> None:
        if self._trace is not None:
            grant.number = next(self._grant_numbers)
            self._trace += self._transmissions(grant, devices, purpose)
        if len(self._downlinks) > 1:
            self._book_in_other_view(grant)
        grant.downlink.book(grant.npdcch, grant.dci_subframes)
        if grant.npdsch is not None:
            grant.downlink.book(grant.npdsch, grant.format.airtime_ms)
        if grant.npusch:
            self.uplink.book(grant.npusch)

    def _book_in_other_view(self, grant: Allocation) -> None:
        other = self._downlinks[grant.downlink is self.downlink]
        for stretch in filter(None, (grant.npdcch, grant.npdsch)):
            for span_ms in grant.downlink.spans_ms(stretch):
                other.book_span(*span_ms)

    def trace_msg3(self, rar: Grant, device: int, burst: Burst, block: BlockFormat) -> None:
        if self._trace is not None:
            self._trace.append(self._on_npusch(rar, (device,), "access", burst, block))

    def trace_preamble(
        self, devices: tuple[int, ...], start_ms: int, tone: int, resource: NprachResource
    ) -> None:
        if self._trace is not None:
            self._trace.append(
                Transmission(
                    "NPRACH",
                    "access",
                    devices,
                    self.number,
                    next(self._grant_numbers),
                    ((start_ms, start_ms + resource.duration_ms),),
                    resource.duration_ms,
                    resource.repetitions,
                    subcarrier=tone / TONES_PER_SUBCARRIER,
                    tones=PREAMBLE_TONES,
                )
            )

    def _transmissions(
        self, grant: Allocation, devices: tuple[int, ...], purpose: Purpose
    ) -> Iterator[Transmission]:
        timing, block = self.timing, grant.format

        def on_downlink(
            channel: str, stretch: range, gap_ms: int, block: BlockFormat | None
        ) -> Transmission:
            return Transmission(
                channel,
                purpose,
                devices,
                self.number,
                grant.number,
                grant.downlink.spans_ms(stretch),
                block.airtime_ms if block else grant.dci_subframes,
                block.repetitions if block else grant.dci_subframes,
                gap_ms,
                block=block,
            )

        if grant.npdsch is None:
            yield on_downlink("NPDCCH", grant.npdcch, min(timing.uplink_delays_ms) - 1, None)
        else:
            yield on_downlink("NPDCCH", grant.npdcch, timing.dci_to_downlink_ms, None)
            yield on_downlink("NPDSCH", grant.npdsch, min(timing.harq_ack_delays_ms) - 1, block)
        if grant.npusch:
            sent = None if grant.is_downlink else block
            yield self._on_npusch(grant, devices, purpose, grant.npusch, sent)

    def _on_npusch(
        self,
        grant: Grant,
        devices: tuple[int, ...],
        purpose: Purpose,
        burst: Burst,
        block: BlockFormat | None,
    ) -> Transmission:
        lowest_tone = (burst.tones_mask & -burst.tones_mask).bit_length() - 1
        return Transmission(
            "NPUSCH" if block else "HARQ-ACK",
            purpose,
            devices,
            self.number,
            grant.number,
            tuple(burst.spans_ms),
            burst.airtime_ms,
            block.repetitions if block else burst.airtime_ms // self._ack_unit_ms,
            self.timing.uplink_to_dci_ms,
            subcarrier=lowest_tone / TONES_PER_SUBCARRIER,
            tones=burst.tones_mask.bit_count() / TONES_PER_SUBCARRIER,
            block=block,
        )
