"""Time and energy of classical, hybrid and post-quantum TLS, DTLS and EDHOC, on each radio.

It runs the shipped scenario `across-radios`, and LoRaWAN again at the cellular radios' loss.
"""

from pathlib import Path

import common
from common import Point, number

import nbsim

WEAK_LORA = "LoRaWAN, 144 dB"
NAMES = {
    "lte-m": "LTE-M",
    "standard": "NB-IoT",
    "ntn-leo": "LEO",
    "ntn-geo": "GEO",
    "lorawan-eu868": "LoRaWAN",
    WEAK_LORA: WEAK_LORA,
    "sigfox-rc1": "Sigfox",
}
UNITS_S = {"d": 86_400, "h": 3600, "min": 60, "s": 1}
TICKS_S = {"1 s": 1, "1 min": 60, "1 hour": 3600, "1 day": 86_400, "1 year": 31_557_600}

Grid = dict[str, dict[str, Point]]
"""By case, and then by radio."""


def duration(point: Point) -> str:
    if (time_s := point["handshake_s"]["mean"]) is None:
        return common.failures(point)
    unit = next(name for name, length_s in UNITS_S.items() if time_s >= 2 * length_s or name == "s")
    return f"{number(time_s / UNITS_S[unit])} {unit} {common.failures(point)}".strip()


def draw(grid: Grid, path: Path, note: str) -> None:
    with common.figure(path, note, (9, 4.6)) as figure:
        panels = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
        for axes, measure in zip(panels, ("handshake_s", "energy_j"), strict=True):
            series = {
                name: [(row[radio][measure]["mean"], "") for row in grid.values()]
                for radio, name in NAMES.items()
            }
            common.draw_dots(axes, list(grid), series)
        panels[0].set_xticks(list(TICKS_S.values()), list(TICKS_S))
        panels[0].minorticks_off()
        panels[0].set_xlabel("Mean handshake time")
        panels[1].set_xlabel("Mean energy (J)")
        common.legend(figure, panels[0])


def main() -> int:
    flags = common.parser("across_radios", __doc__).parse_args()
    common.say(__doc__)
    usual = {"sizes": flags.sizes, "runs": 1 if flags.quick else 10}
    if flags.quick:
        usual["cases"] = {"EDHOC": {"handshake.protocol": "edhoc"}}
    weak = {"sweep": {"cell.model": ["lorawan-eu868"]}, "devices.coupling_loss_db": 144}
    grid: Grid = {}
    for changes in ({}, weak):
        scenario = nbsim.load_scenario("across-radios", usual | changes)
        points = nbsim.run(scenario, jobs=flags.jobs).points
        for point in points:
            case, radio = point["parameters"].values()
            grid.setdefault(case, {})[WEAK_LORA if changes else radio] = point
    for region, title, shown in (
        ("time", "Mean handshake time", duration),
        ("energy", "Mean energy in joules", lambda point: common.measured(point, "energy_j")),
    ):
        rows = [
            (case, f"{sum(row['standard']['flights_bytes']):,}", *(shown(row[r]) for r in NAMES))
            for case, row in grid.items()
        ]
        common.print_table(title, ("", "bytes", *NAMES.values()), rows, region=region)
    note = f"One device; {usual['runs']} runs. {common.sizes_note(points)}"
    common.say(note)
    draw(grid, flags.out / "across-radios.png", note)
    return 0


if __name__ == "__main__":
    common.exit_with(main)
