"""The study's grid on a standard cell, and what each departure of its simulator does.

The conditions stay the study's: its flights, 600-byte segments, devices beside the mast, and no
computing time. Only the cell and TCP change. A last table times one small report on that cell.
"""

import argparse
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from typing import Any

import common
from sabanci import STUDY_MSS_BYTES, typed_flights

Keys = dict[str, Any]

CONDITIONS = {
    "devices.coupling_loss_db": 75,
    "devices.processor": "none",
    "server.processor": "none",
    "transport.mss_bytes": STUDY_MSS_BYTES,
}
CELLS: dict[str, Keys] = {
    "lena-nb": {"cell.model": "lena-nb"},
    "standard, no cap": {"cell.max_connected": "unlimited"},
    "standard, cap of 12": {},
}
# Each key with its value in the standard cell, and in lena-nb.
DEPARTURES: dict[str, dict[str, tuple[Any, Any]]] = {
    "downlink MCS 4": {"cell.max_downlink_mcs": (13, 4)},
    "booking ahead": {"cell.books_ahead": (False, True)},
    "2-subframe control": {"cell.min_control_subframes": (1, 2)},
    "status for every block": {"cell.status_reports": ("last_block", "every_block")},
    "16 ms HARQ ACK": {"cell.levels.CE0.ack_repetitions": (1, 8)},
    "no scheduling request": {"cell.scheduling_request": ("random_access", "none")},
    "uplink delays": {"cell.uplink_delays_ms": ([9, 17, 33, 65], [13, 15, 17, 18])},
    "1 ms on one tone": {
        "cell.uplink_tones": ([12, 6, 3, 1], [1]),
        "cell.single_tone_unit_ms": (8, 1),
    },
    "grant margin": {"cell.grant_margin_bytes": (0, 6)},
    "random access": {
        "cell.levels.CE0.access.period_ms": (320, 160),
        "cell.access_backoff_ms": (256, 0),
        "cell.access_attempts": (10, 10_000),
    },
    "initial window of 1": {"transport.initial_window_segments": (10, 1)},
}
TCP_DEPARTURES = {
    "Karn's rule": {"measures_resent_segments": (True, False)},
    "any ACK clears back-off": {"new_ack_clears_backoff": (False, True)},
    "no undo of timeouts": {"undoes_needless_timeouts": (True, False)},
    "no tail loss probes": {"sack": (True, False), "tail_loss_probes": (True, False)},
    "delayed first ACKs": {
        "quick_acks": (16, 1),
        "data_cancels_quick_acks": (False, True),
        "pingpong_acks": (True, False),
    },
}
STANDARD, LENA = 0, 1

REPORT_BYTES = 57  # 85 with the headers of UDP and IPv4
LOSSES_DB = [144, 154, 164]
# Liberg et al., Cellular Internet of Things: from memory, and not checked against the book.
LIBERG_S = {
    "standalone": (0.3, 0.7, 5.1),
    "guard-band": (0.3, 0.9, 8.0),
    "in-band": (0.3, 1.1, 8.3),
}


def grid(
    keys: Keys, profiles: list[str], counts: list[int], flags: argparse.Namespace
) -> list[common.Point]:
    flights = typed_flights()
    cases = {name: {"handshake.flights_bytes": flights[name]} for name in profiles}
    scenario = {"runs": 1 if flags.quick else 3, "cases": cases, "sweep": {"devices.count": counts}}
    return common.simulate({**scenario, **CONDITIONS, **keys}, flags)


def compare_cells(flags: argparse.Namespace) -> None:
    profiles = list(typed_flights())[: 3 if flags.quick else None]
    counts = [5] if flags.quick else [5, 10, 15, 20]
    results = {cell: grid(keys, profiles, counts, flags) for cell, keys in CELLS.items()}
    rows = [
        (
            name,
            count,
            *(common.measured(common.pick(each, name, count)) for each in results.values()),
        )
        for name in profiles
        for count in counts
    ]
    common.print_table(
        "Mean handshake time (s)", ("profile", "devices", *CELLS), rows, region="cells"
    )
    with common.figure(flags.out / "standard_cell.png", "Sizes: typed, as published.") as figure:
        panels = figure.subplots(1, len(CELLS), sharey=True)
        for axes, (cell, points) in zip(panels, results.items(), strict=True):
            for name in profiles:
                means_s = [common.pick(points, name, n)["handshake_s"]["mean"] for n in counts]
                axes.semilogy(counts, means_s, label=name)
            axes.set(title=cell, xlabel="devices", xticks=counts)
            axes.yaxis.set_major_formatter("{x:g}")
        panels[0].set_ylabel("mean handshake time (s)")
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")


def turned(name: str, to: int, folder: Path) -> Keys:
    """The keys that turn one departure on in the standard cell, or off in lena-nb."""
    if name in DEPARTURES:
        return {key: values[to] for key, values in DEPARTURES[name].items()}
    lines = [f"based_on: {'linux' if to == LENA else 'ns-3'}"]
    lines += [f"{key}: {values[to]}" for key, values in TCP_DEPARTURES[name].items()]
    path = folder / f"{name} {to}.yaml"
    path.write_text("\n".join(lines), encoding="utf-8")
    return {"transport.device_stack": str(path), "transport.server_stack": str(path)}


def compare_departures(flags: argparse.Namespace) -> None:
    profiles = ["ecdhe-ecdsa"] if flags.quick else ["ecdhe-ecdsa", "kyber-ecdsa", "kyber-falcon"]
    counts = [5] if flags.quick else [5, 20]
    names = [*DEPARTURES, *TCP_DEPARTURES]
    columns = []
    with TemporaryDirectory() as folder:
        for cell, keys in CELLS.items():
            to = STANDARD if cell == "lena-nb" else LENA
            before = grid(keys, profiles, counts, flags)
            after = (
                grid(keys | turned(n, to, Path(folder)), profiles, counts, flags) for n in names
            )
            columns.append([change(before, each) for each in after])
    named = [
        ", ".join(key.split(".")[-1] for key in (DEPARTURES | TCP_DEPARTURES)[n]) for n in names
    ]
    headers = (
        "departure",
        "keys",
        "off in lena-nb",
        "on in standard, no cap",
        "on in standard, cap of 12",
    )
    title = f"Change in the mean time, over {', '.join(profiles)} at {counts} devices"
    common.print_table(
        title, headers, zip(names, named, *columns, strict=True), 2, region="departures"
    )


def change(before: list[common.Point], after: list[common.Point]) -> str:
    ratios = [
        new["handshake_s"]["mean"] / old["handshake_s"]["mean"]
        for old, new in zip(before, after, strict=True)
    ]
    failed = sum(point["started"] - point["finished"] for point in after)
    return f"{geometric_mean(ratios) - 1:+.0%}" + (f" ({failed} fail)" if failed else "")


def compare_latency(flags: argparse.Namespace) -> None:
    scenario = {
        "runs": 2 if flags.quick else 20,
        "handshake": {"protocol": "none"},
        "application": {"protocol": "udp", "request_bytes": REPORT_BYTES, "response_bytes": 0},
        "sweep": {"cell.deployment": list(LIBERG_S), "devices.coupling_loss_db": LOSSES_DB},
    }
    points = common.simulate(scenario, flags)
    rows = []
    for deployment, theirs_s in LIBERG_S.items():
        own = (common.pick(points, deployment, loss_db) for loss_db in LOSSES_DB)
        ours = (common.measured(point, "exchange_s", "p50") for point in own)
        rows.append([deployment, *(f"{a} / {b}" for a, b in zip(ours, theirs_s, strict=True))])
    headers = ["deployment", *(f"{loss_db} dB" for loss_db in LOSSES_DB)]
    common.print_table("Median seconds, nbsim / Liberg et al.", headers, rows, region="latency")


def main() -> int:
    flags = common.parser("standard_cell", __doc__, without=["--sizes"]).parse_args()
    compare_cells(flags)
    compare_departures(flags)
    compare_latency(flags)
    common.say("Sizes: typed, as published.")
    return 0


if __name__ == "__main__":
    common.exit_with(main)
