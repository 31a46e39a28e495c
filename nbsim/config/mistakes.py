"""One message in plain words, from all that pydantic found wrong with some settings."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from nbsim.config.fields import Shape, dotted_fields
from nbsim.config.yaml_text import place_of
from nbsim.core.errors import InputError, Place, shortened, suggest

_COMMA_ADVICE = "Write numbers without commas, as in 1000 or 0.5, and a list as [5, 10]."
_SPACE_ADVICE = "Put a space after the colon."
_NUMBER_ADVICE = {
    r"[-+]?\d+(:\d+)+(\.\d*)?": "Write a time as one number, in the unit that ends the key.",
    r"[-+]?[\d.]+(,[\d.]+)+": _COMMA_ADVICE,
    r"[-+]?\d+([ '\u2019\u00a0\u202f]\d{3})+(\.\d*)?": "Write the digits with no gaps.",
    r"[\d.,]+\s*%": "Write a share as a fraction, as in 0.95.",
    r"(?!0[xob]\d)[-+]?\d[\d.,]*\s*[^\W\d][\w/]*": "Leave the unit out: the key names it.",
}
_SIZE_PROBLEMS = {
    "too_short": "has {actual_length} items, and needs at least {min_length}.",
    "too_long": "has more items than the limit of {max_length}.",
    "string_too_short": "is too short; the fewest characters allowed are {min_length}.",
    "string_too_long": "is longer than the limit of {max_length} characters.",
    "string_pattern_mismatch": "does not have the form {pattern}.",
}


def explain(
    errors: Sequence[Mapping[str, Any]], kind: type[BaseModel], values: Any, section: str
) -> InputError:
    """Why `values`, the part of the input that is called `section`, failed as `kind`."""
    top = Shape(section=kind)
    # Each member of a union complains. The one that got furthest is the one that was meant.
    found = [(error, *_follow(error["loc"], values)) for error in errors]
    error, path, value, place = min(found, key=lambda each: _rank(each[0]["type"], each[1]))
    if error["type"] == "missing":
        path.append(error["loc"][-1])
        problem = f"is missing. Expected {top.at(path).words}."
    elif error["type"] == "extra_forbidden":
        problem = unknown_key(str(path[-1]), top.at(path[:-1]).section or kind, kind)
    elif error["type"] in ("value_error", "assertion_error"):
        problem = str(error["ctx"]["error"]).rstrip(".") + "."
    elif error["type"] in _SIZE_PROBLEMS:
        problem = _SIZE_PROBLEMS[error["type"]].format(**error["ctx"])
    else:
        problem = wrong_value(value, top.at(path))
    key = ".".join(step for step in (section, *path) if step and isinstance(step, str))
    return InputError(problem, [shortened(key)] if key else [], place)


def unknown_key(key: str, owner: type[BaseModel], whole: type[BaseModel]) -> str:
    """What to say about a key that `owner` lacks, but another part of `whole` may have."""
    homes = [name for name, _, _ in dotted_fields(whole) if name.rpartition(".")[2] == key]
    if key in homes:
        return "unknown key here. It belongs at the top level, not indented."
    if homes:
        return f"unknown key here. Did you mean {' or '.join(homes)}?"
    if key.isdigit():
        return f"unknown key. {_COMMA_ADVICE}"
    if ":" in key:
        return f"unknown key. {_SPACE_ADVICE}"
    return f"unknown key. {suggest(key, owner.model_fields)}"


def wrong_value(value: Any, shape: Shape) -> str:
    """What to say about a value that does not fit."""
    expected = f"expected {shape.words or 'another value'}"
    if value is None:
        return f"has no value; {expected}."
    if isinstance(value, dict):
        return f"{expected}, not a section of keys."
    if isinstance(value, list):
        advice = "" if shape.section else " To try several values, put the key under `sweep`."
        return f"{expected}, not a list.{advice}"
    written = shortened(str(value)) or '""'
    if shape.choices and not shape.takes_numbers and not shape.section:
        return f"{written} is not known. {suggest(written, shape.choices)}"
    return f"{expected}, not {written}. {_advice(written, shape)}".rstrip()


def _advice(written: str, shape: Shape) -> str:
    if shape.section:
        first_key = next(iter(shape.section.model_fields))
        return _SPACE_ADVICE if ":" in written else f"Indent keys such as `{first_key}:` under it."
    if shape.takes_numbers and not re.fullmatch(r"[-+]?[\d.]+[eE]\d+", written):
        for pattern, advice in _NUMBER_ADVICE.items():
            if re.fullmatch(pattern, written):
                return advice
    return ""


def _rank(error_type: str, path: Sequence[str | int]) -> tuple[bool, bool, int, bool]:
    """A misspelt key comes first and a missing one last, since one explains the other."""
    is_vague = error_type.endswith(("_type", "_parsing", "literal_error"))
    return error_type != "extra_forbidden", error_type == "missing", -len(path), is_vague


def _follow(location: Sequence[str | int], value: Any) -> tuple[list[str | int], Any, Place | None]:
    """The steps of pydantic's location that the user wrote, what they lead to, and its place."""
    path: list[str | int] = []
    place = None
    for step in location:
        if isinstance(value, dict):
            key = next((key for key in value if str(key) == str(step)), None)
            if key is not None:
                path.append(str(key))
                value, place = value[key], place_of(key) or place
        elif isinstance(step, int) and value is not None:
            items = value if isinstance(value, list | tuple) else [value]
            if step < len(items):
                path.append(step)
                value = items[step]
    return path, value, place_of(value) or place
