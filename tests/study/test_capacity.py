import numpy as np
import pytest

import nbsim
from nbsim.report.words import number
from nbsim.study import workers
from nbsim.study.search import Probe, most_that_meet, shortest_that_meets
from tests.study.scenarios import saved

BURST = {
    "sizes": "recorded",
    "runs": 2,
    "handshake": {"flights_bytes": [100, 500]},
    "limits": {"deadline_s": 2},
}


def sought(overrides=None, **options):
    scenario = nbsim.load_scenario(BURST, overrides)
    return nbsim.capacity(scenario, jobs=1, notify=lambda notice: None, **options).points


def passes(overrides):
    return nbsim.run(nbsim.load_scenario(BURST, overrides), jobs=1).points[0]["passes"]


def probing(missed):
    """Ten runs at each level, in the first of which `missed(level)` devices are late."""

    def probe(level):
        started = np.full(10, float(level or 1))
        late = np.diff(np.minimum(started.cumsum(), missed(level)), prepend=0)
        return Probe.of_runs(level, started - late, started, 0.95)

    return probe


def test_a_run_passes_at_the_answer_and_fails_with_one_more():
    (point,) = sought()
    most = point["max_devices"]
    assert most > 1
    assert (point["passes"], point["started"], point["search_limit_reached"]) == (
        True,
        2 * most,
        False,
    )
    assert [passes({"devices.count": count}) for count in (most, most + 1)] == [True, False]


def test_it_is_zero_if_one_device_cannot():
    (point,) = sought({"limits.deadline_s": 0.05})
    assert (point["max_devices"], point["passes"], point["started"]) == (0, False, 2)


def test_it_says_when_the_search_ends_at_its_limit():
    (point,) = sought({"limits.deadline_s": 1000}, most_devices=5)
    assert (point["max_devices"], point["search_limit_reached"]) == (5, True)


def test_each_case_gets_an_answer_and_a_swept_count_goes():
    cases = {"light": {}, "heavy": {"handshake.flights_bytes": [100, 1500]}}
    light, heavy = sought({"cases": cases, "sweep.devices.count": [1, 50]})
    assert (light["parameters"], heavy["parameters"]) == ({"case": "light"}, {"case": "heavy"})
    assert light["max_devices"] > heavy["max_devices"] > 0


def test_groups_grow_in_proportion_and_the_background_stays():
    groups = [
        {"name": "a", "count": 30},
        {"name": "b", "count": 10},
        {"name": "crowd", "count": 2, "background": True},
    ]
    overrides = {"devices": groups, "limits.deadline_s": 1000, "runs": 1}

    def counts(**options):
        (point,) = sought(overrides, most_devices=8, **options)
        return [group["started"] for group in point["groups"].values()]

    assert counts() == [6, 2, 2]
    assert counts(group="crowd") == [30, 10, 8]


def test_the_shortest_spread_passes_and_a_second_less_fails():
    crowd = {"devices.count": 15}
    (point,) = sought(crowd, find="spread")
    spread_s = point["min_start_spread_s"]
    verdicts = [passes(crowd | {"devices.start_spread_s": s}) for s in (spread_s, spread_s - 1)]
    assert verdicts == [True, False]


@pytest.mark.parametrize(("deadline_s", "spread_s"), [(1000, 0), (0.05, None)])
def test_a_spread_may_be_needless_or_useless(deadline_s, spread_s):
    (point,) = sought({"limits.deadline_s": deadline_s}, find="spread")
    assert (point["min_start_spread_s"], point["passes"]) == (spread_s, spread_s == 0)


@pytest.mark.parametrize(
    ("overrides", "options", "message"),
    [
        ({"limits": None}, {}, "limits.deadline_s: capacity is what meets a deadline"),
        ({"devices": [{"name": "meters"}]}, {"group": "meter"}, "Did you mean meters"),
        ({}, {"find": "device"}, "Did you mean devices"),
        ({}, {"most_devices": 0}, "must be from 1"),
    ],
)
def test_a_question_without_an_answer_is_bad_input(overrides, options, message):
    with pytest.raises(nbsim.InputError, match=message):
        sought(overrides, **options)


def test_a_fleet_has_a_spread_for_each_cell_and_no_count_to_find(tmp_path):
    fleet = tmp_path / "fleet.csv"
    fleet.write_text("cell,coupling_loss_db\nnear,120\nfar,163\n", encoding="utf-8")
    points = sought({"devices.fleet": fleet}, find="spread")
    answers = {point["parameters"]["devices.cell"]: point["min_start_spread_s"] for point in points}
    assert answers == {"near": 0, "far": None}
    with pytest.raises(nbsim.InputError, match="size is that of its file"):
        sought({"devices.fleet": fleet})


def test_a_spread_at_which_nobody_is_counted_is_no_answer():
    overrides = {"devices.start_spread_s": 99, "traffic.warm_up_s": 50, "limits.deadline_s": 1000}
    (point,) = sought(overrides, find="spread")
    assert point["min_start_spread_s"] > 50
    assert point["passes"] is True


def test_one_unlucky_device_does_not_end_the_search():
    search = most_that_meet(probing(lambda count: 1 if count <= 37 else 10 * count), 1, 1000)
    assert not search.probes[0].meets
    assert search.level == 37
    assert (search.nearest_sure(meets=True), search.nearest_sure(meets=False)) == (37, 38)


def test_a_large_answer_is_found_to_one_per_cent_in_few_steps():
    search = shortest_that_meets(probing(lambda s: 0 if s >= 5000 else 10**9), 30, 10**6)
    assert 5000 <= search.level <= 5050
    assert len(search.probes) < 20


def test_the_report_shows_failures_and_pairs_no_unlike_loads(tmp_path):
    cases = {"near": {}, "gives up": {"devices.timeout_s": 0.1}}
    scenario = BURST | {"cases": cases, "limits": {"deadline_s": 2, "battery_years": 1}}
    nbsim.capacity(scenario, most_devices=2, jobs=1, out=tmp_path)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "At that load, 2 of 6 handshakes failed" in page
    assert "Paired differences" not in page
    assert "It may be worse" not in page  # what is unknown is the battery, not the deadline


def test_a_deadline_from_the_accept_is_shown_beside_that_time(cli, tmp_path):
    flags = [saved(tmp_path, BURST), "--set=limits.deadline_from=connect", "--most-devices=2"]
    printed = cli("capacity", *flags, "--jobs=1", "--out=out").stdout
    (point,) = nbsim.read_results("out").points
    assert number(point["accept_s"]["p95"]) in printed.split()
    assert "2 s from the server's accept" in " ".join(printed.split())


OUTAGE = {
    "sizes": "recorded",
    "handshake": {"flights_bytes": [300, 2500, 80]},
    "devices": {"count": 12, "start_spread_s": 100},
    "traffic": {"outage_at_s": 200, "outage_s": 60, "warm_up_s": 260},
    "limits": {"deadline_s": 4},
}


def test_the_reconnect_spread_is_the_shortest_that_a_run_passes_with():
    (point,) = nbsim.capacity(OUTAGE, find="reconnect", jobs=1).points
    spread_s = point["min_reconnect_spread_s"]
    assert (point["started"], point["passes"]) == (12, True)
    shorter = nbsim.load_scenario(OUTAGE, {"traffic.reconnect_spread_s": spread_s - 1})
    assert nbsim.run(shorter, jobs=1).points[0]["passes"] is False


@pytest.mark.parametrize(
    ("scenario", "find", "message"),
    [(OUTAGE, "spread", "use --find reconnect"), (OUTAGE | {"traffic": {}}, "reconnect", "outage")],
)
def test_the_spread_that_is_sought_must_suit_the_scenario(scenario, find, message):
    with pytest.raises(nbsim.InputError, match=message):
        nbsim.capacity(scenario, find=find)


def test_chance_is_not_blamed_for_a_gap_that_the_search_skipped():
    def probe(level):
        return Probe(level, 1, level <= 63, not 60 <= level <= 66, level > 66)

    search = most_that_meet(probe, 1, 1000)
    assert (search.level, search.nearest_sure(False)) == (63, 69)


def test_an_interrupted_search_goes_on(tmp_path, monkeypatch):
    scenario, simulated, real = BURST | {"report": {"figures": []}}, [], workers.simulate

    def counting(plan, run):
        if len(simulated) == stop_at:
            raise KeyboardInterrupt
        simulated.append(run)
        return real(plan, run)

    monkeypatch.setattr(workers, "simulate", counting)
    stop_at = None
    whole, needed = nbsim.capacity(scenario, jobs=1).points, len(simulated)
    stop_at = needed + 7
    with pytest.raises(KeyboardInterrupt):
        nbsim.capacity(scenario, jobs=1, out=tmp_path)
    stop_at = None
    assert nbsim.capacity(scenario, jobs=1, out=tmp_path).points == whole
    assert len(simulated) == 2 * needed
    other = scenario | {"limits": {"deadline_s": 1.5}}
    again = nbsim.capacity(other, jobs=1, out=tmp_path, overwrite=True)
    assert again.points == nbsim.capacity(other, jobs=1).points != whole
