"""The report of `advise`: a run's report, with the ranking in front."""

from collections.abc import Iterable
from functools import cached_property

from nbsim.report import result_tables, size_tables
from nbsim.report.advice import tables
from nbsim.report.advice.findings import advice_findings
from nbsim.report.advice.ranking import Ranking
from nbsim.report.figures.picture import Picture
from nbsim.report.page import Section
from nbsim.report.run_report import RunReport
from nbsim.report.table import Table
from nbsim.report.words import sizes_sentence
from nbsim.study.advice.advice import Advice
from nbsim.study.manifest import Json
from nbsim.study.results import Results

_TERMINAL_ROWS, _TERMINAL_FIGURES, _PAGE_FIGURES = 10, 2, 4


class AdviceReport(RunReport):
    def __init__(self, results: Results) -> None:
        super().__init__(results)
        self._ranking = Ranking(Advice(results))
        self._points = [self._shortened(point) for point in self._ranking.points]

    @property
    def passes(self) -> bool:
        return self._ranking.points[0]["passes"] is True

    def document(self) -> Json:
        objective = self._ranking.objective
        return super().document() | {
            "objective": {"name": objective.name, "of": objective.words, "unit": objective.unit},
            "findings": self._findings,
            "points": self._ranking.points,
        }

    def terminal_tables(self) -> list[Table]:
        """The best, and the scenario's own capture wherever it stands."""
        points = self._ranking.points
        own = self._ranking.as_written()
        shown = [point for point in points if point["rank"] <= _TERMINAL_ROWS or point is own]
        return [self._table(shown, _TERMINAL_FIGURES)]

    def terminal_notes(self) -> list[str]:
        best = self._ranking.points[0]
        notes = (self._ranking.first_handshake(best) or best)["notes"]
        return [*self._findings, self._sources, *notes]

    def _sheets(self) -> dict[str, Iterable[Json]]:
        return super()._sheets() | {"ranking.csv": map(self._ranking.row, self._ranking.points)}

    def _pictures(self) -> list[Picture]:
        from nbsim.report.advice.trade_off import draw_trade_off

        return draw_trade_off(self._ranking, self._sources)

    def _leading_sections(self, pictures: list[Picture]) -> list[Section]:
        ranking = self._ranking
        others = [tables.winners_table(ranking), tables.reasons_table(ranking)]
        details = [result_tables.failures_table(self._points), *self._extra_tables().values()]
        return [
            Section("Findings", self._findings, pictures),
            Section("Ranking", tables=[self._table(ranking.points, _PAGE_FIGURES), *others]),
            Section(
                "Each candidate's figures",
                ["In the order of their rank. A resumed candidate's are of the resumption alone."],
                folded_tables=details,
            ),
        ]

    def _table(self, points: list[Json], figures: int) -> Table:
        return tables.ranked_table(self._ranking, points, figures, self._has_limits)

    @cached_property
    def _findings(self) -> list[str]:
        return advice_findings(self._ranking, [each["limits"] for each in self._settings])

    @cached_property
    def _sources(self) -> str:
        return sizes_sentence(point["sizes_source"] for point in self._points)

    @cached_property
    def _sizes(self) -> list[size_tables.PointSizes]:
        sizes = super()._sizes
        return [(point["parameters"], sizes[point["point"]][1]) for point in self._points]

    def _shortened(self, point: Json) -> Json:
        return point | {"parameters": self._ranking.shortened(point["parameters"])}
