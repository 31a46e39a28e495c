"""The connections of one point, column by column."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import compress
from tempfile import SpooledTemporaryFile
from typing import IO

import numpy as np
from numpy.typing import NDArray

from nbsim.study.manifest import Json
from nbsim.study.measures import THROUGHPUT
from nbsim.study.statistics import Statistics, Values, describe

_COLUMN_IN_MEMORY_BYTES = 1 << 16
_ALWAYS_GATHERED = (
    *("run", "cohort", "finished", "is_report"),
    *("handshake_bytes", "handshake_s", "accept_s", "exchange_s", "busiest_month_bytes"),
)

Cohort = tuple[str, str | None]
"""A group and a coverage level."""


def with_throughput(connections: Json) -> Json:
    """A run's columns, and the flights' bits over the handshake time."""
    pairs = zip(connections["handshake_bytes"], connections["handshake_s"], strict=True)
    rates_kbps = [
        size_bytes * 8 / 1000 / time_s if time_s else None for size_bytes, time_s in pairs
    ]
    return connections | {THROUGHPUT: rates_kbps}


@dataclass(frozen=True)
class Columns:
    """A long column waits in a temporary file, so that only one is in memory at a time."""

    _files: dict[str, IO[bytes]]
    _cohorts: list[Cohort]
    _failures: dict[Cohort, Counter[str]]
    _left_out: Counter[str]
    _chosen: slice | NDArray[np.bool_]
    runs: NDArray[np.int64]
    finished: NDArray[np.bool_]

    def __getitem__(self, measure: str) -> Values:
        """One value for each connection that started, and NaN where it has none."""
        return _read(self._files[measure])[self._chosen]

    @property
    def failures(self) -> dict[str, int]:
        return dict(sum(self._failures.values(), Counter[str]()).most_common())

    @property
    def left_out(self) -> int:
        """The connections of the warm-up and the drain, and keep-alives."""
        return self._left_out.total()

    def of_groups(self, names: Collection[str]) -> "Columns":
        chosen = self._of([cohort for cohort in self._failures if cohort[0] in names])
        return replace(chosen, _left_out=Counter({name: self._left_out[name] for name in names}))

    def cohorts(self) -> dict[str, "Columns"]:
        """By group and coverage level, under a name such as `meters in CE2`."""
        return {" in ".join(filter(None, each)): self._of([each]) for each in self._failures}

    def _of(self, cohorts: list[Cohort]) -> "Columns":
        numbers = [self._cohorts.index(cohort) for cohort in cohorts]
        own = np.isin(self["cohort"], numbers)
        return replace(
            self,
            _failures={cohort: self._failures[cohort] for cohort in cohorts},
            _chosen=np.isin(_read(self._files["cohort"]), numbers),
            runs=self.runs[own],
            finished=self.finished[own],
        )

    def of_finishers(self, measure: str) -> tuple[Values, NDArray[np.int64]]:
        """The values of the connections that finished, and the run of each."""
        values = self[measure]
        known = self.finished & ~np.isnan(values)
        return values[known], self.runs[known]

    def statistics(self, measure: str) -> Statistics:
        return describe(*self.of_finishers(measure))

    def run_means(self, measure: str, runs: int) -> Values:
        """NaN for a run with no finisher."""
        values, numbers = self.of_finishers(measure)
        finishers = np.bincount(numbers, minlength=runs)
        means: Values = np.bincount(numbers, values, runs) / np.where(finishers, finishers, np.nan)
        return means

    def deadline_times_s(self, deadline_from: str) -> Values:
        """What a deadline is held against, for each handshake that started. A failure is infinite.

        A report on a kept connection has no handshake, and is left out. Under `protocol: none`,
        the application's exchange stands in for the handshake.
        """
        times_s = self["accept_s"]
        if deadline_from == "wake":
            is_bare = self["handshake_bytes"] == 0
            times_s = np.where(is_bare, self["exchange_s"], self["handshake_s"])
        chosen: Values = np.where(self.finished, times_s, np.inf)[self["is_report"] == 0]
        return chosen


@contextmanager
def gather(runs: Iterable[Json], measures: list[str]) -> Iterator[Columns]:
    """`runs` gives each run's connections. A measure that they lack has no values."""
    failures: dict[Cohort, Counter[str]] = {}
    numbers: dict[Cohort, int] = {}
    left_out: Counter[str] = Counter()
    with ExitStack() as stack:
        files: dict[str, IO[bytes]] = {
            name: stack.enter_context(SpooledTemporaryFile(_COLUMN_IN_MEMORY_BYTES))
            for name in dict.fromkeys([*_ALWAYS_GATHERED, *measures])
        }
        for run, every in enumerate(runs):
            connections = _counted(every)
            left_out += Counter(every["group"]) - Counter(connections["group"])
            cohorts = list(zip(connections["group"], connections["coverage"], strict=True))
            for cohort, cause in zip(cohorts, connections["failure"], strict=True):
                if cohort not in numbers:
                    numbers[cohort], failures[cohort] = len(numbers), Counter()
                if cause is not None:
                    failures[cohort][cause] += 1
            columns = connections | {
                "run": [run] * len(cohorts),
                "cohort": [numbers[cohort] for cohort in cohorts],
                "finished": [cause is None for cause in connections["failure"]],
                "is_report": [kind == "data" for kind in connections["kind"]],
            }
            for name, file in files.items():
                file.write(np.array(columns.get(name) or [None] * len(cohorts), float).tobytes())
        run_numbers, finished = _read(files["run"]).astype(np.int64), _read(files["finished"]) == 1
        yield Columns(files, list(numbers), failures, left_out, slice(None), run_numbers, finished)


def _counted(connections: Json) -> Json:
    """Without the warm-up, the drain and keep-alives."""
    counted = connections["counted"]
    if all(counted):
        return connections
    return {name: list(compress(column, counted)) for name, column in connections.items()}


def _read(file: IO[bytes]) -> Values:
    file.seek(0)
    return np.frombuffer(file.read())
