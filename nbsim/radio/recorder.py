"""Turns what happens in a cell into trace events."""

from itertools import count
from typing import Literal

from nbsim.core.steps import Side
from nbsim.core.trace import (
    BlockEvent,
    BlockFormat,
    Event,
    RadioState,
    Span,
    StateEvent,
    Transmission,
)
from nbsim.radio.carrier import Carrier, Grant
from nbsim.radio.rlc import Block, Signal
from nbsim.radio.settings import AccessResource
from nbsim.radio.uplink import TONES_PER_SUBCARRIER, Burst


class Recorder:
    def __init__(self, trace: list[Event], carrier: Carrier, exchanges: "count[int]") -> None:
        self._trace = trace
        self._carrier = carrier
        self._exchanges = exchanges

    def state(self, time_us: int, device: int, state: RadioState) -> None:
        self._trace.append(StateEvent(time_us, device, state))

    def preamble(
        self, devices: tuple[int, ...], start_ms: int, tone: int, resource: AccessResource
    ) -> None:
        self._trace.append(
            Transmission(
                "NPRACH",
                "access",
                devices,
                self._carrier.number,
                next(self._exchanges),
                ((start_ms, start_ms + resource.duration_ms),),
                resource.duration_ms,
                resource.repetitions,
                subcarrier=tone / TONES_PER_SUBCARRIER,
                tones=1 / TONES_PER_SUBCARRIER,
            )
        )

    def grant(
        self, grant: Grant, devices: tuple[int, ...], purpose: Literal["access", "data"]
    ) -> None:
        """To be called just before the grant is booked."""
        grant.number = next(self._exchanges)
        common = (purpose, devices, self._carrier.number, grant.number)
        subframes, block = grant.control_subframes, grant.block
        spans_ms = self._spans_ms(grant.control)
        self._trace.append(Transmission("NPDCCH", *common, spans_ms, subframes, subframes))
        if grant.data is not None:
            shape = (self._spans_ms(grant.data), block.airtime_ms, block.repetitions)
            self._trace.append(Transmission("NPDSCH", *common, *shape, block=block))
        if grant.burst:
            self.burst(
                grant, devices[0], purpose, grant.burst, block if grant.data is None else None
            )

    def burst(
        self,
        grant: Grant,
        device: int,
        purpose: Literal["access", "data"],
        burst: Burst,
        block: BlockFormat | None,
    ) -> None:
        """An uplink block or, without one, an ACK."""
        airtime_ms = burst.airtime_ms
        lowest_tone = (burst.tones_mask & -burst.tones_mask).bit_length() - 1
        self._trace.append(
            Transmission(
                "NPUSCH" if block else "HARQ-ACK",
                purpose,
                (device,),
                self._carrier.number,
                grant.number,
                tuple(burst.spans_ms),
                airtime_ms,
                block.repetitions if block else airtime_ms // self._carrier.ack_unit_ms,
                subcarrier=lowest_tone / TONES_PER_SUBCARRIER,
                tones=burst.tones_mask.bit_count() / TONES_PER_SUBCARRIER,
                block=block,
            )
        )

    def block(self, time_us: int, device: int, grant: Grant, block: Block, failed: bool) -> None:
        self._trace.append(
            BlockEvent(
                time_us,
                device,
                grant.number,
                Side.CLIENT if grant.data is None else Side.SERVER,
                block.attempts,
                failed,
                block.data_bytes,
                tuple(each.name if isinstance(each, Signal) else each for each in block.ends),
                block.has_status,
            )
        )

    def _spans_ms(self, stretch: range) -> tuple[Span, ...]:
        downlink = self._carrier.downlink
        runs = downlink.free_runs(stretch)
        return tuple((downlink.time_ms(run[0]), downlink.time_ms(run[-1]) + 1) for run in runs)
