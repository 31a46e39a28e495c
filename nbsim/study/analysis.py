"""From stored runs to summaries. nbsim's own layers use this; its users get `Results`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from statistics import fmean

import numpy as np

from nbsim.radio.technologies import COVERAGE_CLASSES, technology_in
from nbsim.simulation.timeline import Sample
from nbsim.study.columns import Columns, gather, with_derived
from nbsim.study.limits import (
    DEVICE_LIMITS,
    PointFacts,
    held_to,
    judge,
    judge_devices,
    support_in_runs,
)
from nbsim.study.manifest import Json, Manifest
from nbsim.study.run_log import RunLog
from nbsim.study.search import Capacity
from nbsim.study.sizes import SizesByGroup, stored_sizes
from nbsim.study.statistics import Difference, Values, paired_difference
from nbsim.study.summary import NetworkUse, PointSummary, StoredSettings, Summary


class Analysis:
    """A finished study. Its runs are read when a figure is asked for, one point at a time."""

    def __init__(self, manifest: Manifest, log: RunLog) -> None:
        self.manifest = manifest
        self._log = log

    @cached_property
    def points(self) -> list[PointSummary]:
        return [self._point_summary(point) for point in range(len(self.manifest.points))]

    def renew(self, points: list[int]) -> None:
        """They have had more runs."""
        for point in points if "points" in vars(self) else ():
            self.points[point] = self._point_summary(point)

    def connections(self, point: int, networks: list[Json] | None = None) -> Iterator[Json]:
        """Each run's columns. What a run says of the network as a whole is added to `networks`."""
        for run in self._log.runs(point):
            connections = run.pop("connections")
            if networks is not None:
                del run["timeline"]
                networks.append(run)
            yield with_derived(connections)

    @contextmanager
    def columns(self, point: int, measures: list[str]) -> Iterator[Columns]:
        """The connections that a point's own figures are of."""
        with gather(self.connections(point), measures) as everyone:
            yield everyone.of_groups(self._settings(point).foreground)

    def fleet_devices(self, point: int) -> list[Json]:
        """A row for each device that a fleet's file lists."""
        settings = self._settings(point)
        if not any(group["fleet"] for group in settings.values["devices"]):
            return []
        first = next(self._log.runs(point))["connections"]
        ids = dict(zip(first["device"], first.get("device_id", ()), strict=False))
        with self.columns(point, ["monthly_bytes"]) as columns:
            judged = judge_devices(PointFacts(settings.limits, SizesByGroup(), columns))
        return [{"device_id": ids[number]} | row for number, row in judged.items()]

    def timeline(self, point: int) -> list[Sample]:
        """The network against time, in the point's first run."""
        return [Sample(*each) for each in next(self._log.runs(point))["timeline"]]

    def difference(self, of: int, minus: int, measure: str) -> Difference:
        return paired_difference(self._run_means(of, measure), self._run_means(minus, measure))

    def _point_summary(self, point: int) -> PointSummary:
        manifest, settings = self.manifest, self._settings(point)
        sizes = stored_sizes(manifest, point)
        networks: list[Json] = []
        with gather(self.connections(point, networks), manifest.measures) as everyone:
            groups = {
                name: self._summary(point, sizes.of([name]), everyone)
                for name in filter(None, sizes)
            }
            own = self._summary(point, sizes.of(settings.foreground), everyone)
            facts = PointFacts(settings.limits, own.sizes, everyone.of_groups(own.sizes))
            verdict, support = judge(facts), list(dict.fromkeys(support_in_runs(facts)))
            classes = technology_in(settings.values).coverage_classes
            network = _network_use(networks, facts.connections, classes)
        devices = self.fleet_devices(point)
        return PointSummary(
            **vars(own),
            index=point,
            settings=settings,
            runs=self._log.wanted[point],
            network=network,
            verdict=held_to(verdict, support) if manifest.advice else verdict,
            support=support,
            groups=groups,
            capacity=Capacity.read(manifest.capacity[point]) if manifest.capacity else None,
            missed_by={
                key: [each["device_id"] for each in devices if key in each["misses"]]
                for key in DEVICE_LIMITS
                if devices and getattr(settings.limits, key)
            },
        )

    def _summary(self, point: int, sizes: SizesByGroup, everyone: Columns) -> Summary:
        """Of the groups that `sizes` names."""
        columns = everyone.of_groups(sizes)
        lives = (each.lives("battery_years").values() for each in columns.cohorts().values())
        return Summary(
            parameters=self.manifest.points[point].parameters,
            sizes=sizes,
            started=len(columns.runs),
            finished=int(columns.finished.sum()),
            failures=columns.failures,
            left_out=columns.left_out,
            statistics={each: columns.statistics(each) for each in self.manifest.measures},
            reports=int(columns.reports.sum()),
            delivered=int(columns.delivered.sum()),
            least_battery_years=min((y for each in lives for y in each if y > 0), default=None),
        )

    def _settings(self, point: int) -> StoredSettings:
        return StoredSettings.read(self.manifest.expanded(self.manifest.points[point].settings))

    def _run_means(self, point: int, measure: str) -> Values:
        with self.columns(point, [measure]) as columns:
            return columns.run_means(measure, self._log.wanted[point])


def _network_use(runs: list[Json], columns: Columns, classes: tuple[str, ...]) -> NetworkUse:
    def median(key: str) -> float | None:
        known = columns[key][~np.isnan(columns[key])]
        return round(float(np.median(known)), 2) if len(known) else None

    counts: Counter[str] = Counter()
    for run in runs:
        counts.update(run["devices_by_level"])
    total = counts.total()
    shares = {
        each: counts[each] / total if total and each in classes else None
        for each in COVERAGE_CLASSES
    }
    return NetworkUse(
        devices=total // len(runs) or None,
        coverage_shares=shares,
        peak_connected=max(run["peak_connected"] for run in runs),
        downlink_load=fmean(run["downlink_load"] for run in runs),
        uplink_load=fmean(run["uplink_load"] for run in runs),
        rsrp_dbm=median("rsrp_dbm"),
        coupling_loss_db=median("coupling_loss_db"),
    )
