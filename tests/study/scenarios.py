"""Small scenarios, and ways to look at what they leave behind."""

import subprocess
import sys
import tarfile
import time
from pathlib import Path

import yaml

SMALL = {
    "name": "small",
    "runs": 3,
    "sizes": "recorded",
    "devices": {"start_spread_s": 2},
    "cases": {
        "light": {"handshake.flights_bytes": [200, 600, 80]},
        "heavy": {"handshake.flights_bytes": [900, 3000, 80]},
    },
    "sweep": {"devices.count": [1, 3]},
}
UNDRAWN = SMALL | {"report": {"figures": []}}
# Long enough to be interrupted on the way.
LONG = UNDRAWN | {"runs": 30}
FROZEN = Path(__file__).with_name("format-1-varied")
FINISHED = [
    *("capacity", "capture", "dtls", "fleet", "link"),
    *("models", "options", "resumption", "scheduler"),
]


def frozen_results(folder):
    """The result folders that the first release wrote, unpacked into `folder`."""
    with tarfile.open(FROZEN / "results.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "results"


def saved(folder, scenario=UNDRAWN):
    path = folder / "scenario.yaml"
    path.write_text(yaml.safe_dump(scenario, sort_keys=False), encoding="utf-8")
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name[0] != "."}


def stored_runs(folder):
    log = folder / "runs.jsonl"
    return log.read_bytes().count(b"\n") if log.exists() else 0


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(
        [sys.executable, "-m", "nbsim", *map(str, arguments)], **pipes | options
    )


def wait_until(condition):
    deadline_s = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline_s, "waited in vain"
        time.sleep(0.005)
