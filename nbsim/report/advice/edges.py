"""How near the winner is to an edge, in words and as a chart."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from nbsim.report.figures.picture import Picture, make_picture, wrapped
from nbsim.report.words import LIMIT_WORDS, duration
from nbsim.study.manifest import Edge

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_NAMED = 3
_DECISIVE_TIMES = 2  # an assumed figure may well be this far off


def on_edges(edges: list[Edge]) -> Iterator[str]:
    near = [each for each in edges if each.cause]
    if listed := "; ".join(f"the {e.name} {_outcome(e)}" for e in (near or edges)[:_MOST_NAMED]):
        yield f"{'The nearest edges' if near else 'No edge was found'}: {listed}."


def on_assumptions(edges: list[Edge]) -> Iterator[str]:
    decisive = (e for e in edges if e.is_assumed and e.cause and e.times_worse <= _DECISIVE_TIMES)
    if listed := ", ".join(f"the {each.name} ({each.at - each.now:+g} %)" for each in decisive):
        yield f"These figures are assumed, and this much more would change the advice: {listed}."


def draw_edges(edges: list[Edge]) -> list[Picture]:
    caption = "One figure at a time, the nearest edge first. A weaker signal counts by its power: "
    caption += "3 dB is twice. Hatched: no edge as far as was tried. * An assumed figure."
    title, draw = "How much worse each figure can get", partial(_draw, edges)
    return [make_picture(title, caption, 2.2 + 0.55 * len(edges), draw)] if edges else []


def _outcome(edge: Edge) -> str:
    if edge.unit == "%":
        value = f"{edge.at - edge.now:+g} %"
    else:
        value = duration(edge.at) if edge.unit == "s" else f"{edge.at:g} {edge.unit}"
    if not edge.cause:
        return f"can go to {value}"
    lost = " and ".join(LIMIT_WORDS.get(key, "its lead") for key in edge.cause)
    return f"at {value} loses {lost}"


def _draw(edges: list[Edge], figure: "Figure") -> None:
    axes = figure.add_subplot()
    for row, edge in enumerate(edges):
        look = {"color": "#9CC7E4"} if edge.cause else {"color": "white", "hatch": "//"}
        axes.barh(row, edge.times_worse - 1, 0.6, left=1, ec="black", **look)  # type: ignore[arg-type]
        words, place = wrapped(_outcome(edge), 36), axes.get_yaxis_transform()
        axes.text(1.02, row, words, transform=place, va="center", fontsize=13)
    axes.set_yticks(range(len(edges)), [each.name + " *" * each.is_assumed for each in edges])
    axes.set(xscale="log", xlim=(1, 10), ylim=(len(edges) - 0.4, -0.6), xlabel="Times worse")
    axes.set_xticks([1, 2, 3, 5, 10], ["1", "2", "3", "5", "10+"])
    axes.minorticks_off()
    axes.grid(axis="x")
