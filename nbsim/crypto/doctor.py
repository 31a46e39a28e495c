"""The state of liboqs on this machine. Looking builds nothing."""

import os
from dataclasses import dataclass

from nbsim.crypto.algorithms import known_algorithms
from nbsim.crypto.liboqs import start_installed
from nbsim.crypto.liboqs_build import cache_folder, failure_log, find_tools, missing_tools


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
