"""Records the size of every algorithm's keys and signatures in models/algorithms/catalogue.csv.

Run it from a checkout: python experiments/record_sizes.py
An algorithm that the installed liboqs lacks keeps its row.
"""

import csv
import statistics
import sys

import cryptography

from nbsim.crypto.algorithms import CATALOGUE_FILE, catalogue
from nbsim.crypto.liboqs import start_liboqs
from nbsim.crypto.live import LiveKey

SAMPLES = 501


def output_bytes(key: LiveKey) -> int:
    if key.algorithm.kind != "signature":
        return len(key.reply())
    samples = SAMPLES if key.algorithm.family in ("ECDSA", "Falcon") else 1
    return statistics.median_low(len(key.sign(str(n).encode())) for n in range(samples))


def main() -> None:
    process = start_liboqs(lambda notice: print(notice, file=sys.stderr), retry_build=True)
    with CATALOGUE_FILE.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    for row, algorithm in zip(rows, catalogue(), strict=True):
        if key := process.key(algorithm, label=algorithm.name):
            library = f"cryptography {cryptography.__version__}"
            if algorithm.family == "FFDH":
                library = "the group's prime"
            elif algorithm.quantum_safe:
                library = f"liboqs {process.version}"
            row["public_key_bytes"] = str(len(key.public()))
            row["output_bytes"] = str(output_bytes(key))
            row["sizes_from"] = library
            print(f"{algorithm.name:28}{row['public_key_bytes']:>8}{row['output_bytes']:>8}")
    with CATALOGUE_FILE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    main()
