"""The public face of a study's results: plain dicts by point, rows, and paired differences."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

from nbsim.core.errors import InputError, Place
from nbsim.study import public
from nbsim.study.analysis import Analysis
from nbsim.study.folder import RUNS
from nbsim.study.manifest import EXPLANATION, MANIFEST, Json, Manifest, read_manifest
from nbsim.study.measures import check_measure
from nbsim.study.run_log import RunLog
from nbsim.study.sizes import stored_sizes
from nbsim.study.summary import whole_fleets


class Results:
    """What `nbsim.run` and `nbsim.read_results` return. Rows are read when they are asked for."""

    def __init__(self, manifest: Manifest, log: RunLog, folder: Path | None) -> None:
        self.folder = folder
        self._manifest = manifest
        self._analysis = Analysis(manifest, log)

    def __repr__(self) -> str:
        points = self._manifest.points
        runs = sum(point.runs for point in points)
        return f"<Results of {self._manifest.name!r}: {len(points)} points, {runs} runs>"

    @cached_property
    def points(self) -> list[dict[str, Any]]:
        """One summary for each point, as `--json` prints them."""
        return [public.point_json(point) for point in self._analysis.points]

    @property
    def fleets(self) -> list[dict[str, Any]]:
        """For points that differ only in their cell: the whole fleet's counts, and the worst."""
        return [asdict(fleet) for fleet in whole_fleets(self._analysis.points)]

    def rows(self) -> Iterator[dict[str, Any]]:
        """One flat row for each connection: `pandas.DataFrame(results.rows())`."""
        for point, labels in enumerate(self._labels()):
            sizes = stored_sizes(self._manifest, point)
            for run, connections in enumerate(self._analysis.connections(point)):
                for values in zip(*connections.values(), strict=True):
                    row = dict(zip(connections, values, strict=True))
                    source = sizes[row["group"]].sizes_source
                    yield {**labels, "run": run, **row, "sizes_source": source}

    def summary_rows(self) -> Iterator[dict[str, Any]]:
        """One flat row for each point, and one more for each of its named groups."""
        return public.summary_rows(self._labels(), self.points)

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
        return asdict(self._analysis.difference(self._find(of), self._find(minus), measure))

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


def analysis_of(results: Results) -> Analysis:
    """For nbsim's own layers; these types are not public."""
    return results._analysis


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
        problem = f"{log.total - log.stored:,} of {log.total:,} runs are missing or damaged."
        if manifest.command != "emulate":
            problem += f" To do only those: nbsim run {path / MANIFEST} --out {path}"
        raise InputError(problem, place=Place(path / RUNS))
    return Results(manifest, log, path)
