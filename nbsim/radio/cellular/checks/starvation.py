"""Nobody starves: a device with something waiting for it is not passed over without end.

The measure is turns, not time, since a full cell may be slow and still fair. Only the downlink
counts, because the cell may not know what waits at the device.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from nbsim.core.clock import US_PER_MS
from nbsim.core.steps import Side
from nbsim.core.trace import PacketEvent
from nbsim.radio.cellular.checks.evidence import Evidence
from nbsim.radio.cellular.events import BlockEvent, RrcState, StateEvent, Transmission
from nbsim.radio.technology import Violation

_MOST_TURNS = 50  # assumption: far more than any scheduler that takes turns will skip


@dataclass(slots=True)
class _Peers:
    """The devices of one level on one carrier."""

    connected: set[int] = field(default_factory=set)
    turns: float = 0
    """Grows by 1 when there have been as many grants as connected devices."""
    out_of_reach: list[tuple[float, "_Device"]] = field(default_factory=list)
    """Until when a packet may be in the backhaul, or its device dozing. No turn is missed."""


@dataclass(slots=True)
class _Device:
    number: int
    peers: _Peers
    packets_waiting: int = 0
    grants_ahead: int = 0
    waits_since_turn: float = 0

    def end_wait(self, time_ms: float, by_grant: bool = False) -> Iterator[Violation]:
        missed = self.peers.turns - self.waits_since_turn
        self.waits_since_turn = self.peers.turns
        # During access, only the grant shows that Msg3 had arrived and RRC Setup was waiting.
        was_due = self.packets_waiting if self.number in self.peers.connected else by_grant
        if was_due and not self.grants_ahead and missed > _MOST_TURNS:
            problem = f"device {self.number} waited while each of the others got {missed:.0f} turns"
            yield Violation(time_ms, "starvation", problem)


def check_starvation(evidence: Evidence) -> Iterator[Violation]:
    peers: dict[tuple[int, int], _Peers] = defaultdict(_Peers)
    devices = {number: _Device(number, _Peers()) for number in evidence.modems}
    drx = evidence.cell.connected_drx
    reach_ms = evidence.cell.backhaul_ms + (drx.cycle_ms if drx else 0)
    for event in evidence.run.trace:
        if isinstance(event, Transmission):
            for number in event.devices:
                device = devices[number]
                if event.kind == "PRACH" and number not in device.peers.connected:
                    # Its preambles show its level, which may have moved up.
                    device.peers = peers[event.carrier, id(evidence.level(event))]
                    device.waits_since_turn = device.peers.turns
                yield from _take_transmission(device, event)
        elif isinstance(event, StateEvent | BlockEvent | PacketEvent):
            yield from _take_event(devices[event.device], event, reach_ms)


def _take_transmission(device: _Device, transmission: Transmission) -> Iterator[Violation]:
    is_grant = transmission.kind == "PDCCH" and transmission.purpose == "data"
    yield from device.end_wait(transmission.start_ms, by_grant=is_grant)
    if is_grant:
        device.grants_ahead += 1
        peers = device.peers
        peers.turns += 1 / max(1, len(peers.connected))
        peers.out_of_reach = [
            each for each in peers.out_of_reach if transmission.start_ms < each[0]
        ]
        for _, other in peers.out_of_reach:
            other.waits_since_turn = other.peers.turns  # it may have changed its level


def _take_event(
    device: _Device, event: StateEvent | BlockEvent | PacketEvent, reach_ms: float
) -> Iterator[Violation]:
    if isinstance(event, StateEvent) and event.state in (RrcState.RELEASING, RrcState.RELEASED):
        return
    if isinstance(event, PacketEvent):
        if not device.packets_waiting and device.number in device.peers.connected:
            device.waits_since_turn = device.peers.turns
            device.peers.out_of_reach.append((event.time_us / US_PER_MS + reach_ms, device))
        if event.sender is Side.SERVER:
            device.packets_waiting += 1 if event.what == "sent" else -1
        return
    yield from device.end_wait(event.time_us / US_PER_MS)
    if isinstance(event, BlockEvent):
        device.grants_ahead -= 1
    elif event.state is RrcState.CONNECTED:
        device.peers.connected.add(device.number)
    else:
        device.peers.connected.discard(device.number)
        if event.state is RrcState.ASLEEP:
            device.packets_waiting = 0
