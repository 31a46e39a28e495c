"""The report of a run: what the terminal shows, and the files of a result folder."""

import json
import re
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import IO

from nbsim.crypto.algorithms import shipped_algorithm
from nbsim.radio.technologies import technology_in
from nbsim.report import fleet_tables, result_tables, size_tables
from nbsim.report.caveats import caveats
from nbsim.report.figures.picture import Picture
from nbsim.report.findings import findings
from nbsim.report.page import MOST_ROWS, Section, render_page
from nbsim.report.settings_table import SettingValues
from nbsim.report.spreadsheet import write_csv
from nbsim.report.support import sources_table
from nbsim.report.table import Table
from nbsim.report.words import ABSOLUTE_PATH, counted
from nbsim.study.folder import ResultFolder, file_name_part, replacing
from nbsim.study.limits import limits_set
from nbsim.study.manifest import Json
from nbsim.study.results import Results, analysis_of
from nbsim.study.summary import FleetSummary, PointSummary, badness, by_fleet, whole_fleets

PAGE = "report.html"
_WORST_CELLS = 5
_PIECES_PER_WRITE = 10_000


def write_json(file: IO[str], name: str, points: list[Json], **more: object) -> None:
    encoder = json.JSONEncoder(indent=2, allow_nan=False)
    pieces = encoder.iterencode({"name": name, **more, "points": points})
    while text := "".join(islice(pieces, _PIECES_PER_WRITE)):  # the file may be unbuffered
        file.write(text)
    file.write("\n")


class RunReport:
    """Nothing is computed until it is asked for, and then once for the folder and the terminal."""

    def __init__(self, results: Results) -> None:
        self.results = results
        self._analysis = analysis_of(results)
        self._manifest = self._analysis.manifest

    @property
    def passes(self) -> bool:
        return all(point.verdict.passes for point in self._analysis.points)

    def document(self) -> Json:
        """What `--json` prints."""
        fleets = {"fleets": self.results.fleets} if self._fleets else {}
        whole = {"name": self._manifest.name, "caveats": self._caveats}
        return whole | {"points": self.results.points, **fleets}

    def terminal_lead(self) -> list[str]:
        """The answer, before any table."""
        return self._on_fleets

    def terminal_tables(self) -> list[Table]:
        """The sizes and the comparison are for a scenario whose `report:` asks for them."""
        report, extra = self._manifest.report, self._extra_tables
        tables = [result_tables.main_table(self._points, self._has_limits), *self._fleet_tables()]
        tables += [extra[name] for name in report.tables if extra[name].rows]
        if not (report.published or report.algorithms):
            return tables
        return [*self._size_tables(), *tables, result_tables.published_table(self._points, report)]

    def terminal_notes(self) -> list[str]:
        reasons = result_tables.reasons(self._points)
        return [*reasons, *self._caveats, *size_tables.size_notes(self._handshakes)]

    def write(self, folder: ResultFolder) -> None:
        pictures, sheets = self._pictures(), self._sheets()
        files = {PAGE: self._page(pictures).encode()}
        for index, picture in enumerate(pictures, start=1):
            stem = f"figure-{index}-{file_name_part(picture.title)}".rstrip("-")
            files |= {f"{stem}.png": picture.png, f"{stem}.svg": picture.svg}
        of_runs = [name for name in self._manifest.files if name.startswith("point-")]  # emulated
        folder.reserve([*sheets, "summary.json", *files, *of_runs])
        for name, rows in sheets.items():
            with replacing(folder.path / name) as file:
                write_csv(file, rows)
        with replacing(folder.path / "summary.json") as file:
            write_json(file, **self.document())
        for name, content in files.items():
            with replacing(folder.path / name, "wb") as file:
                file.write(content)

    def _sheets(self) -> dict[str, Iterable[Json]]:
        sheets: dict[str, Iterable[Json]] = {"handshakes.csv": self.results.rows()}
        points, rows_of = self._judged_devices(), self._analysis.fleet_devices
        if points and rows_of(points[0].index):
            sheets["devices.csv"] = (p.parameters | row for p in points for row in rows_of(p.index))
        return sheets | {"summary.csv": self.results.summary_rows()}

    def _judged_devices(self) -> list[PointSummary]:
        """The points whose fleet's devices are listed."""
        return self._analysis.points

    def _pictures(self) -> list[Picture]:
        from nbsim.report.figures.sheets import draw_figures
        from nbsim.report.figures.time_chart import draw_over_time

        pictures = draw_figures(self._points, self._manifest.report)
        pictures += draw_over_time(self._analysis)
        return pictures

    def _page(self, pictures: list[Picture]) -> str:
        manifest = self._manifest
        runs = counted(sum(point.runs for point in self._analysis.points), "run")
        subtitle = f"{counted(len(self._points), 'point')}, {runs}. nbsim {manifest.engine}."
        return render_page(manifest.name, subtitle, self._sections(pictures))

    def _sections(self, pictures: list[Picture]) -> list[Section]:
        # What names a folder is about this machine, such as the build of liboqs.
        notices = (each for each in self._manifest.notices if not ABSOLUTE_PATH.search(each))
        return [
            *self._leading_sections(pictures),
            Section("Assumptions", self._assumptions(), folded_tables=[self._values.table()]),
            Section(
                "Sizes and their source",
                [*size_tables.size_notes(self._handshakes), *notices],
                tables=[*self._size_tables(), size_tables.security_table(self._handshakes)],
                folded_tables=[sources_table(end for each in self._points for end in each.support)],
            ),
        ]

    def _leading_sections(self, pictures: list[Picture]) -> list[Section]:
        found = findings(self._analysis.points, self._manifest.report, self._has_limits)
        return [
            Section("Findings", [*self._on_fleets, *found, *self._caveats]),
            Section("Figures", pictures=pictures),
            Section("Limits not met", result_tables.reasons(self._points)),
            Section("Results", tables=self._result_tables()),
        ]

    def _result_tables(self) -> list[Table]:
        points = self._points
        return [
            result_tables.main_table(points, self._has_limits),
            *self._fleet_tables(),
            result_tables.failures_table(points),
            result_tables.published_table(points, self._manifest.report),
            *self._difference_tables(),
            *self._extra_tables.values(),
        ]

    def _difference_tables(self) -> list[Table]:
        return [result_tables.differences_table(self._analysis, self._points[: 2 * MOST_ROWS])]

    @cached_property
    def _extra_tables(self) -> dict[str, Table]:
        """By their names in `report.tables`."""
        points = self._points
        return {
            "time": result_tables.time_table(points),
            "computing": size_tables.computing_table(self._sizes),
            "energy": result_tables.energy_table(points),
            "month": result_tables.monthly_table(points),
            "jobs": result_tables.jobs_table(points),
            "battery": result_tables.battery_table(points),
            "uplink": result_tables.traffic_table(points, "uplink"),
            "downlink": result_tables.traffic_table(points, "downlink"),
        }

    @cached_property
    def _handshakes(self) -> list[size_tables.SizesRow]:
        return size_tables.distinct_handshakes(self._sizes)

    @cached_property
    def _points(self) -> list[PointSummary]:
        """Those that are shown, in that order. Of a large fleet, the worst cells."""
        fleets = by_fleet(self._analysis.points)
        if all(len(cells) <= 2 * _WORST_CELLS for cells in fleets):
            return self._analysis.points
        return [p for cells in fleets for p in sorted(cells, key=badness)[: -_WORST_CELLS - 1 : -1]]

    @property
    def _on_fleets(self) -> list[str]:
        is_cut = len(self._points) < len(self._analysis.points)
        cut = f"Only the {_WORST_CELLS} worst cells are shown, and summary.csv has them all."
        return [*fleet_tables.fleet_sentences(self._fleets), *[cut] * is_cut]

    @cached_property
    def _caveats(self) -> list[str]:
        return caveats(self._points, self._has_limits)

    @cached_property
    def _fleets(self) -> list[FleetSummary]:
        return whole_fleets(self._analysis.points)

    @cached_property
    def _has_limits(self) -> bool:
        return any(limits_set(point.settings.limits) for point in self._analysis.points)

    @property
    def _sizes(self) -> list[size_tables.PointSizes]:
        return [(point.parameters, point.all_sizes) for point in self._points]

    @cached_property
    def _values(self) -> SettingValues:
        return SettingValues([point.settings.values for point in self._analysis.points])

    def _fleet_tables(self) -> list[Table]:
        if not any(point.settings.is_placed for point in self._points):
            return []
        tables = [
            fleet_tables.coverage_table(self._points),
            fleet_tables.fleet_table(self._fleets, self._has_limits),
        ]
        return [table for table in tables if table.rows]

    def _size_tables(self) -> list[Table]:
        report = self._manifest.report
        algorithms = filter(None, map(shipped_algorithm, report.algorithms))
        return [
            size_tables.algorithms_table(algorithms),
            *size_tables.overview(self._handshakes, report.published),
        ]

    def _assumptions(self) -> list[str]:
        of = self._values.of
        kinds = dict.fromkeys(technology_in(point.settings.values) for point in self._points)
        sentences = (f"{kind.assumption} {kind.checked}".strip() for kind in kinds)
        networks = [re.sub("{(.*?)}", lambda key: of(key[1]), each) for each in sentences]
        versions = ", ".join(f"{name} {each}" for name, each in self._manifest.versions.items())
        return [
            *networks,
            "Handshake time runs from a device's wake-up to the arrival of the last flight. "
            "Throughput is the flights' bits over that time.",
            "Statistics are of the connections that finished. Intervals are Student's, over runs.",
            f"Seed: {of('seed')}. Runs of each point: {of('runs')}. Computed with {versions}.",
        ]
