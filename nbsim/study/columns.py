"""The connections of one point, column by column."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from itertools import compress
from tempfile import SpooledTemporaryFile
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from nbsim.study.manifest import Json
from nbsim.study.measures import DELIVERY, THROUGHPUT
from nbsim.study.statistics import Statistics, Values, describe

_COLUMN_IN_MEMORY_BYTES = 1 << 16
_ALWAYS_GATHERED = (
    *("run", "cohort", "finished", "is_report", "is_listed"),
    *("device", "retry", DELIVERY, "coupling_loss_db", "rsrp_dbm", "battery_years"),
    *("handshake_bytes", "handshake_s", "accept_s", "exchange_s", "busiest_month_bytes"),
)
_OF_A_LIFE = ("monthly_", "battery_", "busiest_month_", "longest_job_")

Cohort = tuple[str, str | None]
"""A group and a coverage level."""


def with_derived(connections: Json) -> Json:
    """A run's columns, with the flights' bits over the handshake time, and the time to delivery."""
    pairs = zip(connections["handshake_bytes"], connections["handshake_s"], strict=True)
    rates_kbps = [
        size_bytes * 8 / 1000 / time_s if time_s else None for size_bytes, time_s in pairs
    ]
    delivery = {DELIVERY: _delivery_s(connections)} if "retry" in connections else {}
    return connections | {THROUGHPUT: rates_kbps} | delivery


def _delivery_s(connections: Json) -> list[float | None]:
    """It stands in the row of a report's first try, which the retries follow."""
    starts_s, first = connections["start_s"], 0
    times_s: list[float | None] = [None] * len(starts_s)
    for row, exchange_s in enumerate(connections["exchange_s"]):
        first = first if connections["retry"][row] else row
        if exchange_s is not None and connections["failure"][row] is None:
            times_s[first] = round(starts_s[row] - starts_s[first] + exchange_s, 6)
    return times_s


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

    @property
    def reports(self) -> NDArray[np.bool_]:
        """Which rows are first tries. The first release stored no tries, and so has all."""
        return ~(self["retry"] > 0)

    @property
    def delivered(self) -> NDArray[np.bool_]:
        return self.reports & (self.finished | ~np.isnan(self[DELIVERY]))

    def of_finishers(self, measure: str) -> tuple[Values, NDArray[np.int64]]:
        """The values of the connections that finished, and the run of each.

        A delivery counts whichever try made it, and a device's life whether or not it fails.
        """
        values = self[measure]
        known = ~np.isnan(values)
        if measure.startswith(_OF_A_LIFE):
            # Results of the first release keep their figures, which are of finishers.
            known &= np.where(np.isnan(self["retry"]), self.finished, self.reports)
        elif measure != DELIVERY:
            known &= self.finished
        return values[known], self.runs[known]

    def by_device(self, values: NDArray[Any], rows: NDArray[np.bool_]) -> dict[int, float]:
        """The mean of those rows, for each device of a fleet. Others are alike, and share a 0."""
        numbers = (self["device"] * self["is_listed"])[rows].astype(np.int64)
        counts, sums = np.bincount(numbers), np.bincount(numbers, values[rows])
        return {int(each): float(sums[each] / counts[each]) for each in np.flatnonzero(counts)}

    def lives(self, measure: str) -> dict[int, float]:
        """`by_device`, over the runs. It is a battery's drain that is averaged."""
        power = -1 if measure == "battery_years" else 1
        # A device's rows of one run follow each other, and all hold the same month.
        rows = np.logical_or(np.diff(self["device"], prepend=0), np.diff(self.runs, prepend=-1))
        means = self.by_device(self[measure] ** power, rows)
        return {number: mean**power for number, mean in means.items()}

    def statistics(self, measure: str) -> Statistics:
        return describe(*self.of_finishers(measure))

    def run_means(self, measure: str, runs: int) -> Values:
        """NaN for a run with no finisher."""
        values, numbers = self.of_finishers(measure)
        finishers = np.bincount(numbers, minlength=runs)
        means: Values = np.bincount(numbers, values, runs) / np.where(finishers, finishers, np.nan)
        return means

    def deadline_times_s(self, deadline_from: str) -> Values:
        """What a deadline is held against, for each handshake or report. A failure is infinite.

        A report on a kept connection has no handshake, and counts only from its `first_wake`. Under
        `protocol: none`, the application's exchange stands in for the handshake.
        """
        times_s, rows = self.timed(deadline_from)
        return times_s[rows]

    def timed(self, deadline_from: str) -> tuple[Values, NDArray[np.bool_]]:
        """Those times for all rows, and which rows are held to the deadline."""
        if deadline_from == "first_wake":
            return np.where(self.delivered, self[DELIVERY], np.inf), self.reports
        times_s = self["accept_s"]
        if deadline_from == "wake":
            is_bare = self["handshake_bytes"] == 0
            times_s = np.where(is_bare, self["exchange_s"], self["handshake_s"])
        return np.where(self.finished, times_s, np.inf), self["is_report"] == 0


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
                "is_listed": [*map(bool, connections.get("device_id") or [0] * len(cohorts))],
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
