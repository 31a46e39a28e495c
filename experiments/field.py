"""Compares nbsim with measurements on real networks.

The Oslo cells were fitted to the first table, which decides the exit status. Nothing was fitted
to the others. Each of those is run on the standard cell and on Telenor's in Oslo.
"""

import argparse
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import common
import numpy as np
import oslo
from matplotlib.ticker import LogLocator, NullLocator

CELLS = ("standard", "telenor-oslo")
_GOOD_RSRP_DBM = -80  # assumption, where a source gives no signal level
_HTTP_HEADER_BYTES = 150  # assumption, each way
_PATIENT_S = 120  # a resend timer that never runs out
_BULK_BYTES = 100_000


def compare_oslo(flags: argparse.Namespace) -> list[common.Check]:
    cases, connections = oslo.cases(), 3 if flags.quick else 51
    figures = {
        form: oslo.simulate([described(case) for case in cases], connections, seed=3)
        for form, described in oslo.FORMS.items()
    }
    simulated = figures["level and RSRP"]
    _print_cases(cases, simulated)
    _draw(cases, simulated, flags.out / "oslo.png")
    deviations = {name: oslo.deviations(cases, each) for name, each in figures.items()}
    return oslo.report("Oslo: median deviation of the cases' medians", deviations)


def _print_cases(cases: Sequence[oslo.Case], simulated: oslo.Figures) -> None:
    rows = [
        (
            case.cell,
            case.module,
            "early" if case.releases_early else "timer",
            case.level or common.NOTHING,
            common.number(case.rsrp_dbm),
            f"{case.request_bytes}/{case.response_bytes}",
            *_numbers((case.measured[oslo.CONNECTED], ours[oslo.CONNECTED])),
            *_numbers((case.measured[oslo.ENERGY], ours[oslo.ENERGY])),
        )
        for case, ours in zip(cases, simulated, strict=True)
    ]
    headers = ["cell", "module", "release", "level", "RSRP", "bytes up/down"]
    headers += ["measured s", "nbsim s", "measured J", "nbsim J"]
    common.print_table("Oslo: one UDP exchange", headers, rows, text_columns=4)


def _draw(cases: Sequence[oslo.Case], simulated: oslo.Figures, path: Path) -> None:
    measured = oslo.measured(cases)
    panels = {"connection time (s)": oslo.CONNECTED, "energy (J)": oslo.ENERGY}
    note = "Medians of the cases that the cells were fitted to. Data: Michelinakis et al. (2021)."
    with common.figure(path, note) as drawing:
        for axes, (name, column) in zip(drawing.subplots(1, 2), panels.items(), strict=True):
            for cell in dict.fromkeys(case.cell for case in cases):
                rows = [case.cell == cell for case in cases]
                axes.loglog(measured[rows, column], simulated[rows, column], ls="", label=cell)
            ends = (measured[:, column].min(), measured[:, column].max())
            axes.plot(ends, ends, color="0.5", marker="", linestyle="-", linewidth=0.8)
            axes.set(xlabel=f"measured {name}", ylabel=f"simulated {name}")
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_locator(LogLocator(subs=(1, 2, 3, 5)))
                axis.set_major_formatter("{x:g}")
                axis.set_minor_locator(NullLocator())
        common.legend(drawing, axes)


def compare_south_africa(flags: argparse.Namespace) -> None:
    cases = common.published("field_south_africa")
    groups = [
        {
            "model": "bc95-g" if case["module"] == "BC95" else "sara-n211",
            "coverage": f"CE{case['ecl']}",
            "rsrp_dbm": float(case["rsrp_p50_dbm"]),
            "application": _exchange("udp", int(case["payload_bytes"]), 0),
        }
        for case in cases
    ]
    columns = ("tx_time_p50_ms", "rx_time_p50_ms", "burst_p50_ms")
    measured_s = np.array([[float(case[name]) / 1000 for name in columns] for case in cases])
    rows = []
    for cell in CELLS:
        ours_s = [
            (each["sending_s"], each["receiving_s"] + each["monitoring_s"], each["connected_s"])
            for each in _medians({"model": cell}, groups, flags)
        ]
        for level in "012":
            ratios = (ours_s / measured_s)[[case["ecl"] == level for case in cases]]
            rows.append((cell, f"CE{level}", len(ratios), *_numbers(np.median(ratios, axis=0))))
    headers = ("cell", "level", "cases", "sending", "receiver on", "connection")
    common.print_table(
        "South Africa: median of simulated / measured time", headers, rows, 2, region="south-africa"
    )


def compare_tromso(flags: argparse.Namespace) -> None:
    """The radio was probably connected already, so random access is left out."""
    cases = common.published("field_tromso")
    groups = [{"application": _operation(case)} for case in cases]
    columns = [[float(case["nbiot_mean_ms"]) / 1000 for case in cases]]
    for cell in CELLS:
        medians = _medians({"model": cell, "synchronisation_ms": 0}, groups, flags)
        columns.append([each["exchange_s"] - each["access_s"] for each in medians])
    rows = [
        (f"{case['operation']} {case['mode']}", case["payload_bytes"], *_numbers(times_s))
        for case, *times_s in zip(cases, *columns, strict=True)
    ]
    common.print_table(
        "Tromsø: seconds", ("operation", "bytes", "measured", *CELLS), rows, region="tromso"
    )


def _operation(case: dict[str, str]) -> dict[str, Any]:
    protocol, _, verb = case["operation"].partition("_")
    size_bytes = int(case["payload_bytes"])
    up_bytes, down_bytes = (0, size_bytes) if verb == "get" else (size_bytes, 0)
    return {
        "icmp": _exchange("udp", size_bytes, size_bytes),
        "http": _exchange("tcp", _HTTP_HEADER_BYTES + up_bytes, _HTTP_HEADER_BYTES + down_bytes),
        "coap": _exchange("coap", up_bytes, down_bytes) | {"block_bytes": 256},
        "mqtt": _exchange("mqtt", up_bytes, down_bytes) | {"qos": 0},
    }[protocol]


def compare_germany(flags: argparse.Namespace) -> None:
    cases = common.published("field_germany")
    groups = [{"application": _exchange("coap", int(case["up_bytes"]), 0)} for case in cases]
    by_cell = [_medians({"model": cell}, groups, flags) for cell in CELLS]
    rows = [
        (f"{case['up_bytes']} bytes, {unit}", case[theirs], *_numbers(it[ours] for it in medians))
        for case, *medians in zip(cases, *by_cell, strict=True)
        for unit, theirs, ours in (
            ("s", "duration_s", "connected_s"),
            ("J", "stated_j", "energy_j"),
        )
    ]
    common.print_table(
        "Germany: a CoAP request from an nRF9160", ("", "measured", *CELLS), rows, region="germany"
    )


def compare_throughput(flags: argparse.Namespace) -> None:
    size_bytes = _BULK_BYTES // 10 if flags.quick else _BULK_BYTES
    rows = []
    for case in common.published("field_throughput"):
        sizes_bytes = (1, size_bytes) if case["direction"] == "downlink" else (size_bytes, 0)
        group = {"count": 1, "application": _exchange("tcp", *sizes_bytes)}
        medians = (_medians({"model": cell}, [group], flags)[0] for cell in CELLS)
        rates_kbps = (size_bytes * 8 / 1000 / (it["exchange_s"] - it["ready_s"]) for it in medians)
        rows.append((case["direction"], case["measured_kbps"], *_numbers(rates_kbps)))
    common.print_table(
        "South Africa: kbit/s of a long transfer", ("", "measured", *CELLS), rows, region="bulk"
    )


def _exchange(protocol: str, request_bytes: int, response_bytes: int) -> dict[str, Any]:
    timers = {"timeout_s": _PATIENT_S} if protocol in ("udp", "coap") else {}
    sizes = {"request_bytes": request_bytes, "response_bytes": response_bytes}
    return {"protocol": protocol, **sizes, **timers}


def _medians(
    cell: dict[str, Any], groups: list[dict[str, Any]], flags: argparse.Namespace
) -> list[dict[str, float]]:
    usual = {"count": 1 if flags.quick else 21, "rsrp_dbm": _GOOD_RSRP_DBM}
    return oslo.medians(cell, [usual | group for group in groups], seed=1)


def _numbers(values: Iterable[float]) -> list[str]:
    return [common.number(value) for value in values]


def main() -> int:
    flags = common.parser("field", __doc__, without=["--jobs", "--sizes"]).parse_args()
    checks = compare_oslo(flags)
    compare_south_africa(flags)
    compare_tromso(flags)
    compare_germany(flags)
    compare_throughput(flags)
    common.say("Sizes: typed. No case has a TLS handshake.")
    return common.verdict(checks)


if __name__ == "__main__":
    common.exit_with(main)
