"""What a sector, a crowd, a fleet, advice, a sweep and a capture cost, each beside a baseline.

Each measurement is one `nbsim` command in a fresh process, start-up included. Peak memory is that
of its largest process. Wall times, and so the gain of a second worker, need a quiet machine.
"""

import hashlib
import json
import random
import socket
import subprocess
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import common
from common import Check
from measuring import Cost, command, measure

SECTOR_DEVICES, DAY_S = 52_547, 86_400
CAPTURE = Path(__file__).parent.parent / "tests/handshake/capture/files/tls13-mlkem512-mldsa44.pcap"
HEADERS = ("", "CPU (s)", "wall (s)", "peak (MiB)")


def sector(flags: Namespace, count: int, spread_s: float) -> Cost:
    keys = ("--set", f"devices.count={count}", "--set", f"devices.start_spread_s={spread_s}")
    return measure("run", "sector-day", *keys, "--sizes", flags.sizes, "--jobs", 1)


def start(flags: Namespace, folder: Path) -> Iterator[Check]:
    helped = measure("--help", as_json=False)
    quick = measure(
        "run", "quickstart", "--sizes", flags.sizes, "--out", folder / "quickstart", as_json=False
    )
    rows = [helped.row("nbsim --help"), quick.row("nbsim run quickstart")]
    common.print_table("First commands", HEADERS, rows, region="start")
    yield Check(
        f"the quickstart in about 3 s, so 3.3 s at most: {quick.wall_s:.1f}", quick.wall_s <= 3.3
    )
    yield Check(f"the quickstart in under 200 MiB: {quick.peak_mib:.0f}", quick.peak_mib < 200)


def day(flags: Namespace, folder: Path) -> Iterator[Check]:
    start_up = sector(flags, 1, 0)
    counts = (100, 400) if flags.quick else (5000, SECTOR_DEVICES)
    costs = {count: sector(flags, count, DAY_S * count / SECTOR_DEVICES) for count in counts}
    each_ms = {count: 1e3 * (costs[count].cpu_s - start_up.cpu_s) / count for count in counts}
    rows = [start_up.row("1 device: the start-up", "-", "-")]
    rows += [
        cost.row(f"{count:,} devices", f"{cost.point['finished']:,}", f"{each_ms[count]:.2f}")
        for count, cost in costs.items()
    ]
    headers = (*HEADERS, "finished", "CPU per handshake (ms)")
    common.print_table(
        "A sector's day, and part of it at the same load", headers, rows, region="day"
    )
    whole, ratio = costs[counts[1]], each_ms[counts[1]] / each_ms[counts[0]]
    yield Check(
        f"a day in about 2 minutes, so 132 s at most: {whole.cpu_s:.0f}", whole.cpu_s <= 132
    )
    yield Check(f"a day in under 400 MiB: {whole.peak_mib:.0f}", whole.peak_mib < 400)
    yield Check(f"a handshake costs at most 1.3 times as much: {ratio:.2f}", ratio <= 1.3)


def crowd(flags: Namespace, folder: Path) -> Iterator[Check]:
    start_up = sector(flags, 1, 0)
    rows, per_block_us = [], []
    for count in (100, 300) if flags.quick else (1000, 10_000):
        cost = sector(flags, count, 0)
        blocks = cost.point["finished"] * cost.point["blocks"]["mean"]
        device_s = cost.point["finished"] * cost.point["connected_s"]["mean"]
        per_block_us.append(1e6 * (cost.cpu_s - start_up.cpu_s) / blocks)
        figures = (cost.point["finished"], device_s, blocks, per_block_us[-1])
        rows.append(cost.row(f"{count:,} devices", *map(common.number, figures)))
    headers = (*HEADERS, "finished", "devices x time (s)", "blocks", "CPU per block (µs)")
    common.print_table("Devices that start together", headers, rows, region="crowd")
    ratio = per_block_us[1] / per_block_us[0]
    yield Check(f"in a crowd, a block costs at most 1.3 times as much: {ratio:.2f}", ratio <= 1.3)


def fleet(flags: Namespace, folder: Path) -> Iterator[Check]:
    """Each meter sends one reading, with a hybrid handshake. Assumption: the spread of signals."""
    rng, rows, scenario = random.Random(1), [], folder / "fleet.yaml"
    keys = {"handshake.key_exchange": "X25519MLKEM768", "handshake.signature": "ECDSA-P256"}
    keys |= {"devices": {"fleet": "fleet.csv", "battery_wh": 30, "start_spread_s": 21_600}}
    keys |= {"application": {"protocol": "mqtt", "interval_s": 21_600}, "sizes": flags.sizes}
    scenario.write_text(json.dumps(keys | {"limits": {"battery_years": 15, "deadline_s": 30}}))
    for cells in (1, 2) if flags.quick else (16, 400):
        meters = (f"W-{n},{n % cells},{rng.gauss(-100, 10):.1f}" for n in range(125 * cells))
        (folder / "fleet.csv").write_text("\n".join(["meter,cell,rsrp_dbm", *meters]))
        out = ("--out", folder / f"fleet-{cells}", "--jobs", 2)
        cost = measure("run", scenario, *out, may_fail=True, as_json=False)
        lines = len(cost.printed.splitlines())
        rows.append(cost.row(f"{125 * cells:,} meters in {cells} cells", lines))
    headers = (*HEADERS, "lines printed")
    common.print_table("A fleet, on two workers, with its files", headers, rows, region="fleet")
    yield Check(f"a fleet of 50,000 in under 2 minutes: {cost.wall_s:.0f} s", cost.wall_s < 120)


def advice(flags: Namespace, folder: Path) -> Iterator[Check]:
    smaller = ("--set", "devices.count=1", "--set", "limits.battery_years=99") * flags.quick
    costs = {
        name: measure(name, "water-meter", "--sizes", flags.sizes, "--out", folder / name,
                      "--jobs", 2, *smaller, may_fail=True, as_json=False)
        for name in ("run", "advise")
    }  # fmt: skip
    rows = [cost.row(f"nbsim {name} water-meter") for name, cost in costs.items()]
    common.print_table("Advice, on two workers, with its files", HEADERS, rows, region="advice")
    wall_s = costs["advise"].wall_s
    yield Check(f"advice with its cross-check in under 15 s: {wall_s:.1f}", wall_s < 15)


def sweep(flags: Namespace, folder: Path) -> Iterator[Check]:
    runs = 8 if flags.quick else 200
    scenario = folder / "sweep.yaml"
    cases = {name: {"handshake.signature": name} for name in ("ECDSA-P256", "Falcon-512")}
    keys = {"sizes": flags.sizes, "runs": runs, "report.figures": [], "cases": cases}
    scenario.write_text(json.dumps(keys | {"sweep": {"devices.count": [5, 15]}}))
    short = measure("run", scenario, "--set", f"runs={runs // 8}", "--jobs", 2)
    one, two = (measure("run", scenario, "--jobs", jobs) for jobs in (1, 2))
    same = {"one worker": one, "two workers": two}
    rows = [short.row(f"{runs // 8 * 4} runs only, two workers", "-")]

    out = folder / "stopped"
    stored = kill_on_the_way(scenario, out, runs)
    checks = [Check(f"the sweep was killed on the way: {stored} runs kept", 0 < stored < 4 * runs)]
    if has_dask := find_spec("distributed"):
        before = (out / "runs.jsonl").read_bytes()
        with socket.create_server(("127.0.0.1", 0)) as silent:
            address = f"127.0.0.1:{silent.getsockname()[1]}"
            lost = measure("run", scenario, "--out", out, "--cluster", address, may_fail=True)
        rows.append(lost.row("a cluster that does not answer", "-"))
        is_told = lost.status == 1 and "no Dask scheduler" in lost.said and lost.wall_s < 10
        checks.append(Check(f"a silent cluster is told within 10 s: {lost.wall_s:.1f}", is_told))
        checks.append(Check("and nothing is lost", (out / "runs.jsonl").read_bytes() == before))
    same[f"resumed after {stored} runs"] = measure("run", scenario, "--out", out, "--jobs", 2)
    if has_dask:
        with cluster() as address:
            same["a cluster of two (the client)"] = measure("run", scenario, "--cluster", address)
    else:
        checks.append(Check("a cluster was tried: Dask is not installed", False))

    digests = {
        name: hashlib.sha256(cost.printed.encode()).hexdigest() for name, cost in same.items()
    }
    rows += [cost.row(name, digests[name][:8]) for name, cost in same.items()]
    common.print_table(
        f"A sweep of {4 * runs} runs", (*HEADERS, "hash of the results"), rows, region="sweep"
    )
    gain, growth = one.wall_s / two.wall_s, two.peak_mib / short.peak_mib
    yield Check(f"two workers are at least 1.7 times as fast: {gain:.2f}", gain >= 1.7)
    yield Check(f"8 times the runs take at most 1.1 times the memory: {growth:.2f}", growth <= 1.1)
    yield Check(f"{len(same)} ways give identical results", len(set(digests.values())) == 1)
    yield from checks


def kill_on_the_way(scenario: Path, out: Path, runs: int) -> int:
    """Kills a sweep once it has stored this many runs, and says how many it had."""

    def stored() -> int:
        log = out / "runs.jsonl"
        return log.read_bytes().count(b"\n") if log.exists() else 0

    arguments = command("run", scenario, "--out", out, "--jobs", 1)
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as process:
        while stored() < runs and process.poll() is None:
            time.sleep(0.05)
        process.kill()
    return stored()


@contextmanager
def cluster() -> Iterator[str]:
    """A scheduler and two worker processes, on loopback."""
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **loopback) as local:
        yield local.scheduler_address


def capture(flags: Namespace, folder: Path) -> Iterator[Check]:
    large, scenario = folder / "large.pcap", folder / "capture.yaml"
    bury_in_other_traffic(CAPTURE, large, (2 if flags.quick else 100) * 10**6)
    costs = []
    for path in (CAPTURE, large):
        scenario.write_text(json.dumps({"handshake.capture": str(path)}))
        costs.append(measure("sizes", scenario))
    rows = [
        cost.row(f"{path.stat().st_size / 1e6:.2f} MB", cost.point["flights_bytes"])
        for path, cost in zip((CAPTURE, large), costs, strict=True)
    ]
    common.print_table(
        "A handshake alone, and after other traffic", (*HEADERS, "flights"), rows, region="capture"
    )
    peak_mib = costs[1].peak_mib
    yield Check(f"a 100 MB capture is read in under 200 MiB: {peak_mib:.0f}", peak_mib < 200)
    yield Check("and gives the same flights", rows[0][-1] == rows[1][-1])


def bury_in_other_traffic(source: Path, target: Path, size_bytes: int) -> None:
    """Writes 20,000 connections that are not TLS, in turns, and then the packets of `source`."""
    import dpkt

    with source.open("rb") as original, target.open("wb") as file:
        reader = dpkt.pcap.Reader(original)
        writer = dpkt.pcap.Writer(file, 1 << 18, reader.datalink())
        data, packets = bytes(range(250)) * 2, 0
        while file.tell() < size_bytes:
            turn, connection = divmod(packets, 20_000)
            tcp = dpkt.tcp.TCP(sport=1024 + connection, dport=80, seq=turn * len(data), data=data)
            tcp.flags, tcp.sum = dpkt.tcp.TH_ACK, 1
            ip = dpkt.ip.IP(src=bytes([192, 0, 2, 1]), dst=bytes([192, 0, 2, 2]), p=6, data=tcp)
            writer.writepkt(dpkt.ethernet.Ethernet(data=ip), 0)
            packets += 1
        writer.writepkts(reader)


PARTS = {part.__name__: part for part in (start, day, crowd, fleet, advice, capture, sweep)}


def main() -> int:
    parser = common.parser("benchmark_scale", __doc__, without=["--jobs", "--out"])
    parser.add_argument("--only", choices=PARTS, action="append", help="default: all; repeatable")
    flags = parser.parse_args()
    if flags.only and flags.write:
        parser.error("--write needs every part, so it does not go with --only")
    with TemporaryDirectory() as folder:
        checks = [
            check for name in flags.only or PARTS for check in PARTS[name](flags, Path(folder))
        ]
    common.say(f"Sizes: {flags.sizes}; those of the capture are measured.")
    if flags.quick:
        common.say("A quick pass is too small to judge the targets by.")
        return 0
    return common.verdict(checks)


if __name__ == "__main__":
    common.exit_with(main)
