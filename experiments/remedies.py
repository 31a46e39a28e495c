"""What each remedy saves on a post-quantum handshake, and what SSH and IKEv2 cost.

Inputs: the standard cell, the nRF9160 and the algorithms' sizes. Every time and energy is a
prediction, with no published figure to check it against.
"""

from itertools import product
from pathlib import Path

import common
from common import Point, measured, pick

import nbsim

BASELINE = "baseline"
HANDSHAKE = {"key_exchange": "ML-KEM-768", "signature": "ML-DSA-44"}
# Assumption. A minute outlasts a flight, except in a crowded CE2.
PATIENT_TIMER = {"first_s": 60, "longest_s": 600}
CASES = {
    BASELINE: {},
    "resumption": {"handshake.mode": "resume"},
    "cached intermediate": {"handshake.cached_certificates": "intermediates"},
    "Falcon authorities": {"handshake.signature": ["ML-DSA-44", "Falcon-512", "Falcon-512"]},
    "raw public key": {"handshake.raw_public_key": True},
    "KEMTLS": {"handshake.protocol": "kemtls"},
    "DTLS 1.3, 1 s timer": {"handshake.protocol": "dtls1.3"},
    "DTLS 1.3, 60 s timer": {"handshake.protocol": "dtls1.3", "handshake.timer": PATIENT_TIMER},
    "initial window 32": {"transport.initial_window_segments": 32},
    "Cat-NB2, 2 HARQ": {"devices.category": "NB2", "devices.harq_processes": 2},
    "SSH": {"handshake.protocol": "ssh"},
    "IKEv2, 60 s timer": {"handshake.protocol": "ikev2", "handshake.timer": PATIENT_TIMER},
}


def main() -> int:
    flags = common.parser("remedies", __doc__).parse_args()
    levels = ["CE0"] if flags.quick else ["CE0", "CE1", "CE2"]
    counts = [1, 3] if flags.quick else [1, 20]
    scenario = {
        "sizes": flags.sizes,
        "runs": 2 if flags.quick else 5,
        "handshake": HANDSHAKE,
        "cases": CASES,
        "sweep": {"devices.coverage": levels, "devices.count": counts},
    }
    results = nbsim.run(scenario, jobs=flags.jobs)
    note = (
        f"Baseline: TLS 1.3 with {' and '.join(HANDSHAKE.values())}. All devices wake together; "
        f"{scenario['runs']} runs. {common.sizes_note(results.points)}"
    )
    common.say(__doc__, note)
    common.print_notes(results.points)
    settings = list(product(levels, counts))
    common.print_by_level("Mean handshake time in seconds", results.points)
    print_changes(results, settings, "handshake_s", "handshake time in seconds")
    print_changes(results, settings, "energy_j", "energy in joules")
    draw(results.points, levels, counts, flags.out / "remedies.png", note)
    return 0


def print_changes(
    results: nbsim.Results, settings: list[tuple[str, int]], measure: str, name: str
) -> None:
    rows = [
        [case, *(change(results, case, setting, measure) for setting in settings)] for case in CASES
    ]
    title = f"The baseline's mean {name}, and the change (~: within chance, at 95 %)"
    headers = ["case", *(f"{level}\nx {count}" for level, count in settings)]
    common.print_table(title, headers, rows, region=measure)


def change(results: nbsim.Results, case: str, setting: tuple[str, int], measure: str) -> str:
    """Against the baseline, run by run. A mean over the lucky devices is no saving."""
    point, baseline = (pick(results.points, each, *setting) for each in (case, BASELINE))
    if point is baseline:
        return measured(point, measure)
    if common.failures(point) or common.failures(baseline):
        return common.failures(point) or "baseline fails"
    gap = results.difference(point["parameters"], baseline["parameters"], measure)
    doubt = "~" if gap["ci95_low"] <= 0 <= gap["ci95_high"] else ""
    return f"{doubt}{gap['mean'] / baseline[measure]['mean']:+.0%}"


def percent(point: Point, baseline: Point) -> tuple[float | None, str]:
    time_s = point["handshake_s"]["mean"]
    return time_s and 100 * time_s / baseline["handshake_s"]["mean"], common.failures(point)


def draw(points: list[Point], levels: list[str], counts: list[int], path: Path, note: str) -> None:
    with common.figure(path, note, (9, 5.6)) as figure:
        panels = figure.subplots(1, len(levels), sharex=True, sharey=True, squeeze=False)[0]
        for axes, level in zip(panels, levels, strict=True):
            series = {
                f"{count} device{'s' * (count > 1)}": [
                    percent(*(pick(points, each, level, count) for each in (case, BASELINE)))
                    for case in CASES
                ]
                for count in counts
            }
            common.draw_dots(axes, list(CASES), series)
            axes.axvline(100, color="0.4", linewidth=0.8, zorder=1)
            axes.set(title=level, xlabel="Handshake time, % of the baseline", xlim=(15, 1500))
            axes.set_xticks([25, 50, 100, 200, 400, 800])
            axes.minorticks_off()
        common.legend(figure, panels[0])


if __name__ == "__main__":
    common.exit_with(main)
