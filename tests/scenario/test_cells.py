import pytest

from nbsim import InputError
from nbsim.config.fields import Shape, field_shape
from nbsim.config.settings import Settings
from nbsim.scenario.unused import radio_notices


def test_a_model_gives_its_timer_to_handshakes_over_udp_alone(load, tmp_path):
    (tmp_path / "slow.yaml").write_text("defaults: {handshake: {timer: {first_s: 9, resends: 2}}}")

    def timer(text):
        return load(f"cell.model: slow.yaml\n{text}").points()[0].groups[0].handshake.timer

    assert timer("") is None
    assert timer("handshake.protocol: edhoc").first_s == 9
    assert timer("application.protocol: coap").first_s == 9
    own = timer("handshake: {protocol: dtls1.2, timer.first_s: 3}")
    assert (own.first_s, own.resends) == (3, 2)


def test_a_model_names_a_technology_that_exists(load, tmp_path):
    (tmp_path / "mine.yaml").write_text("description: mine\ntechnology: NB-IoT")
    assert load("cell.model: mine.yaml").points()[0].cell.technology == "nb-iot"
    (tmp_path / "mine.yaml").write_text("description: mine\ntechnology: nbiot")
    with pytest.raises(InputError, match=r"mine.yaml, line 2: .*Did you mean nb-iot"):
        load("cell.model: mine.yaml")


def test_a_module_without_the_radio_gives_way_and_is_named(load, tmp_path):
    (tmp_path / "module.yaml").write_text("technologies: [sigfox]")
    points = load("devices.model: module.yaml").points()
    assert points[0].groups[0].devices.model == "nrf9160"
    assert list(radio_notices(points)) == [
        "devices.model: module.yaml has no NB-IoT radio, so nrf9160 is used."
    ]


def test_a_union_of_sections_has_the_keys_of_each_at_any_depth():
    class Left(Settings):
        left: int

    class Right(Settings):
        right: int

    class One(Settings):
        inner: Left

    class Other(Settings):
        inner: Right | None
        more: bool

    class Whole(Settings):
        either: One | Other

    shape = field_shape(Whole, "either")
    for path in (["inner", "left"], ["inner", "right"], ["more"]):
        assert shape.at(path) != Shape()
