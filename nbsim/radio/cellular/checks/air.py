"""Rules that hold on any grid. Each radio says how its own is laid out."""

import csv
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from nbsim.config.models import DATA_FOLDER
from nbsim.core.clock import US_PER_MS
from nbsim.radio.cellular.checks.evidence import Evidence, blame, named
from nbsim.radio.cellular.events import BlockEvent, Span, Transmission
from nbsim.radio.technology import Violation

_GUARD_MS = 1  # on each side of an uplink transmission, TS 36.211 6.2.5
_LEAST_HEADER_BYTES = 2  # MAC and RLC


@cache
def table_bits(name: str) -> dict[tuple[int, int], int]:
    """The block sizes of a file in `models/tables/`, by row and column."""
    path = DATA_FOLDER / "models" / "tables" / f"{name.lower()}.csv"
    lines = (line for line in path.read_text("utf-8").splitlines() if not line.startswith("#"))
    return {
        (int(row["i_tbs"]), int(units)): int(bits)
        for row in csv.DictReader(lines)
        for units, bits in row.items()
        if units != "i_tbs"
    }


def clashes(
    evidence: Evidence, tones_of: Callable[[Transmission], Iterable[int]]
) -> Iterator[Violation]:
    """`tones_of` numbers what a transmission takes of its carrier."""
    spans = [(span, each) for each in evidence.transmissions for span in each.spans_ms]
    holders: dict[tuple[int, int], tuple[int, Transmission]] = {}  # by carrier and tone
    for (from_ms, until_ms), transmission in sorted(spans, key=lambda pair: pair[0]):
        if not 0 <= transmission.carrier < evidence.cell.carriers:
            yield blame("booking", transmission, "is on a carrier that the cell does not have")
        rival = None
        for tone in tones_of(transmission):
            place = transmission.carrier, tone
            held_until_ms, holder = holders.get(place, (from_ms, transmission))
            if held_until_ms > from_ms:
                rival = holder
            if until_ms > held_until_ms:
                holders[place] = until_ms, transmission
        if rival:
            problem = f"{named(transmission)} is booked on top of {named(rival)}"
            yield Violation(from_ms, "booking", problem)


def overlaps(transmissions: list[Transmission]) -> Iterator[Violation]:
    latest = transmissions[0]
    for each in transmissions[1:]:
        guard_ms = _GUARD_MS if each.is_downlink != latest.is_downlink else 0
        if each.start_ms < latest.end_ms:
            yield blame("half duplex", each, f"starts while {named(latest)} is on the air")
        elif each.start_ms < latest.end_ms + guard_ms:
            yield blame("half duplex", each, f"leaves no time to switch after {named(latest)}")
        latest = max(latest, each, key=lambda each: each.end_ms)


def responses(evidence: Evidence, window_ms: Callable[[Transmission], Span]) -> Iterator[Violation]:
    """A response answers a lone preamble, within its window (TS 36.321 5.1.4)."""
    unanswered: dict[int, Transmission] = {}
    access = (each for each in evidence.transmissions if each.purpose == "access")
    for each in sorted(access, key=lambda each: each.start_ms):
        if each.kind == "PRACH":
            unanswered.update(dict.fromkeys(each.devices, each))
        for device in each.devices if each.kind == "PDCCH" else ():
            preamble = unanswered.pop(device, None)
            if preamble is None or len(preamble.devices) > 1:
                yield blame("gap", each, "answers a preamble that was not sent, or that collided")
                continue
            opens_ms, closes_ms = window_ms(preamble)
            if each.start_ms < opens_ms or each.end_ms > closes_ms:
                problem = f"misses the response window, from {opens_ms} to {closes_ms} ms"
                yield blame("gap", each, problem)


def check_contents(evidence: Evidence) -> Iterator[Violation]:
    for event in evidence.events(BlockEvent):
        if problem := _contents_problem(event, evidence.grants.get(event.grant, [])):
            problem = f"a block of device {event.device} {problem}"
            yield Violation(event.time_us / US_PER_MS, "block", problem)


def _contents_problem(event: BlockEvent, grant: list[Transmission]) -> str | None:
    for each in grant:
        if each.block and event.device in each.devices:
            if event.time_us < each.end_ms * US_PER_MS:
                return f"is decoded before its transmission ends, at {each.end_ms} ms"
            if 8 * (event.data_bytes + _LEAST_HEADER_BYTES) > each.block.size_bits:
                return f"carries {event.data_bytes} bytes in {each.block.size_bits} bits"
            return None
    return "is decoded, but was never on the air"
