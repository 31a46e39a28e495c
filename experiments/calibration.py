"""Measures how well `nbsim calibrate` predicts what it has not seen.

Real networks are fitted to a few of their rows, and judged on the others. Hidden cells are drawn at
random, with settings that the fit cannot reach too. Each is fitted to a dozen small exchanges and
one classical handshake, and judged on an ML-DSA handshake.
"""

import argparse
import random
import statistics
from typing import Any

import common
import measurements
from measurements import Row

from nbsim.study.calibration.bench import nested

TARGET = 0.20
_ROWS = {
    "telenor-oslo": (5, 12),
    "mtn-ericsson": (5, 12),
    "mtn-zte": (5, 7),
    "vodacom-huawei": (5,),
}
_HIDDEN_CELLS = 6
_RSRP_DBM = -100
_CLASSICAL = {"handshake.key_exchange": "X25519", "handshake.signature": "ECDSA-P256"}
_POST_QUANTUM = {"handshake.key_exchange": "ML-KEM-768", "handshake.signature": "ML-DSA-44"}


def real_networks(flags: argparse.Namespace) -> list[common.Check]:
    """Times alone are fitted. The rows are drawn at random, so a level may well have none."""
    table, checks, networks = [], [], measurements.networks()
    for name, counts in ({"vodacom-huawei": (5,)} if flags.quick else _ROWS).items():
        rows = [
            {key: value for key, value in row.items() if "." in key or key == "connected_s"}
            for row in networks[name].rows
        ]
        for count in counts:
            others, on_standard, on_fitted = [], [], []
            for draw in range(1 if flags.quick else 2):
                order = random.Random(f"{name} {count} {draw}").sample(rows, len(rows))
                fitted = nested(measurements.fit(order[:count]).keys)
                others += order[count:]
                on_standard += measurements.medians({}, order[count:], 11)
                on_fitted += measurements.medians(fitted, order[count:], 11)
            before = measurements.deviation(others, on_standard, "connected_s")
            after = measurements.deviation(others, on_fitted, "connected_s")
            table.append((name, count, len(rows) - count, f"{before:.0%}", f"{after:.0%}"))
            checks.append(common.Check(f"{name} from {count} rows: within 20%", after <= TARGET))
    headers = ("network", "rows fitted", "other rows", "standard", "fitted")
    title = "Median deviation of the other rows' connection times"
    common.print_table(title, headers, table, region="few-rows")
    return checks


def hidden_cell(number: int) -> dict[str, Any]:
    pick = random.Random(number).choice
    subframes, factor = pick((8, 16, 32)), pick((1.5, 2, 4, 8))
    cell = {
        "deployment": pick(("standalone", "guard-band", "in-band")),
        "uplink_tones": pick(([1], [12, 6, 3, 1])),
        "uplink_interference_db": pick((0, 4, 8, 13)),
        "synchronisation_ms": pick((300, 900, 1700)),
        "backhaul_ms": pick((30, 100, 250)),
        "release_delay_ms": pick((0, 200, 800)),
        "data_plane": pick(("user", "control")),
        "downlink_gap": pick((None, {"threshold_subframes": 32, "period_ms": 128, "eighths": 2})),
    }
    cell["levels.CE0.max_loss_db"] = pick((120, 144 - cell["uplink_interference_db"]))
    for level, longer in (("CE0", 1), ("CE1", 4), ("CE2", 16)):
        length = subframes * longer
        cell[f"levels.{level}.search_space"] = {
            "subframes": length,
            "period_ms": int(length * factor),
        }
    return nested(cell)


def bench_rows() -> list[Row]:
    """The guide's dozen: four exchanges at each of three signals, and then one handshake."""
    sizes_bytes = ((20, 20), (512, 20), (20, 512), (200, 200))
    small = [
        measurements.datagrams(*sizes) | {"devices.rsrp_dbm": rsrp_dbm}
        for rsrp_dbm in (-85, _RSRP_DBM, -110)
        for sizes in sizes_bytes
    ]
    return [*small, _CLASSICAL | {"devices.rsrp_dbm": _RSRP_DBM}]


def hidden_cells(flags: argparse.Namespace) -> list[common.Check]:
    table, errors = [], []
    wanted = [_POST_QUANTUM | {"devices.rsrp_dbm": _RSRP_DBM}]
    for number in range(1, 2 if flags.quick else _HIDDEN_CELLS + 1):
        cell, rows = hidden_cell(number), bench_rows()
        for row, figures in zip(rows, measurements.medians(cell, rows, 5, seed=3), strict=True):
            measure = "connected_s" if "application.protocol" in row else "handshake_s"
            row[measure] = round(figures[measure], 2)
        fitted = nested(measurements.fit(rows).keys)
        times_s = [
            measurements.medians(c, wanted, 15)[0]["handshake_s"] for c in (cell, {}, fitted)
        ]
        errors.append(times_s[2] / times_s[0] - 1)
        table.append((number, *map(common.number, times_s), f"{errors[-1]:+.0%}"))
    headers = ("cell", "hidden (s)", "standard (s)", "fitted (s)", "error")
    title = f"An ML-DSA-44 handshake at {_RSRP_DBM} dBm"
    common.print_table(title, headers, table, region="hidden")
    common.say(f"The median error is {statistics.median(map(abs, errors)):.0%}. Sizes: recorded.")
    return [common.Check("every hidden cell: within 20%", max(map(abs, errors)) <= TARGET)]


PARTS = {"real": real_networks, "hidden": hidden_cells}


def main() -> int:
    parser = common.parser("calibration", __doc__, without=["--out", "--jobs", "--sizes"])
    parser.add_argument("--only", choices=PARTS, help="one of the two parts")
    flags = parser.parse_args()
    chosen = [PARTS[flags.only]] if flags.only else PARTS.values()
    return common.verdict([check for part in chosen for check in part(flags)])


if __name__ == "__main__":
    common.exit_with(main)
