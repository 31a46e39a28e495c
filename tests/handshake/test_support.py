"""What libraries and endpoints support, as `nbsim sizes` and `nbsim run` tell it."""

import pytest
import yaml

import nbsim
from nbsim.config.models import shipped_models
from nbsim.handshake.support import load_end, named_ends, needs_of, support_of
from tests.handshake.support import DATA, handshake_of, predicted, settings_of

MEASURED = {
    name: case
    for file in ("embedded.yaml", "crossed.yaml")
    for name, case in yaml.safe_load((DATA / file).read_text()).items()
}
# The real ends were given the option, and went on without it.
IGNORED = {"mbedtls-lean to mbedtls, tls1.3 mfl": ("max_fragment_length in version 1.3",)}
CLASSICAL = {"key_exchange": "P-256", "signature": "ECDSA-P256"}
WIRE = {"sizes": "recorded", "link": {"rate_kbps": 100, "delay_ms": 50}}


def sized(endpoint=None, more=None, **handshake):
    scenario = {"sizes": "recorded", "handshake": handshake, "server": {"endpoint": endpoint}}
    (point,) = nbsim.sizes(scenario | (more or {}))
    return point


def test_both_ends_of_each_real_handshake_support_it():
    lacking = {}
    for name, case in MEASURED.items():
        handshake = predicted(case)
        needs = needs_of(handshake, handshake.exchange, False)
        ends = list(named_ends(settings_of(**case["handshake"]), None))
        assert len(ends) == 2
        for side, end in ends:
            if not (support := support_of(end, side, needs)).supports:
                lacking[name] = support.lacks + support.unknown
    assert lacking == IGNORED


@pytest.mark.parametrize("kind", ["libraries", "endpoints"])
def test_each_shipped_fact_has_a_source_and_a_date(kind):
    for name in shipped_models(kind):
        end = load_end(kind, name)
        facts = end.model_fields_set - {"name", "description", "remark", "stack", "is_client_only"}
        stated = {key for key in facts - {"unknown", "sources"} if getattr(end, key) is not None}
        assert stated == end.sources.keys(), name


@pytest.mark.parametrize(
    ("endpoint", "keys", "lacks", "unknown"),
    [
        (None, {"client_stack": "mbedtls-3.6", "key_exchange": "mlkem768"}, ["ML-KEM-768"], []),
        (None, {"client_stack": "nrf91", **CLASSICAL}, ["tls1.3"], []),
        (None, {"client_stack": "nrf91", "protocol": "tls1.2"}, [], []),
        (None, {"client_stack": "nrf91", "protocol": "dtls1.2", "mode": "psk"}, [], []),
        (None, {"server_stack": "go-1.26", "signature": "ML-DSA-44"}, ["ML-DSA-44"], []),
        (None, {"server_stack": "openssl-default"}, ["Falcon-512"], []),
        (None, {"client_stack": "wolfssl-5.9", "mode": "psk"}, ["a pre-shared key"], []),
        ("aws-iot", {"key_exchange": "X25519MLKEM768"}, [], ["X25519MLKEM768"]),
        ("aws-iot", {}, [], []),
        ("azure-iot-hub", CLASSICAL, ["tls1.3"], []),
        ("mosquitto", {"key_exchange": "X25519MLKEM768", "signature": "ML-DSA-44"}, [], []),
        ("leshan", {"protocol": "dtls1.2", "connection_id_bytes": 6}, [], []),
        ("leshan", {"protocol": "dtls1.3"}, ["dtls1.3"], []),
    ],
)
def test_a_named_end_says_what_it_lacks_and_what_is_not_known(endpoint, keys, lacks, unknown):
    point = sized(endpoint, **keys)
    (end,) = point["support"]
    assert (end["lacks"], end["unknown"]) == (lacks, unknown)
    assert end["supports"] is (False if lacks else None if unknown else True)
    assert all(name in " ".join(point["notes"]) for name in lacks + unknown)


def test_the_default_stack_and_one_that_is_no_product_name_no_end():
    assert sized()["support"] == sized(stack="ietf-minimal")["support"] == []
    assert [end["side"] for end in sized(stack="openssl-lean")["support"]] == ["client", "server"]


def test_an_endpoint_brings_its_stack_unless_the_servers_is_named():
    def flights(endpoint, **keys):
        return sized(endpoint, stack="mbedtls-3.6", **keys)["flights_bytes"]

    assert flights("mosquitto") == flights(None, server_stack="openssl-3.5-default")
    assert flights("mosquitto", server_stack="go-1.26") == flights(None, server_stack="go-1.26")
    assert sized("aws-iot")["is_estimate"]


def test_the_modem_has_a_limit_for_the_chain_and_one_for_encrypted_records():
    def lacks(reply_bytes, levels):
        more = {"application": {"response_bytes": reply_bytes}}
        keys = {"client_stack": "nrf91", "protocol": "tls1.2", "signature": ["RSA-2048"] * levels}
        return " ".join(sized(more=more, **keys)["support"][0]["lacks"])

    assert lacks(2303, 4) == ""
    assert lacks(2304, 4) == "a record of 2,304 bytes (its limit is 2,303)"
    assert lacks(10, 7).endswith("(its limit is 4,096)")


def test_the_modems_hellos_are_those_of_a_real_nrf9160():
    keys = {"protocol": "dtls1.2", "mode": "psk", "server_name": "californium.eclipseprojects.io"}
    flights = handshake_of(client_stack="nrf91", server_stack="mbedtls-3.6", **keys).flights_bytes
    assert flights[:3] == (142, 60, 174)


def test_the_modem_resumes_by_its_session_id():
    more = {"application": {"interval_s": 3600, "policy": "resume"}}
    point = sized("mosquitto", more, client_stack="nrf91", protocol="tls1.2", **CLASSICAL)
    assert [end["supports"] for end in point["support"]] == [True, True]
    assert sized("aws-iot", more)["support"][0]["unknown"] == ["resumption in version 1.3"]


def test_a_run_tells_a_missed_deadline_of_the_endpoint_and_keeps_its_own_verdict():
    sweep = {"link.rate_kbps": [100, 0.5]}
    scenario = WIRE | {"server": {"endpoint": "emqx"}, "sweep": sweep}
    quick, slow = nbsim.run(scenario, jobs=1).points
    assert [point["support"][0]["supports"] for point in (quick, slow)] == [True, False]
    assert "after 15 s" in slow["support"][0]["late"]
    assert slow["passes"]


def test_an_endpoint_of_ones_own_takes_any_spelling(tmp_path):
    path = tmp_path / "broker.yaml"
    path.write_text("versions: TLS1.3\ngroups: [secp256r1, mlkem768]\n")
    (end,) = sized(str(path), key_exchange="ML-KEM-768")["support"]
    assert (end["end"], end["lacks"], end["unknown"]) == ("broker.yaml", [], ["Falcon-512"])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("groups: [X25518]", "Did you mean X25519"),
        ("features: [resumption]", "Did you mean resumption_1"),
        ("versions: [tls1.4]", "tls1.3"),
        ("suites: [AES]", "no cipher suite"),
        ("stack: openssl", "there is no openssl"),
        ("deadline: 15", "deadline_s"),
    ],
)
def test_a_mistake_in_an_endpoint_is_told_with_its_line(tmp_path, text, said):
    path = tmp_path / "broker.yaml"
    path.write_text(f"name: Ours\n{text}\n")
    with pytest.raises(nbsim.InputError, match=said) as refused:
        sized(str(path))
    assert "broker.yaml, line 2" in str(refused.value)


def test_a_library_that_does_not_ask_the_path_has_its_own_mtu():
    case = MEASURED["wolfssl-dtls13-lean-x25519mlkem768-p256"]
    keys = case["handshake"] | {"chain": str(DATA / case["handshake"]["chain"])}
    assert sized(**keys)["flights_bytes"][0] == sum(case["records"][0])
    narrow = sized(more={"transport": {"mtu_bytes": 1280}}, **keys)
    assert narrow["flights_bytes"][0] < sum(case["records"][0])


def test_openssl_caps_the_chain_and_not_the_flight():
    def passes(**limits):
        keys = {"stack": "openssl-default", "signature": "SLH-DSA-SHA2-256f"}
        (point,) = nbsim.run(WIRE | {"handshake": keys, "limits": limits}, jobs=1).points
        assert not point["support"][0]["lacks"]
        return point["passes"], *point["reasons"]

    assert passes(message_buffer_bytes=102_400) == (True,)
    assert "100534 bytes" in passes(message_buffer_bytes=100_000)[1]
    assert passes(flight_buffer_bytes=102_400)[0] is False


@pytest.mark.parametrize(("buffer_bytes", "passes"), [(900, True), (899, None)])
def test_a_typed_flight_may_be_several_messages(buffer_bytes, passes):
    scenario = {"handshake": {"flights_bytes": [2000, 900]}}
    limits = {"limits": {"message_buffer_bytes": buffer_bytes}}
    assert nbsim.run(WIRE | scenario | limits, jobs=1).points[0]["passes"] is passes
