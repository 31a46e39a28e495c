"""Finds a liboqs that works, or has one built."""

import ctypes.util
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from nbsim.core.errors import NbsimError
from nbsim.crypto.liboqs_build import LIBRARY_FILE, build_once, built_library
from nbsim.crypto.live import LiveProcess
from nbsim.crypto.material import Algorithm


def start_liboqs(notify: Callable[[str], None], retry_build: bool) -> LiveProcess:
    return start_installed(notify) or LiveProcess(str(build_once(notify, retry_build)))


def start_installed(notify: Callable[[str], None]) -> LiveProcess | None:
    """The first usable liboqs on this machine. `notify` hears of those passed over."""
    for library in _libraries():
        try:
            return LiveProcess(library)
        except NbsimError as error:
            notify(str(error))
    return None


def installed_algorithms() -> tuple[Algorithm, ...]:
    process = start_installed(lambda _: None)
    if process is None:
        return ()
    process.close()
    return process.algorithms


def _libraries() -> Iterator[str]:
    if prefix := os.environ.get("OQS_INSTALL_PATH"):
        yield from _under(Path(prefix).expanduser().absolute())
    if system_library := ctypes.util.find_library("oqs"):
        yield system_library
    yield from _under(Path.home() / "_oqs")
    if os.access(built_library(), os.F_OK):
        yield str(built_library())


def _under(prefix: Path) -> Iterator[str]:
    paths = (prefix / folder / LIBRARY_FILE for folder in ("lib", "lib64", "bin"))
    return (str(path) for path in paths if os.access(path, os.F_OK))
