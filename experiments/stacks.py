"""Handshakes of Mbed TLS, wolfSSL and Go, against `nbsim sizes`.

Each case gives nbsim the two stacks' names, the chains and the options that the real ends had.
The length of a signature is left to chance here. The tests pin it, and compare each record.
"""

from pathlib import Path
from typing import Any

import common
import yaml

import nbsim

CASES = Path(__file__).parents[1] / "tests/handshake/data"
SETS = {"embedded": "decrypted", "crossed": "seen from outside"}
UDP_AND_IP_BYTES = 28
# Two signatures by a byte or two, of which either may tip a padded record into its next block.
CHANCE_BYTES = 18

Case = dict[str, Any]


def flights_bytes(case: Case, **changes: str) -> list[int]:
    keys = case["handshake"] | changes
    chains = {key: str(CASES / keys[key]) for key in ("chain", "client_chain") if key in keys}
    scenario = {"sizes": "recorded", "handshake": keys | chains}
    if "datagram_bytes" in case:
        scenario["transport"] = {"mtu_bytes": case["datagram_bytes"] + UDP_AND_IP_BYTES}
    (point,) = nbsim.sizes(scenario)
    return list(point["flights_bytes"])


def worst_bytes(case: Case) -> float:
    """The largest difference in one flight. Infinite if the number of flights differs."""
    real, predicted = [sum(records) for records in case["records"]], flights_bytes(case)
    if len(real) != len(predicted):
        return float("inf")
    return max(abs(one - other) for one, other in zip(real, predicted, strict=True))


def openssl_error(case: Case) -> float:
    """How far off the total is with OpenSSL at both ends."""
    is_lean = case["handshake"]["client_stack"].endswith("lean")
    stack = "openssl-lean" if is_lean else "openssl-default"
    total_bytes = sum(flights_bytes(case, client_stack=stack, server_stack=stack))
    return float(abs(total_bytes / sum(map(sum, case["records"])) - 1))


def main() -> int:
    flags = common.parser("stacks", __doc__, without=("--out", "--jobs", "--sizes")).parse_args()
    rows, missed = [], {}
    for name, kind in SETS.items():
        cases = yaml.safe_load((CASES / f"{name}.yaml").read_text(encoding="utf-8"))
        for protocol in ("tls1.3", "tls1.2", "dtls1.3", "dtls1.2"):
            labels = [key for key in cases if cases[key]["handshake"]["protocol"] == protocol]
            worst = {key: worst_bytes(cases[key]) for key in labels[: 2 if flags.quick else None]}
            near = [each for each in worst.values() if each <= CHANCE_BYTES]
            missed |= {key: each for key, each in worst.items() if each > CHANCE_BYTES}
            error = max(openssl_error(cases[key]) for key in worst)
            rows.append([kind, protocol, len(worst), len(near), max(near), f"{error:.0%}"])
    headers = ["cases", "protocol", "measured", "within chance", "their worst flight (bytes)"]
    headers.append("worst total, sized as OpenSSL")
    common.print_table("Flights of real stacks", headers, rows, text_columns=2, region="flights")
    misses = [(key, "a flight more" if each > 10**6 else each) for key, each in missed.items()]
    common.print_table("The others", ["case", "worst flight (bytes)"], misses, region="missed")
    return 0


if __name__ == "__main__":
    common.exit_with(main)
