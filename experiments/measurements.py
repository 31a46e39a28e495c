"""Published measurements as rows for `nbsim calibrate`, and a cell's figures for them."""

import csv
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import common

import nbsim
from nbsim.study.calibration.bench import MEASURES
from nbsim.study.calibration.calibration import Calibration, calibrate

Row = dict[str, Any]
"""Dotted keys of a scenario, and what was measured."""

_APART_S = 1e7  # devices start so far apart that each has the cell to itself
_PATIENT_S = 60  # the measured devices never asked again


@dataclass(frozen=True)
class Network:
    description: str
    rows: list[Row]
    known: dict[str, Any] = field(default_factory=dict)
    """Keys of `cell:` that are not fitted."""


def networks() -> dict[str, Network]:
    """By the name of the cell that is fitted to each."""

    def oslo(operator: str, target_dbm: int) -> Network:
        cases = (each for each in common.published("field_oslo") if each["operator"] == operator)
        # The deployment is an assumption. The target follows the powers that the modems reported.
        known = {"deployment": "guard-band", "uplink_target_dbm": target_dbm}
        return Network(f"{operator} in Oslo, 2018 to 2019", [*map(_oslo_row, cases)], known)

    def south_africa(name: str, description: str) -> Network:
        cases = (each for each in common.published("field_south_africa") if each["network"] == name)
        return Network(f"{description} in South Africa, 2019", [*map(_south_african_row, cases)])

    return {
        "telenor-oslo": oslo("Telenor", -100),
        "telia-oslo": oslo("Telia", -90),
        "mtn-ericsson": south_africa("ericsson_mtn", "MTN on Ericsson"),
        "mtn-zte": south_africa("zte_mtn", "MTN on ZTE"),
        "vodacom-huawei": south_africa("huawei_vodacom", "Vodacom on Huawei"),
    }


def datagrams(request_bytes: int, response_bytes: int) -> Row:
    return {
        "handshake.protocol": "none",
        "application.protocol": "udp",
        "application.request_bytes": request_bytes,
        "application.response_bytes": response_bytes,
        "application.timeout_s": _PATIENT_S,
    }


def _oslo_row(case: dict[str, str]) -> Row:
    size_bytes = int(case["payload_bytes"])
    row = datagrams(size_bytes, 0 if case["rai"] == "after_uplink" else size_bytes) | {
        "devices.model": case["module"].lower(),
        "devices.release": "inactivity_timer" if case["rai"] == "none" else "rai",
        "devices.coverage": case["ecl"] != "unknown" and f"CE{case['ecl']}",
        "devices.rsrp_dbm": case["rsrp_dbm"],
        "connected_s": float(case["connected_p50_s"]),
        "energy_j": float(case["energy_p50_j"]),
        # Larger round trips include a slow serial link, and those of 12 bytes may lack the set-up.
        "exchange_s": size_bytes == 20 and case["rtt_p50_s"] and float(case["rtt_p50_s"]),
    }
    return {key: value for key, value in row.items() if value is not False and value != ""}


def _south_african_row(case: dict[str, str]) -> Row:
    """The burst of current ends with the radio's work, so the module must not linger."""
    return datagrams(int(case["payload_bytes"]), 0) | {
        "devices.coverage": f"CE{case['ecl']}",
        "devices.rsrp_dbm": case["rsrp_p50_dbm"],
        "connected_s": float(case["burst_p50_ms"]) / 1000,
        "sending_s": float(case["tx_time_p50_ms"]) / 1000,
    }


def fit(rows: Sequence[Row], known: dict[str, Any] | None = None, folds: int = 0) -> Calibration:
    """What `nbsim calibrate --keep-module` finds, starting from the standard cell."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "measurements.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, dict.fromkeys(key for row in rows for key in row))
            writer.writeheader()
            writer.writerows(rows)
        scenario = nbsim.load_scenario({"sizes": "recorded", "cell": known or {}})
        return calibrate(scenario, path, lambda notice: None, keep_module=True, folds=folds)


def medians(
    cell: dict[str, Any], rows: Sequence[Row], connections: int, seed: int = 2
) -> list[dict[str, float]]:
    """Each row's median times and energy, from `nbsim.run`. A failure counts as endless."""
    cases = {
        f"row {index}": {key: value for key, value in row.items() if key not in MEASURES}
        | {"seed": 1000 * seed + index}
        for index, row in enumerate(rows)
    }
    devices = {"count": connections, "start_spread_s": _APART_S}
    scenario = {"sizes": "recorded", "cell": cell, "devices": devices, "cases": cases}
    by_case: dict[str, list[Row]] = {name: [] for name in cases}
    for each in nbsim.run(scenario, jobs=1, notify=lambda notice: None).rows():
        by_case[each["case"]].append(each)
    return [
        {
            name: statistics.median(float("inf") if each["failure"] else each[name] for each in own)
            for name in (*MEASURES, "receiving_s", "monitoring_s")
            if all(each["failure"] or each[name] is not None for each in own)
        }
        for own in by_case.values()
    ]


def deviation(rows: Sequence[Row], figures: Sequence[dict[str, float]], measure: str) -> float:
    """The median, over the rows that have the measure, of the relative deviation."""
    pairs = ((row, ours) for row, ours in zip(rows, figures, strict=True) if measure in row)
    return statistics.median(abs(ours[measure] / row[measure] - 1) for row, ours in pairs)
