import json

import pytest

import nbsim

FLEET = "cell,rsrp\nNorth,-95\nSouth,-118\nNorth,-100\nSouth,-125\nWest,-95\nWest,-100\n"


@pytest.fixture
def scenario(tmp_path):
    (tmp_path / "fleet.csv").write_text(FLEET)
    keys = {"sizes": "recorded", "runs": 2, "handshake.flights_bytes": [100, 300]}
    return keys | {"devices": {"fleet": tmp_path / "fleet.csv", "start_spread_s": 5}}


def run(scenario, **overrides):
    return nbsim.run(nbsim.load_scenario(scenario, overrides), jobs=1)


def test_each_cell_is_a_point_and_the_worst_is_named(scenario):
    results = run(scenario, limits={"deadline_s": 4})
    assert [
        (p["parameters"]["devices.cell"], p["devices"], p["passes"]) for p in results.points
    ] == [
        ("North", 2, True),
        ("South", 2, False),
        ("West", 2, True),
    ]
    assert results.points[1]["coverage_shares"] == {"CE0": 0, "CE1": 0.5, "CE2": 0.5}
    assert results.fleets == [
        {
            "parameters": {},
            "cells": 3,
            "devices": 6,
            "started": 12,
            "finished": 12,
            "failures": {},
            "passes": False,
            "failing_cells": ["South"],
            "worst_cell": "South",
            "least_battery_years": None,
            "missed_by": {"deadline_s": results.points[1]["missed_by"]["deadline_s"]},
            "worst_p95_s": results.points[1]["handshake_s"]["p95"],
        }
    ]


def test_rsrp_becomes_a_loss_by_the_power_of_each_points_cell(scenario):
    rows = run(
        scenario, sweep={"cell.power_dbm": [43, 40]}, devices={"cell": "North"}, runs=1
    ).rows()
    assert [row["coupling_loss_db"] for row in rows] == [127.2, 132.2, 124.2, 129.2]


def test_a_cell_has_its_own_luck_whichever_others_run(scenario):
    north, _, west = run(scenario).points
    assert north["handshake_s"] != west["handshake_s"]
    assert run(scenario, devices={"cell": "WEST"}).points == [west]


def test_groups_meet_by_cell_and_one_without_cells_is_in_all(scenario, tmp_path):
    (tmp_path / "gas.csv").write_text("cell;coupling loss\nwest;130\nEast;130\n")
    groups = [
        {"name": "water", "fleet": tmp_path / "fleet.csv"},
        {"name": "gas", "fleet": tmp_path / "gas.csv"},
        {"name": "others", "count": 5, "background": True},
    ]
    points = nbsim.load_scenario(scenario | {"devices": groups}).points()
    assert [{group.name: group.devices.count for group in point.groups} for point in points] == [
        {"water": 2, "others": 5},
        {"water": 2, "others": 5},
        {"water": 2, "gas": 1, "others": 5},
        {"gas": 1, "others": 5},
    ]


def test_a_later_signal_key_takes_the_place_of_an_earlier_one(scenario):
    fleet = {"devices.fleet": scenario["devices"]["fleet"]}
    assert len(nbsim.load_scenario("quickstart", fleet).points()) == 4 * 3
    placed = nbsim.load_scenario(scenario, {"devices.placement": {"radius_m": 500}})
    [point] = placed.with_overrides({"devices.placement.indoor_share": 1}).points()
    devices = point.groups[0].devices
    assert (devices.fleet, devices.placement.radius_m, devices.placement.indoor_share) == (
        None,
        500,
        1,
    )


@pytest.mark.parametrize(
    ("devices", "said"),
    [
        ({"count": 3}, "devices.count and devices.fleet: give one or the other"),
        ({"cell": "Nort"}, "Did you mean North?"),
        ({"cell": "North", "fleet": None}, "no fleet has a cell North"),
    ],
)
def test_keys_that_do_not_fit_the_fleet(scenario, devices, said):
    with pytest.raises(nbsim.InputError, match=said):
        nbsim.load_scenario(scenario, {"devices": devices})


def test_the_command_names_the_worst_and_reruns_without_the_file(cli, tmp_path):
    (tmp_path / "fleet.csv").write_text(FLEET.replace("South", "=<i>South"))
    (tmp_path / "s.yaml").write_text(
        "sizes: recorded\nreport.figures: []\ndevices.fleet: fleet.csv"
    )
    ran = cli("run", "s.yaml", "--out", "out", "--jobs", 1)
    assert all(title in ran.stdout for title in ("Coverage levels", "The whole fleet"))
    assert "worst of 3 cells is =&lt;i&gt;South" in (tmp_path / "out/report.html").read_text()
    assert ",'=<i>South," in (tmp_path / "out/summary.csv").read_text()
    (tmp_path / "fleet.csv").unlink()
    again = json.loads(cli("run", "out/manifest.json", "--json", "--jobs", 1).stdout)
    assert again == json.loads((tmp_path / "out/summary.json").read_text())
    assert again["fleets"][0]["worst_cell"] == "=<i>South"


def test_levels_alone_are_enough_and_a_notice_says_what_was_read(scenario, tmp_path):
    (tmp_path / "fleet.csv").write_text("imei,Cell No,CE level,SINR,Devices\n1,A,0,9,3\n2,A,2,-5,1")
    said = []
    [point] = nbsim.run(scenario, jobs=1, notify=said.append).points
    assert point["coverage_shares"] == {"CE0": 0.75, "CE1": 0, "CE2": 0.25}
    assert said == [
        "fleet.csv: 4 devices in 1 cell, from imei, Cell No, CE level, Devices. Not used: SINR."
    ]
