"""Flights that others have published."""

import pytest

from nbsim.core.steps import Side
from tests.handshake.support import handshake_of, work

# Sabanci and Cebe (2023), measured with OQS-OpenSSL 1.1.1.
STUDY = [
    ("X25519", "ECDSA-P256", (415, 1059, 80, 494)),
    ("X25519", "RSA-2048", (415, 2037, 80, 494)),
    ("Kyber512", "ECDSA-P256", (1143, 1843, 80, 494)),
    ("Kyber512", "RSA-2048", (1143, 2821, 80, 478)),
    ("Kyber512", "Falcon-512", (1143, 5248, 80, 494)),
    ("Kyber512", "Dilithium3", (1143, 15296, 80, 478)),
    ("Kyber512", "SPHINCS+-SHA2-128s-simple", (1143, 25113, 80, 494)),
]


@pytest.mark.parametrize(("key_exchange", "signature", "published"), STUDY)
def test_the_study_s_flights_come_from_algorithm_names(key_exchange, signature, published):
    flights = handshake_of(
        stack="oqs-openssl-1.1.1", key_exchange=key_exchange, signature=signature
    ).flights_bytes
    assert sum(flights) == pytest.approx(sum(published), rel=0.01)
    assert flights[::2] == published[::2]


def raw_keys(key_exchange, signature):
    signatures = {"signature": signature, "client_signature": signature}
    return {"key_exchange": key_exchange, "raw_public_key": True, **signatures}


# draft-ietf-iotops-security-protocol-comparison: TLS, then DTLS without a connection id.
MINIMAL = [
    (raw_keys("P-256", "ECDSA-P256"), (162, 394, 233), (179, 447, 254)),
    (raw_keys("X25519", "Ed25519"), (129, 307, 179), (146, 360, 200)),
    ({"mode": "psk", "key_exchange": "X25519"}, (163, 157, 50), (180, 186, 55)),
    ({"mode": "psk", "psk_mode": "psk_ke"}, (113, 117, 50), (130, 146, 55)),
]


@pytest.mark.parametrize(("keys", "tls", "dtls"), MINIMAL)
def test_the_ietf_s_minimal_flights(keys, tls, dtls):
    def flights(**more):
        return handshake_of((71, 71), **keys, **more).flights_bytes

    assert flights(stack="ietf-minimal") == tls
    ack_bytes = 2 + (2 + 16) + 1 + 8
    assert flights(stack="ietf-minimal", protocol="dtls1.3") == (*dtls, ack_bytes)
    longer_tag = flights(stack="openssl-minimal", protocol="dtls1.3")
    assert longer_tag[:3] == (dtls[0], dtls[1] + 8, dtls[2] + 8)


# Gerasymchuk, "TLS For IoT": mbedTLS 2.7 in cycles, at RSA-2048, DH-2048 and P-256.
CYCLES = {
    "sign RSA-2048": 75738802,
    "verify RSA-2048": 1117868,
    "encrypt RSA-2048": 1504367 + 377000,  # with the premaster secret
    "decrypt RSA-2048": 75129504,
    "sign ECDSA-P256": 29512991,
    "verify ECDSA-P256": 56260702,
    "generate P-256": 27483912,
    "derive P-256": 26958612,
    "generate ffdhe2048": 67136033,
    "derive ffdhe2048": 66712994,
    "parse_certificate RSA-2048": 136025,
    "parse_certificate ECDSA-P256": 153289,
    "parse_certificate P-256": 153289,
}
TOTALS = {
    "PSK": (1353865, 1382849),
    "RSA_PSK": (4543238, 77368868),
    "RSA": (4558935, 77260738),
    "ECDH_RSA": (57412269, 29154666),
    "ECDH_ECDSA": (112585306, 29094320),
    "ECDHE_PSK": (55805138, 56020895),
    "ECDHE_RSA": (58608367, 132433386),
    "ECDHE_ECDSA": (168954007, 86096716),
    "DHE_PSK": (135442518, 135535409),
    "DHE_RSA": (138197524, 212251542),
}


@pytest.mark.parametrize("method", TOTALS)
def test_the_operations_of_tls12_add_up_to_mbedtls_s_totals(method):
    key = "ECDSA-P256" if "ECDSA" in method else "RSA-2048"
    suite = f"TLS_{method}_WITH_AES_128_GCM_SHA256"
    handshake = handshake_of(protocol="tls1.2", cipher_suite=suite, signature=[key, key])
    for side, fixed, total in zip(Side, TOTALS["PSK"], TOTALS[method], strict=True):
        predicted = fixed + sum(CYCLES[operation] for operation in work(handshake, side))
        assert predicted == pytest.approx(total, rel=0.05)
