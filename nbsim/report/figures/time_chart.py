"""The idle queue, the load and the completions against time."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from nbsim.report.figures.chart import COLOURS
from nbsim.report.figures.picture import Picture, make_picture, wrapped
from nbsim.report.points import sources_of
from nbsim.report.words import label
from nbsim.simulation.timeline import Sample
from nbsim.study.analysis import Analysis
from nbsim.study.sizes import common
from nbsim.study.statistics import Values
from nbsim.study.summary import PointSummary

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LEAST_CONNECTIONS = 100  # in a run: fewer make no curve
_MOST_LINES = 4
_START = Sample(0, 0, 0, 0, 0, 0)
_LEAST_STEPS, _MOST_STEPS = 8, 48
_CONNECTIONS_PER_STEP = 10
_TIME_UNITS_S = {"days": 86_400, "h": 3600, "min": 60, "s": 1}
_DASHES = ("-", (0, (5, 2)), (0, (1, 1)), (0, (6, 2, 1, 2)))


def draw_over_time(analysis: Analysis) -> list[Picture]:
    """One figure, of the points that queue longest; or none, if time would tell nothing."""
    if analysis.manifest.report.figures == ():
        return []
    telling = [point for point in analysis.points if _tells(point)]
    by_queue = sorted(telling, key=lambda point: -(point["queue_s"].mean or 0))
    shown = sorted(by_queue[:_MOST_LINES], key=lambda point: point.index)
    lines = {label(p.parameters): line for p in shown if (line := analysis.timeline(p.index))}
    if not lines:
        return []
    caption = "The first run, with every connection: warm-up, retries and background too."
    outage_s = common(point.settings.outage_s for point in shown)
    if outage_s:
        caption += " Shaded: the outage."
    if len(telling) > _MOST_LINES:
        caption += f" Of {len(telling):,} points, the {_MOST_LINES} that queue longest."
    caption += f" Sizes: {', '.join(sources_of(shown))}."
    draw = partial(_draw, lines=lines, outage_s=outage_s)
    return [make_picture("The cell over time", caption, 10, draw)]


def _tells(point: PointSummary) -> bool:
    started = sum(part.started for part in point.parts) + point.left_out
    return bool(started >= _LEAST_CONNECTIONS * point.runs or point.settings.outage_s)


def _draw(
    figure: "Figure", lines: dict[str, list[Sample]], outage_s: tuple[float, float] | None
) -> None:
    end_s = max(samples[-1].time_s for samples in lines.values())
    unit = next((name for name, size_s in _TIME_UNITS_S.items() if end_s > 4 * size_s), "s")
    unit_s = _TIME_UNITS_S[unit]
    names = ["Idle queue\n(devices)", "Downlink\nload (%)", "Uplink\nload (%)", "Finished\nso far"]
    if any(samples[-1].failed for samples in lines.values()):
        names.append("Failed\nso far")
    panels = list(figure.subplots(len(names), sharex=True))
    # Blocks are booked in bursts, so a load needs many connections to be steady.
    ended = max(samples[-1].finished + samples[-1].failed for samples in lines.values())
    steps = min(max(ended // _CONNECTIONS_PER_STEP, _LEAST_STEPS), _MOST_STEPS)
    edges_s = np.linspace(0, end_s or 1, steps + 1)
    for samples, colour, dashes in zip(lines.values(), COLOURS, _DASHES, strict=False):
        _draw_point(panels, samples, edges_s, unit_s, {"color": colour, "linestyle": dashes})
    for panel, name in zip(panels, names, strict=True):
        panel.set_ylabel(name)
        top = max(1, panel.get_ylim()[1])
        panel.set_ylim(-0.04 * top, top)  # so that a line at zero shows
        panel.locator_params("y", integer=True, nbins=4)
        panel.grid(axis="y")
        if outage_s:
            panel.axvspan(outage_s[0] / unit_s, outage_s[1] / unit_s, color="0.88", zorder=0)
    panels[-1].set(xlabel=f"Time ({unit})", xlim=(0, end_s / unit_s or 1))
    figure.align_ylabels()
    if any(lines):
        labels = [wrapped(name, 42) for name in lines]
        panels[0].legend(panels[0].lines, labels, loc="lower left", bbox_to_anchor=(0, 1), ncols=2)


def _draw_point(
    panels: list["Axes"], samples: list[Sample], edges_s: Values, unit_s: int, style: dict[str, Any]
) -> None:
    time_s, queued, finished, failed, *busy_s = np.array([_START, *samples], float).T
    queue, downlink, uplink, *counts = panels
    queue.step(time_s / unit_s, queued, where="pre", **style)
    for panel, so_far_s in zip((downlink, uplink), busy_s, strict=True):
        load = np.diff(np.interp(edges_s, time_s, so_far_s)) / np.diff(edges_s)
        panel.stairs(100 * load, edges_s / unit_s, baseline=None, linewidth=1.5, **style)
    for panel, so_far in zip(counts, (finished, failed), strict=False):
        panel.step(time_s / unit_s, so_far, where="post", **style)
