"""Finds a liboqs that works, or has one built, and says how that stands on this machine."""

import ctypes.util
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from nbsim.core.errors import NbsimError
from nbsim.crypto.algorithms import known_algorithms
from nbsim.crypto.liboqs_build import (
    LIBRARY_FILE,
    build_once,
    built_library,
    cache_folder,
    failure_log,
    find_tools,
    missing_tools,
)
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
    yield from _under(Path("/opt/homebrew"))  # which macOS does not search
    yield from _under(Path.home() / "_oqs")
    if os.access(built_library(), os.F_OK):
        yield str(built_library())


def _under(prefix: Path) -> Iterator[str]:
    names = (LIBRARY_FILE, "liboqs.dll")  # as MinGW calls it
    paths = (prefix / folder / name for folder in ("lib", "lib64", "bin") for name in names)
    return (str(path) for path in paths if os.access(path, os.F_OK))


@dataclass(frozen=True, slots=True)
class Diagnosis:
    summary: str
    """One sentence: what a run will do about live keys."""
    library: str | None
    version: str | None
    algorithms: tuple[str, ...]
    """Those of the library, by its own names."""
    recorded_only: tuple[str, ...]
    """The algorithms that nbsim knows and the library lacks."""
    passed_over: tuple[str, ...]
    """Libraries that were found and cannot be used, each with the reason."""
    cache_folder: str
    tools: dict[str, str | None]
    """Where each thing that the build needs is; None if it is missing."""


def diagnose() -> Diagnosis:
    """Looking builds nothing."""
    passed_over: list[str] = []
    process = start_installed(passed_over.append)
    if process is None:
        rest = tuple(passed_over), str(cache_folder()), find_tools()
        return Diagnosis(_without_liboqs(), None, None, (), (), *rest)
    process.close()
    singles = (each for each in known_algorithms() if not each.parts)
    return Diagnosis(
        summary=f"Live keys are ready, with liboqs {process.version}.",
        library=process.library,
        version=process.version,
        algorithms=tuple(each.name for each in process.algorithms),
        recorded_only=tuple(each.name for each in singles if not process.key(each, label="")),
        passed_over=tuple(passed_over),
        cache_folder=str(cache_folder()),
        tools=find_tools(),
    )


def _without_liboqs() -> str:
    if missing := missing_tools():
        return f"Runs use recorded sizes: the build of liboqs lacks {', '.join(missing)}."
    folder = cache_folder()
    nearest = next(each for each in (folder, *folder.parents) if os.access(each, os.F_OK))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        return f"Runs use recorded sizes: {folder} cannot be written. XDG_CACHE_HOME moves it."
    if failure_log().exists():
        return f"The build of liboqs failed; see {failure_log()}. --sizes live tries again."
    return "liboqs is not built yet. The first run builds it, in a minute or two."
