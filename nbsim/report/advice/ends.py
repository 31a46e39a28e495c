"""Who supports the best candidate, and what an upgrade of a named end would open."""

from collections.abc import Iterator

from nbsim.core.steps import Side
from nbsim.report.advice.words import described, safety
from nbsim.report.support import by_end
from nbsim.report.table import Table
from nbsim.study.advice.advice import Ranking
from nbsim.study.advice.candidate import Ranked
from nbsim.study.advice.ends import (
    after_upgrade,
    in_the_way,
    open_sides,
    supporters,
    upgrade_effort,
)

_PLACES = {Side.CLIENT: "on the device", Side.SERVER: "as the server"}
_KEYS = {Side.CLIENT: "handshake.client_stack", Side.SERVER: "server.endpoint"}
_ANSWERS = {True: "yes", None: "not known", False: "no"}


def on_the_best(best: Ranked) -> Iterator[str]:
    if named := by_end(best.point.support):
        yield f"It is supported by {' and '.join(dict.fromkeys(end.end for end in named))}."
        yield from dict.fromkeys(caveat for end in named for caveat in end.caveats)
    sides = [side for side in open_sides(best) if supporters(best, side)]
    for side in sides:
        yield f"Who supports it {_PLACES[side]}: {_who(best, side, (True, None, False))}."
    if sides:
        yield f"To pass only what yours supports, set {' and '.join(_KEYS[s] for s in sides)}."


def on_upgrades(ranking: Ranking) -> Iterator[str]:
    """The best of all, and the best with each step of security, where an end is in the way."""
    order, opened = after_upgrade(ranking.order, ranking.objective), []
    for wanted in (("unknown", "no", "key exchange", "all"), ("key exchange", "all"), ("all",)):
        safe = (each for each in order if safety(each) in wanted)
        best = min(safe, key=upgrade_effort, default=None)
        if best and not best.point.verdict.passes and best not in opened:
            opened.append(best)
    for each in opened:
        rivals = (
            f"Who supports it {_PLACES[side]}: {_who(each, side, (True,))}."
            for side in in_the_way(each)
        )
        opening = "An upgrade would open" if each.point.verdict.passes is False else "Ask about"
        which = f"{opening} rank {each.rank}: {described(ranking, each)}."
        yield " ".join([which, *each.point.verdict.reasons, *rivals])


def _who(ranked: Ranked, side: Side, answers: tuple[bool | None, ...]) -> str:
    ends = by_end(supporters(ranked, side))
    late = {end.end for end in ranked.point.support if end.late}
    names = {
        answer: ", ".join(end.end for end in ends if end.supports is answer and end.end not in late)
        for answer in answers
    }
    others = (
        f"{_ANSWERS[each].capitalize()}: {names[each]}" for each in answers[1:] if names[each]
    )
    return ". ".join([names[True] or "none that nbsim knows", *others])


def supporters_table(best: Ranked) -> Table:
    rows = [
        [end.end, _PLACES[side], _ANSWERS[end.supports], ", ".join(end.lacks or end.unknown)]
        for side in Side
        for end in by_end(supporters(best, side))
    ]
    headers = ["end", "role", "supports it", "in the way"]
    notes = ["An endpoint's deadline is checked only if the scenario names it."]
    return Table("Who supports rank 1", headers, rows, text_columns=4, notes=notes)
