"""Look-up of model files. A user's own file works wherever a shipped name does."""

import json
import linecache
import os.path
import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator

from nbsim.config.mistakes import MISSING
from nbsim.config.settings import SettingsT, path_as_written, validate
from nbsim.config.yaml_text import merged, parse_yaml, place_of, read_yaml
from nbsim.core.errors import InputError, Place, shortened, suggest

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the data inside the package; a checkout, beside it.
DATA_FOLDER = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
_MAX_BASES = 8
_EDITS = " with {"


def is_path(name: str) -> bool:
    name = name.partition(_EDITS)[0]
    return "/" in name or name.casefold().endswith((".yaml", ".yml"))


def edited_model(name: str, values: dict[str, Any]) -> str:
    """The name of a model with some values replaced: `bg96 with {"max_power_dbm": "20"}`."""
    return f"{_anchored(name)}{_EDITS}{json.dumps(values)[1:]}" if values else name


def is_edited(name: str) -> bool:
    return _EDITS in name


def _anchored(name: Any) -> Any:
    if isinstance(name, str) and is_edited(name):
        return name
    return str(path_as_written(name)) if isinstance(name, str) and is_path(name) else name


ModelName = Annotated[str, BeforeValidator(_anchored)]
"""The name of a shipped model, or the path of the user's own."""


def shipped_models(kind: str) -> dict[str, Path]:
    """The files in `models/<kind>/`, by name."""
    return {path.stem: path for path in sorted((DATA_FOLDER / "models" / kind).glob("*.yaml"))}


def find_model(kind: str, name: str, key: str) -> Path:
    """The file that `name` stands for. `key` is the scenario key to blame."""
    place = place_of(name)
    if is_edited(name):
        name = name.partition(_EDITS)[0]
    if is_path(name):
        path = path_as_written(name)
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on an overlong name)
            raise InputError(f"there is no file {path}.", [key], place)
        return path
    shipped = shipped_models(kind)
    if name.casefold() not in shipped:
        problem = f"no model is named {shortened(name)}. {suggest(name, shipped)}"
        raise InputError(problem, [key], place)
    return shipped[name.casefold()]


def model_values(kind: str, name: str, key: str) -> dict[str, Any]:
    """A model's keys, laid over those of the model that it is `based_on`."""
    edits = name.partition(_EDITS)[2] if is_edited(name) else "}"
    values: dict[str, Any] = parse_yaml("{" + edits, _EDITS)
    for _ in range(_MAX_BASES):
        path = find_model(kind, name, key)
        base = read_yaml(path)
        name, key = base.pop("based_on", None), "based_on"
        values = merged(base, values)
        if name is None:
            return values
        if not isinstance(name, str):
            raise InputError("expected the name or path of one model.", [key], Place(path))
    raise InputError(f"goes round, or through over {_MAX_BASES} files.", [key], Place(path))


def is_assumed(value: Any) -> bool:
    """Whether a model file's comment marks one of its values as an assumption, or as recalled."""
    if isinstance(value, list | dict):
        return any(map(is_assumed, value.values() if isinstance(value, dict) else value))
    place = place_of(value)
    line = linecache.getline(str(place.origin), place.line) if place and place.line else ""
    return bool(re.search("#.*(assum|recalled)", line, re.IGNORECASE))


def load_model(settings: type[SettingsT], kind: str, name: str, key: str) -> SettingsT:
    """The checked contents of a model file."""
    values = model_values(kind, name, key)
    try:
        return validate(settings, values)
    except InputError as error:
        for each in (error, *error.others):
            if each.place and each.place.origin == _EDITS:
                each.keys, each.place = tuple(f"{key}.{inner}" for inner in each.keys), None
            else:
                each.place = each.place or Place(find_model(kind, name, key))
        if MISSING in (last := [error, *error.others][-1]).problem:
            last.problem += (
                " With `based_on: NAME`, a shipped model gives what the file leaves out."
            )
        raise
