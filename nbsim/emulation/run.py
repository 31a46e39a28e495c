"""One run in real time. It wakes the devices as a simulated run does, and starts their clients."""

import gc
import os
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from select import select
from typing import IO, Any

import dpkt
import numpy as np

from nbsim.core.clock import US_PER_MS, US_PER_S
from nbsim.core.errors import NbsimError
from nbsim.core.steps import Side
from nbsim.emulation.clock import WallClock
from nbsim.emulation.connection import RealConnection
from nbsim.emulation.hosts import SERVER, Hosts, Route
from nbsim.emulation.output import Output
from nbsim.emulation.packets import destination
from nbsim.emulation.relay import Forward, Relay
from nbsim.simulation.connection import Connection
from nbsim.simulation.device import Device
from nbsim.simulation.monthly_costs import MonthlyCosts
from nbsim.simulation.plan import GroupPlan, Plan
from nbsim.simulation.population import members, run_streams
from nbsim.simulation.records import RunRecord
from nbsim.simulation.run import Run

SERVER_START_S = 10
_LAST_PACKETS_S = 0.1  # for the server to read them
_STATUS_EVERY_US = 200_000
_MOST_READ_AT_ONCE = 64  # packets, so that a flood does not stop the clock
_MOST_QUEUED = 500  # packets, by a TUN device
_MOST_PACKET_BYTES = 1 << 16
_MOST_CAPTURED_BYTES = 1 << 26
_RAW_IP = 101  # the capture's link type


@dataclass(frozen=True, slots=True)
class Commands:
    """What the user gave on the command line."""

    client: str
    server: str | None
    forward: Forward | None


@dataclass(frozen=True, slots=True)
class ClientRecord:
    """What a real client adds to the record of its connection."""

    client_s: float
    """From the wake-up to its exit."""
    exit_status: int | None
    """None if nbsim ended it."""
    lag_p99_ms: float
    """How late nbsim was while the client ran."""
    lag_max_ms: float
    stalled_s: float
    """The sum of the lags of more than 10 ms: about the most that they can have cost it."""
    last_output: str | None
    """The last line of a client that failed."""


@dataclass(frozen=True, slots=True)
class Audience:
    """Where a run's by-products go."""

    output: Output
    capture: IO[bytes]
    notify: Callable[[str], None]
    status: Callable[[str], None]


def emulate(
    plan: Plan, run: int, commands: Commands, audience: Audience
) -> tuple[RunRecord, list[ClientRecord | None]]:
    """The run, and a client for each of its connections. Background groups are simulated."""
    plan = replace(plan, groups=tuple(_with_one_kind_of_visit(each) for each in plan.groups))
    real = real_groups(plan)
    everyone = members(plan, run_streams(plan, run))
    routes = {each.number: _route(each.group) for each in everyone if each.group.name in real}
    ip_version = next(iter(real.values())).transport.settings.ip_version
    forward, costs = commands.forward, MonthlyCosts()
    with ExitStack() as stack:
        hosts = stack.enter_context(Hosts(routes, ip_version, forward.port if forward else None))
        if forward:
            stack.enter_context(Relay(hosts.relay_sockets, forward, audience.notify))
        emulated = _EmulatedRun(plan, run, costs, hosts, commands.client, audience)
        is_listening = commands.server is None or emulated.start_server(commands.server)
        gc.freeze()  # looking through the loaded modules for garbage takes tens of milliseconds
        stack.callback(gc.unfreeze)
        record = emulated.complete()
        time.sleep(_LAST_PACKETS_S)
        has_failed = any(each.failure for each in record.connections)
        if has_failed and commands.server and is_listening and not hosts.server_listens():
            audience.notify(f"The server stopped listening.{audience.output.quoted(SERVER)}")
    ended = (emulated.ended.get(each.device) for each in record.connections)
    clients = [emulated.record_client(own.pop(0)) if own else None for own in ended]
    if not (is_listening or any(each and each.exit_status == 0 for each in clients)):
        said = audience.output.quoted(SERVER)
        raise NbsimError(f"the server never listened, and no client finished.{said}")
    return replace(record, connections=tuple(costs.completed(record.connections))), clients


def real_groups(plan: Plan) -> dict[str, GroupPlan]:
    foreground = [each for each in plan.groups if not each.devices.background]
    return {each.name: each for each in foreground or plan.groups}


class _EmulatedRun(Run):
    def __init__(
        self, plan: Plan, run: int, costs: MonthlyCosts, hosts: Hosts, client: str, to: Audience
    ) -> None:
        self._wall = WallClock(self._needs_real_time)
        super().__init__(plan, run, costs, None)
        self._hosts, self._client, self._audience = hosts, client, to
        self._capture = dpkt.pcap.Writer(to.capture, _MOST_PACKET_BYTES, _RAW_IP)
        self._host_at = {hosts.address(host).packed: host for host in hosts.tun}
        self._devices: dict[int, Device] = {}
        self._awake: dict[int, RealConnection] = {}
        self.ended: dict[int, list[RealConnection]] = defaultdict(list)
        self._status_due_us = 0
        self._wall.when_readable(hosts.news, self._hear_exit)
        for host, tun in hosts.tun.items():
            self._wall.when_readable(tun, partial(self._read, host))

    def start_server(self, command: str) -> bool:
        """False if it is not listening in time. The clients start anyway: ping needs no port."""
        self._hosts.start(SERVER, command, self._audience.output.path(SERVER))
        self._audience.status("waiting for the server to listen")
        until_s = time.monotonic() + SERVER_START_S
        while not self._hosts.server_listens():
            if select([self._hosts.news], [], [], 0.02)[0]:
                self._hear_exit()
            if time.monotonic() > until_s:
                self._audience.notify(
                    f"After {SERVER_START_S} s the server listens on no port of its address, "
                    f"{self._hosts.address(SERVER)}. The devices cannot reach its localhost."
                )
                return False
        return True

    def record_client(self, connection: RealConnection) -> ClientRecord:
        assert connection.exited_us is not None
        lags_us, stalled_us = self._wall.lags_us(connection.woke_us, connection.exited_us)
        p99_ms, max_ms = (np.percentile(lags_us or [0], [99, 100]) / US_PER_MS).round(3).tolist()
        return ClientRecord(
            client_s=(connection.exited_us - connection.woke_us) / US_PER_S,
            exit_status=connection.exit_status,
            lag_p99_ms=p99_ms,
            lag_max_ms=max_ms,
            stalled_s=stalled_us / US_PER_S,
            last_output=connection.last_output,
        )

    def _make_clock(self) -> WallClock:
        return self._wall

    def _connection_type(self, device: Device) -> Callable[..., Connection]:
        is_real = device.member.number in self._hosts.tun
        return partial(self._start_client, device) if is_real else Connection

    def _start_client(self, device: Device, *arguments: Any) -> Connection:
        host = device.member.number
        self._devices[host] = device
        self._hosts.start(host, self._client, self._audience.output.path(host))
        self._awake[host] = RealConnection(partial(self._deliver, host), *arguments)
        return self._awake[host]

    def _end(self, device: Device, connection: Connection) -> None:
        if real := self._awake.pop(host := connection.device, None):
            self.ended[host].append(real)
            if real.failure:
                self._hosts.kill(host)
                real.last_output = self._audience.output.last_line(host)
        super()._end(device, connection)

    def _needs_real_time(self) -> bool:
        if self._wall.now_us >= self._status_due_us:
            self._status_due_us = self._wall.now_us + _STATUS_EVERY_US
            self._audience.status(self._status())
        repeats = self._plan.traffic.duration_s or self._plan.traffic.outage_at_s is not None
        return self._will_wake() or any(  # the end of a connection may set another wake-up
            each.is_real or repeats or (each.failure and each.group.devices.retries)
            for each in self._awake.values()
        )

    def _will_wake(self) -> bool:
        awaits_outage = self._plan.traffic.outage_at_s is not None and self._outage_end_us is None
        have_not_started = len(self._devices) < len(self._hosts.tun) - 1
        return awaits_outage or have_not_started or any(d.will_wake for d in self._devices.values())

    def _status(self) -> str:
        everyone = list(chain(self._awake.values(), *self.ended.values()))
        finished = sum(each.exit_status == 0 for each in everyone)
        running = sum(each.exited_us is None for each in everyone)
        packets = sum(party.packets for each in everyone for party in each.parties.values())
        return (
            f"{max(0, self._wall.now_us - self._start_us) / US_PER_S:.0f} s, {running} running, "
            f"{finished} finished, {len(everyone) - running - finished} failed, {packets:,} packets"
        )

    def _hear_exit(self) -> None:
        host, status = self._hosts.next_exit()
        if connection := self._awake.get(host):
            self._read(host, _MOST_QUEUED)  # what it sent last
            connection.client_exited(status)
        is_needed = self._will_wake() or any(c.exited_us is None for c in self._awake.values())
        if host == SERVER and status and is_needed:  # with 0, it may have left a daemon
            said = self._audience.output.quoted(SERVER)
            raise NbsimError(f"the server exited with status {status}.{said}")

    def _read(self, host: int, most: int = _MOST_READ_AT_ONCE) -> None:
        """What is for nobody, or to or from a sleeping device, is dropped."""
        with suppress(BlockingIOError):
            for _ in range(most):
                content = os.read(self._hosts.tun[host], _MOST_PACKET_BYTES)
                receiver = self._host_at.get(destination(content), -1)
                connection = self._awake.get(host if receiver == SERVER else receiver)
                if connection and connection.is_real and SERVER in (host, receiver):
                    if receiver == SERVER:
                        self._record(content)
                    connection.carry(Side.CLIENT if receiver == SERVER else Side.SERVER, content)

    def _deliver(self, device: int, sender: Side, content: bytes) -> None:
        if sender is Side.SERVER:
            self._record(content)
        with suppress(OSError):  # a command may have taken its interface down
            os.write(self._hosts.tun[device if sender is Side.SERVER else SERVER], content)

    def _record(self, content: bytes) -> None:
        if self._audience.capture.tell() < _MOST_CAPTURED_BYTES:
            self._capture.writepkt(content, (self._wall.now_us - self._start_us) / US_PER_S)


def _with_one_kind_of_visit(group: GroupPlan) -> GroupPlan:
    """Whether to resume or to stay connected is a real client's own affair."""
    application = group.application and group.application.model_copy(update={"policy": "handshake"})
    return replace(group, application=application, later=())


def _route(group: GroupPlan) -> Route:
    settings = group.transport.settings
    segment_bytes = settings.mss_bytes + group.transport.segment_header_bytes
    return Route(
        max(settings.mtu_bytes, segment_bytes), settings.mss_bytes, settings.initial_window_segments
    )
