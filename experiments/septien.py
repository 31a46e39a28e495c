"""Septién Hernández's MQTT connections over TLS 1.3, the guidelines, and the same on NB-IoT.

Inputs: the KEMs' sizes from their specifications; the thesis's times and memory (septien_pi.yaml)
and pqm4's (`cortex-m4`). The rankings on a plain link only put those inputs in order.
Predicted: a connection's bytes and packets, and every figure over NB-IoT.
"""

import argparse
from pathlib import Path
from typing import Any

import common
from common import NOTHING, Check, Point, measured, number, pick

import nbsim

# The thesis's names, and nbsim's. It does not say which FrodoKEM; both have the same sizes.
KEMS = {
    "Kyber512 (round 2)": "Kyber512-round2",
    "LightSaber": "LightSaber",
    "NTRU-HPS-2048-509": "NTRU-HPS-2048-509",
    "NTRULPr653": "ntrulpr653",
    "FrodoKEM-640": "FrodoKEM-640-AES",
}
KYBER, SABER, NTRU, _, FRODO = KEMS
BASELINE = "X25519"
GROUPS = {BASELINE: "X25519", "P-256": "P-256", **KEMS}
UNEXPLAINED = KYBER
TOLERANCE = 0.1

# Assumptions: the chain, the message and the rate, which cancel in the differences. Both ends are
# set to one group: a stock server would list its others, and P-256 would add 114 bytes.
CONNECTION = {
    "handshake": {"stack": "openssl-lean", "signature": "RSA-2048"},
    "server": {"processor": "none"},  # `server` has no figures for the retired KEMs
    "application": {"protocol": "mqtt", "request_bytes": 20, "response_bytes": 0},
}
FRAME_BYTES = 14  # a capture shows Wi-Fi frames with Ethernet's header
WIFI = {
    "link": {"rate_kbps": 20_000, "delay_ms": 2, "frame_overhead_bytes": FRAME_BYTES},
    "transport": {"mss_bytes": 1460},
}
PROCESSORS = {"thesis's Pi": str(common.DATA / "septien_pi.yaml"), "pqm4's Cortex-M4": "cortex-m4"}


def main() -> int:
    flags = common.parser("septien", __doc__).parse_args()
    common.say(__doc__)
    on_wifi = common.simulate(CONNECTION | WIFI | {"cases": cases(GROUPS)}, flags)
    extra_bytes = compare_bytes(on_wifi)
    checks = [
        Check(
            f"{name} adds {published:,.0f} bytes, within {TOLERANCE:.0%}",
            abs(predicted / published - 1) <= TOLERANCE,
        )
        for name, (published, predicted) in extra_bytes.items()
        if name != UNEXPLAINED
    ]
    checks += check_guidelines(flags)
    on_cell = over_nb_iot(on_wifi, flags)
    draw(extra_bytes, on_cell, flags.out / "septien.png")
    return common.verdict(checks)


def cases(groups: dict[str, str]) -> dict[str, Any]:
    return {name: {"handshake.key_exchange": group} for name, group in groups.items()}


def packets(point: Point) -> float:
    return float(point["uplink_packets"]["mean"] + point["downlink_packets"]["mean"])


def captured_bytes(point: Point) -> float:
    ip_bytes = point["uplink_wire_bytes"]["mean"] + point["downlink_wire_bytes"]["mean"]
    return float(ip_bytes + FRAME_BYTES * packets(point))


def compare_bytes(points: list[Point]) -> dict[str, tuple[float, float]]:
    """The published and the predicted bytes that each group adds to a connection."""
    thesis = {row["kem"]: row for row in common.published("septien_kems") if row["mqtt_bytes_mean"]}
    base_row, base = thesis.pop(BASELINE), pick(points, BASELINE)
    extra_bytes, rows = {}, []
    for name, row in thesis.items():
        point = pick(points, name)
        published, more_packets = (
            float(row[key]) - float(base_row[key])
            for key in ("mqtt_bytes_mean", "mqtt_packets_mean")
        )
        predicted = captured_bytes(point) - captured_bytes(base)
        extra_bytes[name] = published, predicted
        rows.append(
            [
                name + " (unexplained)" * (name == UNEXPLAINED),
                f"{published:+,.0f}",
                f"{predicted:+,.0f}",
                f"{predicted / published - 1:+.1%}",
                f"{more_packets:+.1f}",
                f"{packets(point) - packets(base):+.0f}",
            ]
        )
    headers = ["group", "bytes, thesis", "predicted", "error", "packets, thesis", "predicted"]
    common.print_table(
        f"What a connection has more than with {BASELINE}", headers, rows, region="bytes"
    )
    common.say(
        f"The thesis's {UNEXPLAINED} connection grows by less than its keys do, and loses packets. "
        f"It was probably another exchange, and is no target. {common.sizes_note(points)}"
    )
    return extra_bytes


def advise(scenario: dict[str, Any], objective: str, flags: argparse.Namespace) -> list[Point]:
    scenario = {"sizes": flags.sizes, "cases": cases(KEMS), **scenario}
    return nbsim.advise(scenario, objective=objective, jobs=flags.jobs).points


def names(points: list[Point]) -> list[str]:
    return [point["parameters"]["case"] for point in points]


def with_figure(point: Point) -> str:
    return f"{point['parameters']['case']}: {number(point['objective']['mean'])}"


def check_guidelines(flags: argparse.Namespace) -> list[Check]:
    """The key is shared in advance, so that the KEM is all that the processors compute."""
    by_time, by_memory, columns = {}, {}, {}
    for name, processor in PROCESSORS.items():
        scenario = WIFI | {
            "runs": 1,
            "handshake": {"mode": "psk"},
            "devices": {"processor": processor},
            "server": {"processor": processor},
        }
        fastest, smallest = advise(scenario, "cpu", flags), advise(scenario, "memory", flags)
        by_time[name], by_memory[name] = names(fastest), names(smallest)
        columns |= {f"CPU ms, {name}": fastest, f"RAM bytes, {name}": smallest}
    rows = [
        [rank, *map(with_figure, points)]
        for rank, points in enumerate(zip(*columns.values(), strict=True), 1)
    ]
    title = "Guidelines from advise. Energy is taken to follow CPU time"
    common.print_table(title, ["rank", *columns], rows, text_columns=5, region="rankings")

    then, today = (guidelines(by_time[name], by_memory[name]) for name in PROCESSORS)
    rows = [[claim, *("yes" if each[claim] else "no" for each in (then, today))] for claim in then]
    common.print_table(
        "Do the guidelines follow?", ["guideline", *PROCESSORS], rows, region="guidelines"
    )
    return [Check(f"With the thesis's figures: {claim}", holds) for claim, holds in then.items()]


def guidelines(by_time: list[str], by_memory: list[str]) -> dict[str, bool]:
    return {
        "Kyber512 for speed and energy": by_time[0] == KYBER,
        "LightSaber for memory": by_memory[0] == SABER,
        "NTRU is slower than both": {KYBER, SABER} <= set(by_time[: by_time.index(NTRU)]),
        "FrodoKEM needs the most memory": by_memory[-1] == FRODO,
    }


def over_nb_iot(on_wifi: list[Point], flags: argparse.Namespace) -> list[Point]:
    scenario = CONNECTION | {"runs": 2 if flags.quick else 50, "cases": cases(GROUPS)}
    points = advise(scenario, "energy", flags)
    rows = [
        [
            name,
            measured(pick(on_wifi, name), "exchange_s"),
            measured(point, "exchange_s"),
            number(point["client_cpu_s"]["mean"]),
            number(point["energy_j"]["mean"]),
            {True: "yes", False: "no", None: NOTHING}[point["tied_with_previous"]],
        ]
        for name, point in zip(names(points), points, strict=True)
    ]
    headers = [
        "group",
        "Wi-Fi s",
        "NB-IoT s",
        "device's CPU s",
        "energy J",
        "tied with the row above",
    ]
    common.print_table(
        "The connection from an nRF9160 in CE0, least energy first", headers, rows, region="on-cell"
    )
    common.print_notes(points)
    return points


def draw(extra_bytes: dict[str, tuple[float, float]], on_cell: list[Point], path: Path) -> None:
    note = f"The published {UNEXPLAINED} figure is unexplained. {common.sizes_note(on_cell)}"
    with common.figure(path, note, (9, 3.4)) as figure:
        left, right = figure.subplots(1, 2)
        series = {
            label: [(pair[index], f"{pair[index]:,.0f}") for pair in extra_bytes.values()]
            for index, label in enumerate(["published", "predicted"])
        }
        common.draw_bars(left, list(extra_bytes), series)
        left.set(title="On Wi-Fi", xlabel=f"Bytes more than with {BASELINE}", xmargin=0.15)
        left.legend()
        bars = [(point["energy_j"]["mean"] or 0, measured(point, "energy_j")) for point in on_cell]
        common.draw_bars(right, names(on_cell), {"predicted": bars})
        right.set(title="On NB-IoT, in CE0", xlabel="Predicted energy (J)", xmargin=0.15)


if __name__ == "__main__":
    common.exit_with(main)
