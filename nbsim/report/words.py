"""How numbers, measures and points are written, the same in every table and figure."""

import json
import math
import re
from collections.abc import Iterable
from typing import Any

from nbsim.study.manifest import Json

NOTHING = "-"
ABSOLUTE_PATH = re.compile(r"(?<![^\s(])(/|[A-Za-z]:\\)\S+[/\\]")

_FOLDERS = re.compile(r"^(/|[A-Za-z]:\\)[^{]*[/\\](?=[^/\\]+\.\w+( with |$))")
_UNITS = {
    "s": "s",
    "ms": "ms",
    "j": "J",
    "wh": "Wh",
    "db": "dB",
    "dbm": "dBm",
    "mhz": "MHz",
    "kbps": "kbit/s",
    "bytes": "bytes",
    "years": "years",
    "count": "devices",
}
_MEASURES = {
    "handshake_s": "handshake time",
    "ready_s": "time until data may be sent",
    "accept_s": "time seen by the server",
    "exchange_s": "time to the last message",
    "delivery_s": "time to delivery",
    "connected_s": "time to release",
    "client_s": "time to the client's exit",
    "access_s": "time in random access",
    "queue_s": "time in the idle queue",
    "battery_years": "battery life",
    "monthly_bytes": "data a month",
}
_TIMES = ((86_400, "days"), (3600, "hours"), (60, "minutes"), (1, "s"))
STATISTICS = {
    "mean": "Mean",
    "p50": "Median",
    "p95": "95th percentile of",
    "p99": "99th percentile of",
    "max": "Largest",
}
_SOURCES = {
    "live": "live, from keys and certificates generated for this scenario",
    "recorded": "recorded, from an earlier live run or a specification",
    "measured": "measured, from your own certificates or capture",
    "typed": "typed in the scenario",
}


LIMIT_WORDS = {
    "deadline_s": "the deadline",
    "battery_years": "the battery life",
    "monthly_bytes": "the data plan",
    "record_buffer_bytes": "the record buffer",
    "message_buffer_bytes": "the message buffer",
    "flight_buffer_bytes": "the flight buffer",
    "ram_bytes": "the RAM",
    "code_bytes": "the flash",
    "nist_level": "the NIST level",
    "forward_secrecy": "forward secrecy",
    "quantum_safe": "quantum safety",
    "support": "an end's support",
}


def printable(text: str) -> str:
    """Users' text without the control characters that a terminal or an SVG file would act on."""
    return "".join(each if each.isprintable() or each == "\n" else " " for each in text)


def number(value: float | None) -> str:
    """Three significant digits, or the whole number; never an exponent."""
    if value is None:
        return NOTHING
    if isinstance(value, int) or abs(value) < 5e-5:
        return f"{round(value):,}"
    decimals = 2 - math.floor(math.log10(abs(float(f"{value:.3g}"))))
    return f"{value:,.{min(max(decimals, 0), 4)}f}"


def duration(time_s: float) -> str:
    size_s, name = next(each for each in _TIMES if time_s >= 2 * each[0] or each[1] == "s")
    return f"{time_s / size_s:.3g} {name}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def unit(key: str) -> str | None:
    """The unit that a key's name ends in."""
    return _UNITS.get(re.split(r"[._]", key)[-1])


def measure_name(measure: str) -> str:
    stem = measure.rpartition("_")[0] if unit(measure) not in (None, "bytes") else measure
    return _MEASURES.get(measure, stem.replace("_", " "))


def as_typed(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(as_typed, value))}]"
    if isinstance(value, str):
        return _FOLDERS.sub("", value)  # a page is handed on, and a path may name its author
    return json.dumps(value, ensure_ascii=False)


def short_key(key: str) -> str:
    """A swept key without its section."""
    return "devices" if key == "devices.count" else key.partition(".")[2] or key


def label(parameters: Json) -> str:
    """A point in a few words, such as `falcon, 20 devices`."""
    return ", ".join(_setting(key, value) for key, value in parameters.items())


def without(parameters: Json, key: str) -> Json:
    return {name: value for name, value in parameters.items() if name != key}


def sizes_sentence(sources: Iterable[str]) -> str:
    names = dict.fromkeys(sources)
    return f"Sizes: {'; '.join(_SOURCES.get(name, name) for name in names)}."


def _setting(key: str, value: Any) -> str:
    if key == "devices.count" and isinstance(value, int):
        return counted(value, "device")
    if key == "case":
        return as_typed(value)
    return f"{short_key(key)} {as_typed(value)}"
