"""A fleet: the CSV file in which an operator lists each device's signal and cell."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from nbsim.config.csv_text import Header, Row, letters, read_rows
from nbsim.core.errors import InputError, Place, shortened
from nbsim.device.settings import MAX_DEVICES

MAX_FILE_BYTES = 1 << 27
MAX_CELLS = 10_000

_AVERAGE = "(avg|average|mean|median|last)?"
_RSRP, _LOSS = "rsrp_dbm", "coupling_loss_db"
_HEADINGS = {
    _LOSS: re.compile(f"{_AVERAGE}couplingloss{_AVERAGE}(db)?"),
    _RSRP: re.compile(f"{_AVERAGE}n?rsrp{_AVERAGE}(dbm)?"),
    "cell": re.compile("(serving)?(cell|sector)(id|identity|name)?|eci|ecgi"),
}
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
    losses_db: tuple[float, ...]
    ids: tuple[str, ...] = ()
    """From the file's own column, or else the numbers of the rows."""


def read_fleet(path: Path, reference_dbm: float) -> dict[str, FleetCell]:
    """The cells, by their names in lower case. `reference_dbm` is the RSRP at no loss."""
    try:
        return _cells(read_rows(path, _meaning, [*_SIGNALS], MAX_FILE_BYTES), reference_dbm)
    except InputError as error:
        raise InputError(error.problem, ["devices.fleet"], Place(path)) from None


def _meaning(heading: str) -> str | None:
    return next(
        (name for name, form in _HEADINGS.items() if form.fullmatch(letters(heading))), None
    )


def _cells(rows: Iterable[Row], reference_dbm: float) -> dict[str, FleetCell]:
    cells: dict[str, tuple[str, list[float], list[str]]] = {}
    column = None
    for count, row in enumerate(rows, start=1):
        name, loss_db = _device(row, reference_dbm)
        column = _id_column(row.header) if count == 1 else column
        _, losses_db, ids = cells.setdefault(name.casefold(), (name, [], []))
        has_id = column is not None and any(row.fields[column : column + 1])
        ids.append(row.fields[column or 0] if has_id else f"row {row.number}")
        # Devices with the same loss share their link tables, so finer steps would only cost time.
        losses_db.append(round(loss_db, 1))
        if count > MAX_DEVICES or len(cells) > MAX_CELLS:
            raise InputError(f"over the limit of {MAX_DEVICES:,} devices or {MAX_CELLS:,} cells.")
    if not cells:
        raise InputError("there is no device under the header.")
    return {key: FleetCell(name, (*dbs,), (*ids,)) for key, (name, dbs, ids) in cells.items()}


def _id_column(header: Header) -> int | None:
    """The first that is headed like an identifier, or else the file's first if it is not used."""
    unused = [index for index in range(len(header.fields)) if index not in header.columns.values()]
    named = (index for index in unused if _IDENTIFIER.fullmatch(letters(header.fields[index])))
    return next(named, 0 if 0 in unused else None)


def _device(row: Row, reference_dbm: float) -> tuple[str, float]:
    """Its cell and coupling loss."""
    columns, cell = row.header.columns, row.text("cell")
    if "cell" in columns and not cell:
        raise row.error("cell", "the cell is missing.")
    if not cell.isprintable():
        raise row.error("cell", "the cell's name has a control character in it.")
    if row.text(_LOSS) or _RSRP not in columns:
        return cell, _signal(row, _LOSS)
    return cell, reference_dbm - _signal(row, _RSRP)


def _signal(row: Row, meaning: str) -> float:
    what, least, most, unit = _SIGNALS[meaning]
    value, text = row.figure(meaning, "dbm?"), row.text(meaning)
    if value is None or not least <= value <= most:
        seen = f'not "{shortened(text)}"' if text else "and it is empty"
        raise row.error(meaning, f"expected {what} from {least} to {most} {unit}, {seen}.")
    return float(value)
