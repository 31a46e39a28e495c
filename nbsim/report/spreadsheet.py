"""Rows as CSV that a spreadsheet opens without running any of it."""

import csv
from collections.abc import Iterable
from itertools import chain
from typing import IO, Any

from nbsim.report.words import as_typed
from nbsim.study.manifest import Json

_FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(file: IO[str], rows: Iterable[Json]) -> None:
    """The first row names the columns."""
    rows = iter(rows)
    first = next(rows, {})
    writer = csv.writer(file, lineterminator="\r\n")
    writer.writerow(map(_cell, first))
    writer.writerows([_cell(row.get(key)) for key in first] for row in chain([first], rows))


def _cell(value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    text = "" if value == [] else as_typed(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
