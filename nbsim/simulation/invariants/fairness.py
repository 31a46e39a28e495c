"""Nobody starves: a connected device with packets waiting is not passed over without end.

The measure is turns, not time, since a full cell may be slow and still fair.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from nbsim.core.clock import US_PER_MS
from nbsim.core.steps import Side
from nbsim.core.trace import PacketEvent, RadioState, StateEvent, Transmission
from nbsim.simulation.invariants.evidence import Evidence, Violation, start_ms

_MOST_ROUNDS = 50  # assumption: far more than any scheduler that takes turns will skip


@dataclass(slots=True)
class _Peers:
    """The devices of one level on one carrier."""

    connected: set[int] = field(default_factory=set)
    rounds: float = 0
    """Grows by 1 when there have been as many grants as connected devices."""


def check_fairness(evidence: Evidence) -> Iterator[Violation]:
    carriers = {device: each.carrier for each in evidence.transmissions for device in each.devices}
    groups: dict[tuple[int, str | None], _Peers] = defaultdict(_Peers)
    peers = {
        device: groups[carrier, evidence.coverage[device]] for device, carrier in carriers.items()
    }
    waiting: Counter[int] = Counter()  # downlink packets only: the cell may not know of the others
    since: dict[int, float] = {}

    def passed_over(device: int, time_ms: float) -> Iterator[Violation]:
        """Ends a device's wait."""
        rounds = peers[device].rounds - since.get(device, 0)
        since[device] = peers[device].rounds
        if waiting[device] and device in peers[device].connected and rounds > _MOST_ROUNDS:
            problem = f"device {device} had packets waiting while the others got {rounds:.0f} turns"
            yield Violation(time_ms, "fairness", problem)

    for event in evidence.record.trace:
        if isinstance(event, Transmission) and event.channel in ("NPDCCH", "NPRACH"):
            for device in event.devices:
                yield from passed_over(device, start_ms(event))
            group = peers[event.devices[0]]
            group.rounds += (event.purpose == "data") / max(1, len(group.connected))
        elif isinstance(event, StateEvent) and event.device in peers:
            yield from passed_over(event.device, event.time_us / US_PER_MS)
            peers[event.device].connected.discard(event.device)
            if event.state is RadioState.CONNECTED:
                peers[event.device].connected.add(event.device)
        elif isinstance(event, PacketEvent) and event.sender is Side.SERVER:
            if not waiting[event.device] and event.device in peers:
                since[event.device] = peers[event.device].rounds
            waiting[event.device] += 1 if event.what == "sent" else -1
