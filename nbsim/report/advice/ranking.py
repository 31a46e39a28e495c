"""A ranking as the report shows it: names, security and figures, the same everywhere."""

from functools import cached_property

from nbsim.report.words import NOTHING, label, number
from nbsim.scenario.candidates import AS_WRITTEN
from nbsim.scenario.fleets import CELL
from nbsim.study.advice.advice import Advice, figure_of, objective_of, ranking
from nbsim.study.advice.candidate import is_given
from nbsim.study.advice.objectives import OBJECTIVES, Objective
from nbsim.study.manifest import Json
from nbsim.study.results import manifest_of


class Ranking:
    def __init__(self, advice: Advice) -> None:
        stored = manifest_of(advice.results).advice
        assert stored is not None
        self.stored = stored
        self.points = advice.points
        self.objective = objective_of(advice, advice.objective)
        self.objectives = {name: objective_of(advice, name) for name in OBJECTIVES}
        self._advice = advice

    @cached_property
    def by_objective(self) -> dict[str, list[Json]]:
        """The candidates in the order of each objective that has figures."""
        orders = {name: ranking(self._advice, name) for name in OBJECTIVES}
        return {
            name: points
            for name, points in orders.items()
            if any(point["objective"]["mean"] is not None for point in points)
        }

    def figure(self, point: Json, objective: str) -> float | None:
        return figure_of(self._advice, point["point"], self.objectives[objective])

    def row(self, point: Json) -> Json:
        """Flat, for a spreadsheet."""
        figures = {
            f"{self.objectives[name].words} ({self.objectives[name].unit})": self.figure(
                point, name
            )
            for name in self.by_objective
        }
        kept = ("passes", "tied_with_best", "started", "finished", "timeout_s", "sizes_source")
        return {
            "rank": point["rank"],
            "point": point["point"],
            "candidate": self.name(point),
            **point["security"],
            **{key: point[key] for key in kept},
            **figures,
            "reasons": " ".join(point["reasons"]),
        }

    def as_written(self) -> Json | None:
        """The scenario's own flights, among generated candidates."""
        own = (point for point in self.points if point["parameters"].get("case") == AS_WRITTEN)
        return next(own, None) if self.stored.is_generated else None

    def first_handshake(self, point: Json) -> Json | None:
        index = point["first_handshake"]
        return None if index is None else self._advice.results.points[index]

    def shortened(self, parameters: Json) -> Json:
        """A generated candidate's name already says what it sets."""
        kept = ("case", CELL) if self.stored.is_generated else parameters
        return {key: value for key, value in parameters.items() if key in kept}

    def name(self, point: Json) -> str:
        return label(self.shortened(point["parameters"]))


def safety(point: Json) -> str:
    """How much of a handshake resists a quantum computer."""
    security = point["security"]
    if security["quantum_safe_key_exchange"] is None:
        return "unknown"
    if not security["quantum_safe_key_exchange"]:
        return "no"
    return "all" if security["quantum_safe_authentication"] else "key exchange"


def security_words(point: Json) -> str:
    security = point["security"]
    level = f", level {security['nist_level']}" if security["nist_level"] else ""
    secrecy = "; no forward secrecy" if security["forward_secrecy"] is False else ""
    return f"{safety(point)}{level}{secrecy}"


def lacks_computing(point: Json) -> bool:
    """Whether its time and energy are too low, for computing that has no figure."""
    groups = point["groups"].values() or [point]
    return is_given(point) or any(g["computing"]["lacks_time_figure"] for g in groups)


def with_unit(value: float | None, objective: Objective) -> str:
    return NOTHING if value is None else f"{number(value)} {objective.unit}"
