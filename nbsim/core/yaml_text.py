"""YAML as people type it.

Every scalar stays text and remembers where it was written. The setting that receives it decides
what it means, so `010` is ten as a count and three characters as a name.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import yaml

from nbsim.core.errors import InputError, Place

MAX_FILE_BYTES = 1 << 20
MAX_DEPTH = 20
MAX_VALUES = 200_000  # with aliases expanded

_NULLS = ("", "~", "null", "Null", "NULL")


class Text(str):
    """A key or a scalar, with its place. `plain` is false if it was in quotes."""

    place: Place
    plain: bool

    def __new__(cls, text: str, place: Place | None = None, plain: bool = True) -> Self:
        self = super().__new__(cls, text)
        self.place = place or Place("")
        self.plain = plain
        return self


def read_yaml(path: Path) -> dict[str, Any]:
    """The keys of a YAML file. An empty file has none."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}.", place=Place(path)) from None
    if len(content) > MAX_FILE_BYTES:
        raise InputError("the file is larger than the limit of 1 MiB.", place=Place(path))
    values = parse_yaml(content, path)
    if not isinstance(values, dict | None):
        raise InputError("expected lines of the form `key: value`.", place=Place(path, 1))
    return values or {}


def parse_yaml(content: str | bytes, origin: Path | str) -> Any:
    """Nested dicts and lists of `Text` and None."""
    try:
        return _Builder(yaml.parse(content, Loader=yaml.SafeLoader), origin).document()
    except yaml.MarkedYAMLError as error:
        place = Place(origin, error.problem_mark.line + 1 if error.problem_mark else None)
        raise InputError(f"not valid YAML: {error.problem}.", place=place) from None
    except yaml.YAMLError:
        raise InputError("not text in UTF-8 or UTF-16.", place=Place(origin)) from None


def merged(base: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    """`base` with `overrides` laid over it, section by section."""
    result = {key: value for key, value in base.items() if key not in overrides}
    for key, value in overrides.items():
        under = base.get(key)
        is_section = isinstance(under, dict) and isinstance(value, dict | None)
        result[key] = merged(base[key], value or {}) if is_section else value
    return result


class _Builder:
    def __init__(self, events: Iterator[Any], origin: Path | str) -> None:
        self._events = events
        self._origin = origin
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._count = 0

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
        if depth > MAX_DEPTH:
            raise self._error(f"nested deeper than the limit of {MAX_DEPTH} levels.", event)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._error(f"*{event.anchor} refers to no finished anchor.", event)
            value, count = self._anchors[event.anchor]
            self._add(count, event)
            return value
        count_before = self._count
        self._add(1, event)
        if isinstance(event, yaml.MappingStartEvent):
            value = self._mapping(depth)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = [self._value(item, depth + 1) for item in self._until(yaml.SequenceEndEvent)]
        elif not event.style and event.value in _NULLS:
            value = None
        else:
            value = Text(event.value, self._place(event), plain=not event.style)
        if event.anchor:
            self._anchors[event.anchor] = value, self._count - count_before
        return value

    def _mapping(self, depth: int) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for event in self._until(yaml.MappingEndEvent):
            key = self._value(event, depth + 1)
            value = self._value(next(self._events), depth + 1)
            if not isinstance(key, Text):
                raise self._error("a key must be a name.", event)
            if key in own:
                first = next(other for other in own if other == key)
                assert isinstance(first, Text)
                problem = f"repeated; it is first set on line {first.place.line}."
                raise InputError(problem, [key], key.place)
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

    def _add(self, count: int, event: Any) -> None:
        self._count += count
        if self._count > MAX_VALUES:
            raise self._error(f"over the limit of {MAX_VALUES:,} values, aliases included.", event)

    def _place(self, event: Any) -> Place:
        line = event.start_mark.line + 1 if isinstance(self._origin, Path) else None
        return Place(self._origin, line)

    def _error(self, problem: str, event: Any) -> InputError:
        return InputError(problem, place=self._place(event))
