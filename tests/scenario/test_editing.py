import json
import re

from nbsim.config import yaml_text
from nbsim.config.fields import dotted_fields
from nbsim.device import fleet
from nbsim.device.settings import MAX_DEVICES
from nbsim.device.traffic import MAX_CONNECTIONS
from nbsim.scenario import layout
from nbsim.scenario.editing import json_schema, starter_scenario
from tests.scenario.key_tables import PAGE, current_page


def test_the_starter_loads_as_it_is_and_with_its_sections_switched_on(load):
    assert len(load(starter_scenario()).points()) == 2
    points = load(re.sub(r"(?m)^# (?=\w+: +#|  )", "", starter_scenario())).points()
    assert len(points) == 16
    assert (points[0].limits.deadline_s, points[0].groups[0].application.protocol) == (30, "mqtt")


def test_the_schema_has_every_key_with_its_help():
    schema = json.loads(json.dumps(json_schema()))
    for key, field, _ in dotted_fields(layout.ScenarioKeys):
        node = schema
        for step in key.split("."):
            node = node["properties"][step]
        assert node.get("description", "").split() == (field.description or "").split()
    group = schema["properties"]["devices"]["items"]["properties"]
    assert group["coverage"]["examples"] == ["CE0", "CE1", "CE2"]
    assert group["handshake"]["properties"]["signature"]["type"] == ["array", "string", "null"]


def test_the_manual_has_every_key():
    fix = "run: python -m tests.scenario.key_tables"
    assert PAGE.read_text(encoding="utf-8") == current_page(), fix


def test_the_manuals_examples_load(load):
    examples = re.findall(r"```yaml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    assert [len(load(text).points()) for text in examples] == [8, 2, 1]


def test_the_manual_states_the_real_limits():
    table = PAGE.read_text(encoding="utf-8").split("## Largest inputs\n")[1].split("## ")[0]
    assert [int(n.replace(",", "")) for n in re.findall(r"\| (\d[\d,]*)", table)] == [
        yaml_text.MAX_FILE_BYTES >> 20,
        yaml_text.MAX_DEPTH,
        yaml_text.MAX_VALUES,
        MAX_DEVICES,
        MAX_CONNECTIONS,
        fleet.MAX_FILE_BYTES >> 20,
        layout.MAX_GROUPS,
        layout.MAX_RUNS,
        layout.MAX_RUNS_IN_ALL,
        layout.MAX_POINTS,
    ]
