"""Whether a point meets the scenario's limits, and if not, why."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from nbsim.handshake.support import Support
from nbsim.scenario.limits import LimitsSettings
from nbsim.study.columns import Columns
from nbsim.study.manifest import Json
from nbsim.study.sizes import Sizes, SizesByGroup
from nbsim.study.statistics import reached_by

SUPPORT = "support"
"""What `advise` holds against a candidate beside the limits."""
LIFE_LIMITS = ("battery_years", "monthly_bytes")
DEVICE_LIMITS = ("deadline_s", *LIFE_LIMITS)
"""Those that each device of a fleet meets or misses by itself."""
_WORST_FIRST = (False, None, True)
_NEEDS = {
    "battery_years": "devices.battery_wh, application.interval_s and a cell",
    "monthly_bytes": "application.interval_s",
}


@dataclass(frozen=True)
class PointFacts:
    """What a limit is judged on. Background groups are left out."""

    limits: LimitsSettings
    sizes: SizesByGroup
    connections: Columns


@dataclass(frozen=True)
class Miss:
    """A limit that is not met, or that cannot be judged."""

    limit: str
    shortfall: float | None
    """How far off it is, from 0 to 1. None if it cannot be judged."""
    reason: str


@dataclass(frozen=True)
class Verdict:
    """A point against its limits. One that cannot be judged leaves `passes` unknown, never true."""

    misses: tuple[Miss, ...] = ()

    @property
    def passes(self) -> bool | None:
        return all_pass(None if miss.shortfall is None else False for miss in self.misses)

    @property
    def reasons(self) -> list[str]:
        return [miss.reason for miss in self.misses]


@dataclass(frozen=True)
class Judgement:
    """One limit, for one group or cohort."""

    is_met: bool | None
    """None if that cannot be known."""
    reason: str
    """What to say unless it is met."""
    shortfall: float = 1
    """How far off a miss is, from 0 to 1."""

    def about(self, whom: str) -> "Judgement":
        return replace(self, reason=f"{whom}: {self.reason}") if whom else self


def limits_set(limits: LimitsSettings) -> list[str]:
    return [key for key in _JUDGES if getattr(limits, key)]


def judge(facts: PointFacts) -> Verdict:
    misses = []
    for key in limits_set(facts.limits):
        worst = min(_JUDGES[key](facts, key), key=_gravity)
        if not worst.is_met:
            misses.append(
                Miss(key, None if worst.is_met is None else worst.shortfall, worst.reason)
            )
    return Verdict(tuple(misses))


def judge_devices(facts: PointFacts) -> dict[int, Json]:
    """Each device of a fleet, by its number: its figures, and the limits that it misses."""
    rows, limits = facts.connections, facts.limits
    times_s, is_timed = rows.timed(limits.deadline_from)
    figures = {
        "rsrp_dbm": rows.by_device(rows["rsrp_dbm"], rows.reports),
        "delivered_share": rows.by_device(rows.delivered, rows.reports),
        "in_time_share": rows.by_device(times_s <= (limits.deadline_s or 1e300), is_timed),
        **{key: rows.lives(key) for key in (*LIFE_LIMITS, "busiest_month_bytes")},
    }
    devices = {}
    for number in filter(None, figures["battery_years"]):
        own = {key: values.get(number, np.nan) for key, values in figures.items()}
        most_bytes = np.fmax(own["monthly_bytes"], own.pop("busiest_month_bytes"))
        is_missed = {  # a comparison with NaN is false
            "deadline_s": limits.deadline_s and own["in_time_share"] < limits.deadline_share,
            "battery_years": own["battery_years"] < (limits.battery_years or 0),
            "monthly_bytes": most_bytes > (limits.monthly_bytes or np.inf),
        }
        known = {key: None if np.isnan(value) else round(value, 4) for key, value in own.items()}
        devices[number] = known | {"misses": [key for key in is_missed if is_missed[key]]}
    return devices


def support_in_runs(facts: PointFacts) -> Iterator[Support]:
    """What the named ends make of the handshakes, with the time that those took."""
    for name, sizes in facts.sizes.items():
        for end in sizes.support:
            times_s = facts.connections.of_groups([name]).deadline_times_s("connect")
            times_s, share = times_s[np.isfinite(times_s)], facts.limits.deadline_share
            needed_s = reached_by(share, times_s) if len(times_s) else 0
            if end.deadline_s and needed_s > end.deadline_s:
                late = f"{end.end} ends a handshake after {end.deadline_s:g} s, and "
                yield replace(end, late=f"{late}{share * 100:g} % of these need {needed_s:,.1f} s.")
            else:
                yield end


def held_to(verdict: Verdict, ends: Sequence[Support]) -> Verdict:
    if supports := all_pass(end.supports for end in ends):
        return verdict
    reason = " ".join(objection for end in ends for objection in end.objections)
    return Verdict((Miss(SUPPORT, None if supports is None else 1, reason), *verdict.misses))


def all_pass(verdicts: Iterable[bool | None]) -> bool | None:
    """One that fails decides; otherwise one that is unknown does."""
    return min(verdicts, key=_WORST_FIRST.index, default=True)


def _gravity(judgement: Judgement) -> tuple[int, float]:
    return _WORST_FIRST.index(judgement.is_met), -judgement.shortfall


def _unknown(what: str, cause: str) -> Judgement:
    return Judgement(None, f"{what} cannot be judged: {cause}.")


def _at_most(value: float, most: float, reason: str) -> Judgement:
    return Judgement(bool(value <= most), reason, float(1 - most / value) if value else 0)


def _if_fully_timed(what: str, facts: PointFacts) -> Iterator[Judgement]:
    """Computing that has no figure takes no time here, so only a miss is certain."""
    if any(sizes.computing.lacks_time_figure for sizes in facts.sizes.values()):
        yield _unknown(what, "it seems met, but some computing has no figure and is left out")


def _deadline(facts: PointFacts, key: str) -> Iterator[Judgement]:
    limits, deadline_s = facts.limits, getattr(facts.limits, key)
    times_s = facts.connections.deadline_times_s(limits.deadline_from)
    if not (started := len(times_s)):
        yield _unknown("The deadline", "no handshake is counted")
        return
    if np.isnan(times_s).any() and not np.isfinite(times_s).any():
        yield _unknown("The deadline", "this handshake has no accept_s")
        return
    count, failed = int((times_s <= deadline_s).sum()), int(np.isinf(times_s).sum())
    what = "reports" if limits.deadline_from == "first_wake" else "handshakes"
    reason = (
        f"{count:,} of {started:,} {what} meet the deadline of {deadline_s:g} s, "
        f"and {limits.deadline_share * 100:g} % must."
    )
    needed_s = reached_by(limits.deadline_share, times_s)
    if np.isfinite(needed_s):
        reason += f" That many need {needed_s:,.2f} s."
    yield _at_most(needed_s, deadline_s, reason + (f" {failed:,} failed." * bool(failed)))
    yield from _if_fully_timed("The deadline", facts)


def _battery(cohort: Columns, least_years: float) -> Judgement:
    years = min(cohort.lives("battery_years").values())
    reason = f"The battery lasts {years:.2f} years, and must last {least_years:g}."
    return _at_most(least_years, years, reason)


def _data_plan(cohort: Columns, most_bytes: float) -> Judgement:
    used_bytes = max(cohort.lives("monthly_bytes").values())
    reason = f"A device uses {used_bytes:,.0f} bytes a month, and the plan has {most_bytes:,}."
    if (busiest_bytes := max(cohort.lives("busiest_month_bytes").values())) > max(
        used_bytes, most_bytes
    ):
        reason += f" In a month with all its jobs, it uses {busiest_bytes:,.0f}."
        used_bytes = busiest_bytes
    return _at_most(used_bytes, most_bytes, reason)


def _life(
    what: str, judge_cohort: Callable[[Columns, float], Judgement], facts: PointFacts, key: str
) -> Iterator[Judgement]:
    """Each group at each coverage level, so that the easy devices do not hide the hard ones."""
    cohorts = facts.connections.cohorts()
    if not cohorts:
        yield _unknown(what, "no connection is counted")
    for name, cohort in cohorts.items():
        whom = name * (len(cohorts) > 1)
        started, done = cohort.reports.sum(), cohort.delivered.sum()
        if np.isnan(cohort[key]).any():
            yield _unknown(what, f"it needs {_NEEDS[key]}").about(whom)
        else:
            yield judge_cohort(cohort, getattr(facts.limits, key)).about(whom)
        # A device that fails to report may well save energy and bytes.
        if started and done / started < facts.limits.deadline_share:
            reason = f"{what} is not met by a device that fails: {done:,} of {started:,} finish."
            yield Judgement(False, reason, 1 - done / started).about(whom)
    if key == "battery_years":
        yield from _if_fully_timed(what, facts)


def _record_buffer(sizes: Sizes, buffer_bytes: int) -> Judgement:
    return _buffer("record", sizes.largest_record_bytes, buffer_bytes)


def _message_buffer(sizes: Sizes, buffer_bytes: int) -> Judgement:
    received = [
        each for flight in sizes.flights if flight.sender == "server" for each in flight.messages
    ]
    size_bytes = max((each.size_bytes for each in received), default=0)
    is_flight = sizes.sizes_source == "typed" and size_bytes > buffer_bytes  # or several messages
    return _buffer("message", None if is_flight else size_bytes, buffer_bytes)


def _flight_buffer(sizes: Sizes, buffer_bytes: int) -> Judgement:
    return _buffer("flight", sizes.largest_flight_bytes, buffer_bytes)


def _buffer(what: str, size_bytes: int | None, buffer_bytes: int) -> Judgement:
    if size_bytes is None:
        return _unknown(f"The {what} buffer", f"the {what}s' sizes are not known")
    reason = f"A {what} of {size_bytes} bytes does not fit the buffer of {buffer_bytes} bytes."
    return _at_most(size_bytes, buffer_bytes, reason)


def _ram(sizes: Sizes, most_bytes: int) -> Judgement:
    return _memory("RAM", sizes.computing.ram_bytes, sizes.computing.without_ram_figure, most_bytes)


def _code(sizes: Sizes, most_bytes: int) -> Judgement:
    cost = sizes.computing
    return _memory("code", cost.code_bytes, cost.without_code_figure, most_bytes)


def _memory(
    what: str, size_bytes: int | None, lacking: Iterable[str], most_bytes: int
) -> Judgement:
    if size_bytes is None:
        names = ", ".join(lacking) or "this handshake"
        return _unknown(f"The {what} size", f"there is no figure for {names}")
    reason = f"The algorithms need {size_bytes:,} bytes of {what}, and may have {most_bytes:,}."
    return _at_most(size_bytes, most_bytes, reason)


def _nist_level(sizes: Sizes, least: int) -> Judgement:
    level = sizes.security.nist_level
    if level is None:
        return _unknown("The NIST level", "no known public-key algorithm decides it")
    has = f"has NIST level {level}" if level else "is classical, with no NIST level"
    return _at_most(least, level, f"The weakest algorithm {has}; {least} is needed.")


def _forward_secrecy(sizes: Sizes, _required: bool) -> Judgement:
    if sizes.security.forward_secrecy is None:
        return _unknown("Forward secrecy", "the algorithms are not known")
    return Judgement(sizes.security.forward_secrecy, "The handshake has no forward secrecy.")


def _quantum_safe(sizes: Sizes, required: str) -> Judgement:
    safe = {"key exchange": sizes.security.quantum_safe_key_exchange}
    if required == "all":
        safe["authentication"] = sizes.security.quantum_safe_authentication
    if broken := [part for part in safe if safe[part] is False]:
        reason = f"A quantum computer breaks the {' and the '.join(broken)}."
        return Judgement(False, reason, len(broken) / len(safe))
    if None in safe.values():
        return _unknown("Quantum resistance", "the algorithms are not known")
    return Judgement(True, "")


def _each_group(
    judge_group: Callable[[Sizes, Any], Judgement], facts: PointFacts, key: str
) -> Iterator[Judgement]:
    for name, sizes in facts.sizes.items():
        yield judge_group(sizes, getattr(facts.limits, key)).about(name * (len(facts.sizes) > 1))


_JUDGES: dict[str, Callable[[PointFacts, str], Iterator[Judgement]]] = {
    "deadline_s": _deadline,
    "record_buffer_bytes": partial(_each_group, _record_buffer),
    "message_buffer_bytes": partial(_each_group, _message_buffer),
    "flight_buffer_bytes": partial(_each_group, _flight_buffer),
    "ram_bytes": partial(_each_group, _ram),
    "code_bytes": partial(_each_group, _code),
    "battery_years": partial(_life, "The battery's life", _battery),
    "monthly_bytes": partial(_life, "The data plan", _data_plan),
    "nist_level": partial(_each_group, _nist_level),
    "forward_secrecy": partial(_each_group, _forward_secrecy),
    "quantum_safe": partial(_each_group, _quantum_safe),
}
"""By the limit's key, in the order in which reasons are given."""
