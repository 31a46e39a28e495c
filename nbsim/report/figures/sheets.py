"""Which figures a sweep gets: lines along a swept number or else bars, on as many sheets as fit."""

import math
from functools import partial
from typing import TypeVar

from nbsim.report.figures.bar_chart import draw_bars
from nbsim.report.figures.chart import COLOURS, Chart
from nbsim.report.figures.line_chart import draw_lines
from nbsim.report.figures.picture import Picture, make_picture
from nbsim.report.points import along, is_among, numeric_axis, sources_of
from nbsim.report.words import counted, label
from nbsim.scenario.report import FigureSettings, ReportSettings
from nbsim.study.summary import PointSummary, headline_measure

_MOST_BARS = 14
_MOST_SHEETS = 4

T = TypeVar("T")


def draw_figures(points: list[PointSummary], report: ReportSettings) -> list[Picture]:
    pictures = []
    usual = FigureSettings(measure=headline_measure(points))
    for settings in (usual,) if report.figures is None else report.figures:
        if chosen := [point for point in points if is_among(point.parameters, settings.cases)]:
            pictures += _draw_sheets(Chart(settings, report.published), chosen)
    return pictures


def _draw_sheets(chart: Chart, points: list[PointSummary]) -> list[Picture]:
    key = numeric_axis(points, chart.settings.against)
    if key is None:
        sheets = _split(points, _MOST_BARS)
    else:
        series = _split(list(along(points, key).values()), len(COLOURS))
        sheets = [[point for line in lines for point in line] for lines in series]
    pictures = []
    for index, sheet in enumerate(sheets[:_MOST_SHEETS], start=1):
        title, caption = chart.settings.title or chart.subject, _caption(chart, sheet)
        if len(sheets) > 1:
            title += f" ({index} of {len(sheets)})"
        if len(sheets) > _MOST_SHEETS:
            caption += f" Only the first {_MOST_SHEETS} are drawn; summary.csv has every point."
        if key is None:
            height_inches = 2.2 + 0.52 * len(sheet)
            draw = partial(draw_bars, chart=chart, points=sheet)
        else:
            height_inches = 6 if len(along(sheet, key)) <= 4 else 7.5
            first = sum(len(along(earlier, key)) for earlier in sheets[: index - 1])
            draw = partial(draw_lines, chart=chart, key=key, series=along(sheet, key), first=first)
        pictures.append(make_picture(title, caption, height_inches, draw))
    return pictures


def _split(items: list[T], most: int) -> list[list[T]]:
    """Into parts of nearly equal length."""
    length = math.ceil(len(items) / math.ceil(len(items) / most))
    return [items[start : start + length] for start in range(0, len(items), length)]


def _caption(chart: Chart, points: list[PointSummary]) -> str:
    started, finished = sum(p.started for p in points), sum(p.finished for p in points)
    runs = {point.runs for point in points}
    over = counted(runs.pop(), "run") if len(runs) == 1 else "runs"
    whiskers = f"Whiskers: 95 % interval over {over}. " if any(map(chart.interval, points)) else ""
    notes = (
        f" On the published {mark.value:g} for {label(point.parameters)}: {mark.note}"
        for point in points
        for mark in chart.marks(point)
        if mark.note
    )
    counts = f"{finished:,} of {started:,} finished."
    return f"{whiskers}{counts} Sizes: {', '.join(sources_of(points))}.{''.join(notes)}"
