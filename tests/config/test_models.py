import pytest

from nbsim.config.models import find_model, load_model, model_values
from nbsim.config.settings import Settings
from nbsim.core.errors import InputError


class Part(Settings):
    size_bytes: int


def test_shipped_names_answer_to_any_case():
    assert find_model("cells", "LENA-NB", "cell.model").name == "lena-nb.yaml"


@pytest.mark.parametrize(
    ("name", "words"),
    [("lena", "Did you mean lena-nb?"), ("mine.yaml", "no file"), ("x" * 999 + ".yml", "no file")],
)
def test_an_unknown_model_blames_its_key(name, words):
    with pytest.raises(InputError, match=words) as caught:
        find_model("cells", name, "cell.model")
    assert caught.value.keys == ("cell.model",)


def test_a_base_is_found_beside_the_file_that_names_it(tmp_path):
    (tmp_path / "base.yaml").write_text("based_on: standard\ncarriers: 2\nbackhaul_ms: 7")
    (tmp_path / "mine.yaml").write_text("based_on: base.yaml\ncarriers: 3")
    values = model_values("cells", str(tmp_path / "mine.yaml"), "cell.model")
    assert [values[key] for key in ("carriers", "backhaul_ms", "max_connected")] == ["3", "7", "12"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("based_on: mine.yaml", "mine.yaml: based_on: goes round"),
        ("based_on: [a, b]", "one model"),
        ("\nsize_bytes: big", "mine.yaml, line 2: size_bytes: expected a whole number"),
        ("", "mine.yaml: size_bytes: is missing"),
    ],
)
def test_a_wrong_model_file_is_named(tmp_path, text, words):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=words):
        load_model(Part, "cells", str(tmp_path / "mine.yaml"), "cell.model")
