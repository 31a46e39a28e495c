"""Finds the line on which the user wrote the key that a lower layer blames."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import Any

from nbsim.config.yaml_text import place_of
from nbsim.core.errors import InputError, Place


def locate(error: InputError, candidates: Iterable[dict[str, Any]]) -> InputError:
    """`error` with its place, taken from one of the sets of values that may have caused it."""
    if error.place and (error.place.line or isinstance(error.place.origin, str)):
        return error
    written = {
        each: None
        for values in candidates
        for key in error.keys
        for each in _written(values, key.split("."))
    }
    if not written:
        return error
    # Of several cases or swept values, the culprit is the one that the message quotes.
    message = f"{error.place} {error.problem}"
    _, place = max(written, key=lambda each: len(each[0]) if each[0] in message else 0)
    # A place with no line is a file that the key names, such as a broken certificate.
    problem = f"{error.place}: {error.problem}" if error.place else error.problem
    return InputError(problem, error.keys, place)


def _written(value: Any, path: list[str]) -> list[tuple[str, Place]]:
    """The text and the place of the value at `path`, or of each of its items."""
    place = None
    for step in path:
        if not isinstance(value, dict) or step not in value:
            return []
        place, value = place_of(next(key for key in value if key == step)), value[step]
    items = value if isinstance(value, list) and value else [value]
    return [
        (PurePath(item).name if isinstance(item, str) else "", found)
        for item in items
        if (found := place_of(item) or place)
    ]
