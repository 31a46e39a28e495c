"""How long a processor takes over each public-key operation, and over records."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar, get_args

from pydantic import AfterValidator, Field, model_validator

from nbsim.config.models import load_model
from nbsim.config.settings import Settings
from nbsim.core.errors import InputError, suggest
from nbsim.core.steps import Operation, OperationName, Record, Side
from nbsim.crypto.algorithms import plain, rsa, shipped_algorithm
from nbsim.crypto.material import Algorithm

ANY_ALGORITHM = "any"
"""The row of a model that serves algorithms without a figure of their own."""

_SCALED_FAMILIES = ("RSA", "ECDSA", "ECDH", "EdDSA", "XDH", "FFDH")
_Cost = Annotated[float, Field(gt=0, le=1e15)]
_Bytes = Annotated[int, Field(ge=0, le=1 << 40)]
_Figure = TypeVar("_Figure")


def _one_of(*names: str) -> AfterValidator:
    def checked(written: str) -> str:
        if written.casefold() not in names:
            raise ValueError(f"unknown key. {suggest(written, names)}")
        return written.casefold()

    return AfterValidator(checked)


_Operation = Annotated[str, _one_of(*get_args(OperationName))]
_Use = Annotated[str, _one_of(*get_args(OperationName), "code")]
_Side = Annotated[str, _one_of(*Side)]


class SmallStackModel(Settings):
    """Code that is slower and needs less RAM, at the processor's `clock_mhz`."""

    cycles: dict[str, dict[_Operation, _Cost]] = Field(default_factory=dict)
    memory_bytes: dict[str, dict[_Use, _Bytes]] = Field(default_factory=dict)


class ProcessorModel(Settings):
    """A file in `models/processors/`. Its tables go by algorithm, then by operation."""

    description: str = ""
    free: bool = False
    """Computing is left out on purpose: everything takes no time."""
    clock_mhz: float | None = Field(default=None, ge=0.01, le=100_000)
    cycles: dict[str, dict[_Operation, _Cost]] = Field(default_factory=dict)
    time_us: dict[str, dict[_Operation, _Cost]] = Field(default_factory=dict)
    """Times at `clock_mhz`. They take precedence over `cycles`."""
    handshake_cycles: dict[_Side, _Cost] = Field(default_factory=dict)
    """What each side spends on a handshake beside its public-key operations."""
    record_cycles_per_byte: _Cost | None = None
    """To encrypt or decrypt a record. Without it, that work is left out."""
    memory_bytes: dict[str, dict[_Use, _Bytes]] = Field(default_factory=dict)
    """The RAM of each operation, keys and output included, and the algorithm's `code`."""
    borrowed: dict[str, str] = Field(default_factory=dict)
    """An algorithm that was not measured, and the near relative whose figures it takes."""
    estimated: tuple[str, ...] = ()
    """The algorithms whose times were worked out and not measured."""
    scale_by_key_size: bool = False
    """RSA or a curve without figures takes those of the nearest size in its family, scaled."""
    small_stack: SmallStackModel = Field(default_factory=SmallStackModel)
    """Taken for an algorithm whose usual code would exceed `limits.ram_bytes`."""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        has_cycles = self.cycles or self.handshake_cycles or self.record_cycles_per_byte
        if (has_cycles or self.small_stack.cycles) and self.clock_mhz is None:
            raise ValueError("a processor model with cycles needs clock_mhz")
        measured = {_row(name) for name in (*self.cycles, *self.time_us)}
        for name, relative in self.borrowed.items():
            if _row(relative) not in measured:
                raise ValueError(f"{name} borrows from {relative}, which has no figures")
        return self


@dataclass(frozen=True, slots=True)
class Processor:
    """A model at one clock rate."""

    name: str
    free: bool
    operations_us: dict[str, dict[str, int]]
    handshake_us: dict[str, int]
    record_us_per_byte: float
    memory_bytes: dict[str, dict[str, int]]
    caveats: dict[str, str]
    scales: bool
    small_stack_us: dict[str, dict[str, int]]
    small_stack_bytes: dict[str, dict[str, int]]

    def fitted_to(self, operations: Iterable[Operation], ram_limit_bytes: int | None) -> Self:
        """With figures for the key sizes in `operations`, and the code that best fits the RAM."""
        fitted = self
        for operation in dict.fromkeys(operations):
            name, row = operation.algorithm, _row(operation.algorithm)
            if self.scales and row not in self.operations_us:
                fitted = self._scaled(name, onto=fitted)
            ram_bytes = self.bytes_for(name, operation.name) or 0
            if ram_limit_bytes and ram_bytes > ram_limit_bytes and self.small_stack_bytes.get(row):
                caveat = f"{name} runs its slower small-stack code, for the limit on RAM."
                times_us = self.operations_us.get(row, {}) | self.small_stack_us.get(row, {})
                fitted = fitted._with(row, times_us, self.small_stack_bytes[row], caveat)
        return fitted

    def _scaled(self, name: str, onto: Self) -> Self:
        """Schoolbook arithmetic: a product takes the square of the key's size, and an operation as
        many products as the key has bits. RSA's public exponent is short whatever the size."""
        wanted = _sized(name)
        if wanted is None:
            return onto
        sized = map(_sized, self.operations_us)
        kin = [each for each in sized if each and each.family == wanted.family]
        if not kin:
            return onto
        nearest = min(kin, key=lambda each: abs(math.log(_key_bytes(wanted) / _key_bytes(each))))
        ratio, row = _key_bytes(wanted) / _key_bytes(nearest), _row(nearest.name)
        squared = ("verify", "encrypt") if wanted.family == "RSA" else ()
        powers = {"parse_certificate": 0, **dict.fromkeys(squared, 2)}
        times_us = {
            operation: math.ceil(time_us * ratio ** powers.get(operation, 3))
            for operation, time_us in self.operations_us[row].items()
        }
        memory_bytes = {
            use: size_bytes if use == "code" else math.ceil(size_bytes * ratio)
            for use, size_bytes in self.memory_bytes.get(row, {}).items()
        }
        caveat = f"{name} is an estimate, scaled by key size from the figures of {nearest.name}."
        return onto._with(_row(name), times_us, memory_bytes, caveat)

    def _with(
        self, row: str, times_us: dict[str, int], memory_bytes: dict[str, int], caveat: str
    ) -> Self:
        return replace(
            self,
            operations_us=self.operations_us | {row: times_us},
            memory_bytes=self.memory_bytes | {row: memory_bytes},
            caveats=self.caveats | {row: f"On {self.name}, {caveat}"},
        )

    def time_us(self, operation: Operation) -> int | None:
        """None if the model has no figure, which the caller must tell the user."""
        if self.free:
            return 0
        own = self.operations_us.get(_row(operation.algorithm), {})
        general = self.operations_us.get(ANY_ALGORITHM, {})
        return own.get(operation.name, general.get(operation.name))

    def fixed_us(self, side: Side) -> int:
        """Spent once in each handshake, whatever its operations."""
        return 0 if self.free else self.handshake_us.get(side.value, 0)

    def records_us(self, records: Iterable[Record]) -> int:
        """To protect these records, or to open them."""
        size_bytes = sum(record.plaintext_bytes for record in records if record.encrypted)
        return 0 if self.free else round(size_bytes * self.record_us_per_byte)

    def bytes_for(self, algorithm: str, use: OperationName | Literal["code"]) -> int | None:
        return self.memory_bytes.get(_row(algorithm), {}).get(use)

    def caveat(self, algorithm: str) -> str | None:
        """A sentence for the user, if the algorithm's figures were not measured on it."""
        return self.caveats.get(_row(algorithm))


def load_processor(name: str, key: str, clock_mhz: float | None = None) -> Processor:
    """A shipped model or the user's file, at its own clock rate unless one is given."""
    model = load_model(ProcessorModel, "processors", name, key)
    name = Path(name).name.removesuffix(".yaml")
    if clock_mhz and model.clock_mhz is None and not model.free:
        problem = f"{name} gives times and no clock rate, so it cannot be run at another."
        raise InputError(problem, [key, key.replace("processor", "clock_mhz")])
    own_mhz = model.clock_mhz or 1
    running_mhz = clock_mhz or own_mhz

    def time_us(cycles: float) -> int:
        return math.ceil(round(cycles / running_mhz, 6)) or 1

    def times_us(*tables: dict[str, dict[str, float]]) -> dict[str, dict[str, int]]:
        return {
            row: {operation: time_us(cycles) for operation, cycles in figures.items()}
            for row, figures in _table(model, *tables).items()
        }

    timed = {
        row: {operation: us * own_mhz for operation, us in figures.items()}
        for row, figures in model.time_us.items()
    }
    return Processor(
        name=name,
        free=model.free,
        operations_us=times_us(model.cycles, timed),
        handshake_us={side: time_us(each) for side, each in model.handshake_cycles.items()},
        record_us_per_byte=(model.record_cycles_per_byte or 0) / running_mhz,
        memory_bytes=_table(model, model.memory_bytes),
        caveats=_caveats(name, model),
        scales=model.scale_by_key_size,
        small_stack_us=times_us(model.small_stack.cycles),
        small_stack_bytes=_table(model, model.small_stack.memory_bytes),
    )


def _table(
    model: ProcessorModel, *tables: dict[str, dict[str, _Figure]]
) -> dict[str, dict[str, _Figure]]:
    """One row for each algorithm, however it is spelt, with what it borrows."""
    rows: dict[str, dict[str, _Figure]] = {}
    for table in tables:
        for name, figures in table.items():
            rows.setdefault(_row(name), {}).update(figures)
    for name, relative in model.borrowed.items():
        rows.setdefault(_row(name), rows.get(_row(relative), {}))
    return rows


def _caveats(processor: str, model: ProcessorModel) -> dict[str, str]:
    own = {_row(name) for name in (*model.cycles, *model.time_us)}
    caveats = {
        _row(name): f"On {processor}, the times of {name} are estimates."
        for name in model.estimated
    }
    for name, relative in model.borrowed.items():
        if _row(name) not in own:
            caveats[_row(name)] = f"On {processor}, {name} takes the figures of {relative}."
    return caveats


def _sized(name: str) -> Algorithm | None:
    """The algorithm, if its work follows from the size of its key."""
    size_bits = plain(name).removeprefix("rsa")
    algorithm = rsa(int(size_bits)) if size_bits.isdecimal() else shipped_algorithm(name)
    is_sized = algorithm and algorithm.family in _SCALED_FAMILIES and _key_bytes(algorithm)
    return algorithm if is_sized else None


def _key_bytes(algorithm: Algorithm) -> int:
    return algorithm.output_bytes if algorithm.family == "RSA" else algorithm.public_key_bytes


def _row(name: str) -> str:
    algorithm = None if name == ANY_ALGORITHM else shipped_algorithm(name)
    return plain(algorithm.name if algorithm else name)
