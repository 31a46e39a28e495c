"""The base of every layer's settings, and the one way in which they are checked."""

import os.path
import re
from pathlib import Path
from types import NoneType
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator

from nbsim.config.fields import Shape, field_shape
from nbsim.config.mistakes import explain
from nbsim.config.yaml_text import number_in, place_of

_THOUSANDS_POINT = re.compile(r"[1-9]\d{0,2}\.\d{3}")


class Settings(BaseModel):
    """Frozen, checked settings. A field's docstring is its help text.

    Choices answer to any letter case, `1e3` is a whole number, one value stands for a list of one,
    an empty section has its defaults, and a path is relative to the file that names it.
    """

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        defer_build=True,
    )

    @field_validator("*", mode="before")
    @classmethod
    def _as_meant(cls, value: Any, info: ValidationInfo) -> Any:
        assert info.field_name
        return _as_meant(value, field_shape(cls, info.field_name))


SettingsT = TypeVar("SettingsT", bound=Settings)


def validate(kind: type[SettingsT], values: Any, section: str = "") -> SettingsT:
    """Settings from what `read_yaml` gave, or one message about the first mistake."""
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


def _as_meant(value: Any, shape: Shape) -> Any:
    if value is None:
        if NoneType in shape.types:
            return None
        return () if shape.item else {} if shape.section or shape.entry else None
    if isinstance(value, list):
        return [_as_meant(item, shape.item) for item in value] if shape.item else value
    if isinstance(value, dict) and shape.entry:
        return {key: _as_meant(entry, shape.entry) for key, entry in value.items()}
    return _text_as_meant(value, shape) if isinstance(value, str) else value


def _text_as_meant(text: str, shape: Shape) -> Any:
    for choice in shape.choices:
        if str(choice).casefold() == text.strip().casefold():
            return choice
    if shape.takes_numbers and (number := number_in(text)) is not None:
        if float not in shape.types and _THOUSANDS_POINT.fullmatch(text):
            raise ValueError(f"{text} could mean {number:g} or {text.replace('.', '')}. Write one")
        return number
    if Path in shape.types:
        return path_as_written(text)
    if shape.item and set(shape.types) <= {NoneType}:
        return [_text_as_meant(text, shape.item)]
    return text
