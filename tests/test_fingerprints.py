"""One run of each shipped scenario, so that tuning cannot change a result unnoticed.

After a change to the model that is meant, `python -m tests.test_fingerprints` records them again.
"""

import hashlib
import json
from pathlib import Path

import pytest

import nbsim
from nbsim.scenario.scenario import shipped_scenarios

RECORDED = Path(__file__).with_name("fingerprints.json")
COLUMNS = ("failure", "handshake_s", "connected_s", "blocks", "downlink_wire_bytes")
SMALLER = {
    "outage": {"devices.count": 40},
    "sector-day": {"devices.count": 200, "devices.start_spread_s": 330},
    "study": {"sweep": {"devices.count": [5, 15]}},
}


def fingerprint(name):
    overrides = {"runs": 1, "sizes": "recorded", **SMALLER.get(name, {})}
    results = nbsim.run(nbsim.load_scenario(name, overrides), jobs=1)
    rows = [[row[column] for column in COLUMNS] for row in results.rows()]
    return {
        "connections": len(rows),
        "sha256": hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:16],
    }


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_shipped_scenario_gives_what_it_gave(name):
    assert fingerprint(name) == json.loads(RECORDED.read_text())[name]


if __name__ == "__main__":
    fingerprints = {name: fingerprint(name) for name in shipped_scenarios()}
    RECORDED.write_text(json.dumps(fingerprints, indent=2) + "\n")
