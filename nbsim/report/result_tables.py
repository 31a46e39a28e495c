"""Tables of simulated results: times, traffic, energy, a month's data, and comparisons."""

from collections.abc import Iterator
from dataclasses import dataclass

from nbsim.radio.technologies import technology_in
from nbsim.report.points import along, is_about
from nbsim.report.table import Formatter, Table, known_columns, point_table, with_groups
from nbsim.report.words import NOTHING, as_typed, label, measure_name, number
from nbsim.scenario.report import PublishedValue, ReportSettings
from nbsim.study.analysis import Analysis
from nbsim.study.manifest import Json
from nbsim.study.measures import TOTAL_BYTES
from nbsim.study.statistics import Difference, Mean
from nbsim.study.summary import PointSummary, Summary, failures_of, headline_measure, time_measure

VERDICTS = {True: "pass", False: "FAIL", None: "unknown"}
_TIME_UNITS = (("days", 86_400), ("hours", 3600), ("s", 1))
_LAYERS = {
    "payload": "monthly_payload_bytes",
    "TLS etc.": "monthly_protocol_bytes",
    "headers": "monthly_header_bytes",
    "acks": "monthly_ack_bytes",
    "resends": "monthly_resent_bytes",
    "in all": "monthly_bytes",
}


@dataclass(frozen=True)
class Comparison:
    """A published value, and the mean at a point that it is about."""

    parameters: Json
    published: PublishedValue
    mean: float | None

    @property
    def deviation(self) -> float | None:
        """As a share of the published value."""
        return None if self.mean is None else self.mean / self.published.value - 1


@dataclass(frozen=True)
class _DifferenceRow:
    """A point against the first case with the same swept values."""

    parameters: Json
    against: str
    difference: Difference


def main_table(points: list[PointSummary], has_limits: bool) -> Table:
    measure = headline_measure(points)
    columns: dict[str, Formatter[Summary]] = {
        "bytes": _flights_bytes,
        "finished": lambda p: f"{p.finished}/{p.started}",
        "mean (s)": statistic(measure),
        "±95% (s)": lambda p: _margin(p[measure]),
        "p95 (s)": statistic(measure, "p95"),
    }
    rows = with_groups(points)
    if measure == "handshake_s":
        columns["kbit/s"] = statistic("throughput_kbps")
    else:
        columns["bytes"] = _wire_bytes
        other = "released" if time_measure(points) == measure else "handshake"
        costs = {f"{other} (s)": statistic("connected_s" if other == "released" else "handshake_s")}
        columns |= known_columns(costs | {"energy (J)": statistic("energy_j")}, rows)
    if len({point.network.rsrp_dbm for point in points} - {None}) > 1 and not all(
        "devices.rsrp_dbm" in point.parameters for point in points
    ):
        columns["RSRP (dBm)"] = lambda p: (
            as_typed(p.network.rsrp_dbm or NOTHING) if isinstance(p, PointSummary) else ""
        )
    if len({tuple(row.sizes.sources) for row in rows}) > 1:
        columns["sizes"] = lambda p: ", ".join(p.sizes.sources)
    if has_limits:
        columns["limits"] = lambda p: (
            VERDICTS[p.verdict.passes] if isinstance(p, PointSummary) else ""
        )
    notes = [failures_sentence(points), *dict.fromkeys(_causes(points, measure))]
    if left_out := sum(point.left_out for point in points):
        notes.append(f"Left out as warm-up, drain or keep-alives: {left_out:,} connections.")
    for way in ("uplink", "downlink"):
        if most := max((row[f"{way}_dropped_packets"].max or 0 for row in rows), default=0):
            notes.append(f"Packets dropped in the {way}: up to {most:,.0f} of one that finished.")
    if measure != "handshake_s":
        notes.append("Bytes are a connection's IP packets, both ways.")
    limits = [point.settings.limits for point in points] if measure != time_measure(points) else []
    if any(each.deadline_s and each.deadline_from != "first_wake" for each in limits):
        notes.append("The deadline is the handshake's. For all: limits.deadline_from: first_wake.")
    return point_table(measure_name(measure).capitalize(), rows, columns, notes)


def _causes(points: list[PointSummary], measure: str) -> Iterator[str]:
    """What the networks say of their failures, and of the longest wait that they impose."""
    longest = max(points, key=lambda point: point["queue_s"].mean or 0)
    waited_s, name = longest["queue_s"].mean or 0, technology_in(longest.settings.values).queue_name
    if name and waited_s > (longest[measure].mean or 0) / 2:
        where = f"At the worst point ({label(longest.parameters)}), a" if points[1:] else "A"
        unit, unit_s = next(each for each in _TIME_UNITS if waited_s >= 2 * each[1] or each[1] == 1)
        yield f"{where} connection spends {number(waited_s / unit_s)} {unit} {name}."
    for point in points:
        meanings = technology_in(point.settings.values).failures
        yield from (f"{cause}: {meanings[cause]}" for cause in point.failures if cause in meanings)


def _flights_bytes(row: Summary) -> str:
    flights_bytes = row.sizes.flights_bytes
    return NOTHING if flights_bytes is None else number(sum(flights_bytes))


def _wire_bytes(row: Summary) -> str:
    up, down = row["uplink_wire_bytes"].mean, row["downlink_wire_bytes"].mean
    return NOTHING if up is None or down is None else number(round(up + down))


def failures_sentence(points: list[PointSummary]) -> str:
    started = sum(point.started for point in points)
    causes = failures_of(points)
    noun = "client" if time_measure(points) == "client_s" else "handshake"
    if not causes:
        return f"Every {noun} finished: {started:,} in all."
    listed = "; ".join(f"{cause}: {count:,}" for cause, count in causes.items())
    return (
        f"{sum(causes.values()):,} of {started:,} {noun}s failed ({listed}). "
        "The statistics are of those that finished."
    )


def reasons(points: list[PointSummary]) -> list[str]:
    """Why each point that does not pass its limits does not."""
    return [
        ": ".join(filter(None, [label(point.parameters), reason]))
        for point in points
        for reason in (*point.verdict.reasons, *(end.late for end in point.support if end.late))
    ]


def failures_table(points: list[PointSummary]) -> Table:
    def count(cause: str) -> Formatter[Summary]:
        return lambda point: number(point.failures.get(cause, 0))

    rows = [row for row in with_groups(points) if row.failures]
    columns: dict[str, Formatter[Summary]] = {"started": lambda point: number(point.started)}
    columns |= {cause: count(cause) for row in rows for cause in row.failures}
    return point_table("Failures by cause", rows, columns, [])


def time_table(points: list[PointSummary]) -> Table:
    columns = {
        "median (s)": statistic("handshake_s", "p50"),
        "p99 (s)": statistic("handshake_s", "p99"),
        "longest (s)": statistic("handshake_s", "max"),
        "in access (s)": statistic("access_s"),
        "its p99 (s)": statistic("access_s", "p99"),
        "in the idle queue (s)": statistic("queue_s"),
        "may send data (s)": statistic("ready_s"),
        "released (s)": statistic("connected_s"),
        "energy (J)": statistic("energy_j"),
    }
    notes = ["The first three columns are of the handshake time. The others, but a p99, are means."]
    return point_table(
        "Time and energy", with_groups(points), known_columns(columns, points), notes
    )


def traffic_table(points: list[PointSummary], way: str) -> Table:
    columns: dict[str, Formatter[PointSummary]] = {
        "packets": statistic(f"{way}_packets"),
        "wire bytes": statistic(f"{way}_wire_bytes"),
        "resends": statistic(f"{way}_retransmissions"),
        "resent bytes": statistic(f"{way}_resent_bytes"),
        "load (%)": lambda point: f"{getattr(point.network, f'{way}_load') * 100:.0f}",
        "most connected": lambda point: number(point.network.peak_connected),
    }
    if any(point[f"{way}_dropped_packets"].max for point in points):
        columns["dropped"] = statistic(f"{way}_dropped_packets")
    notes = ["Packets, bytes and resends are means per connection, IP headers included."]
    return point_table(f"The {way}", points, columns, notes)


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


def jobs_table(points: list[PointSummary]) -> Table:
    columns = {
        "a month (bytes)": statistic("monthly_job_bytes"),
        "a month (J)": statistic("monthly_job_energy_j"),
        "longest job (s)": statistic("longest_job_s"),
        "busiest month (bytes)": statistic("busiest_month_bytes"),
    }
    rows = _rows_with("monthly_job_bytes", points)
    notes = [
        "The jobs' share of a mean month, each with the network to itself. The busiest month "
        "holds the reports and every job."
    ]
    return point_table("Jobs", rows, known_columns(columns, rows), notes)


def battery_table(points: list[PointSummary]) -> Table:
    columns = {
        "energy a month (J)": statistic("monthly_energy_j"),
        "mean (years)": statistic("battery_years"),
        "least (years)": lambda row: number(row.least_battery_years),
    }
    rows = _rows_with("monthly_energy_j", points)
    notes = ["Sleep is included, and in the years the battery's self-discharge too."]
    notes += ["Devices that fail are included."] * any(row.failures for row in rows)
    return point_table("Battery", rows, known_columns(columns, rows), notes)


def _rows_with(measure: str, points: list[PointSummary]) -> list[Summary]:
    return [row for row in with_groups(points) if row[measure].mean is not None]


def differences_table(analysis: Analysis, points: list[PointSummary]) -> Table:
    """Each case against the first, on the same seeds."""
    measure = time_measure(points)
    rows = [
        _DifferenceRow(
            point.parameters,
            str(first.parameters["case"]),
            analysis.difference(point.index, first.index, measure),
        )
        for first, *others in along(points, "case").values()
        for point in others
        if "case" in first.parameters
    ]
    columns: dict[str, Formatter[_DifferenceRow]] = {
        "against": lambda row: row.against,
        "longer by (s)": lambda row: number(row.difference.mean),
        "±95% (s)": lambda row: _margin(row.difference),
        "paired runs": lambda row: _paired_runs(row.difference),
    }
    notes = ["A difference within its interval cannot be told from chance."]
    return point_table(f"Paired differences in {measure_name(measure)}", rows, columns, notes)


def _paired_runs(difference: Difference) -> str:
    return f"{difference.runs}/{difference.runs + difference.unpaired_runs}"


def comparisons(points: list[PointSummary], report: ReportSettings) -> list[Comparison]:
    return [
        Comparison(point.parameters, value, point[value.measure].mean)
        for value in report.published
        for point in points
        if value.measure != TOTAL_BYTES and is_about(value, point.parameters)
    ]


def published_table(points: list[PointSummary], report: ReportSettings) -> Table:
    def off_by(row: Comparison) -> str:
        share, relation = row.deviation, row.published.relation
        if share is None:
            return NOTHING
        is_within = (relation == "above" and share > 0) or (relation == "below" and share < 0)
        return "within" if is_within else f"{share * 100:+.0f} %"

    def stated(row: Comparison) -> str:
        return f"{row.published.relation} {row.published.value:g}".removeprefix("exactly ")

    rows = comparisons(points, report)
    columns: dict[str, Formatter[Comparison]] = {
        "measure": lambda row: row.published.measure,
        "published": stated,
        "here": lambda row: number(row.mean),
        "deviation": off_by,
    }
    notes = [f"{label(row.parameters)}: {row.published.note}" for row in rows if row.published.note]
    notes += [f"Published in: {report.published_in}"] if report.published_in else []
    return point_table("Against the published means", rows, columns, notes)


def statistic(measure: str, name: str = "mean") -> Formatter[Summary]:
    return lambda row: number(getattr(row[measure], name))


def _margin(figure: Mean) -> str:
    mean, high = figure.mean, figure.ci95_high
    return NOTHING if mean is None or high is None else number(high - mean)
