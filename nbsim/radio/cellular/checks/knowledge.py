"""The eNB acts only on what can have reached it, and only towards a UE that is listening."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from nbsim.core.clock import NEVER_MS, US_PER_MS
from nbsim.core.link import Packet
from nbsim.core.steps import Side
from nbsim.core.trace import Event, PacketEvent, TracedConnection
from nbsim.radio.cellular.checks.evidence import Evidence, blame
from nbsim.radio.cellular.events import BlockEvent, RrcState, StateEvent, Transmission
from nbsim.radio.cellular.settings import ConnectedDrx
from nbsim.radio.technology import Violation

_AFTER_UPLINK_MS = 3  # TS 36.213 16.6


def check_carriage(evidence: Evidence) -> Iterator[Violation]:
    """A packet crosses the backhaul and the air, one after the other, and then it has arrived."""
    for connection in evidence.connections:
        for time_us, problem in _carriage_problems(evidence, connection):
            problem = f"device {connection.wake.device}: {problem}"
            yield Violation(time_us / US_PER_MS, "delivery", problem)


def _carriage_problems(
    evidence: Evidence, connection: TracedConnection
) -> Iterator[tuple[int, str]]:
    backhaul_us = round(evidence.cell.backhaul_ms * US_PER_MS)
    decoded: dict[Packet, BlockEvent] = {}
    spare_bytes: Counter[Side] = Counter()  # carried by decoded blocks, and claimed by no packet
    for event in connection.events:
        if isinstance(event, BlockEvent) and not event.failed:
            spare_bytes[event.sender] += event.data_bytes
            for sdu in event.ends:
                if isinstance(sdu, Packet) and decoded.setdefault(sdu, event) is not event:
                    yield event.time_us, f"a packet of the {event.sender} is decoded twice"
        elif isinstance(event, PacketEvent) and event.what == "arrived":
            packet, block = event.packet, decoded.get(event.packet)
            name = f"a packet of {packet.size_bytes} bytes from the {event.sender}"
            spare_bytes[event.sender] -= packet.size_bytes + evidence.packet_header_bytes
            if block is None or spare_bytes[event.sender] < 0:
                spare_bytes[event.sender] = max(0, spare_bytes[event.sender])
                yield event.time_us, f"{name} arrives before decoded blocks have carried all of it"
                continue
            granted_us = min(each.time_us for each in evidence.grants[block.grant])
            crossed_us = granted_us - connection.sent_us.get(packet, 0)
            flown_us = event.time_us - block.time_us
            if event.sender is Side.CLIENT:
                crossed_us, flown_us = flown_us, block.time_us - connection.sent_us.get(packet, 0)
            if 2 * flown_us < evidence.cell.round_trip_ms * US_PER_MS:
                yield event.time_us, f"{name} is quicker than light"
            if crossed_us < backhaul_us:
                yield event.time_us, f"{name} spends less than {backhaul_us} us in the backhaul"


@dataclass
class _Buffers:
    """What each side has yet to get across, as the trace shows it."""

    packets: dict[Side, dict[Packet, int]] = field(default_factory=lambda: {s: {} for s in Side})
    """Each with the time at which it was sent."""
    owing_status: dict[Side, int] = field(default_factory=dict)
    """Each with the last grant whose block was filled before the poll."""
    last_grant: int = -1
    failed_blocks: Counter[Side] = field(default_factory=Counter)
    unanswered: int = 0
    """The messages of RRC procedures that have yet to arrive."""

    def take(self, event: Event) -> None:
        if isinstance(event, StateEvent) and event.state is RrcState.ACCESS:
            self.unanswered = self.unanswered or 1
        elif isinstance(event, StateEvent) and event.state is RrcState.CHANGING_CELL:
            self.unanswered += 2  # its two messages may arrive in either order
        elif isinstance(event, PacketEvent) and event.what == "sent":
            self.packets[event.sender][event.packet] = event.time_us
        elif isinstance(event, PacketEvent):
            self.packets[event.sender].pop(event.packet, None)
        elif isinstance(event, BlockEvent):
            self._take_block(event)
        elif isinstance(event, Transmission):
            self.last_grant = event.grant

    def is_loaded(self, side: Side) -> bool:
        return bool(self.packets[side]) or self.has_own_business(side)

    def has_own_business(self, side: Side) -> bool:
        """Whether RRC, RLC or HARQ have something to send."""
        return self.unanswered > 0 or side in self.owing_status or self.failed_blocks[side] > 0

    def _take_block(self, block: BlockEvent) -> None:
        self.failed_blocks[block.sender] += block.failed - (block.attempt > 1)
        is_fresh = block.attempt == 1 and block.grant > self.owing_status.get(block.sender, -1)
        if block.has_status and is_fresh:
            self.owing_status.pop(block.sender, None)
        if block.failed:
            return
        if block.polls:
            is_uplink = block.sender is Side.CLIENT
            self.owing_status[block.sender.peer] = self.last_grant if is_uplink else -1
        for sdu in block.ends:
            if isinstance(sdu, Packet):
                self.packets[block.sender].pop(sdu, None)
            elif sdu.name.endswith(("Complete", "Command", "Re-establishment")):
                self.unanswered -= 1


def check_uplink_grants(evidence: Evidence) -> Iterator[Violation]:
    """A grant answers Msg3, a poll, a failed block, or a BSR of a UE that had more to send."""
    for connection in evidence.connections:
        buffers, has_reason = _Buffers(), False
        for event in connection.events:
            buffers.take(event)
            if isinstance(event, BlockEvent) and event.sender is Side.CLIENT:
                has_reason = buffers.is_loaded(Side.CLIENT)
            elif isinstance(event, BlockEvent):
                has_reason |= buffers.has_own_business(Side.CLIENT)
            elif isinstance(event, Transmission) and event.kind in ("PUSCH", "PUCCH"):
                has_reason |= event.purpose == "access"
                if event.block and not has_reason:
                    yield blame("grant", event, "is granted with no scheduling request or BSR")


def check_drx(evidence: Evidence) -> Iterator[Violation]:
    """A UE that dozes gets no DCI before its next on-duration, unless it has woken to send."""
    if drx := evidence.cell.connected_drx:
        for connection in evidence.connections:
            yield from _check_dozes(evidence, drx, connection)


def _check_dozes(
    evidence: Evidence, drx: ConnectedDrx, connection: TracedConnection
) -> Iterator[Violation]:
    backhaul_us = round(evidence.cell.backhaul_ms * US_PER_MS)
    buffers, dozes_from_us, release_us = _Buffers(), 0, []
    for event in connection.events:
        buffers.take(event)
        if isinstance(event, StateEvent):
            is_due = event.state is RrcState.RELEASING
            release_us = [event.time_us + evidence.cell.release_delay_ms * US_PER_MS] * is_due
        if isinstance(event, PacketEvent) and (event.what, event.sender) == ("lost", Side.CLIENT):
            dozes_from_us = NEVER_MS * US_PER_MS  # its scheduling request is still pending
        if not isinstance(event, Transmission):
            continue
        is_dci = event.kind == "PDCCH" and event.purpose == "data"
        if is_dci and not (buffers.is_loaded(Side.CLIENT) or buffers.has_own_business(Side.SERVER)):
            at_enb_us = [each + backhaul_us for each in buffers.packets[Side.SERVER].values()]
            due_us = min(at_enb_us + release_us, default=0)
            if dozes_from_us < due_us and event.time_us < _on_duration_us(drx, due_us):
                yield blame("drx", event, "comes while the device dozes")
        if not event.is_downlink:
            dozes_from_us = (event.end_ms + _AFTER_UPLINK_MS + drx.inactivity_ms) * US_PER_MS


def _on_duration_us(drx: ConnectedDrx, time_us: int) -> int:
    """The first instant from then on that lies in one."""
    cycles, phase_us = divmod(time_us, drx.cycle_ms * US_PER_MS)
    return time_us if phase_us < drx.on_ms * US_PER_MS else (cycles + 1) * drx.cycle_ms * US_PER_MS
