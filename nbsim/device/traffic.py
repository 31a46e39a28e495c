"""The `traffic:` section: what happens over a longer time."""

import math
from collections.abc import Sequence

from pydantic import Field

from nbsim.application.policy import MONTH_S, visits_per_month
from nbsim.application.settings import ApplicationSettings
from nbsim.config.settings import Settings
from nbsim.core.errors import InputError
from nbsim.device.settings import DeviceSettings

MAX_CONNECTIONS = 2_000_000  # in one run


class TrafficSettings(Settings):
    duration_s: float | None = Field(default=None, gt=0, le=1e8)
    """Devices with `application.interval_s` go on reporting until then. Default: one report."""
    warm_up_s: float = Field(default=0, ge=0, le=1e8)
    """Connections that start earlier are left out of the statistics."""
    drain_s: float = Field(default=0, ge=0, le=1e8)
    """So are those that start this close to `duration_s` or, without it, the spread's end."""
    outage_at_s: float | None = Field(default=None, ge=0, le=1e8)
    """The network goes down, and every connection is lost."""
    outage_s: float = Field(default=60, ge=0, le=1e8)
    """How long it stays down. Then every device that has started connects again."""
    reconnect_spread_s: float = Field(default=0, ge=0, le=1e8)
    """Those reconnections are uniform over this time; 0 is all together."""


def check_connection_count(
    traffic: TrafficSettings, groups: Sequence[tuple[DeviceSettings, ApplicationSettings | None]]
) -> None:
    connections = 0.0
    for devices, application in groups:
        visits = 1.0
        if traffic.duration_s and application and application.interval_s:
            months = max(traffic.duration_s, application.interval_s) / MONTH_S
            visits = months * sum(visits_per_month(application).values())
        connections += devices.count * visits
    if round(connections) > MAX_CONNECTIONS:
        problem = (
            f"one run would have {connections:,.0f} connections: the limit is {MAX_CONNECTIONS:,}."
        )
        raise InputError(problem, ["traffic.duration_s", "application.interval_s"])


def check_traffic(traffic: TrafficSettings, everyone: Sequence[DeviceSettings]) -> None:
    end_s = counted_until_s(traffic, everyone)
    if traffic.outage_at_s is None:
        end_s = min(
            end_s, max(traffic.duration_s or 0, *(each.start_spread_s for each in everyone))
        )
    if traffic.warm_up_s + traffic.drain_s and traffic.warm_up_s >= end_s:
        problem = "no start is left between the warm-up and the drain."
        raise InputError(problem, ["traffic.warm_up_s", "traffic.drain_s"])


def counted_until_s(traffic: TrafficSettings, groups: Sequence[DeviceSettings]) -> float:
    if not traffic.drain_s:
        return math.inf
    return (traffic.duration_s or max(each.start_spread_s for each in groups)) - traffic.drain_s
