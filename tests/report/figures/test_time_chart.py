import pytest

import nbsim
from nbsim.report.figures.time_chart import draw_over_time
from nbsim.study.results import analysis_of

LIGHT = {"sizes": "recorded", "handshake.flights_bytes": [50, 50]}


def pictures(**keys):
    return draw_over_time(analysis_of(nbsim.run(LIGHT | keys, jobs=1)))


@pytest.mark.parametrize(
    "keys",
    [
        {"devices": {"count": 15}},
        {"devices": {"count": 100}, "report": {"figures": []}},
    ],
)
def test_time_is_not_drawn_for_a_few_devices_or_against_the_users_wish(keys):
    assert pictures(**keys) == []


def test_an_outage_is_drawn_for_the_points_that_queue_longest():
    [picture] = pictures(traffic={"outage_at_s": 0.5}, sweep={"devices.count": [1, 14, 15, 16, 17]})
    svg = picture.svg.decode()
    assert all(text in svg for text in ("Idle queue", "Downlink", "Failed", "17 devices"))
    assert ">1 device<" not in svg
    assert "Shaded: the outage. Of 5 points, the 4 that queue longest." in picture.caption


def test_each_source_of_the_sizes_is_named_once():
    groups = [{"name": "a", "handshake": {"flights_bytes": [50, 50]}}, {"name": "b"}]
    cases = {"both": {"devices": groups}, "one": {}}
    scenario = {"sizes": "recorded", "runs": 1, "traffic": {"outage_at_s": 0.5}, "cases": cases}
    [picture] = draw_over_time(analysis_of(nbsim.run(scenario, jobs=1)))
    assert picture.caption.endswith("Sizes: typed, recorded.")
