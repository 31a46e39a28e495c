"""Everything that decides a scenario's results, as plain values for the manifest and its hash."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from nbsim.config.models import is_edited, is_path, model_values, shipped_models
from nbsim.config.settings import Settings
from nbsim.core.errors import InputError, Place
from nbsim.core.steps import Side
from nbsim.device.settings import DeviceSettings, ServerSettings, check_devices
from nbsim.handshake.settings import HandshakeSettings
from nbsim.radio.technologies import scripts_in
from nbsim.scenario.layout import GROUP_SECTIONS
from nbsim.scenario.point import Point
from nbsim.transport.settings import TransportSettings


def resolve(points: Sequence[Point]) -> dict[str, Any]:
    """The settings of each point, the model files that they name, and digests of other files."""
    dumps: dict[Settings, Any] = {}

    def dump(settings: Settings | None) -> Any:
        if settings is not None and settings not in dumps:
            dumps[settings] = settings.model_dump(mode="json")
        return settings and dumps[settings]

    plain = [_plain(point, dump) for point in points]
    models = sorted({model for settings in dumps for model in _models(settings)})
    files = {value for settings in dumps for _, value in settings if isinstance(value, Path)}
    files |= {Path(script) for point in points for script in scripts_in(point.cell)}
    return {
        "points": plain,
        "models": {
            f"{kind}/{name}": json.loads(json.dumps(model_values(kind, name, kind)))
            for kind, name in models
            if is_path(name) or is_edited(name) or name.casefold() in shipped_models(kind)
        },
        "files_sha256": {str(path): _digest(path) for path in sorted(files)},
    }


def _plain(point: Point, dump: Callable[[Settings | None], Any]) -> dict[str, Any]:
    """The point in the form of a scenario file, with its `parameters`."""
    groups = [
        {
            "name": group.name,
            **dump(group.devices),
            **{section: dump(getattr(group, section)) for section in GROUP_SECTIONS},
        }
        for group in point.groups
    ]
    values = {field.name: getattr(point, field.name) for field in fields(point)}
    del values["groups"]
    return {
        name: dump(value) if isinstance(value, Settings) else value
        for name, value in values.items()
    } | {"devices": groups}


def _models(settings: Settings) -> list[tuple[str, str]]:
    """The kind and name of each model that the settings name. A cell's is already in them."""
    match settings:
        case HandshakeSettings():
            names = [settings.key_exchange, settings.hello_retry_from]
            names += [*(settings.signature or ()), *(settings.client_signature or ())]
            algorithms = [("algorithms", name) for name in names if name]
            stacks = [("stacks", settings.stack_of(side)) for side in Side]
            return [*stacks, ("handshakes", settings.protocol), *algorithms]
        case TransportSettings():
            return [("tcp", settings.device_stack), ("tcp", settings.server_stack)]
        case DeviceSettings():
            return [("devices", settings.model), ("processors", check_devices(settings).processor)]
        case ServerSettings():
            return [("processors", settings.processor), ("endpoints", settings.endpoint or "")]
    return []


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}.", place=Place(path)) from None
