"""What the recipes and the water meter tutorial say in words, of the scenarios in configs/."""

import pytest

import nbsim


def loaded(name, overrides=None):
    return nbsim.load_scenario(name, {"sizes": "recorded"} | (overrides or {}))


def points(name, overrides=None):
    """By the values of their parameters."""
    found = nbsim.run(loaded(name, overrides), jobs=1).points
    return {", ".join(map(str, point["parameters"].values())): point for point in found}


def mean(point, measure):
    return point[measure]["mean"]


def test_a_slow_check_of_certificates_alone_misses_the_servers_deadline():
    found = points("server-deadline")
    assert [name for name in found if not found[name]["passes"]] == ["Ed25519, 12"]
    assert 6 < found["Ed25519, 12"]["computing"]["client_cpu_s"] < 8


def test_link_time_alone_misses_the_clients_deadline():
    wifi, cell, uncomputed = points("client-deadline").values()
    assert [each["passes"] for each in (wifi, cell, uncomputed)] == [True, False, False]
    assert mean(uncomputed, "handshake_s") == pytest.approx(mean(cell, "handshake_s"), rel=0.05)


def test_a_longer_timer_cures_needless_resends():
    found = points("resend-timer", {"runs": 2})
    resent = {name: mean(point, "uplink_resent_bytes") for name, point in found.items()}
    assert resent["DTLS 1 s"] / 2 > resent["DTLS 12 s"] > resent["DTLS 60 s"] == 0
    assert resent["CoAP 10 s"] > 0


def test_deep_coverage_makes_a_long_tail():
    (point,) = points("access-delay").values()
    for measure in ("handshake_s", "access_s"):
        assert point[measure]["p99"] > 5 * point[measure]["p50"]
    assert point["failures"]["random_access"] > 0


def test_smaller_records_fit_and_cost_little():
    whole, small, _ = points("record-size").values()
    assert (whole["passes"], small["passes"]) == (False, True)
    assert 1 < sum(small["flights_bytes"]) / sum(whole["flights_bytes"]) < 1.01


def test_a_cached_intermediate_saves_falcon_and_not_ml_dsa():
    failing = [name for name, point in points("flight-buffer").items() if not point["passes"]]
    assert failing == ["whole chain, Falcon-512", "whole chain, ML-DSA-44", "cached CA, ML-DSA-44"]


def test_a_small_hello_fits_one_segment_and_costs_a_round_trip():
    large, retried = (point["flights"] for point in nbsim.sizes(loaded("segment-size")))
    assert [flight["packets"] for flight in (large[0], retried[0], retried[2])] == [2, 1, 2]
    assert len(retried) == len(large) + 2
    large, retried = points("segment-size").values()
    assert mean(retried, "handshake_s") > mean(large, "handshake_s")


def test_the_best_policy_depends_on_the_interval():
    found = points("ticket-life")
    for measure in ("monthly_bytes", "monthly_energy_j"):
        costs = {name: mean(point, measure) for name, point in found.items()}
        assert costs["stay, 600"] < costs["resume, 600"] < costs["shake, 600"]
        assert costs["resume, 3600"] < min(costs["stay, 3600"], costs["shake, 3600"])
        assert costs["resume, 86400"] == costs["shake, 86400"] < costs["stay, 86400"] / 10


def test_the_bill_adds_up_and_dwarfs_the_upload():
    classical, post_quantum = points("data-plan").values()
    reports = 365.25 / 12
    for point, least_bytes in ((classical, 3 * 1001), (post_quantum, 18 * 1024)):
        layers = ("payload", "protocol", "header", "ack", "resent")
        parts = [mean(point, f"monthly_{layer}_bytes") for layer in layers]
        assert parts[0] == pytest.approx(1001 * reports)
        assert sum(parts) == pytest.approx(mean(point, "monthly_bytes"))
        assert sum(parts) > least_bytes * reports
    assert (classical["passes"], post_quantum["passes"]) == (True, False)


def test_the_connected_tail_costs_more_than_the_message():
    early, late = points("connected-tail").values()
    assert mean(late, "energy_monitoring_j") > mean(early, "energy_j")
    parts = [key for key in late if key.startswith("energy_") and key != "energy_j"]
    assert sum(mean(late, part) for part in parts) == pytest.approx(mean(late, "energy_j"))


def test_dropped_algorithms_still_run_and_say_where_their_sizes_are_from():
    found = points("old-names").values()
    assert [(point["finished"], point["sizes_source"]) for point in found] == [(1, "recorded")] * 3


def test_overload_is_a_result_that_replays():
    (point,) = points("overload").values()
    assert 0 < point["finished"] < point["started"] == 625
    assert sum(point["failures"].values()) == 625 - point["finished"]
    assert [point] == [*points("overload").values()]


def test_the_water_meter_gets_the_smallest_quantum_safe_share():
    ranked = nbsim.advise(loaded("water-meter", {}), objective="battery", jobs=1).points
    best, longest = ranked[0], max(ranked, key=lambda point: mean(point, "battery_years"))
    assert (best["passes"], best["sizes_source"]) == (True, "measured")
    assert best["parameters"]["handshake.key_exchange"] == "ML-KEM-512"
    assert longest["parameters"]["handshake.key_exchange"] == "X25519"
    assert [miss["limit"] for miss in longest["unmet_limits"]] == ["quantum_safe"]
