"""No device sends and receives at once, or follows more exchanges than it has HARQ processes."""

from collections import defaultdict
from collections.abc import Iterator

from nbsim.core.trace import Transmission
from nbsim.simulation.invariants.evidence import (
    Evidence,
    Violation,
    blame,
    end_ms,
    is_downlink,
    named,
    start_ms,
)

_GUARD_MS = 1  # on each side of an uplink transmission, TS 36.211 6.2.5
# TS 36.213 16.6
_AFTER_UPLINK_MS = 3
_AFTER_DOWNLINK_MS = 12
_DEAF_BEFORE_BLOCK_MS = 2


def check_half_duplex(evidence: Evidence) -> Iterator[Violation]:
    for device, transmissions in evidence.on_air.items():
        yield from _overlaps(transmissions)
        yield from _early_controls(transmissions, evidence.groups[device].devices.harq_processes)


def _overlaps(transmissions: list[Transmission]) -> Iterator[Violation]:
    latest = transmissions[0]
    for each in transmissions[1:]:
        guard_ms = _GUARD_MS if is_downlink(each) != is_downlink(latest) else 0
        if start_ms(each) < end_ms(latest):
            yield blame("half duplex", each, f"starts while {named(latest)} is on the air")
        elif start_ms(each) < end_ms(latest) + guard_ms:
            yield blame("half duplex", each, f"leaves no time to switch after {named(latest)}")
        latest = max(latest, each, key=end_ms)


def _early_controls(transmissions: list[Transmission], processes: int) -> Iterator[Violation]:
    exchanges: dict[int, list[Transmission]] = defaultdict(list)
    for each in transmissions:
        exchanges[each.exchange].append(each)
    busy: list[list[Transmission]] = []
    for exchange in exchanges.values():
        first = exchange[0]
        if first.channel == "NPRACH":
            if any(end_ms(each[-1]) > start_ms(first) for each in busy):
                yield blame("half duplex", first, "is sent in the middle of an exchange")
            continue
        busy = [each for each in busy if _free_ms(each[-1]) > start_ms(first)]
        if len(busy) >= processes:
            free_ms = min(_free_ms(each[-1]) for each in busy)
            yield blame("gap", first, f"comes while no HARQ process is free, before {free_ms} ms")
        elif busy and _is_deaf(busy[0], first):
            yield blame("gap", first, "ends less than 2 ms before the other process's block")
        busy = [*busy, exchange][-processes:]


def _free_ms(last: Transmission) -> int:
    return end_ms(last) + (_AFTER_DOWNLINK_MS if is_downlink(last) else _AFTER_UPLINK_MS)


def _is_deaf(other: list[Transmission], control: Transmission) -> bool:
    """A device stops listening shortly before a block, and until that exchange is over."""
    deaf_from_ms = min(start_ms(each) for each in other[1:] or other) - _DEAF_BEFORE_BLOCK_MS
    return end_ms(control) > deaf_from_ms and start_ms(control) < end_ms(other[-1])
