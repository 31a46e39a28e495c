"""What one run leaves behind."""

from dataclasses import dataclass

from nbsim.core.trace import Event


@dataclass(frozen=True, slots=True)
class ConnectionRecord:
    """One connection of one device: a row of the results. Times run from the wake-up."""

    group: str
    device: int
    """Counted from 1, over all groups."""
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


@dataclass(frozen=True, slots=True)
class RunRecord:
    connections: tuple[ConnectionRecord, ...]
    peak_connected: int
    downlink_load: float
    """The share of the usable resources that was booked, from the first wake-up to the end."""
    uplink_load: float
    simulated_s: float
    trace: tuple[Event, ...] = ()
