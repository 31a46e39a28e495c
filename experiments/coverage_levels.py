"""Sabanci and Cebe's grid in every coverage level, with today's algorithms, and by cell radius.

Inputs: the standard cell, the nRF9160, the algorithms' sizes, and the losses of TR 45.820 annex D.
Every time is a prediction: the study published none beyond CE0.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

import common
from common import Point, measured, pick, swept

import nbsim

Profiles = list[tuple[str, str]]

STUDY = [
    ("X25519", "ECDSA-P256"),
    ("X25519", "RSA-2048"),
    ("Kyber512", "ECDSA-P256"),
    ("Kyber512", "RSA-2048"),
    ("Kyber512", "Falcon-512"),
    ("Kyber512", "Dilithium3"),
    ("Kyber512", "SPHINCS+-SHA2-128s-simple"),
]
TODAY = [
    ("ML-KEM-768", "ECDSA-P256"),
    ("X25519MLKEM768", "ECDSA-P256"),
    ("HQC-128", "ECDSA-P256"),
    ("ML-KEM-768", "MAYO-1"),
    ("ML-KEM-768", "ML-DSA-44"),
    ("ML-KEM-768", "ML-DSA-65"),
    ("ML-KEM-768", "SLH-DSA-SHA2-128s"),
]
SCATTERED = [("X25519", "ECDSA-P256"), ("ML-KEM-768", "ML-DSA-44")]
# Both keep the urban law of path loss, which is pessimistic for a field.
TERRAINS = {
    "open field": {"shadowing_db": 0, "indoor_share": 0},
    "dense city": {"shadowing_db": 8, "indoor_share": 1},
}
LEVELS = ["CE0", "CE1", "CE2"]
DEADLINE_S = 60


def main() -> int:
    flags = common.parser("coverage_levels", __doc__).parse_args()
    common.say(__doc__)
    counts = [1, 2] if flags.quick else [5, 10, 15, 20]
    grids = {
        "The study's profiles": by_level(STUDY, "oqs-openssl-1.1.1", counts, flags),
        "Today's algorithms": by_level(TODAY, "openssl-lean", [1, counts[-1]], flags),
    }
    for region, (title, points) in zip(("study", "today"), grids.items(), strict=True):
        print_grid(title, points, region)
    draw_grids(grids, flags.out / "coverage-levels.png")
    by_radius(flags)
    return 0


def cases(profiles: Profiles) -> dict[str, dict[str, str]]:
    return {
        f"{exchange} + {signature}": {
            "handshake.key_exchange": exchange,
            "handshake.signature": signature,
        }
        for exchange, signature in profiles
    }


def by_level(
    profiles: Profiles, stack: str, counts: list[int], flags: argparse.Namespace
) -> list[Point]:
    scenario = {
        "runs": 1 if flags.quick else 3,
        "handshake": {"stack": stack},
        "cases": cases(profiles[:2] if flags.quick else profiles),
        "sweep": {"devices.coverage": LEVELS, "devices.count": counts},
    }
    return common.simulate(scenario, flags)


def print_grid(title: str, points: list[Point], region: str) -> None:
    common.print_by_level(f"{title}: mean handshake time in seconds", points, region)
    common.say(common.sizes_note(points))
    common.print_notes(points)


def draw_grids(grids: dict[str, list[Point]], path: Path) -> None:
    points = [point for grid in grids.values() for point in grid]
    count, names = max(swept(points, "devices.count")), swept(points, "case")
    note = (
        f"{count} devices wake together at the edge of a level (144, 154, 164 dB), on the standard "
        f"cell. {common.sizes_note(points)}"
    )
    with common.figure(path, note, (9, 5)) as figure:
        axes = figure.subplots()
        own = {level: [pick(points, name, level, count) for name in names] for level in LEVELS}
        series = {
            level: [(point["handshake_s"]["mean"], common.failures(point)) for point in own[level]]
            for level in LEVELS
        }
        common.draw_dots(axes, names, series)
        axes.axhline(len(names) / 2 - 0.5, color="0.5", linewidth=0.8)
        axes.set_xlabel("Mean handshake time of the finishers (s)")
        axes.set_ylabel((" " * 20).join(reversed(grids)))
        common.legend(figure, axes)


def by_radius(flags: argparse.Namespace) -> None:
    radii_km = [1, 4] if flags.quick else [0.5, 1, 2, 3, 4, 6, 8, 12, 16]
    count, runs = (3, 1) if flags.quick else (20, 4)
    scenario = {
        "sizes": flags.sizes,
        "runs": runs,
        "devices": {"count": count},
        "cases": {
            f"{terrain}, {name}": keys | {"devices.placement": placement}
            for terrain, placement in TERRAINS.items()
            for name, keys in cases(SCATTERED).items()
        },
        "sweep": {"devices.placement.radius_m": [round(km * 1000) for km in radii_km]},
    }
    results = nbsim.run(scenario, jobs=flags.jobs)
    connections = defaultdict(list)
    for row in results.rows():
        connections[row["point"]].append(row)

    table, in_time = [], defaultdict(list)
    for index, point in enumerate(results.points):
        case, radius_m = point["parameters"].values()
        rows = connections[index]
        in_time[case].append(100 * fmean(map(is_in_time, rows)))
        shares = [f"{fmean(row['coverage'] == level for row in rows):.0%}" for level in LEVELS]
        median = measured(point, statistic="p50")
        table.append([case, f"{radius_m / 1000:g}", *shares, median, f"{in_time[case][-1]:.0f}%"])
    headers = ["case", "radius km", *LEVELS, "median s", f"within {DEADLINE_S} s"]
    common.print_table("Devices scattered over a disc", headers, table, region="radius")
    note = (
        f"{count} devices wake together; {runs} runs. A failed handshake counts as late. "
        f"{common.sizes_note(results.points)}"
    )
    common.say(note)
    with common.figure(flags.out / "coverage-radius.png", note) as figure:
        axes = figure.subplots()
        for case, percents in in_time.items():
            axes.plot(radii_km, percents, label=case)
        axes.set(xscale="log", xlabel="Cell radius (km)", ylim=(-3, 103))
        axes.set_ylabel(f"Handshakes over within {DEADLINE_S} s (%)")
        axes.set_xticks(radii_km, [f"{km:g}" for km in radii_km])
        axes.minorticks_off()
        axes.legend(handlelength=3)


def is_in_time(connection: dict[str, Any]) -> bool:
    return connection["failure"] is None and connection["handshake_s"] <= DEADLINE_S


if __name__ == "__main__":
    common.exit_with(main)
