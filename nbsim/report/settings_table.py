"""Each resolved setting, with the values that it takes over the points."""

from collections.abc import Iterator
from typing import Any

from nbsim.report.table import Table
from nbsim.report.words import as_typed
from nbsim.scenario.layout import GROUP_SECTIONS
from nbsim.study.manifest import Json

_MOST_LISTED = 8


class SettingValues:
    """By dotted key."""

    def __init__(self, points_settings: list[Json]) -> None:
        self._values: dict[str, dict[str, None]] = {}
        for settings in points_settings:
            for key, value in _dotted(_sections(settings)):
                self._values.setdefault(key, {})[as_typed(value)] = None

    def of(self, key: str) -> str:
        values = list(self._values[key])
        more = len(values) - _MOST_LISTED
        return ", ".join(values[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")

    def table(self) -> Table:
        rows = [[key, self.of(key)] for key in self._values]
        return Table("Every setting", ["key", "value"], rows, text_columns=2)


def _sections(settings: Json) -> Json:
    sections = {key: value for key, value in settings.items() if key != "devices"}
    for group in settings["devices"]:
        own = {key: value for key, value in group.items() if key != "name"}
        if group["name"]:
            sections[f"devices.{group['name']}"] = own
        else:
            sections |= {key: own.pop(key) for key in GROUP_SECTIONS} | {"devices": own}
    return sections


def _dotted(section: Json, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{key}.")
        elif value is not None:
            yield f"{prefix}{key}", value
