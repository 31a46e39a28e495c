"""Whether a point meets the scenario's limits, and if not, why."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from nbsim.study.columns import Columns
from nbsim.study.manifest import Json

_QUALIFIERS = ("deadline_share", "deadline_from")


@dataclass(frozen=True)
class Evidence:
    """What a limit is judged on."""

    limits: Json
    sizes: Json
    """Each group's handshake, by the group's name."""
    connections: Columns


Judgement = tuple[bool | None, str]
"""Whether a limit is met, or None if that is unknown; and what to say unless it is met."""


def _deadline(evidence: Evidence) -> Judgement:
    deadline_s, share = evidence.limits["deadline_s"], evidence.limits["deadline_share"]
    measure = "handshake_s" if evidence.limits["deadline_from"] == "wake" else "accept_s"
    times_s, _ = evidence.connections.of_finishers(measure)
    if not len(times_s) and evidence.connections.finished.any():
        return None, f"The deadline cannot be judged: this handshake has no {measure}."
    in_time, started = int((times_s <= deadline_s).sum()), len(evidence.connections.runs)
    return in_time / max(started, 1) >= share, (
        f"{in_time:,} of {started:,} handshakes meet the deadline of {deadline_s:g} s, "
        f"and {share * 100:g} % must."
    )


def _buffer(what: str, evidence: Evidence) -> Judgement:
    buffer_bytes = evidence.limits[f"{what}_buffer_bytes"]
    sizes_bytes = [each[f"largest_{what}_bytes"] for each in evidence.sizes.values()]
    largest_bytes = max(size or 0 for size in sizes_bytes)
    if largest_bytes <= buffer_bytes and None in sizes_bytes:
        return None, f"The {what} buffer cannot be judged: the {what}s' sizes are not known."
    reason = f"A {what} of {largest_bytes} bytes does not fit the buffer of {buffer_bytes} bytes."
    return largest_bytes <= buffer_bytes, reason


_JUDGES: dict[str, Callable[[Evidence], Judgement]] = {
    "deadline_s": _deadline,
    "record_buffer_bytes": partial(_buffer, "record"),
    "flight_buffer_bytes": partial(_buffer, "flight"),
}


def verdict(evidence: Evidence) -> Json:
    """`passes` and `reasons`. A limit that cannot be judged leaves `passes` unknown, not true."""
    judgements = [
        _JUDGES[key](evidence) if key in _JUDGES else (None, f"There is no figure for {key}.")
        for key in limits_set(evidence.limits)
    ]
    outcomes = {is_met for is_met, _ in judgements}
    return {
        "passes": False if False in outcomes else None if None in outcomes else True,
        "reasons": [reason for is_met, reason in judgements if not is_met],
    }


def limits_set(limits: Json) -> list[str]:
    return [key for key, value in limits.items() if value and key not in _QUALIFIERS]
