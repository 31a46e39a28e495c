"""An explanation's figures, each under the name of its files."""

from collections.abc import Callable
from functools import partial
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from nbsim.core.clock import US_PER_S
from nbsim.core.steps import Side
from nbsim.report.explain.grid import Grid, grid_of
from nbsim.report.explain.grid_figure import draw_grid
from nbsim.report.explain.ladder_figure import draw_ladder
from nbsim.report.explain.names import content_names, wait_names
from nbsim.report.explain.sentences import scenario, subject
from nbsim.report.explain.tables import short_ladder
from nbsim.report.figures.chart import COLOURS
from nbsim.report.figures.picture import Picture, make_picture
from nbsim.report.words import number
from nbsim.study.explain.choice import ranked
from nbsim.study.explain.explanation import WAYS, Explanation

_MOST_DEVICES = 24
_PHASES: dict[str, dict[str, Any]] = {
    "queued": {"label": "idle queue", "fc": "white", "ec": COLOURS[2], "hatch": "////"},
    "access": {"label": "access", "fc": COLOURS[6]},
    "connected": {"label": "connected", "fc": "0.25"},
}


def draw_figures(explanation: Explanation) -> dict[str, Picture]:
    story = explanation.story
    pictures = {"time": _time_picture(explanation)}
    if any(any(parts.values()) for parts in explanation.bytes.values()):
        pictures["bytes"] = _bytes_picture(explanation)
    if explanation.ladder:
        pictures["ladder"] = _ladder_picture(explanation)
    if grid := grid_of(story):
        pictures["grid"] = _grid_picture(explanation, grid)
    if len(ranked(story.run)) > 1 and story.account.spells(story.record.device):
        pictures["devices"] = _devices_picture(explanation)
    if retry := explanation.retry:
        pictures["retry-time"] = _time_picture(retry)
        if retry.ladder:
            pictures["retry-ladder"] = _ladder_picture(retry)
    return pictures


def _time_picture(explanation: Explanation) -> Picture:
    story = explanation.story
    names = wait_names(story)
    times_s = [explanation.time_us[wait] / US_PER_S for wait in names]

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        bars = axes.barh([name for name, _ in names.values()], times_s, color=COLOURS[1])
        axes.bar_label(bars, [f"{number(each)} s" for each in times_s], padding=4)
        axes.set_xlabel(f"time that the {story.subject} waited (s)")
        axes.set_xlim(0, 1.15 * max(times_s) or 1)
        axes.invert_yaxis()

    outcome = "" if story.is_finished else f" of a failed {story.subject}"
    title = f"Where the {number(sum(times_s))} s{outcome} went"
    return _picture(explanation, title, "", 1.9 + 0.34 * len(names), draw)


def _ladder_picture(explanation: Explanation) -> Picture:
    rungs, note = short_ladder(explanation)
    key = "Bars run from sending to arrival."
    key += " Dashed and hollow: resent." * any(rung.resent for rung in rungs)
    key += " A cross: never arrived." * any(rung.arrived_us is None for rung in rungs)
    if explanation.story.is_finished:
        key += f" Dotted: the {explanation.story.subject} ends."
    draw = partial(draw_ladder, story=explanation.story, rungs=rungs)
    return _picture(explanation, "The messages", f"{key} {note}", 2.6 + 0.33 * len(rungs), draw)


def _bytes_picture(explanation: Explanation) -> Picture:
    up, down = (explanation.bytes[sender] for sender in WAYS)
    names = content_names(explanation.story)
    shown = [content for content in names if up[content] or down[content]]
    labels, totals = [names[each] for each in shown], [up[each] + down[each] for each in shown]

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        sent = [up[each] for each in shown]
        axes.barh(labels, sent, color=COLOURS[5], edgecolor="black", label=WAYS[Side.CLIENT])
        received = [down[each] for each in shown]
        bars = axes.barh(
            labels, received, left=sent, color="0.25", edgecolor="black", label=WAYS[Side.SERVER]
        )
        axes.bar_label(bars, [number(total) for total in totals], padding=4)
        axes.set(xlabel="carried from wake-up to sleep (bytes)")
        axes.set_xlim(0, 1.17 * max(totals))
        axes.locator_params(axis="x", nbins=5)
        axes.invert_yaxis()
        axes.legend(ncols=2, loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)

    title = f"Where the {sum(totals):,} bytes went"
    return _picture(explanation, title, "", 2.4 + 0.34 * len(shown), draw)


def _grid_picture(explanation: Explanation, grid: Grid) -> Picture:
    draw = partial(draw_grid, grid=grid)
    return _picture(explanation, "A close-up of the carrier", grid.key, 6.2, draw)


def _devices_picture(explanation: Explanation) -> Picture:
    story = explanation.story
    everyone = [record.device for record in ranked(story.run)]
    step = -(-len(everyone) // _MOST_DEVICES)
    shown = sorted({*everyone[::step], story.record.device})

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for row, device in enumerate(shown):
            for phase, start_us, stop_us in story.account.spells(device):
                length_s = (stop_us - start_us) / US_PER_S
                axes.barh(row, length_s, 0.7, start_us / US_PER_S, **_PHASES[phase])
        labels = [f"{'> ' * (device == story.record.device)}{device}" for device in shown]
        axes.set_yticks(range(len(shown)), labels, fontsize=12)
        axes.set(xlabel="time since each device's wake-up (s)", ylabel="device")
        axes.set_ylim(len(shown) - 0.4, -0.6)
        handles = [Patch(**style) for style in _PHASES.values()]
        axes.legend(handles=handles, ncols=3, loc="lower right", bbox_to_anchor=(1, 1))

    note = f"One device in {step} is drawn." if step > 1 else ""
    return _picture(
        explanation, "Each device's first connection", note, 2.8 + 0.22 * len(shown), draw
    )


def _picture(
    explanation: Explanation, title: str, key: str, inches: float, draw: Callable[[Figure], None]
) -> Picture:
    source = explanation.story.group.handshake.sizes_source
    caption = " ".join(
        f"{key} {scenario(explanation)} {subject(explanation)} Sizes: {source}.".split()
    )
    return make_picture(title, caption, inches, draw)
