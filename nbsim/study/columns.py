"""The connections of one point, column by column."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from tempfile import SpooledTemporaryFile
from typing import IO

import numpy as np
from numpy.typing import NDArray

from nbsim.study.manifest import Json
from nbsim.study.measures import THROUGHPUT
from nbsim.study.statistics import Statistics, Values, describe

_COLUMN_IN_MEMORY_BYTES = 1 << 16


def with_throughput(connections: Json, sizes: Json) -> Json:
    """A run's columns, and the flights' bits over the handshake time."""
    kilobits = {name: sum(group["flights_bytes"]) * 8 / 1000 for name, group in sizes.items()}
    pairs = zip(connections["group"], connections["handshake_s"], strict=True)
    return connections | {THROUGHPUT: [kilobits[name] / s if s else None for name, s in pairs]}


@dataclass(frozen=True)
class Columns:
    """A long column waits in a temporary file, so that only one is in memory at a time."""

    _files: dict[str, IO[bytes]]
    _groups: list[str]
    _failures: dict[str, Counter[str]]
    _chosen: slice | NDArray[np.bool_]
    runs: NDArray[np.int64]
    finished: NDArray[np.bool_]

    def __getitem__(self, measure: str) -> Values:
        """One value for each connection that started, and NaN where it has none."""
        return _read(self._files[measure])[self._chosen]

    @property
    def failures(self) -> dict[str, int]:
        return dict(sum(self._failures.values(), Counter[str]()).most_common())

    def of_group(self, name: str) -> "Columns":
        chosen = self["group"] == self._groups.index(name)
        return replace(
            self,
            _failures={name: self._failures[name]},
            _chosen=chosen,
            runs=self.runs[chosen],
            finished=self.finished[chosen],
        )

    def of_finishers(self, measure: str) -> tuple[Values, NDArray[np.int64]]:
        """The values of the connections that finished, and the run of each."""
        values = self[measure]
        known = self.finished & ~np.isnan(values)
        return values[known], self.runs[known]

    def statistics(self, measure: str) -> Statistics:
        return describe(*self.of_finishers(measure))


@contextmanager
def gather(runs: Iterable[Json], measures: list[str], groups: list[str]) -> Iterator[Columns]:
    """`runs` gives each run's connections. A measure that they lack has no values."""
    failures: dict[str, Counter[str]] = defaultdict(Counter)
    numbers = {name: number for number, name in enumerate(groups)}
    with ExitStack() as stack:
        files: dict[str, IO[bytes]] = {
            name: stack.enter_context(SpooledTemporaryFile(_COLUMN_IN_MEMORY_BYTES))
            for name in ("run", "group", "finished", *measures)
        }
        for run, connections in enumerate(runs):
            names, causes = connections["group"], connections["failure"]
            for name, cause in zip(names, causes, strict=True):
                if cause is not None:
                    failures[name][cause] += 1
            columns = connections | {
                "run": [run] * len(names),
                "group": [numbers[name] for name in names],
                "finished": [cause is None for cause in causes],
            }
            for name, file in files.items():
                file.write(np.array(columns.get(name) or [None] * len(names), float).tobytes())
        run_numbers, finished = _read(files["run"]).astype(np.int64), _read(files["finished"]) == 1
        yield Columns(files, groups, failures, slice(None), run_numbers, finished)


def _read(file: IO[bytes]) -> Values:
    file.seek(0)
    return np.frombuffer(file.read())
