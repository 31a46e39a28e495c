"""Tumkur Venugopal's four bare exchanges: how much is computing, and how much is radio?

Inputs: the published Raspberry Pi timings, which are the model `raspberry-pi`, and pqm4's cycles,
which are `cortex-m4`. Measured now: this machine's timings, by `nbsim bench`.
Predicted: every time over NB-IoT. The thesis reports no network time.
"""

import argparse
import json
import subprocess
import sys
from itertools import product
from pathlib import Path

import common
from common import NOTHING, Check, Point, number, pick

import nbsim

Timings = dict[tuple[str, str], float]

SPHINCS = "SPHINCS+-SHAKE-256s-simple"
EXCHANGES = {
    "Kyber1024": "bare-kem",
    "RSA": "bare-rsa",
    "Diffie-Hellman": "bare-dh",
    "SPHINCS+": "bare-signed",
}
CASES = {name: {"handshake.protocol": protocol} for name, protocol in EXCHANGES.items()}
PROCESSORS = ["raspberry-pi", "cortex-m4"]
# The thesis's names, and nbsim's. It does not give RSA's size.
NAMES = {
    "RSA": "RSA-2048",
    "Diffie-Hellman": "ffdhe2048",
    "keygen": "generate",
    "encaps": "encapsulate",
    "decaps": "decapsulate",
    "shared_secret": "derive",
}
TOLERANCE = 0.05


def main() -> int:
    parser = common.parser("tumkur", __doc__)
    parser.add_argument("--no-bench", action="store_true", help="time nothing; needs no liboqs")
    flags = parser.parse_args()
    common.say(__doc__)
    published_ms = published_timings()
    print_timings(published_ms, {} if flags.no_bench else live_timings(published_ms, flags))

    levels = ["CE0"] if flags.quick else ["CE0", "CE2"]
    scenario = {
        "runs": 1 if flags.quick else 20,
        "cases": CASES,
        "sweep": {"devices.coverage": levels, "devices.processor": PROCESSORS},
    }
    points = common.simulate(scenario, flags)
    note = (
        f"One device, standard cell. Percentages are computing's share. {common.sizes_note(points)}"
    )
    print_shares(points)
    common.say(note)
    common.print_notes(points)
    draw(points, levels, flags.out / "tumkur.png", note)
    return common.verdict([check_sphincs(published_ms, flags)])


def published_timings() -> Timings:
    timings_ms = {}
    for row in common.published("tumkur_raspberry_pi"):
        algorithm, operation = (NAMES.get(row[key], row[key]) for key in ("algorithm", "operation"))
        timings_ms[algorithm, operation] = float(row["mean_ms"])
    return timings_ms


def live_timings(published_ms: Timings, flags: argparse.Namespace) -> Timings:
    """From `nbsim bench`, which says on standard error why it cannot run."""
    algorithms = list(dict.fromkeys(algorithm for algorithm, _ in published_ms))
    wanted = [*algorithms[:1], "--seconds=0.01"] if flags.quick else [*algorithms, "--seconds=1"]
    command = [sys.executable, "-m", "nbsim", "bench", "--json", *wanted]
    bench = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if bench.returncode:
        raise nbsim.NbsimError("there are no live timings. --no-bench goes on without them.")
    report = json.loads(bench.stdout)
    common.say(f"This machine: {report['machine']}, with {report['libraries']}.")
    return {(row["algorithm"], row["operation"]): row["mean_us"] / 1e3 for row in report["timings"]}


def print_timings(published_ms: Timings, live_ms: Timings) -> None:
    rows = []
    for work, pi_ms in published_ms.items():
        here_ms = live_ms.get(work)
        rows.append([*work, number(pi_ms), number(here_ms), number(here_ms and pi_ms / here_ms)])
    headers = ["algorithm", "operation", "Pi, published", "here, live", "ratio"]
    common.print_table(f"Mean time in ms ({NOTHING}: not timed)", headers, rows, text_columns=2)


def computing_s(point: Point) -> float | None:
    """Both sides' together, since they take turns. None if a processor lacks a figure."""
    sides_s = [point[f"{side}_cpu_s"]["mean"] for side in ("client", "server")]
    return None if None in sides_s else sum(sides_s)


def radio_s(point: Point) -> float | None:
    whole_s: float | None = point["handshake_s"]["mean"]
    return whole_s and whole_s - (computing_s(point) or 0)


def share(point: Point) -> str:
    if common.failures(point):
        return common.failures(point)
    time_s = computing_s(point)
    return "no figure" if time_s is None else f"{100 * time_s / point['handshake_s']['mean']:.2g}%"


def print_shares(points: list[Point]) -> None:
    rows = [
        [
            *point["parameters"].values(),
            f"{sum(point['flights_bytes']):,}",
            number(point["client_cpu_s"]["mean"]),
            number(point["server_cpu_s"]["mean"]),
            common.measured(point),
            share(point),
        ]
        for point in points
    ]
    headers = [
        "exchange",
        "level",
        "device",
        "bytes",
        "device s",
        "server s",
        "whole s",
        "computing",
    ]
    title = "Over NB-IoT. What is not computing is radio, or waiting for it"
    common.print_table(title, headers, rows, text_columns=3, region="shares")


def draw(points: list[Point], levels: list[str], path: Path, note: str) -> None:
    rows = list(product(EXCHANGES, PROCESSORS))
    with common.figure(path, note) as figure:
        panels = figure.subplots(1, len(levels), sharex=True, sharey=True, squeeze=False)[0]
        for axes, level in zip(panels, levels, strict=True):
            own = [pick(points, level, *row) for row in rows]
            series = {
                "computing": [(computing_s(point), share(point)) for point in own],
                "radio": [(radio_s(point), "") for point in own],
            }
            common.draw_dots(axes, [" on ".join(row) for row in rows], series)
            axes.set(title=level, xlabel="Mean time (s)", xmargin=0.12)
        common.legend(figure, panels[0])


def check_sphincs(published_ms: Timings, flags: argparse.Namespace) -> Check:
    """The one figure that another source can confirm: the same C code, timed by pqm4."""
    scenario = {
        "sizes": flags.sizes,
        "handshake": {"protocol": EXCHANGES["SPHINCS+"]},
        "devices": {"processor": "cortex-m4"},
        "server": {"processor": "cortex-m4"},
    }
    computing = nbsim.sizes(scenario)[0]["computing"]
    ratio = computing["client_cpu_s"] / computing["server_cpu_s"]
    published = published_ms[SPHINCS, "sign"] / published_ms[SPHINCS, "verify"]
    claim = (
        f"A SPHINCS+ signature costs {published:.0f} verifications on the Pi and {ratio:.0f} "
        f"on cortex-m4: within {TOLERANCE:.0%}"
    )
    return Check(claim, abs(ratio / published - 1) <= TOLERANCE)


if __name__ == "__main__":
    common.exit_with(main)
