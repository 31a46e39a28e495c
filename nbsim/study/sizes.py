"""A handshake's sizes as plain values, for the manifest, the tables and `--json`."""

from dataclasses import asdict

from nbsim.core.steps import Side, Step
from nbsim.simulation.plan import GroupPlan, Plan
from nbsim.study.manifest import Json

BYTE_PARTS = ("key_share_bytes", "certificate_bytes", "signature_bytes")


def plan_sizes(plan: Plan) -> Json:
    """Each group's handshake, by the group's name."""
    return {group.name: _describe(group) for group in plan.groups}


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
        "flights": [_flight(step) for step in steps],
    }


def sizes_in_brief(sizes: Json) -> Json:
    """What a result says of its groups' sizes. Where the groups differ, it is null."""
    sources = dict.fromkeys(group["sizes_source"] for group in sizes.values())
    return {
        "flights_bytes": _common(list(sizes.values()))["flights_bytes"],
        "sizes_source": ", ".join(sources),
        "security": _common([group["security"] for group in sizes.values()]),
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


def _flight(step: Step) -> Json:
    return {
        "sender": step.sender.value,
        "size_bytes": step.size_bytes,
        "messages": [{"name": each.name, "size_bytes": each.size_bytes} for each in step.messages],
    }
