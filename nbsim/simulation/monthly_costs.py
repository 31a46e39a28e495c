"""A month's bytes and a battery's years for each device, from what its visits cost in a run."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from nbsim.application.policy import MONTH_S, VisitKind, jobs_per_month, visits_per_month
from nbsim.device.energy import sleep_energy_j
from nbsim.simulation.connection import Connection
from nbsim.simulation.plan import GroupPlan
from nbsim.simulation.records import ConnectionRecord

_JOULES_PER_WH = 3600

_Key = tuple[int, VisitKind]
"""A device, and a kind of its visits."""


class Cost(NamedTuple):
    """Of one visit or of many. The bytes are those of IP packets, both ways, by layer."""

    payload_bytes: float = 0
    protocol_bytes: float = 0
    """The handshake, record framing, and the application's headers."""
    header_bytes: float = 0
    ack_bytes: float = 0
    """Packets with no data: acknowledgements, and TCP's set-up and close."""
    resent_bytes: float = 0
    awake_s: float = 0
    energy_j: float = 0
    """NaN where it is not known."""

    @property
    def wire_bytes(self) -> float:
        return sum(self[:5])

    def plus(self, other: "Cost", times: float = 1) -> "Cost":
        return Cost(*(own + times * added for own, added in zip(self, other, strict=True)))


class MonthlyCosts:
    """The mean cost of each kind of visit, times its number in a month."""

    def __init__(self) -> None:
        self._totals: dict[_Key, Cost] = defaultdict(Cost)
        self._visits: Counter[_Key] = Counter()
        self._last_failures: dict[_Key, str | None] = {}
        self._failures_apart: dict[int, str] = {}
        self._groups: dict[int, GroupPlan] = {}

    def add(
        self, connection: Connection, record: ConnectionRecord, retried_kind: VisitKind | None
    ) -> None:
        """A retry adds to the cost of the visit that failed, and not to their number."""
        application = connection.group.application
        if application and application.interval_s:
            key = record.device, retried_kind or connection.visit.kind
            self._totals[key] = self._totals[key].plus(_cost(connection, record))
            self._visits[key] += retried_kind is None
            self._last_failures[key] = record.failure
            self._groups[record.device] = connection.group

    def missing(self) -> list[_Key]:
        """The visits that a device makes in its life, and did not in the run."""
        return [
            (device, kind)
            for device, group in self._groups.items()
            for kind in visits_per_month(group.application)
            if (device, kind) not in self._totals
        ]

    def take_missing(self, apart: "MonthlyCosts") -> None:
        for key in self.missing():
            if key in apart._totals:
                self.take(key, apart, key)

    def take(self, key: _Key, apart: "MonthlyCosts", source: _Key) -> None:
        self._totals[key], self._visits[key] = apart._totals[source], apart._visits[source]
        if cause := apart._last_failures[source]:
            self._failures_apart[key[0]] = f"{key[1]}_{cause}"

    def completed(self, records: Iterable[ConnectionRecord]) -> Iterator[ConnectionRecord]:
        """The records, which come by device, each with its device's month."""
        for device, own in groupby(records, attrgetter("device")):
            if device not in self._groups:
                yield from own
                continue
            month, failure = self._month(device), self._failures_apart.get(device)
            yield from (replace(each, failure=each.failure or failure, **month) for each in own)

    def _month(self, device: int) -> dict[str, Any]:
        group = self._groups[device]
        devices, jobs = group.devices, jobs_per_month(group.application)
        visits = visits_per_month(group.application) | jobs
        month = self._sum(device, visits)
        # A device that cannot keep up with its reports is awake all month, and no longer.
        month = Cost().plus(month, min(1, MONTH_S / month.awake_s) if month.awake_s else 1)
        sleeps = sum(visits.values())
        sleep_j = sleep_energy_j(group.model, devices, max(0, MONTH_S - month.awake_s) / sleeps)
        energy_j = years = None
        if sleep_j is not None and not math.isnan(month.energy_j):
            energy_j = month.energy_j + sleeps * sleep_j
            if devices.battery_wh:
                years = _battery_years(devices.battery_wh, energy_j, devices.self_discharge_percent)
        return (self._jobs(device, jobs, month) if jobs else {}) | {
            "monthly_bytes": month.wire_bytes,
            "monthly_payload_bytes": month.payload_bytes,
            "monthly_protocol_bytes": month.protocol_bytes,
            "monthly_header_bytes": month.header_bytes,
            "monthly_ack_bytes": month.ack_bytes,
            "monthly_resent_bytes": month.resent_bytes,
            "monthly_energy_j": energy_j,
            "battery_years": years,
        }

    def _jobs(self, device: int, jobs: dict[VisitKind, float], month: Cost) -> dict[str, Any]:
        share = self._sum(device, jobs)
        beyond = self._sum(device, {kind: math.ceil(count) - count for kind, count in jobs.items()})
        return {
            "monthly_job_bytes": share.wire_bytes,
            "monthly_job_energy_j": None if math.isnan(share.energy_j) else share.energy_j,
            "busiest_month_bytes": month.wire_bytes + beyond.wire_bytes,
            "longest_job_s": max(self._sum(device, {kind: 1}).awake_s for kind in jobs),
        }

    def _sum(self, device: int, visits: dict[VisitKind, float]) -> Cost:
        total = Cost()
        for kind, count in visits.items():
            total = total.plus(self._totals[device, kind], count / self._visits[device, kind])
        return total


def _battery_years(capacity_wh: float, monthly_j: float, self_discharge_percent: float) -> float:
    capacity_j = capacity_wh * _JOULES_PER_WH
    return capacity_j / (12 * monthly_j + capacity_j * self_discharge_percent / 100)


def _cost(connection: Connection, record: ConnectionRecord) -> Cost:
    parties, steps = connection.parties.values(), connection.visit.exchange.steps
    payload_bytes = 0
    if connection.visit.kind != "keep_alive":
        arrived = (steps[step] for step in connection.arrived_us)
        payload_bytes = sum(message.payload_bytes for step in arrived for message in step.messages)
    data_bytes = sum(party.data_bytes for party in parties)
    header_bytes = sum(party.header_bytes for party in parties)
    resent_bytes = sum(party.resent_bytes for party in parties)
    wire_bytes = sum(party.wire_bytes for party in parties)
    return Cost(
        payload_bytes=payload_bytes,
        protocol_bytes=data_bytes - payload_bytes,
        header_bytes=header_bytes,
        ack_bytes=wire_bytes - data_bytes - header_bytes - resent_bytes,
        resent_bytes=resent_bytes,
        awake_s=record.connected_s,
        energy_j=math.nan if record.energy_j is None else record.energy_j,
    )
