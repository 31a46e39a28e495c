"""What the runs come to: for a group of devices, for a point, and for a fleet of several cells."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from nbsim.handshake.support import Support
from nbsim.scenario.fleets import CELL
from nbsim.scenario.limits import LimitsSettings
from nbsim.study.limits import Verdict, all_pass
from nbsim.study.manifest import Json
from nbsim.study.search import Capacity
from nbsim.study.sizes import SizesByGroup
from nbsim.study.statistics import Statistics

T = TypeVar("T")
_LONG_EXCHANGE = 3  # times its handshake


@dataclass(frozen=True)
class StoredSettings:
    """What results need of a point's settings. It is read by the scenario file's keys, which stay.

    Nothing is validated again: what a release once accepted must open in every later one.
    """

    values: Json
    """All of them, in the form of a scenario file."""
    limits: LimitsSettings
    counts: dict[str, int]
    """The devices of each group."""
    foreground: list[str]
    """The groups that the point's own figures and its limits are about."""
    is_placed: bool
    """Some group's coverage comes from a placement or from a fleet's file."""
    outage_s: tuple[float, float] | None
    """From when to when."""

    @classmethod
    def read(cls, values: Json) -> "StoredSettings":
        groups, traffic = values["devices"], values["traffic"]
        counts = {group["name"]: group["count"] for group in groups}
        start_s = traffic["outage_at_s"]
        return cls(
            values=values,
            limits=LimitsSettings.model_construct(**values["limits"]),
            counts=counts,
            foreground=[each["name"] for each in groups if not each["background"]] or [*counts],
            is_placed=any(group["placement"] or group["fleet"] for group in groups),
            outage_s=None if start_s is None else (start_s, start_s + traffic["outage_s"]),
        )


@dataclass(frozen=True)
class Summary:
    """How some groups' connections went, over all runs of a point."""

    parameters: Json
    """The case and the swept values."""
    sizes: SizesByGroup
    started: int
    finished: int
    failures: dict[str, int]
    """By cause, the most frequent first."""
    left_out: int
    """The connections of the warm-up and the drain, and keep-alives."""
    statistics: dict[str, Statistics]
    """By measure, of the connections that finished."""
    reports: int
    """A report is a connection with its retries."""
    delivered: int
    least_battery_years: float | None
    """What the limit is held against: the worst coverage level, or a fleet's worst device."""

    def __getitem__(self, measure: str) -> Statistics:
        """A measure that the results were stored without has no figures."""
        return self.statistics.get(measure, Statistics())

    @property
    def failed(self) -> int:
        return self.started - self.finished

    @property
    def failed_share(self) -> float:
        return 1 - self.finished / self.started if self.started else 0


@dataclass(frozen=True)
class NetworkUse:
    """The network as a whole, over a point's runs."""

    devices: int | None
    coverage_shares: dict[str, float | None]
    """Of the devices, by coverage level. None where the network has no such level."""
    peak_connected: int
    downlink_load: float
    uplink_load: float
    rsrp_dbm: float | None
    """This and the loss are the medians of the connections."""
    coupling_loss_db: float | None


@dataclass(frozen=True)
class PointSummary(Summary):
    """A point of a sweep. Its own figures are those of the groups in the foreground."""

    index: int
    settings: StoredSettings
    runs: int
    network: NetworkUse
    verdict: Verdict
    support: list[Support]
    """Of each end that the scenario names."""
    groups: dict[str, Summary]
    """The named groups, with those in the background."""
    capacity: Capacity | None
    """What `nbsim capacity` found."""
    missed_by: dict[str, list[str]]
    """For a fleet: by each of the `DEVICE_LIMITS` that is set, the devices that miss it."""

    @property
    def parts(self) -> list[Summary]:
        """Each group's figures, which for an unnamed one are the point's own."""
        return [*self.groups.values()] or [self]

    @property
    def all_sizes(self) -> SizesByGroup:
        """With the groups in the background."""
        return SizesByGroup(each for part in self.parts for each in part.sizes.items())


@dataclass(frozen=True)
class FleetSummary:
    """The points that differ only in their cell, together. Field names are keys of the JSON."""

    parameters: Json
    cells: int
    devices: int
    started: int
    finished: int
    failures: dict[str, int]
    passes: bool | None
    failing_cells: list[str]
    worst_cell: str
    worst_p95_s: float | None
    least_battery_years: float | None
    missed_by: dict[str, list[str]]


def time_measure(points: Sequence[PointSummary]) -> str:
    """The time by which to compare points. One under `protocol: none` has no handshake to time."""
    if any("client_s" in point.statistics for point in points):
        return "client_s"
    flights = (sizes.flights for point in points for sizes in point.all_sizes.values())
    return "handshake_s" if all(flights) else "exchange_s"


def headline_measure(points: Sequence[PointSummary]) -> str:
    """The time to show first. A download would hide behind its handshake."""
    times_s = ((each["handshake_s"].mean, each["exchange_s"].mean) for each in points)
    is_long = any(own and whole and whole > _LONG_EXCHANGE * own for own, whole in times_s)
    return "exchange_s" if is_long else time_measure(points)


def failures_of(summaries: Iterable[Summary]) -> dict[str, int]:
    causes = sum((Counter(each.failures) for each in summaries), Counter[str]())
    return dict(causes.most_common())


def grouped(
    items: Iterable[T], point_of: Callable[[T], PointSummary], keys: Sequence[str]
) -> list[list[T]]:
    """Together, those whose points differ only in these keys. One that has none is alone."""
    groups: dict[str | int, list[T]] = {}
    for item in items:
        point = point_of(item)
        rest = {key: value for key, value in point.parameters.items() if key not in keys}
        groups.setdefault(point.index if rest == point.parameters else repr(rest), []).append(item)
    return list(groups.values())


def by_fleet(points: Iterable[PointSummary]) -> list[list[PointSummary]]:
    return grouped(points, lambda point: point, [CELL])


def whole_fleets(points: list[PointSummary]) -> list[FleetSummary]:
    return [_whole_fleet(cells) for cells in by_fleet(points) if CELL in cells[0].parameters]


def _whole_fleet(cells: list[PointSummary]) -> FleetSummary:
    worst = max(cells, key=badness)
    return FleetSummary(
        parameters={key: value for key, value in cells[0].parameters.items() if key != CELL},
        cells=len(cells),
        devices=sum(cell.network.devices or 0 for cell in cells),
        started=sum(cell.started for cell in cells),
        finished=sum(cell.finished for cell in cells),
        failures=failures_of(cells),
        passes=all_pass(cell.verdict.passes for cell in cells),
        failing_cells=[cell.parameters[CELL] for cell in cells if cell.verdict.passes is False],
        worst_cell=worst.parameters[CELL],
        worst_p95_s=worst["handshake_s"].p95,
        least_battery_years=min(filter(None, (c.least_battery_years for c in cells)), default=None),
        missed_by={
            key: [name for cell in cells for name in cell.missed_by.get(key, ())]
            for key in worst.missed_by
        },
    )


def badness(cell: PointSummary) -> tuple[float, ...]:
    """A limit that is not met counts most, then the devices that miss one, failures, and time."""
    missing, slow_s = set().union(*cell.missed_by.values()), cell["handshake_s"].p95 or -math.inf
    return cell.verdict.passes is False, len(missing), cell.failed_share, slow_s
