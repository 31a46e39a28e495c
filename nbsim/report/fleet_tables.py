"""Tables of where the devices are: in which coverage level, and in which cell of a fleet."""

from nbsim.report.table import Formatter, Table, point_table
from nbsim.report.words import LIMIT_WORDS, counted, label, number
from nbsim.study.summary import FleetSummary, PointSummary

_MOST_SENTENCES = 8
_MOST_NAMED = 5


def coverage_table(points: list[PointSummary]) -> Table:
    def share(level: str) -> Formatter[PointSummary]:
        return lambda point: f"{(point.network.coverage_shares.get(level) or 0) * 100:.1f}"

    rows = [point for point in points if any(point.network.coverage_shares.values())]
    columns: dict[str, Formatter[PointSummary]] = {
        "devices": lambda point: number(point.network.devices)
    }
    columns |= {
        f"{level} (%)": share(level) for row in rows for level in row.network.coverage_shares
    }
    if any("devices.count" in row.parameters for row in rows):
        del columns["devices"]
    return point_table("Coverage levels", rows, columns, [])


def fleet_table(fleets: list[FleetSummary], has_limits: bool) -> Table:
    columns: dict[str, Formatter[FleetSummary]] = {
        "cells": lambda fleet: number(fleet.cells),
        "devices": lambda fleet: number(fleet.devices),
        "finished": lambda fleet: f"{fleet.finished}/{fleet.started}",
        "worst cell": lambda fleet: str(fleet.worst_cell),
        "its p95 (s)": lambda fleet: number(fleet.worst_p95_s),
    }
    if has_limits:
        columns["cells failing"] = lambda fleet: number(len(fleet.failing_cells))
    note = "Worst: by a limit not met, the devices that miss one, failures, and then p95."
    return point_table("The whole fleet", fleets, columns, [note])


def fleet_sentences(fleets: list[FleetSummary]) -> list[str]:
    return [
        (f"With {label(fleet.parameters)}, the" if fleet.parameters else "The")
        + f" worst of {counted(fleet.cells, 'cell')} is {fleet.worst_cell}. In the whole "
        f"fleet, {fleet.finished:,} of {fleet.started:,} connections finished."
        + "".join(_misses(fleet, key) for key in fleet.missed_by)
        for fleet in fleets[:_MOST_SENTENCES]
    ]


def _misses(fleet: FleetSummary, key: str) -> str:
    names = fleet.missed_by[key]
    sentence = f" {len(names):,} of {counted(fleet.devices, 'device')} miss {LIMIT_WORDS[key]}"
    if key == "battery_years":
        sentence += f", and the shortest life is {number(fleet.least_battery_years)} years"
    more = " and others in devices.csv" * (len(names) > _MOST_NAMED)
    return sentence + f": {', '.join(names[:_MOST_NAMED])}{more}" * bool(names) + "."
