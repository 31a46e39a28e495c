"""A candidate's name, security and figures, written the same everywhere."""

from nbsim.report.words import NOTHING, label, number
from nbsim.scenario.fleets import CELL
from nbsim.study.advice.advice import Ranking
from nbsim.study.advice.candidate import Ranked, is_given
from nbsim.study.advice.objectives import Objective
from nbsim.study.manifest import Json


def shortened(ranking: Ranking, ranked: Ranked) -> Json:
    """Its parameters. A generated candidate's name already says what it sets."""
    parameters = ranked.point.parameters
    kept = ("case", CELL) if ranking.stored.is_generated else parameters
    return {key: value for key, value in parameters.items() if key in kept}


def name_of(ranking: Ranking, ranked: Ranked) -> str:
    return label(shortened(ranking, ranked))


def described(ranking: Ranking, ranked: Ranked) -> str:
    return f"{name_of(ranking, ranked)}, at {with_unit(ranked.figure.mean, ranking.objective)}"


def safety(ranked: Ranked) -> str:
    """How much of a handshake resists a quantum computer."""
    security = ranked.point.sizes.security
    if security.quantum_safe_key_exchange is None:
        return "unknown"
    if not security.quantum_safe_key_exchange:
        return "no"
    return "all" if security.quantum_safe_authentication else "key exchange"


def security_words(ranked: Ranked) -> str:
    security = ranked.point.sizes.security
    level = f", level {security.nist_level}" if security.nist_level else ""
    secrecy = "; no forward secrecy" if security.forward_secrecy is False else ""
    return f"{safety(ranked)}{level}{secrecy}"


def lacks_computing(ranked: Ranked) -> bool:
    """Whether its time and energy are too low, for computing that has no figure."""
    costs = (sizes.computing for sizes in ranked.point.all_sizes.values())
    return is_given(ranked.point) or any(cost.lacks_time_figure for cost in costs)


def with_unit(value: float | None, objective: Objective) -> str:
    return NOTHING if value is None else f"{number(value)} {objective.unit}"
