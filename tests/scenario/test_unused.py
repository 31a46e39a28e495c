import pytest

import nbsim
from nbsim.scenario.scenario import shipped_scenarios
from nbsim.scenario.unused import unused_notices


@pytest.mark.parametrize(
    ("key", "need"),
    [
        ("traffic.outage_s: 60", "traffic.outage_at_s: 0"),
        ("traffic.reconnect_spread_s: 5", "traffic.outage_at_s: 10"),
        ("traffic.duration_s: 100", "application.interval_s: 10"),
        ("devices.battery_wh: 5", "application.interval_s: 10"),
        ("devices.retry_backoff_s: 5", "devices.retries: 1"),
        ("application.qos: 2", "application.protocol: mqtt"),
    ],
)
def test_a_key_is_named_if_no_point_has_what_it_needs(load, key, need):
    (notice,) = unused_notices(load(key).points())
    assert notice.startswith(f"{key.split(':')[0]} has no effect without {need.split(':')[0]}")
    for text in (f"{key}\n{need}", f"{key}\ncases: {{with: {{{need}}}, without: {{}}}}"):
        assert not list(unused_notices(load(text).points()))


def test_a_run_says_so():
    said = []
    nbsim.run({"sizes": "recorded", "link": {}, "traffic.outage_s": 5}, notify=said.append)
    assert said == ["traffic.outage_s has no effect without traffic.outage_at_s."]


def test_no_shipped_scenario_has_such_a_key():
    for name in shipped_scenarios():
        assert not list(unused_notices(nbsim.load_scenario(name).points())), name
