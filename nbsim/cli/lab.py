"""nbsim lab"""

import runpy
import sys
from importlib.util import find_spec
from pathlib import Path

import click

import nbsim.report.explain
from nbsim.core.errors import InputError

_APP = Path(nbsim.report.explain.__file__).with_name("lab_app.py")


@click.command("lab")
@click.option(
    "--port", type=click.IntRange(1, 65535), metavar="N", help="By default, a free one from 2718."
)
@click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
def command(port: int | None, no_browser: bool) -> None:
    """Open an interactive page: choose algorithms, coverage and load, and watch the handshake.

    It is served to this machine alone, uses recorded sizes, and runs until Ctrl+C.
    """
    if find_spec("marimo") is None:
        raise InputError("the lab needs marimo. Install it with: pip install 'nbsim[lab]'")
    # marimo looks for updates only in `edit`, never in `run`.
    sys.argv = ["marimo", "--yes", "run", str(_APP), "--host=127.0.0.1", "--no-sandbox"]
    sys.argv += [f"--port={port}"] * bool(port) + ["--headless"] * no_browser
    runpy.run_module("marimo", run_name="__main__")
