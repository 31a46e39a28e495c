"""However a sweep is stopped, the same command does what is missing and gives the same files."""

import json
import os
import resource
import shutil
import signal

import pytest

import nbsim
from nbsim.study import study
from nbsim.study.folder import locked
from tests.study.scenarios import LONG, UNDRAWN, contents, saved, start, stored_runs, wait_until

SAME_BYTES = ("handshakes.csv", "summary.csv", "summary.json", "manifest.json", "report.html")


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return nbsim.run(LONG, out=tmp_path_factory.mktemp("whole"), jobs=1).folder


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    return nbsim.run(UNDRAWN, out=tmp_path_factory.mktemp("pristine"), jobs=1).folder


@pytest.fixture
def folder(pristine, tmp_path):
    return shutil.copytree(pristine, tmp_path / "out")


def assert_resumes(out, whole):
    kept, counts = stored_runs(out), []
    assert 0 < kept < 120
    nbsim.run(LONG, out=out, jobs=2, progress=lambda done, _: counts.append(done))
    assert counts == list(range(kept, 121))
    assert [contents(out)[name] for name in SAME_BYTES] == [contents(whole)[n] for n in SAME_BYTES]


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [(os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGKILL, -signal.SIGKILL)],
)
def test_after_ctrl_c_or_a_kill(tmp_path, whole, send, number, status):
    out = tmp_path / "out"
    process = start(
        *("run", saved(tmp_path, LONG), "--out", out, "--jobs", 2),
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: stored_runs(out) >= 3)
    send(process.pid, number)
    _, said = process.communicate(timeout=60)  # returns only once the workers are gone too
    assert process.returncode == status
    assert "Traceback" not in said
    assert_resumes(out, whole)


def test_after_a_full_disk(tmp_path, whole):
    out, room_bytes = tmp_path / "out", (whole / "runs.jsonl").stat().st_size * 3 // 4
    process = start(
        *("run", saved(tmp_path, LONG), "--out", out, "--jobs", 2),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room_bytes, room_bytes)),
    )
    _, said = process.communicate(timeout=120)
    assert process.returncode == 1
    assert len(said.splitlines()) == 1
    assert "runs.jsonl: File too large. Finished runs are kept" in said
    assert_resumes(out, whole)


def test_a_changed_run_is_noticed_and_done_again(folder, pristine):
    log = folder / "runs.jsonl"
    log.write_bytes(log.read_bytes().replace(b'"peak_connected":1', b'"peak_connected":7', 1))
    with pytest.raises(nbsim.InputError, match="1 of 12 runs are missing or damaged"):
        nbsim.read_results(folder)
    mended = nbsim.run(folder / "manifest.json", out=folder)
    assert mended.points == nbsim.read_results(pristine).points
    assert stored_runs(folder) == 13


@pytest.mark.parametrize(
    ("overrides", "difference"),
    [
        ({"seed": 2}, "seed is 1 there and 2 here"),
        ({"cell.max_connected": 2}, "cell.max_connected is 12 there and 2 here"),
        ({"devices.coverage": "CE1"}, "devices.coverage is None there and CE1 here"),
        ({"sweep.devices.count": [1]}, "number of points is 4 there and 2 here"),
    ],
)
def test_another_scenario_is_refused_with_the_difference(folder, pristine, overrides, difference):
    with pytest.raises(nbsim.InputError, match=difference):
        nbsim.run(nbsim.load_scenario(UNDRAWN, overrides), out=folder)
    assert contents(folder) == contents(pristine)


def test_another_engine_is_refused(folder, pristine, monkeypatch):
    monkeypatch.setattr(study, "engine_version", lambda: "9.0")
    with pytest.raises(nbsim.InputError, match=r"engine version is .* there and 9\.0 here"):
        nbsim.run(UNDRAWN, out=folder)
    assert contents(folder) == contents(pristine)


def test_going_on_with_another_numpy_is_said(folder, monkeypatch):
    log, said = folder / "runs.jsonl", []
    log.write_bytes(log.read_bytes()[:-10])
    monkeypatch.setattr(study, "library_versions", lambda: {"numpy": "9.0"})
    nbsim.run(UNDRAWN, out=folder, jobs=1, notify=said.append)
    assert any("were run with numpy" in notice for notice in said)


def test_overwriting_replaces_only_nbsims_files(folder):
    nbsim.run(UNDRAWN | {"report": {"figures": [{"title": "Old"}]}}, out=folder)
    assert (folder / "figure-1-old.png").exists()
    (folder / "figure-2-mine.png").write_text("mine")
    with pytest.raises(nbsim.InputError, match=r"figure-2-mine\.png"):
        nbsim.run(UNDRAWN, out=folder)
    nbsim.run(UNDRAWN | {"runs": 1}, out=folder, overwrite=True, jobs=1)
    assert [path.read_text() for path in folder.glob("figure*")] == ["mine"]
    assert stored_runs(folder) == 4


def test_a_users_file_with_a_name_that_nbsim_wants_is_kept(folder):
    (folder / "figure-1-new.png").write_text("mine")
    with pytest.raises(nbsim.InputError, match="will not replace"):
        nbsim.run(UNDRAWN | {"report": {"figures": [{"title": "New"}]}}, out=folder, overwrite=True)
    assert (folder / "figure-1-new.png").read_text() == "mine"


def test_a_manifest_cannot_claim_a_file_outside_its_folder(folder):
    (folder.parent / "thesis.txt").write_text("mine")
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["files"].append("../thesis.txt")
    (folder / "manifest.json").write_text(json.dumps(manifest))
    nbsim.run(UNDRAWN | {"runs": 1}, out=folder, overwrite=True, jobs=1)
    assert (folder.parent / "thesis.txt").read_text() == "mine"


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("name", [".nbsim-partial", ".nbsim-lock", "runs.jsonl", "summary.csv"])
def test_a_link_changes_nothing_outside_the_folder(cli, folder, name, link):
    outside = folder.parent / "thesis.txt"
    outside.write_text("mine")
    for command in (["report", folder], ["run", folder / "manifest.json", "--out", folder]):
        (folder / name).unlink(missing_ok=True)
        link(outside, folder / name)
        assert cli(*command).exit_code == (2 if name == "runs.jsonl" else 0)
        assert outside.read_text() == "mine"


@pytest.mark.parametrize("name", ["notes.txt", "figure-9-mine.png", "devices.csv"])
def test_an_edited_manifest_gets_no_file_of_the_user_deleted(cli, folder, name):
    (folder / name).write_text("mine")
    manifest = json.loads((folder / "manifest.json").read_text())
    (folder / "manifest.json").write_text(
        json.dumps(manifest | {"files": [*manifest["files"], name]})
    )
    assert cli("report", folder).exit_code == 0
    assert (folder / name).read_text() == "mine"


@pytest.mark.parametrize("length", [0, 10, 500])
def test_a_manifest_that_was_cut_short_can_be_overwritten(folder, pristine, length):
    (folder / "notes.txt").write_text("mine")
    os.truncate(folder / "manifest.json", length)
    with pytest.raises(nbsim.InputError, match=r"damaged.*--overwrite"):
        nbsim.run(UNDRAWN, out=folder)
    nbsim.run(UNDRAWN, out=folder, overwrite=True, jobs=1)
    assert contents(folder) == contents(pristine) | {"notes.txt": b"mine"}


def test_no_manifest_is_written_that_could_not_be_read(tmp_path, monkeypatch):
    monkeypatch.setattr("nbsim.study.manifest.MAX_MANIFEST_BYTES", 1000)
    with pytest.raises(nbsim.InputError, match="Split the sweep"):
        nbsim.run(UNDRAWN, out=tmp_path, progress=lambda *_: pytest.fail("the runs began"))
    assert contents(tmp_path) == {}


def test_two_sweeps_do_not_write_to_one_folder(folder, monkeypatch):
    monkeypatch.setattr("nbsim.study.folder._LOCK_WAIT_S", 0)
    with locked(folder), pytest.raises(nbsim.InputError, match="another nbsim"):
        nbsim.run(UNDRAWN, out=folder)
