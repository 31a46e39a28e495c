"""A point whose devices come from a fleet's file becomes one point for each cell."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from nbsim.core.errors import InputError, shortened, suggest
from nbsim.device.fleet import FleetCell, read_fleet
from nbsim.radio.technologies import RADIOS
from nbsim.scenario.point import Group, Point

CELL = "devices.cell"
"""The parameter that names a point's cell."""

_Cells = dict[str, FleetCell]


class Fleets:
    """Reads each file once."""

    def __init__(self) -> None:
        self._files: dict[tuple[Path, float, tuple[str, ...]], tuple[_Cells, str]] = {}

    def by_cell(self, point: Point) -> Iterator[Point]:
        """A group whose devices have no cell, such as background traffic, is in every cell."""
        fleets, notices = zip(*(self._read(point, group) for group in point.groups), strict=True)
        names = {key: cell.name for cells in fleets for key, cell in cells.items() if key}
        picked = [name for group in point.groups for name in group.devices.cell]
        for name in picked:
            if name.casefold() not in names:
                hint = suggest(name, list(names.values())[:100]) if names else "None is named."
                raise InputError(f"no fleet has a cell {shortened(name)}. {hint}", [CELL])
        for key in dict.fromkeys(map(str.casefold, picked)) or names or [""]:
            groups = tuple(
                _in_cell(group, cells.get(key) or cells[""], notice) if cells else group
                for group, cells, notice in zip(point.groups, fleets, notices, strict=True)
                if not cells or key in cells or "" in cells
            )
            parameters = point.parameters | ({CELL: names[key]} if key else {})
            yield replace(point, parameters=parameters, groups=groups)

    def _read(self, point: Point, group: Group) -> tuple[_Cells, str]:
        if group.devices.fleet is None:
            return {}, ""
        if "count" in group.devices.model_fields_set:
            problem = "give one or the other: a fleet has a device for each of its rows."
            raise InputError(problem, ["devices.count", "devices.fleet"])
        radio = RADIOS[point.cell.technology]
        key = group.devices.fleet, radio.reference_dbm(point.cell), radio.coverage_classes
        if key not in self._files:
            self._files[key] = read_fleet(*key)
        return self._files[key]


def _in_cell(group: Group, cell: FleetCell, notice: str) -> Group:
    known = {"count": len(cell.losses_db), "cell": (cell.name,) if cell.name else ()}
    devices = group.devices.model_copy(update=known)
    return replace(group, devices=devices, fleet=cell, notices=(*group.notices, notice))
