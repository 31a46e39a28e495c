"""LoRaWAN against other implementations' airtimes and ALOHA, and Sigfox against measured transfers.

The transfers are SCHC uplinks from a LoPy4 in Chile, with frames dropped on purpose.
"""

import math
from argparse import Namespace
from statistics import mean

import common
from common import Check, number

from nbsim.radio.lorawan.class_a import airtime_us

LOADS = (0.1, 0.25, 0.5, 1, 2)
TARGET = 0.2


def one_packet(size_bytes: int) -> dict[str, object]:
    application = {"protocol": "udp", "request_bytes": size_bytes, "response_bytes": 0}
    return {"handshake": {"protocol": "none"}, "application": application}


def airtimes() -> Check:
    rows = common.published("lora_airtime")
    exact = 0
    for row in rows:
        given = {key: int(value) for key, value in row.items() if value.isdecimal()}
        simulated_us = airtime_us(
            *(given[key] for key in ("phy_bytes", "sf", "bandwidth_khz")),
            crc=bool(given["crc"]),
            coding_rate=given["cr"],
            header=not given["implicit_header"],
            preamble=given["preamble"],
            low_rate=bool(given["low_rate_optimise"]),
        )
        exact += simulated_us == round(1000 * float(row["airtime_ms"]))
    return Check(f"{exact} of {len(rows)} LoRa airtimes are exact", exact == len(rows))


def aloha(flags: Namespace) -> Check:
    count, frame_s = 500 if flags.quick else 10_000, airtime_us(13 + 12, 7) / 1e6
    scenario = {
        "cell": {"model": "lorawan-eu868", "channels": 1},
        "devices": {"count": count, "arrivals": "poisson", "placement": {"radius_m": 500}},
        "sweep": {
            "devices.start_spread_s": [count * frame_s / load for load in LOADS],
            "cell.capture_db": [None, 6],
        },
        "devices.spreading_factor": 7,
        **one_packet(12),
    }
    shares = [point["finished"] / count for point in common.simulate(scenario, flags)]
    rows = [
        (load, math.exp(-2 * load), *shares[2 * index : 2 * index + 2])
        for index, load in enumerate(LOADS)
    ]
    common.print_table(
        f"Share of {count:,} LoRaWAN frames that arrive, on one channel",
        ("load G", "exp(-2G)", "without capture", "with capture, within 500 m"),
        [(load, *(f"{each:.3f}" for each in own)) for load, *own in rows],
        region="aloha",
    )
    off = max(abs(simulated - theory) for _, theory, simulated, _ in rows)
    claim = f"without capture, delivery is within {off:.3f} of ALOHA's curve"
    return Check(claim, off < 2 / math.sqrt(count))  # frames are lost in pairs


def transfer(row: dict[str, str], size_bytes: int, flags: Namespace) -> common.Point:
    cell = {
        "model": "sigfox-rc4",
        "downlinks_per_day": "unlimited",
        "uplink_loss": int(row["induced_up_loss_pct"]) / 100,
        "downlink_loss": int(row["induced_down_loss_pct"]) / 100,
    }
    devices = {"count": 10 if flags.quick else 2000, "start_spread_s": 1e8}
    return common.simulate({"cell": cell, "devices": devices, **one_packet(size_bytes)}, flags)[0]


def chile(flags: Namespace) -> list[Check]:
    rows, errors = [], []
    for row in common.published("chile_sigfox_schc"):
        size_bytes, measured_s = int(row["packet_bytes"]), float(row["elapsed_mean_s"])
        point = transfer(row, size_bytes, flags)
        as_draft = transfer(row, 75, flags) if size_bytes == 77 else point
        errors.append([each["exchange_s"]["mean"] / measured_s - 1 for each in (point, as_draft)])
        rows.append(
            (
                size_bytes,
                f"{row['induced_up_loss_pct']} / {row['induced_down_loss_pct']}",
                f"{int(row['completed']) / int(row['runs']):.0%}",
                f"{point['finished'] / point['started']:.0%}",
                number(measured_s),
                number(point["exchange_s"]["mean"]),
                *(f"{error:+.0%}" for error in errors[-1]),
            )
        )
    headers = ["bytes", "loss up / down (%)", "completed", "in nbsim", "time (s)", "in nbsim"]
    headers += ["off", "with the draft's fragments"]
    common.print_table("One packet over Sigfox in Chile", headers, rows, 2, region="chile")
    off, draft_off = (mean(map(abs, column)) for column in zip(*errors, strict=True))
    return [
        Check(f"the Sigfox times are {off:.1%} off on average; the target is 20%", off < TARGET),
        Check(f"with the draft's fragments, they are {draft_off:.1%} off", draft_off < TARGET),
    ]


def main() -> int:
    flags = common.parser("lpwan", __doc__, without=["--out"]).parse_args()
    return common.verdict([airtimes(), aloha(flags), *chile(flags)])


if __name__ == "__main__":
    common.exit_with(main)
