"""The candidates' time against their energy. Near the lower left is better."""

import math
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, NullFormatter
from numpy.typing import NDArray

from nbsim.report.advice.words import safety
from nbsim.report.figures.chart import COLOURS
from nbsim.report.figures.picture import Picture, make_picture
from nbsim.study.advice.advice import Ranking
from nbsim.study.advice.candidate import Ranked

_STYLES = {
    "all": ("o", COLOURS[1], "all quantum-safe"),
    "key exchange": ("s", COLOURS[3], "quantum-safe key exchange"),
    "no": ("^", COLOURS[2], "classical"),
    "unknown": ("D", COLOURS[0], "security unknown"),
}
_LOGARITHMIC_FROM = 8  # the largest value over the smallest
_MOST_NUMBERED = 12
# As shares of the axes.
_LABEL_ROOM = 0.04
_LABEL_OFFSETS = ((-0.025, 0.06), (0.025, -0.06), (0.05, 0), (-0.05, 0))

Spot = tuple[Ranked, float, float]


def draw_trade_off(ranking: Ranking, sources: str) -> list[Picture]:
    """A link with no radio has no energy, and gets bytes instead."""
    upward = "energy" if "energy" in ranking.by_objective else "bytes"
    places = [(p, ranking.figure(p, "time"), ranking.figure(p, upward)) for p in ranking.order]
    spots = [(each, across, up) for each, across, up in places if across and up]
    if not spots:
        return []
    labels = [ranking.objectives[name] for name in ("time", upward)]
    left_out = len(places) - len(spots)
    caption = (
        "Means. Numbers are ranks. A hollow mark does not pass the limits. "
        + f"{left_out} with no figure are left out. " * bool(left_out)
        + sources
    )
    draw = partial(_draw, spots, [f"{each.words.capitalize()} ({each.unit})" for each in labels])
    return [make_picture(f"Time against {upward}", caption, 6.5, draw)]


def _draw(spots: list[Spot], labels: list[str], figure: Figure) -> None:
    axes = figure.add_subplot()
    legend: dict[str, Line2D] = {}
    for each, across, up in reversed(spots):
        marker, colour, name = _STYLES[safety(each)]
        fill = colour if each.point.verdict.passes else "none"
        axes.plot(across, up, marker, color=colour, mfc=fill, ms=9, alpha=0.85)
        legend[name] = Line2D([], [], marker=marker, color=colour, ls="", ms=9)
    _, times, costs = zip(*spots, strict=True)
    for axis, set_scale, values in (
        (axes.xaxis, axes.set_xscale, times),
        (axes.yaxis, axes.set_yscale, costs),
    ):
        if max(values) > _LOGARITHMIC_FROM * min(values):
            set_scale("log")
            axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axis.set_minor_formatter(NullFormatter())
        axis.set_major_formatter("{x:,.10g}")
    axes.margins(0.11)
    axes.set(xlabel=labels[0], ylabel=labels[1])
    axes.grid()
    axes.legend(legend.values(), legend, loc="lower left", bbox_to_anchor=(0, 1), ncols=3)
    _number(axes, spots)


def _number(axes: Axes, spots: list[Spot]) -> None:
    """The best first, each on a side where it runs into no mark and no other number."""
    axes.autoscale_view()
    to_axes = axes.transScale + axes.transLimits
    marks = [to_axes.transform(spot[1:]) for spot in spots]
    labels: list[NDArray[np.float64]] = []
    for (each, *_), mark in zip(spots, marks, strict=True):
        places = (mark + offset for offset in _LABEL_OFFSETS)
        taken = [*marks, *labels]
        free = (p for p in places if all(math.dist(p, other) > _LABEL_ROOM for other in taken))
        place = next(free, None)
        if place is not None and len(labels) < _MOST_NUMBERED:
            labels.append(place)
            axes.annotate(
                str(each.rank),
                tuple(mark),
                tuple(place),
                xycoords="axes fraction",
                ha="center",
                va="center",
                arrowprops={"arrowstyle": "-", "color": "0.4", "shrinkA": 0},
            )
