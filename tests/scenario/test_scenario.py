import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

from nbsim.config.models import find_model
from nbsim.core.errors import InputError, Place
from nbsim.scenario import compose
from nbsim.scenario.scenario import load_scenario, shipped_scenarios

GROUPS = """
handshake: {tickets: 1, alpn: [mqtt]}
application: {request_bytes: 7}
devices:
  - {name: meters, count: 40, handshake: {tickets: 2}, application: null}
  - {name: tls1.3, count: 5, transport.mss_bytes: 100}
"""


def groups(scenario):
    [point] = scenario.points()
    return point.groups


def test_the_defaults():
    [point] = load_scenario().points()
    [group] = point.groups
    assert (point.parameters, point.link, point.sizes) == ({}, None, "auto")
    assert (point.cell.max_connected, point.cell.deployment) == (12, "standalone")
    assert (group.name, group.devices.release, group.application) == ("", "rai", None)
    assert point.limits.deadline_s is None


@pytest.mark.parametrize("empty", ["", "{}", "null"])
def test_empty_sections_change_nothing(load, empty):
    names = ["cell", "devices", "handshake", "application", "limits", "report", "cases", "sweep"]
    scenario = load("".join(f"{name}: {empty}\n" for name in names))
    assert scenario.points() == load_scenario().points()


def test_name_and_description(load):
    assert (load("").name, load("").description) == ("what-if", "")
    scenario = load("name: 010\ndescription: >\n  Two\n  lines\n", "name=2024")
    assert (scenario.name, scenario.description) == ("2024", "Two lines")


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_shipped_scenario_loads_by_name_despite_a_folder_of_it(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(name).mkdir()
    assert load_scenario(name).points() == load_scenario(shipped_scenarios()[name]).points()


def test_python_values_are_read_like_a_file(load):
    values = {"seed": np.int64(3), "handshake": {"alpn": ("a",), "single_group": True}}
    scenario = load_scenario(values, {"sweep.devices.count": np.arange(1, 3)})
    text = "seed: 3\nhandshake: {alpn: a, single_group: on}\nsweep: {devices.count: [1, 2]}"
    assert scenario.points() == load(text).points()


def test_groups_override_sections_key_by_key(load):
    meters, others = groups(load(GROUPS))
    assert (meters.name, meters.handshake.tickets, meters.handshake.alpn) == (
        "meters",
        2,
        ("mqtt",),
    )
    assert (others.name, others.handshake.tickets, others.transport.mss_bytes) == ("tls1.3", 1, 100)
    assert (meters.application, others.application.request_bytes) == (None, 7)


@pytest.mark.parametrize(
    ("flag", "expected"),
    [
        ("devices.meters.count=3", [(3, 2), (5, 1)]),
        ("devices.tls1.3.handshake.tickets=0", [(40, 2), (5, 0)]),
        ("devices.count=3", [(3, 2), (3, 1)]),
        ("handshake.tickets=0", [(40, 0), (5, 0)]),
        ("devices={meters: {count: 1}, count: 2}", [(1, 2), (2, 1)]),
        ("devices=[{name: new}]", [(1, 1)]),
    ],
)
def test_a_key_reaches_one_group_or_all(load, flag, expected):
    found = groups(load(GROUPS, flag))
    assert [(group.devices.count, group.handshake.tickets) for group in found] == expected


def test_one_group_may_have_a_name(load):
    [group] = groups(load("devices: {name: count, count: 4}", "devices.count.count=6"))
    assert (group.name, group.devices.count) == ("count", 6)


def test_each_place_wins_over_the_one_before(load):
    lines = [
        "cell.model: lena-nb",
        "transport.mss_bytes: 601",
        "devices: [{name: a, transport: {mss_bytes: 602}}]",
        "cases: {one: {transport: {mss_bytes: 603}}}",
        "sweep: {transport.mss_bytes: 604}",
    ]
    scenarios = [load("\n".join(reversed(lines[: n + 1]))) for n in range(len(lines))]
    scenarios.append(scenarios[-1].with_overrides({"transport.mss_bytes": 605}))
    assert [groups(each)[0].transport.mss_bytes for each in scenarios] == list(range(600, 606))


def test_a_later_key_drops_its_alternative(load):
    [group] = groups(load("devices: {rsrp_dbm: -100}", "devices.coupling_loss_db=150"))
    assert (group.devices.rsrp_dbm, group.devices.coupling_loss_db) == (None, 150)
    [group] = groups(load("handshake.chain: gone.pem\ncases: {a: {handshake.signature: Ed25519}}"))
    assert group.handshake.chain is None


def test_a_cell_file_lies_over_the_standard_and_beside_its_scenario(load, tmp_path):
    (tmp_path / "mine.yaml").write_text("carriers: 2\ndefaults: {devices: {count: 9}}")
    text = "cell: {model: mine.yaml, levels.CE1.ack_repetitions: 2}"
    [point] = load(text).points()
    assert (point.cell.carriers, point.cell.max_connected) == (2, 12)
    assert (point.cell.levels.CE1.ack_repetitions, point.groups[0].devices.count) == (2, 9)
    [point] = load(text, "link={}").points()
    assert (point.link.loss, point.groups[0].devices.count) == (0, 1)


def test_a_path_in_a_flag_starts_from_the_current_folder(load, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    Path("mine.yaml").write_text("carriers: 3")
    assert load("", "cell.model=mine.yaml").points()[0].cell.carriers == 3


def test_a_section_that_points_share_is_checked_once(load, monkeypatch):
    checked = []
    monkeypatch.setitem(compose._CHECKS, compose.TransportSettings, checked.append)
    load("sweep: {devices.count: [1, 2, 3], transport.mss_bytes: [100, 200]}")
    assert [settings.mss_bytes for settings in checked] == [100, 200]


def test_points_hold_no_trace_of_the_file(load):
    scenario = load(GROUPS + "cases: {a: {}}\nsweep: {cell.model: [standard]}")
    assert b"yaml_text" not in pickle.dumps([scenario.points(), scenario.name, scenario.report])


def test_resolved_points_load_again(load):
    scenario = load(GROUPS + "cell.model: lena-nb\nlimits: {deadline_s: 9}")
    [values] = json.loads(json.dumps(scenario.resolved()))["points"]
    assert values.pop("parameters") == {}
    assert load_scenario(values).points() == scenario.points()


def test_resolved_follows_the_meaning_and_the_model_files(load, tmp_path):
    def resolved(text, retries=3):
        (tmp_path / "tcp.yaml").write_text(f"syn_retries: {retries}")
        return json.dumps(load(f"transport.device_stack: tcp.yaml\n{text}").resolved())

    assert resolved("devices: {count: 010, start_spread_s: 0}") == resolved("devices.count: 1e1")
    assert resolved("") != resolved("", retries=4)


def test_resolved_holds_the_users_algorithm_file_and_a_digest_of_a_capture(load, tmp_path):
    shutil.copy(find_model("algorithms", "lightsaber", ""), tmp_path / "kem.yaml")
    (tmp_path / "a.pcap").write_bytes(b"abc")
    cases = "cases: {a: {handshake.key_exchange: kem.yaml}, b: {handshake.capture: a.pcap}}"
    resolved = load(cases).resolved()
    assert f"algorithms/{tmp_path / 'kem.yaml'}" in resolved["models"]
    assert resolved["files_sha256"][str(tmp_path / "a.pcap")].startswith("ba7816bf")


@pytest.mark.parametrize(
    ("error", "line", "problem"),
    [
        (InputError("too slow.", ["link.loss", "devices.count"]), 2, "too slow."),
        (InputError("dev-2 is taken.", ["application.client_id"]), 6, "dev-2 is taken."),
        (InputError("broken.", ["devices.count"], Place(Path("a.pem"))), 2, "a.pem: broken."),
        (InputError("wrong.", ["devices.count"], Place(Path("model.yaml"), 9)), 9, "wrong."),
    ],
)
def test_a_later_error_gets_its_line(load, error, line, problem):
    text = "devices:\n  count: 3\nsweep:\n  application.client_id:\n  - dev-1\n  - dev-2"
    located = load(text).locate(error)
    assert (located.place.line, located.problem, located.keys) == (line, problem, error.keys)
