"""No subframe or subcarrier is booked twice, or taken from broadcast or random access."""

from collections.abc import Iterator

from nbsim.radio.cellular.checks.air import clashes
from nbsim.radio.cellular.checks.evidence import CellEvidence, blame
from nbsim.radio.cellular.events import Transmission
from nbsim.radio.nbiot.checks.frame import (
    gap_of,
    kept_for_preambles,
    preamble_ms,
    tones_of,
    usable_subframes,
    valid_subframes,
)
from nbsim.radio.nbiot.settings import NbIotSettings
from nbsim.radio.technology import Violation

_WHOLE_DOWNLINK = (-1,)  # beside the uplink's tones 0 to 47, one more thing to book


def check_bookings(evidence: CellEvidence[NbIotSettings]) -> Iterator[Violation]:
    yield from clashes(
        evidence, lambda each: _WHOLE_DOWNLINK if each.is_downlink else tones_of(each)
    )
    for transmission in evidence.transmissions:
        if transmission.is_downlink:
            problems = _downlink_problems(evidence, transmission)
        elif transmission.channel == "NPRACH":
            problems = _preamble_problems(evidence, transmission)
        else:
            problems = _uplink_problems(evidence, transmission)
        yield from (blame("booking", transmission, problem) for problem in problems)


def _downlink_problems(
    evidence: CellEvidence[NbIotSettings], transmission: Transmission
) -> Iterator[str]:
    carrier, airtime_ms = transmission.carrier, transmission.airtime_ms
    valid = sum(valid_subframes(carrier, *span) for span in transmission.spans_ms)
    gap = gap_of(evidence.cell, evidence.search_space(transmission))
    stretch = usable_subframes(carrier, gap, transmission.start_ms, transmission.end_ms)
    edges_ms = (transmission.start_ms, transmission.end_ms - 1)
    if not all(valid_subframes(carrier, edge_ms, edge_ms + 1) for edge_ms in edges_ms):
        yield "starts or ends in a subframe that belongs to broadcast"
    elif valid != airtime_ms:
        yield f"needs {airtime_ms} subframes, but broadcast leaves it {valid}"
    elif valid != sum(usable_subframes(carrier, gap, *span) for span in transmission.spans_ms):
        yield "goes on during a downlink gap"
    elif stretch != valid and not evidence.cell.books_ahead:
        yield "is in pieces, which only a cell that books ahead allows"


def _preamble_problems(
    evidence: CellEvidence[NbIotSettings], preamble: Transmission
) -> Iterator[str]:
    resource = evidence.level(preamble).access
    if (preamble.start_ms - resource.start_ms) % resource.period_ms:
        yield "does not start at an access occasion of its level"
    if preamble.end_ms - preamble.start_ms != preamble_ms(resource):
        yield f"does not last the {preamble_ms(resource)} ms of its level"
    if not 0 <= tones_of(preamble).start - resource.first_tone < resource.preambles:
        yield "is outside the tones that its level has for preambles"


def _uplink_problems(
    evidence: CellEvidence[NbIotSettings], transmission: Transmission
) -> Iterator[str]:
    tones, spans_ms = tones_of(transmission), transmission.spans_ms
    if tones.start < 0 or tones.stop > 48 or tones.start % len(tones):
        yield f"cannot have {transmission.tones:g} tones from {transmission.subcarrier:g} upwards"
    booked_ms = sum(until_ms - from_ms for from_ms, until_ms in spans_ms)
    if booked_ms != transmission.airtime_ms:
        yield f"needs {transmission.airtime_ms} ms, but has {booked_ms}"
    if any(kept_for_preambles(evidence.cell, tones, span) for span in spans_ms):
        yield "takes tones that are kept for preambles"
