"""A handshake's sizes as plain values, for the manifest, the tables and `--json`."""

import math
from dataclasses import asdict

from nbsim.core.clock import US_PER_S
from nbsim.core.steps import Side, Step
from nbsim.simulation.plan import GroupPlan, Plan
from nbsim.study.manifest import Json, Manifest

BYTE_PARTS = ("key_share_bytes", "certificate_bytes", "signature_bytes")
_UNKNOWN_COMPUTING: Json = {
    **dict.fromkeys(["client_cpu_s", "server_cpu_s", "ram_bytes", "code_bytes"]),
    "lacks_time_figure": False,
    "without_ram_figure": [],
    "without_code_figure": [],
}


def plan_sizes(plan: Plan) -> Json:
    """Each group's handshake, by the group's name."""
    return {group.name: _describe(group) for group in plan.groups}


def stored_sizes(manifest: Manifest, point: int) -> Json:
    """The same, from results. The first ones stored had no `computing`."""
    groups = manifest.expanded(manifest.points[point].sizes)
    return {name: {"computing": _UNKNOWN_COMPUTING} | sizes for name, sizes in groups.items()}


def _describe(group: GroupPlan) -> Json:
    handshake = group.handshake
    steps = handshake.exchange.steps
    messages = [message for step in steps for message in step.messages]
    received_bytes = [step.size_bytes for step in steps if step.sender is Side.SERVER]
    return {
        "protocol": handshake.protocol,
        "flights_bytes": list(handshake.flights_bytes),
        "sizes_source": handshake.sizes_source,
        "is_estimate": handshake.is_estimate,
        "notes": list(group.notes),
        "security": asdict(handshake.security),
        **{part: sum(getattr(message, part) for message in messages) for part in BYTE_PARTS},
        "largest_record_bytes": handshake.largest_record_bytes,
        "largest_flight_bytes": max(received_bytes, default=0),
        "computing": _computing(group),
        "flights": [_flight(step, group.transport.settings.mss_bytes) for step in steps],
    }


def _computing(group: GroupPlan) -> Json:
    """A figure that is not known is null, never 0."""
    if not group.handshake.has_operations:
        return _UNKNOWN_COMPUTING
    computing, times_us = group.computing, dict.fromkeys(Side, 0)
    for index, step in enumerate(group.exchange.steps):
        times_us[step.sender] += computing.before_sending_us[index]
        times_us[step.sender.peer] += computing.on_arrival_us[index]
    times_s = {side: times_us[side] / US_PER_S for side in Side if side not in computing.unknown}
    return {
        **{f"{side}_cpu_s": times_s.get(side) for side in Side},
        "ram_bytes": computing.memory.ram_bytes,
        "code_bytes": computing.memory.code_bytes,
        "lacks_time_figure": bool(computing.unknown),
        "without_ram_figure": list(computing.memory.without_ram_figure),
        "without_code_figure": list(computing.memory.without_code_figure),
    }


def sizes_in_brief(sizes: Json) -> Json:
    """What a result says of its groups' sizes. Where they differ, all but security is null."""
    sources = dict.fromkeys(group["sizes_source"] for group in sizes.values())
    return {
        "flights_bytes": _common(list(sizes.values()))["flights_bytes"],
        "sizes_source": ", ".join(sources),
        "security": _weakest([group["security"] for group in sizes.values()]),
        "computing": _common([group["computing"] for group in sizes.values()]),
        "notes": list(dict.fromkeys(note for group in sizes.values() for note in group["notes"])),
    }


def sizes_in_full(parameters: Json, sizes: Json) -> Json:
    """A point as `nbsim sizes --json` prints it."""
    common = _common(list(sizes.values()))
    groups = {name: group for name, group in sizes.items() if name}
    return {"parameters": parameters, **common, **sizes_in_brief(sizes), "groups": groups}


def _common(sections: list[Json]) -> Json:
    return {
        key: value if all(other[key] == value for other in sections) else None
        for key, value in sections[0].items()
    }


def _weakest(securities: list[Json]) -> Json:
    """One group that surely lacks a property decides, whatever is unknown of the others."""

    def least(values: list[int | None]) -> int | None:
        known = [value for value in values if value is not None]
        return min(known) if len(known) == len(values) or not all(known) else None

    return {key: least([each[key] for each in securities]) for key in securities[0]}


def _flight(step: Step, mss_bytes: int) -> Json:
    return {
        "sender": step.sender.value,
        "size_bytes": step.size_bytes,
        "packets": len(step.datagrams_bytes) or math.ceil(step.size_bytes / mss_bytes),
        "messages": [{"name": each.name, "size_bytes": each.size_bytes} for each in step.messages],
    }
