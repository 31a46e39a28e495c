"""What one `nbsim` command costs in a fresh process, start-up included."""

import json
import os
import platform
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import common

# On Linux a child's peak memory starts at its parent's, so a small process stands in between.
LAUNCHER = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:])
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss, sep="\\n", file=sys.stderr)
sys.exit(status)
"""


@dataclass(frozen=True)
class Cost:
    cpu_s: float
    wall_s: float
    peak_mib: float
    status: int
    printed: str
    said: str

    @property
    def point(self) -> common.Point:
        return json.loads(self.printed)["points"][0]

    def row(self, name: str, *more: object) -> tuple[object, ...]:
        return name, f"{self.cpu_s:.1f}", f"{self.wall_s:.1f}", f"{self.peak_mib:.0f}", *more


def print_machine() -> None:
    row = (
        f"{platform.system()} on {platform.machine()}",
        os.cpu_count(),
        platform.python_version(),
    )
    common.print_table("The machine", ("system", "cores", "Python"), [row], region="machine")


def command(*arguments: object, as_json: bool = True) -> list[str]:
    return [sys.executable, "-m", "nbsim", *map(str, arguments), *["--json"] * as_json]


def measure(
    *arguments: object, may_fail: bool = False, as_json: bool = True, build: Path | None = None
) -> Cost:
    """`build` is a folder with another nbsim in it, to be run in place of the installed one."""
    started_s = time.perf_counter()
    launch = [sys.executable, "-c", LAUNCHER, *command(*arguments, as_json=as_json)]
    ended = subprocess.run(launch, capture_output=True, text=True, check=False, cwd=build)
    wall_s = time.perf_counter() - started_s
    *said, cpu_s, peak = ended.stderr.splitlines()
    if ended.returncode and not may_fail:
        raise OSError(f"nbsim ended with status {ended.returncode}: {' '.join(said)}")
    peak_mib = int(peak) / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Cost(float(cpu_s), wall_s, peak_mib, ended.returncode, ended.stdout, " ".join(said))
