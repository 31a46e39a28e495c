"""nbsim list"""

import json
from pathlib import Path
from typing import Any

import click

from nbsim.cli.flags import json_flag
from nbsim.config.models import DATA_FOLDER, shipped_models
from nbsim.config.yaml_text import read_yaml
from nbsim.core.errors import InputError, suggest
from nbsim.crypto.algorithms import known_algorithms
from nbsim.report.size_tables import algorithms_table
from nbsim.report.table import Table
from nbsim.report.terminal import print_lines, print_tables
from nbsim.scenario.scenario import shipped_scenarios

_ALGORITHMS = "algorithms"

Entry = dict[str, Any]


@click.command("list")
@click.argument("kind", required=False)
@json_flag
def command(kind: str | None, as_json: bool) -> None:
    """List what is shipped. KIND picks one kind, such as scenarios, cells or algorithms."""
    folders = sorted(path.name for path in (DATA_FOLDER / "models").iterdir())
    described = ["scenarios", *(name for name in folders if name != _ALGORITHMS)]
    shipped = {name: entries for name in [*described, _ALGORITHMS] if (entries := _entries(name))}
    if kind is not None:
        if kind.casefold() not in shipped:
            raise InputError(f"{kind} is not a kind of thing to list. {suggest(kind, shipped)}")
        shipped = {kind.casefold(): shipped[kind.casefold()]}
    if as_json:
        click.echo(json.dumps(shipped, indent=2))
        return
    print_tables(_descriptions_table(name, shipped[name]) for name in shipped if name in described)
    if kind is None:
        names = ", ".join(algorithm.name for algorithm in known_algorithms())
        print_lines([f"Algorithms (`nbsim list algorithms` gives their sizes): {names}."])
    elif _ALGORITHMS in shipped:
        print_tables([algorithms_table(known_algorithms())])


def _entries(kind: str) -> list[Entry]:
    if kind == _ALGORITHMS:
        keys = ("name", "kind", "nist_level", "public_key_bytes", "output_bytes", "sizes_from")
        return [{key: getattr(each, key) for key in keys} for each in known_algorithms()]
    files = shipped_scenarios() if kind == "scenarios" else shipped_models(kind)
    return [{"name": name, "description": _description(path)} for name, path in files.items()]


def _description(path: Path) -> str:
    return (read_yaml(path).get("description") or "").strip()


def _descriptions_table(kind: str, entries: list[Entry]) -> Table:
    rows = [[entry["name"], entry["description"]] for entry in entries]
    return Table(f"Shipped {kind}", ["name", "description"], rows, text_columns=2)
