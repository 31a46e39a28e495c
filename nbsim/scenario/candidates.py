"""The configurations that are worth trying, from `models/candidates/`."""

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, model_validator

from nbsim.config.models import load_model, model_values
from nbsim.config.settings import Settings
from nbsim.config.yaml_text import place_of
from nbsim.core.errors import InputError
from nbsim.handshake.settings import MAX_RECORD_BYTES
from nbsim.scenario.cells import read_cell
from nbsim.scenario.changes import Change, point_changes
from nbsim.scenario.draft import Draft
from nbsim.scenario.layout import shape_at
from nbsim.scenario.point import Group

AS_WRITTEN = "as written"
MOST_COMBINATIONS = 20_000
_ENDS = ("handshake.stack", "handshake.client_stack", "handshake.server_stack", "server.endpoint")
_RECORD = "handshake.max_record_bytes"
_GIVEN_FLIGHTS = ("handshake.capture", "handshake.connection", "handshake.flights_bytes")


class Option(Settings):
    value: tuple[int | str, ...] = ()
    """Without one, the key keeps its default."""
    name: str | None = None
    """Its part of a candidate's name. By default, the value."""
    goes_with: tuple[str, ...] = ()
    """Only beside one of these values, unless the scenario has fixed their key."""
    defaults: dict[str, float | bool | str] = Field(default_factory=dict)
    """Other keys that it sets, unless the scenario does, or the cell's model has a default."""
    needs: str | None = None
    """Only if the scenario sets this key."""
    unless: str | None = None
    """Only if it does not set this one."""
    for_named_ends: bool = False
    """Only if the scenario names a stack or an endpoint, which may lack the other options."""

    @model_validator(mode="before")
    @classmethod
    def _bare_value(cls, written: Any) -> Any:
        return written if isinstance(written, dict) else {"value": written}


RecordBytes = Annotated[int, Field(ge=64, le=MAX_RECORD_BYTES)]


class CandidateModel(Settings):
    description: str = ""
    choices: dict[str, Annotated[tuple[Option, ...], Field(min_length=1)]]
    smaller_records_bytes: tuple[RecordBytes, ...] = ()


@dataclass(frozen=True)
class Configuration:
    values: dict[str, Any]
    """By dotted key."""
    names: dict[str, str]
    """What some of those keys add to its name."""

    def applied(self, written: Draft, groups: list[Group]) -> Draft:
        """Its handshake is derived, whatever flights were given."""
        draft = written.setting(dict.fromkeys(_GIVEN_FLIGHTS) | self.values, groups)
        is_replacing = has_given_flights(written, groups)
        name = ", ".join(self.names.values()) or ("derived" if is_replacing else AS_WRITTEN)
        return draft.labelled({"case": name} | self.values)

    def with_records_of(self, size_bytes: int) -> "Configuration":
        name = f"records of {size_bytes}"
        return Configuration(self.values | {_RECORD: size_bytes}, self.names | {_RECORD: name})

    def without(self, keys: set[str]) -> "Configuration":
        values = {key: value for key, value in self.values.items() if key not in keys}
        return Configuration(values, {key: self.names[key] for key in self.names if key in values})


class OpenChoices:
    """The choices that a point leaves open for its `groups`."""

    def __init__(
        self, written: Draft, groups: list[Group], name: str, cell_models: Iterable[str]
    ) -> None:
        self._cells_defaults = [read_cell({"model": each}).defaults for each in cell_models]
        model = load_model(CandidateModel, "candidates", name, "candidates")
        choices = model_values("candidates", name, "candidates")["choices"]
        self.places = {key: place_of(key) for key in choices}
        for change in point_changes(choices):
            shape_at(change.path)
        self._written, self._groups = written, groups
        self.kept = [key for choice in model.choices for key in self._fixing(choice)]
        self._choices = {
            key: [option for option in options if self._applies(option)]
            for key, options in model.choices.items()
            if not self._fixing(key)
        }
        if math.prod(map(len, self._choices.values())) > MOST_COMBINATIONS:
            problem = f"its options have over {MOST_COMBINATIONS:,} combinations."
            raise InputError(problem, ["candidates"])
        is_open = not self._fixing(_RECORD)
        self.smaller_records_bytes = model.smaller_records_bytes if is_open else ()

    def configurations(self) -> Iterator[Configuration]:
        """Not all of them need be possible, or differ from each other."""
        offered = {value for each in self._choices.values() for value in _values(each)}
        for options in itertools.product(*self._choices.values()):
            taken = _values(options)
            partners = (offered.intersection(option.goes_with) for option in options)
            if all(wanted & taken for wanted in partners if wanted):
                yield self._configuration(dict(zip(self._choices, options, strict=True)))

    def _configuration(self, options: dict[str, Option]) -> Configuration:
        values: dict[str, Any] = {}
        names = {}
        for key, option in options.items():
            if option.value:
                values[key] = [*option.value] if option.value[1:] else option.value[0]
                names[key] = option.name or str(option.value[0])
            values |= {key: each for key, each in option.defaults.items() if self._is_open(key)}
        return Configuration(values, names)

    def _is_open(self, key: str) -> bool:
        """A radio that takes hours for a flight brings its own timers."""
        sections = self._cells_defaults
        for name in key.split("."):
            sections = [each[name] for each in sections if name in each]
        return not (sections or self._fixing(key))

    def _fixing(self, key: str) -> list[str]:
        """The written keys that settle a choice: its own, or one that stands in its place."""
        rivals = (".".join(path) for path in Change(tuple(key.split(".")), "").replaces)
        return [each for each in dict.fromkeys([key, *rivals]) if any(self._written_by(each))]

    def _applies(self, option: Option) -> bool:
        if option.for_named_ends and not any(any(self._written_by(key)) for key in _ENDS):
            return False
        has_need = option.needs is None or all(self._written_by(option.needs))
        return has_need and not (option.unless and any(self._written_by(option.unless)))

    def _written_by(self, key: str) -> list[bool]:
        return [self._written.is_written(key, group) for group in self._groups]


def has_given_flights(written: Draft, groups: list[Group]) -> bool:
    return any(written.is_written(key, group) for key in _GIVEN_FLIGHTS for group in groups)


def _values(options: Iterable[Option]) -> set[str]:
    return {str(value) for option in options for value in option.value}
