"""Whether a point meets the scenario's limits, and if not, why."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from nbsim.study.columns import Columns
from nbsim.study.manifest import Json
from nbsim.study.statistics import reached_by

LIFE_LIMITS = ("battery_years", "monthly_bytes")
_QUALIFIERS = ("deadline_share", "deadline_from")
_NEEDS = {
    "battery_years": "devices.battery_wh, application.interval_s and a cell",
    "monthly_bytes": "application.interval_s",
}


@dataclass(frozen=True)
class Evidence:
    """What a limit is judged on. Background groups are left out."""

    limits: Json
    sizes: Json
    """Each group's handshake, by the group's name."""
    connections: Columns


@dataclass(frozen=True)
class Judgement:
    is_met: bool | None
    """None if that cannot be known."""
    reason: str
    """What to say unless it is met."""
    shortfall: float = 1
    """How far off a miss is, from 0 to 1."""

    def about(self, whom: str) -> "Judgement":
        return replace(self, reason=f"{whom}: {self.reason}") if whom else self


def limits_set(limits: Json) -> list[str]:
    return [key for key, value in limits.items() if value and key not in _QUALIFIERS]


def verdict(evidence: Evidence) -> Json:
    """A limit that cannot be judged leaves `passes` unknown, never true."""
    worst = {key: min(_JUDGES[key](evidence), key=_gravity) for key in limits_set(evidence.limits)}
    unmet = {key: each for key, each in worst.items() if not each.is_met}
    misses = [
        {"limit": key, "shortfall": None if each.is_met is None else each.shortfall}
        for key, each in unmet.items()
    ]
    reasons = [each.reason for each in unmet.values()]
    return {"passes": passes(misses), "reasons": reasons, "unmet_limits": misses}


def passes(unmet_limits: list[Json]) -> bool | None:
    if not unmet_limits:
        return True
    return None if all(miss["shortfall"] is None for miss in unmet_limits) else False


def _gravity(judgement: Judgement) -> tuple[int, float]:
    return [False, None, True].index(judgement.is_met), -judgement.shortfall


def _unknown(what: str, cause: str) -> Judgement:
    return Judgement(None, f"{what} cannot be judged: {cause}.")


def _at_most(value: float, most: float, reason: str) -> Judgement:
    return Judgement(bool(value <= most), reason, float(1 - most / value) if value else 0)


def _if_fully_timed(what: str, evidence: Evidence) -> Iterator[Judgement]:
    """Computing that has no figure takes no time here, so only a miss is certain."""
    if any(sizes["computing"]["lacks_time_figure"] for sizes in evidence.sizes.values()):
        yield _unknown(what, "it seems met, but some computing has no figure and is left out")


def _deadline(evidence: Evidence) -> Iterator[Judgement]:
    limits = evidence.limits
    times_s = evidence.connections.deadline_times_s(limits["deadline_from"])
    if not (started := len(times_s)):
        yield _unknown("The deadline", "no handshake is counted")
        return
    if np.isnan(times_s).any() and not np.isfinite(times_s).any():
        yield _unknown("The deadline", "this handshake has no accept_s")
        return
    count, failed = int((times_s <= limits["deadline_s"]).sum()), int(np.isinf(times_s).sum())
    reason = (
        f"{count:,} of {started:,} handshakes meet the deadline of {limits['deadline_s']:g} s, "
        f"and {limits['deadline_share'] * 100:g} % must."
    )
    needed_s = reached_by(limits["deadline_share"], times_s)
    if np.isfinite(needed_s):
        reason += f" That many need {needed_s:,.2f} s."
    yield _at_most(needed_s, limits["deadline_s"], reason + (f" {failed:,} failed." * bool(failed)))
    yield from _if_fully_timed("The deadline", evidence)


def _battery(cohort: Columns, least_years: float) -> Judgement:
    # Reports drain one battery, so it is the drain that is averaged.
    years = 1 / float(np.mean(1 / cohort["battery_years"]))
    reason = f"The battery lasts {years:.2f} years, and must last {least_years:g}."
    return _at_most(least_years, years, reason)


def _data_plan(cohort: Columns, most_bytes: float) -> Judgement:
    used_bytes = float(np.mean(cohort["monthly_bytes"]))
    reason = f"A device uses {used_bytes:,.0f} bytes a month, and the plan has {most_bytes:,}."
    return _at_most(used_bytes, most_bytes, reason)


def _life(
    key: str, what: str, judge: Callable[[Columns, float], Judgement], evidence: Evidence
) -> Iterator[Judgement]:
    """Each group at each coverage level, so that the easy devices do not hide the hard ones."""
    cohorts = evidence.connections.cohorts()
    if not cohorts:
        yield _unknown(what, "no connection is counted")
    for name, cohort in cohorts.items():
        whom, started, done = name * (len(cohorts) > 1), len(cohort.runs), cohort.finished.sum()
        if np.isnan(cohort[key]).any():
            yield _unknown(what, f"it needs {_NEEDS[key]}").about(whom)
        else:
            yield judge(cohort, evidence.limits[key]).about(whom)
        # A device that fails to report may well save energy and bytes.
        if done / started < evidence.limits["deadline_share"]:
            reason = f"{what} is not met by a device that fails: {done:,} of {started:,} finish."
            yield Judgement(False, reason, 1 - done / started).about(whom)
    if key == "battery_years":
        yield from _if_fully_timed(what, evidence)


def _buffer(what: str, sizes: Json, limits: Json) -> Judgement:
    size_bytes, buffer_bytes = sizes[f"largest_{what}_bytes"], limits[f"{what}_buffer_bytes"]
    if size_bytes is None:
        return _unknown(f"The {what} buffer", f"the {what}s' sizes are not known")
    reason = f"A {what} of {size_bytes} bytes does not fit the buffer of {buffer_bytes} bytes."
    return _at_most(size_bytes, buffer_bytes, reason)


def _memory(what: str, sizes: Json, limits: Json) -> Judgement:
    key, computing = f"{what.lower()}_bytes", sizes["computing"]
    if computing[key] is None:
        names = ", ".join(computing[f"without_{what.lower()}_figure"])
        return _unknown(f"The {what} size", f"there is no figure for {names or 'this handshake'}")
    reason = (
        f"The algorithms need {computing[key]:,} bytes of {what}, and may have {limits[key]:,}."
    )
    return _at_most(computing[key], limits[key], reason)


def _nist_level(sizes: Json, limits: Json) -> Judgement:
    level, least = sizes["security"]["nist_level"], limits["nist_level"]
    if level is None:
        return _unknown("The NIST level", "no known public-key algorithm decides it")
    has = f"has NIST level {level}" if level else "is classical, with no NIST level"
    return _at_most(least, level, f"The weakest algorithm {has}; {least} is needed.")


def _forward_secrecy(sizes: Json, _limits: Json) -> Judgement:
    if sizes["security"]["forward_secrecy"] is None:
        return _unknown("Forward secrecy", "the algorithms are not known")
    return Judgement(sizes["security"]["forward_secrecy"], "The handshake has no forward secrecy.")


def _quantum_safe(sizes: Json, limits: Json) -> Judgement:
    parts = ["key_exchange", *(["authentication"] if limits["quantum_safe"] == "all" else [])]
    safe = {part.replace("_", " "): sizes["security"][f"quantum_safe_{part}"] for part in parts}
    if broken := [part for part in safe if safe[part] is False]:
        reason = f"A quantum computer breaks the {' and the '.join(broken)}."
        return Judgement(False, reason, len(broken) / len(parts))
    if None in safe.values():
        return _unknown("Quantum resistance", "the algorithms are not known")
    return Judgement(True, "")


Judge = Callable[[Evidence], Iterator[Judgement]]


def _each_group(judge: Callable[[Json, Json], Judgement]) -> Judge:
    return lambda evidence: (
        judge(sizes, evidence.limits).about(name * (len(evidence.sizes) > 1))
        for name, sizes in evidence.sizes.items()
    )


_JUDGES: dict[str, Judge] = {
    "deadline_s": _deadline,
    "record_buffer_bytes": _each_group(partial(_buffer, "record")),
    "flight_buffer_bytes": _each_group(partial(_buffer, "flight")),
    "ram_bytes": _each_group(partial(_memory, "RAM")),
    "code_bytes": _each_group(partial(_memory, "code")),
    "battery_years": partial(_life, "battery_years", "The battery's life", _battery),
    "monthly_bytes": partial(_life, "monthly_bytes", "The data plan", _data_plan),
    "nist_level": _each_group(_nist_level),
    "forward_secrecy": _each_group(_forward_secrecy),
    "quantum_safe": _each_group(_quantum_safe),
}
