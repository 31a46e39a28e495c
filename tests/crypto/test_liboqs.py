"""Finding and building liboqs. Shell scripts stand in for the compilers."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from nbsim.core.errors import NbsimError
from nbsim.crypto.algorithms import shipped_algorithm
from nbsim.crypto.keys import KeySource
from nbsim.crypto.liboqs import diagnose
from nbsim.crypto.liboqs_build import (
    LIBRARY_FILE,
    build_once,
    built_library,
    cache_folder,
    failure_log,
    find_tools,
)
from nbsim.crypto.live import LiveProcess
from nbsim.crypto.material import Algorithm

SLEEP = shutil.which("sleep")


def install_tools(folder, cargo):
    """Returns the file that gains a line each time that cargo runs."""
    calls = folder / "calls"
    scripts = {"cargo": f"echo >> {calls}; {cargo}", "cc": f": > {LIBRARY_FILE}", "make": ""}
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    return calls


def source_and_notices(mode):
    notices = []
    with KeySource(mode, 1, notices.append) as keys:
        keys.shares("X25519")
        return keys.shares("ML-KEM-512").source, notices


def test_live_names_what_is_missing(bare_machine):
    with pytest.raises(NbsimError, match=r"lacks cargo .*, cc .*, make"):
        source_and_notices("live")
    assert "lacks cargo" in diagnose().summary


def test_auto_goes_on_with_recorded_sizes_and_says_so_each_time(bare_machine):
    for _ in range(2):
        source, [notice] = source_and_notices("auto")
        assert source == "recorded"
        assert notice.startswith("Using recorded sizes") and "cargo" in notice


def test_the_python_pieces_are_found_without_a_path(bare_machine):
    assert [name for name, path in find_tools().items() if path] == ["cmake", "libclang"]


def test_only_live_repeats_a_build_that_failed(bare_machine):
    calls = install_tools(bare_machine, cargo="echo no network >&2; exit 1")
    assert "failed in cargo" in source_and_notices("auto")[1][-1]
    assert "earlier build" in source_and_notices("auto")[1][-1]
    assert (calls.read_text(), failure_log().read_text()) == ("\n", "no network\n")
    with pytest.raises(NbsimError, match="failed in cargo"):
        source_and_notices("live")
    assert calls.read_text() == "\n\n"
    assert not built_library().exists()


def test_two_at_once_build_once(bare_machine, tmp_path):
    calls = install_tools(bare_machine, cargo=f"{SLEEP} 0.2")
    with ThreadPoolExecutor() as pool:
        [library] = set(pool.map(lambda _: build_once(print, retry=False), range(2)))
    assert calls.read_text() == "\n"
    assert library.is_file() and library.is_relative_to(tmp_path / "XDG_CACHE_HOME")
    assert not (cache_folder() / "build").exists()


def test_a_cache_that_cannot_be_written_is_a_notice(bare_machine, monkeypatch):
    install_tools(bare_machine, cargo="")
    monkeypatch.setenv("XDG_CACHE_HOME", str(bare_machine / "make"))
    assert "cannot be built in" in source_and_notices("auto")[1][0]


def test_an_installed_library_is_used_and_a_broken_one_passed_over(
    liboqs, bare_machine, tmp_path, monkeypatch
):
    if not Path(liboqs.library).is_file():
        pytest.skip("the system's liboqs is known by its name alone")
    broken, installed = (home / "lib" / LIBRARY_FILE for home in (tmp_path, Path.home() / "_oqs"))
    for path in broken, installed:
        path.parent.mkdir(parents=True)
    broken.write_text("not a library")
    installed.symlink_to(liboqs.library)
    monkeypatch.setenv("OQS_INSTALL_PATH", str(tmp_path))
    source, [notice] = source_and_notices("live")
    assert source == "live" and f"{broken} cannot be used" in notice
    diagnosis = diagnose()
    assert (diagnosis.library, diagnosis.passed_over) == (str(installed), (notice,))
    assert "ML-KEM-512" in diagnosis.algorithms and "LightSaber" in diagnosis.recorded_only


@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
def test_a_version_out_of_range_is_refused(tmp_path):
    (tmp_path / "old.c").write_text('const char *OQS_version(void) { return "0.8.0"; }')
    subprocess.run(["cc", "-shared", "-fPIC", "-o", "old.so", "old.c"], cwd=tmp_path, check=True)
    with pytest.raises(NbsimError, match=r"it is 0\.8\.0, not 0\.13 to 0\.16"):
        LiveProcess(str(tmp_path / "old.so"))


def test_a_cache_that_cannot_be_written_is_named(bare_machine, tmp_path, monkeypatch):
    install_tools(bare_machine, cargo="exit 1")
    assert "The first run builds it" in diagnose().summary
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    assert "cannot be written" in diagnose().summary
    source, [notice] = source_and_notices("auto")
    assert source == "recorded" and "cannot be built in" in notice


def test_a_newer_library_supplies_only_what_it_really_has(liboqs, monkeypatch):
    names = ("NTRU-HPS-2048-509", "HQC-1")
    monkeypatch.setattr(liboqs, "algorithms", [Algorithm(name, "kem", "liboqs") for name in names])
    ntru, hqc = map(shipped_algorithm, names)
    assert liboqs.key(ntru, "") and liboqs.key(hqc, "")
    assert liboqs.key(shipped_algorithm("HQC-128"), "") is None
    assert liboqs.key(replace(ntru, public_key_bytes=1), "") is None  # a user's file


def test_the_wrapper_takes_the_chosen_library_by_the_loader_of_windows_too(liboqs, bare_machine):
    program = """
import ctypes, platform, sys
from nbsim.crypto.post_quantum import Liboqs
ctypes.windll, platform.system = ctypes.LibraryLoader(ctypes.CDLL), lambda: "Windows"
sys.addaudithook(lambda event, _: event == "subprocess.Popen" and sys.exit("it tried to build"))
assert Liboqs(sys.argv[1]).algorithms()
"""
    subprocess.run([sys.executable, "-c", program, liboqs.library], check=True, timeout=30)


def test_windows_is_told_what_to_do_and_nothing_is_built(bare_machine, monkeypatch):
    calls = install_tools(bare_machine, cargo="")
    monkeypatch.setattr("sys.platform", "win32")
    with pytest.raises(NbsimError, match=r"Windows.*OQS_INSTALL_PATH"):
        build_once(print, retry=True)
    assert not calls.exists()
