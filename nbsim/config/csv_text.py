"""CSV as people and spreadsheets save it: any delimiter, titles above the header, empty rows."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from nbsim.config.yaml_text import number_in
from nbsim.core.errors import InputError, shortened

_DELIMITERS = ";,\t|"  # in a file of one column, a comma is a decimal comma
_MOST_ROWS_TO_HEADER = 100
_UNITS = re.compile(r"-*([(\[]?(dBm?|s|J|bytes)[)\]]?-*)+")  # a row with nothing else
_SUMMARY = re.compile("((grand |sub)?total|sum|average|mean|median):?")


class Header(NamedTuple):
    row: int
    delimiter: str
    fields: list[str]
    columns: dict[str, int]
    """By its meaning, the index of each column that has one."""


class Row(NamedTuple):
    number: int
    fields: list[str]
    header: Header

    def text(self, meaning: str) -> str:
        index = self.header.columns.get(meaning, len(self.fields))
        return self.fields[index] if index < len(self.fields) else ""

    def figure(self, meaning: str, units: str) -> float | None:
        """The number, with a decimal point or comma, and perhaps one of the `units` (a regex)."""
        plain = self.text(meaning).casefold().replace(" ", "").replace(",", ".")
        return number_in(re.sub(f"({units})$", "", plain))

    def decimal(self, meaning: str) -> str:
        """With a decimal point. 1,250 is refused unless the file's habits tell what it means."""
        text, has_commas = self.text(meaning), re.search(r"\d,\d", " ".join(self.fields))
        found = re.match(r"[1-9]\d{0,2}([.,])\d{3}(?!\d)", text)
        if found and (has_commas if found[1] == "." else self.header.delimiter != ";"):
            either = " or ".join(found[0].replace(found[1], mark) for mark in ("", "."))
            raise self.error(meaning, f"{found[0]} could mean {either}0. Write one.")
        return text.replace(",", ".")

    def error(self, meaning: str, problem: str) -> InputError:
        index = self.header.columns[meaning]
        heading = shortened(self.header.fields[index])
        return InputError(f"row {self.number}, column {index + 1} ({heading}): {problem}")


def letters(heading: str) -> str:
    """What `RSRP (dBm)` and `rsrp_dbm` have in common."""
    return re.sub(r"[\W_]", "", heading.casefold())


def read_rows(
    path: Path, meaning_of: Callable[[str], str | None], needed: list[str], most_bytes: int
) -> Iterator[Row]:
    """The rows under the header, which has a column with one of the `needed` meanings."""
    file = io.StringIO(_read(path, most_bytes))
    header = _find_header(file, meaning_of, needed)
    for index, heading in enumerate(header.fields):
        if (first := header.columns.get(meaning_of(heading) or "", index)) != index:
            both = f'"{shortened(heading)}" and "{shortened(header.fields[first])}"'
            raise InputError(f"the columns {both} mean the same. Rename one.")
    number = 0
    try:
        for number, fields in enumerate(_rows(file, header.delimiter), start=1):
            text = "".join(fields)
            if (
                number <= header.row
                or not text
                or fields == header.fields
                or _UNITS.fullmatch(text)
            ):
                continue
            if any(fields[len(header.fields) :]):
                raise InputError(
                    f"row {number} has more columns than the header. Between commas, a decimal "
                    "comma needs quotes."
                )
            if _SUMMARY.fullmatch(fields[0].casefold()):
                raise InputError(f"row {number} is a summary ({fields[0]}). Remove it.")
            yield Row(number, fields, header)
    except csv.Error as error:
        raise InputError(f"row {number + 1}: not valid CSV ({error}). Check its quotes.") from None


def _read(path: Path, most_bytes: int) -> str:
    try:
        if path.stat().st_size > most_bytes:
            raise InputError(f"the file is larger than the limit of {most_bytes >> 20} MiB.")
        return unicodedata.normalize("NFKC", path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError('the file is not UTF-8 text. Save it as "CSV UTF-8".') from None


def _rows(file: io.StringIO, delimiter: str, strict: bool = True) -> Iterator[list[str]]:
    file.seek(0)
    rows = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return ([" ".join(field.split()) for field in row] for row in rows)


def _find_header(
    file: io.StringIO, meaning_of: Callable[[str], str | None], needed: list[str]
) -> Header:
    """Of the rows that could be it, with any delimiter, the first with the most columns."""
    headers: list[Header] = []
    for delimiter in _DELIMITERS:
        rows = islice(_rows(file, delimiter, strict=False), _MOST_ROWS_TO_HEADER)
        try:
            for number, fields in enumerate(rows, start=1):
                meanings = enumerate(map(meaning_of, fields))
                columns = {meaning: index for index, meaning in meanings if meaning}
                if columns.keys() & needed:
                    headers.append(Header(number, delimiter, fields, columns))
        except csv.Error:
            continue
    if not headers:
        raise InputError(
            f"none of the first {_MOST_ROWS_TO_HEADER} rows is a header with a column "
            f"{', '.join(needed[:-1])} or {needed[-1]}."
        )
    return max(headers, key=lambda each: (len(each.columns), len(each.fields)))
