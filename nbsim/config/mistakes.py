"""Plain words for all that pydantic found wrong with some settings."""

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from nbsim.config.fields import Shape, dotted_fields
from nbsim.config.units import respelled, split_unit
from nbsim.config.yaml_text import place_of
from nbsim.core.errors import InputError, Place, shortened, suggest, together

MISSING = "is missing."
_COMMA_ADVICE = "Write numbers without commas, as in 1000 or 0.5, and a list as [5, 10]."
_LIKENESS = 0.75  # of a misspelt key. Below it, a guess is more often wrong than right
_SPACE_ADVICE = "Put a space after the colon."
_NUMBER_ADVICE = {
    r"[-+]?\d+(:\d+)+(\.\d*)?": "Write a time as one number with its unit, as in 90 s.",
    r"[-+]?[\d.]+(,[\d.]+)+( ?\S+)?": _COMMA_ADVICE,
    r"[-+]?\d+([ '\u2019\u00a0\u202f]\d{3})+(\.\d*)?( ?\D+)?": "Write the digits with no gaps.",
    r"(?!0[xob]\d)[-+]?\d[\d.]*\s*([^\W\d][\w/]*|%)": "Check the number and its unit.",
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
    top, mistakes, told = Shape(section=kind), list[InputError](), list[list[str | int]]()
    found = [(error, *_follow(error["loc"], values)) for error in errors]
    for error, path, value, place in sorted(found, key=lambda e: _rank(e[0]["type"], e[1])):
        if is_missing := error["type"] == "missing":
            path = [*path, error["loc"][-1]]
        # Each member of a union complains. The one that got furthest is the one that was meant.
        is_guessed = any(f"mean {path[-1]}?" in each.problem for each in mistakes if path)
        if any(each[: len(path)] == path for each in told) or (is_guessed and is_missing):
            continue
        told.append(path)
        key = ".".join(step for step in (section, *path) if step and isinstance(step, str))
        problem = _problem(error, value, path, top)
        mistakes.append(InputError(problem, [shortened(key)] if key else [], place))
    return together(mistakes)


def _problem(error: Mapping[str, Any], value: Any, path: list[str | int], top: Shape) -> str:
    assert top.section
    if error["type"] == "missing":
        return f"{MISSING} Expected {top.at(path).words}."
    if error["type"] == "extra_forbidden":
        return unknown_key(str(path[-1]), top.at(path[:-1]).section or top.section, top.section)
    if error["type"] in ("value_error", "assertion_error"):
        return str(error["ctx"]["error"]).rstrip(".") + "."
    if error["type"] in _SIZE_PROBLEMS:
        return _SIZE_PROBLEMS[error["type"]].format(**error["ctx"])
    return wrong_value(value, top.at(path))


def unknown_key(key: str, owner: type[BaseModel], whole: type[BaseModel]) -> str:
    """What to say about a key that `owner` lacks, but another part of `whole` may have."""
    paths = [name.rpartition(".") for name, _, _ in dotted_fields(whole)]
    homes = [start + dot + key for start, dot, end in paths if respelled(key, 0, [end])[0] == end]
    if key in homes:
        return "unknown key here. It belongs at the top level, not indented."
    if homes:
        return f"unknown key here. Did you mean {' or '.join(homes)}?"
    if key.isdigit():
        return f"unknown key. {_COMMA_ADVICE}"
    if ":" in key:
        return f"unknown key. {_SPACE_ADVICE}"
    guess = _meant(shortened(key), list(owner.model_fields))
    hint = f"Did you mean {guess}?" if guess else f"Allowed: {', '.join(owner.model_fields)}."
    return f"unknown key. {hint}"


def _meant(key: str, known: list[str]) -> str | None:
    """The key that is spelt nearly so. It keeps the unit that was written, and so the value."""
    key, stems = key.casefold().replace("-", "_"), {split_unit(name)[0]: name for name in known}
    stem, unit = (key, "") if key in stems else split_unit(key)
    names = stems if unit else stems | {name: name for name in known}
    for near in difflib.get_close_matches(stem, names, cutoff=_LIKENESS):
        guess = f"{near}_{unit}" if unit else names[near]
        if respelled(guess, 0, known)[0] in known:
            return guess
    return None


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
