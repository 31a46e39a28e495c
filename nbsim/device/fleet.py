"""A fleet: the CSV file in which an operator lists each device's signal and cell."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from nbsim.core.errors import InputError, Place, shortened
from nbsim.device.settings import MAX_DEVICES

MAX_FILE_BYTES = 1 << 27
MAX_CELLS = 10_000

_DELIMITERS = ";,\t|"  # in a file of one column, a comma is a decimal comma
_MOST_ROWS_TO_HEADER = 100
_AVERAGE = "(avg|average|mean|median|last)?"
_HEADINGS = {
    "loss": re.compile(f"{_AVERAGE}couplingloss{_AVERAGE}(db)?"),
    "rsrp": re.compile(f"{_AVERAGE}n?rsrp{_AVERAGE}(dbm)?"),
    "cell": re.compile("(serving)?(cell|sector)(id|identity|name)?|eci|ecgi"),
}
# Assumptions. Beyond them lie the values that stand for "not measured", such as 0 and -999.
_SIGNALS = {"loss": ("a coupling loss", 30, 250, "dB"), "rsrp": ("an RSRP", -200, -10, "dBm")}
_SUMMARY = re.compile("((grand |sub)?total|sum|average|mean|median):?")
_NUMBER = re.compile(r"([+-]?\d+(?:\.\d*)?(?:e[+-]?\d+)?)(?:dbm?)?")


@dataclass(frozen=True, slots=True)
class FleetCell:
    """The devices that one file has in one cell."""

    name: str
    """As first written. Empty if the file names no cells."""
    losses_db: tuple[float, ...]


class _Header(NamedTuple):
    row: int
    delimiter: str
    fields: list[str]


def read_fleet(path: Path, reference_dbm: float) -> dict[str, FleetCell]:
    """The cells, by their names in lower case. `reference_dbm` is the RSRP at no loss."""
    try:
        return _cells(_read(path), reference_dbm)
    except InputError as error:
        raise InputError(error.problem, ["devices.fleet"], Place(path)) from None


def _read(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"the file is larger than the limit of {MAX_FILE_BYTES >> 20} MiB.")
        return unicodedata.normalize("NFKC", path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError('the file is not UTF-8 text. Save it as "CSV UTF-8".') from None


def _cells(text: str, reference_dbm: float) -> dict[str, FleetCell]:
    cells: dict[str, tuple[str, list[float]]] = {}
    for count, (name, loss_db) in enumerate(_devices(text, reference_dbm), start=1):
        # Devices with the same loss share their link tables, so finer steps would only cost time.
        cells.setdefault(name.casefold(), (name, []))[1].append(round(loss_db, 1))
        if count > MAX_DEVICES or len(cells) > MAX_CELLS:
            raise InputError(f"over the limit of {MAX_DEVICES:,} devices or {MAX_CELLS:,} cells.")
    if not cells:
        raise InputError("there is no device under the header.")
    return {key: FleetCell(name, tuple(losses_db)) for key, (name, losses_db) in cells.items()}


def _devices(text: str, reference_dbm: float) -> Iterator[tuple[str, float]]:
    """Each row's cell and coupling loss."""
    file = io.StringIO(text)
    header = _find_header(file)
    columns = _columns(header.fields)
    if twice := next((each for each in columns.values() if each[1:]), None):
        first, second = (shortened(header.fields[index]) for index in twice[:2])
        raise InputError(f'the columns "{first}" and "{second}" mean the same. Rename one.')
    number = 0
    try:
        for number, fields in enumerate(_rows(file, header.delimiter), start=1):
            if number > header.row and any(fields) and fields != header.fields:
                yield _Row(number, fields, header, columns).device(reference_dbm)
    except csv.Error as error:
        raise InputError(f"row {number + 1}: not valid CSV ({error}). Check its quotes.") from None


def _rows(file: io.StringIO, delimiter: str, strict: bool = True) -> Iterator[list[str]]:
    file.seek(0)
    rows = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return ([" ".join(field.split()) for field in row] for row in rows)


def _find_header(file: io.StringIO) -> _Header:
    """Of the rows that name a signal, with any delimiter, the first with the most columns."""
    headers: list[_Header] = []
    for delimiter in _DELIMITERS:
        rows = islice(_rows(file, delimiter, strict=False), _MOST_ROWS_TO_HEADER)
        try:
            for number, fields in enumerate(rows, start=1):
                if _columns(fields).keys() & _SIGNALS.keys():
                    headers.append(_Header(number, delimiter, fields))
        except csv.Error:
            continue
    if not headers:
        raise InputError(
            f"none of the first {_MOST_ROWS_TO_HEADER} rows is a header with a column "
            "rsrp_dbm or coupling_loss_db."
        )
    return max(headers, key=lambda each: (len(_columns(each.fields)), len(each.fields)))


def _columns(fields: list[str]) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for index, field in enumerate(fields):
        letters = re.sub(r"[\W_]", "", field.casefold())
        for kind, heading in _HEADINGS.items():
            if heading.fullmatch(letters):
                columns.setdefault(kind, []).append(index)
    return columns


class _Row(NamedTuple):
    number: int
    fields: list[str]
    header: _Header
    columns: dict[str, list[int]]

    def device(self, reference_dbm: float) -> tuple[str, float]:
        if any(self.fields[len(self.header.fields) :]):
            raise InputError(
                f"row {self.number} has more columns than the header. Between commas, a decimal "
                "comma needs quotes."
            )
        if _SUMMARY.fullmatch(self.fields[0].casefold()):
            raise InputError(f"row {self.number} is a summary ({self.fields[0]}). Remove it.")
        if "cell" in self.columns and not self._text("cell"):
            raise self._error("cell", "the cell is missing.")
        if not self._text("cell").isprintable():
            raise self._error("cell", "the cell's name has a control character in it.")
        if self._text("loss") or "rsrp" not in self.columns:
            return self._text("cell"), self._signal("loss")
        return self._text("cell"), reference_dbm - self._signal("rsrp")

    def _text(self, kind: str) -> str:
        index = self.columns[kind][0] if kind in self.columns else len(self.fields)
        return self.fields[index] if index < len(self.fields) else ""

    def _signal(self, kind: str) -> float:
        what, least, most, unit = _SIGNALS[kind]
        text = self._text(kind)
        plain = text.casefold().replace(" ", "").replace(",", ".").replace("\N{MINUS SIGN}", "-")
        found = _NUMBER.fullmatch(plain)
        if not found or not least <= float(found[1]) <= most:
            seen = f'not "{shortened(text)}"' if text else "and it is empty"
            raise self._error(kind, f"expected {what} from {least} to {most} {unit}, {seen}.")
        return float(found[1])

    def _error(self, kind: str, problem: str) -> InputError:
        index = self.columns[kind][0]
        heading = shortened(self.header.fields[index])
        return InputError(f"row {self.number}, column {index + 1} ({heading}): {problem}")
