"""The report of `capacity`: what the search found, and a run's report of each point there."""

from functools import partial
from typing import TYPE_CHECKING

from nbsim.report import result_tables
from nbsim.report.figures.chart import COLOURS, line_style
from nbsim.report.figures.picture import Picture, make_picture, told_apart
from nbsim.report.page import Section
from nbsim.report.points import sources_of
from nbsim.report.run_report import RunReport
from nbsim.report.table import Formatter, Table, known_columns, point_table
from nbsim.report.words import LIMIT_WORDS, counted, label, number, sizes_sentence
from nbsim.study.capacity import LONGEST_SPREAD_S
from nbsim.study.search import Capacity
from nbsim.study.summary import PointSummary, time_measure

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class CapacityReport(RunReport):
    """The same search was made at every point."""

    @property
    def _is_count(self) -> bool:
        return _found(self._points[0]).find == "devices"

    @property
    def _sought(self) -> str:
        return "most devices" if self._is_count else "shortest spread (s)"

    @property
    def _spread(self) -> str:
        return "reconnections" if _found(self._points[0]).find == "reconnect" else "starts"

    def terminal_lead(self) -> list[str]:
        return self._findings()

    def terminal_tables(self) -> list[Table]:
        return [self._table()]

    def _pictures(self) -> list[Picture]:
        drawn = len(COLOURS)
        caption = "Each mark is a step of the search; a dotted line is the share that is required. "
        caption += f"Only the first {drawn} points are drawn. " * (len(self._points) > drawn)
        caption += sizes_sentence(sources_of(self._points))
        draw = partial(self._draw, self._points[:drawn])
        height_inches = 5.5 + 0.4 * len(self._points[:drawn])
        return [make_picture("The share that meets the deadline", caption, height_inches, draw)]

    def _leading_sections(self, pictures: list[Picture]) -> list[Section]:
        return [
            Section("Findings", [*self._findings(), *self._caveats], pictures, [self._table()]),
            Section("Limits not met", result_tables.reasons(self._points)),
            Section("Results at that load", tables=self._result_tables()),
        ]

    def _difference_tables(self) -> list[Table]:
        return []  # each point has a load of its own

    def _table(self) -> Table:
        starts = {point.settings.limits.deadline_from for point in self._points}
        measure = "accept_s" if starts == {"connect"} else time_measure(self._points)
        measure = "delivery_s" if starts == {"first_wake"} else measure
        columns: dict[str, Formatter[PointSummary]] = {
            self._sought: _answer,
            "surely met at": lambda point: number(_found(point).surely_met_at),
            "surely missed at": lambda point: number(_found(point).surely_missed_at),
            "mean (s)": result_tables.statistic(measure),
            "p95 (s)": result_tables.statistic(measure, "p95"),
            "limits": lambda point: result_tables.VERDICTS[point.verdict.passes],
        }
        columns = known_columns(columns, self._points)
        note = "Between the two sure values, chance decides. More `runs` bring them closer."
        if not any(point.runs > 1 for point in self._points):
            note = "With one run, the part of chance is not known. Set `runs` to 5 or more."
        notes = [note]
        if any(point.failures for point in self._points):
            notes.append(f"At that load, {result_tables.failures_sentence(self._points)}")
        return point_table("Capacity", self._points, columns, notes)

    def _findings(self) -> list[str]:
        return [
            ": ".join(filter(None, [label(point.parameters), self._finding(point)]))
            for point in self._points
        ]

    def _finding(self, point: PointSummary) -> str:
        limits, answer, groups = point.settings.limits, _found(point).answer, point.settings.counts
        what = "reports arrive" if limits.deadline_from == "first_wake" else "handshakes are done"
        goal = f"{limits.deadline_share * 100:g} % of the {what} in "
        goal += f"{limits.deadline_s:g} s"
        if limits.deadline_from == "connect":
            goal += " from the server's accept"
        if self._is_count and not answer:
            return f"Even with the fewest devices, under {goal}."
        if answer is None:
            longest_s = max(each.level for each in _found(point).attempts)
            return f"Even with {self._spread} spread over {longest_s:,} s, under {goal}."
        if self._is_count:
            sentence = f"With up to {counted(answer, 'device')}, {goal}."
        else:
            sentence = f"With {self._spread} spread over {answer:,} s, {goal}."
        missed = (m.limit for m in point.verdict.misses if m.limit != "deadline_s" and m.shortfall)
        if others := " and ".join(LIMIT_WORDS[key] for key in missed):
            sentence = f"It FAILS on {others}, though it can meet the deadline. {sentence}"
        if len(groups) > 1:
            counts = ", ".join(f"{name} {count:,}" for name, count in groups.items())
            sentence += f" The groups are then: {counts}."
        if _found(point).is_at_limit:
            sentence += " That is the limit of the search, which --most-devices raises."
        if ("deadline_s", None) in ((miss.limit, miss.shortfall) for miss in point.verdict.misses):
            sentence += " It may be worse, since a figure is missing."
        return sentence

    def _draw(self, points: list[PointSummary], figure: "Figure") -> None:
        axes = figure.add_subplot()
        names = told_apart([label(point.parameters) or self._sought for point in points], 62)
        for index, (point, name) in enumerate(zip(points, names, strict=True)):
            # The longest spread, tried to see whether any will do, would set the scale.
            attempts = [each for each in _found(point).attempts if each.level != LONGEST_SPREAD_S]
            levels = [each.level for each in attempts]
            shares = [100 * each.share for each in attempts]
            axes.plot(levels, shares, label=f" {name}: {_answer(point)}", **line_style(index))
        for share in {point.settings.limits.deadline_share for point in self._points}:
            axes.axhline(100 * share, color="0.3", linestyle=":")
        axes.xaxis.set_major_formatter("{x:,.10g}")
        axes.set(xlim=(0, None), ylim=(-3, 103), ylabel="In time (%)")
        axes.set_xlabel("Devices" if self._is_count else f"Spread of the {self._spread} (s)")
        axes.grid()
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1))


def _found(point: PointSummary) -> Capacity:
    assert point.capacity is not None
    return point.capacity


def _answer(point: PointSummary) -> str:
    found = _found(point)
    return "none" if found.answer is None else number(found.answer) + " or more" * found.is_at_limit
