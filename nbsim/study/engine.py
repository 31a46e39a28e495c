"""Which code computed a result."""

import hashlib
import platform
from functools import cache
from importlib import metadata
from pathlib import Path

from nbsim.config.models import DATA_FOLDER

_PACKAGE = Path(__file__).parent.parent
# These make a plan, which the manifest holds whole, or read what a run has left.
_NOT_IN_A_RUN = ("crypto", "scenario", "study", "report", "cli", "_data")
_CODE = (".py", ".so", ".pyd")


def engine_files() -> list[Path]:
    """All that decides the numbers of a given plan: code, compiled or not, and the tables."""
    layers = (path for path in _PACKAGE.glob("*/") if path.name not in _NOT_IN_A_RUN)
    code = (path for layer in layers for path in layer.rglob("*") if path.suffix in _CODE)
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


def library_versions() -> dict[str, str]:
    libraries = ("numpy", "simpy", "cryptography", "liboqs-python")
    return {"python": platform.python_version()} | {
        name: metadata.version(name) for name in libraries
    }
