"""The tables of a ranking."""

from nbsim.report.advice.ranking import Ranking, lacks_computing, security_words, with_unit
from nbsim.report.result_tables import VERDICTS
from nbsim.report.table import Cell, Table
from nbsim.report.words import number
from nbsim.study.manifest import Json


def ranked_table(ranking: Ranking, points: list[Json], figures: int, has_limits: bool) -> Table:
    """With the objective, and other figures up to that number in all."""

    def figure(name: str) -> Cell:
        def cell(point: Json) -> str:
            value = ranking.figure(point, name)
            is_bound = value is not None and name != "bytes" and lacks_computing(point)
            return number(value) + "*" * is_bound

        return cell

    columns: dict[str, Cell] = {
        "rank": lambda point: f"{point['rank']}{'=' if point['tied_with_previous'] else ''}",
        "candidate": ranking.name,
        "quantum-safe": security_words,
    }
    if has_limits:
        columns["limits"] = _verdict
    text_columns = len(columns)
    wanted = dict.fromkeys([ranking.objective.name, "time", "energy", "battery", "bytes"])
    for name in [name for name in wanted if name in ranking.by_objective][:figures]:
        objective = ranking.objectives[name]
        columns[f"{objective.heading} ({objective.unit})"] = figure(name)
    if any(point["failures"] for point in points):
        columns["failed"] = lambda point: (
            f"{point['started'] - point['finished']}/{point['started']}"
        )
    rows = [[cell(point) for cell in columns.values()] for point in points]
    title = f"Ranked by {ranking.objective.words}"
    return Table(title, [*columns], rows, text_columns, _legend(ranking, points))


def _verdict(point: Json) -> str:
    """With the limits that stand in the way, each by the first word of its key."""
    stoppers = ", ".join(miss["limit"].partition("_")[0] for miss in point["unmet_limits"])
    return ": ".join(filter(None, [VERDICTS[point["passes"]], stoppers]))


def _legend(ranking: Ranking, points: list[Json]) -> list[str]:
    notes = {
        "= cannot be told apart from the row above.": any(p["tied_with_previous"] for p in points),
        "* leaves out computing that has no figure.": any(map(lacks_computing, points)),
        f"{len(points)} of {len(ranking.points):,} are shown; the page and --json have all.": (
            len(points) < len(ranking.points)
        ),
    }
    return [note for note, applies in notes.items() if applies]


def winners_table(ranking: Ranking) -> Table:
    ranks = {ranking.name(point): str(point["rank"]) for point in ranking.points}
    rows = [
        [
            ranking.objectives[name].words,
            name,
            ranking.name(best),
            security_words(best),
            with_unit(best["objective"]["mean"], ranking.objectives[name]),
            ranks.get(ranking.name(best), ""),
        ]
        for name, (best, *_) in ranking.by_objective.items()
        if best["passes"]
    ]
    headers = ["by", "--objective", "the best that passes", "quantum-safe", "figure", "rank above"]
    return Table("The best by each objective", headers, rows, text_columns=4)


def reasons_table(ranking: Ranking) -> Table:
    rows = [
        [str(point["rank"]), ranking.name(point), " ".join(point["reasons"])]
        for point in ranking.points
        if point["reasons"]
    ]
    return Table("Why the others do not pass", ["rank", "candidate", "why"], rows, text_columns=3)
