"""Keys that the scenario sets, and that do nothing without another key or on its radio."""

from collections.abc import Iterator, Sequence

from nbsim.config.settings import Settings
from nbsim.radio.technologies import DEFAULT_RADIO, RADIOS
from nbsim.scenario.point import Group, Point

# The keys of an `application.policy` are not here, since `advise` tries each policy with them.
_NEEDS = {
    "traffic.duration_s": "application.interval_s",
    "traffic.outage_s": "traffic.outage_at_s",
    "traffic.reconnect_spread_s": "traffic.outage_at_s",
    "devices.battery_wh": "application.interval_s",
    "devices.self_discharge_percent": "devices.battery_wh",
    "devices.retry_backoff_s": "devices.retries",
    "devices.edrx_cycle_s": "devices.sleep: edrx",
    "application.qos": "application.protocol: mqtt",
    "application.client_id": "application.protocol: mqtt",
    "application.username_bytes": "application.protocol: mqtt",
    "application.password_bytes": "application.protocol: mqtt",
    "application.request_header_bytes": "application.protocol: http",
    "application.response_header_bytes": "application.protocol: http",
    "application.range_bytes": "application.protocol: http",
    "application.jobs": "application.interval_s",
    "application.block_bytes": "application.protocol: coap",
}


def unused_notices(points: Sequence[Point]) -> Iterator[str]:
    """A case or a sweep may carry a key along, so one group of one point is use enough."""
    groups = [(point, group) for point in points for group in point.groups]
    for key, need in _NEEDS.items():
        setting = [each for each in groups if _is_set(key, *each)]
        if setting and not any(_is_met(need, *each) for each in setting):
            yield f"{key} has no effect without {need}."


def radio_notices(points: Sequence[Point]) -> Iterator[str]:
    """What each radio leaves out, and how far any but the default has been checked."""
    yield from dict.fromkeys(
        notice for point in points for group in point.groups for notice in group.notices
    )
    for name in dict.fromkeys(point.cell.technology for point in points if not point.link):
        if name != DEFAULT_RADIO.name:
            yield RADIOS[name].checked


def _is_set(key: str, point: Point, group: Group) -> bool:
    section, name = _section(key, point, group)
    if section is None or name not in section.model_fields_set:
        return False
    # The drain is counted back from the duration.
    marks_drain = key == "traffic.duration_s" and point.traffic.drain_s > 0
    return getattr(section, name) is not None and not marks_drain


def _is_met(need: str, point: Point, group: Group) -> bool:
    key, _, wanted = need.partition(": ")
    section, name = _section(key, point, group)
    if section is None:
        return False
    if key == "application.protocol":
        return wanted in _protocols(group)
    value = getattr(section, name)
    return bool(value == wanted if wanted else value != type(section).model_fields[name].default)


def _protocols(group: Group) -> set[str | None]:
    assert group.application
    own = "coap" if group.handshake.protocol.casefold() == "edhoc" else group.application.protocol
    return {own, *(job.protocol for job in group.application.jobs.values())}


def _section(key: str, point: Point, group: Group) -> tuple[Settings | None, str]:
    section, name = key.split(".")
    return point.traffic if section == "traffic" else getattr(group, section), name
