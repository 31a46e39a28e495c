"""The base of every layer's settings, and the one way in which they are checked."""

import os.path
from pathlib import Path
from types import NoneType
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator

from nbsim.config.fields import Shape, field_shape
from nbsim.config.mistakes import explain
from nbsim.config.units import VOLTAGE, at_voltage, quantity_in, respelled
from nbsim.config.yaml_text import place_of, repeated
from nbsim.core.errors import InputError


class Settings(BaseModel):
    """Frozen, checked settings. A field's docstring is its help text.

    Choices answer to any letter case, `1e3` is a whole number, one value stands for a list of one,
    an empty section has its defaults, and a path is relative to the file that names it.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @field_validator("*", mode="before")
    @classmethod
    def _as_meant(cls, value: Any, info: ValidationInfo) -> Any:
        assert info.field_name
        return _as_meant(value, field_shape(cls, info.field_name), info.field_name)


SettingsT = TypeVar("SettingsT", bound=Settings)


def validate(kind: type[SettingsT], values: Any, section: str = "") -> SettingsT:
    """Settings from what `read_yaml` gave, or a message about each mistake."""
    values = _with_known_keys(values, Shape(section=kind))
    try:
        return kind.model_validate({} if values is None else values)
    except ValidationError as error:
        raise explain(error.errors(), kind, values, section) from None


def path_as_written(written: str) -> Path:
    """A path, taken from the folder of the file in which it was written."""
    place = place_of(written)
    folder = place.origin.parent if place and isinstance(place.origin, Path) else Path()
    # Path.expanduser raises on ~nobody, which is a possible name for a file.
    return (folder / os.path.expanduser(written)).absolute()  # noqa: PTH111


def _with_known_keys(value: Any, shape: Shape, voltage: Any = None) -> Any:
    """With each key in its own unit, and each current with its voltage."""
    if isinstance(value, list):
        return [_with_known_keys(item, shape.item or shape, voltage) for item in value]
    if not isinstance(value, dict):
        return at_voltage(value, voltage) if voltage and isinstance(value, str) else value
    known, keys = shape.section.model_fields if shape.section else {}, dict[str, str]()
    result, voltage = {}, value.get(VOLTAGE, voltage)
    for written in value:
        key, inner = respelled(written, value[written], known)
        # Of two files that were merged, the later one wins.
        first, place = place_of(keys.get(key)), place_of(key)
        if first and place and first.origin == place.origin:
            raise InputError(repeated(keys[key]), [written], place)
        keys[key], result[key] = key, _with_known_keys(inner, shape.at([key]), voltage)
    return result


def _as_meant(value: Any, shape: Shape, key: str) -> Any:
    if value is None:
        if NoneType in shape.types:
            return None
        return () if shape.item else {} if shape.section or shape.entry else None
    if isinstance(value, list):
        return [_as_meant(item, shape.item, key) for item in value] if shape.item else value
    if isinstance(value, dict) and shape.entry:
        return {name: _as_meant(entry, shape.entry, key) for name, entry in value.items()}
    return _text_as_meant(value, shape, key) if isinstance(value, str) else value


def _text_as_meant(text: str, shape: Shape, key: str) -> Any:
    for choice in shape.choices:
        if str(choice).casefold() == text.strip().casefold():
            return choice
    is_whole = float not in shape.types
    if shape.takes_numbers and (number := quantity_in(text, key, is_whole)) is not None:
        return number
    if Path in shape.types:
        return path_as_written(text)
    if shape.item and set(shape.types) <= {NoneType}:
        return [_text_as_meant(text, shape.item, key)]
    return text
