"""Compares nbsim with measurements on real networks.

The cells of real networks were fitted to the first table, which decides the exit status. Nothing
was fitted to the others.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import common
import measurements
from matplotlib.ticker import LogLocator, NullLocator
from measurements import Row

CELLS = ("standard", "telenor-oslo")
_GOOD_RSRP_DBM = -80  # assumption, where a source gives no signal level
_HTTP_HEADER_BYTES = 150  # assumption, each way
_PATIENT_S = 120  # a resend timer that never runs out
_BULK_BYTES = 100_000
_SUPPLY_V = 3.7  # at which the nRF9160's currents are given
_PANELS = {"connected_s": "connection time (s)", "energy_j": "energy (J)"}


def compare_fitted(flags: argparse.Namespace) -> list[common.Check]:
    table, checks, drawn = [], [], {}
    for name, network in measurements.networks().items():
        rows, most = network.rows, 0.1 if name.endswith("-oslo") else 0.2
        early = [row for row in rows if row.get("devices.release") != "inactivity_timer"]
        for cell in ("standard", name):
            figures = measurements.medians({"model": cell}, rows, 5 if flags.quick else 31)
            own = [ours for row, ours in zip(rows, figures, strict=True) if row in early]
            time = measurements.deviation(rows, figures, "connected_s")
            early_time = measurements.deviation(early, own, "connected_s")
            energy = "energy_j" in rows[0] and measurements.deviation(rows, figures, "energy_j")
            shown = (
                f"{each:.0%}" if each else common.NOTHING for each in (time, early_time, energy)
            )
            table.append((name, cell, len(rows), *shown))
        checks.append(common.Check(f"{name}: within {most:.0%}", max(time, energy) <= most))
        drawn[name] = [*zip(rows, figures, strict=True)]
    headers = ("network", "cell", "rows", "time", "time with early release", "energy")
    common.print_table("Median deviation of the rows", headers, table, 2, region="fitted")
    _draw(drawn, flags.out / "fitted.png")
    return checks


def _draw(by_cell: dict[str, list[tuple[Row, dict[str, float]]]], path: Path) -> None:
    note = "The rows that the cells were fitted to. Data: Michelinakis et al. and Robinson."
    with common.figure(path, note) as drawing:
        panels = drawing.subplots(1, 2)
        for axes, (measure, name) in zip(panels, _PANELS.items(), strict=True):
            for cell, pairs in by_cell.items():
                if points := [
                    (row[measure], ours[measure]) for row, ours in pairs if measure in row
                ]:
                    axes.loglog(*zip(*points, strict=True), ls="", label=cell)
            axes.axline((1, 1), (2, 2), color="0.5", marker="", linestyle="-", linewidth=0.8)
            axes.set(xlabel=f"measured {name}", ylabel=f"simulated {name}")
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_locator(LogLocator(subs=(1, 2, 3, 5)))
                axis.set_major_formatter("{x:g}")
                axis.set_minor_locator(NullLocator())
        common.legend(drawing, panels[0])


def compare_tls(flags: argparse.Namespace) -> None:
    """In Hungary the modem was awake and probably connected, so finding the cell is left out."""
    measured = {case["name"]: case["measured"] for case in common.published("field_tls")}
    size_bytes = _BULK_BYTES // 10 if flags.quick else _BULK_BYTES
    weak = {"devices.rsrp_dbm": -99, "devices.coverage": "CE1"}
    handshake = {"handshake.flights_bytes": [182, 2950, 93, 51]}
    request = {"application": exchange("coap", 200, 0), "devices.rsrp_dbm": _GOOD_RSRP_DBM}
    hungary = [
        handshake | {"devices.rsrp_dbm": -95, "devices.coverage": "CE0"},
        handshake | weak,
        weak | {"handshake.protocol": "none", "application": exchange("tcp", 1, size_bytes)},
    ]
    germany = [
        request
        | {"application": exchange("tcp", 70, 350)}
        | {"handshake": {"protocol": "tls1.2", "key_exchange": "P-256", "signature": "RSA-2048"}},
        request | {"handshake": {"protocol": "dtls1.2", "mode": "psk"}},
        request | {"handshake.protocol": "none"},
    ]
    rows = [("measured", *measured.values())]
    for cell in ("standard", "lena-nb", *measurements.networks()):
        connections, awake = 1 if flags.quick else 11, {"model": cell, "synchronisation_ms": 0}
        *handshakes, bulk = measurements.medians(awake, hungary, connections)
        figures = [each["handshake_s"] - each["access_s"] for each in handshakes]
        figures.append(size_bytes * 8 / 1000 / (bulk["exchange_s"] - bulk["ready_s"]))
        for each in measurements.medians({"model": cell}, germany, connections):
            figures.append(1000 * each["energy_j"] / _SUPPLY_V)
        rows.append((cell, *_numbers(figures)))
    headers = ("", "TLS in CE0 (s)", "TLS in CE1 (s)", "download (kbit/s)")
    headers += ("HTTPS (mC)", "DTLS with a PSK (mC)", "no handshake (mC)")
    common.print_table("Hungary and Germany, unfitted", headers, rows, region="tls")


def compare_tromso(flags: argparse.Namespace) -> None:
    """The radio was probably connected already, so random access is left out."""
    cases = common.published("field_tromso")
    groups = [{"application": tromso_operation(case)} for case in cases]
    columns = [[float(case["nbiot_mean_ms"]) / 1000 for case in cases]]
    for cell in CELLS:
        medians = in_good_signal({"model": cell, "synchronisation_ms": 0}, groups, flags)
        columns.append([each["exchange_s"] - each["access_s"] for each in medians])
    rows = [
        (f"{case['operation']} {case['mode']}", case["payload_bytes"], *_numbers(times_s))
        for case, *times_s in zip(cases, *columns, strict=True)
    ]
    common.print_table(
        "Tromsø: seconds", ("operation", "bytes", "measured", *CELLS), rows, region="tromso"
    )


def tromso_operation(case: dict[str, str]) -> dict[str, Any]:
    protocol, _, verb = case["operation"].partition("_")
    size_bytes = int(case["payload_bytes"])
    up_bytes, down_bytes = (0, size_bytes) if verb == "get" else (size_bytes, 0)
    return {
        "icmp": exchange("udp", size_bytes, size_bytes),
        "http": exchange("tcp", _HTTP_HEADER_BYTES + up_bytes, _HTTP_HEADER_BYTES + down_bytes),
        "coap": exchange("coap", up_bytes, down_bytes) | {"block_bytes": 256},
        "mqtt": exchange("mqtt", up_bytes, down_bytes) | {"qos": 0},
    }[protocol]


def compare_germany(flags: argparse.Namespace) -> None:
    cases = common.published("field_germany")
    groups = [{"application": exchange("coap", int(case["up_bytes"]), 0)} for case in cases]
    by_cell = [in_good_signal({"model": cell}, groups, flags) for cell in CELLS]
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
        group = {"devices.count": 1, "application": exchange("tcp", *sizes_bytes)}
        medians = (in_good_signal({"model": cell}, [group], flags)[0] for cell in CELLS)
        rates_kbps = (size_bytes * 8 / 1000 / (it["exchange_s"] - it["ready_s"]) for it in medians)
        rows.append((case["direction"], case["measured_kbps"], *_numbers(rates_kbps)))
    common.print_table(
        "South Africa: kbit/s of a long transfer", ("", "measured", *CELLS), rows, region="bulk"
    )


def exchange(protocol: str, request_bytes: int, response_bytes: int) -> dict[str, Any]:
    timers = {"timeout_s": _PATIENT_S} if protocol in ("udp", "coap") else {}
    sizes = {"request_bytes": request_bytes, "response_bytes": response_bytes}
    return {"protocol": protocol, **sizes, **timers}


def in_good_signal(
    cell: dict[str, Any], groups: list[dict[str, Any]], flags: argparse.Namespace
) -> list[dict[str, float]]:
    usual = {"devices.rsrp_dbm": _GOOD_RSRP_DBM, "handshake.protocol": "none"}
    return measurements.medians(cell, [usual | each for each in groups], 1 if flags.quick else 21)


def _numbers(values: Iterable[float]) -> list[str]:
    return [common.number(value) for value in values]


def main() -> int:
    flags = common.parser("field", __doc__, without=["--jobs", "--sizes"]).parse_args()
    checks = compare_fitted(flags)
    compare_tls(flags)
    compare_tromso(flags)
    compare_germany(flags)
    compare_throughput(flags)
    common.say("Sizes: typed, and recorded for the handshakes in Germany.")
    return common.verdict(checks)


if __name__ == "__main__":
    common.exit_with(main)
