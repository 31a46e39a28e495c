"""The program that makes a run's namespaces and starts the commands in them. See `hosts.py`.

It is run as a script, with the standard library alone, because only a process with one thread may
enter a user namespace. It is the first process of its own process namespace, so when it ends, the
kernel ends every command and all their children. It ends as soon as nbsim's socket closes.
"""

import ctypes
import fcntl
import json
import os
import select
import signal
import socket
import struct
import subprocess
import sys
import time
from contextlib import suppress
from typing import Any

# From linux/sched.h, if_tun.h, prctl.h and capability.h.
_NEW_MOUNTS, _NEW_USERS, _NEW_PIDS, _NEW_NETWORK = 0x20000, 0x10000000, 0x20000000, 0x40000000
_TUNSETIFF, _TUN_WITHOUT_HEADER = 0x400454CA, 0x1001
_SET_PARENT_DEATH_SIGNAL, _AMBIENT, _AMBIENT_RAISE = 1, 47, 2
_CAPABILITY_VERSION = 0x20080522
_NETWORK_CAPABILITIES = (10, 12, 13)  # low ports, administration, raw sockets
_PROC_FLAGS = 0xE  # nosuid, nodev, noexec

_MESSAGE_BYTES = 1 << 18
_GRACE_S = 1

_libc = ctypes.CDLL(None, use_errno=True)


def _call(function: str, *arguments: object) -> None:
    if getattr(_libc, function)(*arguments):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


class _Keeper:
    def __init__(self, nbsim: socket.socket) -> None:
        self._nbsim = nbsim
        self._needing = "namespaces"
        self._networks: dict[int, int] = {}
        self._running: dict[int, int] = {}  # the host of each process
        self._silence = os.pipe()[0]

    def main(self) -> None:
        try:
            _call("unshare", _NEW_USERS | _NEW_PIDS | _NEW_MOUNTS | _NEW_NETWORK)
            self._tell({})  # nbsim maps the users, and then says what to make
            if not (order := self._hear()):
                return
            if os.fork():
                os.wait()
                return
            _call("prctl", _SET_PARENT_DEATH_SIGNAL, signal.SIGKILL, 0, 0, 0)
            with suppress(OSError):  # a container may refuse, and only the likes of ps need it
                _call("mount", b"proc", b"/proc", b"proc", _PROC_FLAGS, None)
            _pass_on_capabilities()
            for _ in range(order["hosts"]):
                self._make_host(**self._hear())
        except OSError as error:
            self._tell({"needing": self._needing, "problem": error.strerror})
        else:
            self._serve()

    def _make_host(self, host: int, ip: str, setup: str, relayed: list[Any] | None) -> None:
        """The first host has the network namespace that came with the others."""
        self._needing = "namespaces"
        if self._networks:
            _call("unshare", _NEW_NETWORK)
        self._networks[host] = os.open("/proc/self/ns/net", os.O_RDONLY)
        self._needing = "tun"
        descriptors = [os.open("/dev/net/tun", os.O_RDWR | os.O_NONBLOCK)]
        fcntl.ioctl(
            descriptors[0], _TUNSETIFF, struct.pack("16sH22x", b"tun0", _TUN_WITHOUT_HEADER)
        )
        self._needing = "routes"
        done = subprocess.run([ip, "-batch", "-"], input=setup, text=True, capture_output=True)
        if done.returncode:
            raise OSError(0, " ".join(done.stderr.split()))
        if relayed:
            family, *address = relayed
            for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM):
                relay = socket.socket(family, kind)
                relay.bind(tuple(address))
                descriptors.append(relay.detach())
        self._tell({}, *descriptors)
        for descriptor in descriptors:
            os.close(descriptor)

    def _serve(self) -> None:
        woken, wake = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        signal.set_wakeup_fd(wake)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        with suppress(ConnectionError):
            while True:
                if woken in select.select([woken, self._nbsim.fileno()], [], [])[0]:
                    os.read(woken, _MESSAGE_BYTES)
                    self._report_exits()
                elif not (order := self._hear()):
                    break
                elif "command" in order:
                    self._start(**order)
                else:
                    self._kill(**order)
        _let_everyone_finish()

    def _start(self, host: int, command: str, variables: dict[str, str], output: str) -> None:
        _call("setns", self._networks[host], _NEW_NETWORK)
        # Some servers stop at the end of their input, and some clients wait for it.
        nothing = (os.POSIX_SPAWN_OPEN, 0, os.devnull, os.O_RDONLY, 0)
        process = os.posix_spawn(
            "/bin/sh",
            ["sh", "-c", command],
            os.environ | variables,
            file_actions=[
                nothing if host else (os.POSIX_SPAWN_DUP2, self._silence, 0),
                (os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o666),
                (os.POSIX_SPAWN_DUP2, 1, 2),
            ],
            setpgroup=0,  # in one session, which Linux gives no more of the CPU than nbsim
            setsigdef=[signal.SIGPIPE, signal.SIGXFSZ],  # which Python ignores
        )
        self._running[process] = host

    def _kill(self, host: int) -> None:
        """A client and its process group. No exit is reported after this."""
        for process in [each for each, its_host in self._running.items() if its_host == host]:
            del self._running[process]
            with suppress(ProcessLookupError):
                os.killpg(process, signal.SIGKILL)

    def _report_exits(self) -> None:
        with suppress(ChildProcessError):
            while ended := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG):
                if (host := self._running.get(ended.si_pid)) is not None:
                    status = ended.si_status + (0 if ended.si_code == os.CLD_EXITED else 128)
                    self._tell({"host": host, "status": status})
                    if host:  # a client's children go with it, and a server may leave a daemon
                        self._kill(host)
                    self._running.pop(ended.si_pid, None)

    def _tell(self, message: dict[str, Any], *descriptors: int) -> None:
        socket.send_fds(self._nbsim, [json.dumps(message).encode()], descriptors)

    def _hear(self) -> Any:
        return json.loads(self._nbsim.recv(_MESSAGE_BYTES) or "{}")


def _pass_on_capabilities() -> None:
    """The commands stay the user's, and may do as they like with their own network."""
    header, sets = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION), (ctypes.c_uint32 * 6)()
    _call("capget", header, sets)
    sets[2] = sum(1 << each for each in _NETWORK_CAPABILITIES)  # the inheritable ones
    _call("capset", header, sets)
    for capability in _NETWORK_CAPABILITIES:
        _call("prctl", _AMBIENT, _AMBIENT_RAISE, capability, 0, 0)


def _let_everyone_finish() -> None:
    """A server may want to write its log."""
    assert os.getpid() == 1, "only here does -1 mean the commands alone"
    until_s = time.monotonic() + _GRACE_S
    with suppress(ProcessLookupError, ChildProcessError):
        os.kill(-1, signal.SIGTERM)
        while time.monotonic() < until_s:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                time.sleep(0.005)


if __name__ == "__main__":
    os.set_inheritable(int(sys.argv[1]), False)
    with suppress(ConnectionError):
        _Keeper(socket.socket(fileno=int(sys.argv[1]))).main()
