"""The style of every figure, and the way from a drawing to its files."""

import io
import re
import textwrap
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len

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
    from matplotlib.text import Text

    png, svg = io.BytesIO(), io.BytesIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the SVG still has the letter
        figure = Figure(figsize=(_WIDTH_INCHES, height_inches), dpi=130, layout="constrained")
        figure.suptitle(wrapped(title, 62), x=0.01, ha="left", fontsize=17, fontweight="bold")
        figure.supxlabel(wrapped(caption, 115, 6), x=0.01, ha="left", fontsize=11, color="0.25")
        draw(figure)
        for text in figure.findobj(Text):
            if not text.get_text().isascii():
                text.set_fontfamily([*text.get_fontfamily(), *_fonts_for(text.get_text())])
        layout = figure.get_layout_engine()
        assert layout is not None
        layout.execute(figure)
        figure.set_layout_engine(None)  # or each file would lay it out and draw it twice
        figure.savefig(png, format="png", dpi="figure", pil_kwargs={"compress_level": 3})
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None, "Type": None})
    return Picture(title, caption, png.getvalue(), svg.getvalue())


def _fonts_for(text: str) -> list[str]:
    """Installed fonts for the letters that matplotlib's own lacks, such as Japanese."""
    return list(dict.fromkeys(filter(None, map(_font_with, filter(str.isalpha, text)))))


@cache
def _font_with(letter: str) -> str | None:
    from matplotlib.font_manager import findfont, findSystemFonts, fontManager, get_font

    # matplotlib's stored list lacks any font that was installed after its first use.
    for path in (findfont("DejaVu Sans"), *sorted(findSystemFonts())):
        with suppress(RuntimeError):  # one that it cannot draw with
            if get_font(path).get_char_index(ord(letter)):
                fontManager.addfont(path)
                return str(get_font(path).family_name)
    return None


def told_apart(names: Sequence[str], width: int, lines: int = 2) -> list[str]:
    """Each is `wrapped`. One that would then be like another keeps its own words, or a number."""
    short, words = [wrapped(name, width, lines) for name in names], [n.split() for n in names]
    for text in [each for each in set(short) if short.count(each) > 1]:
        alike = [index for index, each in enumerate(short) if each == text]
        shared = set.intersection(*(set(words[index]) for index in alike))
        for index in alike:
            own = " ".join("…" if word in shared else word for word in words[index][:-1])
            own = re.sub("…( …)+", "…", f"{own} {' '.join(words[index][-1:])}")
            short[index] = wrapped(own, width, lines)
    return [f"{n}. {each}" if short.count(each) > 1 else each for n, each in enumerate(short, 1)]


def wrapped(text: str, width: int, lines: int = 2) -> str:
    """Text that is too long loses its middle, since names mostly differ at their ends."""
    width = min(width, width * len(text) // max(cell_len(text), 1)) or 1  # some letters are wide
    parts = textwrap.wrap(printable(text), width)
    if len(parts) > lines:
        parts = [*parts[: lines - 1], "…" + printable(text)[1 - width :]]
    return "\n".join(parts)
