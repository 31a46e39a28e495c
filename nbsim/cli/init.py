"""nbsim init"""

import json
from pathlib import Path

import click

from nbsim.core.errors import InputError, Place
from nbsim.scenario.editing import json_schema, starter_scenario
from nbsim.study.folder import replacing


@click.command("init")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--schema", is_flag=True, help="Give the JSON Schema of scenarios, for an editor.")
def command(file: Path | None, schema: bool) -> None:
    """Write a commented scenario to FILE, which must be new, or else to standard output."""
    text = json.dumps(json_schema(), indent=2) + "\n" if schema else starter_scenario()
    if file is None:
        click.echo(text, nl=False)
        return
    if file.exists():
        raise InputError("this exists, and is left as it is. Name a new file.", place=Place(file))
    file.parent.mkdir(parents=True, exist_ok=True)
    with replacing(file) as written:
        written.write(text)
    click.echo(f"Wrote {file}." + ("" if schema else f" Next: nbsim run {file}"))
