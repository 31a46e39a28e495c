"""Typed results as the dicts that the API returns and `--json` prints. Keys and order are fixed."""

from pydantic_core import to_jsonable_python as plain

from nbsim.study.manifest import Json
from nbsim.study.sizes import SizesByGroup, common


def sizes_json(parameters: Json, sizes: SizesByGroup) -> Json:
    """A point of `nbsim sizes`."""
    groups = {name: plain(group) for name, group in sizes.items()}
    return {
        "parameters": parameters,
        **_common(list(groups.values())),
        **_brief_sizes(sizes),
        "groups": {name: group for name, group in groups.items() if name},
    }


def _brief_sizes(sizes: SizesByGroup) -> Json:
    """Where the groups differ, all but security is null."""
    return {
        "flights_bytes": plain(sizes.flights_bytes),
        "sizes_source": ", ".join(sizes.sources),
        "security": plain(sizes.security),
        "computing": _common([plain(group.computing) for group in sizes.values()]),
        "notes": sizes.notes,
    }


def _common(sections: list[Json]) -> Json:
    return {key: common(section[key] for section in sections) for key in sections[0]}
