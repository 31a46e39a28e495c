"""What a figure shows, apart from how it is drawn."""

from dataclasses import dataclass
from typing import Any

from nbsim.report.points import is_about
from nbsim.report.words import STATISTICS, measure_name, unit
from nbsim.scenario.report import FigureSettings, PublishedValue
from nbsim.study.summary import PointSummary

# Okabe and Ito's palette, darkest first. Shapes and dashes say the same without colour.
COLOURS = ("#000000", "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
_SHAPES = "osDPXph"
_DASHES = ("-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)), (0, (8, 3)), (0, (2, 3)))
PUBLISHED_MARKS = {
    "exactly": ("*", 14, "published"),
    "about": ("*", 14, "published"),
    "above": ("^", 11, "published: above this"),
    "below": ("v", 11, "published: below this"),
}


def line_style(index: int) -> dict[str, Any]:
    """The series of later sheets have colours of their own."""
    from matplotlib import colormaps

    sheet, place = divmod(index, len(COLOURS))
    colour = colormaps["tab20b"]((index - len(COLOURS)) * 9 % 20) if sheet else COLOURS[place]
    return {"color": colour, "marker": _SHAPES[place - sheet], "linestyle": _DASHES[place]}


@dataclass(frozen=True)
class Chart:
    """One statistic of one measure, with the published values to mark beside it."""

    settings: FigureSettings
    published: tuple[PublishedValue, ...]

    @property
    def subject(self) -> str:
        return f"{STATISTICS[self.settings.statistic]} {measure_name(self.settings.measure)}"

    @property
    def value_label(self) -> str:
        return f"{self.subject} ({unit(self.settings.measure) or 'per connection'})"

    def value(self, point: PointSummary) -> float | None:
        value: float | None = getattr(point[self.settings.measure], self.settings.statistic)
        return value

    def interval(self, point: PointSummary) -> tuple[float, float] | None:
        interval = point[self.settings.measure].interval
        if self.settings.statistic != "mean" or interval is None:
            return None
        return max(interval[0], 0), interval[1]

    def marks(self, point: PointSummary) -> list[PublishedValue]:
        if self.settings.statistic != "mean":
            return []
        measure = self.settings.measure
        return [
            each
            for each in self.published
            if each.measure == measure and is_about(each, point.parameters)
        ]
