import csv
import json

import pytest
from click.testing import CliRunner

from nbsim.cli import main


def bench(*arguments):
    return CliRunner().invoke(main, ["bench", "--seconds", "0", *map(str, arguments)])


def test_the_json_and_the_csv_agree_and_only_overwrite_replaces_them(liboqs, tmp_path):
    timings = json.loads(bench("mlkem512", "--json", "--out", tmp_path).stdout)["timings"]
    with (tmp_path / "timings.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 3
    assert rows == [{name: str(value) for name, value in each.items()} for each in timings]
    assert bench("x25519", "--out", tmp_path).exit_code == 2
    assert "derive" in bench("x25519", "--out", tmp_path, "--overwrite").stdout
    assert "X25519" in (tmp_path / "processor.yaml").read_text()


@pytest.mark.parametrize(("name", "flags"), [("notes.txt", []), ("timings.csv", ["--overwrite"])])
def test_a_users_file_is_left_alone(tmp_path, name, flags):
    (tmp_path / name).write_text("mine")
    result = bench("--out", tmp_path, *flags)
    assert result.exit_code == 2 and "did not write this" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_without_liboqs_it_names_what_is_missing(bare_machine):
    result = bench()
    assert result.exit_code == 1 and "cargo" in result.stderr
