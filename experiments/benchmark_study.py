"""nbsim's CPU time and memory on the study's 35 cells, against those of the study's simulator.

That simulator's cost is recorded in bare SimPy events, a unit that moves with the machine. This
script times such an event before and after each pass of nbsim. A pass is one `nbsim run` in one
process, start-up included.
"""

import json
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import common
import simpy
from measuring import measure, print_machine
from sabanci import typed_flights

SPEED_TARGET = 15
MEMORY_TARGET_MIB = 150
_PROCESSES = 100
_EVENTS_EACH = 2000


def event_cost_s() -> float:
    """The least of five timings of many processes that do nothing but wait."""

    def wait(environment: simpy.Environment):
        for _ in range(_EVENTS_EACH):
            yield environment.timeout(7)

    timings_s = []
    for _ in range(5):
        environment = simpy.Environment()
        for _ in range(_PROCESSES):
            environment.process(wait(environment))
        started_s = time.process_time()
        environment.run()
        timings_s.append(time.process_time() - started_s)
    return min(timings_s) / (_PROCESSES * _EVENTS_EACH)


def main() -> int:
    flags = common.parser(
        "benchmark_study", __doc__, without=["--jobs", "--out", "--sizes"]
    ).parse_args()
    print_machine()
    cells = common.published("lena_cost")[: 5 if flags.quick else None]
    reference_events = sum(int(cell["simpy_events"]) for cell in cells)
    flights = typed_flights()
    cases = {
        f"{cell['profile']} {cell['devices']}": {
            "handshake.flights_bytes": flights[cell["profile"]],
            "devices.count": int(cell["devices"]),
        }
        for cell in cells
    }
    rows, factors, peaks_mib = [], [], []
    with TemporaryDirectory() as folder:
        scenario = Path(folder, "cells.yaml")
        scenario.write_text(json.dumps({"cell": {"model": "lena-nb"}, "cases": cases}))
        before_s = event_cost_s()
        for number in range(1, 2 if flags.quick else 6):
            cost = measure("run", scenario, "--jobs", 1)
            cpu_s, peak_mib = cost.cpu_s, cost.peak_mib
            after_s = event_cost_s()
            event_s, before_s = (before_s + after_s) / 2, after_s
            factors.append(reference_events * event_s / cpu_s)
            peaks_mib.append(peak_mib)
            costs = (f"{cpu_s:.2f}", f"{event_s * 1e6:.2f}", f"{cpu_s / event_s / 1e6:.1f}")
            rows.append((f"nbsim, pass {number}", *costs, f"{factors[-1]:.1f}", f"{peak_mib:.0f}"))
    reference_mib = max(int(cell["peak_mib"]) for cell in cells)
    rows.append(("ns-3 with LENA-NB", "-", "-", f"{reference_events / 1e6:.1f}", 1, reference_mib))
    headers = ("", "CPU (s)", "event (µs)", "million events", "times faster", "peak (MiB)")
    common.print_table(
        f"{len(cells)} cells, one run each. Sizes: typed.", headers, rows, region="passes"
    )
    if flags.quick:
        return 0
    factor, peak_mib = median(factors), max(peaks_mib)
    return common.verdict(
        [
            common.Check(f"at least 15 times faster: {factor:.1f}", factor >= SPEED_TARGET),
            common.Check(f"under 150 MiB: {peak_mib:.0f}", peak_mib < MEMORY_TARGET_MIB),
        ]
    )


if __name__ == "__main__":
    common.exit_with(main)
