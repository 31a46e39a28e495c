"""Thin commands over the Python API. `nbsim.cli.NAME` holds `command`, and loads when called."""

import atexit
import errno
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from nbsim.core.errors import InputError, NbsimError

COMMANDS = {
    "run": "Simulate a scenario; print a table; write results and a page.",
    "sizes": "Print a handshake's flights and messages, without simulating.",
    "explain": "Follow one handshake: its messages, the carrier, where the time went.",
    "advise": "Rank configurations against the scenario's limits.",
    "capacity": "Find the most devices that meet the deadline.",
    "emulate": "Run a real client and a real server through the cell, in real time.",
    "calibrate": "Fit a cell to times and energies measured on your own network.",
    "lab": "Open an interactive page, to try algorithms, coverage and load.",
    "init": "Write a commented scenario to start from.",
    "list": "List the shipped scenarios, models and algorithms.",
    "report": "Redraw stored results, without simulating.",
    "doctor": "Say whether liboqs is ready, and what is missing.",
    "bench": "Time live cryptography on this machine; write a processor model.",
}

FAILED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141
_WRONG_PATH = (errno.EACCES, errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG)
_GC_THRESHOLDS = 10_000, 3  # new objects per collection, and collections per deeper one


class _Commands(click.Group):
    def __call__(self, *arguments: Any, **options: Any) -> Any:
        """The program's entry, where the process is nbsim's own to tune."""
        # nbsim does no linear algebra, and NumPy starts faster without a thread for each core.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # By default, a sixth of a short run goes on looking for garbage among the loaded modules.
        gc.set_threshold(*_GC_THRESHOLDS)
        atexit.register(gc.freeze)
        return super().__call__(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"nbsim.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([*COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        """Anything but a fault in nbsim itself ends in one message, and no traceback."""
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except NbsimError as error:
            _end(str(error), BAD_INPUT if isinstance(error, InputError) else FAILED, error)
        except KeyboardInterrupt as error:
            _end("interrupted.", INTERRUPTED, error)
        except MemoryError as error:
            _end("out of memory.", FAILED, error)
        except BrokenPipeError:
            sys.stdout = io.StringIO()  # or Python flushes it again as it exits, and complains
            sys.exit(PIPE_CLOSED)
        except OSError as error:
            sys.stdout = io.StringIO()
            problem = ": ".join(map(str, filter(None, [error.filename, error.strerror or error])))
            _end(f"{problem}.", BAD_INPUT if error.errno in _WRONG_PATH else FAILED, error)


def _end(message: str, status: int, error: BaseException) -> NoReturn:
    from nbsim.report.words import printable

    click.echo(printable(" ".join(["nbsim:", message, *getattr(error, "__notes__", ())])), err=True)
    sys.exit(status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="nbsim", prog_name="nbsim", message="%(prog)s %(version)s")
def main() -> None:
    """What does a post-quantum TLS handshake cost on an NB-IoT cell?

    Start with: nbsim run quickstart
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
