"""A cell's model file: its technology, its settings, and what it means for the other sections."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import BaseModel

from nbsim.application.settings import ApplicationSettings
from nbsim.config.fields import field_shape
from nbsim.config.models import ModelName, load_model, model_values
from nbsim.config.settings import Settings, validate
from nbsim.config.yaml_text import merged
from nbsim.core.errors import InputError
from nbsim.device.settings import DeviceModel, DeviceSettings, ServerSettings
from nbsim.handshake.settings import TimerSettings
from nbsim.radio.technologies import (
    DEFAULT_RADIO,
    RADIO_DEVICE_KEYS,
    RADIOS,
    RadioName,
    choose_network,
)
from nbsim.radio.technology import CellSettings
from nbsim.scenario.draft import Values
from nbsim.transport.settings import TransportSettings


class _Choice(Settings):
    model: ModelName = DEFAULT_RADIO.base_model
    technology: RadioName = DEFAULT_RADIO.name


class _HandshakeDefaults(Settings):
    timer: TimerSettings


class _Defaults(Settings):
    """What a cell's model file may lay under the scenario's own sections."""

    devices: DeviceSettings | None = None
    transport: TransportSettings | None = None
    server: ServerSettings | None = None
    application: ApplicationSettings | None = None
    """Only for a group that has one."""
    handshake: _HandshakeDefaults | None = None
    """Only for one that runs over UDP."""


@dataclass(frozen=True)
class Cell:
    settings: CellSettings
    defaults: Values
    foreign_keys: tuple[str, ...]
    """Those that the scenario gave it, and that belong to other radios."""

    def fitted(self, devices: Values) -> tuple[Values, list[str]]:
        """A `devices:` section without what has no meaning on this radio, and a notice for each."""
        radio = RADIOS[self.settings.technology]
        written = validate(DeviceSettings, devices, "devices")
        radio.check_devices(self.settings, dict(written))
        foreign = [key for key in devices if key in RADIO_DEVICE_KEYS - radio.device_keys]
        changed = written.model_dump(exclude_defaults=True)
        keys = [*self.foreign_keys, *(f"devices.{key}" for key in foreign if key in changed)]
        notices = [f"{key} has no effect on {radio.title}." for key in keys]
        if "model" in devices and radio.name not in (_radios_of(written.model) or [radio.name]):
            foreign.append("model")
            usual = validate(DeviceSettings, self.defaults.get("devices")).model
            problem = f"{devices['model']} has no {radio.title} radio, so {usual} is used."
            notices.append(f"devices.model: {problem}")
        return {key: value for key, value in devices.items() if key not in foreign}, notices


def read_cell(own: Values) -> Cell:
    """The scenario's keys lie over its model, and that over its technology's base model."""
    chosen = validate(_Choice, _only(own, _Choice), "cell")
    values = model_values("cells", chosen.model, "cell.model")
    radio = RADIOS[validate(_Choice, _only(values, _Choice), "cell").technology]
    if "technology" in own and chosen.technology != radio.name:
        problem = (
            f"the model decides this. Write cell.model: {RADIOS[chosen.technology].base_model}."
        )
        raise InputError(problem, ["cell.technology"])
    values = merged(model_values("cells", radio.base_model, "cell.model"), values)
    defaults = values.pop("defaults", None) or {}
    values.pop("fitted_to", None)  # it changes no result; study/calibration reads it
    validate(_Defaults, defaults, "defaults")
    own_keys = _only(own, radio.settings)
    switched_off = {key: None for key in own_keys if own_keys[key] is None}
    values = merged(values, own_keys) | switched_off | {"technology": radio.name}
    settings = validate(radio.settings, values, "cell")
    choose_network(settings, None)
    return Cell(settings, defaults, tuple(_foreign(own, radio.settings, "cell")))


def _only(values: Values, kind: type[BaseModel]) -> Values:
    """Without the keys that `kind` lacks, at any depth."""
    kept = {key: value for key, value in values.items() if key in kind.model_fields}
    return kept | {key: _only(kept[key], inner) for key, inner in _sections(kept, kind)}


def _foreign(values: Values, kind: type[BaseModel], name: str) -> Iterator[str]:
    yield from (f"{name}.{key}" for key in values if key not in kind.model_fields)
    for key, inner in _sections(values, kind):
        yield from _foreign(values[key], inner, f"{name}.{key}")


def _sections(values: Values, kind: type[BaseModel]) -> Iterator[tuple[str, type[BaseModel]]]:
    for key, value in values.items():
        is_section = key in kind.model_fields and isinstance(value, dict)
        if is_section and (inner := field_shape(kind, key).section):
            yield key, inner


def _radios_of(module: str) -> tuple[str, ...]:
    return load_model(DeviceModel, "devices", module, "devices.model").technologies
