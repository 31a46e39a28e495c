"""The results of a scenario: statistics by point, rows, and paired differences."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Any, get_args

from pydantic_core import to_jsonable_python

from nbsim.core.errors import InputError, Place
from nbsim.radio.settings import LevelName
from nbsim.simulation.timeline import Sample
from nbsim.study.columns import Columns, gather, with_throughput
from nbsim.study.fleets import whole_fleets
from nbsim.study.folder import RUNS
from nbsim.study.limits import Evidence, verdict
from nbsim.study.manifest import EXPLANATION, MANIFEST, Json, Manifest, read_manifest
from nbsim.study.measures import check_measure
from nbsim.study.public import _brief_sizes
from nbsim.study.run_log import RunLog
from nbsim.study.sizes import stored_sizes
from nbsim.study.statistics import Values, mean_of_runs, paired_gaps

_LEVELS = get_args(LevelName)


class Results:
    """What `nbsim.run` and `nbsim.read_results` return. Rows are read when they are asked for."""

    def __init__(self, manifest: Manifest, log: RunLog, folder: Path | None) -> None:
        self.folder = folder
        self._manifest = manifest
        self._log = log

    def __repr__(self) -> str:
        points = len(self._manifest.points)
        return f"<Results of {self._manifest.name!r}: {points} points, {self._log.total} runs>"

    @cached_property
    def points(self) -> list[dict[str, Any]]:
        """One summary for each point, as `--json` prints them."""
        return [self._summary(point) for point in range(len(self._manifest.points))]

    @property
    def fleets(self) -> list[dict[str, Any]]:
        """For points that differ only in their cell: the whole fleet's counts, and the worst."""
        return whole_fleets(self.points)

    def rows(self) -> Iterator[dict[str, Any]]:
        """One flat row for each connection: `pandas.DataFrame(results.rows())`."""
        for point, labels in enumerate(self._labels()):
            sizes = self._sizes(point)
            for run, connections in enumerate(self._connections(point)):
                for values in zip(*connections.values(), strict=True):
                    row = dict(zip(connections, values, strict=True))
                    source = sizes[row["group"]]["sizes_source"]
                    yield {**labels, "run": run, **row, "sizes_source": source}

    def summary_rows(self) -> Iterator[dict[str, Any]]:
        """One flat row for each point, and one more for each of its named groups."""
        causes = dict.fromkeys(cause for point in self.points for cause in point["failures"])
        for labels, point in zip(self._labels(), self.points, strict=True):
            for group, figures in {"": point, **point["groups"]}.items():
                failures = {cause: figures["failures"].get(cause, 0) for cause in causes}
                blank = dict.fromkeys(point) | {"coverage_shares": dict.fromkeys(_LEVELS)}
                own = blank | figures | {"failures": failures}
                yield {**labels, "group": group, **_flat(own)}

    def difference(
        self,
        of: int | Mapping[str, Any],
        minus: int | Mapping[str, Any],
        measure: str = "handshake_s",
    ) -> dict[str, Any]:
        """One point's mean less another's, run by run, with a 95 % interval.

        A point is its index in `points`, or enough of its parameters. Runs of one number share
        their arrivals and positions, so much of the chance cancels. A run in which either point
        has no finisher is counted in `unpaired_runs`.
        """
        check_measure(measure, self._manifest.measures, "measure")
        first, second = (self._run_means(self._find(point), measure) for point in (of, minus))
        gaps = paired_gaps(first, second)
        counts = {"runs": len(gaps), "unpaired_runs": max(len(first), len(second)) - len(gaps)}
        return mean_of_runs(gaps) | counts

    def _summary(self, point: int) -> Json:
        stored, sizes = self._manifest.points[point], self._sizes(point)
        settings = self._manifest.expanded(stored.settings)
        typed = stored_sizes(self._manifest, point)
        judged = {name: sizes[name] for name in self._foreground(point)}
        cells: list[Json] = []
        with gather(self._connections(point, cells), self._manifest.measures) as everyone:
            groups = {
                name: _brief_sizes(typed.of([name])) | self._figures(everyone.of_groups([name]))
                for name in filter(None, sizes)
            }
            columns = everyone.of_groups(judged)
            return {
                "parameters": stored.parameters,
                **(self._manifest.capacity[point] if self._manifest.capacity else {}),
                **_brief_sizes(typed.of(judged)),
                "runs": stored.runs,
                **_coverage(cells, has_cell=not settings["link"]),
                "peak_connected": max(cell["peak_connected"] for cell in cells),
                "downlink_load": fmean(cell["downlink_load"] for cell in cells),
                "uplink_load": fmean(cell["uplink_load"] for cell in cells),
                **self._figures(columns),
                **verdict(Evidence(settings["limits"], judged, columns)),
                "groups": groups,
            }

    def _figures(self, columns: Columns) -> Json:
        return {
            "started": len(columns.runs),
            "finished": int(columns.finished.sum()),
            "failures": columns.failures,
            "left_out": columns.left_out,
            **{measure: columns.statistics(measure) for measure in self._manifest.measures},
        }

    def _run_means(self, point: int, measure: str) -> Values:
        with columns_of(self, point, [measure]) as columns:
            return columns.run_means(measure, self._manifest.points[point].runs)

    def _foreground(self, point: int) -> list[str]:
        """The groups that the point's own figures and its limits are about."""
        groups = self._manifest.expanded(self._manifest.points[point].settings)["devices"]
        names = [group["name"] for group in groups if not group.get("background")]
        return names or [group["name"] for group in groups]

    def _connections(self, point: int, cells: list[Json] | None = None) -> Iterator[Json]:
        """Each run's columns. What a run says of the cell as a whole is added to `cells`."""
        sizes = self._sizes(point)
        for run in self._log.runs(point):
            connections = run.pop("connections")
            if cells is not None:
                run.pop("timeline", None)
                cells.append(run)
            yield with_throughput(connections, sizes)

    def _sizes(self, point: int) -> Json:
        return dict(to_jsonable_python(stored_sizes(self._manifest, point)))

    def _labels(self) -> list[Json]:
        """Each point's index and parameters, with the same keys for all."""
        points = self._manifest.points
        blank = dict.fromkeys(key for point in points for key in point.parameters)
        return [{"point": index} | blank | point.parameters for index, point in enumerate(points)]

    def _find(self, wanted: int | Mapping[str, Any]) -> int:
        if isinstance(wanted, int) and 0 <= wanted < len(self._manifest.points):
            return wanted
        keys = {"point": wanted} if isinstance(wanted, int) else wanted
        found = [labels["point"] for labels in self._labels() if keys.items() <= labels.items()]
        if len(found) != 1:
            raise InputError(f"{len(found)} points match {wanted}, and one must.")
        return int(found[0])


def manifest_of(results: Results) -> Manifest:
    """For nbsim's own layers; the manifest's types are not public."""
    return results._manifest


@contextmanager
def columns_of(results: Results, point: int, measures: list[str]) -> Iterator[Columns]:
    """For nbsim's own layers: the connections that a point's figures are of."""
    with gather(results._connections(point), measures) as everyone:
        yield everyone.of_groups(results._foreground(point))


def timeline_of(results: Results, point: int) -> list[Sample]:
    """For nbsim's own layers: the cell against time, in the point's first run."""
    return [Sample(*each) for each in next(results._log.runs(point)).get("timeline", ())]


def read_results(folder: str | os.PathLike[str]) -> Results:
    """The results that an earlier run stored in `folder`. Nothing is simulated or written."""
    path = Path(folder)
    if path.is_file():
        raise InputError("this is a file; name the folder of the results.", place=Place(path))
    if (path / EXPLANATION).is_file() and not (path / RUNS).exists():
        problem = "this is an explanation, which stores no runs. `nbsim explain` draws it again."
        raise InputError(problem, place=Place(path))
    for name in (MANIFEST, RUNS):
        if not (path / name).is_file():
            problem = f"there is no {name}, so these are not nbsim's results, or they are damaged."
            raise InputError(problem if path.is_dir() else "no such folder.", place=Place(path))
    manifest = read_manifest(path / MANIFEST)
    log = RunLog((path / RUNS).open("rb"), manifest)
    if log.stored < log.total:
        raise InputError(
            f"{log.total - log.stored:,} of {log.total:,} runs are missing or damaged. To do only "
            f"those: nbsim run {path / MANIFEST} --out {path}",
            place=Place(path / RUNS),
        )
    return Results(manifest, log, path)


def _coverage(cells: list[Json], has_cell: bool) -> Json:
    counts: Counter[str] = Counter()
    for cell in cells:
        counts.update(cell.get("devices_by_level"))
    total = counts.total()
    shares = {level: counts[level] / total if total and has_cell else None for level in _LEVELS}
    return {"devices": total // len(cells) or None, "coverage_shares": shares}


def _flat(figures: Json) -> Json:
    row: Json = {}
    for key, value in figures.items():
        if key in ("parameters", "groups", "unmet_limits", "probes"):
            continue
        if isinstance(value, dict):
            row |= {f"{key}.{name}": each for name, each in value.items()}
        else:
            row[key] = value
    return row
