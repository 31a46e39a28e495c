from pathlib import Path

import pytest

from nbsim.scenario.scenario import shipped_scenarios


@pytest.mark.parametrize("name", ["lesson-2", "water-meter"])
def test_a_copy_gives_what_the_shipped_scenario_does(cli, name):
    assert cli("init", f"mine/{name}.yaml", "--from", name.upper()).exit_code == 0
    assert Path(f"mine/{name}.yaml").read_bytes() == shipped_scenarios()[name].read_bytes()
    copy, shipped = (
        cli("sizes", each, "--sizes=recorded", "--json") for each in (f"mine/{name}.yaml", name)
    )
    assert (copy.exit_code, copy.stdout) == (0, shipped.stdout)
    assert cli("init", "mine/second.yaml", "--from", name).exit_code == 0


def test_nothing_of_the_users_is_replaced(cli):
    Path("water-meter-chain.pem").write_text("mine")
    result = cli("init", "a.yaml", "--from", "water-meter")
    assert (result.exit_code, "water-meter-chain.pem" in result.stderr) == (2, True)
    assert [each.read_text() for each in Path().iterdir()] == ["mine"]


def test_a_wrong_name_gets_a_hint(cli):
    result = cli("init", "a.yaml", "--from", "lesson2")
    assert (result.exit_code, "Did you mean lesson-2?" in result.stderr) == (2, True)
