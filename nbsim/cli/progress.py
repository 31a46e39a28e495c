"""A progress bar on standard error, if that is a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_REDRAW_EVERY_S = 0.1


@contextmanager
def progress_bar(what: str = "Runs") -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    # It redraws without a thread, since the workers are forked while it shows.
    bar = progress.Progress(
        what,
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=None)
    drawn_s = 0.0

    def show(done: int, total: int) -> None:
        nonlocal drawn_s
        if not drawn_s:
            bar.reset(task, total=total, completed=done)  # stored runs say nothing of the speed
            bar.start()
        if done == total or time.monotonic() - drawn_s > _REDRAW_EVERY_S:
            bar.update(task, total=total, completed=done, refresh=True)
            drawn_s = time.monotonic()

    try:
        yield show
    finally:
        bar.stop()
