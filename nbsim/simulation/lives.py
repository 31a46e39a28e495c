"""Each device's life of reports, from what its connections cost in a run."""

import math
from collections import Counter, defaultdict
from dataclasses import replace

from nbsim.device.life import MONTH_S, Bill, VisitKind, battery_years, visits_per_month
from nbsim.simulation.connection import Connection
from nbsim.simulation.plan import GroupPlan
from nbsim.simulation.records import ConnectionRecord


def monthly_visits(group: GroupPlan) -> dict[VisitKind, float]:
    """Empty for a group that reports only once."""
    application = group.application
    return visits_per_month(application) if application and application.interval_s else {}


class Lives:
    def __init__(self) -> None:
        self._totals: dict[tuple[int, VisitKind], Bill] = defaultdict(Bill)
        self._visits: Counter[tuple[int, VisitKind]] = Counter()
        self._groups: dict[int, GroupPlan] = {}

    def charge(self, connection: Connection, record: ConnectionRecord, is_retry: bool) -> None:
        """A retry adds to the cost of a visit, and not to their number."""
        application = connection.group.application
        if application and application.interval_s:
            key = record.device, connection.visit.kind
            self._totals[key] = self._totals[key].plus(_bill(connection, record))
            self._visits[key] += not is_retry
            self._groups[record.device] = connection.group

    def lacking(self) -> list[VisitKind]:
        """The kinds of visit that some device makes in its life, and did not in the run."""
        kinds = (
            kind
            for device, group in self._groups.items()
            for kind in monthly_visits(group)
            if (device, kind) not in self._totals
        )
        return list(dict.fromkeys(kinds))

    def completed(self, record: ConnectionRecord) -> ConnectionRecord:
        group = self._groups.get(record.device)
        if group is None:
            return record
        month = Bill()
        for kind, visits in monthly_visits(group).items():
            key = record.device, kind
            month = month.plus(self._totals[key], visits / max(1, self._visits[key]))
        # A device that cannot keep up with its reports is awake all month, and no longer.
        month = Bill().plus(month, min(1, MONTH_S / month.awake_s) if month.awake_s else 1)
        from nbsim.device.energy import sleep_energy_j

        devices = group.devices
        visits = sum(monthly_visits(group).values())
        asleep_s = max(0, MONTH_S - month.awake_s) / visits
        energy_j = month.energy_j + visits * sleep_energy_j(group.model, devices, asleep_s)
        years = None
        if devices.battery_wh and not math.isnan(energy_j):
            years = battery_years(devices.battery_wh, energy_j, devices.self_discharge_percent)
        return replace(
            record,
            monthly_bytes=sum(month[:5]),
            monthly_payload_bytes=month.payload_bytes,
            monthly_protocol_bytes=month.protocol_bytes,
            monthly_header_bytes=month.header_bytes,
            monthly_ack_bytes=month.ack_bytes,
            monthly_resent_bytes=month.resent_bytes,
            monthly_energy_j=None if math.isnan(energy_j) else energy_j,
            battery_years=years,
        )


def _bill(connection: Connection, record: ConnectionRecord) -> Bill:
    parties, steps = connection.parties.values(), connection.visit.exchange.steps
    payload_bytes = 0
    if connection.visit.kind != "keep_alive":
        arrived = (steps[step] for step in connection.arrived_us)
        payload_bytes = sum(message.payload_bytes for step in arrived for message in step.messages)
    data_bytes = sum(party.data_bytes for party in parties)
    header_bytes = sum(party.header_bytes for party in parties)
    resent_bytes = sum(party.resent_bytes for party in parties)
    wire_bytes = sum(party.wire_bytes for party in parties)
    return Bill(
        payload_bytes=payload_bytes,
        protocol_bytes=data_bytes - payload_bytes,
        header_bytes=header_bytes,
        ack_bytes=wire_bytes - data_bytes - header_bytes - resent_bytes,
        resent_bytes=resent_bytes,
        awake_s=record.connected_s,
        energy_j=math.nan if record.energy_j is None else record.energy_j,
    )
