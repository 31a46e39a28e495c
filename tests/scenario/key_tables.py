"""Rewrites the key tables of docs/reference/scenario.md: python -m tests.scenario.key_tables"""

import json
import re
from pathlib import Path

from pydantic_core import PydanticUndefined

from nbsim.config.fields import dotted_fields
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
    for key, field, shape in dotted_fields(ScenarioKeys):
        yield key, field, shape
        if shape.item and shape.item.section:
            yield from dotted_fields(shape.item.section, f"{key}[].")


def tables():
    cell = load_scenario().points()[0].cell.model_dump(mode="json")
    sections, introductions = {"": {}}, {}
    for key, field, shape in every_key():
        meaning = " ".join((field.description or "").split()).replace("|", r"\|")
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
    return "\n".join(lines) + "\n"


def current_page():
    return PAGE.read_text(encoding="utf-8").partition(MARK)[0] + MARK + tables()


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
