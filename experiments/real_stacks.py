"""Do the modelled transports behave as the real ones do?

Linux's TCP, lwIP and OpenSSL's DTLS 1.2 have crossed the simulated cell in real time, as under
`nbsim emulate`. This script simulates the same scenarios with the same seeds, and compares.

After a change to the cell, `--measure linux lwip openssl` takes the real figures again, in about
25 minutes. It needs what `nbsim emulate` needs, a C compiler, and Debian's liblwip-dev and
libssl-dev. It leaves a capture of each run in --out.
"""

import csv
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Any

import common

import nbsim

PEERS = Path(__file__).with_name("peers")
STACKS = {"linux": "Linux's TCP", "lwip": "lwIP", "openssl": "OpenSSL's DTLS 1.2"}
MEAN_TIME_ERROR, WORST_TIME_ERROR, WORST_BYTES_ERROR = 0.03, 0.10, 0.10

_SETTINGS = [
    (cell, coverage, devices)
    for cell in ("standard", "telenor-oslo")
    for coverage, devices in (("CE0", 1), ("CE0", 10), ("CE1", 1), ("CE1", 5), ("CE2", 1))
]
_FLIGHTS = ("415 1057 80 494", "1500 2300 80 494", "1143 5235 80 494", "1450 12000 80 494")
_CHAINS = ("3 RSA-2048", "5 RSA-3072", "10 RSA-4096")
# These are held out: no model was changed to suit them.
_APART_SETTINGS = [
    *(("standard", "CE0", 4), ("standard", "CE1", 8), ("standard", "CE2", 2)),
    *(("telia-oslo", "CE0", 1), ("telia-oslo", "CE1", 3)),
]
_APART_FLIGHTS = {"520 1400 60 300": 536, "1750 5600 3300 120": 536, "1250 9800 210 840": 1000}
_APART_CHAINS = ("7 RSA-2048",)
_TOO_SLOW = [("standard", "CE2", load) for load in ("10 RSA-4096", "7 RSA-2048")]  # over 10 minutes

_LIBRARIES = {
    "kernel": [],
    "lwip": ["-I/usr/include/lwip", "-llwip"],
    "dtls": ["-lssl", "-lcrypto"],
}
_RUNS = {"CE0": 8, "CE1": 4, "CE2": 3}  # a few milliseconds change the most in CE0
_ATTEMPTS = 3
_SPOILING_SHARE = 0.02  # of a client's time, as in `nbsim emulate`
_RUNS_AT_ONCE = 48
_START_GAP_S = 0.3  # making namespaces is the one busy moment of a run


@dataclass(frozen=True)
class Case:
    """A scenario for both the model and the real stack."""

    stack: str
    cell: str
    coverage: str
    devices: int
    load: str
    """The flights in bytes, or for DTLS the length of the chain and its algorithm."""
    packet_bytes: int
    """The MSS, or for DTLS the MTU."""
    is_apart: bool

    def scenario(self) -> dict[str, Any]:
        handshake: dict[str, Any]
        if self.stack == "openssl":
            length, algorithm = self.load.split()
            handshake = {
                "protocol": "dtls1.2",
                "key_exchange": "X25519",
                "signature": [algorithm] * int(length),
                "timer": {"resends": 12},  # OpenSSL's DTLS1_TMO_ALERT_COUNT
            }
            transport: dict[str, Any] = {"mtu_bytes": self.packet_bytes}
        else:
            handshake = {"flights_bytes": [int(each) for each in self.load.split()]}
            stack = "linux" if self.stack == "linux" else str(common.DATA / "lwip_debian.yaml")
            transport = {"mss_bytes": self.packet_bytes, "device_stack": stack}
        devices = {"coverage": self.coverage, "count": self.devices, "timeout_s": 900}
        return {
            "sizes": "recorded",
            "runs": _RUNS[self.coverage],
            "cell": {"model": self.cell},
            "devices": devices | {"processor": "none"},
            "handshake": handshake,
            "transport": transport,
        }


@dataclass(frozen=True)
class Outcome:
    """Of all devices in the runs that count. The means are over those that finished."""

    runs: str
    finished: int
    time_s: float
    uplink_bytes: float


Pair = tuple[Outcome, Outcome]
"""The real stack's, and the model's."""


def outcome(runs: Sequence[int], finishers: Sequence[tuple[float, int]]) -> Outcome:
    times_s, sizes_bytes = zip(*finishers or [(0, 0)], strict=True)
    means = round(fmean(times_s), 3), round(fmean(sizes_bytes), 1)
    return Outcome(" ".join(map(str, runs)), len(finishers), *means)


def cases(stack: str) -> list[Case]:
    loads, apart = dict.fromkeys(_FLIGHTS, 536), _APART_FLIGHTS
    if stack == "openssl":
        loads, apart = dict.fromkeys(_CHAINS, 1280), dict.fromkeys(_APART_CHAINS, 1000)
    return [
        Case(stack, *setting, load, packet_bytes, is_apart)
        for settings, own, is_apart in ((_SETTINGS, loads, False), (_APART_SETTINGS, apart, True))
        for setting in settings
        for load, packet_bytes in own.items()
        if (*setting[:2], load) not in _TOO_SLOW
    ]


def stored() -> dict[Case, Outcome]:
    found = {}
    for row in common.published("real_stacks"):
        stack, cell, coverage, devices, load, size, is_apart, runs, finished, *means = row.values()
        case = Case(stack, cell, coverage, int(devices), load, int(size), is_apart == "True")
        found[case] = Outcome(runs, int(finished), *map(float, means))
    return found


# The model.


def modelled(case: Case, real: Outcome) -> Outcome:
    runs = [int(each) for each in real.runs.split()]
    rows = nbsim.run(case.scenario(), jobs=1, notify=lambda _: None).rows()
    finished = [row for row in rows if row["run"] in runs and row["handshake_s"] is not None]
    return outcome(runs, [(row["handshake_s"], row["uplink_wire_bytes"]) for row in finished])


# The real stacks.


def measure(stacks: Sequence[str], folder: Path) -> None:
    """Replaces these stacks' rows in the data file, and leaves the captures in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, libraries in _LIBRARIES.items():
        subprocess.run(["cc", "-o", folder / name, PEERS / f"{name}.c", *libraries], check=True)
    chosen = [case for stack in stacks for case in cases(stack)]
    chosen.sort(key=lambda case: (case.coverage, case.devices), reverse=True)  # the longest first
    commands = {case: _commands(case, folder) for case in chosen}
    plans = {case: _plan(case) for case in chosen}
    with multiprocessing.get_context("fork").Pool(_RUNS_AT_ONCE) as pool:
        pending: dict[Case, list[Any]] = {case: [] for case in chosen}
        for case in chosen:
            for run in range(_RUNS[case.coverage]):
                name = "_".join(map(str, [*asdict(case).values(), run])).replace(" ", "-")
                job = plans[case], run, commands[case], folder / f"{name}.pcap"
                pending[case].append(pool.apply_async(_emulate, job))
                time.sleep(_START_GAP_S)
        found = {case: real for case, real in stored().items() if case.stack not in stacks}
        for case, jobs in pending.items():
            sound = {run: each for run, job in enumerate(jobs) if (each := job.get()) is not None}
            found[case] = outcome(list(sound), [one for each in sound.values() for one in each])
    rows = [asdict(c) | asdict(found[c]) for stack in STACKS for c in cases(stack) if c in found]
    with (common.DATA / "real_stacks.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def _commands(case: Case, folder: Path) -> tuple[str, str]:
    """The client's and the server's."""
    if case.stack == "openssl":
        keys = folder / case.load.replace(" ", "-")
        if not keys.exists():
            scenario = keys.with_suffix(".yaml")
            scenario.write_text(json.dumps(case.scenario() | {"sizes": "auto"}), encoding="utf-8")
            sizes = [sys.executable, "-m", "nbsim", "sizes", scenario, "--out", keys, "--keys"]
            subprocess.run(sizes, check=True, stdout=subprocess.DEVNULL)
        files = f"'{keys}/chain.pem' '{keys}/key.pem'"
        program, mtu = f"exec '{folder}/dtls'", case.packet_bytes
        return f"{program} client {mtu}", f"{program} server {mtu} {files}"
    client = "kernel' client" if case.stack == "linux" else f"lwip' {case.packet_bytes}"
    return f"exec '{folder}/{client} {case.load}", f"exec '{folder}/kernel' server {case.load}"


def _plan(case: Case) -> Any:
    from nbsim.api import study_of
    from nbsim.simulation.run import simulate

    (plan,) = study_of(case.scenario(), lambda _: None).plans
    simulate(plan, 0)  # so that nothing is left to load in real time
    return plan


def _emulate(
    plan: Any, run: int, commands: tuple[str, str], capture: Path
) -> list[tuple[float, int]] | None:
    """Each finisher's time and uplink bytes, or None if the machine's lag spoilt every attempt."""
    from nbsim.emulation.output import Output
    from nbsim.emulation.run import Audience, Commands, emulate

    for _ in range(_ATTEMPTS):
        with tempfile.TemporaryDirectory() as scratch, capture.open("wb") as file:
            _hurry(1)  # the commands inherit this, and a run that is under way goes before them
            audience = Audience(Output(Path(scratch)), file, print, lambda _: _hurry(2))
            record, clients = emulate(plan, run, Commands(*commands, None), audience)
        pairs = [(c, r) for c, r in zip(clients, record.connections, strict=True) if c]
        if all(each.stalled_s <= _SPOILING_SHARE * each.client_s for each, _ in pairs):
            return [(c.client_s, r.uplink_wire_bytes) for c, r in pairs if c.exit_status == 0]
    return None


def _hurry(priority: int) -> None:
    """Real-time priority, where it is allowed, keeps the machine's other work from causing lag."""
    with suppress(PermissionError):
        os.sched_setscheduler(0, os.SCHED_RR, os.sched_param(priority))


# The comparison.


def errors(pairs: Iterable[Pair], measure: str) -> list[float]:
    """A case in which only one of the two finishes is 100 % off. With neither, it is skipped."""
    values = ([getattr(each, measure) for each in pair] for pair in pairs)
    return [abs(model / real - 1) if real else 1 for real, model in values if real or model]


def percent(share: float) -> str:
    return f"{100 * share:.1f} %"


def print_summary(pairs: Mapping[Case, Pair]) -> None:
    rows = []
    for stack, is_apart in product(STACKS, (False, True)):
        own = [pair for c, pair in pairs.items() if (c.stack, c.is_apart) == (stack, is_apart)]
        if own:
            times, sizes = errors(own, "time_s"), errors(own, "uplink_bytes")
            finished = (sum(each.finished for each in side) for side in zip(*own, strict=True))
            figures = map(percent, (fmean(times), max(times), fmean(sizes), max(sizes)))
            name = STACKS[stack] + ", held out" * is_apart
            rows.append([name, len(own), " / ".join(map(str, finished)), *figures])
    headers = ["stack", "cases", "finished, real / model", "time, mean", "worst"]
    headers += ["uplink bytes, mean", "worst"]
    common.print_table("How far the model is off", headers, rows, region="summary")


def print_times(pairs: Mapping[Case, Pair], stack: str) -> None:
    rows: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for case, pair in pairs.items():
        if case.stack == stack and not case.is_apart:
            times = " / ".join(common.number(e.time_s) if e.finished else "fail" for e in pair)
            rows[case.cell, f"{case.coverage}, {case.devices}"][case.load] = times
    loads = _CHAINS if stack == "openssl" else _FLIGHTS
    lines = [[*key, *(row.get(x, common.NOTHING) for x in loads)] for key, row in rows.items()]
    title = f"{STACKS[stack]}: mean seconds, real / model"
    common.print_table(title, ["cell", "level, devices", *loads], lines, 2, region=stack)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = common.parser("real_stacks", __doc__, without=["--jobs", "--sizes"])
    parser.add_argument("--measure", nargs="+", choices=STACKS, default=[], metavar="STACK")
    flags = parser.parse_args(arguments)
    if flags.measure:
        measure(flags.measure, flags.out.absolute())
    reals = {case: real for case, real in stored().items() if real.runs}
    if spoilt := len(stored()) - len(reals):
        common.say(f"Left out, as lag spoilt every run: {spoilt} cases.")
    if flags.quick:
        few = [("standard", 1, load) for load in (_FLIGHTS[0], _FLIGHTS[2], _CHAINS[0])]
        reals = {c: real for c, real in reals.items() if (c.cell, c.devices, c.load) in few}
    pairs = {case: (real, modelled(case, real)) for case, real in reals.items()}
    for stack in STACKS:
        print_times(pairs, stack)
    print_summary(pairs)
    linux = [pair for case, pair in pairs.items() if case.stack == "linux"]
    times, sizes = errors(linux, "time_s"), errors(linux, "uplink_bytes")
    targets = [
        ("times are within {} on average", fmean(times), MEAN_TIME_ERROR),
        ("times are within {} at worst", max(times), WORST_TIME_ERROR),
        ("uplink bytes are within {} at worst", max(sizes), WORST_BYTES_ERROR),
    ]
    return common.verdict(
        [
            common.Check(f"Linux's {claim.format(f'{100 * most:.0f} %')}", error <= most)
            for claim, error, most in targets
        ]
    )


if __name__ == "__main__":
    common.exit_with(main)
