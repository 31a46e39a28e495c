import json

import pytest

GRID = """
cases:
  v1.2: {handshake.tickets: 0}
  other: {handshake: {tickets: 1}}
sweep:
  devices.count: [5, 10]
  runs: [1]
"""


def rows(scenario):
    return [tuple(point.parameters.values()) for point in scenario.points()]


def test_every_case_runs_on_the_product_of_the_axes(load):
    points = load(GRID, "sweep.runs=[1, 2]").points()
    assert points[1].parameters == {"case": "v1.2", "devices.count": 5, "runs": 2}
    assert [(p.groups[0].handshake.tickets, p.groups[0].devices.count, p.runs) for p in points] == [
        (tickets, count, runs) for tickets in (0, 1) for count in (5, 10) for runs in (1, 2)
    ]


@pytest.mark.parametrize(
    ("key", "typed", "echoed"),
    [
        ("devices.count", "[010, '5', 1e2]", [10, 5, 100.0]),
        ("devices.count", "7", [7]),
        ("devices.start_spread_s", "[0, 1e-3]", [0, 0.001]),
        ("devices.coverage", "[ce1, null]", ["ce1", None]),
        ("cell.max_connected", "[12, unlimited]", [12, "unlimited"]),
        ("cell.single_tone_khz", "[15, 3.75]", [15, 3.75]),
        ("application.client_id", "[010, off]", ["010", "off"]),
        ("handshake.single_group", "[off, true]", [False, True]),
        ("handshake.flights_bytes", "[[1, 2], [3]]", [[1, 2], [3]]),
        ("application", "[null, {qos: 0}]", [None, {"qos": 0}]),
        ("devices.a.transport.mss_bytes", "[100]", [100]),
    ],
)
def test_parameters_echo_what_was_typed(load, key, typed, echoed):
    points = load(f"devices.name: a\nsweep:\n  {key}: {typed}").points()
    assert json.dumps([point.parameters[key] for point in points]) == json.dumps(echoed)


def test_axes_may_be_nested(load):
    assert load("sweep: {devices: {count: [3]}}").points()[0].parameters == {"devices.count": 3}


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["devices.count=7"], [("v1.2", 1), ("other", 1)]),
        (["devices={count: 7}"], [("v1.2", 1), ("other", 1)]),
        (["handshake.tickets=3"], [(5, 1), (10, 1)]),
        (["sweep=null"], [("v1.2",), ("other",)]),
        (["sweep={}", "cases={}"], [()]),
        (["sweep={seed: [8, 9]}", "cases=null"], [(8,), (9,)]),
        (["sweep.devices.count=[1,2]", "cases.v1.2=null"], [("other", 1, 1), ("other", 2, 1)]),
        (["sweep.devices.count=null", "cases={new: }"], [("new", 1)]),
        (["sweep=", "cases.new.seed=2"], [("v1.2",), ("other",), ("new",)]),
    ],
)
def test_overrides_reshape_the_grid(load, flags, expected):
    assert rows(load(GRID, *flags)) == expected


@pytest.mark.parametrize(
    ("flags", "counts"),
    [
        (["devices.count=7"], [7, 7]),
        (["devices.count=7", "sweep.devices.count=[1, 2]"], [1, 2, 1, 2]),
        (["devices.count=7", "sweep.devices.count=[1, 2]", "devices.count=8"], [8, 8]),
        (["sweep=null", "cases.v1.2.devices.count=4"], [4, 1]),
    ],
)
def test_the_last_flag_wins(load, flags, counts):
    assert [point.groups[0].devices.count for point in load(GRID, *flags).points()] == counts


def test_an_axis_goes_only_if_the_override_reaches_all_its_groups(load):
    sweep = "sweep: {devices.a.count: [1, 2], devices.harq_processes: 1}"
    text = f"devices: [{{name: a}}, {{name: b}}]\n{sweep}"
    assert rows(load(text, "devices.count=3", "devices.a.harq_processes=1")) == [(1,)]


def test_cases_stay_while_they_differ(load):
    scenario = load("cases: {a: {seed: 1, runs: 2}, b: {seed: 2}}", "seed=5")
    assert [(point.seed, point.runs) for point in scenario.points()] == [(5, 2), (5, 1)]


def test_overriding_leaves_the_original_alone(load):
    scenario = load(GRID)
    assert rows(scenario.with_overrides({"cases": None, "devices.count": 3})) == [(1,)]
    assert scenario.with_overrides({}).points() == load(GRID).points()
