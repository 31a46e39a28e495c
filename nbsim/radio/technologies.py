"""The list of technologies, and what a scenario's keys may say of them.

The layers above import this file and `technology.py`, and none of the folders beside them.
"""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from nbsim.radio.cellular.policies import Scheduler, WaitingDevice
from nbsim.radio.cellular.policy_file import SchedulerChoice, choose_scheduler
from nbsim.radio.cellular.settings import is_script
from nbsim.radio.nbiot.link_budget import reference_signal_dbm
from nbsim.radio.nbiot.settings import Category
from nbsim.radio.nbiot.settings import LevelName as CoverageClass
from nbsim.radio.nbiot.settings import NbIotSettings as CellSettings
from nbsim.radio.nbiot.technology import NbIot
from nbsim.radio.plain.network import PlainLinkSettings as LinkSettings
from nbsim.radio.plain.technology import Plain
from nbsim.radio.technology import Technology

__all__ = [
    "COVERAGE_CLASSES",
    "DEFAULT_CELL",
    "AnyTechnology",
    "Category",
    "CellSettings",
    "CoverageClass",
    "LinkSettings",
    "Scheduler",
    "WaitingDevice",
    "choose_network",
    "choose_scheduler",
    "is_script",
    "reference_signal_dbm",
    "technology_in",
]

AnyTechnology = NbIot | Plain
DEFAULT_CELL = "standard"
"""The model that lies under every other."""
COVERAGE_CLASSES = tuple(
    dict.fromkeys(name for each in get_args(AnyTechnology) for name in each.coverage_classes)
)
"""Results have a share for each of these, whatever their network."""


def choose_network(
    cell: CellSettings,
    link: LinkSettings | None,
    scheduler: Callable[[str], SchedulerChoice] = choose_scheduler,
) -> AnyTechnology:
    """Of a scenario's `cell:` and `link:` sections. A link takes the cell's place."""
    return Plain(link) if link else NbIot(cell, scheduler(cell.scheduler))


def technology_in(settings: Mapping[str, Any]) -> type[Technology]:
    """The same of a point's stored settings."""
    return Plain if settings["link"] else NbIot
