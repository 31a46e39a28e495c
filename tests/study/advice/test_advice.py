import math
from pathlib import Path

import pytest

import nbsim
from nbsim.study.advice.prepare import prepare_advice

WIRE = {"sizes": "recorded", "runs": 2, "link": {"rate_kbps": 100, "delay_ms": 50}}
DATA = Path(__file__).parents[2] / "handshake"
CASES = {
    "dsa": {"handshake.signature": "ML-DSA-44"},
    "falcon": {"handshake.signature": "Falcon-512"},
    "classical": {"handshake.key_exchange": "X25519", "handshake.signature": "ECDSA-P256"},
}
FULL_AND_RESUMED = {"full": {}, "resumed": {"handshake.mode": "resume"}}


def advised(scenario, **options):
    return nbsim.advise(scenario, jobs=1, **options).points


def names(points):
    return [point["parameters"]["case"] for point in points]


def candidates(scenario):
    manifest = prepare_advice(nbsim.load_scenario(WIRE | scenario), "time", print).manifest
    return [point.parameters for point in manifest.points[: manifest.advice.candidates]]


def typed(**sizes_bytes):
    return {
        name: {"handshake.flights_bytes": [200, size, 80]} for name, size in sizes_bytes.items()
    }


@pytest.mark.parametrize(
    ("objective", "order"),
    [
        ("time", ["classical", "falcon", "dsa"]),
        ("bytes", ["classical", "falcon", "dsa"]),
        # Falcon is the quickest to verify, and by far the slowest to sign.
        ("client-cpu", ["falcon", "classical", "dsa"]),
        ("memory", ["classical", "falcon", "dsa"]),
        ("Server_CPU", ["classical", "dsa", "falcon"]),
    ],
)
def test_the_objective_decides_the_order(objective, order):
    points = advised(WIRE | {"cases": CASES}, objective=objective)
    assert names(points) == order
    assert [point["rank"] for point in points] == [1, 2, 3]


def test_passing_comes_before_unknown_and_unknown_before_failing():
    cases = CASES | typed(given=10)
    points = advised(WIRE | {"cases": cases, "limits": {"quantum_safe": "all"}})
    assert names(points) == ["falcon", "dsa", "given", "classical"]
    assert [point["passes"] for point in points] == [True, True, None, False]


def test_its_points_are_those_of_a_run():
    scenario = WIRE | {"cases": CASES, "link": {"loss": 0.1}, "limits": {"deadline_s": 1}}
    ran = nbsim.run(scenario, jobs=1).points
    assert all(ran[point["point"]].items() <= point.items() for point in advised(scenario))


def test_a_longer_battery_life_is_better():
    scenario = {
        "sizes": "recorded",
        "runs": 1,
        "devices": {"battery_wh": 10},
        "application": {"interval_s": 3600},
        "sweep": {"application.policy": ["handshake", "resume"]},
    }
    for objective in ("battery", "energy", "bytes"):
        best, _ = advised(scenario, objective=objective)
        assert best["parameters"] == {"application.policy": "resume"}
    assert best["objective"]["mean"] == best["monthly_bytes"]["mean"]


def test_the_lucky_few_do_not_win():
    cases = {"impatient": {"devices.timeout_s": 1}, "patient": {}}
    scenario = WIRE | {"link": {"loss": 0.1}, "devices": {"count": 10}, "cases": cases}
    patient, impatient = advised(scenario)
    assert names([patient]) == ["patient"]
    assert impatient["handshake_s"]["mean"] < patient["handshake_s"]["mean"]
    assert impatient["timeout_s"] is None


def test_given_flights_do_not_win_by_their_unknown_computing():
    points = advised(WIRE | {"cases": typed(given=10) | CASES}, objective="cpu")
    assert (names(points)[-1], points[-1]["objective"]["mean"]) == ("given", None)


def test_a_resumption_is_charged_with_its_full_handshake():
    resumed, full = advised(WIRE | {"cases": FULL_AND_RESUMED})
    assert resumed["first_handshake"] == full["point"]
    mixed_s = 0.9 * resumed["handshake_s"]["mean"] + 0.1 * full["handshake_s"]["mean"]
    assert resumed["objective"]["mean"] == pytest.approx(mixed_s)
    assert resumed["timeout_s"] == full["timeout_s"]


def test_a_resumption_saves_no_memory():
    scenario = WIRE | {"handshake": {"signature": "ML-DSA-44"}, "cases": FULL_AND_RESUMED}
    first, second = advised(scenario, objective="memory")
    assert first["computing"]["ram_bytes"] < second["computing"]["ram_bytes"]
    assert first["objective"] == second["objective"]


def test_a_resumption_passes_only_if_its_full_handshake_does():
    cases = {"resumed": {"handshake.mode": "resume", "handshake.early_data_bytes": 10}}
    scenario = WIRE | {"cases": cases, "limits": {"record_buffer_bytes": 2303}}
    assert nbsim.run(scenario, jobs=1).points[0]["passes"] is True
    (point,) = advised(scenario)
    assert point["passes"] is False
    assert point["reasons"][0].startswith("In the full handshake that comes first: A record of")


def test_a_data_plan_that_only_endless_resumption_meets_is_unknown():
    scenario = WIRE | {"cases": FULL_AND_RESUMED, "application": {"interval_s": 3600}}
    plan_bytes = sum(point["monthly_bytes"]["mean"] for point in advised(scenario)) // 2
    resumed, full = advised(scenario | {"limits": {"monthly_bytes": plan_bytes}})
    assert (resumed["passes"], full["passes"]) == (None, False)


def test_ties_are_told_from_real_gaps_and_from_too_few_runs():
    scenario = {"sizes": "recorded", "cases": typed(a=900, b=901, far=6000), "runs": 5}
    assert [point["tied_with_best"] for point in advised(scenario)] == [None, True, False]
    assert [point["tied_with_best"] for point in advised(scenario | {"runs": 1})] == [None] * 3


def test_it_uses_more_runs_unless_the_scenario_sets_them():
    scenario = {"sizes": "recorded", "link": {}, "cases": typed(a=900)}
    assert advised(scenario)[0]["runs"] == 10
    assert advised(scenario | {"devices": {"count": 30}})[0]["runs"] == 3


def test_the_timeout_clears_the_99th_percentile():
    lossy = {"link": {"loss": 0.1}, "devices": {"count": 100}, "cases": typed(a=900)}
    advice = nbsim.advise(WIRE | lossy, jobs=1)
    times_s = sorted(row["handshake_s"] for row in advice.results.rows())
    assert advice.points[0]["timeout_s"] == math.ceil(1.2 * times_s[197])


def test_a_fleet_is_as_good_as_its_worst_cell(tmp_path):
    fleet = tmp_path / "fleet.csv"
    fleet.write_text("cell,coupling_loss_db\nnear,120\nfar,153\n", encoding="utf-8")
    scenario = {"sizes": "recorded", "runs": 1, "devices": {"fleet": fleet}}
    points = advised(scenario | {"cases": typed(large=3000, small=300)})
    assert [point["parameters"] for point in points] == [
        {"case": "small", "devices.cell": "far"},
        {"case": "large", "devices.cell": "far"},
    ]


def test_candidates_cover_every_choice():
    found = candidates({})
    assert len({each["case"] for each in found}) == len(found)
    for key, value in {
        "handshake.key_exchange": "X25519MLKEM768",
        "handshake.signature": ["ML-DSA-44", "Falcon-512", "Falcon-512"],
        "handshake.cached_certificates": "intermediates",
        "handshake.mode": "resume",
        "handshake.protocol": "dtls1.3",
    }.items():
        assert 0 < [each.get(key) for each in found].count(value) < len(found)


def test_candidates_keep_a_real_chain_and_tcp_under_mqtt():
    application = {"protocol": "mqtt", "interval_s": 600}
    handshake = {"chain": DATA / "data/chains/p256-leafonly.pem"}
    found = candidates({"handshake": handshake, "application": application})
    assert {each["handshake.protocol"] for each in found} == {"tls1.3"}
    # There is no intermediate to cache, and no NAT timeout with which to price staying connected.
    assert [each["case"] for each in found[:3]] == [
        "X25519, TLS",
        "X25519, TLS, resumes",
        "X25519MLKEM768, TLS",
    ]


def test_a_capture_stands_beside_derived_candidates():
    capture = DATA / "capture/files/tls13-default-p256.pcapng"
    fixed = {"key_exchange": "X25519", "signature": "ECDSA-P256", "protocol": "tls1.3"}
    points = advised(WIRE | {"handshake": fixed | {"capture": capture, "mode": "full"}})
    assert {point["parameters"]["case"]: point["sizes_source"] for point in points} == {
        "as written": "measured",
        "derived": "recorded",
        "cached CA": "recorded",
    }


def test_a_candidate_is_not_named_after_a_key_with_no_say():
    assert candidates({"handshake": {"mode": "psk"}})[0]["case"] == "X25519, TLS"
    assert candidates({"handshake": {"protocol": "none"}}) == [{"case": "as written"}]


def test_smaller_records_are_offered_where_the_buffer_overflows():
    handshake = {"key_exchange": "ML-KEM-512", "signature": "ML-DSA-44", "protocol": "tls1.3"}
    scenario = WIRE | {"handshake": handshake, "limits": {"record_buffer_bytes": 2303}}
    for point in advised(scenario):
        assert point["passes"] is (point["parameters"].get("handshake.max_record_bytes") == 2048)


def test_background_groups_keep_their_handshake():
    fixed = {"key_exchange": "X25519", "signature": "ECDSA-P256", "protocol": "tls1.3"}
    crowd = {"name": "crowd", "background": True, "handshake": {"flights_bytes": [9, 9]}}
    points = advised(WIRE | {"devices": [{"name": "ours", "handshake": fixed}, crowd]})
    assert [point["groups"]["crowd"]["flights_bytes"] for point in points] == [[9, 9]] * 4


@pytest.mark.parametrize(
    ("objective", "message"),
    [("tim", "Did you mean time"), ("battery", "devices.battery_wh and application.interval_s")],
)
def test_an_objective_that_cannot_be_had_is_refused(objective, message):
    with pytest.raises(nbsim.InputError, match=message):
        nbsim.advise(WIRE, objective=objective)


def test_equal_figures_tie_however_they_were_added_up():
    handshake = {"key_exchange": "X25519", "signature": "ECDSA-P256"}
    scenario = {"sizes": "recorded", "runs": 2, "link": {}, "handshake": handshake}
    scenario |= {"sweep": {"devices.count": [5, 10, 20]}}
    _, *others = nbsim.advise(scenario, objective="server-cpu", jobs=1).points
    assert [point["tied_with_best"] for point in others] == [True, True]


ALGORITHMS = {"key_exchange": "ML-KEM-512", "signature": "ML-DSA-44", "cached_certificates": "none"}


@pytest.mark.parametrize(
    ("application", "kept"),
    [
        ({"protocol": "coap"}, ["DTLS, stays connected, Connection ID", "EDHOC, stays connected"]),
        ({"protocol": "udp"}, ["DTLS, stays connected, Connection ID"]),
        ({"protocol": "mqtt"}, []),
        (
            {"protocol": "coap", "reachable": True, "nat_timeout_s": 60},
            ["DTLS, stays connected", "EDHOC, stays connected"],
        ),
    ],
)
def test_a_session_is_kept_with_pings_or_with_an_id(application, kept):
    found = candidates({"handshake": ALGORITHMS, "application": application | {"interval_s": 3600}})
    assert [each["case"] for each in found if "stays" in each["case"]] == kept
    ids = [each["handshake.connection_id_bytes"] for each in found if "ID" in each["case"]]
    assert ids == [6] * sum("ID" in name for name in kept)


@pytest.mark.parametrize("model", ["sigfox-rc1", "lorawan-eu868", "ntn-geo"])
def test_candidates_keep_the_timers_that_suit_a_slow_radio(model):
    scenario = {
        "sizes": "recorded",
        "runs": 1,
        "cell": {"model": model},
        "handshake": {"key_exchange": "X25519", "signature": "ECDSA-P256"},
        "application": {"protocol": "coap", "request_bytes": 8, "response_bytes": 0},
    }
    points = nbsim.advise(scenario, jobs=1, notify=print).points
    assert not any("handshake.timer.first_s" in point["parameters"] for point in points)
    assert all(point["finished"] == point["started"] for point in points)
