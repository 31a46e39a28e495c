"""The results in a few sentences, each computed from them."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from nbsim.report.points import along, numeric_axis
from nbsim.report.result_tables import comparisons, failures_sentence
from nbsim.report.support import by_end
from nbsim.report.words import counted, label, number, without
from nbsim.scenario.report import ReportSettings
from nbsim.study.summary import PointSummary, headline_measure

_TIME = "time_s"  # whichever measure the points are compared by
_TO_THE_END = "Times run to the application's last message."


def findings(points: list[PointSummary], report: ReportSettings, has_limits: bool) -> list[str]:
    measure = headline_measure(points)
    timed = [
        replace(point, statistics=point.statistics | {_TIME: point[measure]})
        for point in points
        if point[measure].mean
    ]
    return [
        *(_limits(points) if has_limits else ()),
        *(
            each
            for end in by_end(e for p in points for e in p.sizes.support)
            for each in end.objections
        ),
        *[_TO_THE_END] * (measure == "exchange_s"),
        *_extremes(timed, numeric_axis(points)),
        *_trend(timed, numeric_axis(points)),
        *_life(points, "battery_years", "The battery lasts", "years"),
        *_life(points, "monthly_bytes", "A device uses", "bytes a month"),
        failures_sentence(points),
        *_without_finisher(points),
        *_waiting(timed),
        *_agreement(points, report),
    ]


def _limits(points: list[PointSummary]) -> Iterator[str]:
    verdicts = [point.verdict.passes for point in points]
    if len(points) == 1:
        yield " ".join(points[0].verdict.reasons) or "Every limit is met."
        return
    unknown = f"; {verdicts.count(None):,} cannot be judged" if None in verdicts else ""
    yield f"The limits are met at {verdicts.count(True):,} of {len(points):,} points{unknown}."


def _extremes(timed: list[PointSummary], axis: str | None) -> Iterator[str]:
    """The fastest and the slowest, at the same value of the axis if there is one."""
    if len(timed) == 1:
        whose = f" ({label(timed[0].parameters)})" if timed[0].parameters else ""
        p95 = number(timed[0][_TIME].p95)
        yield f"The mean time{whose} is {_time(timed[0])}, and 95 % take at most {p95} s."
        return
    rivals, where = timed, "On average"
    if axis and timed:
        last = max(point.parameters[axis] for point in timed)
        rivals = [point for point in timed if point.parameters[axis] == last]
        where = f"With {label({axis: last})}"
    if len(set(map(_mean_s, rivals))) > 1:
        fastest, *_, slowest = sorted(rivals, key=_mean_s)
        names = [label(without(point.parameters, axis or "")) for point in (fastest, slowest)]
        yield (
            f"{where}, the fastest is {names[0]}, at {_time(fastest)}. The slowest is {names[1]}, "
            f"at {_time(slowest)}: {_mean_s(slowest) / _mean_s(fastest):.2f} times as long."
        )


def _trend(timed: list[PointSummary], axis: str | None) -> Iterator[str]:
    """The series that changes most along the axis."""
    if axis is None:
        return
    ends = [
        (name, ordered[0], ordered[-1])
        for name, line in along(timed, axis).items()
        if len(ordered := sorted(line, key=lambda point: point.parameters[axis])) > 1
    ]
    if any(_mean_s(first) != _mean_s(last) for _, first, last in ends):
        name, first, last = max(ends, key=lambda end: abs(_mean_s(end[2]) - _mean_s(end[1])))
        start, end = (label({axis: point.parameters[axis]}) for point in (first, last))
        whose = f" of {name}" if name else ""
        most = " No other changes by more." if len(ends) > 1 else ""
        yield (
            f"From {start} to {end}, the mean time{whose} goes from {_time(first)} "
            f"to {_time(last)}.{most}"
        )


def _life(points: list[PointSummary], measure: str, opening: str, unit: str) -> Iterator[str]:
    def stated(point: PointSummary) -> str:
        whose = f" ({label(point.parameters)})" if point.parameters else ""
        return f"{number(point[measure].mean)} {unit}{whose}"

    known = [point for point in points if point[measure].mean]
    known.sort(key=lambda point: point[measure].mean or 0)
    if len(known) == 1:
        yield f"{opening} {stated(known[0])}."
    elif known:
        yield f"{opening} from {stated(known[0])} to {stated(known[-1])}."


def _without_finisher(points: list[PointSummary]) -> Iterator[str]:
    empty = [point for point in points if not point.finished]
    if empty and len(points) > 1:
        first = label(empty[0].parameters)
        yield f"None finished at {counted(len(empty), 'point')}, the first being {first}."


def _waiting(timed: list[PointSummary]) -> Iterator[str]:
    slowest = max(timed, key=_mean_s, default=None)
    if slowest and slowest["access_s"].mean:
        access, queue = (slowest[key].mean for key in ("access_s", "queue_s"))
        network = slowest.network
        where = f"At the slowest point ({label(slowest.parameters)}), a" if timed[1:] else "A"
        yield (
            f"{where} device spends {number(access)} s in random access and {number(queue)} s in "
            f"the idle queue. The downlink is {network.downlink_load * 100:.0f} % booked, "
            f"and the uplink {network.uplink_load * 100:.0f} %."
        )


def _agreement(points: list[PointSummary], report: ReportSettings) -> Iterator[str]:
    exact = [each for each in comparisons(points, report) if each.published.relation == "exactly"]
    if shares := [abs(each.deviation) for each in exact if each.deviation is not None]:
        yield (
            f"The results differ from {counted(len(shares), 'exact published value')} by "
            f"{fmean(shares) * 100:.0f} % on average, and by {max(shares) * 100:.0f} % at most."
        )


def _mean_s(point: PointSummary) -> float:
    return point[_TIME].mean or 0


def _time(point: PointSummary) -> str:
    without_failed = f" (without {point.failed:,} that failed)" if point.failed else ""
    return f"{number(_mean_s(point))} s{without_failed}"
