"""What `advise` can rank by."""

from dataclasses import dataclass, replace

from nbsim.core.errors import InputError, shortened, suggest
from nbsim.scenario.scenario import Scenario, foreground
from nbsim.study.summary import PointSummary, time_measure

RAM = "ram_bytes"
"""It is known from the handshake, and is no measure of a connection."""


@dataclass(frozen=True)
class Objective:
    """A figure to rank by, and how it is written."""

    name: str
    words: str
    heading: str
    unit: str
    measures: tuple[str, ...]
    """Their means add up to the figure."""
    scale: int = 1
    """From the measures' unit to this one."""
    sign: int = 1
    """-1 where more is better."""
    monthly: "Objective | None" = None
    """What stands in for it where the devices go on reporting, so that their policy counts."""

    def check(self, scenario: Scenario) -> None:
        """Refuses, before anything runs, an objective that the scenario gives no figure for."""
        if self.name != "battery":
            return
        for group in (group for point in scenario.points() for group in foreground(point)):
            if not (
                group.devices.battery_wh and group.application and group.application.interval_s
            ):
                keys = ["devices.battery_wh", "application.interval_s"]
                raise InputError("a ranking by battery needs both.", keys)

    def suited_to(self, points: list[PointSummary]) -> "Objective":
        if self.name == "time" and time_measure(points) == "exchange_s":
            return replace(OBJECTIVES["exchange"], name=self.name)
        monthly = self.monthly
        finished = [point for point in points if point.finished]
        is_known = monthly and all(each[monthly.measures[0]].mean for each in finished)
        return monthly if monthly and finished and is_known else self


_MONTHLY_ENERGY = Objective(
    "energy", "energy a month", "monthly energy", "J", ("monthly_energy_j",)
)
_MONTHLY_BYTES = Objective("bytes", "bytes a month", "monthly data", "bytes", ("monthly_bytes",))
_WIRE = ("uplink_wire_bytes", "downlink_wire_bytes")
_CPUS = ("client_cpu_s", "server_cpu_s")

OBJECTIVES = {
    each.name: each
    for each in (
        Objective("time", "handshake time", "time", "s", ("handshake_s",)),
        Objective("exchange", "time to the last message", "last message", "s", ("exchange_s",)),
        Objective("energy", "energy", "energy", "J", ("energy_j",), monthly=_MONTHLY_ENERGY),
        Objective("bytes", "bytes on the wire", "wire", "bytes", _WIRE, monthly=_MONTHLY_BYTES),
        Objective("battery", "battery life", "battery", "years", ("battery_years",), sign=-1),
        Objective("client-cpu", "the device's CPU time", "device CPU", "ms", _CPUS[:1], 1000),
        Objective("server-cpu", "the server's CPU time", "server CPU", "ms", _CPUS[1:], 1000),
        Objective("cpu", "both sides' CPU time", "both CPUs", "ms", _CPUS, 1000),
        Objective("memory", "the device's RAM", "RAM", "bytes", (RAM,)),
    )
}


def find_objective(name: str) -> Objective:
    if (found := OBJECTIVES.get(name.casefold().replace("_", "-"))) is None:
        problem = f"there is no objective {shortened(name)}. {suggest(name, OBJECTIVES)}"
        raise InputError(problem, ["objective"])
    return found
