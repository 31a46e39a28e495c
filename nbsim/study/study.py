"""A study is a scenario made ready to run: every point with its sizes, and the manifest."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import to_json, to_jsonable_python

from nbsim.core.errors import InputError, Place
from nbsim.crypto.keys import KeySource, SizesMode
from nbsim.scenario.point import Point
from nbsim.scenario.scenario import Scenario
from nbsim.scenario.unused import unused_notices
from nbsim.simulation.plan import ModelFiles, Plan, plan_point
from nbsim.study.engine import engine_version, library_versions
from nbsim.study.manifest import Json, Manifest, Parts, StoredPoint, read_manifest
from nbsim.study.measures import check_measures, current_measures
from nbsim.study.sizes import plan_sizes

Notify = Callable[[str], None]


@dataclass(frozen=True)
class Study:
    manifest: Manifest
    plans: list[Plan]


def plan_points(
    scenario: Scenario,
    notify: Notify,
    only: int | None = None,
    versions: dict[str, str] | None = None,
) -> list[tuple[Point, Plan]]:
    """Keys are generated here, once for each seed and algorithm, and never by a worker.

    If any is live, `versions` gains that of liboqs.
    """
    points = scenario.points() if only is None else [scenario.points()[only]]
    by_source: dict[tuple[SizesMode, int], list[int]] = {}
    for index, point in enumerate(points):
        by_source.setdefault((point.sizes, point.seed), []).append(index)
    plans: dict[int, Plan] = {}
    files = ModelFiles()
    try:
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
    for index, plan in planned.items():
        plans.append(_without_certificates(plan))
        points.append(_stored(resolved["points"][index], plans[-1], parts))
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
    manifest = read_manifest(path)
    adapter = TypeAdapter(list[Plan], config=ConfigDict(val_json_bytes="base64"))
    try:
        plans = adapter.validate_json(to_json([manifest.expanded(p.plan) for p in manifest.points]))
    except (ValidationError, InputError):
        problem = f"this nbsim cannot rerun it. Install the one that wrote it: {manifest.engine}."
        raise InputError(problem, place=Place(path)) from None
    then = {"nbsim": manifest.engine} | manifest.versions
    now = {"nbsim": engine_version()} | library_versions()
    for name in ("nbsim", "numpy"):
        if then.get(name) != now[name]:
            notify(f"It was run with {name} {then.get(name)}, not {now[name]}: numbers may differ.")
    for name in {plan.scheduler.name: None for plan in plans if plan.scheduler.source}:
        notify(f"The manifest holds the Python code of the scheduler {name}, which is now run.")
    manifest.engine = engine_version()
    manifest.versions |= library_versions()  # The keys stay those of the liboqs that made them.
    manifest.measures = current_measures()
    manifest.fingerprint = manifest.computed_fingerprint()
    return Study(manifest, plans)


def _without_certificates(plan: Plan) -> Plan:
    """A run needs only their sizes, which the steps have."""
    groups = (
        replace(group, handshake=replace(group.handshake, chain=None, client_chain=None))
        for group in plan.groups
    )
    return replace(plan, groups=tuple(groups))


def _stored(settings: Json, plan: Plan, parts: Parts) -> StoredPoint:
    sizes = to_jsonable_python(plan_sizes(plan))
    return StoredPoint(
        parameters=settings.pop("parameters"),
        seed=settings["seed"],
        runs=settings["runs"],
        settings=parts.share(settings),
        sizes={name: parts.refer("sizes", each) for name, each in sizes.items()},
        plan=parts.share(to_jsonable_python(plan, bytes_mode="base64")),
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
