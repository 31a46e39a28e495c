"""The default cell, and the real networks beside it."""

from functools import cache

from nbsim.config.models import model_values, shipped_models
from nbsim.radio.technologies import DEFAULT_RADIO, RADIOS
from nbsim.scenario.cells import read_cell
from nbsim.study.manifest import Json


def is_default_cell(settings: Json) -> bool:
    return not settings["link"] and settings["cell"]["model"].casefold() == DEFAULT_RADIO.base_model


@cache
def default_reference_dbm() -> float:
    return RADIOS[DEFAULT_RADIO.name].reference_dbm(read_cell({}).settings)


def real_networks(technology: str) -> list[str]:
    """The shipped cells that record which measurements they were fitted to."""
    return [
        name
        for name in shipped_models("cells")
        if model_values("cells", name, "cell.model").get("fitted_to")
        and read_cell({"model": name}).settings.technology == technology
    ]
