import pytest

from nbsim.crypto.keys import KeySource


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
