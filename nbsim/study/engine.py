"""Which code computed a result."""

import hashlib
import platform
from functools import cache
from importlib import metadata
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Literal

from nbsim.config.models import DATA_FOLDER
from nbsim.core import clock

_PACKAGE = Path(__file__).parent.parent
# These make a plan, which the manifest holds whole, or read what a run has left.
_NOT_IN_A_RUN = ("crypto", "scenario", "study", "report", "cli", "_data")


def engine_files() -> list[Path]:
    """All that decides the numbers of a given plan: source, which both builds share, and tables."""
    layers = (path for path in _PACKAGE.glob("*/") if path.name not in _NOT_IN_A_RUN)
    code = (path for layer in layers for path in layer.rglob("*.py"))
    tables = (DATA_FOLDER / "models" / "tables").glob("*.csv")
    return [*sorted(code, key=Path.as_posix), *sorted(tables)]


@cache
def engine_version() -> str:
    """The release, and a hash of the engine's files: two checkouts may share a number.

    Equal versions give equal numbers. Different ones may too, as after a change to a comment.
    """
    digest = hashlib.sha256()
    for path in engine_files():
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return f"{metadata.version('nbsim')}+{digest.hexdigest()[:10]}"


def engine_build() -> Literal["pure", "compiled"]:
    """Whether the engine that is running is Python source, or mypyc's translation of it."""
    return "compiled" if clock.__file__.endswith(tuple(EXTENSION_SUFFIXES)) else "pure"


def library_versions() -> dict[str, str]:
    libraries = ("numpy", "simpy", "cryptography", "liboqs-python")
    return {"python": platform.python_version()} | {
        name: metadata.version(name) for name in libraries
    }
