"""The list of technologies, and what a scenario's keys may say of them.

The layers above import this file and `technology.py`, and none of the folders beside them.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal, get_args

from nbsim.core.errors import InputError
from nbsim.radio.cellular.policies import Scheduler, WaitingDevice
from nbsim.radio.cellular.policy_file import SchedulerChoice, choose_scheduler, try_scheduler
from nbsim.radio.cellular.settings import CellularSettings, is_script
from nbsim.radio.cellular.settings import LevelName as CoverageClass
from nbsim.radio.lorawan.settings import LoRaWanSettings, SpreadingFactor
from nbsim.radio.lorawan.technology import LoRaWan
from nbsim.radio.ltem.settings import LteMSettings
from nbsim.radio.ltem.technology import LteM
from nbsim.radio.nbiot.satellite import Satellite, SatelliteSettings
from nbsim.radio.nbiot.settings import Category, NbIotSettings
from nbsim.radio.nbiot.technology import NbIot
from nbsim.radio.plain.network import PlainLinkSettings as LinkSettings
from nbsim.radio.plain.technology import Plain
from nbsim.radio.sigfox.settings import SigfoxSettings
from nbsim.radio.sigfox.technology import Sigfox
from nbsim.radio.technology import CellSettings, Radio, Technology

__all__ = [
    "Category",
    "CoverageClass",
    "LinkSettings",
    "Scheduler",
    "SpreadingFactor",
    "WaitingDevice",
    "choose_scheduler",
    "try_scheduler",
]

# A new radio is added to these two lines.
AnyTechnology = NbIot | LteM | Satellite | LoRaWan | Sigfox | Plain
AnyCellSettings = (
    NbIotSettings | LteMSettings | SatelliteSettings | LoRaWanSettings | SigfoxSettings
)

DEFAULT_RADIO = NbIot
RADIOS: dict[str, type[Radio]] = {
    each.name: each for each in get_args(AnyTechnology) if issubclass(each, Radio)
}
if TYPE_CHECKING:
    RadioName = str
else:
    RadioName = Literal[tuple(RADIOS)]
RADIO_DEVICE_KEYS = frozenset(key for each in RADIOS.values() for key in each.device_keys)
COVERAGE_CLASSES = tuple(
    dict.fromkeys(name for each in RADIOS.values() for name in each.coverage_classes)
)
"""Results have a share for each of these, whatever their network."""


def choose_network(
    cell: CellSettings,
    link: LinkSettings | None,
    scheduler: Callable[[str], SchedulerChoice] = choose_scheduler,
) -> AnyTechnology:
    """Of a scenario's `cell:` and `link:` sections. A link takes the cell's place."""
    if link:
        return Plain(link)
    radio: Callable[..., Any] = RADIOS[cell.technology]
    files = [scheduler(cell.scheduler)] if isinstance(cell, CellularSettings) else []
    network: AnyTechnology = radio(cell, *files)
    return network


def scripts_in(cell: CellSettings) -> list[str]:
    """The user's Python files that the settings name."""
    if isinstance(cell, CellularSettings) and is_script(cell.scheduler):
        return [cell.scheduler]
    return []


def technology_in(settings: Mapping[str, Any]) -> type[Technology]:
    """Of a point's stored settings."""
    return Plain if settings["link"] else RADIOS[settings["cell"]["technology"]]


def require_command(command: str, cell: CellSettings) -> None:
    """Refuses a radio on which the command does not work."""
    radio = RADIOS[cell.technology]
    if reason := radio.obstacles.get(command):
        raise InputError(f"{command} does not work on {radio.title}: {reason}", ["cell.model"])
