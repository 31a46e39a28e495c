"""Tables of where the devices are: in which coverage level, and in which cell of a fleet."""

from nbsim.report.table import Formatter, Table, point_table
from nbsim.report.words import counted, label, number
from nbsim.study.summary import FleetSummary, PointSummary

_MOST_SENTENCES = 8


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
    note = "Worst: by a limit not met, then by the share that failed, then by p95."
    return point_table("The whole fleet", fleets, columns, [note])


def fleet_sentences(fleets: list[FleetSummary]) -> list[str]:
    return [
        (f"With {label(fleet.parameters)}, the" if fleet.parameters else "The")
        + f" worst of {counted(fleet.cells, 'cell')} is {fleet.worst_cell}. In the whole "
        f"fleet, {fleet.finished:,} of {fleet.started:,} connections finished."
        for fleet in fleets[:_MOST_SENTENCES]
    ]
