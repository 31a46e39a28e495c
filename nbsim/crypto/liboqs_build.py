"""The one-time build of liboqs into the user's cache.

No package index carries the C library, but Open Quantum Safe's Rust crate holds its source. Cargo
fetches and compiles that, and the static library is then linked into a shared one.
"""

import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from nbsim.core.errors import NbsimError

VERSION = "0.13.0"
LIBRARY_FILE = {"darwin": "liboqs.dylib", "win32": "oqs.dll"}.get(sys.platform, "liboqs.so")

_CRATE = """
[package]
name = "nbsim-liboqs"
version = "0.0.0"
edition = "2021"

[lib]
path = "empty.rs"

[dependencies.oqs-sys]
version = "=0.11.0"
default-features = false
features = [
    "vendored", "non_portable", "bike", "frodokem", "hqc", "kyber", "ml_kem", "ntruprime",
    "dilithium", "falcon", "mayo", "ml_dsa", "sphincs",
]

[workspace]
"""
# Portable C builds four times sooner than the vector code, and gives the same keys.
_TOOLCHAIN = 'set(OQS_OPT_TARGET generic CACHE STRING "" FORCE)\n'
_HOW_TO_GET = {
    "cargo": "it comes with Rust",
    "cc": "a C compiler",
    "make": "it comes with the C build tools",
    "cmake": "pip install cmake",
    "libclang": "pip install libclang",
}


def cache_folder() -> Path:
    return user_cache_path("nbsim").absolute() / f"liboqs-{VERSION}"


def built_library() -> Path:
    return cache_folder() / "lib" / LIBRARY_FILE


def failure_log() -> Path:
    """It exists only if the last build failed."""
    return cache_folder() / "failed-build.log"


def find_tools() -> dict[str, str | None]:
    """Where each thing that the build needs is."""
    folders = [_in_package("cmake", "data/bin"), *os.get_exec_path(), Path.home() / ".cargo/bin"]
    search_path = os.pathsep.join(str(folder) for folder in folders if folder)
    tools = {
        name: shutil.which(name, path=search_path) for name in ("cargo", "cc", "make", "cmake")
    }
    return tools | {"libclang": _in_package("clang", "native")}


def missing_tools() -> list[str]:
    if sys.platform == "win32":
        return ["Windows support (set OQS_INSTALL_PATH to a liboqs of your own, or use WSL)"]
    return [f"{name} ({_HOW_TO_GET[name]})" for name, path in find_tools().items() if not path]


def build_once(notify: Callable[[str], None], retry: bool) -> Path:
    """The library in the cache, built now unless another process was first.

    A build that failed is tried again only with `retry`.
    """
    if missing := missing_tools():
        raise NbsimError(f"liboqs is not installed, and its build lacks {', '.join(missing)}.")
    folder = cache_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / "lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            notify("Waiting for another process that is building liboqs.")
            lock.acquire()
        try:
            if not built_library().exists():
                _build_and_log(notify, retry)
        finally:
            lock.release()
    except OSError as error:
        raise NbsimError(f"liboqs cannot be built in {folder}: {error.strerror}.") from None
    return built_library()


def _build_and_log(notify: Callable[[str], None], retry: bool) -> None:
    log = failure_log()
    if log.exists() and not retry:
        raise NbsimError(f"an earlier build of liboqs failed; see {log}. --sizes live tries again.")
    notify(f"Building liboqs {VERSION} into {cache_folder()}, once. This takes a minute or two.")
    workshop = cache_folder() / "build"
    shutil.rmtree(workshop, ignore_errors=True)
    workshop.mkdir()
    try:
        library = _link(_compile(workshop), workshop)
        built_library().parent.mkdir(exist_ok=True)
        library.replace(built_library())
        log.unlink(missing_ok=True)
    except subprocess.CalledProcessError as error:
        log.write_bytes(error.stdout + error.stderr)
        tool = Path(error.cmd[0]).name
        raise NbsimError(f"the build of liboqs failed in {tool}; see {log}.") from None
    finally:
        shutil.rmtree(workshop, ignore_errors=True)


def _compile(workshop: Path) -> list[Path]:
    tools = {name: path for name, path in find_tools().items() if path}
    (workshop / "Cargo.toml").write_text(_CRATE)
    (workshop / "empty.rs").touch()
    (workshop / "portable.cmake").write_text(_TOOLCHAIN)
    # PyPI's libclang comes without the compiler's own headers.
    headers = _run([tools["cc"], "-print-file-name=include"], workshop)
    _run(
        [tools["cargo"], "build", "--release", "--target-dir", "target"],
        workshop,
        BINDGEN_EXTRA_CLANG_ARGS=shlex.quote(f"-I{headers}"),
        CMAKE=tools["cmake"],
        CMAKE_TOOLCHAIN_FILE=str(workshop / "portable.cmake"),
        LIBCLANG_PATH=tools["libclang"],
    )
    return list(workshop.glob("target/**/out/lib*/liboqs.a"))


def _link(archives: list[Path], workshop: Path) -> Path:
    if sys.platform == "darwin":
        whole = ["-Wl,-all_load", *archives]
    else:
        whole = ["-Wl,--whole-archive", *archives, "-Wl,--no-whole-archive"]
    _run(["cc", "-shared", "-o", LIBRARY_FILE, *map(str, whole), "-lpthread"], workshop)
    return workshop / LIBRARY_FILE


def _run(command: list[str], folder: Path, **variables: str) -> str:
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
    )
    return os.fsdecode(done.stdout).strip()


def _in_package(package: str, folder: str) -> str | None:
    """A folder of a PyPI package, which is found whether or not its environment is activated."""
    found = importlib.util.find_spec(package)
    homes = found.submodule_search_locations if found else None
    return next((str(path) for home in homes or () if (path := Path(home, folder)).is_dir()), None)
