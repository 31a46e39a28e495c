"""Tables of what a handshake costs besides time: energy and a month's data."""

from nbsim.report.result_tables import statistic
from nbsim.report.table import Table, known_columns, point_table, with_groups
from nbsim.study.summary import (
    PointSummary,
    Summary,
)

_LAYERS = {
    "payload": "monthly_payload_bytes",
    "TLS etc.": "monthly_protocol_bytes",
    "headers": "monthly_header_bytes",
    "acks": "monthly_ack_bytes",
    "resends": "monthly_resent_bytes",
    "in all": "monthly_bytes",
}


def energy_table(points: list[PointSummary]) -> Table:
    parts = [key for key in points[0].statistics if key.startswith("energy_") and key != "energy_j"]
    columns = {key.split("_", 1)[1][:-2].replace("_", " "): statistic(key) for key in parts}
    columns["in all"] = statistic("energy_j")
    rows = _rows_with("energy_j", points)
    # A state that is never entered gets no column.
    columns = known_columns(columns, rows, blank="0")
    notes = ["Means per connection, from the wake-up to the release."]
    return point_table("Energy by state (J)", rows, columns, notes)


def monthly_table(points: list[PointSummary]) -> Table:
    columns = {header: statistic(measure) for header, measure in _LAYERS.items()}
    rows = _rows_with("monthly_bytes", points)
    notes = ["One device's IP packets, both ways. Acks include TCP's set-up and close."]
    return point_table("Bytes a month", rows, columns, notes)


def battery_table(points: list[PointSummary]) -> Table:
    columns = {
        "a month (J)": statistic("monthly_energy_j"),
        "mean (years)": statistic("battery_years"),
        "least (years)": statistic("battery_years", "min"),
    }
    rows = _rows_with("monthly_energy_j", points)
    notes = ["Sleep is included, and in the years the battery's self-discharge too."]
    return point_table("Battery", rows, known_columns(columns, rows), notes)


def _rows_with(measure: str, points: list[PointSummary]) -> list[Summary]:
    return [row for row in with_groups(points) if row[measure].mean is not None]
