"""The two transport block size (TBS) tables, and the part of them that a device may use."""

import csv
from functools import cache
from typing import Literal, NamedTuple

from nbsim.config.models import DATA_FOLDER

# TS 36.306 4.1C
LARGEST_BITS: dict[tuple[str, str], int] = {
    ("NB1", "npdsch"): 680,
    ("NB1", "npusch"): 1000,
    ("NB2", "npdsch"): 2536,
    ("NB2", "npusch"): 2536,
}
_HIGHEST_INDEX = {"NB1": 12, "NB2": 13}


class TableEntry(NamedTuple):
    size_bits: int
    tbs_index: int
    units: int


@cache
def block_table(
    channel: Literal["npdsch", "npusch"], category: str, max_index: int
) -> tuple[TableEntry, ...]:
    """The entries up to row `max_index`, smallest block first."""
    text = (DATA_FOLDER / "models" / "tables" / f"{channel}.csv").read_text(encoding="utf-8")
    header, *rows = csv.reader(line for line in text.splitlines() if not line.startswith("#"))
    entries = (
        TableEntry(int(size_bits), int(row[0]), int(units))
        for row in rows[: min(max_index, _HIGHEST_INDEX[category]) + 1]
        for units, size_bits in zip(header[1:], row[1:], strict=True)
    )
    largest_bits = LARGEST_BITS[category, channel]
    return tuple(sorted(entry for entry in entries if entry.size_bits <= largest_bits))
