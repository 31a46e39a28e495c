"""A measure as one bar for each point, where no swept number gives an axis."""

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from nbsim.report.figures.chart import PUBLISHED_MARKS, Chart
from nbsim.report.figures.picture import told_apart, wrapped
from nbsim.report.words import label, number
from nbsim.study.summary import PointSummary


def draw_bars(figure: Figure, chart: Chart, points: list[PointSummary]) -> None:
    axes = figure.add_subplot()
    legend: dict[str, Line2D] = {}
    for row, point in enumerate(points):
        hatch = "//" if point.failures else None
        axes.barh(row, chart.value(point) or 0, 0.6, color="#9CC7E4", ec="black", hatch=hatch)
        if span := chart.interval(point):
            axes.plot(span, [row, row], color="black", marker="|", markersize=9)
        for mark in chart.marks(point):
            shape, size, name = PUBLISHED_MARKS[mark.relation]
            (legend[name],) = axes.plot(mark.value, row, f"k{shape}", ms=size, mfc="white")
        place = axes.get_yaxis_transform()
        axes.text(1.02, row, _in_words(chart, point), transform=place, va="center", fontsize=13)
    names = told_apart([label(point.parameters) or "all devices" for point in points], 34)
    axes.set_yticks(range(len(points)), names, fontsize=13)
    axes.set_ylim(len(points) - 0.4, -0.6)
    axes.set_xlim(0, None if legend or any(map(chart.value, points)) else 1)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter("{x:,.10g}")
    axes.set_xlabel(wrapped(chart.value_label, 45))
    axes.grid(axis="x")
    if legend:
        axes.legend(legend.values(), legend, loc="lower left", bbox_to_anchor=(0, 1))


def _in_words(chart: Chart, point: PointSummary) -> str:
    if not point.finished:
        return "none finished"
    return number(chart.value(point)) + (f" ({point.failed:,} failed)" if point.failed else "")
