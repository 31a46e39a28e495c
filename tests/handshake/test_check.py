"""Mistakes are found before any key is made, and name the keys at fault."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nbsim.config.models import shipped_models
from nbsim.core.errors import InputError
from nbsim.crypto.keys import KeySource
from nbsim.handshake.build import check_handshake
from tests.handshake.support import handshake_of, settings_of

TLS12 = {"protocol": "tls1.2"}
RESUMED = {"mode": "resume", "early_data_bytes": 10}


@pytest.mark.parametrize(
    ("keys", "blamed", "words"),
    [
        ({"protocol": "tls13"}, "protocol", "Did you mean tls1.3?"),
        ({"stack": "openssl-laen"}, "stack", "Did you mean openssl-lean?"),
        ({"signature": "ML-KEM-768"}, "signature", "is a KEM"),
        ({"signature": ["ML-KEM-768", "ML-DSA-44"]}, "signature protocol", "kemtls"),
        ({"key_exchange": "none"}, "key_exchange mode", "psk or resume"),
        (
            TLS12 | {"key_exchange": "none", "cipher_suite": "DHE-PSK-AES128-GCM-SHA256"},
            "key_exchange cipher_suite",
            "needs a key exchange",
        ),
        ({"cipher_suite": "TLS_AES_128_GCM"}, "cipher_suite", "TLS_AES_128_GCM_SHA256"),
        ({"chain": "missing.pem"}, "chain", "missing.pem"),
        ({"capture": "missing.pcap"}, "capture", "missing.pcap"),
        ({"chain": "chains/p256.pem", "signature": "ML-DSA-44"}, "signature chain", "ECDSA-P256"),
        ({"early_data_bytes": 10}, "early_data_bytes mode", "resume"),
        (RESUMED | {"hello_retry_from": "X25519"}, "early_data_bytes hello_retry_from", "discards"),
        (RESUMED | {"protocol": "dtls1.3", "cookie": True}, "early_data_bytes cookie", "discards"),
        ({"hello_retry_from": "mlkem512"}, "hello_retry_from key_exchange", "both"),
        ({"mode": "psk", "client_signature": "Ed25519"}, "client_signature mode", "may not ask"),
        ({"cipher_suite": "AES128-SHA"}, "cipher_suite protocol", "1.2"),
        ({"protocol": "kemtls", "mode": "resume"}, "mode protocol", "tls1.3"),
        ({"protocol": "kemtls", "chain": "chains/p256.pem"}, "chain protocol", "KEM key"),
        (TLS12 | {"cipher_suite": "TLS_AES_128_GCM_SHA256"}, "cipher_suite protocol", "1.3"),
        (TLS12 | {"key_exchange": "ML-KEM-512"}, "key_exchange protocol", "no KEM"),
        (
            TLS12 | {"key_exchange": "ML-KEM-512", "cipher_suite": "AES128-GCM-SHA256"},
            "key_exchange cipher_suite",
            "no KEM",
        ),
        (
            TLS12 | {"key_exchange": "P-256", "cipher_suite": "DHE-RSA-AES128-SHA"},
            "key_exchange cipher_suite",
            "ffdhe2048",
        ),
        (TLS12 | {"signature": "ML-DSA-44"}, "signature protocol", "ECDSA"),
        (
            TLS12 | {"chain": "chains/p256.pem", "cipher_suite": "AES128-SHA"},
            "chain cipher_suite",
            "RSA",
        ),
        (TLS12 | {"mode": "psk", "cipher_suite": "AES128-SHA"}, "mode cipher_suite", "PSK"),
        (TLS12 | RESUMED, "early_data_bytes protocol", "no early data"),
        ({"flights_bytes": [1], "capture": "a.pcap"}, "capture flights_bytes", "Keep one"),
        ({"flights_bytes": [1], "protocol": "dtls1.2"}, "flights_bytes protocol", "TCP"),
        ({"flights_bytes": [1 << 24, 1]}, "flights_bytes", "limit"),
        ({"protocol": "bare-rsa", "signature": "Ed25519"}, "signature protocol", "RSA"),
    ],
)
def test_a_mistake_names_its_keys(keys, blamed, words):
    with pytest.raises(InputError) as raised:
        check_handshake(settings_of(**keys))
    assert raised.value.keys == tuple(f"handshake.{key}" for key in blamed.split())
    assert words in str(raised.value)


def test_checking_makes_no_key(monkeypatch):
    monkeypatch.delattr(KeySource, "shares")
    monkeypatch.delattr(KeySource, "chain")
    for protocol in ("tls1.3", "dtls1.2", "kemtls", *shipped_models("handshakes")):
        assert check_handshake(settings_of(protocol=protocol)) in ("tcp", "udp")


def test_a_datagram_too_small_for_a_fragment_is_refused():
    with pytest.raises(InputError, match="mtu_bytes"):
        handshake_of(protocol="dtls1.2", datagram_bytes=30)


CHOICES = {
    "protocol": ["tls1.3", "tls1.2", "dtls1.3", "dtls1.2", "kemtls", "ssh", "ikev2"],
    "stack": list(shipped_models("stacks")),
    "key_exchange": ["X25519", "P-256", "ffdhe2048", "ML-KEM-768", "X25519MLKEM768"],
    "signature": ["RSA-2048", "ECDSA-P256", "ML-DSA-44", ["P-256", "RSA-2048"]],
    "client_signature": ["Ed25519", "ML-DSA-44"],
    "cipher_suite": ["TLS_AES_128_CCM_8_SHA256", "RSA-PSK-AES128-CBC-SHA", "ECDH-RSA-AES128-SHA"],
    "mode": ["resume", "psk"],
    "psk_mode": ["psk_ke"],
    "tickets": [0, 3],
    "max_record_bytes": [64, 512],
    "early_data_bytes": [3000],
    "hello_retry_from": ["X25519"],
    "raw_public_key": [True],
    "cached_certificates": ["intermediates", "all"],
    "certificate_compression": ["zlib"],
    "cookie": [True, False],
}


@settings(derandomize=True, max_examples=250, deadline=None)
@given(
    st.fixed_dictionaries({}, optional={key: st.sampled_from(v) for key, v in CHOICES.items()}),
    st.integers(150, 1472),
)
def test_what_passes_the_check_builds_and_adds_up(keys, datagram_bytes):
    try:
        check_handshake(settings_of(**keys))
    except InputError as error:
        assert error.keys
        return
    exchange = handshake_of(datagram_bytes=datagram_bytes, **keys).exchange
    for index, step in enumerate(exchange.steps):
        assert step.waits_for == (index - 1 if index else None)
        assert step.size_bytes >= sum(each.size_bytes for each in step.messages) > 0
        for each in step.messages:
            parts_bytes = each.key_share_bytes + each.certificate_bytes + each.signature_bytes
            assert parts_bytes + each.payload_bytes <= each.size_bytes
        if exchange.transport == "udp":
            assert sum(step.datagrams_bytes) == step.size_bytes
            assert max(step.datagrams_bytes) <= datagram_bytes
