"""One 180 kHz carrier: where a DCI, its block and the HARQ-ACK fit, and booking them.

A DCI is sent on NPDCCH. It assigns a block on NPDSCH, which the UE acknowledges on NPUSCH, or it
grants a block on NPUSCH (TS 36.213 16.4 to 16.6).
"""

from collections.abc import Iterator
from typing import Final

from nbsim.core.trace import Trace
from nbsim.radio.cellular.events import CarrierEvent, Purpose, Transmission
from nbsim.radio.cellular.grant import Grant
from nbsim.radio.cellular.link_adaptation import BlockFormat, UplinkOptions
from nbsim.radio.cellular.settings import SearchSpace
from nbsim.radio.cellular.timing import Timing
from nbsim.radio.nbiot.downlink import Downlink, Stretch, ValidSubframes
from nbsim.radio.nbiot.link_adaptation import single_tone
from nbsim.radio.nbiot.link_budget import PREAMBLE_TONES
from nbsim.radio.nbiot.search_space import NpdcchSpace
from nbsim.radio.nbiot.settings import NbIotSettings, NprachResource
from nbsim.radio.nbiot.uplink import TONES_PER_SUBCARRIER, Burst, Uplink

_HARQ_ACK_UNIT_MS = {1: 2, 0.25: 8}  # by tone width, TS 36.211 table 10.1.2.3-1
_LONG_SEARCH_SPACE: Final = 128  # the Rmax from which k0 is longer, TS 36.213 table 16.4.1-1
_MEMORY_MS: Final = 256  # past bookings are dropped in batches


class Allocation(Grant):
    """A grant, with where on the carrier its parts lie. Only a RAR may lack an NPUSCH."""

    __slots__ = ("downlink", "npdcch", "npdsch", "npusch")

    def __init__(
        self,
        downlink: Downlink,
        block: BlockFormat,
        dci_subframes: int,
        npdcch: Stretch,
        dci_end_ms: int,
        npdsch: Stretch | None,
        block_end_ms: int,
        npusch: Burst | None,
    ) -> None:
        self.number = 0
        self.downlink = downlink
        self.npdcch = npdcch
        self.npdsch = npdsch
        self.npusch = npusch
        self.is_downlink = npdsch is not None
        self.format = block
        self.dci_subframes = dci_subframes
        self.dci_end_ms = dci_end_ms
        self.block_end_ms = block_end_ms
        if npusch is None:
            self.sending_ms, self.sending_tones, self.end_ms = 0, 0.0, block_end_ms
        else:
            self.sending_ms, self.sending_tones = npusch.airtime_ms, npusch.tones
            self.end_ms = npusch.end_ms

    @property
    def block_start_ms(self) -> int:
        if self.npdsch is not None:
            return self.downlink.time_ms(self.npdsch[0])
        assert self.npusch is not None
        return self.npusch.spans_ms[0][0]

    def with_msg3(self, msg3: Burst) -> "Allocation":
        """A RAR as one of the UEs that it answers sees it."""
        dci = self.dci_subframes, self.npdcch, self.dci_end_ms
        return Allocation(self.downlink, self.format, *dci, self.npdsch, self.block_end_ms, msg3)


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
        self._has_gaps = cell.downlink_gap is not None
        if self._has_gaps:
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
        npdcch: Stretch,
        dci_subframes: int,
        block: BlockFormat,
        ack_repetitions: int,
        after_ms: int = 0,
    ) -> Allocation | None:
        """The earliest fit of a block and, unless `ack_repetitions` is 0, of its HARQ-ACK."""
        downlink, timing = space.downlink, self.timing
        dci_end_ms = downlink.end_ms(npdcch)
        earliest = self.downlink.index(dci_end_ms + timing.dci_to_downlink_ms)
        is_long = space.rmax >= _LONG_SEARCH_SPACE
        for k0 in timing.long_downlink_delays if is_long else timing.downlink_delays:
            start = earliest + k0
            if downlink is not self.downlink:  # k0 counts the subframes of a gap too
                start = downlink.index(self.downlink.time_ms(start))
            npdsch = downlink.fit(start, block.airtime_ms, self._books_ahead)
            if npdsch is None:
                continue
            end_ms = downlink.end_ms(npdsch)
            ack = self._fit_harq_ack(end_ms, ack_repetitions, after_ms) if ack_repetitions else None
            if ack is not None or not ack_repetitions:
                return Allocation(
                    downlink, block, dci_subframes, npdcch, dci_end_ms, npdsch, end_ms, ack
                )
        return None

    def fit_uplink(
        self,
        space: NpdcchSpace,
        npdcch: Stretch,
        dci_subframes: int,
        options: UplinkOptions,
        after_ms: int = 0,
    ) -> Allocation | None:
        dci_end_ms = space.downlink.end_ms(npdcch)
        fit = self.fit_npusch(dci_end_ms, options, after_ms)
        if fit is None:
            return None
        block, burst = fit
        return Allocation(
            space.downlink, block, dci_subframes, npdcch, dci_end_ms, None, burst.end_ms, burst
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
            self._trace.extend(self._transmissions(grant, devices, purpose))
        if self._has_gaps:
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
            channel: str, stretch: Stretch, gap_ms: int, block: BlockFormat | None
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
            tones=float(burst.tones),
            block=block,
        )
