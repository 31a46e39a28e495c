"""Tables of what a handshake costs besides time: energy and a month's data."""

from nbsim.report.result_tables import known_columns, statistic
from nbsim.report.table import Table, point_table, with_groups
from nbsim.study.manifest import Json

_LAYERS = {
    "payload": "monthly_payload_bytes",
    "TLS etc.": "monthly_protocol_bytes",
    "headers": "monthly_header_bytes",
    "acks": "monthly_ack_bytes",
    "resends": "monthly_resent_bytes",
    "in all": "monthly_bytes",
}


def energy_table(points: list[Json]) -> Table:
    parts = [key for key in points[0] if key.startswith("energy_") and key != "energy_j"]
    columns = {key.split("_", 1)[1][:-2].replace("_", " "): statistic(key) for key in parts}
    columns["in all"] = statistic("energy_j")
    rows = [row for row in with_groups(points) if _has(row, "energy_j")]
    # A state that is never entered gets no column.
    columns = {name: cell for name, cell in columns.items() if set(map(cell, rows)) != {"0"}}
    notes = ["Means per connection, from the wake-up to the release."]
    return point_table("Energy by state (J)", rows, columns, notes)


def monthly_table(points: list[Json]) -> Table:
    columns = {header: statistic(measure) for header, measure in _LAYERS.items()}
    rows = [row for row in with_groups(points) if _has(row, "monthly_bytes")]
    notes = ["One device's IP packets, both ways. Acks include TCP's set-up and close."]
    return point_table("Bytes a month", rows, columns, notes)


def battery_table(points: list[Json]) -> Table:
    columns = {
        "a month (J)": statistic("monthly_energy_j"),
        "mean (years)": statistic("battery_years"),
        "least (years)": statistic("battery_years", "min"),
    }
    rows = [row for row in with_groups(points) if _has(row, "monthly_energy_j")]
    notes = ["Sleep is included, and in the years the battery's self-discharge too."]
    return point_table("Battery", rows, known_columns(columns, rows), notes)


def _has(point: Json, measure: str) -> bool:
    return point.get(measure, {}).get("mean") is not None
