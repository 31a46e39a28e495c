"""Which of the standard cell's assumptions move a handshake's time, one at a time.

Every time is a prediction, with no published figure to check it against.
"""

import common
from common import Point, measured, pick

import nbsim

BASELINE = "`standard`, in seconds"
NO_CAP = {"cell.max_connected": "unlimited"}
STANDARD_BACKOFF = {"cell.access_backoff_doubles": False}
OPERATORS_CE2 = {"subframes": 512, "period_ms": 2048}
GAP = {"threshold_subframes": 32, "period_ms": 512}
CASES = {
    BASELINE: {},
    "CE2's own search space as the operator's common one": {
        "cell.levels.CE2.search_space": OPERATORS_CE2
    },
    "Every search space is monitored": {"cell.monitors_every_search_space": True},
    "Downlink gaps of a quarter": {"cell.downlink_gap": GAP | {"eighths": 2}},
    "Downlink gaps of a half": {"cell.downlink_gap": GAP | {"eighths": 4}},
    "A guard-band carrier": {"cell.deployment": "guard-band"},
    "6 dB of uplink interference": {"cell.uplink_interference_db": 6},
    "1.5 s to find the cell": {"cell.synchronisation_ms": 1500},
    "A backhaul of 200 ms": {"cell.backhaul_ms": 200},
    "The same, with DRX every 2048 ms": {
        "cell.backhaul_ms": 200,
        "cell.connected_drx": {"cycle_ms": 2048},
    },
    "Data over the control plane": {"cell.data_plane": "control"},
    "Rejection for 10 s, and no queue": {"cell.rejection_wait_s": 10},
    "No cap": NO_CAP,
    "The standard's back-off": STANDARD_BACKOFF,
    "No cap, and the standard's back-off": NO_CAP | STANDARD_BACKOFF,
    "No cap, and a level up after 3 preambles": NO_CAP | {"cell.access_attempts_per_level": 3},
    "No cap, and a T300 of 10 s": NO_CAP | {"cell.t300_s": 10},
}
MATTERS = 0.2


def main() -> int:
    flags = common.parser("assumptions", __doc__).parse_args()
    columns = [("CE0", 1, 30), ("CE1", 1, 30), ("CE2", 1, 30), ("CE0", 50, 3), ("CE1", 30, 3)]
    if flags.quick:
        columns = [("CE0", 1, 2)]
    cells = []
    for level, count, runs in columns:
        scenario = {
            "sizes": flags.sizes,
            "runs": runs,
            "devices": {"count": count, "coverage": level},
            "handshake": {"key_exchange": "X25519MLKEM768", "signature": "ECDSA-P256"},
            "cases": CASES,
        }
        points = nbsim.run(scenario, jobs=flags.jobs).points
        cells.append([change(pick(points, case), pick(points, BASELINE)) for case in CASES])
    common.say(__doc__, common.sizes_note(points))
    title = f"The change in a hybrid handshake's mean time (!: over {MATTERS:.0%}, or failures)"
    headers = ["change", *(f"{level}\nx {count}" for level, count, _ in columns)]
    common.print_table(title, headers, list(zip(CASES, *cells, strict=True)), region="changes")
    return 0


def change(point: Point, baseline: Point) -> str:
    if point is baseline:
        return measured(point)
    if failures := common.failures(point):
        return f"! {failures}"
    share = point["handshake_s"]["mean"] / baseline["handshake_s"]["mean"] - 1
    return f"{'! ' * (abs(share) > MATTERS)}{share:+.0%}"


if __name__ == "__main__":
    common.exit_with(main)
