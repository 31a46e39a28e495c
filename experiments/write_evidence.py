"""Rewrites the tables and figures of docs/evidence/, by running each script with `--write`."""

import argparse
import subprocess
import sys
import time
from pathlib import Path

# Each script with its flags. The benchmarks are last, and need a quiet machine.
SCRIPTS = {
    "fit_cells": [],  # first, since it rewrites cells that the others use
    "sabanci": ["--sizes", "live"],
    "standard_cell": [],
    "assumptions": [],
    "real_stacks": [],
    "stacks": [],
    "field": [],
    "lpwan": [],
    "cellular": [],
    "across_radios": [],
    "calibration": [],
    "gerasymchuk": [],
    "septien": [],
    "tumkur": ["--no-bench"],
    "coverage_levels": [],
    "remedies": [],
    "benchmark_study": [],
    "benchmark_scale": ["--sizes", "live"],
    "benchmark_emulation": [],
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    for flag in ("--only", "--skip"):
        parser.add_argument(flag, nargs="+", choices=SCRIPTS, default=[], metavar="SCRIPT")
    flags = parser.parse_args()
    statuses, lines = [], []
    for name in (name for name in flags.only or SCRIPTS if name not in flags.skip):
        script = Path(__file__).with_name(f"{name}.py")
        started_s = time.perf_counter()
        statuses.append(subprocess.call([sys.executable, script, "--write", *SCRIPTS[name]]))
        ending = "missed a target or failed: see above" if statuses[-1] else "done"
        lines.append(f"{name:<16}{time.perf_counter() - started_s:5.0f} s  {ending}")
    print(*lines, sep="\n")
    return int(any(statuses))


if __name__ == "__main__":
    sys.exit(main())
