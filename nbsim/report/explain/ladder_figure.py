"""The ladder: a row for each message, so that no labels collide, beside a true time axis."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nbsim.core.clock import US_PER_S
from nbsim.core.steps import Side
from nbsim.radio.account import Rung
from nbsim.report.explain.names import rung_label
from nbsim.report.figures.chart import COLOURS
from nbsim.report.figures.picture import wrapped
from nbsim.study.explain.story import Story, timed_s

_BASE_STATION = 0.8
_COLOURS = {"data": COLOURS[1], "transport": "0.35", "radio": "0.35", "computing": COLOURS[3]}


def draw_ladder(figure: Figure, story: Story, rungs: list[Rung]) -> None:
    ladder, times = figure.subplots(1, 2, sharey=True, width_ratios=[2.1, 1])
    parties: dict[float, str] = {0: "device", 1: "server"}
    if story.account.relay:
        parties[_BASE_STATION] = story.account.relay
    for place in parties:
        ladder.axvline(place, color="0.85" if place == _BASE_STATION else "0.3", zorder=0)
    ladder.set_xticks(list(parties), list(parties.values()))
    ladder.set(xlim=(-0.01, 1.01), ylim=(len(rungs) - 0.4, -0.9), yticks=[])
    ladder.tick_params(top=False, bottom=False, labeltop=True, labelbottom=False)
    ladder.spines[:].set_visible(False)
    for row, rung in enumerate(rungs):
        _draw_rung(ladder, row, rung)
        _draw_time(times, row, rung)
    if (end_s := timed_s(story.record)) is not None:
        times.axvline(end_s, color="black", linestyle=":")
    times.set(xlabel="time since the wake-up (s)", xlim=(0, None))
    times.tick_params(labeltop=len(rungs) > 12)
    times.locator_params(axis="x", nbins=4)
    times.grid(axis="x")


def _colour(rung: Rung) -> str:
    return COLOURS[2] if rung.resent else _COLOURS[rung.kind]


def _draw_rung(axes: Axes, row: int, rung: Rung) -> None:
    label = rung_label(rung, most_names=3)
    if len(label) > 62:
        label = wrapped(rung_label(rung, most_names=2), 66, lines=1)
    text: dict[str, Any] = {"fontsize": 11.5, "fontweight": "normal"}
    if rung.kind == "computing":
        x, align = (0.015, "left") if rung.sender is Side.CLIENT else (0.985, "right")
        axes.text(x, row - 0.1, label, ha=align, va="center", fontstyle="italic", **text)
        return
    far = _BASE_STATION if rung.kind == "radio" else 1
    start, stop = (0.0, far) if rung.sender is Side.CLIENT else (far, 0.0)
    if rung.arrived_us is None:
        stop += 0.025 if stop < start else -0.025
        axes.plot(stop, row + 0.2, "x", color="black", markersize=10, markeredgewidth=2)
    arrow = {
        "arrowstyle": "-|>" if rung.arrived_us is not None else "-",
        "color": _colour(rung),
        "linestyle": "--" if rung.resent else "-",
        "linewidth": 2.4 if rung.kind == "data" else 1,
        "shrinkA": 0,
        "shrinkB": 0,
    }
    axes.annotate("", (stop, row + 0.2), (start, row + 0.2), arrowprops=arrow)
    axes.text(0.05, row + 0.1, label, va="bottom", in_layout=False, **text)


def _draw_time(axes: Axes, row: int, rung: Rung) -> None:
    sent_s = rung.sent_us / US_PER_S
    if rung.arrived_us is None:
        axes.plot(sent_s, row, "x", color="black", markeredgewidth=2, clip_on=False)
        return
    length_s, colour = rung.arrived_us / US_PER_S - sent_s, _colour(rung)
    fill = "white" if rung.resent else colour
    axes.barh(row, length_s, 0.5, sent_s, color=fill, edgecolor=colour, linewidth=1.5)
