"""The things that a handshake can be waiting for."""

from enum import StrEnum
from typing import NamedTuple


class Wait(StrEnum):
    QUEUE = "idle_queue"
    ACCESS = "access"
    REQUEST = "scheduling_request"
    GRANT = "waiting_for_grant"
    AIRTIME = "airtime"
    REPETITIONS = "repetitions"
    GAPS = "protocol_gaps"
    BACKHAUL = "backhaul"
    TIMERS = "timers"
    COMPUTING = "computing"


class Stretch(NamedTuple):
    start_us: int
    stop_us: int
    wait: Wait
    is_downlink: bool = False
    """A downlink transmission, which steps over the subframes of the broadcast channels."""
