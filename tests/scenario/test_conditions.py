import pytest

import nbsim
from nbsim.device.settings import check_devices
from nbsim.scenario.scenario import axes_of
from nbsim.transport.settings import resolve_transport

SLEEP = "devices.model.power.psm_mw"
SCENARIO = {
    "sweep": {"handshake.key_exchange": ["X25519", "ML-KEM-512"]},
    "conditions": {"devices.rsrp_dbm": [-100, -120]},
}


def modules(scenario, overrides=None):
    points = nbsim.load_scenario(scenario, overrides).points()
    return [check_devices(group.devices) for point in points for group in point.groups]


def test_conditions_are_axes():
    as_sweep = {"sweep": SCENARIO["sweep"] | SCENARIO["conditions"]}
    assert nbsim.load_scenario(SCENARIO).points() == nbsim.load_scenario(as_sweep).points()


@pytest.mark.parametrize(
    ("overrides", "sections"),
    [
        ({"sweep": None}, ["conditions"]),
        ({"conditions": None}, ["sweep"]),
        ({"conditions.devices.rsrp_dbm": None}, ["sweep"]),
        ({"devices.coupling_loss_db": 140}, ["sweep"]),
        ({"conditions.devices.count": [1, 2]}, ["sweep", "conditions", "conditions"]),
        ({"conditions.handshake.key_exchange": ["X25519"]}, ["conditions", "conditions"]),
    ],
)
def test_an_override_reaches_one_section_alone(overrides, sections):
    assert [*axes_of(nbsim.load_scenario(SCENARIO, overrides)).values()] == sections


def test_a_key_is_a_choice_or_a_condition():
    with pytest.raises(nbsim.InputError, match="is in `sweep` and in `conditions`"):
        nbsim.load_scenario(SCENARIO | {"sweep": SCENARIO["conditions"]})


def test_a_value_of_a_model_file_is_an_axis_and_outlasts_the_choice_of_model():
    scenario = {"conditions": {SLEEP: [0.01, 0.05]}}
    assert nbsim.load_scenario(scenario).points()[1].parameters == {SLEEP: 0.05}
    [shipped] = modules({"devices": {"model": "bg96"}})
    edited = modules(scenario, {"devices.model": "bg96"})
    assert [each.power.psm_mw for each in edited] == [0.01, 0.05]
    assert edited[0].power.sending == shipped.power.sending


def test_an_edit_reaches_one_group_and_a_users_own_file(tmp_path):
    (tmp_path / "mine.yaml").write_text("based_on: bg96\nlingering_ms: 7\n")
    (path := tmp_path / "scenario.yaml").write_text(
        "devices: [{name: a, model: mine.yaml}, {name: b}]\n"
        "sweep: {devices.a.model.max_power_dbm: [14]}\n"
    )
    found = [(each.max_power_dbm, each.lingering_ms) for each in modules(path)]
    assert found == [(14, 7), (23, 0)]


def test_a_tcp_stack_is_edited_and_the_manifest_has_it():
    transport = {"device_stack": {"based_on": "lwip", "syn_retries": 2}}
    scenario = nbsim.load_scenario({"transport": transport})
    assert resolve_transport(scenario.points()[0].groups[0].transport).device_stack.syn_retries == 2
    assert "2" in [each.get("syn_retries") for each in scenario.resolved()["models"].values()]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{SLEEP}: [0.01, -1]", f"line 3: {SLEEP}: expected a number"),
        ("devices.model.power.psm: [1]", "line 3: devices.model.power.psm: .* psm_mw"),
        ("devices.processor.clock_mhz: [1]", "line 3: devices.processor: name one model"),
    ],
)
def test_a_wrong_edit_is_refused_with_its_line(tmp_path, line, message):
    (path := tmp_path / "scenario.yaml").write_text(f"runs: 1\nconditions:\n  {line}\n")
    with pytest.raises(nbsim.InputError, match=message):
        nbsim.load_scenario(path)
