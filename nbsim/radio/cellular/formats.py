"""From a table of transport block sizes (TBS) to the formats that suit one channel."""

import csv
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from nbsim.config.models import DATA_FOLDER
from nbsim.radio.cellular.link_adaptation import BlockFormat, Channel, FormatTable, Monitoring
from nbsim.radio.cellular.settings import SearchSpace

KEPT_PROFILES = 256  # each process keeps the tables of so many signals, for its later runs
MSG3_BITS = 88  # TS 36.213 16.3.3
SIGNALLING_BLER = 0.01  # assumption: the target for DCIs and random access


class TableEntry(NamedTuple):
    size_bits: int
    tbs_index: int
    units: int


@cache
def read_table(name: str) -> list[TableEntry]:
    """Smallest block first."""
    text = (DATA_FOLDER / "models" / "tables" / f"{name}.csv").read_text(encoding="utf-8")
    header, *rows = csv.reader(line for line in text.splitlines() if not line.startswith("#"))
    return sorted(
        TableEntry(int(size_bits), int(row[0]), int(units))
        for row in rows
        for units, size_bits in zip(header[1:], row[1:], strict=True)
    )


def format_table(
    channel: Channel,
    entries: Sequence[TableEntry],
    repetitions: Sequence[int],
    overhead_ms: int,
    kept_bits: int = MSG3_BITS,
) -> FormatTable:
    """`overhead_ms` is about what a block costs beside its airtime: DCI, gaps and HARQ-ACK."""
    # From the largest block down, keep each format that is as quick as all larger ones.
    kept: list[tuple[TableEntry, int]] = []
    least_units = 1 << 30
    for entry in reversed(entries):
        if entry.units * repetitions[0] > least_units:
            continue
        needed = channel.copies_needed(entry.size_bits, entry.units)
        if needed <= repetitions[-1]:
            copies = repetitions[bisect_left(repetitions, needed)]
            if entry.units * copies <= least_units:
                least_units = entry.units * copies
                kept.append((entry, copies))
    if not kept or kept[0][0].size_bits < MSG3_BITS:
        # Nothing that holds Msg3 meets the target. Use the sturdiest, and let it fail.
        kept = [(next(each for each in entries if each.size_bits >= MSG3_BITS), repetitions[-1])]
    tones = channel.budget.tones
    formats = [_format(entry, copies, tones, channel.unit_ms) for entry, copies in reversed(kept)]
    # Blocks over `kept_bits` are left out where their repetitions make smaller ones quicker.
    quickest = max(formats, key=lambda each: each.size_bits / (each.airtime_ms + overhead_ms))
    largest_bits = max(quickest.size_bits, kept_bits)
    return FormatTable(channel, [each for each in formats if each.size_bits <= largest_bits])


@cache
def _format(entry: TableEntry, copies: int, tones: float, unit_ms: int) -> BlockFormat:
    """The tables of all signals share these."""
    return BlockFormat(*entry, copies, tones, entry.units * copies * unit_ms)


def monitoring(space: SearchSpace, dci_bler: Callable[[int], float], least: int = 1) -> Monitoring:
    """A DCI takes an eighth, a quarter, a half or all of it (TS 36.213 9.1.5 and 16.6)."""
    subframes = max(space.subframes // 8, least)
    while subframes < space.subframes and dci_bler(subframes) > SIGNALLING_BLER:
        subframes *= 2
    return Monitoring(min(subframes, space.subframes), space.share)
