"""Tables of simulated results."""

from collections import Counter

from nbsim.report.points import along, is_about
from nbsim.report.table import Cell, Table, point_table, with_groups
from nbsim.report.words import NOTHING, label, measure_name, number
from nbsim.scenario.report import PublishedValue, ReportSettings
from nbsim.study.manifest import Json
from nbsim.study.measures import TOTAL_BYTES, time_measure
from nbsim.study.results import Results

VERDICTS = {True: "pass", False: "FAIL", None: "unknown"}


def main_table(points: list[Json], has_limits: bool) -> Table:
    measure = time_measure(points)
    columns: dict[str, Cell] = {
        "bytes": lambda p: (
            NOTHING if p["flights_bytes"] is None else number(sum(p["flights_bytes"]))
        ),
        "finished": lambda p: f"{p['finished']}/{p['started']}",
        "mean (s)": statistic(measure),
        "±95% (s)": lambda p: _margin(p[measure]),
        "p95 (s)": statistic(measure, "p95"),
    }
    rows = with_groups(points)
    if measure == "handshake_s":
        columns["kbit/s"] = statistic("throughput_kbps")
    else:
        columns["bytes"] = _wire_bytes
        costs = {"released (s)": statistic("connected_s"), "energy (J)": statistic("energy_j")}
        columns |= known_columns(costs, rows)
    if len({row["sizes_source"] for row in rows}) > 1:
        columns["sizes"] = lambda p: p["sizes_source"]
    if has_limits:
        columns["limits"] = lambda p: VERDICTS[p["passes"]] if "passes" in p else ""
    notes = [failures_sentence(points)]
    if left_out := sum(point["left_out"] for point in points):
        notes.append(f"Left out as warm-up, drain or keep-alives: {left_out:,} connections.")
    if measure != "handshake_s":
        notes.append("Bytes are a connection's IP packets, both ways.")
    return point_table(measure_name(measure).capitalize(), rows, columns, notes)


def _wire_bytes(point: Json) -> str:
    means = [point[f"{way}_wire_bytes"]["mean"] for way in ("uplink", "downlink")]
    return NOTHING if None in means else number(round(sum(means)))


def failures_sentence(points: list[Json]) -> str:
    started = sum(point["started"] for point in points)
    causes = sum((Counter(point["failures"]) for point in points), Counter[str]())
    if not causes:
        return f"Every handshake finished: {started:,} in all."
    listed = "; ".join(f"{cause}: {count:,}" for cause, count in causes.most_common())
    return (
        f"{causes.total():,} of {started:,} handshakes failed ({listed}). "
        "The statistics are of those that finished."
    )


def reasons(points: list[Json]) -> list[str]:
    """Why each point that does not pass its limits does not."""
    return [
        ": ".join(filter(None, [label(point["parameters"]), reason]))
        for point in points
        for reason in point["reasons"]
    ]


def failures_table(points: list[Json]) -> Table:
    def count(cause: str) -> Cell:
        return lambda point: number(point["failures"].get(cause, 0))

    rows = [row for row in with_groups(points) if row["failures"]]
    columns: dict[str, Cell] = {"started": lambda point: number(point["started"])}
    columns |= {cause: count(cause) for row in rows for cause in row["failures"]}
    return point_table("Failures by cause", rows, columns, [])


def time_table(points: list[Json]) -> Table:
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


def traffic_table(points: list[Json], way: str) -> Table:
    columns: dict[str, Cell] = {
        "packets": statistic(f"{way}_packets"),
        "wire bytes": statistic(f"{way}_wire_bytes"),
        "resends": statistic(f"{way}_retransmissions"),
        "resent bytes": statistic(f"{way}_resent_bytes"),
        "load (%)": lambda point: f"{point[f'{way}_load'] * 100:.0f}",
        "most connected": lambda point: number(point["peak_connected"]),
    }
    notes = ["Packets, bytes and resends are means per connection, IP headers included."]
    return point_table(f"The {way}", points, columns, notes)


def differences_table(results: Results, points: list[Json]) -> Table:
    """Each case against the first, on the same seeds. `points` are the first of the results."""
    measure = time_measure(points)
    numbered = [point | {"index": index} for index, point in enumerate(points)]
    rows = [
        {"parameters": point["parameters"], "first": first["parameters"]["case"]}
        | results.difference(point["index"], first["index"], measure)
        for first, *others in along(numbered, "case").values()
        for point in others
        if "case" in first["parameters"]
    ]
    columns: dict[str, Cell] = {
        "against": lambda row: str(row["first"]),
        "longer by (s)": lambda row: number(row["mean"]),
        "±95% (s)": _margin,
        "paired runs": lambda row: f"{row['runs']}/{row['runs'] + row['unpaired_runs']}",
    }
    notes = ["A difference within its interval cannot be told from chance."]
    return point_table(f"Paired differences in {measure_name(measure)}", rows, columns, notes)


def comparisons(points: list[Json], report: ReportSettings) -> list[tuple[PublishedValue, Json]]:
    """Each published result, with each point that it is about."""
    return [
        (value, point)
        for value in report.published
        for point in points
        if value.measure != TOTAL_BYTES and is_about(value, point["parameters"])
    ]


def deviation(published: PublishedValue, point: Json) -> float | None:
    """As a share of the published value."""
    mean = point[published.measure]["mean"]
    return None if mean is None else mean / published.value - 1


def published_table(points: list[Json], report: ReportSettings) -> Table:
    def off_by(row: Json) -> str:
        share, relation = deviation(row["published"], row), row["published"].relation
        if share is None:
            return NOTHING
        is_within = (relation == "above" and share > 0) or (relation == "below" and share < 0)
        return "within" if is_within else f"{share * 100:+.0f} %"

    def stated(row: Json) -> str:
        return f"{row['published'].relation} {row['published'].value:g}".removeprefix("exactly ")

    pairs = comparisons(points, report)
    columns: dict[str, Cell] = {
        "measure": lambda row: row["published"].measure,
        "published": stated,
        "here": lambda row: number(row[row["published"].measure]["mean"]),
        "deviation": off_by,
    }
    notes = [f"{label(point['parameters'])}: {value.note}" for value, point in pairs if value.note]
    notes += [f"Published in: {report.published_in}"] if report.published_in else []
    rows = [point | {"published": value} for value, point in pairs]
    return point_table("Against the published means", rows, columns, notes)


def statistic(measure: str, name: str = "mean") -> Cell:
    return lambda point: number(point.get(measure, {}).get(name))


def _margin(statistics: Json) -> str:
    high = statistics["ci95_high"]
    return number(None if high is None else high - statistics["mean"])


def known_columns(columns: dict[str, Cell], points: list[Json]) -> dict[str, Cell]:
    return {name: cell for name, cell in columns.items() if set(map(cell, points)) != {NOTHING}}
