"""The base of every layer's settings, and the one way in which they are checked."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator

from nbsim.core.errors import InputError, Place, suggest
from nbsim.core.yaml_text import Text

_SCIENTIFIC = re.compile(r"[-+]?\d+\.?\d*[eE][-+]?\d{1,2}")


class Settings(BaseModel):
    """Frozen, checked settings. A field's docstring is its help text.

    Choices answer to any letter case, `1e3` is a whole number, an empty section has its defaults,
    and a path is relative to the file that names it.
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
        return _as_meant(value, _kinds(cls, info.field_name))


SettingsT = TypeVar("SettingsT", bound=Settings)


def validate(kind: type[SettingsT], values: Any, section: str = "") -> SettingsT:
    """Settings from what `read_yaml` gave, or one message about the first mistake."""
    try:
        return kind.model_validate({} if values is None else values)
    except ValidationError as errors:
        raise _explain(errors, kind, values, section) from None


def path_as_written(written: str) -> Path:
    """A path, taken from the folder of the file in which it was written."""
    origin = written.place.origin if isinstance(written, Text) else None
    folder = origin.parent if isinstance(origin, Path) else Path()
    return (folder / Path(written).expanduser()).absolute()


@cache
def _kinds(owner: type[Settings], field: str) -> tuple[Any, ...]:
    return tuple(_leaves(owner.model_fields[field].annotation))


def _leaves(annotation: Any) -> Iterator[Any]:
    """The types and literal choices that a field, or an item of it, can hold."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        yield from arguments
    elif origin is None:
        yield annotation
    else:
        for argument in arguments[:1] if origin is Annotated else arguments:
            yield from _leaves(argument)


def _is_section(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Settings)


def _as_meant(value: Any, kinds: tuple[Any, ...]) -> Any:
    if isinstance(value, list):
        return [_as_meant(item, kinds) for item in value]
    if value is None and len(kinds) == 1 and _is_section(kinds[0]):
        return {}
    if not isinstance(value, str):
        return value
    for choice in kinds:
        if isinstance(choice, str | int | float) and str(choice).casefold() == value.casefold():
            return choice
    if int in kinds and _SCIENTIFIC.fullmatch(value):
        return float(value)
    return path_as_written(value) if Path in kinds else value


def _explain(
    errors: ValidationError, kind: type[Settings], values: Any, section: str
) -> InputError:
    found = errors.errors(include_url=False)
    error = next((each for each in found if each["type"] == "extra_forbidden"), found[0])
    path, place = _follow(error["loc"], values)
    if error["type"] == "missing":
        path.append(str(error["loc"][-1]))
    key = ".".join(filter(None, [section, *path]))
    owner = _owner(kind, path[:-1])
    if error["type"] == "extra_forbidden":
        return InputError(f"unknown key. {suggest(path[-1], owner.model_fields)}", [key], place)
    if error["type"] == "literal_error" and path and path[-1] in owner.model_fields:
        choices = [str(each) for each in _kinds(owner, path[-1]) if not isinstance(each, type)]
        hint = suggest(str(error["input"]), choices)
        return InputError(f"{error['input']} is not known. {hint}", [key], place)
    problem = error["msg"].removeprefix("Value error, ").rstrip(".")
    return InputError(f"{problem[0].lower()}{problem[1:]}.", [key] if key else [], place)


def _follow(location: Sequence[str | int], values: Any) -> tuple[list[str], Place | None]:
    """The keys along pydantic's location that the user wrote, and the place of the last."""
    path, place = [], None
    for step in location:
        if isinstance(values, dict) and step in values:
            key = next(key for key in values if key == step)
            place = key.place if isinstance(key, Text) else place
            path.append(str(step))
            values = values[step]
        elif isinstance(values, list) and isinstance(step, int):
            values = values[step]
    return path, values.place if isinstance(values, Text) else place


def _owner(kind: type[Settings], path: Sequence[str]) -> type[Settings]:
    for step in path:
        if step in kind.model_fields:
            kind = next(filter(_is_section, _kinds(kind, step)), kind)
    return kind
