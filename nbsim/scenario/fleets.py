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
        self._files: dict[tuple[Path, float], _Cells] = {}

    def by_cell(self, point: Point) -> Iterator[Point]:
        """A group whose devices have no cell, such as background traffic, is in every cell."""
        fleets = [self._cells_of(point, group) for group in point.groups]
        names = {key: cell.name for cells in fleets for key, cell in cells.items() if key}
        picked = [name for group in point.groups for name in group.devices.cell]
        for name in picked:
            if name.casefold() not in names:
                hint = suggest(name, list(names.values())[:100]) if names else "None is named."
                raise InputError(f"no fleet has a cell {shortened(name)}. {hint}", [CELL])
        for key in dict.fromkeys(map(str.casefold, picked)) or names or [""]:
            groups = tuple(
                _in_cell(group, cells.get(key) or cells[""]) if cells else group
                for group, cells in zip(point.groups, fleets, strict=True)
                if not cells or key in cells or "" in cells
            )
            parameters = point.parameters | ({CELL: names[key]} if key else {})
            yield replace(point, parameters=parameters, groups=groups)

    def _cells_of(self, point: Point, group: Group) -> _Cells:
        if group.devices.fleet is None:
            return {}
        if "count" in group.devices.model_fields_set:
            problem = "give one or the other: a fleet has a device for each of its rows."
            raise InputError(problem, ["devices.count", "devices.fleet"])
        key = group.devices.fleet, RADIOS[point.cell.technology].reference_dbm(point.cell)
        if key not in self._files:
            self._files[key] = read_fleet(*key)
        return self._files[key]


def _in_cell(group: Group, cell: FleetCell) -> Group:
    known = {"count": len(cell.losses_db), "cell": (cell.name,) if cell.name else ()}
    return replace(group, devices=group.devices.model_copy(update=known), fleet=cell)
