"""The report of `advise`: a run's report, with the ranking in front."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from nbsim.core.steps import Side
from nbsim.report import fleet_tables, result_tables, size_tables
from nbsim.report.advice import tables
from nbsim.report.advice.answer import facts_table, holds_table
from nbsim.report.advice.edges import draw_edges, on_assumptions
from nbsim.report.advice.ends import supporters_table
from nbsim.report.advice.findings import advice_answer, advice_findings
from nbsim.report.advice.words import shortened
from nbsim.report.caveats import BEST_CASE, caveats
from nbsim.report.figures.picture import Picture
from nbsim.report.page import Section
from nbsim.report.points import sources_of
from nbsim.report.run_report import RunReport
from nbsim.report.support import by_end
from nbsim.report.table import Table
from nbsim.report.words import sizes_sentence
from nbsim.scenario.candidates import AS_WRITTEN
from nbsim.scenario.fleets import CELL
from nbsim.study.advice.advice import Ranking
from nbsim.study.advice.candidate import Ranked
from nbsim.study.advice.ends import supporters
from nbsim.study.manifest import Json
from nbsim.study.public import support_json
from nbsim.study.summary import PointSummary, whole_fleets

_TERMINAL_ROWS, _TERMINAL_FIGURES, _PAGE_FIGURES = 6, 2, 4


class AdviceReport(RunReport):
    """Its points are the candidates, best first."""

    @property
    def passes(self) -> bool:
        return self._ranking.order[0].point.verdict.passes is True

    def document(self) -> Json:
        objective, best = self._ranking.objective, self._ranking.order[0]
        return super().document() | {
            "objective": {"name": objective.name, "of": objective.words, "unit": objective.unit},
            "findings": [*self._answer, *self._findings],
            "supporters": support_json(
                end for side in Side for end in by_end(supporters(best, side))
            ),
            "points": self._ranking.as_json(),
        }

    def terminal_lead(self) -> list[str]:
        return self._answer

    def terminal_tables(self) -> list[Table]:
        """The best, and the scenario's own capture wherever it stands."""
        order, is_generated = self._ranking.order, self._ranking.stored.is_generated
        written = (each for each in order if each.point.parameters.get("case") == AS_WRITTEN)
        own = next(written, None) if is_generated else None
        shown = [each for each in order if each.rank <= _TERMINAL_ROWS or each is own]
        holds = holds_table(self._ranking)
        doubt = ["Some lie far outside what that network was fitted to: see the page."]
        return [
            replace(holds, notes=doubt * bool(holds.notes)),
            self._table(shown, _TERMINAL_FIGURES),
        ]

    def terminal_notes(self) -> list[str]:
        return [*self._findings, *self._assumed]

    def _judged_devices(self) -> list[PointSummary]:
        return [each.point for each in self._ranking.order[0].everywhere]

    def _sheets(self) -> dict[str, Iterable[Json]]:
        rows = (tables.spreadsheet_row(self._ranking, each) for each in self._ranking.order)
        return super()._sheets() | {"ranking.csv": rows}

    def _pictures(self) -> list[Picture]:
        from nbsim.report.advice.trade_off import draw_trade_off

        return [
            *draw_edges(self._ranking.review.edges),
            *draw_trade_off(self._ranking, self._sources),
        ]

    def _leading_sections(self, pictures: list[Picture]) -> list[Section]:
        ranking = self._ranking
        others = [supporters_table(ranking.order[0]), tables.winners_table(ranking)]
        others.append(tables.reasons_table(ranking))
        details = [result_tables.failures_table(self._points), *self._extra_tables.values()]
        facts = facts_table(ranking, [*on_assumptions(ranking.review.edges), *self._assumed])
        note = "In the order of their rank. Times are of the first connection"
        if any(each.candidate.first_handshake for each in ranking.order):
            note += ", which for a resumed candidate is the resumption alone"
        return [
            Section("The answer", self._answer, tables=[facts, holds_table(ranking)]),
            Section("Findings", self._findings, pictures),
            Section("Ranking", tables=[self._table(ranking.order, _PAGE_FIGURES), *others]),
            Section("Each candidate's figures", [f"{note}."], folded_tables=details),
        ]

    def _table(self, order: list[Ranked], figures: int) -> Table:
        is_judged = self._has_limits or any(each.point.support for each in order)
        return tables.ranked_table(self._ranking, order, figures, is_judged)

    @cached_property
    def _answer(self) -> list[str]:
        worst = self._ranking.order[0].candidate.point.parameters.items()
        fleets = (f for f in whole_fleets(self._judged_devices()) if f.parameters.items() <= worst)
        named = [
            replace(each, parameters={"case": "rank 1"}, worst_cell=dict(worst)[CELL])
            for each in fleets
        ]
        answer = [*advice_answer(self._ranking), *fleet_tables.fleet_sentences(named)]
        is_unsaid = BEST_CASE in self._caveats and "best case" not in " ".join(answer)
        return answer + [BEST_CASE] * is_unsaid

    @cached_property
    def _assumed(self) -> list[str]:
        """Of the best, and not yet said."""
        best = self._ranking.order[0].candidate
        point, said = best.first_handshake or best.point, " ".join(self._answer + self._findings)
        notes = [*self._caveats, self._sources, *size_tables.estimates(point.sizes.values())]
        return [each for each in (*notes, *point.sizes.notes) if each not in said + BEST_CASE]

    @cached_property
    def _caveats(self) -> list[str]:
        keys = self._ranking.stored.conditions
        best = (each.point for each in self._ranking.order[0].conditions)
        points = [replace(p, parameters={key: p.parameters[key] for key in keys}) for p in best]
        return caveats(points or [replace(self._points[0], parameters={})], True)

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
