"""A life of reports: from what each kind of connection costs to a month's bytes and a battery."""

import math
from typing import Literal, NamedTuple

from nbsim.application.settings import ApplicationSettings

YEAR_S = 365.25 * 86_400
MONTH_S = YEAR_S / 12
_JOULES_PER_WH = 3600

VisitKind = Literal["first", "resumed", "data", "keep_alive"]
"""With the scenario's handshake; resuming it; with none, on the open connection; a mere ping."""


class Bill(NamedTuple):
    """What connections cost. The bytes are those of IP packets, both ways, by layer."""

    payload_bytes: float = 0
    protocol_bytes: float = 0
    """The handshake, record framing, and the headers of MQTT or CoAP."""
    header_bytes: float = 0
    ack_bytes: float = 0
    """Packets with no data: acknowledgements, and TCP's set-up and close."""
    resent_bytes: float = 0
    awake_s: float = 0
    energy_j: float = 0
    """NaN where it is not known."""

    def plus(self, other: "Bill", times: float = 1) -> "Bill":
        return Bill(*(own + times * added for own, added in zip(self, other, strict=True)))


def keep_alives_per_report(application: ApplicationSettings) -> int:
    """How many pings keep the operator's NAT binding open between two reports."""
    if application.policy != "stay_connected" or application.nat_timeout_s is None:
        return 0
    return math.ceil((application.interval_s or 0) / application.nat_timeout_s) - 1


def visits_per_month(application: ApplicationSettings) -> dict[VisitKind, float]:
    """In the long run, so without the one handshake of a device that stays connected."""
    assert application.interval_s is not None
    reports = MONTH_S / application.interval_s
    visits: dict[VisitKind, float] = {"first": reports}
    if application.policy == "resume":
        full = reports / math.ceil(application.ticket_life_s / application.interval_s)
        visits = {"first": full, "resumed": reports - full}
    elif application.policy == "stay_connected":
        visits = {"data": reports, "keep_alive": reports * keep_alives_per_report(application)}
    return {kind: count for kind, count in visits.items() if count}


def battery_years(capacity_wh: float, monthly_j: float, self_discharge_percent: float) -> float:
    capacity_j = capacity_wh * _JOULES_PER_WH
    return capacity_j / (12 * monthly_j + capacity_j * self_discharge_percent / 100)
