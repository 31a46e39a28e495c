"""A close-up of the resource grid."""

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from nbsim.radio.account import Mark
from nbsim.report.explain.grid import Grid, Span

_PALE = colormaps["Pastel1"]
# As shares of the figure's width.
_CHARACTER = 0.011
_NARROWEST_COPY = 0.003


def draw_grid(figure: Figure, grid: Grid) -> None:
    window_ms = grid.close_up_ms()
    width_ms = window_ms[1] - window_ms[0]
    downlink, uplink = figure.subplots(2, sharex=True, height_ratios=[1, 3.4])
    lanes, rows = grid.resources.downlink_rows, grid.resources.uplink_rows
    for mark in grid.within(window_ms):
        _draw_mark(downlink if mark.is_downlink else uplink, grid, mark, window_ms)
    if width_ms * _NARROWEST_COPY <= 1:
        stripes = [(time_ms, 1) for time_ms in grid.broadcast_ms(window_ms)]
        downlink.broken_barh(
            stripes, (0, len(lanes)), color="0.75", alpha=0.55, linewidth=0, zorder=2
        )
    downlink.set(ylim=(0, len(lanes)), ylabel="downlink")
    downlink.set_yticks([row + 0.5 for row in range(len(lanes))], lanes)
    uplink.set(xlim=window_ms, ylim=(0, rows), ylabel=f"uplink {grid.resources.uplink_row}")
    uplink.set_xlabel("time since the wake-up (ms)")
    uplink.set_yticks([row + 0.5 for row in range(rows)], map(str, range(rows)), fontsize=12)
    uplink.hlines(range(1, rows + 1), *window_ms, color="0.9", zorder=0)
    uplink.ticklabel_format(axis="x", style="plain")
    uplink.locator_params(axis="x", nbins=6)
    figure.align_ylabels()


def _draw_mark(axes: Axes, grid: Grid, each: Mark, window_ms: Span) -> None:
    is_own, width_ms = grid.story.record.device in each.devices, window_ms[1] - window_ms[0]
    bottom, height = each.row, each.rows
    fill, ink = ("black", "white") if is_own else (_PALE(each.devices[0] % 8), "black")
    spans_ms = grid.spans_ms(each)
    pieces = [(start, stop - start) for start, stop in spans_ms]
    # Others' transmissions may lie between a downlink's pieces. An uplink only pauses.
    outlines_ms = spans_ms if each.is_downlink else [(spans_ms[0][0], spans_ms[-1][1])]
    axes.broken_barh(pieces, (bottom, height), facecolor=fill, linewidth=0)
    if each.airtime_ms / each.repetitions >= _NARROWEST_COPY * width_ms:
        edges_ms = _copy_edges_ms(spans_ms, each.repetitions)
        axes.vlines(edges_ms, bottom, bottom + 0.25 * height, color=ink, linewidth=0.7)
    for start, stop in outlines_ms:
        axes.add_patch(Rectangle((start, bottom), stop - start, height, fill=False, lw=0.6))
    for start, stop in spans_ms:  # and never in a pause, where another device may be sending
        left, right = max(start, window_ms[0]), min(stop, window_ms[1])
        if height >= 1 and (label := _label(each, (right - left) / width_ms / _CHARACTER)):
            place = ((left + right) / 2, bottom + 0.6 * height)
            box = {"fc": fill, "lw": 0, "pad": 0}
            axes.text(*place, label, color=ink, fontsize=10, ha="center", va="center", bbox=box)


def _copy_edges_ms(spans_ms: list[Span], repetitions: int) -> list[int]:
    subframes = [time_ms for span in spans_ms for time_ms in range(*span)]
    return [subframes[len(subframes) * copy // repetitions] for copy in range(1, repetitions)]


def _label(each: Mark, room: float) -> str:
    short = "+".join(map(str, each.devices))
    long = f"{short} (\N{MULTIPLICATION SIGN}{each.repetitions})" if each.repetitions > 1 else short
    return next((label for label in (long, short) if len(label) < room), "")
