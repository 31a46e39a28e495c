"""What one run leaves behind."""

from dataclasses import dataclass
from typing import Any

from nbsim.core.clock import US_PER_S
from nbsim.core.link import RadioTime
from nbsim.core.steps import Side
from nbsim.core.trace import Event
from nbsim.device.energy import States, computing_energy_j, energy_by_state_j, time_by_state_s
from nbsim.simulation.connection import Connection
from nbsim.simulation.device import Device
from nbsim.simulation.timeline import Sample

_TIME_COLUMNS = [f"{state}_s" for state in States._fields]
_ENERGY_COLUMNS = [f"energy_{part}_j" for part in (*States._fields, "computing")]


@dataclass(frozen=True, slots=True)
class ConnectionRecord:
    """One connection of one device: a row of the results. Times run from the wake-up."""

    group: str
    device: int
    """Counted from 1, over all groups."""
    kind: str
    """first, for the scenario's handshake; or resumed, data or keep_alive, for a later visit."""
    counted: bool
    """False in the warm-up and the drain, and for a keep-alive."""
    background: bool
    coverage: str | None
    coupling_loss_db: float | None
    start_s: float
    failure: str | None
    """Why the connection did not finish, or None if it did."""
    handshake_s: float | None
    """Until the last flight has arrived. None if it never did."""
    ready_s: float | None
    """Until the client may send data."""
    accept_s: float | None
    """From the server's accept until it has the client's Finished."""
    exchange_s: float | None
    """Until the application's last message has arrived too."""
    connected_s: float
    """Until the radio is released."""
    access_s: float
    queue_s: float
    client_cpu_s: float | None
    """None if the processor has no figure for some operation."""
    server_cpu_s: float | None
    uplink_packets: int
    uplink_wire_bytes: int
    """IP packets with their headers, resends included."""
    uplink_retransmissions: int
    uplink_resent_bytes: int
    downlink_packets: int
    downlink_wire_bytes: int
    downlink_retransmissions: int
    downlink_resent_bytes: int
    blocks: int
    block_errors: int
    handshake_bytes: int
    uplink_dropped_packets: int = 0
    """By a full buffer, the discard timer, or a plain link's loss."""
    downlink_dropped_packets: int = 0
    sending_s: float | None = None
    """The six states of the radio add up to `connected_s`. Without a radio, none."""
    receiving_s: float | None = None
    monitoring_s: float | None = None
    waiting_s: float | None = None
    drx_s: float | None = None
    idle_s: float | None = None
    energy_j: float | None = None
    """The sum of the seven parts below. None without a radio, or without the module's figures."""
    energy_sending_j: float | None = None
    energy_receiving_j: float | None = None
    energy_monitoring_j: float | None = None
    energy_waiting_j: float | None = None
    energy_drx_j: float | None = None
    energy_idle_j: float | None = None
    energy_computing_j: float | None = None
    monthly_bytes: float | None = None
    """From here on: the device's month, if it has an interval. See `monthly_costs.Cost`."""
    monthly_payload_bytes: float | None = None
    monthly_protocol_bytes: float | None = None
    monthly_header_bytes: float | None = None
    monthly_ack_bytes: float | None = None
    monthly_resent_bytes: float | None = None
    monthly_energy_j: float | None = None
    battery_years: float | None = None
    monthly_job_bytes: float | None = None
    """From here on: only for a device with jobs. This and the next are parts of its month."""
    monthly_job_energy_j: float | None = None
    busiest_month_bytes: float | None = None
    """In a month in which every job falls due."""
    longest_job_s: float | None = None
    retry: int = 0
    """The tries of the same report that came before this one."""
    rsrp_dbm: float | None = None
    device_id: str | None = None
    """What a fleet's file calls the device."""


@dataclass(frozen=True, slots=True)
class RunRecord:
    """One run of one point."""

    connections: tuple[ConnectionRecord, ...]
    devices_by_level: dict[str, int]
    """Without background groups, unless there are no others."""
    peak_connected: int
    downlink_load: float
    """The share of the usable resources that was booked, from the first wake-up to the end."""
    uplink_load: float
    simulated_s: float
    timeline: tuple[Sample, ...]
    """Only the first run of a point has one."""
    trace: tuple[Event, ...] = ()


def record_connection(
    connection: Connection, device: Device, run_start_us: int, end_us: int, counted: bool
) -> ConnectionRecord:
    def since(start_us: int | None, time_us: int | None) -> float | None:
        return None if start_us is None or time_us is None else (time_us - start_us) / US_PER_S

    def cpu_s(side: Side) -> float | None:
        is_known = side not in connection.visit.computing.unknown
        return connection.parties[side].computing_us / US_PER_S if is_known else None

    woke_us, usage = connection.woke_us, connection.link.usage
    client, server = connection.parties[Side.CLIENT], connection.parties[Side.SERVER]
    exchange, member = connection.visit.exchange, device.member
    # The client may still be checking the last flight when that has long arrived.
    done_us = connection.done_us and max(connection.done_us, connection.may_send_us or 0)
    accepted_step = exchange.accepted_step
    accepted_us = (
        server.ready_us if accepted_step is None else connection.arrived_us.get(accepted_step)
    )
    return ConnectionRecord(
        group=connection.group.name,
        device=connection.device,
        kind=connection.visit.kind,
        counted=counted,
        background=connection.group.devices.background,
        coverage=member.modem.coverage,
        coupling_loss_db=member.modem.coupling_loss_db,
        rsrp_dbm=member.rsrp_dbm,
        device_id=member.fleet_id,
        retry=device.retry,
        start_s=(woke_us - run_start_us) / US_PER_S,
        failure=_failure(connection),
        handshake_s=since(woke_us, connection.handshake_us),
        ready_s=since(woke_us, connection.may_send_us),
        accept_s=since(server.ready_us, accepted_us),
        exchange_s=since(woke_us, done_us),
        connected_s=(end_us - woke_us) / US_PER_S,
        access_s=usage.access_us / US_PER_S,
        queue_s=usage.queue_us / US_PER_S,
        client_cpu_s=cpu_s(Side.CLIENT),
        server_cpu_s=cpu_s(Side.SERVER),
        uplink_packets=client.packets,
        uplink_wire_bytes=client.wire_bytes,
        uplink_retransmissions=client.retransmissions,
        uplink_resent_bytes=client.resent_bytes,
        downlink_packets=server.packets,
        downlink_wire_bytes=server.wire_bytes,
        downlink_retransmissions=server.retransmissions,
        downlink_resent_bytes=server.resent_bytes,
        uplink_dropped_packets=usage.dropped_packets[Side.CLIENT],
        downlink_dropped_packets=usage.dropped_packets[Side.SERVER],
        blocks=usage.blocks,
        block_errors=usage.block_errors,
        handshake_bytes=sum(step.size_bytes for step in exchange.steps[: exchange.handshake_steps]),
        **(_by_state(connection, usage.radio_time, end_us - woke_us) if usage.radio_time else {}),
    )


def _by_state(connection: Connection, radio: RadioTime, connected_us: int) -> dict[str, Any]:
    power = connection.group.model.power
    time_s = time_by_state_s(radio, connected_us)
    figures = dict(zip(_TIME_COLUMNS, time_s, strict=True))
    if power:
        computing_j = computing_energy_j(power, connection.parties[Side.CLIENT].computing_us)
        parts_j = *energy_by_state_j(power, radio, time_s), computing_j
        figures.update(zip(_ENERGY_COLUMNS, parts_j, strict=True), energy_j=sum(parts_j))
    return figures


def _failure(connection: Connection) -> str | None:
    """Tells a transport that gave up on the network from one that gave up on the server."""
    gave_up = connection.failure in ("tcp_connect_timeout", "resend_limit", "no_reply")
    never_served = not connection.link.usage.was_served
    return "access_timeout" if gave_up and never_served else connection.failure
