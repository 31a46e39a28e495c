"""What each option does to the messages, the operations and the verdict on security."""

import zlib
from dataclasses import astuple

import pytest

from tests.handshake.support import handshake_of, message, names, work

PQ = {"key_exchange": "ML-KEM-768", "signature": "ML-DSA-44"}


def test_an_empty_section_is_lean_tls13_with_ml_kem_512_and_falcon():
    handshake = handshake_of()
    assert handshake.flights_bytes[0] == 135 + 800
    assert handshake.flights_bytes[2:] == (64, 478)
    assert [each.key.name for each in handshake.chain.sent] == ["Falcon-512"] * 2
    assert (handshake.sizes_source, handshake.notes) == ("recorded", ())


def test_a_hybrid_and_a_mixed_chain_are_computed_part_by_part():
    chain = ["ECDSA-P256", "ML-DSA-44", "ML-DSA-65"]
    handshake = handshake_of(key_exchange="X25519MLKEM768", signature=chain)
    assert work(handshake, "client") == [
        "generate X25519",
        "generate ML-KEM-768",
        "derive X25519",
        "decapsulate ML-KEM-768",
        "parse_certificate ECDSA-P256",
        "verify ML-DSA-44",
        "parse_certificate ML-DSA-44",
        "verify ML-DSA-65",
        "verify ECDSA-P256",
    ]
    assert work(handshake, "server") == [
        "generate X25519",
        "derive X25519",
        "encapsulate ML-KEM-768",
        "sign ECDSA-P256",
    ]


def test_messages_name_their_shares_certificates_and_signatures():
    handshake = handshake_of(key_exchange="ML-KEM-768", chain="chains/mldsa44.pem")
    assert message(handshake, "ClientHello").key_share_bytes == 1184
    assert message(handshake, "ServerHello").key_share_bytes == 1088
    assert message(handshake, "Certificate").certificate_bytes == 4098 + 4050
    assert message(handshake, "CertificateVerify").signature_bytes == 2420
    assert handshake.largest_record_bytes == 22 + 4 + 4 + 5 + 4098 + 5 + 4050
    assert handshake.sizes_source == "measured"


def test_a_cached_intermediate_is_neither_sent_nor_checked():
    whole = handshake_of(chain="chains/mldsa44.pem")
    cached = handshake_of(chain="chains/mldsa44.pem", cached_certificates="intermediates")
    assert sum(whole.flights_bytes) - sum(cached.flights_bytes) == 5 + 4050
    assert work(cached, "client").count("verify ML-DSA-44") == 2


def test_a_cached_chain_is_a_fingerprint_each_way():
    whole, cached = handshake_of(**PQ), handshake_of(**PQ, cached_certificates="all")
    assert cached.flights_bytes[0] == whole.flights_bytes[0] + 40
    assert message(cached, "Certificate").size_bytes == 4 + 33
    assert work(cached, "client")[2:] == ["verify ML-DSA-44"]
    assert cached.is_estimate


@pytest.mark.parametrize(("chain", "saving"), [("p256", 0.29), ("mldsa44", 0.03)])
def test_compression_saves_what_zlib_saves_on_the_chain(chain, saving):
    plain = handshake_of(chain=f"chains/{chain}.pem")
    packed = handshake_of(chain=f"chains/{chain}.pem", certificate_compression="zlib")
    packed_bytes = message(packed, "CompressedCertificate").certificate_bytes
    body_bytes = message(plain, "Certificate").size_bytes - 4
    assert 1 - packed_bytes / body_bytes == pytest.approx(saving, abs=0.01)
    bare_bytes = len(zlib.compress(b"".join(each.der for each in plain.chain.sent), 9))
    assert packed_bytes == pytest.approx(bare_bytes, abs=20)


def test_any_record_limit_is_kept():
    handshake = handshake_of(**PQ, max_record_bytes=2000)
    assert handshake.largest_record_bytes == 2000 + 22
    assert handshake.flights_bytes[0] == 135 + 1184 + 6


def test_a_stock_client_is_asked_again_unless_it_is_set_to_the_group():
    stock = handshake_of(stack="openssl-default", key_exchange="P-256")
    assert names(stock.exchange)[1][0] == "HelloRetryRequest"
    assert "single_group" in stock.notes[0]
    pinned = handshake_of(stack="openssl-default", key_exchange="P-256", single_group=True)
    assert len(pinned.flights_bytes) == 4


@pytest.mark.parametrize(
    ("keys", "security"),
    [
        (PQ, (True, True, True, 2)),
        ({"key_exchange": "X25519MLKEM768", "signature": "ECDSA-P256"}, (True, True, False, 0)),
        ({"signature": ["ML-DSA-44", "RSA-2048"]}, (True, True, False, 0)),
        ({"signature": ["ML-DSA-44", "RSA-2048"], "raw_public_key": True}, (True, True, True, 1)),
        (PQ | {"client_signature": "Ed25519"}, (True, True, False, 0)),
        ({"mode": "psk", "key_exchange": "X25519"}, (True, False, True, 0)),
        ({"mode": "psk", "psk_mode": "psk_ke"}, (False, True, True, None)),
        (
            {"mode": "resume", "psk_mode": "psk_ke", "key_exchange": "P-256"},
            (False, False, True, 0),
        ),
        ({"protocol": "tls1.2", "cipher_suite": "AES128-SHA"}, (False, False, False, 0)),
        ({"protocol": "tls1.2", "cipher_suite": "ECDH-RSA-AES128-SHA"}, (False, False, False, 0)),
        ({"protocol": "tls1.2", "mode": "resume"}, (False, False, False, 0)),
        ({"flights_bytes": [100, 200]}, (None, None, None, None)),
    ],
)
def test_security(keys, security):
    assert astuple(handshake_of(**keys).security) == security


@pytest.mark.parametrize(
    ("keys", "ready", "accepted"),
    [
        ({}, 2, 2),
        ({"hello_retry_from": "X25519"}, 4, 4),
        ({"mode": "resume", "early_data_bytes": 10}, 0, 2),
        ({"protocol": "tls1.2"}, 3, 2),
        ({"protocol": "tls1.2", "mode": "resume"}, 2, 2),
        ({"protocol": "dtls1.2"}, 5, 4),
        ({"protocol": "kemtls"}, 2, 2),
        ({"protocol": "kemtls", "client_signature": "Falcon-512"}, 4, 4),
        ({"flights_bytes": [415, 1059, 80, 494]}, 2, 2),
        ({"flights_bytes": [415, 1059]}, 1, 0),
    ],
)
def test_when_the_client_may_send_and_the_server_has_accepted(keys, ready, accepted):
    exchange = handshake_of(**keys).exchange
    assert (exchange.ready_step, exchange.accepted_step) == (ready, accepted)


def test_kemtls_moves_one_ciphertext_to_the_uplink_and_signs_nothing():
    handshake = handshake_of(protocol="kemtls", stack="openssl-minimal", **PQ)
    assert names(handshake.exchange)[1:] == [
        ["ServerHello", "EncryptedExtensions", "Certificate"],
        ["KEMEncapsulation", "Finished"],
        ["Finished"],
    ]
    assert message(handshake, "KEMEncapsulation").size_bytes == 7 + 1088
    assert work(handshake, "server") == ["encapsulate ML-KEM-768", "decapsulate ML-KEM-768"]


def test_mutual_kemtls_takes_a_second_round_trip():
    handshake = handshake_of(
        protocol="kemtls", stack="openssl-minimal", client_signature=["ML-KEM-1024", "ML-DSA-44"]
    )
    assert names(handshake.exchange)[2:] == [
        ["KEMEncapsulation", "Certificate"],
        ["KEMEncapsulation"],
        ["Finished"],
        ["Finished"],
    ]
    assert handshake.exchange.steps[3].messages[0].key_share_bytes == 1568


def test_kemtls_with_a_stored_key_encapsulates_in_the_hello():
    keys = {"protocol": "kemtls", "stack": "openssl-minimal", **PQ}
    stored = handshake_of(**keys, cached_certificates="all")
    assert names(stored.exchange) == [
        ["ClientHello"],
        ["ServerHello", "EncryptedExtensions", "Finished"],
        ["Finished"],
    ]
    assert stored.flights_bytes[0] - handshake_of(**keys).flights_bytes[0] == 7 + 32 + 1088


def test_dtls_times_all_but_the_stateless_cookie_and_the_last_flight():
    steps = handshake_of(protocol="dtls1.2", timer={"first_s": 9, "resends": 3}).exchange.steps
    timers = [step.resend and (step.resend.first_s, step.resend.resends) for step in steps]
    assert timers == [(9, 3), None, (9, 3), (9, 3), (9, 3), None]
    assert len(handshake_of(protocol="dtls1.2", cookie=False).flights_bytes) == 4


def test_dtls13_asks_for_a_cookie_before_it_would_send_three_times_what_it_got():
    large = handshake_of(protocol="dtls1.3", **PQ).exchange
    assert [flight[0] for flight in names(large)] == [
        *("ClientHello", "HelloRetryRequest", "ClientHello", "ServerHello", "Finished", "ACK")
    ]
    assert large.steps[3].resend.partial_ack_bytes > 0
    small = handshake_of(protocol="dtls1.3", mode="psk").flights_bytes
    assert len(small) == 4
    assert small[1] <= 3 * small[0]


def test_a_cbc_finished_is_not_squeezed_into_the_end_of_a_datagram():
    """As measured on OpenSSL 4.0.1, which reserves a whole block for padding."""
    keys = {"cipher_suite": "ECDHE-RSA-AES256-SHA384", "client_signature": "Ed25519"}
    steps = handshake_of(protocol="dtls1.2", **keys).exchange.steps
    assert steps[4].datagrams_bytes == (1074, 109)


@pytest.mark.parametrize(
    ("keys", "same_as"),
    [
        ({}, {"cipher_suite": "ECDHE-ECDSA-AES128-GCM-SHA256", "key_exchange": "P-256"}),
        ({"signature": "RSA-3072"}, {"cipher_suite": "TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256"}),
        ({"chain": "chains/p384.pem"}, {"key_exchange": "P-384"}),
        ({"key_exchange": "ffdhe3072"}, {"cipher_suite": "dhe-rsa-aes128-gcm-sha256"}),
        ({"mode": "psk"}, {"cipher_suite": "PSK-AES128-GCM-SHA256"}),
        ({"cipher_suite": "AES128-SHA"}, {"signature": "RSA-2048"}),
    ],
)
def test_in_tls12_what_is_left_out_follows_from_the_rest(keys, same_as):
    short = handshake_of(protocol="tls1.2", **keys)
    assert short.exchange == handshake_of(protocol="tls1.2", **keys, **same_as).exchange


@pytest.mark.parametrize(
    ("keys", "unused"),
    [
        ({"mode": "psk", "signature": "ML-DSA-44"}, "signature"),
        ({"psk_identity": "device"}, "psk_identity"),
        ({"timer": {"first_s": 9}}, "timer"),
        ({"flights_bytes": [1, 2], "key_exchange": "X25519"}, "key_exchange"),
        ({"protocol": "ssh", "tickets": 1}, "tickets"),
        ({"protocol": "none", "alpn": ["mqtt"]}, "alpn"),
    ],
)
def test_a_key_with_no_say_is_told(keys, unused):
    assert handshake_of(**keys).notes[-1] == f"Not used by this handshake: handshake.{unused}."


def test_the_ticket_after_an_external_psk_is_five_bytes_fuller():
    """Measured on OpenSSL 3.5.9: here those bytes start another cipher block."""
    keys = {"stack": "openssl-3.5-lean", "alpn": ["a" * 18]}
    assert handshake_of(**keys, mode="psk").flights_bytes[-1] == 271
    assert handshake_of(**keys, mode="resume").flights_bytes[-1] == 255


def test_a_user_s_stack_changes_only_what_it_names(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("based_on: openssl-lean\nhello: {cipher_suites: 11}\n")
    lean = handshake_of().flights_bytes
    assert handshake_of(stack=str(path)).flights_bytes == (lean[0] + 20, *lean[1:])


@pytest.mark.parametrize(
    ("keys", "measured"),
    [
        ({"mode": "psk"}, (226, 185, 64, 239)),
        ({"mode": "resume"}, (407, 185, 64, 239)),
        ({"mode": "psk", "protocol": "tls1.2"}, (77, 71, 73, 258)),
        ({"cipher_suite": "PSK-AES128-GCM-SHA256", "protocol": "tls1.2"}, (77, 71, 73, 258)),
        ({"mode": "psk", "protocol": "dtls1.3", "stack": "ietf-minimal"}, (140, 146, 55, 29)),
    ],
)
def test_key_exchange_none_goes_without_one(keys, measured):
    handshake = handshake_of(key_exchange="None", psk_identity="device-0001", **keys)
    assert handshake.flights_bytes == measured
    assert handshake.security.forward_secrecy is False


def test_only_the_last_record_of_a_datagram_goes_without_a_length():
    steps = handshake_of(protocol="dtls1.3", stack="openssl-minimal", tickets=2).exchange.steps
    assert len(steps[-1].datagrams_bytes) == 1
    headers_bytes = [each.size_bytes - each.plaintext_bytes - 1 - 16 for each in steps[-1].records]
    assert headers_bytes == [4, 4, 2]


@pytest.mark.parametrize("datagram_bytes", range(300, 380, 7))
def test_the_lengths_fit_the_datagram(datagram_bytes):
    keys = {"protocol": "dtls1.3", "stack": "openssl-minimal", "max_record_bytes": 64}
    steps = handshake_of(datagram_bytes=datagram_bytes, tickets=2, **keys).exchange.steps
    assert max(size for step in steps for size in step.datagrams_bytes) <= datagram_bytes


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ({"server_name": "None"}, {"server_name": None}),
        ({"server_name": "false"}, {"server_name": None}),
        ({"alpn": "mqtt, coap"}, {"alpn": ["mqtt", "coap"]}),
        (
            {"cipher_suite": "TLS-AES-128-CCM-8-SHA256"},
            {"cipher_suite": "TLS_AES_128_CCM_8_SHA256"},
        ),
    ],
)
def test_a_value_means_what_its_writer_meant(typed, meant):
    stock = {"stack": "openssl-default"}
    assert handshake_of(**stock, **typed).exchange == handshake_of(**stock, **meant).exchange


def test_a_tls12_client_presents_a_ticket_only_if_it_has_one():
    def hello_bytes(**keys):
        return handshake_of(protocol="tls1.2", mode="resume", **keys).flights_bytes[0]

    by_id = {"resume_by": "session_id"}
    assert hello_bytes(stack="openssl-minimal") == hello_bytes(stack="openssl-minimal", **by_id)
    assert hello_bytes(tickets=1, **by_id) == hello_bytes(**by_id) + 4


def test_a_handshake_says_which_keys_it_left_unused():
    handshake = handshake_of(mode="psk", signature="ML-DSA-44", cookie=True)
    assert handshake.unused_keys == ("handshake.signature", "handshake.cookie")


@pytest.mark.parametrize(
    ("keys", "blamed"),
    [
        ({}, None),
        ({"protocol": "dtls1.2", "tickets": 0, "resume_by": "session_id"}, None),
        ({"tickets": 0}, "handshake.tickets"),
        ({"stack": "mbedtls-3.6"}, "handshake.tickets"),
        (
            {"protocol": "tls1.2", "stack": "go-1.26", "resume_by": "session_id"},
            "handshake.resume_by",
        ),
        ({"protocol": "kemtls"}, "handshake.protocol"),
        ({"flights_bytes": [100, 200]}, "handshake.protocol"),
    ],
)
def test_a_handshake_says_what_keeps_it_from_being_resumed(keys, blamed):
    obstacle = handshake_of(**keys).resumption_obstacle
    assert (obstacle and obstacle.key) == blamed
