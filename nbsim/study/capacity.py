"""The most devices that meet the deadline, or the shortest spread in time that does."""

import hashlib
import io
import json
import math
import re
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from nbsim.core.errors import InputError, naming, shortened, suggest
from nbsim.device.settings import MAX_DEVICES
from nbsim.device.traffic import counted_until_s
from nbsim.scenario.draft import Draft
from nbsim.scenario.point import Group, Point
from nbsim.scenario.scenario import Scenario, drafts_of, foreground, scenario_of
from nbsim.simulation.plan import Plan
from nbsim.study.columns import gather, with_derived
from nbsim.study.engine import engine_version
from nbsim.study.folder import SEARCH, appending
from nbsim.study.formats import plan_json
from nbsim.study.manifest import Json
from nbsim.study.public import capacity_json
from nbsim.study.runner import RunOptions
from nbsim.study.search import (
    ANSWER_KEYS,
    Capacity,
    Probe,
    Search,
    most_that_meet,
    shortest_that_meets,
)
from nbsim.study.study import Study, each_once, prepare
from nbsim.study.workers import Job, run_jobs

DEFAULT_MOST_DEVICES = 10_000
LONGEST_SPREAD_S = 30 * 86_400
_VARIED_KEYS = {"devices": "count", "spread": "start_spread_s"}
_RECONNECT = "traffic.reconnect_spread_s"


@dataclass(frozen=True)
class Question:
    """What to search for."""

    find: str = "devices"
    """A key of `ANSWER_KEYS`."""
    group: str | None = None
    """The one group to vary. By default, all that are not in the background."""
    most_devices: int = DEFAULT_MOST_DEVICES

    def __post_init__(self) -> None:
        if self.find not in ANSWER_KEYS:
            raise InputError(suggest(str(self.find), ANSWER_KEYS), ["find"])
        if not 1 <= self.most_devices <= MAX_DEVICES:
            raise InputError(f"must be from 1 to {MAX_DEVICES:,}.", ["most_devices"])

    def varied(self, point: Point) -> list[Group]:
        names = [group.name for group in point.groups]
        if self.group is None:
            return foreground(point)
        if self.group not in names:
            hint = suggest(self.group, names) if any(names) else "The scenario names no groups."
            raise InputError(f"no group is named {shortened(self.group)}. {hint}", ["group"])
        return [point.groups[names.index(self.group)]]

    def values(self, point: Point, level: int) -> dict[str, Json]:
        """By group, the settings that `level` devices or seconds stand for."""
        groups = self.varied(point)
        if self.find == "reconnect":
            return {group.name: {} for group in groups}
        if self.find == "spread":
            return {group.name: {"start_spread_s": level} for group in groups}
        counts = _shared_out(level, {group.name: group.devices.count for group in groups})
        return {name: {"count": count} for name, count in counts.items()}


def prepare_capacity(
    scenario: Scenario, question: Question, options: RunOptions, folder: Path | None = None
) -> Study:
    """Searches, and gives the study of each point at its answer, or where the search ended.

    Each run of the search is noted in `folder` as it ends, and is not done again.
    """
    for point in scenario.points():
        try:
            _check(point, question)
        except InputError as error:
            raise scenario.locate(error) from None
    notify = each_once(options.notify, [])
    scenario = scenario_of(scenario, _distinct(scenario, question, notify))
    plans = prepare(scenario, notify).plans
    drafts, answers = [], []
    for draft, point, plan in zip(drafts_of(scenario), scenario.points(), plans, strict=True):
        search = _search(point, plan, question, options, folder)
        values = question.values(point, search.shown_level)
        for group in question.varied(point):
            own = {f"devices.{key}": value for key, value in values[group.name].items()}
            draft = draft.setting(own, [group])
        if question.find == "reconnect":
            draft = draft.setting({_RECONNECT: search.shown_level})
        drafts.append(draft)
        answers.append(capacity_json(_capacity(search, question)))
    study = prepare(scenario_of(scenario, drafts), notify)
    study.manifest.capacity = answers
    study.manifest.fingerprint = study.manifest.computed_fingerprint()
    return study


def _check(point: Point, question: Question) -> None:
    if point.limits.deadline_s is None:
        problem = "capacity is what meets a deadline, and there is none. Add one, as in "
        raise InputError(f"{problem}--set limits.deadline_s=30.", ["limits.deadline_s"])
    groups, has_outage = question.varied(point), point.traffic.outage_at_s is not None
    if question.find == "spread" and has_outage:
        problem = "--find spread would move the starts past the outage. To spread the devices "
        problem += "that connect again after it, use --find reconnect."
        raise InputError(problem, ["traffic.outage_at_s"])
    if question.find == "reconnect" and not has_outage:
        raise InputError("--find reconnect needs an outage.", ["traffic.outage_at_s"])
    if question.find == "reconnect" and question.group:
        raise InputError("all groups share the reconnect spread.", ["group"])
    if question.find == "devices" and any(group.fleet for group in groups):
        problem = "a fleet's size is that of its file. Use --find spread, or --group for another."
        raise InputError(problem, ["devices.fleet"])
    if question.find == "devices" and question.most_devices < len(groups):
        raise InputError(f"is less than the {len(groups)} groups.", ["most_devices"])


def _distinct(scenario: Scenario, question: Question, notify: Callable[[str], None]) -> list[Draft]:
    """The points, without an axis that sweeps the very key that is sought."""
    key = _VARIED_KEYS.get(question.find)
    found: dict[str, Draft] = {}
    for draft, point in zip(drafts_of(scenario), scenario.points(), strict=True):
        groups = question.varied(point)
        sought = {f"devices.{key}"} if len(groups) == len(point.groups) else set()
        if len(groups) == 1 or question.find == "spread":
            sought |= {f"devices.{group.name}.{key}" for group in groups}
        sought = sought if key else {_RECONNECT}
        for name in sought.intersection(draft.parameters):
            notify(f"The sweep of {name} is left out, since that is what is sought.")
        rest = {name: value for name, value in draft.parameters.items() if name not in sought}
        found.setdefault(json.dumps(rest), replace(draft, parameters=rest))
    return list(found.values())


def _search(
    point: Point, plan: Plan, question: Question, options: RunOptions, folder: Path | None
) -> Search:
    def probe(level: int) -> Probe:
        values = question.values(point, level)
        groups = (
            replace(group, devices=group.devices.model_copy(update=values.get(group.name)))
            for group in plan.groups
        )
        spread = {"reconnect_spread_s": level} if question.find == "reconnect" else {}
        varied = replace(plan, groups=tuple(groups), traffic=plan.traffic.model_copy(update=spread))
        return _simulate(point, varied, level, options, folder)

    if question.find == "devices":
        return most_that_meet(probe, len(question.varied(point)), question.most_devices)
    longest_s, traffic = float(LONGEST_SPREAD_S), point.traffic
    if question.find == "reconnect":  # those that connect later would not be judged
        until_s = counted_until_s(traffic, [group.devices for group in point.groups])
        longest_s = min(longest_s, until_s - (traffic.outage_at_s or 0) - traffic.outage_s)
    guess_s = math.ceil(point.limits.deadline_s or 1)
    return shortest_that_meets(probe, guess_s, max(1, int(longest_s)))


def _simulate(
    point: Point, plan: Plan, level: int, options: RunOptions, folder: Path | None
) -> Probe:
    limits, judged = point.limits, [group.name for group in foreground(point)]
    assert limits.deadline_s is not None
    asked = [engine_version(), np.__version__, plan_json(plan), limits.model_dump(), judged]
    key = hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:16].encode()
    started, met = np.full(point.runs, -1.0), np.zeros(point.runs)
    with naming(folder), appending(folder / SEARCH) if folder else io.BytesIO() as notes:
        notes.seek(0)
        for run, *counts in re.findall(key + rb" (\d{1,9}) (\d{1,9}) (\d{1,9});", notes.read()):
            if int(run) < point.runs:
                started[int(run)], met[int(run)] = map(int, counts)
        jobs = [
            Job(0, run, plan, engine_version()) for run in range(point.runs) if started[run] < 0
        ]
        with closing(run_jobs(jobs, len(jobs), options.jobs, options.executor)) as ended:
            for done, (job, result) in enumerate(ended, start=point.runs - len(jobs) + 1):
                with gather([with_derived(json.loads(result)["connections"])], []) as everyone:
                    times_s = everyone.of_groups(judged).deadline_times_s(limits.deadline_from)
                started[job.run], met[job.run] = len(times_s), (times_s <= limits.deadline_s).sum()
                notes.write(b"%b %d %d %d;\n" % (key, job.run, len(times_s), met[job.run]))
                notes.flush()
                if options.progress:
                    options.progress(done, point.runs)
    return Probe.of_runs(level, met, started, limits.deadline_share)


def _shared_out(total: int, weights: dict[str, int]) -> dict[str, int]:
    """In proportion, at least one each, and so that no group shrinks as the total grows."""
    counts = dict.fromkeys(weights, 1)
    for _ in range(total - len(counts)):
        counts[min(counts, key=lambda name: (counts[name] + 0.5) / weights[name])] += 1
    return counts


def _capacity(search: Search, question: Question) -> Capacity:
    none_meets = 0 if question.find == "devices" else None
    return Capacity(
        find=question.find,
        answer=none_meets if search.level is None else search.level,
        is_at_limit=search.is_at_limit,
        surely_met_at=search.nearest_sure(meets=True),
        surely_missed_at=search.nearest_sure(meets=False),
        attempts=sorted(search.probes, key=lambda probe: probe.level),
    )
