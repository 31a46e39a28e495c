"""What a ranking comes to, in a few sentences."""

import math
from collections import Counter
from collections.abc import Iterator

from nbsim.report.advice.ranking import Ranking, lacks_computing, safety, with_unit
from nbsim.report.words import as_typed, counted, number
from nbsim.scenario.fleets import CELL
from nbsim.study.advice.advice import TIMEOUT_MARGIN
from nbsim.study.advice.candidate import FULL_HANDSHAKE_SHARE, TIMEOUT_SHARE
from nbsim.study.manifest import Json

_MOST_RANKS_LISTED = 8
_PERCENTILE_SAMPLE = round(1 / (1 - TIMEOUT_SHARE))


def advice_findings(ranking: Ranking, limits: list[Json]) -> list[str]:
    """`limits` are those of each of the results' points."""
    best = ranking.points[0]
    if best["passes"] is not True:
        lead = [*_nothing_passes(ranking)]
    elif not any(point["finished"] for point in ranking.points):
        lead = ["No candidate finished a handshake, so there is no best."]
    elif best["objective"]["mean"] is None:
        lead = [f"No candidate that passes has a figure for {ranking.objective.words}."]
    else:
        lead = [*_best(ranking), *_ties(ranking), *_safer(ranking)]
        lead += _timeout(best, limits[best["point"]])
    return [*lead, *_stoppers(ranking.points), *_caveats(ranking), *ranking.stored.notes]


def _described(ranking: Ranking, point: Json) -> str:
    return f"{ranking.name(point)}, at {with_unit(point['objective']['mean'], ranking.objective)}"


def _best(ranking: Ranking) -> Iterator[str]:
    best = ranking.points[0]
    yield f"The best by {ranking.objective.words} is {_described(ranking, best)}."
    if failed := best["started"] - best["finished"]:
        yield f"Even so, {failed:,} of its {best['started']:,} handshakes failed."
    if lacks_computing(best):
        yield "Its computing is not all known, so it costs more than is shown."
    settings = {
        key: value for key, value in best["parameters"].items() if key not in ("case", CELL)
    }
    if ranking.stored.is_generated and settings:
        yield f"It sets {'; '.join(f'{key}: {as_typed(each)}' for key, each in settings.items())}."


def _ties(ranking: Ranking) -> Iterator[str]:
    best, *others = ranking.points
    rivals = [each for each in others if each["passes"] and each["objective"]["mean"] is not None]
    tied = [str(each["rank"]) for each in rivals if each["tied_with_best"]]
    if tied:
        more = f" and {len(tied) - _MOST_RANKS_LISTED} more" * (len(tied) > _MOST_RANKS_LISTED)
        ranks = f"rank{'s' * (len(tied) > 1)} {', '.join(tied[:_MOST_RANKS_LISTED])}{more}"
        yield f"Over {counted(best['runs'], 'paired run')}, it cannot be told apart from {ranks}."
    elif any(each["tied_with_best"] is None for each in rivals):
        yield "There are too few runs to tell it apart from the others. Set `runs` to 5 or more."
    elif rivals:
        yield f"Its lead is more than chance. The next is {_described(ranking, rivals[0])}."


def _safer(ranking: Ranking) -> Iterator[str]:
    """What more security would cost, since the cheapest usually has the least."""
    steps = {
        "key exchange": "a quantum-safe key exchange",
        "all": "quantum-safe authentication too",
    }
    have = safety(ranking.points[0])
    if have == "all":
        return
    wanted = ["all"] if have == "key exchange" else [*steps]
    for step in wanted:
        found = (
            each for each in ranking.points if each["passes"] and safety(each) in (step, "all")
        )
        if point := next(found, None):
            which = f"rank {point['rank']}: {_described(ranking, point)}"
            yield f"The best with {steps[step]} is {which}."


def _timeout(best: Json, limits: Json) -> Iterator[str]:
    if best["timeout_s"] is None:
        yield "No timeout clears its 99th percentile: over 1 % of its handshakes fail."
        return
    since = "the wake-up" if limits["deadline_from"] == "wake" else "the server's accept"
    sentence = (
        f"A handshake timeout of {best['timeout_s']:,} s from {since} clears its 99th percentile "
        f"with {TIMEOUT_MARGIN * 100:.0f} % to spare."
    )
    if best["started"] < _PERCENTILE_SAMPLE:
        sentence += f" That rests on only {counted(best['started'], 'handshake')}."
    yield sentence


def _nothing_passes(ranking: Ranking) -> Iterator[str]:
    def distance(point: Json) -> float:
        return math.fsum(miss["shortfall"] or 0 for miss in point["unmet_limits"])

    nearest = min(ranking.points, key=distance)
    keys = " and ".join(f"limits.{miss['limit']}" for miss in nearest["unmet_limits"])
    verdict = "passes" if nearest["passes"] is False else "is known to pass"
    yield (
        f"No candidate {verdict}. The nearest is rank {nearest['rank']}, {ranking.name(nearest)}. "
        f"It is stopped by {keys}. {' '.join(nearest['reasons'])}"
    )


def _stoppers(points: list[Json]) -> Iterator[str]:
    stops = Counter(miss["limit"] for point in points for miss in point["unmet_limits"])
    if stops:
        passing = sum(point["passes"] is True for point in points)
        listed = ", ".join(f"{key} stops {count:,}" for key, count in stops.most_common())
        yield f"The limits are met by {passing:,} of {counted(len(points), 'candidate')}: {listed}."


def _caveats(ranking: Ranking) -> Iterator[str]:
    points = ranking.points
    resumed = next((point for point in points if point["first_handshake"] is not None), None)
    if resumed and (first := ranking.first_handshake(resumed)):
        yield (
            "A resumed candidate passes only if the full handshake before it does, and is ranked "
            f"as if {FULL_HANDSHAKE_SHARE * 100:.0f} % of its connections were that one. At rank "
            f"{resumed['rank']}, it takes {number(first['handshake_s']['mean'])} s, and a "
            f"resumption {number(resumed['handshake_s']['mean'])} s."
        )
    if any("application.policy" in point["parameters"] for point in points):
        yield "Times are of the full handshake. A policy shows in the month and the battery."
    if any(CELL in point["parameters"] for point in points):
        yield "Each candidate is shown in the cell where it does worst."
