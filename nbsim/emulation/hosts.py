"""The server and the devices as hosts: each has a network namespace, whose only way out is a TUN
device that nbsim reads and writes. Nothing on the machine itself is changed."""

import json
import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import Any, Self

from nbsim.core.errors import NbsimError

SERVER = 0
"""The server's number as a host. A device has its own."""

_FIRST_ADDRESS = {4: ip_address("10.64.0.1"), 6: ip_address("fd00:64::1")}
_TIMESTAMP_BYTES = 12
_LISTENING, _UNCONNECTED = "0A", "07"  # the states of sockets in /proc/net
_NEEDS = {
    "namespaces": "this machine does not let you make user and network namespaces ({}). On Ubuntu: "
    "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0. Elsewhere, the sysctl "
    "user.max_user_namespaces must be above 0. In Docker: --security-opt seccomp=unconfined.",
    "tun": "/dev/net/tun cannot be used ({}). To allow it: sudo modprobe tun; sudo chmod 666 "
    "/dev/net/tun. In Docker: --device /dev/net/tun.",
    "routes": "the network could not be set up ({}). It needs CUBIC (sudo modprobe tcp_cubic) and, "
    "for ip_version 6, IPv6.",
}


@dataclass(frozen=True, slots=True)
class Route:
    """What both ends know of the path between a device and the server."""

    mtu_bytes: int
    mss_bytes: int
    initial_window_segments: int | None

    def __str__(self) -> str:
        # A namespace inherits the machine's congestion control, which only a route may replace.
        window = self.initial_window_segments
        return f"mtu {self.mtu_bytes} advmss {self.mss_bytes + _TIMESTAMP_BYTES} congctl cubic" + (
            f" initcwnd {window}" if window else ""
        )


class Hosts:
    """They exist within a `with` block, and no command or child of one outlives it."""

    def __init__(
        self, routes: Mapping[int, Route], ip_version: int = 4, relayed_port: int | None = None
    ) -> None:
        self.tun: dict[int, int] = {}
        self.relay_sockets: list[socket.socket] = []
        """TCP and UDP, bound to `relayed_port` on the server's host."""
        self._routes = routes
        self._ip_version = ip_version
        self._relayed_port = relayed_port

    def __enter__(self) -> Self:
        if sys.platform != "linux":
            raise NbsimError("emulation needs Linux's namespaces. Use a virtual machine, or WSL 2.")
        ip = shutil.which("ip") or shutil.which("ip", path="/usr/sbin:/sbin")
        if not ip:
            raise NbsimError("emulation needs the command ip. Install the package iproute2.")
        with ExitStack() as self._stack:
            self._start_keeper()
            self._tell(hosts=1 + len(self._routes))
            for host in (SERVER, *self._routes):
                self._make(host, ip)
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def address(self, host: int) -> IPv4Address | IPv6Address:
        return _FIRST_ADDRESS[self._ip_version] + host

    def start(self, host: int, command: str, output: Path) -> None:
        variables = {"NBSIM_SERVER": str(self.address(SERVER))}
        if host != SERVER:
            variables["NBSIM_DEVICE"] = str(host)
        self._tell(host=host, command=command, variables=variables, output=str(output))

    def kill(self, host: int) -> None:
        self._tell(host=host)

    def next_exit(self) -> tuple[int, int]:
        """A host and its command's exit status. It waits, unless `news` is readable."""
        message, _ = self._hear()
        return message["host"], message["status"]

    def server_listens(self) -> bool:
        """On a port that a device can reach, and that is not nbsim's own relay."""
        for table in Path(f"/proc/{self._keeper.pid}/net").glob("[tu][cd]p*"):
            for line in table.read_text().splitlines()[1:]:
                _, local, _, state, *_ = line.split()
                address, port = local.split(":")
                is_loopback = address.endswith(("0100007F", "0" * 24 + "01000000"))
                is_own = is_loopback or int(port, 16) == self._relayed_port
                if state in (_LISTENING, _UNCONNECTED) and not is_own:
                    return True
        return False

    def _start_keeper(self) -> None:
        self.news, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            script = Path(__file__).with_name("keeper.py")
            self._keeper = subprocess.Popen(
                [sys.executable, "-I", "-S", script, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is for nbsim, which then closes the socket
            )
        self._stack.callback(self._keeper.wait)
        self._stack.enter_context(self.news)
        self._hear()
        try:
            _keep_identities(Path(f"/proc/{self._keeper.pid}"))
        except OSError as error:
            raise NbsimError(_NEEDS["namespaces"].format(error.strerror)) from None

    def _make(self, host: int, ip: str) -> None:
        routes = self._routes if host == SERVER else {SERVER: self._routes[host]}
        setup = [
            "link set lo up",
            f"link set tun0 up mtu {max(each.mtu_bytes for each in routes.values())}",
            f"address add {self.address(host)} dev tun0" + " nodad" * (self._ip_version == 6),
            *(f"route add {self.address(peer)} dev tun0 {each}" for peer, each in routes.items()),
        ]
        relayed = None
        if host == SERVER and self._relayed_port:
            family = socket.AF_INET if self._ip_version == 4 else socket.AF_INET6
            relayed = [family, "", self._relayed_port]
        self._tell(host=host, ip=ip, setup="\n".join([*setup, ""]), relayed=relayed)
        _, (self.tun[host], *sockets) = self._hear()
        self._stack.callback(os.close, self.tun[host])
        self.relay_sockets += [self._stack.enter_context(socket.socket(fileno=s)) for s in sockets]

    def _tell(self, **message: object) -> None:
        with suppress(ConnectionError):  # why the keeper has gone is heard next
            self.news.send(json.dumps(message).encode())

    def _hear(self) -> tuple[dict[str, Any], list[int]]:
        text, descriptors = b"", list[int]()
        with suppress(ConnectionError):
            text, descriptors, *_ = socket.recv_fds(self.news, 1 << 16, 3)
        if not text:
            raise NbsimError("the process that keeps the namespaces was ended.")
        message = json.loads(text)
        if "problem" in message:
            raise NbsimError(_NEEDS[message["needing"]].format(message["problem"]))
        return message, descriptors


def _keep_identities(process: Path) -> None:
    """Users are themselves in the namespace. Root brings all along: a server may change user."""
    if os.geteuid():
        (process / "setgroups").write_text("deny")
    for name, own in (("uid_map", os.geteuid()), ("gid_map", os.getegid())):
        everyone = [line.split() for line in Path("/proc/self", name).read_text().splitlines()]
        ranges = [[str(own), "", "1"]] if os.geteuid() else everyone
        (process / name).write_text("".join(f"{a} {a} {count}\n" for a, _, count in ranges))


def what_is_missing() -> str | None:
    """Why this user cannot emulate on this machine, found by trying."""
    try:
        with Hosts({1: Route(1280, 536, None)}):
            return None
    except NbsimError as error:
        return str(error)
