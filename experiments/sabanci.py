"""Sabanci and Cebe's study against nbsim: its bytes, its times, and runs of its own simulator.

Inputs: algorithm names for the bytes; the published flights, device counts and segment sizes for
the times. Everything else is predicted, and no setting of `lena-nb` is fitted.
"""

import argparse
from statistics import fmean

import common

import nbsim

BYTES_TOLERANCE = 0.01
MEAN_TOLERANCE = 0.12
CELL_TOLERANCE = 0.40
STUDY_MSS_BYTES = 600
TITLES = {
    "published": "The published times",
    "grid": "Their simulator: the study's grid",
    "other": "Other segment sizes and device counts",
    "edge": "On a knife edge, not counted",
}

Row = dict[str, str]


def typed_flights() -> dict[str, list[int]]:
    rows = common.published("sabanci_flights")
    return {row["profile"]: [int(size) for size in row["flights_bytes"].split()] for row in rows}


def compare_bytes(flags: argparse.Namespace) -> common.Check:
    overrides = {"sizes": flags.sizes, "devices.count": 1}
    points = nbsim.sizes(nbsim.load_scenario("study", overrides))
    totals = {
        profile: (sum(flights), sum(common.pick(points, profile)["flights_bytes"]))
        for profile, flights in typed_flights().items()
    }
    rows = [(name, then, now, f"{now / then - 1:+.2%}") for name, (then, now) in totals.items()]
    common.print_table(
        "Bytes of a handshake", ("profile", "published", "nbsim", "deviation"), rows, region="bytes"
    )
    common.say(common.sizes_note(points))
    worst = max(abs(now / then - 1) for then, now in totals.values())
    return common.Check(f"each total within 1 %: at worst {worst:.2%}", worst <= BYTES_TOLERANCE)


def simulate(rows: list[Row], flags: argparse.Namespace) -> list[common.Point]:
    flights = typed_flights()
    cases = {
        str(number): {
            "handshake.flights_bytes": flights[row["profile"]],
            "devices.count": int(row["devices"]),
            "transport.mss_bytes": int(row.get("mss_bytes", STUDY_MSS_BYTES)),
            "runs": 3 if flags.quick else int(row.get("seeds", 10)),
        }
        for number, row in enumerate(rows)
    }
    return common.simulate({"cell": {"model": "lena-nb"}, "cases": cases}, flags)


def compare_times(region: str, rows: list[Row], points: list[common.Point]) -> list[float]:
    """Prints the table, and returns each row's deviation."""
    deviations, lines = [], []
    for row, point in zip(rows, points, strict=True):
        deviations.append(point["handshake_s"]["mean"] / float(row["mean_s"]) - 1)
        lines.append(
            (
                row["profile"],
                row["devices"],
                row.get("mss_bytes", STUDY_MSS_BYTES),
                common.number(float(row["mean_s"])),
                common.number(point["handshake_s"]["mean"]),
                f"{deviations[-1]:+.0%}",
                row.get("unfinished", common.NOTHING),
                f"{point['started'] - point['finished']} of {point['started']}",
            )
        )
    headers: tuple[str, ...] = ("profile", "devices", "MSS", "theirs (s)", "nbsim (s)", "deviation")
    headers += ("their failures", "nbsim's")
    common.print_table(TITLES[region], headers, lines, region=region)
    return deviations


def kind_of(row: Row) -> str:
    if int(row["mss_bytes"]) != STUDY_MSS_BYTES or int(row["devices"]) > 20:
        return "other"
    return "edge" if row["devices"] == "1" and row["profile"].startswith("kyber") else "grid"


def mean_check(what: str, deviations: list[float]) -> common.Check:
    mean = fmean(map(abs, deviations))
    return common.Check(f"{what}: mean deviation {mean:.1%}, at most 12 %", mean <= MEAN_TOLERANCE)


def draw(
    compared: dict[str, tuple[list[Row], list[common.Point]]], flags: argparse.Namespace
) -> None:
    with common.figure(flags.out / "sabanci.png", "Sizes: typed, as published.", (6, 5)) as figure:
        axes = figure.subplots()
        for name, (rows, points) in compared.items():
            theirs_s = [float(row["mean_s"]) for row in rows]
            ours_s = [point["handshake_s"]["mean"] for point in points]
            axes.loglog(theirs_s, ours_s, linestyle="none", fillstyle="none", label=TITLES[name])
        axes.axline((10, 10), (100, 100), color="0.5", linewidth=1, marker="")
        axes.set(xlabel="their mean handshake time (s)", ylabel="nbsim's (s)")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:g}")
        axes.legend()


def main() -> int:
    flags = common.parser("sabanci", __doc__).parse_args()
    checks = [compare_bytes(flags)]
    reference = common.published("lena_times")
    if flags.quick:
        reference = [row for row in reference if float(row["mean_s"]) < 17]
    tables = {
        "published": common.published("sabanci_times"),
        "grid": [r for r in reference if kind_of(r) == "grid"],
        "other": [r for r in reference if kind_of(r) == "other"],
        "edge": [r for r in reference if kind_of(r) == "edge"],
    }
    compared = {name: (rows, simulate(rows, flags)) for name, rows in tables.items()}
    published, grid, other, _ = (compare_times(name, *each) for name, each in compared.items())
    draw(compared, flags)
    worst = max(map(abs, grid))
    checks += [
        mean_check("the published times", published),
        mean_check("the grid", grid),
        common.Check(
            f"no cell of the grid over 40 %: at worst {worst:.0%}", worst <= CELL_TOLERANCE
        ),
        mean_check("other segment sizes and device counts", other),
    ]
    return common.verdict(checks)


if __name__ == "__main__":
    common.exit_with(main)
