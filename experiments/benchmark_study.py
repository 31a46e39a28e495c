"""Both builds on the study's 35 cells, a sector's day and the quickstart, beside their baselines.

The checkout is installed twice, pure and compiled, and so is an earlier commit. They take turns.
The cost of the study's simulator is recorded in bare SimPy events, a unit that moves with the
machine, so this script times such an event before and after each pass. A pass is one `nbsim run` in
a fresh process, start-up included. With --quick, only the nbsim that is installed is run.
"""

import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import common
import simpy
from common import Check
from measuring import Cost, measure, print_machine
from sabanci import typed_flights

ROOT = Path(__file__).parent.parent
BASELINE = "e9ca1cd"
TIMES_FASTER = {"pure": 25, "compiled": 40}
DAY_MILLION_EVENTS = {"pure": 75, "compiled": 50}
QUICKSTART_SHARE = {"pure": 0.7, "compiled": 0.6}
_PROCESSES = 100
_EVENTS_EACH = 2000

Builds = dict[str, Path | None]


@dataclass(frozen=True)
class Passes:
    """One build's, of one command."""

    costs: list[Cost]
    million_events: list[float]

    @property
    def peak_mib(self) -> float:
        return max(cost.peak_mib for cost in self.costs)

    @property
    def cpu_s(self) -> float:
        return median(cost.cpu_s for cost in self.costs)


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


def install(folder: Path, baseline: str) -> Builds:
    earlier, pip = folder / "earlier", [sys.executable, "-m", "pip", "install", "-q", "--no-deps"]
    subprocess.run(["git", "clone", "-q", ROOT, earlier], check=True)
    subprocess.run(["git", "-C", earlier, "checkout", "-q", baseline], check=True)
    builds = {baseline: earlier, "pure": ROOT, "compiled": ROOT}
    for name, source in builds.items():
        hooks = {"HATCH_BUILD_HOOKS_ENABLE": str(name == "compiled").lower()}
        subprocess.run(
            [*pip, "--target", folder / name, source], env=os.environ | hooks, check=True
        )
    return {name: folder / name for name in builds}


def in_turns(
    builds: Builds, passes: int, *arguments: object, as_json: bool = True
) -> dict[str, Passes]:
    results: dict[str, Passes] = defaultdict(lambda: Passes([], []))
    before_s = event_cost_s()
    for number in range(passes):
        for name, build in builds.items():
            out = [] if as_json or not build else ["--out", build / f"results-{number}"]
            cost = measure("run", *arguments, *out, build=build, as_json=as_json)
            after_s = event_cost_s()
            results[name].costs.append(cost)
            results[name].million_events.append(cost.cpu_s / ((before_s + after_s) / 2) / 1e6)
            before_s = after_s
    return results


def spread(values: Sequence[float], form: str = ".1f") -> str:
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def shares(results: dict[str, Passes], name: str, of: str = "cpu_s") -> list[float]:
    """Each pass against the baseline's of the same turn, when the machine was much the same."""
    baseline = next(iter(results.values()))
    pairs = zip(results[name].costs, baseline.costs, strict=True)
    return [getattr(own, of) / getattr(other, of) for own, other in pairs]


def memory_checks(what: str, results: dict[str, Passes]) -> Iterator[Check]:
    baseline, *others = (each.peak_mib for each in results.values())
    if others:
        growth = max(others) / baseline
        yield Check(f"{what}, memory does not grow: {growth:.2f} times", round(growth, 2) <= 1)


def grid(builds: Builds, quick: bool, folder: Path) -> Iterator[Check]:
    cells, flights = common.published("lena_cost")[: 5 if quick else None], typed_flights()
    cases = {
        f"{cell['profile']} {cell['devices']}": {
            "handshake.flights_bytes": flights[cell["profile"]],
            "devices.count": int(cell["devices"]),
        }
        for cell in cells
    }
    scenario = folder / "cells.yaml"
    scenario.write_text(json.dumps({"cell": {"model": "lena-nb"}, "cases": cases}))
    reference = sum(int(cell["simpy_events"]) for cell in cells) / 1e6
    reference_mib = max(int(cell["peak_mib"]) for cell in cells)
    rows = [("ns-3 with LENA-NB", "-", "-", f"{reference:.1f}", 1, reference_mib)]
    results = in_turns(builds, 1 if quick else 11, scenario, "--jobs", 1)
    for name, each in results.items():
        factors = [reference / events for events in each.million_events]
        times = f"{each.cpu_s:.1f}", f"{median(shares(results, name)):.2f}"
        figures = f"{median(each.million_events):.1f}", spread(factors), f"{each.peak_mib:.0f}"
        rows.append((f"nbsim, {name}", *times, *figures))
        if target := TIMES_FASTER.get(name):
            claim = f"{name}, {target} times faster than ns-3: {median(factors):.1f}"
            yield Check(claim, median(factors) >= target)
    headers = ("", "CPU (s)", "share", "million events", "times faster", "peak (MiB)")
    title = f"{len(cells)} cells, one run each. Sizes: typed."
    common.print_table(title, headers, rows, region="passes")
    yield from memory_checks("on the cells", results)


def day(builds: Builds, quick: bool) -> Iterator[Check]:
    part = ("--set", "devices.count=50", "--set", "devices.start_spread_s=82") * quick
    results = in_turns(builds, 1 if quick else 3, "sector-day", *part, "--sizes", "recorded")
    rows = []
    for name, each in results.items():
        times = f"{each.cpu_s:.0f}", f"{median(shares(results, name)):.2f}"
        rows.append((name, *times, spread(each.million_events, ".0f"), f"{each.peak_mib:.0f}"))
        if target := DAY_MILLION_EVENTS.get(name):
            events = median(each.million_events)
            yield Check(f"{name}, a day in {target} million events: {events:.0f}", events <= target)
    headers = ("", "CPU (s)", "share", "million events", "peak (MiB)")
    common.print_table("nbsim run sector-day. Sizes: recorded.", headers, rows, region="day")
    yield from memory_checks("in a day", results)


def quickstart(builds: Builds, quick: bool) -> Iterator[Check]:
    small = ("--set", "runs=1", "--sizes", "recorded") if quick else ("--sizes", "live")
    results = in_turns(builds, 1 if quick else 21, "quickstart", *small, as_json=False)
    rows = []
    for name, each in results.items():
        share = median(shares(results, name, "wall_s"))
        figures = f"{each.cpu_s:.1f}", spread([cost.wall_s for cost in each.costs]), f"{share:.2f}"
        rows.append((name, *figures, f"{each.peak_mib:.0f}"))
        if target := QUICKSTART_SHARE.get(name):
            yield Check(
                f"{name}, the quickstart in {target} of the time: {share:.2f}", share <= target
            )
    headers = ("", "CPU (s)", "wall (s)", "share", "peak (MiB)")
    title = f"nbsim run quickstart, with its files. Sizes: {small[-1]}."
    common.print_table(title, headers, rows, region="quickstart")
    yield from memory_checks("in the quickstart", results)


def main() -> int:
    parser = common.parser("benchmark_study", __doc__, without=["--jobs", "--out", "--sizes"])
    parser.add_argument("--baseline", default=BASELINE, help=f"a commit; default: {BASELINE}")
    flags = parser.parse_args()
    print_machine()
    with TemporaryDirectory() as name:
        folder, quick = Path(name), flags.quick
        builds = {"as installed": None} if quick else install(folder, flags.baseline)
        checks = [*grid(builds, quick, folder), *day(builds, quick), *quickstart(builds, quick)]
    return 0 if quick else common.verdict(checks)


if __name__ == "__main__":
    common.exit_with(main)
