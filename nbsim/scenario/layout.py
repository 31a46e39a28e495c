"""The keys of a scenario file: the layers' settings, each under its section."""

from collections.abc import Sequence

from pydantic import Field

from nbsim.application.settings import ApplicationSettings
from nbsim.config.fields import Shape
from nbsim.config.mistakes import unknown_key, wrong_value
from nbsim.config.models import ModelName
from nbsim.config.settings import Settings
from nbsim.config.yaml_text import place_of
from nbsim.core.errors import InputError, shortened
from nbsim.crypto.keys import SizesMode
from nbsim.device.settings import DeviceSettings, ServerSettings
from nbsim.device.traffic import TrafficSettings
from nbsim.handshake.settings import HandshakeSettings
from nbsim.radio.technologies import AnyCellSettings, LinkSettings
from nbsim.scenario.limits import LimitsSettings
from nbsim.scenario.report import ReportSettings
from nbsim.transport.settings import TransportSettings

MAX_GROUPS = 100
MAX_RUNS = 100_000
MAX_POINTS = 10_000  # each group counts as one, and takes up to 200 KB
MAX_RUNS_IN_ALL = 10_000_000

GROUP_SECTIONS = ("handshake", "transport", "application")
"""The sections that a group of devices may override."""
MODEL_KEYS = {
    "devices": ("model", "processor"),
    "handshake": ("stack", "client_stack", "server_stack"),
    "transport": ("device_stack", "server_stack"),
    "server": ("processor", "endpoint"),
}
"""Each names a model file, and takes that file's keys too: `devices.model.power.psm_mw`."""


class Heading(Settings):
    """What belongs to the scenario as a whole, and cannot differ between its points."""

    name: str | None = Field(None, max_length=200)
    """The title of the results. Without one, the name of the file."""
    description: str | None = Field(None, max_length=2000)
    """What the scenario is for. `nbsim list` shows it."""
    report: ReportSettings = ReportSettings.model_construct()
    """The figures to draw, and published values to mark on them."""
    candidates: ModelName = "standard"
    """What `nbsim advise` tries where there are no cases and no sweep: a file of your own."""


class Replication(Settings):
    """How each point is run."""

    seed: int = Field(1, ge=0, le=2**64 - 1)
    """The same seed gives the same keys, arrivals and errors."""
    runs: int = Field(1, ge=1, le=MAX_RUNS)
    """The replications of each point."""
    sizes: SizesMode = "auto"
    """`live` generates keys with liboqs, `recorded` never touches it, and `auto` is `live` that
    goes on with recorded sizes where it must. The flag `--sizes` overrides it."""


class ScenarioKeys(Replication, Heading):
    """Every key of the file. The loader checks each section by itself, to do so only once."""

    cell: AnyCellSettings
    """The cell. `model` names a file of settings, and the other keys override that file."""
    link: LinkSettings | None = None
    """A plain link that carries the packets in place of the cell."""
    devices: DeviceSettings
    """One group of devices, or a list of named groups."""
    handshake: HandshakeSettings
    """The security protocol, with its algorithms and certificates."""
    transport: TransportSettings
    """TCP and UDP."""
    application: ApplicationSettings | None = None
    """What follows the handshake. Without any key, nothing does."""
    server: ServerSettings
    """The other end of the handshake."""
    traffic: TrafficSettings
    """Repeated reports, warm-up, and an outage."""
    limits: LimitsSettings | None = None
    """Any limit makes each point pass or fail."""
    cases: object = None
    """Named variants of the scenario, each setting any keys."""
    sweep: object = None
    """A list of values for each key. Every case runs on the product of these axes."""
    conditions: object = None
    """What you cannot choose, written like a sweep. `advise` passes what holds under all."""


class GroupKeys(DeviceSettings):
    """Every key of one group of devices."""

    name: str
    """The group's name in the results, and in keys such as `devices.NAME.count`."""
    handshake: HandshakeSettings
    transport: TransportSettings
    application: ApplicationSettings | None = None


WHOLE_SCENARIO_KEYS = (*Heading.model_fields, "cases", "sweep", "conditions")
SCENARIO = Shape(section=ScenarioKeys)
GROUP = Shape(section=GroupKeys)


def names_model(path: Sequence[str]) -> bool:
    return len(path) == 2 and path[1] in MODEL_KEYS.get(path[0], ())


def shape_of(path: Sequence[str]) -> Shape:
    """Also of a key that names a group. It is empty if there is no such key."""
    if any(names_model((owner, key)) for key in path[1:-1] for owner in path):
        return Shape(types=(float,))
    if not path or path[0] != "devices":
        return SCENARIO.at(path)
    after_any_name = (GROUP.at(path[start:]) for start in range(1, len(path)))
    return next((shape for shape in after_any_name if shape.words), GROUP)


def shape_at(path: Sequence[str]) -> Shape:
    """What the key can hold. Refuses a key that does not exist."""
    if path[2:] and names_model(path[:2]):
        return Shape(types=(float,))  # the model's own settings check it
    shape = SCENARIO
    for depth, key in enumerate(path):
        owner = GroupKeys if shape.section is DeviceSettings else shape.section
        if owner is None and shape.entry is None:
            raise InputError(wrong_value({}, shape), [".".join(path[:depth])], place_of(key))
        if owner and key not in owner.model_fields:
            problem = unknown_key(key, owner, ScenarioKeys)
            raise InputError(problem, [shortened(".".join(path[: depth + 1]))], place_of(key))
        shape = (GROUP if owner is GroupKeys else shape).at([key])
    return shape
