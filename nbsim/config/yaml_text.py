"""YAML as people type it.

Every scalar stays text and remembers where it was written. The setting that receives it decides
what it means, so `010` is ten as a count and three characters as a name.
"""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import yaml

from nbsim.core.errors import InputError, Place, shortened

MAX_FILE_BYTES = 1 << 20
MAX_DEPTH = 20
MAX_VALUES = 200_000  # with aliases expanded

_NULLS = ("", "~", "null", "Null", "NULL")
_NUMBER = re.compile(r"[-+]?(\d+(_\d+)*(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
_COMMA_NUMBER = re.compile(r"[-+\u2212]?(\d+,\d+|\d{1,3}([,.]\d{3})+[,.]\d+)(?P<unit> ?[^\d.]+)?")
_MAX_DIGITS = 100
_HARMLESS_TAGS = {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "seq", "map")
}
# libyaml is ten times as fast, and PyYAML's wheels include it.
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PASTED_SPACE = "a no-break space, as in text copied from a web page. Type a plain space instead."
_PLAIN_WORDS = {
    "tab character": "a tab indents this line. Indent with spaces.",
    "cannot start any token": "a tab, or a value that starts with @, % or `. Indent with spaces, "
    "put such a value in quotes, and remove any ``` fence.",
    "mapping values are not": "a colon is out of place. Line the key up with its neighbours, see "
    "that the line above has a colon and a space after its key, and quote a value that holds `: `.",
    "expected ':'": "expected `key: value`, with a space after the colon.",
    "expected ',' or ']'": "a [ is not closed, or a comma is missing inside it.",
    "expected ',' or '}'": "a { is not closed, or a comma is missing inside it.",
    "node content": "a [ or { is not closed, or a comma or a bracket has no value before it.",
    "end of stream": "a quote is not closed.",
    "alphabetic or numeric": "a value starts with * or &. Put it in quotes.",
    "nesting depth": f"nested deeper than the limit of {MAX_DEPTH} levels.",
    "escape": "a backslash inside double quotes. Use single quotes, or / in a path.",
    "block collection": "this line is not lined up with the items of its list.",
    "block mapping": "this line is not lined up with its neighbours, or text follows a closing "
    "quote or bracket.",
}


class Text(str):
    """A key or a scalar, with its place."""

    place: Place

    def __new__(cls, text: str, place: Place | None = None) -> Self:
        self = super().__new__(cls, text)
        self.place = place or Place("")
        return self


def place_of(value: object) -> Place | None:
    return value.place if isinstance(value, Text) else None


def number_in(text: str) -> int | float | None:
    """The decimal number that `text` spells, if it spells a finite one."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if len(text) > _MAX_DIGITS or not _NUMBER.fullmatch(text) or not math.isfinite(float(text)):
        return None
    return float(text) if set(text) & set(".eE") else int(text)


def read_yaml(path: Path) -> dict[str, Any]:
    """The keys of a YAML file. An empty file has none."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}.", place=Place(path)) from None
    if len(content) > MAX_FILE_BYTES:
        raise InputError("the file is larger than the limit of 1 MiB.", place=Place(path))
    values = _copied(_parsed_file(content, path))
    if not isinstance(values, dict | None):
        raise InputError(
            "expected lines of the form `key: value`, with a space after the colon.",
            place=Place(path, 1),
        )
    return values or {}


def parse_yaml(content: str | bytes, origin: Path | str) -> Any:
    """Nested dicts and lists of `Text` and None."""
    try:
        return _Builder(yaml.parse(content, Loader=_LOADER), origin).document()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, content, origin) from None
    except (yaml.YAMLError, UnicodeError):
        problem = "not plain text in UTF-8 or UTF-16. Save it as UTF-8."
        raise InputError(problem, place=Place(origin)) from None


def repeated(first: str) -> str:
    """What to say about a key that was already given as `first`."""
    place = place_of(first)
    return (
        f"repeated; it is first set on line {place.line}." if place and place.line else "repeated."
    )


def merged(base: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    """`base` with `overrides` laid over it, section by section."""
    result = {key: value for key, value in base.items() if key not in overrides}
    for key, value in overrides.items():
        under = base.get(key)
        is_section = isinstance(under, dict) and isinstance(value, dict | None)
        result[key] = merged(base[key], value or {}) if is_section else value
    return result


# Every point of a sweep asks for the same model files.
_parsed_file = lru_cache(maxsize=32)(parse_yaml)


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copied(inner) for key, inner in value.items()}
    return [_copied(item) for item in value] if isinstance(value, list) else value


def _place(mark: Any, origin: Path | str) -> Place:
    return Place(origin, mark.line + 1 if mark and isinstance(origin, Path) else None)


def _syntax_error(
    error: yaml.MarkedYAMLError, content: str | bytes, origin: Path | str
) -> InputError:
    said = f"{error.problem} {error.context or ''}".strip()
    problem = next((words for sign, words in _PLAIN_WORDS.items() if sign in said), f"{said}.")
    if isinstance(content, bytes) and "\N{NO-BREAK SPACE}".encode() in content:
        problem += f" The cause may be {_PASTED_SPACE}"
    # What was left open is noticed lines later; the user needs the line that opened it.
    left_open = re.search("flow (seq|map)|quoted|simple key", said)
    mark = error.context_mark if left_open else error.problem_mark
    return InputError(f"not valid YAML: {problem}", place=_place(mark, origin))


def _adjoin(one: Any, other: Any) -> bool:
    return bool(other.start_mark.index - one.end_mark.index == 1)


class _Builder:
    """Builds values from the parser's events, so that a limit stops it before the work is done."""

    def __init__(self, events: Iterator[Any], origin: Path | str) -> None:
        self._events = events
        self._origin = origin
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._count = 0
        self._deepest = 0

    def document(self) -> Any:
        documents = []
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self._value(next(self._events), depth=0)
                if value is not None:
                    documents.append(value)
                if len(documents) > 1:
                    raise self._error("a second document; a file holds one.", event)
        return documents[0] if documents else None

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                problem = (
                    f"*{event.anchor} repeats a value, but none above is marked &{event.anchor}."
                )
                raise self._error(problem, event)
            value, count, height = self._anchors[event.anchor]
            self._add(count, depth + height, event)
            return value
        if event.tag and event.tag not in _HARMLESS_TAGS:
            raise self._error("tags such as !include are not supported.", event)
        count_before, deepest_before, self._deepest = self._count, self._deepest, 0
        self._add(1, depth, event)
        if isinstance(event, yaml.MappingStartEvent):
            value = self._mapping(depth)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._sequence(depth)
        else:
            value = self._scalar(event)
        if event.anchor:
            self._anchors[event.anchor] = value, self._count - count_before, self._deepest - depth
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _scalar(self, event: Any) -> Text | None:
        if "\0" in event.value:
            raise self._error("a value holds a NUL character.", event)
        if not event.style and re.search("^\xa0|\xa0$|:\xa0", event.value):
            raise self._error(f"this line has {_PASTED_SPACE}", event)
        if not event.style and event.value in _NULLS:
            return None
        return Text(event.value, _place(event.start_mark, self._origin))

    def _sequence(self, depth: int) -> list[Any]:
        items: list[Any] = []
        runs: list[list[Any]] = []  # of items with only a comma between them
        for event in self._until(yaml.SequenceEndEvent):
            items.append(self._value(event, depth + 1))
            is_plain = isinstance(event, yaml.ScalarEvent) and not event.style
            if is_plain and runs and runs[-1] and _adjoin(runs[-1][-1], event):
                runs[-1].append(event)
            else:
                runs.append([event] * is_plain)
        for run in runs:
            text = ",".join(event.value for event in run)
            found = _COMMA_NUMBER.fullmatch(text)
            if (run[1:] and found and (runs[1:] or found["unit"])) or re.search(
                r"\d,0\d\d\b", text
            ):
                problem = f"{shortened(text)} could be one number or several. Write numbers without"
                raise self._error(f"{problem} commas, and a space after each comma.", run[0])
        return items

    def _mapping(self, depth: int) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for event in self._until(yaml.MappingEndEvent):
            key = self._value(event, depth + 1)
            value = self._value(next(self._events), depth + 1)
            if not isinstance(key, Text):
                raise self._error("a key must be a name. Put it in quotes.", event)
            if key in own:
                first = next(other for other in own if other == key)
                raise InputError(repeated(first), [shortened(key)], key.place)
            if key == "<<":
                for part in value if isinstance(value, list) else [value]:
                    if not isinstance(part, dict):
                        raise self._error("<< merges only mappings.", event)
                    inherited = part | inherited
            else:
                own[key] = value
        return {key: value for key, value in inherited.items() if key not in own} | own

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self._events), end):
            yield event

    def _add(self, count: int, depth: int, event: Any) -> None:
        self._count += count
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise self._error(f"nested deeper than the limit of {MAX_DEPTH} levels.", event)
        if self._count > MAX_VALUES:
            raise self._error(f"over the limit of {MAX_VALUES:,} values, aliases included.", event)

    def _error(self, problem: str, event: Any) -> InputError:
        return InputError(problem, place=_place(event.start_mark, self._origin))
