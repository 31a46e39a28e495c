import pytest

import nbsim

# A lossless plain link is quick to simulate, and takes the same time in every run.
WIRE = {"sizes": "recorded", "link": {"rate_kbps": 100, "delay_ms": 50}}
CLASSICAL = {"key_exchange": "X25519", "signature": "ECDSA-P256"}
HYBRID = {"key_exchange": "X25519MLKEM768", "signature": "ECDSA-P256"}
LEVEL_3 = {"key_exchange": "ML-KEM-768", "signature": "ML-DSA-65"}
UNTIMED = {"key_exchange": "X25519", "signature": "MAYO-5"}
TYPED = {"flights_bytes": [200, 900, 80]}
METER = {
    "sizes": "recorded",
    "devices": {"battery_wh": 10},
    "handshake": CLASSICAL,
    "application": {"interval_s": 3600},
}


def judged(scenario, overrides=None):
    (point,) = nbsim.run(nbsim.load_scenario(scenario, overrides), jobs=1).points
    return point


@pytest.mark.parametrize(
    ("handshake", "limits", "passes", "reason"),
    [
        # pqm4's ML-DSA-65 verifies in 15,149 bytes; its code and ML-KEM-768's add up to 35,344.
        (LEVEL_3, {"ram_bytes": 15149, "code_bytes": 35344}, True, None),
        (LEVEL_3, {"ram_bytes": 7973}, True, None),  # with the small-stack code
        (LEVEL_3, {"ram_bytes": 7972}, False, "need 7,973 bytes of RAM"),
        (LEVEL_3, {"code_bytes": 35343}, False, "need 35,344 bytes of code"),
        (UNTIMED, {"ram_bytes": 10**6}, None, "no figure for MAYO-5"),
        (TYPED, {"code_bytes": 10**6}, None, "no figure for this handshake"),
        (LEVEL_3, {"nist_level": 3, "forward_secrecy": True, "quantum_safe": "all"}, True, None),
        (LEVEL_3, {"nist_level": 5}, False, "has NIST level 3; 5 is needed"),
        (HYBRID, {"nist_level": 1}, False, "is classical"),
        (HYBRID, {"quantum_safe": "key_exchange"}, True, None),
        (HYBRID, {"quantum_safe": "all"}, False, "breaks the authentication."),
        (CLASSICAL, {"quantum_safe": "key_exchange"}, False, "breaks the key exchange."),
        ({"mode": "psk", "psk_mode": "psk_ke"}, {"forward_secrecy": True}, False, "no forward"),
        (TYPED, {"forward_secrecy": True}, None, "cannot be judged"),
        (TYPED, {"quantum_safe": "all"}, None, "cannot be judged"),
        (TYPED, {"nist_level": 1}, None, "cannot be judged"),
        (TYPED, {"deadline_s": 100}, True, None),
        (UNTIMED, {"deadline_s": 100}, None, "seems met, but some computing has no figure"),
        (UNTIMED, {"deadline_s": 0.1}, False, "0 of 1 handshakes meet"),
        (CLASSICAL, {"battery_years": 1}, None, "needs devices.battery_wh"),
        (CLASSICAL, {"monthly_bytes": 10**9}, None, "needs application.interval_s"),
    ],
)
def test_each_limit_passes_fails_or_is_unknown(handshake, limits, passes, reason):
    point = judged(WIRE | {"handshake": handshake, "limits": limits})
    assert point["passes"] is passes
    assert [reason in each for each in point["reasons"]] == ([True] if reason else [])


def test_a_certain_miss_outweighs_an_unknown():
    limits = {"ram_bytes": 10**6, "quantum_safe": "all"}
    point = judged(WIRE | {"handshake": UNTIMED, "limits": limits})
    assert point["passes"] is False
    assert point["unmet_limits"] == [
        {"limit": "ram_bytes", "shortfall": None},
        {"limit": "quantum_safe", "shortfall": 0.5},
    ]


def test_the_deadline_runs_from_where_it_is_told_to():
    point = judged(WIRE)
    between_s = (point["handshake_s"]["max"] + point["accept_s"]["max"]) / 2
    for since, passes in {"wake": False, "connect": True}.items():
        limits = {"deadline_s": between_s, "deadline_from": since}
        assert judged(WIRE | {"limits": limits})["passes"] is passes


def test_battery_and_data_plan_turn_at_the_reported_figures():
    point = judged(METER)
    years, used_bytes = point["battery_years"]["mean"], point["monthly_bytes"]["mean"]
    met = {"battery_years": years * 0.99, "monthly_bytes": round(used_bytes) + 1}
    assert judged(METER | {"limits": met})["passes"] is True
    missed = {"battery_years": years * 2, "monthly_bytes": round(used_bytes / 4)}
    shortfalls = [miss["shortfall"] for miss in judged(METER | {"limits": missed})["unmet_limits"]]
    assert shortfalls == pytest.approx([0.5, 0.75], abs=1e-4)


def test_easy_devices_do_not_hide_a_flat_battery():
    groups = [
        {"name": "street", "count": 9, "coupling_loss_db": 110},
        {"name": "cellar", "coverage": "CE2"},
    ]
    overrides = {"devices": groups, "devices.battery_wh": 10, "devices.start_spread_s": 3000}
    point = judged(METER, overrides | {"limits.battery_years": 3})
    assert point["battery_years"]["mean"] > 3
    assert point["passes"] is False
    assert point["reasons"][0].startswith("cellar in CE2: The battery lasts")


@pytest.mark.parametrize("limit", [{"battery_years": 0.001}, {"monthly_bytes": 10**12}])
def test_giving_up_early_does_not_meet_a_limit_on_a_life(limit):
    point = judged(METER | {"limits": limit}, {"devices.timeout_s": 0.5})
    assert point["passes"] is False
    assert "0 of 1 finish" in point["reasons"][0]


def test_a_battery_is_unknown_while_some_computing_is():
    assert (
        judged(METER | {"handshake": UNTIMED, "limits": {"battery_years": 0.1}})["passes"] is None
    )


def test_background_devices_are_not_judged():
    crowd = {"name": "crowd", "count": 3, "timeout_s": 0.01, "handshake": CLASSICAL}
    scenario = WIRE | {"limits": {"deadline_s": 10, "quantum_safe": "all"}}
    point = judged(scenario | {"devices": [{"name": "ours"}, crowd | {"background": True}]})
    assert (point["passes"], point["started"], point["groups"]["crowd"]["started"]) == (True, 1, 3)
    assert len(judged(scenario | {"devices": [{"name": "ours"}, crowd]})["reasons"]) == 2


def test_computing_is_the_same_in_sizes_and_in_a_run():
    scenario = WIRE | {"handshake": LEVEL_3}
    (sizes,), point = nbsim.sizes(scenario), judged(scenario)
    # Generate, decapsulate, three verifications and two certificates to parse, at 64 MHz.
    cycles = 642_096 + 707_827 + 3 * 2_415_944 + 2 * 150_000
    assert sizes["computing"]["client_cpu_s"] == pytest.approx(cycles / 64e6, abs=1e-5)
    assert sizes["computing"] == point["computing"]
    for side in ("client_cpu_s", "server_cpu_s"):
        assert point[side]["mean"] == pytest.approx(sizes["computing"][side])


def test_reports_on_a_kept_connection_are_not_held_to_the_handshakes_deadline():
    application = {"interval_s": 200, "policy": "stay_connected"}
    kept = WIRE | {"traffic": {"duration_s": 900}, "application": application}
    point = judged(kept, {"limits.deadline_s": 30})
    assert point["started"] > 1
    assert point["passes"] is True
    assert "0 of 1 handshakes" in judged(kept, {"limits.deadline_s": 0.1})["reasons"][0]


def test_without_a_handshake_the_deadline_is_for_the_exchange():
    bare = WIRE | {"handshake": {"protocol": "none"}, "application": {"protocol": "udp"}}
    exchange_s = judged(bare)["exchange_s"]["max"]
    assert judged(bare, {"limits.deadline_s": exchange_s})["passes"] is True
    assert judged(bare, {"limits.deadline_s": exchange_s - 0.001})["passes"] is False


@pytest.mark.parametrize(("other", "is_safe"), [(CLASSICAL, False), (HYBRID, True), (TYPED, None)])
def test_a_point_is_as_secure_as_its_weakest_group(other, is_safe):
    groups = [{"name": "new", "handshake": LEVEL_3}, {"name": "other", "handshake": other}]
    assert judged(WIRE | {"devices": groups})["security"]["quantum_safe_key_exchange"] is is_safe
