"""`advise` with named ends, and with candidates of one's own."""

import json

import pytest

import nbsim
from nbsim.report.advice.report import AdviceReport

WIRE = {"sizes": "recorded", "runs": 1, "link": {"rate_kbps": 100, "delay_ms": 50}}
FEW = {"signature": "ECDSA-P256", "cached_certificates": "none", "mode": "full"}


def advised(endpoint=None, limits=None, **handshake):
    scenario = {"handshake": FEW | handshake, "server": {"endpoint": endpoint}, "limits": limits}
    return AdviceReport(nbsim.advise(WIRE | scenario, jobs=1).results).document()


def passing(document, passes=True):
    return {each["parameters"]["case"] for each in document["points"] if each["passes"] is passes}


def test_only_what_both_named_ends_support_passes():
    document = advised("azure-iot-hub", client_stack="nrf91")
    assert passing(document) == {"P-256, TLS 1.2"}
    assert passing(document, None) == {"X25519, TLS 1.2"}
    said = " ".join(document["findings"])
    assert "That nRF91 modem supports P-256 is an assumption" in said
    assert "Who supports it on the device: Go" not in said.partition("An upgrade")[0]


def test_it_says_what_an_upgrade_would_open():
    document = advised("mosquitto", {"quantum_safe": "key_exchange"}, client_stack="mbedtls-3.6")
    assert not passing(document)
    (upgrade,) = (each for each in document["findings"] if each.startswith("An upgrade"))
    assert "ML-KEM-512, TLS" in upgrade
    assert "Mbed TLS 3.6 does not support ML-KEM-512" in upgrade
    assert "wolfSSL 5.9 extended" in upgrade
    assert "as the server" not in upgrade


def test_an_upgrade_is_to_what_someone_ships():
    document = advised("mosquitto", {"quantum_safe": "all"}, stack="go-1.26", signature=None)
    (upgrade,) = (each for each in document["findings"] if each.startswith("An upgrade"))
    assert "ML-DSA-44" in upgrade
    assert "Falcon" not in upgrade
    assert [end["supports"] for end in document["points"][0]["support"]] == [True, True]


def test_what_is_not_known_does_not_pass():
    document = advised("aws-iot", {"quantum_safe": "key_exchange"}, protocol="tls1.3")
    assert document["points"][0]["passes"] is None
    assert document["findings"][0].startswith("No candidate is known to pass")


def test_a_stock_client_is_set_to_the_candidates_group():
    document = advised(client_stack="wolfssl-5.9-extended", protocol="tls1.3")
    assert len({len(each["flights_bytes"]) for each in document["points"]}) == 1
    assert all(each["parameters"]["handshake.single_group"] for each in document["points"])


def test_with_no_end_named_it_says_who_supports_the_best():
    document = advised(key_exchange="X25519MLKEM768", protocol="tls1.3")
    answers = {(end["end"], end["side"]): end["supports"] for end in document["supporters"]}
    assert answers["Go 1.26", "client"] is answers["Mosquitto 2.1", "server"] is True
    assert answers["Mbed TLS 4.1", "client"] is answers["nRF91 modem", "client"] is False
    assert answers["AWS IoT Core", "server"] is None
    assert "Not known: AWS IoT Core" in " ".join(document["findings"])


def own(tmp_path, text):
    (tmp_path / "mine.yaml").write_text(text)
    (tmp_path / "s.yaml").write_text(json.dumps(WIRE | {"candidates": "mine.yaml"}))
    return AdviceReport(nbsim.advise(tmp_path / "s.yaml", jobs=1).results).document()


def test_candidates_of_ones_own_are_tried_and_a_wrong_one_is_told(tmp_path):
    document = own(
        tmp_path,
        "choices:\n"
        "  handshake.key_exchange: [X25519, ML-KEM-769, {value: HQC-128, name: HQC}]\n"
        "  handshake.tickets: [{}, {value: 0, name: no tickets}]\n",
    )
    assert passing(document) == {"X25519", "HQC", "X25519, no tickets", "HQC, no tickets"}
    assert "mine.yaml, line 2" in " ".join(document["findings"])


def test_candidates_that_differ_beyond_the_handshake_are_all_tried(tmp_path):
    document = own(tmp_path, "choices: {transport.mss_bytes: [536, 1400]}")
    assert len(document["points"]) == 2


@pytest.mark.parametrize(
    ("choices", "said"),
    [
        ("handshake.key_exchang: [X25519]", "line 2.*Did you mean key_exchange"),
        ("handshake.key_exchange: [X25518]", "line 2.*Did you mean X25519"),
        ("handshake.key_exchange: []", "line 2"),
        ("name: [a]", "whole scenario"),
        (f"handshake.tickets: &a {[*range(200)]}\n  handshake.server_groups: *a", "20,000"),
    ],
)
def test_a_mistake_in_the_candidates_is_refused(tmp_path, choices, said):
    with pytest.raises(nbsim.InputError, match=said):
        own(tmp_path, f"choices:\n  {choices}\n")
