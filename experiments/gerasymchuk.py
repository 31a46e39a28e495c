"""Gerasymchuk's CPU cost of TLS 1.2 in mbedTLS 2.7, its advice, and the question left open.

Inputs, in the model `mbedtls-2.7`: the cycles of each operation, the PSK handshake as each side's
fixed cost, and our own measurement of a record's cycles per byte.
Predicted: which operations each side performs, and so every total but PSK's; the advice; the
break-even volumes, for which nothing is published.
"""

import argparse
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import common
from common import NOTHING, Check, Point, number, pick

import nbsim


class Level(NamedTuple):
    rsa: str
    field: str
    curve: str


class Total(NamedTuple):
    side: str
    method: str
    level: str
    published_cycles: int
    predicted_cycles: float

    @property
    def error(self) -> float:
        return self.predicted_cycles / self.published_cycles - 1


LEVELS = {
    "low": Level("RSA-1024", "DH-1024", "P-224"),
    "normal": Level("RSA-2048", "ffdhe2048", "P-256"),
    "high": Level("RSA-4096", "ffdhe4096", "P-384"),
    "very_high": Level("RSA-8192", "ffdhe8192", "brainpoolP512r1"),
}
CERTIFIED = ["RSA", "ECDH-RSA", "ECDH-ECDSA", "DHE-RSA", "ECDHE-RSA", "ECDHE-ECDSA"]
METHODS = ["PSK", "RSA-PSK", "DHE-PSK", "ECDHE-PSK", *CERTIFIED]
TOLERANCE = 0.05
# The objective that tells `advise` who is constrained, and the key that the draft advises by level.
ADVICE = {
    "client": ("client-cpu", ["RSA", "RSA", "RSA", "RSA"]),
    "server": ("server-cpu", ["ECDSA", "ECDSA", "ECDSA", "ECDSA"]),
    "both": ("cpu", ["RSA", "RSA", "ECDSA", "ECDSA"]),
}

PROCESSOR = "mbedtls-2.7"
CLOCK_MHZ = 1000  # the model's own, at which the server runs
DESKTOPS = {
    "link": {},
    "devices": {"processor": PROCESSOR, "clock_mhz": CLOCK_MHZ},
    "server": {"processor": PROCESSOR},
}

VOLUME_BYTES = 10_000
LOADS = {
    "least": {"request_bytes": 1, "response_bytes": 1},
    "sent": {"request_bytes": 1 + VOLUME_BYTES, "response_bytes": 1},
    "received": {"request_bytes": 1, "response_bytes": 1 + VOLUME_BYTES},
}
# The way that the data go, and the measures whose means add up to the cost.
COSTS = {
    "device's CPU": ("sent", ["client_cpu_s"]),
    "bytes on the wire": ("sent", ["uplink_wire_bytes", "downlink_wire_bytes"]),
    "energy, sending": ("sent", ["energy_j"]),
    "energy, receiving": ("received", ["energy_j"]),
}


def main() -> int:
    flags = common.parser("gerasymchuk", __doc__).parse_args()
    common.say(__doc__)
    checks = [check_totals(flags), *check_advice(flags)]
    break_even(flags)
    return common.verdict(checks)


def handshake(method: str, level: Level) -> dict[str, Any]:
    """One certificate is sent, and its authority's key stays at the normal level."""
    chain = [level.rsa, "RSA-2048"]
    if method.endswith("ECDSA"):
        chain = [f"ECDSA-{level.curve.replace('-', '')}", "ECDSA-P256"]
    return {
        "protocol": "tls1.2",
        "cipher_suite": f"TLS_{method.replace('-', '_')}_WITH_AES_128_GCM_SHA256",
        "key_exchange": level.field if method.startswith("DHE") else level.curve,
        "signature": chain,
        "tickets": 0,
    }


def cases(methods: list[str], level: str) -> dict[str, Any]:
    return {method: {"handshake": handshake(method, LEVELS[level])} for method in methods}


def check_totals(flags: argparse.Namespace) -> Check:
    points = {
        level: nbsim.sizes({**DESKTOPS, "sizes": flags.sizes, "cases": cases(METHODS, level)})
        for level in LEVELS
    }
    totals = []
    for row, level in product(common.published("mbedtls_handshakes"), LEVELS):
        side, method = row["side"], row["key_exchange"]
        if row[level]:
            time_s = pick(points[level], method)["computing"][f"{side}_cpu_s"]
            totals.append(Total(side, method, level, int(row[level]), time_s * CLOCK_MHZ * 1e6))
    note = common.sizes_note(point for level in LEVELS for point in points[level])
    print_totals(totals)
    common.say(note)
    draw_totals(totals, flags.out / "gerasymchuk-totals.png", note)
    worst = max(abs(total.error) for total in totals)
    claim = f"All {len(totals)} totals are within {TOLERANCE:.0%}; the worst is {worst:.1%} off"
    return Check(claim, worst <= TOLERANCE)


def print_totals(totals: list[Total]) -> None:
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for total in totals:
        cells = rows.setdefault((total.side, total.method), dict.fromkeys(LEVELS, NOTHING))
        cells[total.level] = f"{number(total.predicted_cycles / 1e6)} ({total.error:+.1%})"
    common.print_table(
        "Predicted cycles in millions, and how far they are from the published total",
        ["side", "key exchange", *LEVELS],
        [[*names, *cells.values()] for names, cells in rows.items()],
        text_columns=2,
    )


def draw_totals(totals: list[Total], path: Path, note: str) -> None:
    note = f"The band is the tolerance. The PSK totals, at the far left, are inputs. {note}"
    with common.figure(path, note, (8, 3.4)) as figure:
        axes = figure.subplots()
        axes.axhspan(-100 * TOLERANCE, 100 * TOLERANCE, color="0.93", zorder=0)
        for side in ("client", "server"):
            own = [total for total in totals if total.side == side]
            cycles, percents = [t.published_cycles for t in own], [100 * t.error for t in own]
            axes.plot(cycles, percents, linestyle="none", fillstyle="none", label=side)
        axes.set(xscale="log", xlabel="Published cycles", ylabel="Error of the prediction (%)")
        common.legend(figure, axes)


def check_advice(flags: argparse.Namespace) -> list[Check]:
    rankings = {
        (side, level): ranking(level, objective, flags)
        for side, (objective, _) in ADVICE.items()
        for level in LEVELS
    }
    rows, checks = [], []
    for side, (_, advised) in ADVICE.items():
        best = [rankings[side, level][0] for level in LEVELS]
        rows.append([side, *best])
        claim = f"Constrained {side}: the key by level is {', '.join(advised)}"
        checks.append(Check(claim, [method.split("-")[-1] for method in best] == advised))
    title = "What advise puts first, of the suites with a certificate and forward secrecy"
    common.print_table(title, ["constrained", *LEVELS], rows, text_columns=5, region="advice")
    curves_win_above_low = all(
        (methods.index("ECDHE-RSA") < methods.index("DHE-RSA")) == (level != "low")
        for (_, level), methods in rankings.items()
    )
    return [*checks, Check("ECDHE beats DHE above the low level only", curves_win_above_low)]


def ranking(level: str, objective: str, flags: argparse.Namespace) -> list[str]:
    scenario = {
        **DESKTOPS,
        "sizes": flags.sizes,
        "runs": 1,
        "limits": {"forward_secrecy": True},
        "cases": cases(CERTIFIED, level),
    }
    advice = nbsim.advise(scenario, objective=objective, jobs=flags.jobs)
    return [point["parameters"]["case"] for point in advice.points]


def break_even(flags: argparse.Namespace) -> None:
    methods = ["PSK", "ECDHE-ECDSA"] if flags.quick else METHODS
    handshakes = {"none": {"handshake.protocol": "none"}, **cases(methods, "normal")}
    scenario = {
        "runs": 1 if flags.quick else 30,
        "devices": {"processor": PROCESSOR},
        "cases": {
            f"{name}, {load}": keys | {"application": application}
            for name, keys in handshakes.items()
            for load, application in LOADS.items()
        },
    }
    points = common.simulate(scenario, flags)
    volumes = {
        name: [break_even_bytes(points, method, *cost) for method in methods]
        for name, cost in COSTS.items()
    }
    rows = [
        [method, common.measured(pick(points, f"{method}, least"), "energy_j"), *map(number, own)]
        for method, *own in zip(methods, *volumes.values(), strict=True)
    ]
    title = "Bytes of data whose records cost as much as the handshake, at the normal level"
    common.print_table(title, ["key exchange", "connection J", *COSTS], rows, region="break-even")
    sizes = common.sizes_note(point for point in points if point["flights_bytes"])
    note = f"One nRF9160 in CE0, with {PROCESSOR} at 64 MHz. {sizes}"
    common.say(
        note, *(f"{p['parameters']['case']}: {f}." for p in points if (f := common.failures(p)))
    )
    with common.figure(flags.out / "gerasymchuk-break-even.png", note) as figure:
        axes = figure.subplots()
        series = {name: [(each, "") for each in own] for name, own in volumes.items()}
        common.draw_dots(axes, methods, series)
        axes.set_xlabel("Data whose records cost as much as the handshake (bytes)")
        common.legend(figure, axes)


def break_even_bytes(points: list[Point], method: str, load: str, measures: list[str]) -> float:
    """What the handshake adds to a bare connection, over what one more byte of data adds."""

    def cost(case: str) -> float:
        return sum(pick(points, case)[measure]["mean"] for measure in measures)

    secured = cost(f"{method}, least")
    return VOLUME_BYTES * (secured - cost("none, least")) / (cost(f"{method}, {load}") - secured)


if __name__ == "__main__":
    common.exit_with(main)
