"""A study is a scenario made ready to run: every point with its sizes, and the manifest."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from nbsim.core.errors import InputError, Place
from nbsim.crypto.keys import KeySource, SizesMode
from nbsim.radio.technologies import scripts_in, try_scheduler
from nbsim.scenario.point import Point
from nbsim.scenario.scenario import Scenario
from nbsim.scenario.unused import radio_notices, unused_notices
from nbsim.simulation.plan import ModelFiles, Plan, plan_point
from nbsim.study.calibration.extent import with_warnings
from nbsim.study.engine import engine_version, library_versions
from nbsim.study.formats import plan_json, read_plans, stored_plans
from nbsim.study.manifest import Json, Manifest, Parts, StoredPoint, read_manifest
from nbsim.study.measures import check_measures, current_measures
from nbsim.study.sizes import plan_sizes
from nbsim.study.upgrades import FORMAT_VERSION

if TYPE_CHECKING:
    from nbsim.study.advice.review import Reviewer

Notify = Callable[[str], None]


@dataclass(frozen=True)
class Study:
    """A plan for each of the manifest's points."""

    manifest: Manifest
    plans: list[Plan]
    rerun_of: str | None = None
    """The fingerprint of the manifest that it was restored from."""
    reviewer: "Reviewer | None" = None
    """For `advise`: it decides which runs are needed, and then tries the winner further."""


def plan_points(
    scenario: Scenario,
    notify: Notify,
    only: int | None = None,
    versions: dict[str, str] | None = None,
    simulates: bool = True,
) -> list[tuple[Point, Plan]]:
    """Keys are generated here, once for each seed and algorithm, and never by a worker.

    If any is live, `versions` gains that of liboqs. Unless it `simulates`, no user's code is run.
    """
    points = scenario.points() if only is None else [scenario.points()[only]]
    for notice in radio_notices(points):
        notify(notice)
    by_source: dict[tuple[SizesMode, int], list[int]] = {}
    for index, point in enumerate(points):
        by_source.setdefault((point.sizes, point.seed), []).append(index)
    plans: dict[int, Plan] = {}
    files = ModelFiles()
    scripts = (name for each in points if not each.link for name in scripts_in(each.cell))
    try:
        for script in dict.fromkeys(scripts if simulates else ()):
            notify(f"cell.scheduler: the Python code in {Path(script).name} is now run.")
            try_scheduler(script)
        for (mode, seed), indices in by_source.items():
            with KeySource(mode, seed, notify) as keys:
                plans |= {index: plan_point(points[index], keys, files) for index in indices}
                if versions is not None and keys.liboqs_version:
                    versions["liboqs"] = keys.liboqs_version
    except InputError as error:
        raise scenario.locate(error) from None
    return [(point, plans[index]) for index, point in enumerate(points)]


def each_once(notify: Notify, said: list[str]) -> Notify:
    """`notify`, for what is not yet in `said`."""

    def notify_once(notice: str) -> None:
        if notice not in said:
            said.append(notice)
            notify(notice)

    return notify_once


def prepare(scenario: Scenario, notify: Notify) -> Study:
    _check_report(scenario, notify)
    notices: list[str] = []
    versions: dict[str, str] = {}
    notify = each_once(notify, notices)
    for notice in unused_notices(scenario.points()):
        notify(notice)
    plans = [plan for _, plan in plan_points(scenario, notify, versions=versions)]
    return make_study(scenario, dict(enumerate(plans)), notices, versions)


def make_study(
    scenario: Scenario, planned: dict[int, Plan], notices: list[str], versions: dict[str, str]
) -> Study:
    """Of the points that `planned` has, by their index."""
    parts, points, plans = Parts(), [], []
    resolved = scenario.resolved()
    for index, plan in zip(planned, with_warnings([*planned.values()]), strict=True):
        plans.append(_without_certificates(plan))
        settings, sizes = resolved["points"][index], to_jsonable_python(plan_sizes(plan))
        parameters = settings.pop("parameters")
        points.append(_stored(parameters, settings, sizes, plan_json(plans[-1]), parts))
    manifest = Manifest(
        name=scenario.name,
        engine=engine_version(),
        versions=library_versions() | versions,
        notices=notices,
        measures=current_measures(),
        report=scenario.report,
        inputs={key: resolved[key] for key in ("models", "files_sha256")},
        points=points,
        parts=parts.by_name,
    )
    manifest.fingerprint = manifest.computed_fingerprint()
    return Study(manifest, plans)


def restore(path: Path, notify: Notify) -> Study:
    """The study that a manifest records. It needs no keys and none of the user's files."""
    stored = read_manifest(path)
    if stored.command == "emulate":
        problem = "nbsim runs no commands from a file. Give them to `nbsim emulate` again."
        raise InputError(problem, place=Place(path))
    try:
        manifest = _of_a_rerun(stored)
        plans = read_plans(stored_plans(manifest))
    except (ValidationError, InputError, KeyError, TypeError):
        problem = f"this nbsim cannot rerun it. Install the one that wrote it: {stored.engine}."
        raise InputError(problem, place=Place(path)) from None
    then = {"nbsim": stored.engine} | stored.versions
    now = {"nbsim": engine_version()} | library_versions()
    for name in ("nbsim", "numpy"):
        if then.get(name) != now[name]:
            notify(f"It was run with {name} {then.get(name)}, not {now[name]}: numbers may differ.")
    for name in dict.fromkeys(name for plan in plans for name in plan.network.scripts):
        notify(f"The manifest holds the Python code of the scheduler {name}, which is now run.")
    if stored.review and stored.engine != manifest.engine:
        manifest.review = None
        notify("The winner is ranked again, but not cross-checked: `nbsim advise` does that.")
    if stored.capacity and stored.engine != manifest.engine:
        notice = (
            f"The capacity is what nbsim {stored.engine} found. A rerun simulates each answer "
            "again, and does not search. To search, give the scenario to `nbsim capacity`."
        )
        each_once(notify, manifest.notices)(notice)
    return Study(manifest, plans, stored.fingerprint)


def one_point(study: Study, index: int) -> Manifest:
    """Without the other points, and so without the question that they answered."""
    alone = {"points": [study.manifest.points[index]], "advice": None, "capacity": None}
    return _of_a_rerun(study.manifest.model_copy(update=alone))


def _of_a_rerun(stored: Manifest) -> Manifest:
    """The same study by this engine, in today's format."""
    parts, expanded = Parts(), stored.expanded
    points = [
        _stored(point.parameters, expanded(point.settings), expanded(point.sizes), plan, parts)
        for point, plan in zip(stored.points, stored_plans(stored), strict=True)
    ]
    renewed = {
        "format_version": FORMAT_VERSION,
        "engine": engine_version(),
        # The keys stay those of the liboqs that made them.
        "versions": stored.versions | library_versions(),
        "measures": current_measures(),
        "points": points,
        "parts": parts.by_name,
    }
    manifest = Manifest.model_validate(dict(stored) | renewed)
    manifest.fingerprint = manifest.computed_fingerprint()
    return manifest


def _without_certificates(plan: Plan) -> Plan:
    """A run needs only their sizes, which the steps have."""
    groups = (
        replace(group, handshake=replace(group.handshake, chain=None, client_chain=None))
        for group in plan.groups
    )
    return replace(plan, groups=tuple(groups))


def _stored(parameters: Json, settings: Json, sizes: Json, plan: Json, parts: Parts) -> StoredPoint:
    return StoredPoint(
        parameters=parameters,
        seed=settings["seed"],
        runs=settings["runs"],
        settings=parts.share(settings),
        sizes={name: parts.refer("sizes", each) for name, each in sizes.items()},
        plan=parts.share(plan),
    )


def _check_report(scenario: Scenario, notify: Notify) -> None:
    """A wrong measure is a mistake. A case or an axis may only have been taken out by `--set`."""
    try:
        check_measures(scenario.report, current_measures())
    except InputError as error:
        raise scenario.locate(error) from None
    figures, published = scenario.report.figures or (), scenario.report.published
    parameters = [point.parameters for point in scenario.points()]
    known = {key for each in parameters for key in each} | {each.get("case") for each in parameters}
    named = [name for figure in figures for name in (*figure.cases, figure.against)]
    named += [name for value in published for name in (*value.cases, *value.at)]
    if unknown := [name for name in dict.fromkeys(named) if name and name not in known]:
        notify(f"The report leaves out what is not a case or a swept key: {', '.join(unknown)}.")
