"""Turns drafts into checked points. What the points of a sweep share is checked once."""

import os.path
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from nbsim.application.check import check_application
from nbsim.application.settings import ApplicationSettings
from nbsim.config.models import edited_model, find_model
from nbsim.config.settings import Settings, SettingsT, validate
from nbsim.config.yaml_text import Text, merged
from nbsim.core.errors import InputError
from nbsim.device.settings import MAX_DEVICES, DeviceSettings, ServerSettings, check_devices
from nbsim.device.traffic import TrafficSettings, check_traffic
from nbsim.handshake.build import check_handshake
from nbsim.handshake.settings import HandshakeSettings
from nbsim.handshake.support import load_end
from nbsim.radio.technologies import LinkSettings
from nbsim.scenario.cells import Cell, read_cell
from nbsim.scenario.draft import Draft, Values
from nbsim.scenario.fleets import Fleets
from nbsim.scenario.layout import MODEL_KEYS, SCENARIO, Replication
from nbsim.scenario.limits import LimitsSettings
from nbsim.scenario.places import locate
from nbsim.scenario.point import Group, Point
from nbsim.transport.settings import TransportSettings, resolve_transport

_TIMERS = (("handshake", "timer"), ("application", "timeout_s"))
_CHECKS: dict[type[Settings], Callable[[Any], object]] = {
    DeviceSettings: check_devices,
    TransportSettings: resolve_transport,
    ServerSettings: lambda server: (
        find_model("processors", server.processor, "server.processor"),
        server.endpoint and load_end("endpoints", server.endpoint),
    ),
}
"""Each refuses what the types alone cannot: unknown names, missing files, contradictions."""


class Composer:
    def __init__(self) -> None:
        self._sections: dict[Hashable, Any] = {}
        self._cells: dict[Hashable, Cell] = {}
        self._devices: dict[Hashable, tuple[Values, list[str]]] = {}
        self._fleets = Fleets()
        self._check_handshake = cache(check_handshake)

    def points(self, parameters: dict[str, Any], draft: Draft) -> Iterator[Point]:
        """One, or one for each cell of a fleet."""
        try:
            for point in self._fleets.by_cell(self._point(parameters, draft)):
                _check_size(point)
                yield point
        except InputError as error:
            raise locate(error, draft.sections()) from None

    def _point(self, parameters: dict[str, Any], draft: Draft) -> Point:
        cell = self._cell(draft.shared.get("cell", {}))
        link, defaults = None, cell.defaults
        if draft.shared.get("link") is not None:
            link, defaults = self._section(LinkSettings, "link", draft.shared), {}
        groups = tuple(self._group(*each, None if link else cell) for each in draft.groups.items())
        own = {key: value for key, value in draft.shared.items() if key in Replication.model_fields}
        replication = self._section(Replication, "", {"": own})
        return Point(
            parameters=parameters,
            seed=replication.seed,
            runs=replication.runs,
            sizes=replication.sizes,
            cell=cell.settings,
            link=link,
            groups=groups,
            server=self._section(
                ServerSettings,
                "server",
                merged(defaults, _with_model_names(draft.shared, defaults)),
            ),
            traffic=self._section(TrafficSettings, "traffic", draft.shared),
            limits=self._section(LimitsSettings, "limits", draft.shared),
        )

    def _group(self, name: str, written: Values, cell: Cell | None) -> Group:
        has_application = bool(written.get("application"))
        defaults = cell.defaults if cell else {}
        try:
            own = _with_model_names(written, defaults)
            own, notices = self._fitted(cell, own) if cell else (own, [])
            defaults = _for_own_timers(defaults, own)
            values = merged(defaults | {"handshake": {}}, own)
            group = Group(
                name=str(name),
                devices=self._section(DeviceSettings, "devices", values),
                handshake=self._section(HandshakeSettings, "handshake", values),
                transport=self._section(TransportSettings, "transport", values),
                application=self._section(ApplicationSettings, "application", values)
                if has_application
                else None,
                notices=tuple(notices),
            )
            group = _with_default_protocol(group)
            transport = self._check_handshake(group.handshake)
            if defaults.get("handshake") and transport in ("udp", "coap"):
                timed = self._section(HandshakeSettings, "handshake", merged(defaults, own))
                group = _with_default_protocol(replace(group, handshake=timed))
            if group.application:
                check_application(group.application, group.handshake.protocol, transport)
        except InputError as error:
            raise locate(error, [merged(defaults, written)]) from None
        return group

    def _section(self, kind: type[SettingsT], name: str, values: Values) -> SettingsT:
        key = kind, _fingerprint(values.get(name))
        if key not in self._sections:
            self._sections[key] = validate(kind, values.get(name), name)
            if kind in _CHECKS:
                _CHECKS[kind](self._sections[key])
            _require_files(self._sections[key], name)
        settings: SettingsT = self._sections[key]
        return settings

    def _cell(self, own: Values) -> Cell:
        key = _fingerprint(own)
        if key not in self._cells:
            self._cells[key] = read_cell(own)
        return self._cells[key]

    def _fitted(self, cell: Cell, own: Values) -> tuple[Values, list[str]]:
        key = id(cell), _fingerprint(own.get("devices"))
        if key not in self._devices:
            self._devices[key] = cell.fitted(own.get("devices") or {})
        devices, notices = self._devices[key]
        return own | {"devices": devices}, notices


def _with_model_names(own: Values, defaults: Values) -> Values:
    """With each edited model as one name, which is what the settings take."""
    values = dict(own)
    for section, keys in MODEL_KEYS.items():
        for key in keys:
            if isinstance(edits := (values.get(section) or {}).get(key), dict):
                owner = SCENARIO.at([section]).section
                assert owner is not None
                usual = (defaults.get(section) or {}).get(key) or owner.model_fields[key].default
                edits = dict(edits)
                if not isinstance(name := edits.pop("based_on", None) or usual, str):
                    problem = "name one model here, so that its values can be changed."
                    raise InputError(problem, [f"{section}.{key}"])
                values[section] = values[section] | {key: Text(edited_model(name, edits))}
    return values


def _for_own_timers(defaults: Values, own: Values) -> Values:
    """A timer that the user sets is the firmware's, and knows nothing of the link."""
    if any(key in (own.get(section) or {}) for section, key in _TIMERS):
        transport = dict(defaults.get("transport") or {})
        transport.pop("timers_wait_for_link", None)
        return defaults | {"transport": transport}
    return defaults


def _with_default_protocol(group: Group) -> Group:
    """TLS cannot carry an application that runs over UDP."""
    protocol = group.application and group.application.protocol
    if protocol not in ("udp", "coap") or "protocol" in group.handshake.model_fields_set:
        return group
    return replace(group, handshake=group.handshake.model_copy(update={"protocol": "dtls1.3"}))


def _check_size(point: Point) -> None:
    if sum(group.devices.count for group in point.groups) > MAX_DEVICES:
        problem = f"the groups together have more devices than the limit of {MAX_DEVICES:,}."
        raise InputError(problem, ["devices.count"])
    check_traffic(point.traffic, [group.devices for group in point.groups])


def _require_files(settings: Settings, section: str) -> None:
    for key, value in settings:
        if isinstance(value, Path) and not os.path.isfile(value):  # noqa: PTH113 (never raises)
            raise InputError(f"there is no file {value}.", [f"{section}.{key}"])


def _fingerprint(value: Any) -> Hashable:
    if isinstance(value, dict):
        return frozenset((key, _fingerprint(inner)) for key, inner in value.items())
    if isinstance(value, list):
        return tuple(map(_fingerprint, value))
    # The same relative path means another file if it was written somewhere else.
    return (str(value), value.place.origin) if isinstance(value, Text) else None
