"""What a ranking comes to, in a few sentences."""

from collections import Counter
from collections.abc import Iterator

from nbsim.report.advice.answer import where_it_holds
from nbsim.report.advice.edges import on_assumptions, on_edges
from nbsim.report.advice.ends import on_the_best, on_upgrades
from nbsim.report.advice.words import described, lacks_computing, name_of, safety
from nbsim.report.words import as_typed, counted, label, number
from nbsim.scenario.fleets import CELL
from nbsim.study.advice.advice import TIMEOUT_MARGIN, Ranking
from nbsim.study.advice.candidate import FULL_HANDSHAKE_SHARE, Ranked
from nbsim.study.advice.edges import MOST_CONNECTIONS
from nbsim.study.limits import SUPPORT

_MOST_RANKS_LISTED = 8


def advice_answer(ranking: Ranking) -> list[str]:
    """What to deploy, and where that holds."""
    best = ranking.order[0]
    if best.point.verdict.passes is not True:
        return [*_nothing_passes(ranking)]
    if not any(each.point.finished for each in ranking.order):
        return ["No candidate finished a handshake, so there is no best."]
    if best.figure.mean is None:
        return [f"No candidate that passes has a figure for {ranking.objective.words}."]
    passing = sum(each.point.verdict.passes is True for each in ranking.order)
    among = f" of the {passing} that meet every limit" * (1 < passing < len(ranking.order))
    which = f"The best by {ranking.objective.words}{among}"
    if passing == 1 < len(ranking.order):
        which = "The only one that meets every limit"
    return [f"{which} is {described(ranking, best)}.", *where_it_holds(ranking)]


def advice_findings(ranking: Ranking) -> list[str]:
    """What follows the answer."""
    best, edges, found = ranking.order[0], ranking.review.edges, []
    if best.point.verdict.passes and best.point.finished and best.figure.mean is not None:
        found = [*on_edges(edges), *on_assumptions(edges), *_best(ranking), *on_the_best(best)]
        found += [*_ties(ranking), *_safer(ranking), *_timeout(ranking)]
    found += on_upgrades(ranking)
    return [*found, *_stoppers(ranking.order), *_caveats(ranking), *ranking.stored.notes]


def _best(ranking: Ranking) -> Iterator[str]:
    best = ranking.order[0]
    if failed := best.point.failed:
        yield f"Even so, {failed:,} of its {best.point.started:,} handshakes failed."
    if lacks_computing(best):
        yield "Its computing is not all known, so it costs more than is shown."
    settings = {
        key: value for key, value in best.point.parameters.items() if key not in ("case", CELL)
    }
    if ranking.stored.is_generated and settings:
        yield f"It sets {'; '.join(f'{key}: {as_typed(each)}' for key, each in settings.items())}."


def _ties(ranking: Ranking) -> Iterator[str]:
    best, *others = ranking.order
    rivals = [each for each in others if each.point.verdict.passes and each.figure.mean is not None]
    tied = [str(each.rank) for each in rivals if each.tied_with_best]
    if tied:
        more = f" and {len(tied) - _MOST_RANKS_LISTED} more" * (len(tied) > _MOST_RANKS_LISTED)
        ranks = f"rank{'s' * (len(tied) > 1)} {', '.join(tied[:_MOST_RANKS_LISTED])}{more}"
        runs = counted(best.point.runs, "paired run")
        yield f"Over {runs}, it cannot be told apart from {ranks}."
    elif any(each.tied_with_best is None for each in rivals):
        yield "There are too few runs to tell it apart from the others. Set `runs` to 5 or more."
    elif rivals:
        yield f"Its lead is more than chance. The next is {described(ranking, rivals[0])}."


def _safer(ranking: Ranking) -> Iterator[str]:
    """What more security would cost, since the cheapest usually has the least."""
    steps = {
        "key exchange": "a quantum-safe key exchange",
        "all": "quantum-safe authentication too",
    }
    have = safety(ranking.order[0])
    if have == "all":
        return
    wanted = ["all"] if have == "key exchange" else [*steps]
    for step in wanted:
        found = (
            each
            for each in ranking.order
            if each.point.verdict.passes and safety(each) in (step, "all")
        )
        if safer := next(found, None):
            which = f"rank {safer.rank}: {described(ranking, safer)}"
            yield f"The best with {steps[step]} is {which}."


def _timeout(ranking: Ranking) -> Iterator[str]:
    best, review = ranking.order[0], ranking.review
    keys = (CELL, "cell.model", *ranking.stored.conditions)
    where = label({key: value for key, value in review.slowest.items() if key in keys})
    where = f", where it is slowest ({where})" * bool(where)
    if best.timeout_s is None:
        yield f"No timeout clears its 99th percentile: over 1 % of its handshakes fail{where}."
        return
    is_from_wake = best.point.settings.limits.deadline_from != "connect"
    since = "the wake-up" if is_from_wake else "the server's accept"
    sample = counted(review.slow_handshakes or best.candidate.handshakes, "handshake")
    yield (
        f"A handshake timeout of {best.timeout_s:,} s from {since} clears its 99th percentile "
        f"with {TIMEOUT_MARGIN * 100:.0f} % to spare, over {sample}{where}."
    )


def _nothing_passes(ranking: Ranking) -> Iterator[str]:
    nearest = ranking.nearest
    stoppers = (miss.limit for miss in nearest.point.verdict.misses)
    keys = " and ".join("an end" if key == SUPPORT else f"limits.{key}" for key in stoppers)
    verdict = "passes" if nearest.point.verdict.passes is False else "is known to pass"
    yield (
        f"No candidate {verdict}. The nearest is rank {nearest.rank}, {name_of(ranking, nearest)}. "
        f"It is stopped by {keys}. {' '.join(nearest.point.verdict.reasons)}"
    )


def _stoppers(order: list[Ranked]) -> Iterator[str]:
    stops = Counter(miss.limit for each in order for miss in each.point.verdict.misses)
    if stops:
        passing = sum(each.point.verdict.passes is True for each in order)
        listed = ", ".join(f"{key} stops {count:,}" for key, count in stops.most_common())
        yield f"The limits are met by {passing:,} of {counted(len(order), 'candidate')}: {listed}."


def _caveats(ranking: Ranking) -> Iterator[str]:
    order, best = ranking.order, ranking.order[0]
    if best.point.verdict.passes and not all(each["passes"] for each in ranking.review.cross_check):
        yield (
            "For a design that holds on a real network, name it in cell.model, or several under "
            "`conditions`, and give the signal as devices.rsrp_dbm."
        )
    if best.candidate.connections > MOST_CONNECTIONS:
        yield f"No edges were sought, since it has over {MOST_CONNECTIONS:,} connections."
    resumed = next((each for each in order if each.candidate.first_handshake), None)
    if resumed and (first := resumed.candidate.first_handshake):
        yield (
            "A resumed candidate passes only if the full handshake before it does, and is ranked "
            f"as if {FULL_HANDSHAKE_SHARE * 100:.0f} % of its connections were that one. At rank "
            f"{resumed.rank}, it takes {number(first['handshake_s'].mean)} s, and a "
            f"resumption {number(resumed.point['handshake_s'].mean)} s."
        )
    if any("application.policy" in each.point.parameters for each in order):
        yield "Times are of the full handshake. A policy shows in the month and the battery."
    if any(CELL in each.point.parameters for each in order):
        yield "Each candidate is shown in the cell where it does worst."
    if ranking.stored.conditions:
        yield "Each candidate's figures are of the condition under which it does worst."
    if stopped := sum(each.point.runs < best.point.runs for each in order):
        yield f"Surely beaten, and so given fewer runs: {counted(stopped, 'candidate')}."
