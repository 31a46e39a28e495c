"""What a technology lets `nbsim calibrate` change in a cell, to match measurements."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

Keys = dict[str, Any]
"""Values by dotted key of the `cell:` section."""


class Signal(NamedTuple):
    """What a measurement says of its coverage. The loss is that on the cell before the fit."""

    coverage: str | None
    loss_db: float | None
    is_rsrp: bool


class Choice(NamedTuple):
    """A setting with a few legal values, each of which has to be simulated."""

    key: str
    values: tuple[Any, ...]
    """In order."""
    usual: Any
    spread: float
    """How many values away from the usual one a real network commonly is."""
    elsewhere: Any = None
    """A second value to start the search from."""


class Amount(NamedTuple):
    """A setting with which times and energies grow in a line."""

    key: str
    usual: float
    spread: float
    """How far from the usual value a real network commonly is."""
    bounds: tuple[float, float]
    step: float
    """It is rounded to this."""
    stride: float = 0
    """Its slope is taken over this much."""
    anchor: float | None = None
    """Where that is done, if the line is not quite straight."""


class Tuning(Protocol):
    choices: list[Choice]
    amounts: list[Amount]

    def keys(self, values: Mapping[str, Any]) -> Keys:
        """The keys to set for these values of the settings, and those that follow from them."""

    def bears_on(self, key: str, coverage: str | None) -> bool:
        """Whether it matters to a lone device whose class and coupling loss are known."""
