"""Tables and sentences in the terminal. Nothing is read as markup."""

from collections.abc import Iterable
from typing import NoReturn

import rich.box
import rich.console
import rich.table
from rich.cells import cell_len

from nbsim.report.table import Table
from nbsim.report.words import printable

_WIDEST = 100
_LONGEST_UNBROKEN = 16
_GAP = 2


class _Console(rich.console.Console):
    def on_broken_pipe(self) -> NoReturn:
        raise BrokenPipeError  # Rich would exit the program


def print_tables(tables: Iterable[Table]) -> None:
    """Words fold to fit the terminal. Numbers are never cut: the table grows wider instead."""
    for table in tables:
        if table.rows:
            console = _console(_least_width(table))
            console.print(printable(table.title), style="bold")
            console.print(_rich_table(table))
            print_lines([*table.notes, ""])


def print_lines(lines: Iterable[str]) -> None:
    console = _console(0)
    for line in lines:
        console.print(printable(line))


def _console(least_width: int) -> rich.console.Console:
    console = _Console(markup=False, emoji=False, highlight=False)
    console.width = max(min(console.width, _WIDEST), least_width)
    return console


def _rich_table(table: Table) -> rich.table.Table:
    drawn = rich.table.Table(box=rich.box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))
    drawn.pad_edge = False
    for index, header in enumerate(table.headers):
        if index < table.text_columns:
            drawn.add_column(printable(header), overflow="fold")
        else:
            drawn.add_column(printable(header), justify="right", width=_width(table, index))
    for row in table.rows:
        drawn.add_row(*map(printable, row))
    return drawn


def _width(table: Table, column: int) -> int:
    """That of the widest cell, or of the longest word in the header."""
    texts = [*table.headers[column].split(), *(row[column] for row in table.rows)]
    return max(map(cell_len, texts), default=0)


def _least_width(table: Table) -> int:
    """Rich narrows the widest columns alike, so each needs room for the longest word of any."""
    numbers = sum(_width(table, index) for index in range(table.text_columns, len(table.headers)))
    texts = [*zip(table.headers, *table.rows, strict=True)][: table.text_columns]
    words = (word for column in texts for text in column for word in text.split())
    room = min(max(map(cell_len, words), default=0), _LONGEST_UNBROKEN)
    text_width = sum(min(max(map(cell_len, column)), room) for column in texts)
    return numbers + text_width + _GAP * (len(table.headers) - 1)
