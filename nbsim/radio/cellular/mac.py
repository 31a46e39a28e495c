"""MAC (TS 36.321): turns a UE's grants into transport blocks, and tells the eNB what waits.

One object stands for both ends. The eNB sees its own buffer, but knows the UE's only from the
buffer status report (BSR) that each uplink block carries.
"""

from collections.abc import Callable
from itertools import islice
from typing import Final, Protocol

from nbsim.core.clock import US_PER_MS, Clock
from nbsim.core.link import Packet
from nbsim.core.steps import Side
from nbsim.core.trace import Trace
from nbsim.radio.cellular.events import BlockEvent
from nbsim.radio.cellular.grant import Grant
from nbsim.radio.cellular.harq import MAX_TRANSMISSIONS, HarqEntity
from nbsim.radio.cellular.link_adaptation import BlockFormat, FormatTable, Profile, UplinkOptions
from nbsim.radio.cellular.policies import Scheduler, WaitingDevice
from nbsim.radio.cellular.rlc import (
    BLOCK_HEADER_BYTES,
    STATUS_PDU_BYTES,
    RlcEntity,
    Sdu,
    TransportBlock,
)
from nbsim.radio.cellular.settings import CellularSettings
from nbsim.radio.cellular.ue import Ue

BSR_BYTES: Final = 2  # a short BSR with its subheader, 6.1.3.1
_UPLINK_OVERHEAD_BYTES: Final = BLOCK_HEADER_BYTES + BSR_BYTES
VISITS_PER_ROUND: Final = 64  # far more than a search space can serve; bounds the work in overload


class MacUser(Protocol):
    """What MAC tells RRC."""

    def deliver(self, sender: Side, sdu: Sdu) -> None: ...

    def drop(self, sender: Side, packet: Packet) -> None: ...

    def uplink_granted(self) -> None: ...

    def block_ended(self) -> None: ...

    def fail(self, cause: str) -> None: ...


class GrantQueue(Protocol):
    """The eNB's scheduler for one search space."""

    def offer(self, mac: "Mac") -> None:
        """Queues the UE, if the eNB knows of something that waits."""

    def withdraw(self, mac: "Mac") -> None: ...


def in_order(queue: dict[WaitingDevice, "Mac"], policy: Scheduler, now_ms: int) -> list["Mac"]:
    """Those that a round visits."""
    if type(policy) is Scheduler:  # round robin is the order of the queue
        return queue_head(queue)
    return [queue[view] for view in policy.order(list(islice(queue, VISITS_PER_ROUND)), now_ms)]


def queue_head(queue: dict[WaitingDevice, "Mac"]) -> list["Mac"]:
    macs = queue.values()
    return [*macs] if len(queue) <= VISITS_PER_ROUND else [*islice(macs, VISITS_PER_ROUND)]


class BufferStatus:
    """The eNB's estimate of the UE's buffer (5.4.5)."""

    __slots__ = ("_granted_bytes", "grants_ahead", "ungranted_bytes")

    def __init__(self) -> None:
        self.ungranted_bytes = 0
        self.grants_ahead = 0
        self._granted_bytes = 0

    def take_bsr(self, waiting_bytes: int) -> None:
        is_granted = waiting_bytes <= self._granted_bytes
        self.ungranted_bytes = 0 if is_granted else waiting_bytes - self._granted_bytes

    def expect_report(self) -> None:
        """After a request on PUCCH. Assumption: a UE that is polled gets this grant unasked."""
        self.ungranted_bytes += STATUS_PDU_BYTES

    def grant(self, room_bytes: int) -> None:
        self.ungranted_bytes -= room_bytes
        if self.ungranted_bytes < 0:
            self.ungranted_bytes = 0
        self._granted_bytes += room_bytes
        self.grants_ahead += 1

    def end_grant(self, room_bytes: int) -> None:
        self._granted_bytes -= room_bytes
        self.grants_ahead -= 1


class Mac:
    """Of one UE, at both ends."""

    def __init__(
        self,
        device: int,
        clock: Clock,
        cell: CellularSettings,
        profile: Profile,
        rng: Callable[[], float],
        trace: Trace,
        queue: GrantQueue,
        user: MacUser,
    ) -> None:
        self._clock = clock
        self._trace = trace
        self._queue = queue
        self._user = user
        self._timing = profile.timing
        self._adaptation = profile.data
        self._discard_us = (cell.discard_timer_ms or 0) * US_PER_MS
        polls, is_control_plane = cell.status_reports == "every_block", cell.data_plane == "control"
        self.downlink = RlcEntity(polls, is_control_plane)
        self.uplink = RlcEntity(polls, is_control_plane)
        self.buffer_status = BufferStatus()
        self.harq = HarqEntity(profile, rng)
        self.ue = Ue(
            device, clock, profile, self.harq, cell.connected_drx, self.has_work, self.offer
        )
        self.view = WaitingView(self)
        self._prefers_downlink = True
        self.grants = 0
        self.block_errors = 0

    # What RRC asks for.

    def send_down(self, sdu: Sdu) -> None:
        is_listening = self.ue.reach()
        self._push(self.downlink, sdu)
        if is_listening:
            self._queue.offer(self)

    def send_up(self, sdu: Sdu) -> None:
        self.ue.wake()
        self._push(self.uplink, sdu)

    @property
    def needs_scheduling_request(self) -> bool:
        """Data wait, and no grant is coming in which the UE could say so (5.4.4)."""
        status = self.buffer_status
        is_expected = status.ungranted_bytes or status.grants_ahead or len(self.harq.failed_uplink)
        return self.uplink.buffered_bytes > 0 and not is_expected

    def take_bsr(self) -> None:
        """A BSR has reached the eNB, in an uplink block or in Msg3."""
        status_bytes = STATUS_PDU_BYTES if self.uplink.owes_status else 0
        self.buffer_status.take_bsr(self.uplink.buffered_bytes + status_bytes)

    def offer(self) -> None:
        self._queue.offer(self)

    def move_to(self, queue: GrantQueue) -> None:
        """The UE monitors another search space."""
        if queue is not self._queue:
            self._queue.withdraw(self)
            self._queue = queue
            queue.offer(self)

    def reset(self) -> None:
        """At a release (5.9). The buffers stay, for the next connection of the same exchange."""
        self.buffer_status.take_bsr(0)
        self.uplink.owes_status = self.downlink.owes_status = False

    # PDCP's discard timer (TS 36.323 5.4).

    def _push(self, rlc: RlcEntity, sdu: Sdu) -> None:
        now_us = self._clock.now_us
        rlc.push(sdu, now_us)
        if self._discard_us:
            sender = Side.CLIENT if rlc is self.uplink else Side.SERVER
            self._clock.call_at(now_us + self._discard_us, self._discard_now, sender)

    def _discard_now(self, sender: Side) -> None:
        """Not during an uplink grant: its block is filled at its end, and may take the packet."""
        if sender is Side.SERVER or not self.buffer_status.grants_ahead:
            self._discard(sender, self._clock.now_us)

    def _discard(self, sender: Side, at_us: int) -> None:
        rlc = self.uplink if sender is Side.CLIENT else self.downlink
        for packet in rlc.discard(at_us - self._discard_us):
            self._user.drop(sender, packet)

    # What the scheduler asks.

    def wants_downlink(self) -> bool:
        rlc = self.downlink
        return rlc.buffered_bytes > 0 or rlc.owes_status or len(self.harq.failed_downlink) > 0

    def wants_uplink(self) -> bool:
        """As far as the eNB knows."""
        return self.buffer_status.ungranted_bytes > 0 or len(self.harq.failed_uplink) > 0

    def has_work(self) -> bool:
        """Either of the two, spelt out, since no question is asked more often."""
        if self.downlink.buffered_bytes or self.buffer_status.ungranted_bytes:
            return True
        harq = self.harq
        return self.downlink.owes_status or bool(harq.failed_downlink or harq.failed_uplink)

    def has_downlink_turn(self) -> bool:
        """The directions alternate."""
        return (self._prefers_downlink or not self.wants_uplink()) and self.wants_downlink()

    def downlink_format(self) -> BlockFormat:
        if failed := self.harq.failed_downlink:
            return failed[0].format
        return self._adaptation.downlink.format_for(self.downlink.demand_bytes())

    def uplink_options(self) -> UplinkOptions:
        if failed := self.harq.failed_uplink:
            return [(failed[0].format, delay_ms) for delay_ms in self._adaptation.uplink_delays_ms]
        size_bytes = self.buffer_status.ungranted_bytes + _UPLINK_OVERHEAD_BYTES
        return self._adaptation.uplink_options(size_bytes)

    def take_grant(self, grant: Grant, overlaps: bool = False) -> None:
        """With `overlaps`, it is for a further HARQ process, beside one that is under way."""
        self.ue.follow(grant, overlaps)
        self._prefers_downlink = not grant.is_downlink
        self.grants += 1
        decoded_us = (grant.block_end_ms + self._timing.decoding_ms) * US_PER_MS
        if grant.is_downlink:
            failed = self.harq.failed_downlink
            block = failed.pop(0) if failed else self.downlink.fill(grant.format, 0, decoded_us)
            self._clock.call_at(decoded_us, self._end_downlink, grant, block)
        else:
            again = self.harq.failed_uplink.pop(0) if self.harq.failed_uplink else None
            room_bytes = 0 if again else grant.format.size_bits // 8 - _UPLINK_OVERHEAD_BYTES
            self.buffer_status.grant(room_bytes)
            self._user.uplink_granted()
            self._clock.call_at(decoded_us, self._end_uplink, grant, again, room_bytes)

    # When a block has been on the air.

    def _end_downlink(self, grant: Grant, block: TransportBlock) -> None:
        if self._decodes(grant, block, self._adaptation.downlink):
            if block.polls:
                self.uplink.owes_status = True
                self.buffer_status.expect_report()
            for sdu in self.downlink.reassemble(block):
                self._user.deliver(Side.SERVER, sdu)
        self._user.block_ended()

    def _end_uplink(self, grant: Grant, block: TransportBlock | None, room_bytes: int) -> None:
        self.buffer_status.end_grant(room_bytes)
        if block is None:
            # Filled only now, but with what the UE held when the DCI reached it.
            granted_us = (grant.dci_end_ms + self._timing.round_trip_ms) * US_PER_MS
            if self._discard_us:
                self._discard(Side.CLIENT, granted_us)
            block = self.uplink.fill(grant.format, BSR_BYTES, granted_us)
        if self._discard_us:
            self._discard_now(Side.CLIENT)
        if self._decodes(grant, block, self._adaptation.uplinks[grant.format.tones]):
            if block.polls:
                self.downlink.owes_status = True
            self.take_bsr()
            for sdu in self.uplink.reassemble(block):
                self._user.deliver(Side.CLIENT, sdu)
        self._user.block_ended()

    def _decodes(self, grant: Grant, block: TransportBlock, table: FormatTable) -> bool:
        is_decoded = self.harq.decodes(block, table, grant.dci_subframes)
        if self._trace is not None:
            self._trace.append(self._event(grant, block, table, failed=not is_decoded))
        if not is_decoded:
            self.block_errors += 1
            self.ue.await_retransmission()
            harq = self.harq
            (harq.failed_downlink if grant.is_downlink else harq.failed_uplink).append(block)
            if block.transmissions == MAX_TRANSMISSIONS:
                self._user.fail("radio_link_failure")
        return is_decoded

    def _event(
        self, grant: Grant, block: TransportBlock, table: FormatTable, failed: bool
    ) -> BlockEvent:
        return BlockEvent(
            self._clock.now_us,
            self.ue.number,
            grant.number,
            Side.SERVER if grant.is_downlink else Side.CLIENT,
            attempt=block.transmissions,
            failed=failed,
            data_bytes=block.data_bytes,
            header_bytes=block.header_bytes + (0 if grant.is_downlink else BSR_BYTES),
            sdu_header_bytes=sum(map(self.uplink.header_bytes, block.ends)),
            ends=tuple(block.ends),
            has_status=block.has_status,
            polls=block.polls,
            channel=table.channel,
        )


class WaitingView:
    """The `WaitingDevice` that a scheduling policy gets: it can read these, and change nothing."""

    __slots__ = ("__mac",)

    def __init__(self, mac: Mac) -> None:
        self.__mac = mac

    @property
    def device(self) -> int:
        return self.__mac.ue.number

    @property
    def coupling_loss_db(self) -> float:
        return self.__mac.ue.profile.data.downlink.channel.budget.coupling_loss_db

    @property
    def downlink_bytes(self) -> int:
        return self.__mac.downlink.buffered_bytes

    @property
    def uplink_bytes(self) -> int:
        return self.__mac.buffer_status.ungranted_bytes

    @property
    def served_blocks(self) -> int:
        return self.__mac.grants
