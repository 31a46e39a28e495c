"""nbsim bench"""

import json
from dataclasses import asdict, fields
from pathlib import Path

import click

from nbsim.api import to_stderr
from nbsim.cli.flags import as_path, json_flag, overwrite_flag
from nbsim.core.errors import InputError, Place
from nbsim.crypto.timing import Benchmark, Timing, time_operations
from nbsim.device.measured_processor import FIRST_LINE, processor_model_text
from nbsim.report.spreadsheet import write_csv
from nbsim.report.table import Table
from nbsim.report.terminal import print_tables
from nbsim.study.folder import replacing

_USUAL = (
    *("X25519", "P-256", "ML-KEM-512", "ML-KEM-768", "ML-KEM-1024"),
    *("ECDSA-P256", "Ed25519", "RSA-2048", "ML-DSA-44", "ML-DSA-65", "ML-DSA-87", "Falcon-512"),
)
_TIMINGS, _MODEL = "timings.csv", "processor.yaml"
_FIRST_LINES = {_TIMINGS: ",".join(field.name for field in fields(Timing)), _MODEL: FIRST_LINE}


@click.command("bench")
@click.argument("algorithms", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Time all algorithms. It takes minutes.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, 10),
    default=0.1,
    show_default=True,
    help="How long to repeat each operation. It runs at least three times.",
)
@json_flag
@click.option("--out", metavar="DIR", callback=as_path, help=f"For {_TIMINGS} and {_MODEL}.")
@overwrite_flag
def command(
    algorithms: tuple[str, ...],
    everything: bool,
    seconds: float,
    as_json: bool,
    out: Path | None,
    overwrite: bool,
) -> None:
    """Time the operations of ALGORITHMS, or of a dozen usual ones, on this machine.

    A scenario can name the processor.yaml that --out writes as its `processor`.
    """
    if everything and algorithms:
        raise InputError("name algorithms or ask for all, not both.", place=Place("--all"))
    if out:
        _check_folder(out, overwrite)
    benchmark = time_operations(None if everything else algorithms or _USUAL, seconds, to_stderr)
    if out:
        _write(benchmark, out)
    if as_json:
        click.echo(json.dumps(asdict(benchmark), indent=2))
    else:
        print_tables([_table(benchmark)])


def _check_folder(folder: Path, overwrite: bool) -> None:
    """As for results: other files may stay only beside an earlier timing that is overwritten."""
    paths = sorted(folder.iterdir()) if folder.exists() else []
    own = [path for path in paths if _is_own(path)]
    if own and not overwrite:
        raise InputError("an earlier timing; --overwrite replaces it.", place=Place(own[0]))
    for path in paths:
        may_stay = path.name.startswith(".") or (own and path.name not in _FIRST_LINES)
        if path not in own and not may_stay:
            problem = "nbsim bench did not write this. Choose a new or empty folder."
            raise InputError(problem, place=Place(path))


def _is_own(path: Path) -> bool:
    first_line = _FIRST_LINES.get(path.name)
    return first_line is not None and path.read_bytes().startswith(first_line.encode())


def _write(benchmark: Benchmark, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / _TIMINGS) as file:
        write_csv(file, map(asdict, benchmark.timings))
    with replacing(folder / _MODEL) as file:
        file.write(processor_model_text(benchmark))
    to_stderr(f"Wrote {folder / _TIMINGS} and {folder / _MODEL}")


def _table(benchmark: Benchmark) -> Table:
    rows = [
        [
            each.algorithm,
            each.operation,
            *(f"{us / 1000:,.3f}" for us in (each.mean_us, each.max_us, each.deviation_us)),
            f"{each.repeats:,}",
        ]
        for each in benchmark.timings
    ]
    headers = ["algorithm", "operation", "mean ms", "max ms", "deviation ms", "repeats"]
    notes = [f"{benchmark.machine}, with {benchmark.libraries}."]
    return Table("CPU time on one core", headers, rows, text_columns=2, notes=notes)
