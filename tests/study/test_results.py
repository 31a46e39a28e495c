import json
import subprocess
import sys
from collections import Counter
from statistics import fmean, stdev

import pytest

import nbsim
from tests.study.scenarios import SMALL

FLIGHTS = {"handshake": {"flights_bytes": [100, 400]}, "sizes": "recorded"}
MIXED = FLIGHTS | {
    "runs": 2,
    "devices": [
        {"name": "near", "count": 2, "handshake": {"flights_bytes": [100, 900]}},
        {"name": "buried", "count": 1, "coupling_loss_db": 200},
    ],
}


@pytest.fixture(scope="module")
def results():
    return nbsim.run(SMALL, jobs=1)


def test_each_summary_is_that_of_its_rows(results):
    for index, point in enumerate(results.points):
        rows = [row for row in results.rows() if row["point"] == index]
        times_s = [row["handshake_s"] for row in rows]
        kilobits = sum(point["flights_bytes"]) * 8 / 1000
        assert point["parameters"].items() <= rows[0].items()
        assert point["started"] == point["finished"] == 3 * point["parameters"]["devices.count"]
        assert point["handshake_s"]["mean"] == pytest.approx(fmean(times_s))
        assert point["handshake_s"]["max"] == max(times_s)
        assert point["throughput_kbps"]["mean"] == pytest.approx(
            fmean(kilobits / s for s in times_s)
        )


def test_rows_are_flat_and_all_have_the_same_columns():
    results = nbsim.run(MIXED | {"sweep": {"devices.buried.coupling_loss_db": [140, 200]}}, jobs=1)
    for rows in (list(results.rows()), list(results.summary_rows())):
        assert len({tuple(row) for row in rows}) == 1
        assert not any(isinstance(value, dict) for row in rows for value in row.values())


def test_failures_are_counted_by_cause_and_by_group():
    results = nbsim.run(MIXED, jobs=1)
    (point,) = results.points
    near, buried = point["groups"]["near"], point["groups"]["buried"]
    assert (point["started"], point["finished"]) == (6, 4)
    assert point["failures"] == buried["failures"]
    assert point["failures"] == Counter(row["failure"] for row in results.rows() if row["failure"])
    assert set(buried["handshake_s"].values()) == {None}
    assert near["handshake_s"] == point["handshake_s"]
    assert (point["flights_bytes"], near["flights_bytes"]) == (None, [100, 900])
    json.dumps(point, allow_nan=False)


def test_a_difference_is_taken_run_by_run(results):
    heavy, light = ({"case": case, "devices.count": 1} for case in ("heavy", "light"))
    times_s = [row["handshake_s"] for row in results.rows() if row["devices.count"] == 1]
    gaps_s = [slow - fast for fast, slow in zip(times_s[:3], times_s[3:], strict=True)]
    found = results.difference(heavy, light)
    assert found == results.difference(2, 0)
    assert (found["runs"], found["unpaired_runs"]) == (3, 0)
    assert found["mean"] == pytest.approx(fmean(gaps_s))
    margin_s = 4.3027 * stdev(gaps_s) / 3**0.5
    assert found["ci95_high"] - found["mean"] == pytest.approx(margin_s, rel=1e-4)


def test_runs_without_a_finisher_are_unpaired():
    sweep = {"devices.coupling_loss_db": [140, 200]}
    found = nbsim.run(FLIGHTS | {"runs": 2, "sweep": sweep}, jobs=1).difference(1, 0)
    assert (found["mean"], found["runs"], found["unpaired_runs"]) == (None, 0, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (({"case": "heavy"}, 0), "2 points match"),
        ((9, 0), "0 points"),
        ((1, 0, "ready"), "ready_s"),
    ],
)
def test_a_difference_needs_two_points_and_a_measure(results, arguments, message):
    with pytest.raises(nbsim.InputError, match=message):
        results.difference(*arguments)


@pytest.mark.parametrize(
    ("limits", "passes", "reason"),
    [
        ({}, True, None),
        ({"deadline_s": 1000, "deadline_share": 0.66}, True, None),
        ({"deadline_s": 1000, "deadline_share": 0.67}, False, "4 of 6 handshakes"),
        ({"deadline_s": 0.01}, False, "0 of 6 handshakes"),
        ({"flight_buffer_bytes": 900}, True, None),
        ({"flight_buffer_bytes": 899}, False, "900 bytes"),
        ({"record_buffer_bytes": 5000}, None, "cannot be judged"),
    ],
)
def test_limits_pass_fail_or_are_unknown(limits, passes, reason):
    (point,) = nbsim.run(MIXED | {"limits": limits}, jobs=1).points
    assert point["passes"] is passes
    assert [reason in each for each in point["reasons"]] == ([True] if reason else [])


def test_a_script_needs_no_guard_and_writes_nothing(tmp_path, results):
    script = tmp_path / "script.py"
    script.write_text(
        "import json, sys, nbsim\n"
        "assert not {'numpy', 'pydantic'} & set(sys.modules)\n"
        f"print(json.dumps(nbsim.run({SMALL!r}, jobs=2).points))\n"
    )
    ran = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert (ran.stderr, json.loads(ran.stdout)) == ("", results.points)
    assert list(tmp_path.iterdir()) == [script]


def test_every_public_name_exists():
    assert [getattr(nbsim, name).__name__ for name in nbsim.__all__] == nbsim.__all__
