"""A fleet: the CSV file in which an operator lists each device's signal and cell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from nbsim.config.csv_text import Header, Row, letters, read_rows
from nbsim.core.errors import InputError, Place, shortened
from nbsim.device.settings import MAX_DEVICES

MAX_FILE_BYTES = 1 << 27
MAX_CELLS = 10_000

_AVERAGE = "(avg|average|mean|median|last)?"
_RSRP, _LOSS, _LEVEL, _COUNT = "rsrp_dbm", "coupling_loss_db", "ce_level", "count"
_HEADINGS = {
    _LOSS: re.compile(f"{_AVERAGE}couplingloss{_AVERAGE}(db)?"),
    _RSRP: re.compile(f"{_AVERAGE}n?rsrp{_AVERAGE}(dbm)?"),
    _LEVEL: re.compile("(ce|coverage|coverageenhancement)(level|class)?|ecl"),
    _COUNT: re.compile(
        "((number|num|no)(of)?)?(device|meter|sensor|ue)(s|s?count)|count|quantity|qty"
    ),
}
_CELL = re.compile(
    "(serving)?(cell|sector|eci|ecgi|(pci|enodeb|enb))(id|identity|name|no|nr|number)?"
)
_IDENTIFIER = re.compile(
    "(device|meter|sensor|asset)(id|name|no|nr|number)?|.*serial.*|id|name|imei|imsi|iccid|(dev)?eui"
)
# Assumptions. Beyond them lie the values that stand for "not measured", such as 0 and -999.
_SIGNALS = {_RSRP: ("an RSRP", -200, -10, "dBm"), _LOSS: ("a coupling loss", 30, 250, "dB")}


@dataclass(frozen=True, slots=True)
class FleetCell:
    """The devices that one file has in one cell."""

    name: str
    """As first written. Empty if the file names no cells."""
    losses_db: tuple[float | str, ...]
    """Or the coverage levels, if the file has nothing better."""
    ids: tuple[str, ...] = ()
    """From the file's own column, or else the numbers of the rows."""


def read_fleet(
    path: Path, reference_dbm: float, levels: Sequence[str] = ()
) -> tuple[dict[str, FleetCell], str]:
    """The cells, by their names in lower case, and a sentence on what was read.

    `reference_dbm` is the RSRP at no loss, and `levels` are the network's coverage levels.
    """
    needed = [*_SIGNALS, _LEVEL] if levels else [*_SIGNALS]
    try:
        rows = read_rows(path, _meaning, needed, MAX_FILE_BYTES)
        if (first := next(rows, None)) is None:
            raise InputError("there is no device under the header.")
        reader = _Reader(first.header, reference_dbm, levels)
        for row in chain([first], rows):
            reader.add(row)
        return reader.cells(), f"{path.name}: {reader.summary()}"
    except InputError as error:
        raise InputError(error.problem, ["devices.fleet"], Place(path)) from None


def _meaning(heading: str) -> str | None:
    """Each of the columns that tell cells apart is a meaning of its own."""
    if _CELL.fullmatch(name := letters(heading)):
        return name
    return next((meaning for meaning, form in _HEADINGS.items() if form.fullmatch(name)), None)


class _Reader:
    def __init__(self, header: Header, reference_dbm: float, levels: Sequence[str]) -> None:
        self._header, self._reference_dbm, self._levels = header, reference_dbm, levels
        self._used = used = dict(header.columns)
        if used.keys() & _SIGNALS:
            used.pop(_LEVEL, None)
        names = [letters(each) for each in header.fields]
        named = (index for index, name in enumerate(names) if _IDENTIFIER.fullmatch(name))
        self._id = next(named, None if 0 in header.columns.values() else 0)
        if "count" in names and _IDENTIFIER.fullmatch(names[self._id or 0]):
            del used[_COUNT]  # in a list of devices, it counts readings
        if sum(map(bool, map(_CELL.fullmatch, used))) > 1:
            used.pop("pci", None)  # it may change, and other cells have the same
        found = filter(None, map(_CELL.fullmatch, used))
        self._cell_columns = [each[0] for each in sorted(found, key=_as_a_name)]
        self._names: dict[tuple[str, ...], str] = {}
        self._cells: dict[str, tuple[str, list[float | str], list[str]]] = {}
        self._devices = 0

    def add(self, row: Row) -> None:
        count = _count(row) if _COUNT in self._used else 1
        self._devices += count
        if self._devices > MAX_DEVICES or len(self._cells) > MAX_CELLS:
            raise InputError(f"over the limit of {MAX_DEVICES:,} devices or {MAX_CELLS:,} cells.")
        if count:
            name = self._cell_of(row)
            _, losses_db, ids = self._cells.setdefault(name.casefold(), (name, [], []))
            own = self._id is not None and "".join(row.fields[self._id : self._id + 1])
            losses_db += [self._loss_of(row)] * count
            ids += [own or f"row {row.number}"] * count

    def cells(self) -> dict[str, FleetCell]:
        if not 0 < len(self._cells) <= MAX_CELLS:
            raise InputError(f"has {len(self._cells):,} cells; the limit is 1 to {MAX_CELLS:,}.")
        return {key: FleetCell(name, (*a,), (*b,)) for key, (name, a, b) in self._cells.items()}

    def summary(self) -> str:
        read, fields = {*self._used.values(), self._id}, [*enumerate(self._header.fields)]
        used, unused = (
            shortened(", ".join(text for index, text in fields if text and (index in read) is it))
            for it in (True, False)
        )
        cells = f"{len(self._cells):,} cell{'s' * (len(self._cells) > 1)}"
        said = f"{self._devices:,} device{'s' * (self._devices > 1)} in {cells}, from {used}."
        return f"{said} Not used: {unused}." if unused else said

    def _cell_of(self, row: Row) -> str:
        """Two cells of one name, such as cell 1 of two masts, are told apart by the rest."""
        parts = [row.text(column) for column in self._cell_columns]
        if (key := tuple(map(str.casefold, parts))) not in self._names:
            for column, text in zip(self._cell_columns, parts, strict=True):
                if not text or not text.isprintable():
                    problem = "'s name has a control character in it." if text else " is missing."
                    raise row.error(column, f"the cell{problem}")
            self._names[key] = " ".join(parts if key and key[0] in self._cells else parts[:1])
        return self._names[key]

    def _loss_of(self, row: Row) -> float | str:
        if _LEVEL in self._used:
            text = re.sub("(?i)^(ce|ecl)? ?(level)? ?|[.,]0+$", "", row.text(_LEVEL))
            if text not in map(str, range(len(self._levels))):
                raise row.error(_LEVEL, f"expected a level from 0 to {len(self._levels) - 1}.")
            return self._levels[int(text)]
        # Devices with the same loss share their link tables, so finer steps would only cost time.
        if row.text(_LOSS) or _RSRP not in self._used:
            return round(_signal(row, _LOSS), 1)
        return round(self._reference_dbm - _signal(row, _RSRP), 1)


def _as_a_name(column: re.Match[str]) -> tuple[bool, bool]:
    """A cell's own comes before its mast's, and a name before a number."""
    return bool(column[3]), column[4] != "name"


def _count(row: Row) -> int:
    """1,200 can only be thousands here, but 1.000 may be one."""
    text = row.text(_COUNT)
    found = re.fullmatch(r"(\d{1,9}|\d{1,3}(?:[ ']|[.,](?!000))\d{3})(?:[.,]00?)?", text)
    if not found:
        raise row.error(_COUNT, f'expected a number of devices, not "{shortened(text)}".')
    return int(re.sub(r"\D", "", found[1]))


def _signal(row: Row, meaning: str) -> float:
    what, least, most, unit = _SIGNALS[meaning]
    value, text = row.figure(meaning, "dbm?"), row.text(meaning)
    if value is None or not least <= value <= most:
        seen = f'not "{shortened(text)}"' if text else "and it is empty"
        raise row.error(meaning, f"expected {what} from {least} to {most} {unit}, {seen}.")
    return float(value)
