"""Units as data sheets give them. The end of a key's name is the unit that its value is kept in."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from nbsim.config.yaml_text import Text, number_in, place_of

VOLTAGE = "voltage_v"
"""The key that turns the currents and charges of its section into power and energy."""

_MILLI, _MICRO, _DAY = Fraction(1, 1000), Fraction(1, 10**6), 86_400
# A name is in lower case, unless its case tells bits from bytes.
_QUANTITIES: tuple[dict[str, Any], ...] = (
    {"us": _MICRO, "ms": _MILLI, "s sec second seconds": 1, "min minute minutes": 60}
    | {"h hr hour hours": 3600, "d day days": _DAY, "week weeks": 7 * _DAY}
    | {"month months": 1461 * _DAY // 48, "y year years": 1461 * _DAY // 4},
    {"B byte bytes": 1, "kB": 10**3, "MB": 10**6, "GB": 10**9}
    | {"KiB kib": 2**10, "MiB mib": 2**20, "GiB gib": 2**30},
    {"bps bit/s": _MILLI, "kbps Kbps kbit/s": 1, "Mbps mbps mbit/s": 1000},
    {"hz": 1, "khz": 10**3, "mhz": 10**6, "ghz": 10**9},
    {"w a": 1, "mw ma": _MILLI, "uw ua": _MICRO, "nw na": _MICRO * _MILLI},
    {"j c": 1, "mj mc": _MILLI, "uj uc": _MICRO, "kj": 1000}
    | {"wh ah": 3600, "mwh mah": 3600 * _MILLI, "uwh uah": 3600 * _MICRO},
    {"v": 1, "mv": _MILLI},
    {"m": 1, "km": 1000},
    {"kmh km/h": 1, "m/s": 3600 * _MILLI},
    {"share loss target cycle": 100, "% percent": 1},
    {"db dbi": 1},
    {"dbm": 1},
)
_UNITS = {
    name: (index, size)
    for index, sizes in enumerate(_QUANTITIES)
    for names, size in sizes.items()
    for name in names.split()
}
_NEED_VOLTAGE = ("a", "ma", "ua", "na", "c", "mc", "uc", "ah", "mah", "uah")
_WITH_UNIT = re.compile(r"([^a-z% ]+(?:e[-+]?\d+)?) ?([a-z%/]+)(?: ?(?:at|@) ?(\S+?) ?v)?", re.I)
_THOUSANDS_POINT = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def split_unit(key: str) -> tuple[str, str]:
    """`interval` and `s`. Without a unit, the key and nothing."""
    stem, _, unit = key.rpartition("_")
    is_unit = _unit(unit) in _UNITS or unit.lower() in ("kb", "mb")
    return (stem, unit) if is_unit and (stem or unit == "loss") else (key, "")


def quantity_in(text: str, key: str, is_whole: bool = False) -> int | float | None:
    """The number that `text` stands for, in the unit of `key`. A ValueError asks what was meant."""
    digits, unit, volts = _parts(text)
    number, wanted = number_in(digits), split_unit(key)[1]
    if number is None or (unit and not _converts(unit, wanted)):
        return None
    if (is_whole or unit == "mah") and _THOUSANDS_POINT.fullmatch(digits):
        raise ValueError(f"{digits} could mean {number:g} or {digits.replace('.', '')}. Write one")
    if not unit:
        return number
    if unit not in _UNITS:
        prefix = unit[0].upper().replace("K", "k")
        either = f"{digits} {prefix}B (by 1000) or {digits} {prefix.upper()}iB (by 1024)"
        raise ValueError(f"{text} could mean {either}. Write one")
    exact = Fraction(str(number)) * _UNITS[unit][1] / _UNITS[wanted][1]
    if unit in _NEED_VOLTAGE:
        if not volts:
            raise ValueError(f"{text} needs a voltage. Add one to its section: `{VOLTAGE}: 3.6`")
        if (voltage := number_in(volts) or 0) <= 0:
            return None
        exact *= Fraction(str(voltage))
    if abs(exact) > 10**100:
        return None
    return int(exact) if exact.denominator == 1 else float(exact)


def respelled(key: str, value: Any, known: Iterable[str]) -> tuple[str, Any]:
    """A key in another unit, `interval_h: 6`, as the `known` one: `interval_s: 6 h`."""
    stem, unit = split_unit(key)
    for name in known if unit and key not in known else ():
        if split_unit(name)[0] == stem and _converts(_unit(unit), split_unit(name)[1]):
            return Text(name, place_of(key)), _with_unit(value, unit)
    return key, value


def at_voltage(text: str, voltage: Any) -> str:
    """A current or a charge with its section's voltage, unless it has its own."""
    _, unit, volts = _parts(text)
    if unit not in _NEED_VOLTAGE or volts or not isinstance(voltage, str):
        return text
    volts = str(quantity_in(voltage, VOLTAGE) or 1)  # a wrong one gets its own message
    return Text(f"{text} at {volts} V", place_of(text))


def _with_unit(value: Any, unit: str) -> Any:
    if isinstance(value, list):
        return [_with_unit(item, unit) for item in value]
    if isinstance(value, dict):
        return {key: _with_unit(inner, unit) for key, inner in value.items()}
    is_bare = isinstance(value, str) and number_in(value) is not None
    return Text(f"{value} {unit}", place_of(value)) if is_bare else value


def _parts(text: str) -> tuple[str, str, str]:
    """The number, the unit and the voltage, as in `2600 mAh at 3.6 V`."""
    plain = unicodedata.normalize("NFKC", text).replace("\N{GREEK SMALL LETTER MU}", "u").strip()
    found = number_in(text) is None and _WITH_UNIT.fullmatch(plain[:200])
    return (found[1], _unit(found[2]), found[3] or "") if found else (text, "", "")


def _unit(written: str) -> str:
    is_cased = written in _UNITS or re.fullmatch("[kKMG]?Bps", written)
    return written if is_cased else written.lower()


def _converts(unit: str, wanted: str) -> bool:
    """Also for the likes of 64k and 64 KB, to ask which is meant."""
    if wanted == "bytes" and re.fullmatch("[kmg]b?", unit):
        return True
    return unit in _UNITS and wanted in _UNITS and _UNITS[unit][0] == _UNITS[wanted][0]
