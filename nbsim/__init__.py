"""What does a post-quantum TLS handshake cost on an NB-IoT cell?

    results = nbsim.run(nbsim.load_scenario("quickstart", {"runs": 3}))
    results.points[0]["handshake_s"]["mean"]

The names below are the whole public API. Each is imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nbsim.api import advise, capacity, check_invariants, run, sizes
    from nbsim.core.errors import InputError, NbsimError
    from nbsim.radio.technologies import Scheduler, WaitingDevice
    from nbsim.scenario.scenario import Scenario, load_scenario
    from nbsim.study.advice.advice import Advice
    from nbsim.study.results import Results, read_results

__all__ = [
    "Advice",
    "InputError",
    "NbsimError",
    "Results",
    "Scenario",
    "Scheduler",
    "WaitingDevice",
    "advise",
    "capacity",
    "check_invariants",
    "load_scenario",
    "read_results",
    "run",
    "sizes",
]

_HOMES = {
    "Advice": "nbsim.study.advice.advice",
    "InputError": "nbsim.core.errors",
    "NbsimError": "nbsim.core.errors",
    "Results": "nbsim.study.results",
    "Scenario": "nbsim.scenario.scenario",
    "Scheduler": "nbsim.radio.technologies",
    "WaitingDevice": "nbsim.radio.technologies",
    "advise": "nbsim.api",
    "capacity": "nbsim.api",
    "check_invariants": "nbsim.api",
    "load_scenario": "nbsim.scenario.scenario",
    "read_results": "nbsim.study.results",
    "run": "nbsim.api",
    "sizes": "nbsim.api",
}


def __getattr__(name: str) -> object:
    if name == "__version__":
        return import_module("importlib.metadata").version("nbsim")
    if name not in _HOMES:
        raise AttributeError(f"module 'nbsim' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
