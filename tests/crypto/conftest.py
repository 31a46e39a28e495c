import os

import pytest

from nbsim.core.errors import NbsimError
from nbsim.crypto.keys import KeySource
from nbsim.crypto.liboqs import start_liboqs


@pytest.fixture(scope="session")
def liboqs():
    """A process with liboqs loaded. CI must run the live path, so there its absence fails."""
    try:
        process = start_liboqs(lambda notice: None, retry_build=False)
    except NbsimError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))
    yield process
    process.close()


@pytest.fixture(scope="session")
def live(liboqs):
    with KeySource("live", 1, lambda notice: None) as keys:
        yield keys


@pytest.fixture
def recorded():
    with KeySource("recorded", 1, pytest.fail) as keys:
        yield keys


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """No liboqs and no build tools. Returns the only folder on the PATH."""
    for name in ("HOME", "XDG_CACHE_HOME", "PATH"):
        (tmp_path / name).mkdir()
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.delenv("OQS_INSTALL_PATH", raising=False)
    monkeypatch.setattr("ctypes.util.find_library", lambda name: None)
    return tmp_path / "PATH"
