"""The style of every figure, and the way from a drawing to its files."""

import io
import textwrap
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from nbsim.report.words import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_WIDTH_INCHES = 10

_STYLE: Any = {
    "font.size": 14,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.1,
    "grid.color": "0.88",
    "legend.frameon": False,
    "legend.fontsize": 13,
    "text.parse_math": False,  # a $ in a name is a dollar
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "nbsim",  # the same figure gives the same file
}


@dataclass(frozen=True)
class Picture:
    """A finished figure, in both formats."""

    title: str
    caption: str
    png: bytes
    svg: bytes


def make_picture(
    title: str, caption: str, height_inches: float, draw: Callable[["Figure"], None]
) -> Picture:
    """The caption is part of the figure, so that it travels with it into a slide."""
    import matplotlib
    from matplotlib.figure import Figure

    png, svg = io.BytesIO(), io.BytesIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the SVG still has the letter
        figure = Figure(figsize=(_WIDTH_INCHES, height_inches), dpi=130, layout="constrained")
        figure.suptitle(wrapped(title, 62), x=0.01, ha="left", fontsize=17, fontweight="bold")
        figure.supxlabel(wrapped(caption, 115, 4), x=0.01, ha="left", fontsize=11, color="0.25")
        draw(figure)
        layout = figure.get_layout_engine()
        assert layout is not None
        layout.execute(figure)
        figure.set_layout_engine(None)  # or each file would lay it out and draw it twice
        figure.savefig(png, format="png", dpi="figure", pil_kwargs={"compress_level": 3})
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None, "Type": None})
    return Picture(title, caption, png.getvalue(), svg.getvalue())


def wrapped(text: str, width: int, lines: int = 2) -> str:
    """Text that is too long loses its middle, since names mostly differ at their ends."""
    parts = textwrap.wrap(printable(text), width)
    if len(parts) > lines:
        parts = [*parts[: lines - 1], "…" + printable(text)[1 - width :]]
    return "\n".join(parts)
