"""Finds the line of the key that a lower layer blames, and the mistakes on other lines."""

from collections.abc import Callable, Iterable
from pathlib import PurePath
from typing import Any

from nbsim.config.mistakes import MISSING
from nbsim.config.yaml_text import Text, place_of
from nbsim.core.errors import MOST_MISTAKES, InputError, Place, together


def locate(error: InputError, candidates: Iterable[dict[str, Any]]) -> InputError:
    """`error` with its place, taken from one of the sets of values that may have caused it."""
    if error.others:
        candidates, alone = list(candidates), InputError(error.problem, error.keys, error.place)
        return together(locate(each, candidates) for each in (alone, *error.others))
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


def with_later_mistakes(
    error: InputError, values: Any, check: Callable[[Any], object]
) -> InputError:
    """`error`, and what else `check` refuses in `values` once the faulty lines are left out."""
    mistakes = latest = [error, *error.others]
    for _ in range(MOST_MISTAKES):
        if (rest := _without(values, {id(each.place) for each in latest})) == values:
            break
        try:
            check(values := rest)
            break
        except InputError as later:
            latest = [later, *later.others]
        mistakes = mistakes + [e for e in latest if not any(_follows(e, m) for m in mistakes)]
    return together(InputError(each.problem, each.keys, each.place) for each in mistakes)


def _without(value: Any, places: set[int]) -> Any:
    """A list that loses an item is left out whole, since the other items would move."""

    def is_kept(*parts: Any) -> bool:
        items = (item for part in parts for item in (part if isinstance(part, list) else [part]))
        return not any(isinstance(item, Text) and id(item.place) in places for item in items)

    if isinstance(value, dict):
        return {key: _without(each, places) for key, each in value.items() if is_kept(key, each)}
    return [_without(item, places) for item in value] if isinstance(value, list) else value


def _follows(later: InputError, earlier: InputError) -> bool:
    """Whether it may come only of leaving the earlier one out."""
    if not later.keys or MISSING in later.problem:
        return not later.place or not earlier.place or later.place.origin == earlier.place.origin
    if later.keys == earlier.keys:
        return later.problem == earlier.problem
    if any(f"`{one.rpartition('.')[2]}" in later.problem for one in earlier.keys):
        return True
    return any(f"{one}.".startswith(f"{key}.") for one in earlier.keys for key in later.keys)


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
