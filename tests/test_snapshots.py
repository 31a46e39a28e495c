"""What each scenario gives, as a table in `snapshots/`, so that no number changes unnoticed.

After a change to the model that is meant, write the tables again, and read their diff:

    python -m tests.test_snapshots [NAME...]
"""

import difflib
import math
import sys
from collections import Counter
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import pytest

import nbsim
from nbsim.scenario.scenario import shipped_scenarios

SNAPSHOTS = Path(__file__).with_name("snapshots")
USERS = Path(__file__).parent / "study" / "format-1-varied"
SCENARIOS = {name: name for name in shipped_scenarios()} | {
    f"user-{name}": USERS / f"{name}.yaml"
    for name in ("capture", "dtls", "fleet", "link", "models", "resumption", "scheduler")
}
SMALLER = {
    "across-radios": {"sweep": {"cell.model": ["lte-m", "ntn-leo", "ntn-geo"]}},
    "outage": {"devices.count": 40},
    "sector-day": {"devices.count": 200, "devices.start_spread_s": 330},
    "study": {"sweep": {"devices.count": [5, 15]}},
}
SUMMED = {
    "handshake_s": ".3f",
    "exchange_s": ".3f",
    "connected_s": ".3f",
    "uplink_wire_bytes": ".0f",
    "downlink_wire_bytes": ".0f",
    "blocks": ".0f",
    "energy_j": ".4f",
}


def snapshot(name):
    overrides = {"runs": 1, "sizes": "recorded", **SMALLER.get(name, {})}
    scenario = nbsim.load_scenario(SCENARIOS[name], overrides)
    results = nbsim.run(scenario, jobs=1, notify=lambda notice: None)
    table = [["point", "started", *SUMMED, "failures"]]
    for point, rows in groupby(results.rows(), itemgetter("point")):
        table.append(line(scenario.points()[point].parameters, list(rows)))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [
        "  ".join([label.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), failures])
        for label, *figures, failures in table
    ]
    return "\n".join(["# One run. Each figure is the sum over a point's connections.", *lines, ""])


def line(parameters, rows):
    label = ", ".join(map(str, parameters.values())) or "-"
    sums = [format(math.fsum(row[key] or 0 for row in rows), form) for key, form in SUMMED.items()]
    causes = Counter(row["failure"] for row in rows if row["failure"])
    failures = ", ".join(f"{count} {cause}" for cause, count in sorted(causes.items()))
    return [label, str(len(rows)), *sums, failures or "-"]


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_gives_what_it_gave(name):
    then = (SNAPSHOTS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    now = snapshot(name).splitlines()
    if now != then:
        changes = list(difflib.unified_diff(then, now, n=0, lineterm=""))[2:]
        remedy = f"If this is meant: python -m tests.test_snapshots {name}"
        pytest.fail("\n".join([f" {now[1]}", *changes, remedy]), pytrace=False)


if __name__ == "__main__":
    for name in sys.argv[1:] or SCENARIOS:
        (SNAPSHOTS / f"{name}.txt").write_text(snapshot(name), encoding="utf-8")
