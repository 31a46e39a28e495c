"""The cases measured in Oslo, as scenarios. `field.py` and `oslo_fit.py` share it."""

import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import common
import numpy as np
from numpy.typing import NDArray

import nbsim

Figures = NDArray[np.float64]
"""A row for each case, a column for each of `MEASURES`, and NaN where there is no figure."""

MEASURES = ("connected_s", "energy_j", "exchange_s")
CONNECTED, ENERGY, ROUND_TRIP = range(len(MEASURES))
_REPORTED = (*MEASURES, "access_s", "ready_s", "sending_s", "receiving_s", "monitoring_s")
_APART_S = 1e7  # devices start so far apart that each has the cell to itself


@dataclass(frozen=True)
class Case:
    cell: str
    module: str
    releases_early: bool
    level: str | None
    rsrp_dbm: float | None
    request_bytes: int
    response_bytes: int
    measured: tuple[float, float, float]


FORMS: dict[str, Callable[[Case], Case]] = {
    "level and RSRP": lambda case: case,
    "level alone": lambda case: replace(case, rsrp_dbm=None),
    "RSRP alone": lambda case: replace(case, level=None) if case.rsrp_dbm else case,
}
"""The ways in which a user may describe a case's coverage."""


@dataclass(frozen=True)
class Target:
    name: str
    measure: int
    covers: Callable[[Case], bool]
    most: float


TARGETS = (
    Target("time, all", CONNECTED, lambda case: True, 0.10),
    Target("time, early release", CONNECTED, lambda case: case.releases_early, 0.20),
    Target(
        "time, early release in CE2",
        CONNECTED,
        lambda case: case.releases_early and case.level == "CE2",
        0.30,
    ),
    Target("energy, all", ENERGY, lambda case: True, 0.25),
)


def cases() -> list[Case]:
    return [_case(row) for row in common.published("field_oslo")]


def _case(row: dict[str, str]) -> Case:
    size_bytes = int(row["payload_bytes"])
    # Larger round trips include a slow serial link, and those of 12 bytes may lack the set-up.
    round_trip_s = row["rtt_p50_s"] if size_bytes == 20 else ""
    return Case(
        cell=f"{row['operator'].lower()}-oslo",
        module=row["module"].lower(),
        releases_early=row["rai"] != "none",
        level=None if row["ecl"] == "unknown" else f"CE{row['ecl']}",
        rsrp_dbm=float(row["rsrp_dbm"]) if row["rsrp_dbm"] else None,
        request_bytes=size_bytes,
        response_bytes=0 if row["rai"] == "after_uplink" else size_bytes,
        measured=(
            float(row["connected_p50_s"]),
            float(row["energy_p50_j"]),
            float(round_trip_s or "nan"),
        ),
    )


def simulate(
    chosen: Sequence[Case], connections: int, seed: int = 1, files: Mapping[str, str] | None = None
) -> Figures:
    """Each case's medians. `files` stand in for the shipped models of those names."""
    files = files or {}
    figures = np.zeros((len(chosen), len(MEASURES)))
    for cell in dict.fromkeys(case.cell for case in chosen):
        rows = [row for row, case in enumerate(chosen) if case.cell == cell]
        groups = [{"count": connections, **_group(chosen[row], files)} for row in rows]
        found = medians({"model": files.get(cell, cell)}, groups, seed)
        figures[rows] = [[each[measure] for measure in MEASURES] for each in found]
    return figures


def medians(
    cell: dict[str, Any], groups: Sequence[dict[str, Any]], seed: int
) -> list[dict[str, float]]:
    """Each group's median times and energies, with no handshake. A failure counts as endless."""
    rows: dict[str, list[dict[str, Any]]] = {f"case{index}": [] for index in range(len(groups))}
    scenario = {
        "seed": seed,
        "runs": 1,
        "sizes": "recorded",
        "cell": cell,
        "handshake": {"protocol": "none"},
        "devices": [
            {"name": name, "start_spread_s": _APART_S, **group}
            for name, group in zip(rows, groups, strict=True)
        ],
    }
    for row in nbsim.run(scenario, jobs=1).rows():
        rows[row["group"]].append(row)
    return [
        {
            measure: statistics.median(np.inf if row["failure"] else row[measure] for row in group)
            for measure in _REPORTED
        }
        for group in rows.values()
    ]


def _group(case: Case, files: Mapping[str, str]) -> dict[str, Any]:
    return {
        "model": files.get(case.module, case.module),
        "release": "rai" if case.releases_early else "inactivity_timer",
        "coverage": case.level,
        "rsrp_dbm": case.rsrp_dbm,
        "application": {
            "protocol": "udp",
            "request_bytes": case.request_bytes,
            "response_bytes": case.response_bytes,
        },
    }


def measured(chosen: Sequence[Case]) -> Figures:
    return np.array([case.measured for case in chosen])


def deviations(chosen: Sequence[Case], simulated: Figures) -> list[float]:
    """For each target, the median over its cases of the relative deviation."""
    each = abs(simulated / measured(chosen) - 1)
    return [
        float(np.median(each[[target.covers(case) for case in chosen], target.measure]))
        for target in TARGETS
    ]


def report(title: str, deviations_by_name: Mapping[str, Sequence[float]]) -> list[common.Check]:
    rows = [(name, *(f"{x:.1%}" for x in row)) for name, row in deviations_by_name.items()]
    rows.append(("target", *(f"{target.most:.0%}" for target in TARGETS)))
    common.print_table(title, ("", *(target.name for target in TARGETS)), rows, region="oslo")
    worst = np.max(list(deviations_by_name.values()), axis=0)
    return [
        common.Check(f"{target.name}: at most {target.most:.0%} off", deviation <= target.most)
        for target, deviation in zip(TARGETS, worst, strict=True)
    ]
