"""The two transport block size (TBS) tables, and the part of them that a device may use."""

from functools import cache
from typing import Literal

from nbsim.radio.cellular.formats import TableEntry, read_table

# TS 36.306 4.1C
LARGEST_BITS: dict[tuple[str, str], int] = {
    ("NB1", "npdsch"): 680,
    ("NB1", "npusch"): 1000,
    ("NB2", "npdsch"): 2536,
    ("NB2", "npusch"): 2536,
}
_HIGHEST_INDEX = {"NB1": 12, "NB2": 13}


@cache
def block_table(
    channel: Literal["npdsch", "npusch"], category: str, max_index: int
) -> tuple[TableEntry, ...]:
    """The entries up to row `max_index`, smallest block first."""
    highest = min(max_index, _HIGHEST_INDEX[category])
    largest_bits = LARGEST_BITS[category, channel]
    return tuple(
        e for e in read_table(channel) if e.size_bits <= largest_bits and e.tbs_index <= highest
    )
