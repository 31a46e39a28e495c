"""The blocks of one device: what waits, what the cell knows of it, and HARQ."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from nbsim.core.clock import US_PER_MS, Clock
from nbsim.core.link import LinkUsage, Packet
from nbsim.core.steps import Side
from nbsim.core.trace import BlockFormat
from nbsim.radio.adaptation import Channel, Radio, RadioLink
from nbsim.radio.carrier import UPLINK_TO_CONTROL_MS, Grant, UplinkOptions
from nbsim.radio.meter import Meter
from nbsim.radio.recorder import Recorder
from nbsim.radio.rlc import (
    BLOCK_HEADER_BYTES,
    BUFFER_REPORT_BYTES,
    STATUS_BYTES,
    Bearer,
    Block,
    Signal,
)
from nbsim.radio.settings import CellSettings

DECODING_MS = 2  # assumption: within the least gap that the standard allows
_COMBINED_ATTEMPTS = 4  # assumption: after these, RLC takes over and HARQ starts afresh
_MOST_ATTEMPTS = 16  # assumption: then the radio link has failed (TS 36.331 5.3.11.3)
_UPLINK_OVERHEAD_BYTES = BLOCK_HEADER_BYTES + BUFFER_REPORT_BYTES


class MacUser(Protocol):
    def deliver(self, sender: Side, item: Packet | Signal) -> None: ...

    def uplink_granted(self) -> None: ...

    def block_ended(self) -> None: ...

    def fail(self, cause: str) -> None: ...


@dataclass(frozen=True, slots=True)
class Profile:
    """What all devices with one radio share."""

    radio: Radio
    link: RadioLink
    access_link: RadioLink
    """The same with the sturdier formats of random access."""
    control_subframes: int
    control_error_rate: float
    preamble_miss_rate: float
    is_flawless: bool
    """Errors are too rare to be worth a random number."""


class Mac:
    def __init__(
        self,
        device: int,
        clock: Clock,
        cell: CellSettings,
        profile: Profile,
        luck: Callable[[], float],
        usage: LinkUsage,
        recorder: Recorder | None,
        user: MacUser,
    ) -> None:
        self.device = device
        self.profile = profile
        self.luck = luck
        self.usage = usage
        self.meter = Meter(cell, profile.radio)
        self._clock = clock
        self._cell = cell
        self._recorder = recorder
        self._user = user
        self.downlink = Bearer(cell.status_reports == "every_block")
        self.uplink = Bearer(cell.status_reports == "every_block")
        self.free_ms = 0
        """The earliest start of its next control message."""
        self.second_free_ms = 0
        """The same for a second HARQ process."""
        self.away_from_ms = 0
        """It cannot be scheduled from then on: it is idle, or sends a preamble."""
        self.uplink_bytes = 0
        """The cell's idea of what waits at the device and has no grant yet."""
        self._granted_bytes = 0
        self._grants_ahead = 0
        self.prefers_downlink = True
        """The directions take turns."""

    @property
    def coupling_loss_db(self) -> float:
        return self.profile.radio.coupling_loss_db

    @property
    def downlink_bytes(self) -> int:
        return self.downlink.queued_bytes

    @property
    def served_blocks(self) -> int:
        return self.usage.blocks

    @property
    def needs_to_ask(self) -> bool:
        """Data wait, and no grant is coming in which the device could say so."""
        is_expected = self.uplink_bytes or self._grants_ahead or self.uplink.failed
        return self.uplink.queued_bytes > 0 and not is_expected

    def wants_downlink(self) -> bool:
        downlink = self.downlink
        return downlink.queued_bytes > 0 or downlink.owes_status or len(downlink.failed) > 0

    def wants_uplink(self) -> bool:
        """As far as the cell knows."""
        return self.uplink_bytes > 0 or len(self.uplink.failed) > 0

    def downlink_format(self) -> BlockFormat:
        if self.downlink.failed:
            return self.downlink.failed[0].format
        return self.profile.link.downlink.format_for(self.downlink.demand_bytes)

    def uplink_options(self) -> UplinkOptions:
        if self.uplink.failed:
            return [(self.uplink.failed[0].format, each) for each in self._cell.uplink_delays_ms]
        return self.profile.link.uplink_options(self.uplink_bytes + _UPLINK_OVERHEAD_BYTES)

    def report_buffer(self) -> None:
        waiting_bytes = self.uplink.queued_bytes + STATUS_BYTES * self.uplink.owes_status
        self.uplink_bytes = max(0, waiting_bytes - self._granted_bytes)

    def suspend(self) -> None:
        self.away_from_ms = self.uplink_bytes = 0
        self.uplink.owes_status = self.downlink.owes_status = False

    def take_grant(self, grant: Grant) -> None:
        assert grant.burst is not None
        self.free_ms = self.second_free_ms = grant.end_ms + UPLINK_TO_CONTROL_MS
        self.prefers_downlink = grant.data is None
        self.usage.blocks += 1
        self.meter.follow(grant, grant.burst)
        decoded_us = (grant.data_end_ms + DECODING_MS) * US_PER_MS
        if grant.data is None:
            self._expect_uplink(grant, decoded_us)
            return
        failed = self.downlink.failed
        block = failed.popleft() if failed else self.downlink.fill(grant.block, 0, decoded_us)
        self._clock.call_at(decoded_us, self._end_downlink, grant, block)

    def _expect_uplink(self, grant: Grant, decoded_us: int) -> None:
        again = self.uplink.failed.popleft() if self.uplink.failed else None
        room_bytes = 0 if again else grant.block.size_bits // 8 - _UPLINK_OVERHEAD_BYTES
        self.uplink_bytes = max(0, self.uplink_bytes - room_bytes)
        self._granted_bytes += room_bytes
        self._grants_ahead += 1
        self._user.uplink_granted()
        self._clock.call_at(decoded_us, self._end_uplink, grant, again, room_bytes)

    def _end_downlink(self, grant: Grant, block: Block) -> None:
        if self._decodes(grant, block, self.downlink, self.profile.link.downlink):
            if block.polls:
                self.uplink.owes_status = True
                self.uplink_bytes += STATUS_BYTES
            for item in self.downlink.take(block):
                self._user.deliver(Side.SERVER, item)
        self._user.block_ended()

    def _end_uplink(self, grant: Grant, block: Block | None, room_bytes: int) -> None:
        self._granted_bytes -= room_bytes
        self._grants_ahead -= 1
        if block is None:
            # Filled now, with what the device held when the grant reached it.
            granted_us = grant.control_end_ms * US_PER_MS
            block = self.uplink.fill(grant.block, BUFFER_REPORT_BYTES, granted_us)
        channel = self.profile.link.uplink_by_tones[grant.block.tones]
        if self._decodes(grant, block, self.uplink, channel):
            self.downlink.owes_status |= block.polls
            self.report_buffer()
            for item in self.uplink.take(block):
                self._user.deliver(Side.CLIENT, item)
        self._user.block_ended()

    def _decodes(self, grant: Grant, block: Block, bearer: Bearer, channel: Channel) -> bool:
        failed = False
        if not self.profile.is_flawless:
            error_rate = channel.error_rate(block.format, block.attempts % _COMBINED_ATTEMPTS + 1)
            failed = self.luck() > (1 - error_rate) * (1 - self.profile.control_error_rate)
        block.attempts += 1
        if self._recorder:
            self._recorder.block(self._clock.now_us, self.device, grant, block, failed)
        if failed:
            self.usage.block_errors += 1
            self.free_ms = self.second_free_ms  # the repeat belongs to this block's process
            bearer.failed.append(block)
            if block.attempts == _MOST_ATTEMPTS:
                self._user.fail("radio_link_failure")
        return not failed
