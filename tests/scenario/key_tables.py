"""Rewrites the key tables of docs/reference/scenario.md: python -m tests.scenario.key_tables"""

import json
import re
from pathlib import Path

from pydantic_core import PydanticUndefined

from nbsim.config.fields import dotted_fields
from nbsim.radio.technologies import DEFAULT_RADIO, RADIOS
from nbsim.scenario.layout import ScenarioKeys
from nbsim.scenario.scenario import load_scenario

PAGE = Path(__file__).parents[2] / "docs/reference/scenario.md"
MARK = "<!-- The rest is written by: python -m tests.scenario.key_tables -->\n"
HEADER = ["| Key | Default | Allowed | Meaning |", "|---|---|---|---|"]


def default_of(key, field, cell):
    """The cell's defaults are those of its model file."""
    if key.startswith("cell."):
        value = cell
        for step in key.split(".")[1:]:
            value = value.get(step) if isinstance(value, dict) else None
    else:
        value = field.get_default(call_default_factory=True)
    if value is PydanticUndefined:
        return "required"
    if value is None or value in ("", (), {}):
        return ""
    text = value if isinstance(value, str) else json.dumps(value)
    return f"`{text.removesuffix('.0') if isinstance(value, float) else text}`"


def every_key():
    """The cell's are those of the default radio."""
    for key, field, shape in dotted_fields(ScenarioKeys):
        if not key.startswith("cell."):
            yield key, field, shape
        if key == "cell":
            yield from dotted_fields(DEFAULT_RADIO.settings, "cell.")
        if shape.item and shape.item.section and not key.startswith("cell."):
            yield from dotted_fields(shape.item.section, f"{key}[].")


def meaning_of(field):
    return " ".join((field.description or "").split()).replace("|", r"\|")


def radio_tables():
    """The keys of each other radio, but for those that it inherits with the default one."""
    usual = {key: field.description for key, field, _ in dotted_fields(DEFAULT_RADIO.settings)}
    for radio in RADIOS.values():
        cell = load_scenario({"cell.model": radio.base_model}).points()[0].cell
        rows, shared = [], []
        for key, field, shape in dotted_fields(radio.settings):
            default = default_of(f"cell.{key}", field, cell.model_dump(mode="json"))
            if usual.get(key, "") != field.description:
                default = "" if shape.section else default
                rows.append(f"| `{key}` | {default} | {shape.words} | {meaning_of(field)} |")
            elif "." not in key:
                shared.append(f"`{key}`")
        if radio is not DEFAULT_RADIO:
            introduction = f"Defaults: `{radio.base_model}`. As above: {', '.join(shared)}."
            yield from ["", f"### `cell` on {radio.title}", "", introduction, "", *HEADER, *rows]


def tables():
    cell = load_scenario().points()[0].cell.model_dump(mode="json")
    sections, introductions = {"": {}}, {}
    for key, field, shape in every_key():
        meaning = meaning_of(field)
        section, _, inner = key.partition(".")
        if shape.section and not inner:
            sections[section], introductions[section] = {}, meaning
            continue
        # The three coverage levels share their rows.
        name = re.sub(r"\bCE\d\b", "LEVEL", inner or key)
        allowed = "a section" if object in shape.types else shape.words
        row = sections[section if inner else ""].setdefault(name, ([], allowed, meaning))
        row[0].extend([] if shape.section else [default_of(key, field, cell)])
    lines = []
    for section, rows in sections.items():
        title = [f"### `{section}`", "", introductions[section]] if section else ["### Top level"]
        lines += ["", *title, "", *HEADER]
        for name, (defaults, allowed, meaning) in rows.items():
            if meaning or defaults:
                lines.append(f"| `{name}` | {' / '.join(defaults)} | {allowed} | {meaning} |")
        if section == "cell":
            lines += radio_tables()
    return "\n".join(lines) + "\n"


def current_page():
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + tables()


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
