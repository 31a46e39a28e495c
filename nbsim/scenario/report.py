"""The `report:` section: which figures to draw, and published values to compare with."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from nbsim.config.settings import Settings
from nbsim.core.errors import suggest
from nbsim.crypto.algorithms import known_algorithms, shipped_algorithm

Words = Annotated[str, Field(min_length=1, max_length=300)]
TableName = Literal["time", "computing", "energy", "month", "jobs", "battery", "uplink", "downlink"]


def _shipped(name: str) -> str:
    if algorithm := shipped_algorithm(name):
        return algorithm.name
    names = (each.name for each in known_algorithms())
    raise ValueError(f"no algorithm is named {name}. {suggest(name, names)}")


class FigureSettings(Settings):
    title: Words | None = None
    """By default, what is drawn."""
    measure: Words = "handshake_s"
    """A figure of the results, such as handshake_s, throughput_kbps or uplink_wire_bytes."""
    statistic: Literal["mean", "p50", "p95", "p99", "max"] = "mean"
    """The mean is drawn with its 95 % interval."""
    cases: tuple[Words, ...] = ()
    """The cases to draw together. By default, all."""
    against: Words | None = None
    """The swept key along the horizontal axis. By default, the numeric one with most values."""


class PublishedValue(Settings):
    cases: tuple[Words, ...] = ()
    """The cases that the value belongs to. By default, all."""
    at: dict[str, str | float] = Field(default_factory=dict)
    """The swept values that it belongs to, such as {devices.count: 5}."""
    measure: Words = "handshake_s"
    """The figure whose mean was published, or total_bytes for the size of the flights."""
    value: float = Field(gt=0, le=1e12)
    """In the measure's unit."""
    relation: Literal["exactly", "about", "above", "below"] = "exactly"
    """How the publication's result stands to the value."""
    note: Words | None = None
    """Shown under the figure and the table."""


class ReportSettings(Settings):
    figures: tuple[FigureSettings, ...] | None = Field(None, max_length=20)
    """The figures to draw. By default, one of the mean handshake time."""
    tables: tuple[TableName, ...] = Field(("computing", "month", "jobs", "battery"), max_length=20)
    """What `run` prints under its main table, where there are figures. The page has them all."""
    algorithms: tuple[Annotated[Words, AfterValidator(_shipped)], ...] = Field((), max_length=200)
    """Algorithms whose key and signature sizes are listed with the flights."""
    published_in: Words | None = None
    """Where the published values come from."""
    published: tuple[PublishedValue, ...] = Field((), max_length=1000)
    """Values from a paper or a field test, marked on the figures and listed beside the results."""
