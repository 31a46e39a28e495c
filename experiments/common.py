"""What the experiments share: flags, published figures, tables, checks and a figure style."""

import argparse
import csv
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import matplotlib.style
import regions
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from rich import box
from rich.console import Console
from rich.table import Column, Table

import nbsim

Point = dict[str, Any]

DATA = Path(__file__).with_name("data")
NOTHING = "-"

made = regions.Evidence()

# Okabe and Ito's colours. Markers, dashes and hatches tell the series apart without them.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
DASHES = ("-", "--", "-.", ":", "-", "--", "-.")
HATCHES = ("", "////", "....", "xxxx", "\\\\\\\\", "----", "++++")

_STYLE = {
    "axes.prop_cycle": cycler(color=COLOURS, marker=MARKERS, linestyle=DASHES),
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "font.size": 9,
    "grid.color": "0.9",
    "legend.frameon": False,
    "lines.markersize": 5,
    "savefig.dpi": 100,
}
_TEXT_WIDTH = 100
_TABLE_WIDTH = 200


@dataclass(frozen=True)
class Check:
    """A published figure or claim that decides the exit status."""

    claim: str
    holds: bool


def parser(
    name: str, description: str | None, without: Sequence[str] = ()
) -> argparse.ArgumentParser:
    """The usual flags, less those that mean nothing to this script. It may add its own."""
    flags = argparse.ArgumentParser(description=description, allow_abbrev=False)
    flags.formatter_class = argparse.RawDescriptionHelpFormatter
    extent = flags.add_mutually_exclusive_group()
    extent.add_argument("--quick", action="store_true", help="a small grid, in a few seconds")
    extent.add_argument("--write", action="store_true", help="rewrite its part of docs/evidence/")
    out = Path("results", name)
    usual: dict[str, dict[str, Any]] = {
        "--out": {"type": Path, "metavar": "DIR", "help": f"default: {out}"},
        "--jobs": {"type": int, "metavar": "N", "help": "default: one process for each core"},
        "--sizes": {"choices": ("auto", "live", "recorded"), "help": "default: recorded"},
    }
    for flag, options in usual.items():
        if flag not in without:
            flags.add_argument(flag, **options)
    flags.set_defaults(out=out, jobs=None, sizes="recorded")
    return flags


def exit_with(main: Callable[[], int]) -> None:
    """Runs a script's `main`, with the exit statuses of the `nbsim` command.

    A missed target is evidence too, so `--write` writes whatever `main` returns.
    """
    made.tables.clear()
    made.figures.clear()
    try:
        status = main()
        if "--write" in sys.argv:
            made.write(Path(sys.argv[0]).stem)
        sys.exit(status)
    except (nbsim.NbsimError, OSError) as error:
        print(f"{Path(sys.argv[0]).name}: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, nbsim.InputError) else 1)


def simulate(scenario: Mapping[str, Any], flags: argparse.Namespace) -> list[Point]:
    return nbsim.run({"sizes": flags.sizes, **scenario}, jobs=flags.jobs).points


def pick(points: Iterable[Point], *values: object) -> Point:
    """The one point whose case and swept values include all of `values`."""
    (point,) = (each for each in points if all(v in each["parameters"].values() for v in values))
    return point


def swept(points: Iterable[Point], key: str) -> list[Any]:
    return list(dict.fromkeys(point["parameters"][key] for point in points))


def published(name: str) -> list[dict[str, str]]:
    """The rows of a file in `data/`."""
    with (DATA / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def number(value: float | None) -> str:
    """Three significant digits, or the whole number."""
    if value is None:
        return NOTHING
    return f"{value:,.0f}" if abs(value) >= 100 or value == 0 else f"{value:#.3g}".rstrip(".")


def failures(point: Point) -> str:
    """The share of handshakes that failed, or nothing if none did."""
    share = 1 - point["finished"] / point["started"]
    shown = min(max(share, 0.01), 0.99) if point["finished"] else 1
    return f"{shown:.0%} fail" if share else ""


def measured(point: Point, measure: str = "handshake_s", statistic: str = "mean") -> str:
    """A statistic of the finishers, and beside it the share of handshakes that failed."""
    value = number(point[measure][statistic])
    return f"{value} ({failures(point)})" if failures(point) else value


def say(*paragraphs: str) -> None:
    for paragraph in paragraphs:
        Console(width=_TEXT_WIDTH, markup=False, highlight=False).print(
            paragraph.strip(), end="\n\n"
        )


def print_table(
    title: str,
    headers: Sequence[str],
    rows: Iterable[Sequence[object]],
    text_columns: int = 1,
    region: str | None = None,
) -> None:
    """The first `text_columns` hold words, and the others numbers. See `regions` for `region`."""
    cells = [[str(cell) for cell in row] for row in rows]
    if region:
        made.tables[region] = regions.markdown(title, headers, cells, text_columns)
    columns = [
        Column(header, justify="left" if index < text_columns else "right")
        for index, header in enumerate(headers)
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1))
    for row in cells:
        table.add_row(*row)
    console = Console(width=_TABLE_WIDTH, markup=False, highlight=False)
    console.print(title, style="bold")
    console.print(table)
    console.print()


def print_by_level(title: str, points: Sequence[Point], region: str | None = None) -> None:
    """Handshake times: a row for each case, and a column for each level and device count."""
    settings = list(product(swept(points, "devices.coverage"), swept(points, "devices.count")))
    rows = []
    for case in swept(points, "case"):
        own = [pick(points, case, *setting) for setting in settings]
        rows.append([case, f"{sum(own[0]['flights_bytes']):,}", *map(measured, own)])
    headers = ["case", "bytes", *(f"{level}\nx {count}" for level, count in settings)]
    print_table(f"{title}, by level and devices", headers, rows, region=region)


def sizes_note(points: Iterable[Point]) -> str:
    return f"Sizes: {', '.join(dict.fromkeys(point['sizes_source'] for point in points))}."


def print_notes(points: Iterable[Point]) -> None:
    """What nbsim assumed or left out, each once."""
    if notes := dict.fromkeys(note for point in points for note in point["notes"]):
        say("\n".join(notes))


def verdict(checks: Sequence[Check]) -> int:
    """Prints the checks, and returns the exit status."""
    rows = [("holds" if check.holds else "MISSED", check.claim) for check in checks]
    print_table("Checks", ("result", "claim"), rows, text_columns=2, region="checks")
    return 0 if all(check.holds for check in checks) else 1


@contextmanager
def figure(path: Path, note: str, size_inches: tuple[float, float] = (9, 4)) -> Iterator[Figure]:
    """A figure to draw on, saved at the end of the block with `note` under it."""
    with matplotlib.style.context(_STYLE):
        drawing = Figure(figsize=size_inches, layout="constrained")
        yield drawing
        drawing.supxlabel(note, fontsize="small", color="0.3")
        path.parent.mkdir(parents=True, exist_ok=True)
        drawing.savefig(path)
    made.figures.append(path)
    print(f"Drew {path}\n")


def draw_bars(
    axes: Axes, names: Sequence[str], series: Mapping[str, Sequence[tuple[float, str]]]
) -> None:
    """A row of bars for each name. Each series gives a length and a label for each row."""
    height = 0.8 / len(series)
    for index, (name, bars) in enumerate(series.items()):
        lengths, labels = zip(*bars, strict=True)
        places = [row - 0.4 + height * (index + 0.5) for row in range(len(names))]
        style: dict[str, Any] = {
            "color": COLOURS[index],
            "hatch": HATCHES[index],
            "edgecolor": "white",
        }
        drawn = axes.barh(places, lengths, height, label=name, **style)
        axes.bar_label(drawn, labels, padding=2, fontsize="small")
    _name_rows(axes, names)


def draw_dots(
    axes: Axes, names: Sequence[str], series: Mapping[str, Sequence[tuple[float | None, str]]]
) -> None:
    """The same on a logarithmic axis. A label without a value stands at the left edge."""
    for index, (name, dots) in enumerate(series.items()):
        places = [row - 0.4 + 0.8 * (index + 0.5) / len(series) for row in range(len(names))]
        axes.plot([value or math.nan for value, _ in dots], places, linestyle="none", label=name)
        for place, (value, label) in zip(places, dots, strict=True):
            system = ("data" if value else "axes fraction", "data")
            style: dict[str, Any] = {"fontsize": "small", "va": "center", "color": COLOURS[index]}
            axes.annotate(label, (value or 0, place), (5, 0), system, "offset points", **style)
    _name_rows(axes, names)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:,.10g}")


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(axis="y", visible=False)
    for row in range(0, len(names), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="0.96", zorder=0)


def legend(drawing: Figure, axes: Axes) -> None:
    """The series of `axes`, in a row above all panels."""
    handles, labels = axes.get_legend_handles_labels()
    drawing.legend(handles, labels, loc="outside upper center", ncols=len(labels))
