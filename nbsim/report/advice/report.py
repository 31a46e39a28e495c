"""The report of `advise`: a run's report, with the ranking in front."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from nbsim.core.steps import Side
from nbsim.report import result_tables
from nbsim.report.advice import tables
from nbsim.report.advice.ends import supporters_table
from nbsim.report.advice.findings import advice_findings
from nbsim.report.advice.words import shortened
from nbsim.report.figures.picture import Picture
from nbsim.report.page import Section
from nbsim.report.points import sources_of
from nbsim.report.run_report import RunReport
from nbsim.report.support import by_end
from nbsim.report.table import Table
from nbsim.report.words import sizes_sentence
from nbsim.scenario.candidates import AS_WRITTEN
from nbsim.study.advice.advice import Ranking
from nbsim.study.advice.candidate import Ranked
from nbsim.study.advice.ends import supporters
from nbsim.study.manifest import Json
from nbsim.study.public import ranked_json, support_json
from nbsim.study.summary import PointSummary

_TERMINAL_ROWS, _TERMINAL_FIGURES, _PAGE_FIGURES = 10, 2, 4


class AdviceReport(RunReport):
    """Its points are the candidates, best first."""

    @property
    def passes(self) -> bool:
        return self._ranking.order[0].point.verdict.passes is True

    def document(self) -> Json:
        objective, best = self._ranking.objective, self._ranking.order[0]
        return super().document() | {
            "objective": {"name": objective.name, "of": objective.words, "unit": objective.unit},
            "findings": self._findings,
            "supporters": support_json(
                end for side in Side for end in by_end(supporters(best, side))
            ),
            "points": [ranked_json(each) for each in self._ranking.order],
        }

    def terminal_tables(self) -> list[Table]:
        """The best, and the scenario's own capture wherever it stands."""
        order, is_generated = self._ranking.order, self._ranking.stored.is_generated
        written = (each for each in order if each.point.parameters.get("case") == AS_WRITTEN)
        own = next(written, None) if is_generated else None
        shown = [each for each in order if each.rank <= _TERMINAL_ROWS or each is own]
        return [self._table(shown, _TERMINAL_FIGURES)]

    def terminal_notes(self) -> list[str]:
        best = self._ranking.order[0].candidate
        notes = (best.first_handshake or best.point).sizes.notes
        unsaid = (note for note in notes if not any(note in each for each in self._findings))
        return [*self._findings, self._sources, *unsaid]

    def _sheets(self) -> dict[str, Iterable[Json]]:
        rows = (tables.spreadsheet_row(self._ranking, each) for each in self._ranking.order)
        return super()._sheets() | {"ranking.csv": rows}

    def _pictures(self) -> list[Picture]:
        from nbsim.report.advice.trade_off import draw_trade_off

        return draw_trade_off(self._ranking, self._sources)

    def _leading_sections(self, pictures: list[Picture]) -> list[Section]:
        ranking = self._ranking
        others = [supporters_table(ranking.order[0]), tables.winners_table(ranking)]
        others.append(tables.reasons_table(ranking))
        details = [result_tables.failures_table(self._points), *self._extra_tables.values()]
        return [
            Section("Findings", self._findings, pictures),
            Section("Ranking", tables=[self._table(ranking.order, _PAGE_FIGURES), *others]),
            Section(
                "Each candidate's figures",
                ["In the order of their rank. A resumed candidate's are of the resumption alone."],
                folded_tables=details,
            ),
        ]

    def _table(self, order: list[Ranked], figures: int) -> Table:
        is_judged = self._has_limits or any(each.point.support for each in order)
        return tables.ranked_table(self._ranking, order, figures, is_judged)

    @cached_property
    def _findings(self) -> list[str]:
        return advice_findings(self._ranking)

    @cached_property
    def _sources(self) -> str:
        return sizes_sentence(sources_of(self._points))

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking(self._analysis)

    @cached_property
    def _points(self) -> list[PointSummary]:
        ranking = self._ranking
        return [replace(each.point, parameters=shortened(ranking, each)) for each in ranking.order]
