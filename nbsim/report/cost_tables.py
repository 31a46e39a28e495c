"""Tables of what a handshake costs besides time: computing, memory, energy and a month's data."""

from itertools import chain

from nbsim.report.result_tables import known_columns, statistic
from nbsim.report.size_tables import distinct_handshakes
from nbsim.report.table import Cell, Table, point_table, with_groups
from nbsim.report.words import number
from nbsim.study.manifest import Json

_NO_FIGURE = "no figure"
_MS_PER_S = 1000
_COMPUTING = {
    "device CPU (ms)": ("client_cpu_s", _MS_PER_S),
    "server CPU (ms)": ("server_cpu_s", _MS_PER_S),
    "device RAM (bytes)": ("ram_bytes", 1),
    "device code (bytes)": ("code_bytes", 1),
}
_LAYERS = {
    "payload": "monthly_payload_bytes",
    "TLS etc.": "monthly_protocol_bytes",
    "headers": "monthly_header_bytes",
    "acks": "monthly_ack_bytes",
    "resends": "monthly_resent_bytes",
    "in all": "monthly_bytes",
}


def computing_table(points: list[Json]) -> Table:
    """`points` are as `nbsim sizes --json` has them. Empty where no device computes."""

    def cell(key: str, scale: int) -> Cell:
        return lambda row: (
            _NO_FIGURE if row["computing"][key] is None else number(row["computing"][key] * scale)
        )

    rows = distinct_handshakes(points, ("computing",))
    figures = [row["computing"] for row in rows if _computes(row["computing"])]
    notes = ["RAM and code are the public-key algorithms' alone, without the TLS library's."]
    lacking = (each["without_ram_figure"] + each["without_code_figure"] for each in figures)
    if names := ", ".join(dict.fromkeys(chain.from_iterable(lacking))):
        notes.append(f"The processor's model lacks a memory figure for {names}.")
    columns = {header: cell(*source) for header, source in _COMPUTING.items()}
    return point_table("Computing", rows if figures else [], columns, notes)


def _computes(computing: Json) -> bool:
    return bool(computing["client_cpu_s"] or computing["lacks_time_figure"])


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
