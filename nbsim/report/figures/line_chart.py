"""A measure against a swept number, with a line for each series."""

from itertools import pairwise
from math import nan
from statistics import median_low
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, LogLocator, MaxNLocator, NullLocator
from matplotlib.transforms import offset_copy

from nbsim.report.figures.chart import PUBLISHED_MARKS, Chart, line_style
from nbsim.report.figures.picture import told_apart, wrapped
from nbsim.report.words import unit
from nbsim.study.summary import PointSummary

_LOGARITHMIC_FROM = 25  # the largest value over the smallest
_MOST_TICKS = 9
_MOST_MARKERS = 25
_PUBLISHED_SHIFT_POINTS = 18
_LANE = 0.05  # of the plot's height, for each series with a point that has no value


def draw_lines(
    figure: Figure, chart: Chart, key: str, series: dict[str, list[PointSummary]], first: int = 0
) -> None:
    """`first` is the number of series on earlier sheets."""
    axes = figure.add_subplot()
    points = [point for line in series.values() for point in line]
    legend: list[tuple[str, Line2D]] = []
    lanes = 0
    named = zip(told_apart([*series], 24, 3), series.values(), strict=True)
    for index, (name, line) in enumerate(named, start=first):
        line = sorted(line, key=lambda point: point.parameters[key])
        style = line_style(index) | {"markersize": 9}
        drawn = _draw_series(axes, chart, key, line, style)
        legend += [(name, drawn)] if name else []
        if empty := [point.parameters[key] for point in line if chart.value(point) is None]:
            lanes += 1
            _draw_empty(axes, empty, lanes, style)
    if any(point.failures and chart.value(point) is not None for point in points):
        legend.append(("hollow: some failed", _sample("o", 9)))
    if lanes:
        _label_lanes(axes, lanes, points, chart)
    legend += _draw_published(figure, axes, chart, key, points).items()
    _set_axes(axes, chart, key, points)
    if legend:
        names, handles = zip(*legend, strict=True)
        # Blank first, since matplotlib drops a label that starts with an underscore.
        box = axes.legend(
            handles, [" "] * len(names), loc="upper left", bbox_to_anchor=(1, 1), handlelength=3
        )
        for text, name in zip(box.get_texts(), names, strict=True):
            text.set_text(name)


def _draw_series(
    axes: Axes, chart: Chart, key: str, line: list[PointSummary], style: dict[str, Any]
) -> Line2D:
    xs = [point.parameters[key] for point in line]
    ys = [nan if (value := chart.value(point)) is None else value for point in line]
    (drawn,) = axes.plot(xs, ys, linewidth=2.2, markevery=len(xs) // _MOST_MARKERS + 1, **style)
    bars = [
        (x, *span) for x, point in zip(xs, line, strict=True) if (span := chart.interval(point))
    ]
    if bars:
        axes.vlines(*zip(*bars, strict=True), color=style["color"], linewidth=1.3)
    partial = [(x, y) for x, y, point in zip(xs, ys, line, strict=True) if point.failures]
    if partial:
        (hollow,) = axes.plot(*zip(*partial, strict=True), **style)
        hollow.set(linestyle="", markerfacecolor="white", markeredgewidth=1.8)
    return drawn


def _draw_empty(axes: Axes, xs: list[float], lane: int, style: dict[str, Any]) -> None:
    """Points without a value stand above the plot, so that none is left out in silence."""
    heights = [1 + lane * _LANE] * len(xs)
    place = axes.get_xaxis_transform()
    (marks,) = axes.plot(xs, heights, mfc="white", transform=place, clip_on=False, **style)
    marks.set_linestyle("")


def _label_lanes(axes: Axes, lanes: int, points: list[PointSummary], chart: Chart) -> None:
    finishers = sum(point.finished for point in points if chart.value(point) is None)
    words = "No value at:" if finishers else "None finished at:"
    axes.text(0, 1 + (lanes + 0.7) * _LANE, words, transform=axes.transAxes, fontsize=12)


def _draw_published(
    figure: Figure, axes: Axes, chart: Chart, key: str, points: list[PointSummary]
) -> dict[str, Line2D]:
    """Each mark stands beside its point, and a thin line ties the two."""
    beside = offset_copy(axes.transData, figure, x=_PUBLISHED_SHIFT_POINTS, units="points")
    tie = {"arrowstyle": "-", "color": "0.45", "linewidth": 0.9, "shrinkA": 0, "shrinkB": 4}
    legend = {}
    for point in points:
        x, value = point.parameters[key], chart.value(point)
        for mark in chart.marks(point):
            shape, size, name = PUBLISHED_MARKS[mark.relation]
            legend[name] = _sample(shape, size)
            drawn = _sample(shape, size)
            drawn.set(data=([x], [mark.value]), transform=beside, zorder=4, clip_on=False)
            axes.add_artist(drawn)
            axes.update_datalim([(x, mark.value)])
            if value is not None:
                axes.annotate("", (x, value), (x, mark.value), textcoords=beside, arrowprops=tie)
    return legend


def _sample(shape: str, size: int) -> Line2D:
    return Line2D([], [], marker=shape, markersize=size, linestyle="", color="black", mfc="white")


def _set_axes(axes: Axes, chart: Chart, key: str, points: list[PointSummary]) -> None:
    xs = sorted({point.parameters[key] for point in points})
    ys = [value for point in points if (value := chart.value(point)) is not None]
    ys += [mark.value for point in points for mark in chart.marks(point)]
    axes.update_datalim([(x, 1) for x in xs], updatey=False)
    axes.margins(x=0.07)
    if _is_wide(xs) and median_low(xs) < xs[-1] / 4:
        axes.set_xscale("log")
        _tick_decades(axes.xaxis, xs)
    elif len(xs) <= _MOST_TICKS and _is_spread(xs):
        axes.xaxis.set_major_locator(FixedLocator(xs))
    else:
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=all(x == int(x) for x in xs)))
    if _is_wide(ys):
        axes.set_yscale("log")
        _tick_decades(axes.yaxis, ys)
        axes.set_ylim(min(ys) / 1.4, max(ys) * 1.4)
    else:
        axes.autoscale_view()
        axes.set_ylim(0, axes.get_ylim()[1] * 1.03 if any(ys) else 1)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,.10g}")
    name = "Number of devices" if key == "devices.count" else f"{key} ({unit(key) or 'number'})"
    axes.set_xlabel(wrapped(name + _scale_note(axes.xaxis), 55))
    axes.set_ylabel(wrapped(chart.value_label + _scale_note(axes.yaxis), 36, 3))
    axes.grid(axis="y")


def _is_wide(values: list[float]) -> bool:
    return bool(values) and 0 < min(values) < max(values) / _LOGARITHMIC_FROM


def _is_spread(xs: list[float]) -> bool:
    """Whether a tick at each value leaves room for its label."""
    room = max(len(f"{x:,.10g}") for x in xs) * (xs[-1] - xs[0]) / 35
    return all(right - left >= room for left, right in pairwise(xs))


def _tick_decades(axis: Axis, values: list[float]) -> None:
    steps = (1, 2, 5) if max(values) <= 300 * min(values) else (1,)
    axis.set_major_locator(LogLocator(subs=steps, numticks=10))
    axis.set_minor_locator(NullLocator())


def _scale_note(axis: Axis) -> str:
    return ", log scale" if axis.get_scale() == "log" else ""
