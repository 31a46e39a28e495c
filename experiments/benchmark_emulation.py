"""Whether `nbsim emulate` keeps up with 20 real clients, and what the docs' examples give.

The clients start together. Each sends 1.5 kB over TCP and gets a flight back. The lag is that of
the worst client. The baseline, a loop that only sleeps, shows how punctual this machine is at best.
The examples need mosquitto, liboqs, and an OpenSSL with ML-DSA, on PATH or in NBSIM_OPENSSL.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import common
from measuring import measure

import nbsim

LAG_TARGET_MS = 10
HOW_TO = Path(__file__).parents[1] / "docs/how-to/emulation.md"
EXAMPLES = {"mqtt": "mosquitto over TLS", "pq": "OpenSSL with ML-KEM and ML-DSA"}
SERVER = """
import socketserver
class Flight(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(bytes(int(self.rfile.readline())))
socketserver.ThreadingTCPServer.request_queue_size = 100
socketserver.ThreadingTCPServer(("", 4433), Flight).serve_forever()
"""
CLIENT = """
import os, socket, sys
with socket.create_connection((os.environ["NBSIM_SERVER"], 4433)) as connection:
    connection.sendall(sys.argv[1].rjust(1499).encode() + b"\\n")
    assert len(connection.makefile("rb").read()) == int(sys.argv[1])
"""
CASES = {
    "plain link, 16 kB": ({"link": {"rate_kbps": 10_000}}, 16_000),
    "standard cell, 2 kB": ({}, 2_000),
    "standard cell, 16 kB": ({}, 16_000),
    "telenor-oslo, 2 kB": ({"cell": {"model": "telenor-oslo"}}, 2_000),
}


def example(name: str, folder: Path, runs: int) -> tuple[common.Point, common.Point]:
    """One of the how-to's, as it is written there: emulated, and then predicted."""
    page = HOW_TO.read_text(encoding="utf-8")
    for file, text in re.findall(r"(?s)<!-- file: (\S+) -->\n```\w*\n(.*?)```", page):
        (folder / file).write_text(text.replace("runs: 3", f"runs: {runs}"))
    (script,) = re.findall(rf"(?s)```sh\n(nbsim sizes {name}\.yaml.*?)```", page)
    first = [Path(each).parent for each in (sys.executable, os.getenv("NBSIM_OPENSSL")) if each]
    path = os.pathsep.join(map(str, [*first, os.environ["PATH"], "/usr/sbin"]))
    environment = os.environ | {"PATH": path}
    subprocess.check_output(["sh", "-ec", script], cwd=folder, env=environment)
    predicted = nbsim.run(folder / f"{name}.yaml", jobs=1)
    return nbsim.read_results(folder / name).points[0], predicted.points[0]


def compare_examples(runs: int) -> list[common.Check]:
    measures = ("uplink_wire_bytes", "downlink_wire_bytes", "connected_s", "energy_j")
    rows, checks = [], []
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # mosquitto gives up root
        for name, title in EXAMPLES.items():
            real, predicted = example(name, Path(folder), runs)
            # A busy machine adds time and resends, which this check leaves out.
            first, second = (
                (p["downlink_wire_bytes"]["mean"] or 0) - (p["downlink_resent_bytes"]["mean"] or 0)
                for p in (real, predicted)
            )
            holds = real["finished"] == runs and abs(first / second - 1) < 0.25
            claim = f"{title} works, and gets within 25 % of the predicted bytes, resends aside"
            checks.append(common.Check(claim, holds))
            for how, point, done in ("emulate", real, "client_s"), ("run", predicted, "exchange_s"):
                rows.append((title, how, *(common.measured(point, m) for m in (done, *measures))))
    headers = ("", "nbsim", "done (s)", "bytes up", "bytes down", "released (s)", "energy (J)")
    title = f"Means; runs: {runs}. Sizes: measured when emulated, and else live."
    common.print_table(title, headers, rows, text_columns=2, region="examples")
    return checks


def sleeping_lags_ms(count: int) -> list[float]:
    lags_ms = []
    for _ in range(count):
        due_s = time.monotonic() + 0.005
        time.sleep(0.005)
        lags_ms.append((time.monotonic() - due_s) * 1000)
    return lags_ms


def main() -> int:
    flags = common.parser(
        "benchmark_emulation", __doc__, without=("--out", "--jobs", "--sizes")
    ).parse_args()
    python = [sys.executable, "-S", "-c"]
    rows, worst_ms, all_finished = [], 0.0, True
    with TemporaryDirectory() as folder:
        scenario = Path(folder, "crowd.yaml")
        for name, (settings, flight_bytes) in [*CASES.items()][: 1 if flags.quick else None]:
            handshake = {"flights_bytes": [1500, flight_bytes]}
            scenario.write_text(
                json.dumps({"devices": {"count": 20}, "handshake": handshake, **settings})
            )
            server = shlex.join([*python, SERVER])
            client = shlex.join([*python, CLIENT, str(flight_bytes)])
            cost = measure("emulate", scenario, "--server", server, "--client", client)
            found, point = json.loads(cost.printed), cost.point
            worst_ms = max(worst_ms, found["lag_p99_ms"])
            all_finished &= point["finished"] == point["started"]
            lags = (f"{found[key]:.1f}" for key in ("lag_p99_ms", "lag_max_ms"))
            longest_s = common.number(point["client_s"]["max"])
            rows.append((name, point["finished"], longest_s, f"{cost.cpu_s:.1f}", *lags))
    lags_ms = sleeping_lags_ms(100 if flags.quick else 2000)
    baseline = (f"{each:.1f}" for each in (quantiles(lags_ms, n=100)[-1], max(lags_ms)))
    rows.append(("a loop that only sleeps", *[common.NOTHING] * 3, *baseline))
    headers = ("", "finished", "last exit (s)", "CPU (s)", "lag, p99 (ms)", "lag, worst (ms)")
    common.print_table("20 real clients. Sizes: measured.", headers, rows, region="lag")
    checks = [common.Check("every client finishes", all_finished)]
    checks += compare_examples(runs=1 if flags.quick else 5)
    if not flags.quick:
        claim = f"within {LAG_TARGET_MS} ms at the 99th percentile: {worst_ms:.1f}"
        checks.append(common.Check(claim, worst_ms <= LAG_TARGET_MS))
    return common.verdict(checks)


if __name__ == "__main__":
    common.exit_with(main)
