"""LTE-M and satellite NB-IoT against what was measured or reported, and what moving costs.

Nothing is fitted to these figures. The measurements give no signal level, so it is taken as good.
"""

from argparse import Namespace
from statistics import median

import common
import measurements
from common import number
from field import exchange, in_good_signal, tromso_operation

LTE_M = {"model": "lte-m"}
SUPPLY_V = 3.7  # at which the nRF9160's currents are given
REPORTED_S = {"first message": "30 to 50", "later message": "10 to 15"}


def tromso(flags: Namespace) -> None:
    """The radio was probably connected already, so random access is left out."""
    cases = common.published("field_tromso")
    ours = in_good_signal(LTE_M, [{"application": tromso_operation(each)} for each in cases], flags)
    rows, shares = [], []
    for case, figures in zip(cases, ours, strict=True):
        time_ms = 1000 * (figures["exchange_s"] - figures["access_s"])
        shares.append(time_ms / float(case["ltem_mean_ms"]))
        name = f"{case['operation']} {case['mode']}"
        times = case["ltem_mean_ms"], f"{time_ms:.0f}", f"{shares[-1]:.2f}"
        rows.append((name, case["payload_bytes"], *times))
    rows.append(("median", "", "", "", f"{median(shares):.2f}"))
    headers = ("operation", "bytes", "measured (ms)", "nbsim (ms)", "ratio")
    common.print_table("LTE-M in Tromsø", headers, rows, region="tromso")


def germany(flags: Namespace) -> None:
    request = {"application": exchange("coap", 200, 0)}
    tls = {"protocol": "tls1.2", "key_exchange": "P-256", "signature": "RSA-2048"}
    groups = [
        {"application": exchange("tcp", 70, 350)} | {f"handshake.{k}": v for k, v in tls.items()},
        request | {"handshake.protocol": "dtls1.2", "handshake.mode": "psk"},
        request,
    ]
    waiting = [each | {"devices.release": "inactivity_timer"} for each in groups]
    figures = in_good_signal(LTE_M, groups + waiting, flags)
    rows = []
    for index, case in enumerate(common.published("lte_m_germany")):
        replied, asleep = figures[index], figures[index + len(groups)]
        ours = {
            "reply_s": replied["exchange_s"],
            "reply_mc": 1000 * replied["energy_j"] / SUPPLY_V,
            "asleep_mc": 1000 * asleep["energy_j"] / SUPPLY_V,
        }
        pairs = (f"{case[key] or common.NOTHING} / {number(value)}" for key, value in ours.items())
        rows.append((case["name"], *pairs))
    headers = ("", "until the reply (s)", "until the reply (mC)", "until asleep (mC)")
    common.print_table("LTE-M in Germany: measured / nbsim", headers, rows, region="germany")


def satellite(flags: Namespace) -> None:
    """A later message is the first without its position fix and its random access."""
    row = {"handshake.protocol": "none", "application": exchange("coap", 50, 10)}
    columns = []
    for model in ("ntn-geo", "ntn-leo"):
        (each,) = measurements.medians({"model": model}, [row], 1 if flags.quick else 31)
        later_s = each["exchange_s"] - each["handshake_s"] - each["access_s"]
        columns.append((number(each["exchange_s"]), number(later_s)))
    rows = zip(REPORTED_S, REPORTED_S.values(), *columns, strict=True)
    headers = ("", "reported (GEO)", "ntn-geo", "ntn-leo")
    title = "A CoAP request of 50 bytes and its reply, in seconds"
    common.print_table(title, headers, rows, region="satellite")


def moving(flags: Namespace) -> None:
    speeds_kmh, count = [0, 50, 120], 3 if flags.quick else 60
    scenario = {
        "handshake": {"key_exchange": "ML-KEM-768", "signature": "ML-DSA-44"},
        "devices": {"count": count, "start_spread_s": 1e7},
        "sweep": {"cell.model": ["standard", "lte-m"], "devices.speed_kmh": speeds_kmh},
    }
    points = common.simulate(scenario, flags)
    rows = [
        (model, *(f"{common.measured(p)} / {number(p['handshake_s']['p95'])}" for p in own))
        for model, own in (("standard", points[:3]), ("lte-m", points[3:]))
    ]
    title = f"Post-quantum TLS on the move: mean / p95 of {count} lone devices, in seconds"
    headers = ("cell", *(f"{each} km/h" for each in speeds_kmh))
    common.print_table(title, headers, rows, region="moving")
    common.say(common.sizes_note(points))


def main() -> int:
    flags = common.parser("cellular", __doc__).parse_args()
    common.say(__doc__)
    for compare in (tromso, germany, satellite, moving):
        compare(flags)
    return 0


if __name__ == "__main__":
    common.exit_with(main)
