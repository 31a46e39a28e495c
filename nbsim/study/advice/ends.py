"""Beyond the ends that a scenario names: who else supports a candidate, and what others open."""

from nbsim.core.steps import Side
from nbsim.handshake.support import Support, shipped_ends, support_of
from nbsim.study.advice.candidate import Ranked
from nbsim.study.advice.objectives import Objective
from nbsim.study.limits import SUPPORT


def supporters(ranked: Ranked, side: Side) -> list[Support]:
    """What each shipped end makes of each handshake that the candidate needs."""
    points = filter(None, [ranked.point, ranked.candidate.first_handshake])
    needs = [sizes.needs for point in points for sizes in point.sizes.values() if sizes.needs]
    return [support_of(end, side, each) for end in shipped_ends(side) for each in needs]


def open_sides(ranked: Ranked) -> list[Side]:
    """Those at which the scenario names no end."""
    return [side for side in Side if all(end.side is not side for end in ranked.point.support)]


def in_the_way(ranked: Ranked) -> list[Side]:
    points = filter(None, [ranked.point, ranked.candidate.first_handshake])
    return sorted({end.side for point in points for end in point.support if not end.supports})


def upgrade_effort(ranked: Ranked) -> tuple[bool, bool]:
    """A change at both ends is more than at one, and to what nobody ships is most."""
    sides = in_the_way(ranked)
    is_shipped = all(any(end.supports for end in supporters(ranked, side)) for side in sides)
    return not is_shipped, len(sides) > 1


def after_upgrade(order: list[Ranked], objective: Objective) -> list[Ranked]:
    """Those that meet every limit, best first, whatever the named ends support."""
    met = [each for each in order if all(m.limit == SUPPORT for m in each.point.verdict.misses)]
    return sorted(
        met, key=lambda each: (each.candidate.standing[1], each.candidate.cost(objective))
    )
