"""Help with writing a scenario: a commented one to start from, and a schema for editors."""

from pathlib import Path
from typing import Any

from nbsim.config.fields import Shape, field_shape, help_texts
from nbsim.core.errors import InputError, Place, shortened, suggest
from nbsim.scenario.layout import GROUP, SCENARIO
from nbsim.scenario.scenario import shipped_scenarios

_JSON_TYPES = {int: "number", float: "number", bool: "boolean", str: "string", Path: "string"}


def starter_scenario() -> str:
    """The text that `nbsim init` writes."""
    return Path(__file__).with_name("starter.yaml").read_text(encoding="utf-8")


def shipped_scenario(name: str) -> tuple[str, list[Path]]:
    """Its text, and the files beside it that it names."""
    shipped = shipped_scenarios()
    if not (path := shipped.get(name.casefold().removesuffix(".yaml"))):
        problem = f"no shipped scenario is named {shortened(name)}. {suggest(name, shipped)}"
        raise InputError(problem, place=Place("--from"))
    text = path.read_text(encoding="utf-8")
    others = (each for each in path.parent.iterdir() if each.suffix != ".yaml")
    return text, [each for each in others if each.name in text]


def json_schema() -> dict[str, Any]:
    """Keys, choices and help for an editor to complete. The loader has the last word on values."""
    schema = _schema(SCENARIO)
    keys, group = schema["properties"], _schema(GROUP)
    keys["devices"] |= group | {"type": ["object", "array", "null"], "items": group}
    keys["cases"] |= {"type": ["object", "null"], "additionalProperties": {"$ref": "#"}}
    keys["sweep"] |= {"type": ["object", "null"]}
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "nbsim scenario"}
    return heading | schema


def _schema(shape: Shape) -> dict[str, Any]:
    """Looser than pydantic's own schema, since models fill in keys and letter case is free."""
    types = {
        _JSON_TYPES[kind]
        for kind in (*shape.types, *map(type, shape.choices))
        if kind in _JSON_TYPES
    }
    schema: dict[str, Any] = {}
    if shape.item:
        schema["items"] = _schema(shape.item)
        types |= {"array", *schema["items"]["type"]}
    if shape.section or shape.entry:
        types.add("object")
    if shape.section:
        texts = help_texts(shape.section)
        schema["properties"] = {
            name: _schema(field_shape(shape.section, name))
            | ({"description": texts[name]} if texts[name] else {})
            for name in shape.section.model_fields
        }
        schema |= {"patternProperties": {r"\.": {}}, "additionalProperties": False}
    if shape.choices:
        schema["examples"] = list(shape.choices)
    if any(isinstance(choice, str) and choice[0].isdigit() for choice in shape.choices):
        types.add("number")
    return {"type": [*sorted(types - {"null"}), "null"], **schema}
