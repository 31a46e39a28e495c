"""The tables of a ranking."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from nbsim.report.advice.words import lacks_computing, name_of, security_words, with_unit
from nbsim.report.result_tables import VERDICTS
from nbsim.report.table import Table
from nbsim.report.words import number
from nbsim.study.advice.advice import Ranking
from nbsim.study.advice.candidate import Ranked
from nbsim.study.manifest import Json


def ranked_table(ranking: Ranking, order: list[Ranked], figures: int, has_limits: bool) -> Table:
    """With the objective, and other figures up to that number in all."""

    def figure(name: str) -> Callable[[Ranked], str]:
        def entry(ranked: Ranked) -> str:
            value = ranking.figure(ranked, name)
            is_bound = value is not None and name != "bytes" and lacks_computing(ranked)
            return number(value) + "*" * is_bound

        return entry

    columns: dict[str, Callable[[Ranked], str]] = {
        "rank": lambda each: f"{each.rank}{'=' if each.tied_with_previous else ''}",
        "candidate": partial(name_of, ranking),
        "quantum-safe": security_words,
    }
    if has_limits:
        columns["limits"] = _verdict
    text_columns = len(columns)
    wanted = dict.fromkeys([ranking.objective.name, "time", "energy", "battery", "bytes"])
    for name in [name for name in wanted if name in ranking.by_objective][:figures]:
        objective = ranking.objectives[name]
        columns[f"{objective.heading} ({objective.unit})"] = figure(name)
    if any(each.point.failures for each in order):
        columns["failed"] = lambda each: f"{each.point.failed}/{each.point.started}"
    rows = [[entry(each) for entry in columns.values()] for each in order]
    title = f"Ranked by {ranking.objective.words}"
    return Table(title, [*columns], rows, text_columns, _legend(ranking, order))


def _verdict(ranked: Ranked) -> str:
    """With the limits that stand in the way, each by the first word of its key."""
    stoppers = ", ".join(miss.limit.partition("_")[0] for miss in ranked.point.verdict.misses)
    return ": ".join(filter(None, [VERDICTS[ranked.point.verdict.passes], stoppers]))


def _legend(ranking: Ranking, order: list[Ranked]) -> list[str]:
    notes = {
        "= cannot be told apart from the row above.": any(p.tied_with_previous for p in order),
        "* leaves out computing that has no figure.": any(map(lacks_computing, order)),
        f"{len(order)} of {len(ranking.order):,} are shown; the page and --json have all.": (
            len(order) < len(ranking.order)
        ),
    }
    return [note for note, applies in notes.items() if applies]


def winners_table(ranking: Ranking) -> Table:
    ranks = {name_of(ranking, each): str(each.rank) for each in ranking.order}
    rows = [
        [
            ranking.objectives[name].words,
            name,
            name_of(ranking, best),
            security_words(best),
            with_unit(best.figure.mean, ranking.objectives[name]),
            ranks.get(name_of(ranking, best), ""),
        ]
        for name, (best, *_) in ranking.by_objective.items()
        if best.point.verdict.passes
    ]
    headers = ["by", "--objective", "the best that passes", "quantum-safe", "figure", "rank above"]
    return Table("The best by each objective", headers, rows, text_columns=4)


def reasons_table(ranking: Ranking) -> Table:
    rows = [
        [str(each.rank), name_of(ranking, each), " ".join(each.point.verdict.reasons)]
        for each in ranking.order
        if each.point.verdict.reasons
    ]
    return Table("Why the others do not pass", ["rank", "candidate", "why"], rows, text_columns=3)


def spreadsheet_row(ranking: Ranking, ranked: Ranked) -> Json:
    point, objectives = ranked.point, (ranking.objectives[name] for name in ranking.by_objective)
    return {
        "rank": ranked.rank,
        "point": point.index,
        "candidate": name_of(ranking, ranked),
        **asdict(point.sizes.security),
        "passes": point.verdict.passes,
        "tied_with_best": ranked.tied_with_best,
        "started": point.started,
        "finished": point.finished,
        "timeout_s": ranked.timeout_s,
        "sizes_source": ", ".join(point.sizes.sources),
        **{f"{by.words} ({by.unit})": ranking.figure(ranked, by.name) for by in objectives},
        "reasons": " ".join(point.verdict.reasons),
    }
