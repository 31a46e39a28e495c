import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from nbsim.emulation.hosts import what_is_missing

PROGRAMS = (
    f"{shlex.quote(sys.executable)} -S {shlex.quote(str(Path(__file__).parent / 'programs.py'))}"
)
SCENARIO = "sizes: recorded\nhandshake: {key_exchange: X25519, signature: Ed25519}\n"
LINK = "link: {delay_ms: 20}\n"


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.fixture(scope="session")
def namespaces():
    """CI skips them only if `.ci/run` has found on its own that the machine lacks them."""
    if missing := what_is_missing():
        (pytest.skip if os.environ.get("NBSIM_LACKS_TUN") else unavailable)(missing)
    if not shutil.which("ping"):
        unavailable("needs ping")


@pytest.fixture
def emulate(cli, namespaces):
    """Runs the command on a scenario's text. `@` in a command stands for programs.py."""

    def run(scenario, server, client, *flags):
        Path("scenario.yaml").write_text(SCENARIO + scenario)
        commands = {"--server": server, "--client": client}
        given = [f"{flag}={c.replace('@', PROGRAMS + ' ')}" for flag, c in commands.items() if c]
        return cli("emulate", "scenario.yaml", *given, *flags)

    return run


@pytest.fixture
def point(emulate):
    """The only point of the JSON."""

    def run(*arguments):
        (only,) = json.loads(emulate(*arguments, "--json").stdout)["points"]
        return only

    return run
