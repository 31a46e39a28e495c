import json
import shutil

import pytest

import nbsim
from nbsim.study import workers
from tests.study.scenarios import SMALL, contents, saved


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    return nbsim.run(SMALL, out=tmp_path_factory.mktemp("pristine"), jobs=1).folder


@pytest.fixture
def folder(pristine, tmp_path):
    return shutil.copytree(pristine, tmp_path / "out")


def test_everything_is_redrawn_without_simulating(cli, folder, pristine, monkeypatch):
    monkeypatch.delattr(workers, "simulate")
    for name in set(contents(folder)) - {"manifest.json", "runs.jsonl"}:
        (folder / name).unlink()
    assert cli("report", folder, "--json").stdout == (pristine / "summary.json").read_text()
    assert len(contents(folder)) == 2
    assert "9/9" in cli("report", folder).stdout
    assert contents(folder) == contents(pristine)


def changed(**values):
    return lambda content: json.dumps(json.loads(content) | values).encode()


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("manifest.json", None, "there is no manifest.json"),
        ("manifest.json", lambda content: content[:500], "not valid JSON"),
        ("manifest.json", lambda _: b"\xff\x00\xfe", "not valid JSON"),
        ("manifest.json", lambda _: b"[" * 100_000, "not valid JSON"),
        ("manifest.json", lambda _: b"[]", "not a manifest"),
        ("manifest.json", changed(format_version=99), "format version 99"),
        ("manifest.json", changed(points=7), "damaged at points"),
        ("manifest.json", changed(parts={}), "has been changed"),
        ("manifest.json", changed(measures=[]), "has been changed"),
        ("manifest.json", changed(report={"figures": [{"measure": "x"}]}), "x is not measured"),
        ("runs.jsonl", None, "there is no runs.jsonl"),
        ("runs.jsonl", lambda content: content[:-20], "1 of 12 runs are missing"),
        ("runs.jsonl", lambda content: bytes(len(content)), "12 of 12 runs are missing"),
    ],
)
def test_a_damaged_folder_gets_a_message_and_is_left_alone(cli, folder, name, damage, message):
    if damage:
        (folder / name).write_bytes(damage((folder / name).read_bytes()))
    else:
        (folder / name).unlink()
    before = contents(folder)
    ran = cli("report", folder)
    assert ran.exit_code == 2
    assert message in ran.stderr
    assert contents(folder) == before


def test_results_whose_line_ends_were_converted_still_open(folder, pristine):
    for name in ("manifest.json", "runs.jsonl"):
        (folder / name).write_bytes((folder / name).read_bytes().replace(b"\n", b"\r\n"))
    assert nbsim.read_results(folder).points == nbsim.read_results(pristine).points


def test_a_file_is_not_taken_for_a_missing_folder(cli, tmp_path):
    assert "this is a file" in cli("report", saved(tmp_path)).stderr
