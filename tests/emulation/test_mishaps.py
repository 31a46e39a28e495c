"""Whatever goes wrong, there is a clear message, and no process is left behind."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from nbsim.emulation import run
from tests.emulation.conftest import LINK, PROGRAMS, SCENARIO

NBSIM = [sys.executable, "-m", "nbsim"]
DAEMON = "setsid sh -c 'trap \"\" TERM; sleep 600 &' ;"
MARK = "NBSIM_TEST_MARK"


def marked(folder):
    """The processes that this test has started, and their descendants."""
    found = []
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            if f"{MARK}={folder}\0".encode() in environment.read_bytes():
                found.append(environment.with_name("cmdline").read_bytes())
    return found


def wait_for(condition):
    until_s = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < until_s
        time.sleep(0.02)


@pytest.fixture(autouse=True)
def nothing_is_left(tmp_path, monkeypatch, namespaces):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(MARK, str(tmp_path))
    yield
    assert marked(tmp_path) == []


@contextmanager
def started(client, *flags):
    Path("scenario.yaml").write_text(SCENARIO + LINK)
    command = [*NBSIM, "emulate", "scenario.yaml", "--client", f"touch began; {client}", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        try:
            wait_for(Path("began").exists)
            yield process
        finally:
            process.kill()


def test_a_client_that_hangs_is_ended(emulate):
    result = emulate(f"devices: {{timeout_s: 0.5}}\n{LINK}", None, f"{DAEMON} sleep 600", "--json")
    assert json.loads(result.stdout)["points"][0]["failures"] == {"timeout": 1}
    assert "devices.timeout_s" in result.stderr


def test_a_server_may_be_a_daemon(point):
    assert point(LINK, "setsid @tcp_server &", "@tcp_client 10 10")["finished"] == 1


def test_a_server_that_does_not_start(emulate):
    result = emulate(LINK, "no-such-server", "touch ran")
    assert result.exit_code == 1 and not Path("ran").exists()
    assert "the server exited with status 127" in result.output
    assert "no-such-server: not found" in result.output


def test_a_server_that_dies_ends_the_run_and_its_output_is_kept(emulate):
    server = "@udp_server & until test -e began; do sleep 0.05; done; echo ouch; kill -9 $$"
    result = emulate(LINK, server, "touch began; sleep 600", "--out", "out")
    assert result.exit_code == 1 and 'status 137. Its last line: "ouch"' in result.output
    assert "ouch" in Path("out/point-0-run-0.log").read_text()


def test_a_server_that_ends_quietly_is_named_if_clients_fail(emulate):
    server = "@tcp_server & until test -e began; do sleep 0.05; done; kill $!; wait; touch gone"
    client = "touch began; until test -e gone; do sleep 0.05; done; @tcp_client 10 10"
    assert "The server stopped listening." in emulate(LINK, server, client, "--json").stderr


@pytest.mark.parametrize("server", ["sleep 600", "NBSIM_SERVER=127.0.0.1 @tcp_server"])
def test_a_server_that_never_listens(emulate, monkeypatch, server):
    monkeypatch.setattr(run, "SERVER_START_S", 0.5)
    result = emulate(LINK, server, "@tcp_client 10 10", "--json")
    assert result.exit_code == 1 and "the server never listened" in result.stderr


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_ends_everything(sign, tmp_path):
    server = ["--server", f"{DAEMON} {PROGRAMS} udp_server"]
    with started("sleep 600", *server, "--out", "out") as process:
        assert any(each.startswith(b"sleep") for each in marked(tmp_path))
        os.killpg(process.pid, sign)  # as a terminal does
        _, said = process.communicate(timeout=60)
    if sign == signal.SIGKILL:
        wait_for(lambda: not marked(tmp_path))
    else:
        assert process.returncode == 130
        assert said.startswith("nbsim: interrupted.") and "All commands were ended" in said


def test_a_stall_spoils_the_result_and_is_said():
    with started("until test -e over; do sleep 0.05; done", "--json") as process:
        process.send_signal(signal.SIGSTOP)
        time.sleep(0.6)
        process.send_signal(signal.SIGCONT)
        Path("over").touch()
        printed, said = process.communicate(timeout=60)
    document = json.loads(printed)
    assert document["spoilt"] and document["lag_max_ms"] > 400 and "the result is spoilt" in said


def test_an_ordinary_user_needs_no_privilege():
    """In a user namespace of the test's own, as a user without capabilities."""
    Path("scenario.yaml").write_text(SCENARIO + LINK)
    client = f"id -u > id && ping -c 1 -W 60 $NBSIM_SERVER && {PROGRAMS} tcp_client 10 10"
    user = ["unshare", "--map-user=1234", "--map-group=1234"]
    commands = ["--server", f"{PROGRAMS} tcp_server", "--client", client]
    printed = subprocess.check_output(
        [*user, *NBSIM, "emulate", "scenario.yaml", *commands, "--json"]
    )
    assert json.loads(printed)["points"][0]["finished"] == 1 and Path("id").read_text() == "1234\n"


@pytest.mark.parametrize(
    "denial, arguments, status, remedy",
    [
        ("echo 0 > /proc/sys/user/max_user_namespaces", "doctor", 0, "user.max_user_namespaces"),
        ("mount -t tmpfs none /dev/net", "emulate scenario.yaml --client true", 1, "modprobe tun"),
    ],
)
def test_what_is_missing_is_named_with_its_remedy(denial, arguments, status, remedy):
    """The denial holds only inside the namespaces that `unshare` makes."""
    Path("scenario.yaml").write_text(SCENARIO)
    inside = ["unshare", "--map-root-user", "--mount", "sh", "-c", f'{denial} && exec "$@"', "sh"]
    done = subprocess.run([*inside, *NBSIM, *arguments.split()], capture_output=True, text=True)
    assert done.returncode == status and remedy in done.stdout + done.stderr
    assert not Path("results").exists()
