"""The `devices:` and `server:` sections, and the modules in `models/devices/`."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from nbsim.config.models import ModelName, find_model, load_model
from nbsim.config.settings import Settings
from nbsim.core.errors import InputError
from nbsim.device.placement import Placement
from nbsim.device.power import Power
from nbsim.radio.technologies import Category, CoverageClass, SpreadingFactor

MAX_DEVICES = 1_000_000
SIGNAL_KEYS = ("coupling_loss_db", "rsrp_dbm", "placement", "fleet")
"""Each says how strong the signal is, so only one can be set."""


class DeviceSettings(Settings):
    count: int = Field(1, ge=1, le=MAX_DEVICES)
    """How many devices."""
    coverage: CoverageClass | None = None
    """CE0, CE1 or CE2. Alone, it means that level's edge: 144, 154 or 164 dB. Default: CE0."""
    coupling_loss_db: float | None = Field(None, ge=0, le=300)
    """The loss between the antenna connectors. It picks the level, unless `coverage` forces one."""
    rsrp_dbm: float | None = Field(None, ge=-250, le=0)
    """The signal strength that a modem reports, in place of `coupling_loss_db`."""
    placement: Placement | None = None
    """Scatters the devices around the mast, in place of one coupling loss for all."""
    fleet: Path | None = None
    """A CSV file with a row for each device: its RSRP or coupling loss, and perhaps its cell."""
    extra_loss_db: float = Field(0, ge=-100, le=100)
    """Added to every device's coupling loss, however that is given: a margin for a wet pit."""
    cell: tuple[str, ...] = ()
    """Which of the fleet's cells to run. Default: all, each as a point of its own."""
    speed_kmh: float = Field(0, ge=0, le=1000)
    """A device that moves crosses cell borders, at a cost that is an estimate. Its signal stays."""
    start_spread_s: float = Field(0, ge=0, le=1e8)
    """Starts are uniform over this time; 0 is all together."""
    arrivals: Literal["uniform", "poisson"] = "uniform"
    """With `poisson`, the gaps between starts are exponential, at `count` per `start_spread_s`."""
    timeout_s: float | None = Field(None, ge=0.001, le=1e7)
    """The device gives up on a connection that is not done this long after its wake-up."""
    retries: int = Field(0, ge=0, le=100)
    """How often it tries again after a failure. Each try counts as a connection."""
    retry_backoff_s: float = Field(10, ge=0, le=1e6)
    """The longest wait before the first retry. It doubles, and each wait is uniform."""
    background: bool = False
    """The group loads the cell, and is left out of the point's statistics and limits."""
    battery_wh: float | None = Field(None, gt=0, le=1e6)
    """The battery's capacity. With `application.interval_s`, it gives the battery's life."""
    voltage_v: float | None = Field(None, gt=0, le=100, exclude=True)
    """The battery's voltage, for a capacity that is given as `battery_mah` or in Ah."""
    self_discharge_percent: float = Field(1, ge=0, le=100)
    """What the battery loses of its capacity in a year. Assumption: lithium thionyl chloride."""
    model: ModelName = "nrf9160"
    """The module: its radio category, power and processor."""
    release: Literal["rai", "inactivity_timer"] = "rai"
    """Ask for release as soon as all is done, or wait for the cell's inactivity timer."""
    sleep: Literal["psm", "edrx", "idle"] = "psm"
    """What it does between connections: power saving mode, eDRX, or idle with ordinary paging."""
    active_time_s: float = Field(0, ge=0, le=11_160)
    """How long it stays reachable in idle before it enters power saving mode: T3324."""
    edrx_cycle_s: float = Field(81.92, ge=20.48, le=10_485.76)
    """The time between the paging windows of eDRX."""
    update_interval_s: float | None = Field(None, ge=2, le=35_712_000)
    """It sends a tracking area update after sleeping this long: T3412. Default: it never has to."""
    category: Category | None = None
    """NB1 or NB2, in place of the model's."""
    harq_processes: Literal[1, 2] = 1
    """Two blocks may be under way at once, if the category is NB2."""
    spreading_factor: SpreadingFactor | None = None
    """On LoRaWAN. Default: the quickest that the signal allows, in both directions."""
    processor: ModelName | None = None
    """In place of the model's. `none` leaves computing out."""
    clock_mhz: float | None = Field(None, ge=0.01, le=100_000)
    """The processor's clock rate, in place of the model's."""


class ServerSettings(Settings):
    processor: ModelName = "server"
    """What the server computes on. `none` leaves its computing out."""
    endpoint: ModelName | None = None
    """What the devices connect to: aws-iot, azure-iot-hub, mosquitto, emqx, leshan, or a file."""


class DeviceModel(Settings):
    description: str = ""
    technologies: tuple[str, ...] = ()
    """The radios that it has. Without any, it is taken to suit every cell."""
    category: Category = "NB1"
    max_power_dbm: float = Field(23, ge=-40, le=40)
    processor: ModelName = "cortex-m4"
    clock_mhz: float | None = Field(None, ge=0.01, le=100_000)
    lingering_ms: int = Field(0, ge=0, le=10_000)
    """How long it stays awake after the release message (TS 36.331 5.3.8.3)."""
    power: Power | None = None
    """Without it, no energy is reported."""


def check_devices(settings: DeviceSettings) -> DeviceModel:
    """Refuses keys that contradict each other, and gives the model with its overrides."""
    keys = [f"devices.{key}" for key in SIGNAL_KEYS if getattr(settings, key) is not None]
    if len(keys) > 1:
        raise InputError("give one or the other: each decides the signal strength.", keys)
    model = load_model(DeviceModel, "devices", settings.model, "devices.model")
    if model.power and model.clock_mhz and settings.clock_mhz:
        # Assumption: a cycle takes the same energy at any clock rate.
        draw_mw = model.power.computing_mw * settings.clock_mhz / model.clock_mhz
        power = model.power.model_copy(update={"computing_mw": draw_mw})
        model = model.model_copy(update={"power": power})
    if settings.processor not in (None, model.processor):
        # The model's clock rate belongs to the model's processor.
        model = model.model_copy(update={"processor": settings.processor, "clock_mhz": None})
    overrides = settings.model_dump(include={"category", "clock_mhz"}, exclude_none=True)
    model = model.model_copy(update=overrides)
    find_model("processors", model.processor, "devices.processor")
    if settings.harq_processes == 2 and model.category == "NB1":
        keys = ["devices.harq_processes", "devices.category"]
        raise InputError("two HARQ processes need category NB2.", keys)
    return model
