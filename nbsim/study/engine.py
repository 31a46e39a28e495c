"""Which code computed a result."""

import hashlib
import platform
from functools import cache
from importlib import metadata
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_NOT_ENGINE = ("study", "report", "cli")


@cache
def engine_version() -> str:
    """The release, and a hash of the layers that decide a run: two checkouts may share a number."""
    digest = hashlib.sha256()
    for path in sorted(_PACKAGE.glob("*/**/*.py")):
        if path.relative_to(_PACKAGE).parts[0] not in _NOT_ENGINE:
            digest.update(path.read_text(encoding="utf-8").encode())
    return f"{metadata.version('nbsim')}+{digest.hexdigest()[:10]}"


def library_versions() -> dict[str, str]:
    libraries = ("numpy", "simpy", "cryptography", "liboqs-python")
    return {"python": platform.python_version()} | {
        name: metadata.version(name) for name in libraries
    }
