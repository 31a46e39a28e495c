"""What a field of the settings can hold, for the checks, the messages and the manual."""

import ast
import inspect
import sys
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from enum import Enum
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, create_model
from pydantic.fields import FieldInfo

_NOUNS = {
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    str: "text",
    Path: "the path of a file",
}
_MADE_OF: dict[type, tuple[type, type]] = {}
"""The two sections behind each that `_with_keys_of_both` has made."""


@dataclass(frozen=True, slots=True)
class Shape:
    """A type annotation, with its unions taken apart."""

    types: tuple[Any, ...] = ()
    choices: tuple[Any, ...] = ()
    section: type[BaseModel] | None = None
    item: "Shape | None" = None
    """If it can be a list, the shape of the items."""
    entry: "Shape | None" = None
    """If it can be a mapping with keys of the user's choice, the shape of the values."""
    words: str = ""
    """Such as "a whole number from 1 to 12 or unlimited"."""

    @property
    def takes_numbers(self) -> bool:
        kinds = {*self.types, *map(type, self.choices)}
        return int in kinds or float in kinds

    def at(self, path: Sequence[str | int]) -> "Shape":
        """The shape of what lies under these keys and list positions; empty if nothing does."""
        if not path:
            return self
        step, inner = path[0], self.entry
        if isinstance(step, int) and self.item:
            inner = self.item
        elif self.section and step in self.section.model_fields:
            inner = field_shape(self.section, step)
        return inner.at(path[1:]) if inner else Shape()


@cache
def field_shape(owner: type[BaseModel], name: str) -> Shape:
    field = owner.model_fields[name]
    return _shape(field.annotation, field.metadata)


def dotted_fields(
    owner: type[BaseModel], prefix: str = ""
) -> Iterator[tuple[str, FieldInfo, Shape]]:
    """Every key of `owner` and of the sections inside it."""
    for name, field in owner.model_fields.items():
        shape, described = field_shape(owner, name), copy(field)
        described.description = help_texts(owner).get(name)
        yield prefix + name, described, shape
        if shape.section:
            yield from dotted_fields(shape.section, f"{prefix}{name}.")


@cache
def help_texts(owner: type) -> dict[str, str]:
    """Each field's docstring. Pydantic would read them all at start-up, for a third of its time."""
    if owner in _MADE_OF:
        one, other = _MADE_OF[owner]
        return help_texts(other) | help_texts(one)
    texts = {}
    for kind in reversed(owner.__mro__):
        for line, after in pairwise([*_class_bodies(kind.__module__).get(kind.__name__, ()), None]):
            if isinstance(line, ast.AnnAssign):
                text = ast.literal_eval(after.value) if isinstance(after, ast.Expr) else ""
                texts[ast.unparse(line.target)] = " ".join(text.split())
    return texts


@cache
def _class_bodies(module: str) -> dict[str, list[ast.stmt]]:
    source = inspect.getsource(sys.modules[module]) if module.startswith("nbsim.") else ""
    return {
        each.name: each.body for each in ast.parse(source).body if isinstance(each, ast.ClassDef)
    }


def _shape(annotation: Any, rules: Sequence[Any] = ()) -> Shape:
    types: list[Any] = []
    choices: list[Any] = []
    words: list[str] = []
    section = item = entry = None
    for option, its_rules in _options(annotation, rules):
        origin, arguments = get_origin(option), get_args(option)
        if origin is Literal or _is_a(option, Enum):
            values = arguments or [member.value for member in option]
            choices += values
            words += map(str, values)
        elif origin in (tuple, list, frozenset):
            item = _shape(arguments[0])
            words.append(f"a list (each item {item.words})")
        elif origin is dict:
            entry = _shape(arguments[1])
            words.append(f"a section (each value {entry.words})")
        elif _is_a(option, BaseModel):
            words += [] if section else ["a section of keys"]
            section = _with_keys_of_both(section, option) if section else option
        else:
            types.append(option)
            if option is not NoneType:
                words.append(_NOUNS.get(option, "a value") + _range(its_rules))
    listed = " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
    return Shape(tuple(types), tuple(choices), section, item, entry, listed)


@cache
def _with_keys_of_both(one: type[BaseModel], other: type[BaseModel]) -> type[BaseModel]:
    """What may be written where either section is allowed. It is never used to check values."""
    fields: dict[str, Any] = {}
    for name, field in (*one.model_fields.items(), *other.model_fields.items()):
        annotation, first = fields.get(name, (field.annotation, field))
        is_section = field_shape(one if name in one.model_fields else other, name).section
        fields[name] = (annotation | field.annotation if is_section else annotation), first
    both: type[BaseModel] = create_model(one.__name__, __config__=one.model_config, **fields)
    _MADE_OF[both] = one, other
    return both


def _options(annotation: Any, rules: Sequence[Any]) -> Iterator[tuple[Any, Sequence[Any]]]:
    """Each member of a union, with the bounds that apply to it."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        added = [rule for each in arguments[1:] for rule in getattr(each, "metadata", [each])]
        yield from _options(arguments[0], [*rules, *added])
    elif origin in (Union, UnionType):
        for argument in arguments:
            yield from _options(argument, rules)
    else:
        yield annotation, rules


def _is_a(option: Any, base: type) -> bool:
    return isinstance(option, type) and issubclass(option, base)


def _range(rules: Sequence[Any]) -> str:
    names = {"ge": "at least", "gt": "above", "le": "at most", "lt": "below"}
    bounds = {name: getattr(rule, name) for rule in rules for name in names if hasattr(rule, name)}
    shown = {name: f"{int(n) if n == int(n) else n:,}" for name, n in bounds.items()}
    if shown.keys() == {"ge", "le"}:
        return f" from {shown['ge']} to {shown['le']}"
    parts = [f"{word} {shown[name]}" for name, word in names.items() if name in shown]
    return f" ({', '.join(parts)})" if parts else ""
