import pytest

from nbsim.scenario.changes import parse_overrides
from nbsim.scenario.scenario import load_scenario


@pytest.fixture
def load(tmp_path):
    """Loads YAML text from a file, with the values of `--set` flags."""

    def load(text, *flags):
        path = tmp_path / "what-if.yaml"
        path.write_text(text, encoding="utf-8")
        return load_scenario(path, parse_overrides(flags))

    return load
