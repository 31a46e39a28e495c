"""The flags that the commands share."""

import os.path
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from nbsim.api import to_stderr
from nbsim.cli.progress import progress_bar
from nbsim.core.errors import InputError, Place
from nbsim.scenario.changes import parse_overrides
from nbsim.scenario.scenario import Scenario, load_scenario
from nbsim.study.manifest import is_manifest
from nbsim.study.runner import RunOptions

_MAX_JOBS = 4096


def as_path(_context: click.Context, _flag: click.Parameter, written: str | None) -> Path | None:
    if written == "":  # an unset shell variable must not stand for the current folder
        raise click.BadParameter("it is empty.")
    return None if written is None else Path(os.path.expanduser(written))  # noqa: PTH111 (it never raises)


json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
overwrite_flag = click.option(
    "--overwrite", is_flag=True, help="Replace nbsim's own files in that folder."
)

_SCENARIO_FLAGS = (
    click.argument("scenario"),
    click.option(
        "--set",
        "assignments",
        multiple=True,
        metavar="KEY=VALUE",
        help="Override a key, as in devices.count=20. The value is YAML. Repeatable.",
    ),
    click.option(
        "--sizes",
        type=click.Choice(["auto", "live", "recorded"], case_sensitive=False),
        help="Generate keys with liboqs, or use recorded sizes. auto is live where it can be.",
    ),
    json_flag,
    click.option("--out", metavar="PATH", callback=as_path, help="Where to write."),
    overwrite_flag,
    click.option(
        "--jobs",
        type=click.IntRange(1, _MAX_JOBS),
        metavar="N",
        help="The processes that simulate. By default, one for each core.",
    ),
    click.option("--cluster", metavar="ADDRESS", help="Simulate on this Dask scheduler."),
)


@dataclass(frozen=True)
class Flags:
    scenario: str
    assignments: tuple[str, ...]
    sizes: str | None
    as_json: bool
    out: Path | None
    overwrite: bool
    jobs: int | None
    cluster: str | None

    def load(self) -> Scenario:
        if is_manifest(Path(self.scenario)):
            problem = "only `nbsim run` and `explain` take a manifest, without --set or --sizes."
            raise InputError(problem, place=Place(self.scenario))
        sizes = [f"sizes={self.sizes}"] if self.sizes else []
        return load_scenario(self.scenario, parse_overrides([*self.assignments, *sizes]))

    @contextmanager
    def run_options(self) -> Iterator[RunOptions]:
        """The workers that were asked for, with a progress bar."""
        with ExitStack() as stack:
            executor = None
            if self.cluster is not None:
                from nbsim.study.cluster import cluster_executor

                executor = stack.enter_context(cluster_executor(self.cluster, to_stderr))
            yield RunOptions(to_stderr, self.jobs, executor, stack.enter_context(progress_bar()))


def scenario_flags(function: Callable[..., None]) -> Callable[..., None]:
    """Gives a command SCENARIO and the common flags, as a `Flags` in its first argument."""

    @wraps(function)
    def with_flags(**values: Any) -> None:
        flags = Flags(**{field.name: values.pop(field.name) for field in fields(Flags)})
        function(flags, **values)

    decorated: Callable[..., None] = with_flags
    for flag in reversed(_SCENARIO_FLAGS):
        decorated = flag(decorated)
    return decorated
