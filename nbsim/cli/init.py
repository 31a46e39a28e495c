"""nbsim init"""

import json
from pathlib import Path

import click

from nbsim.core.errors import InputError, Place
from nbsim.scenario.editing import json_schema, shipped_scenario, starter_scenario
from nbsim.study.folder import replacing


@click.command("init")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--schema", is_flag=True, help="Give the JSON Schema of scenarios, for an editor.")
@click.option("--from", "name", metavar="NAME", help="Copy this shipped scenario or lesson.")
def command(file: Path | None, schema: bool, name: str | None) -> None:
    """Write a commented scenario to FILE, which must be new, or else to standard output."""
    if schema and name is not None:
        raise click.UsageError("give --schema or --from, not both.")
    text, beside = (starter_scenario(), []) if name is None else shipped_scenario(name)
    text = json.dumps(json_schema(), indent=2) + "\n" if schema else text
    if file is None:
        click.echo(text, nl=False)
        return
    copies = {file.parent / each.name: each.read_bytes() for each in beside}
    taken = [path for path in copies if path.exists() and path.read_bytes() != copies[path]]
    for path in [file] if file.exists() else taken:
        raise InputError("this exists, and is left as it is. Name a new file.", place=Place(path))
    file.parent.mkdir(parents=True, exist_ok=True)
    for path, content in (copies | {file: text.encode()}).items():
        with replacing(path, "wb") as written:
            written.write(content)
    names = " and ".join(map(str, [file, *copies]))
    click.echo(f"Wrote {names}." + ("" if schema else f" Next: nbsim run {file}"))
