"""EDHOC against the sizes that its RFCs and drafts publish."""

import pytest

from nbsim.core.errors import InputError
from tests.handshake.support import handshake_of, work

PQ = {"key_exchange": "ML-KEM-512"}


def edhoc(handshake=None, **keys):
    return handshake_of(protocol="edhoc", edhoc=keys, **handshake or {})


@pytest.mark.parametrize("group", ["P-256", "X25519"])
@pytest.mark.parametrize(
    ("authentication", "credential", "sizes"),
    [
        ("static_dh", "key_id", (37, 45, 19)),
        ("static_dh", "hash", (37, 58, 33)),
        ("signature", "key_id", (37, 102, 77)),
        ("signature", "hash", (37, 115, 90)),
    ],
)
def test_the_table_of_rfc_9528(group, authentication, credential, sizes):
    handshake = edhoc({"key_exchange": group}, authentication=authentication, credential=credential)
    assert handshake.flights_bytes == sizes
    names = [message.name for step in handshake.exchange.steps for message in step.messages]
    assert names == ["message_1", "message_2", "message_3"]
    assert not handshake.is_estimate


def test_the_two_traces_of_rfc_9529():
    first = edhoc({"connection_id_bytes": 2}, suite=0, credential="hash", message_4=True)
    second = edhoc(authentication="static_dh", offered_suites=2, message_4=True)
    assert (first.flights_bytes, second.flights_bytes) == ((37, 116, 90, 9), (39, 45, 19, 9))


@pytest.mark.parametrize(
    ("handshake", "keys", "sizes"),
    [
        ({}, {"authentication": "psk"}, (37, 35, 13, 9)),  # the draft's test vector
        ({"mode": "psk"}, {"message_4": False}, (37, 35, 13)),
        # These are worked out by hand.
        (PQ, {}, (806, 3196, 2443)),
        ({"signature": "ML-DSA-44"}, {}, (806, 3196, 2443)),
        ({"key_exchange": "ML-KEM-768", "signature": "ML-DSA-65"}, {}, (1190, 4405, 3332)),
        (PQ | {"signature": "Falcon-512"}, {}, (806, 1442, 689)),
        (PQ, {"authentication": "psk"}, (806, 772, 21, 17)),
        ({}, {"authentication": "kem"}, (806, 773, 789, 806, 35)),
    ],
)
def test_drafts_are_marked_as_estimates(handshake, keys, sizes):
    built = edhoc(handshake, **keys)
    assert built.flights_bytes == sizes
    assert built.is_estimate
    assert built.notes[0].startswith("What is estimated")


def test_x25519_with_ecdsa_is_suite_6_and_has_its_long_tags():
    handshake = edhoc({"key_exchange": "X25519", "signature": "ECDSA-P256"})
    assert (handshake.flights_bytes, handshake.is_estimate) == ((37, 102, 85), False)


def test_a_chain_by_value_is_sent_and_checked():
    handshake = edhoc({"chain": "chains/p256.pem"}, credential="value")
    leaf, intermediate = (len(each.der) for each in handshake.chain.sent)
    x5chain = 3 + 1 + (3 + leaf) + (3 + intermediate)
    assert handshake.flights_bytes[1] == 3 + 32 + 1 + x5chain + 66
    assert work(handshake, "client").count("verify ECDSA-P256") == 3
    assert handshake.sizes_source == "measured"
    assert edhoc({"cached_certificates": "all"}, credential="value").flights_bytes[1] == 115


@pytest.mark.parametrize(
    ("authentication", "verbs"),
    [
        ("signature", "generate derive verify sign"),
        ("static_dh", "generate derive derive derive"),
        ("psk", "generate derive"),
        ("kem", "generate decapsulate encapsulate decapsulate"),
    ],
)
def test_what_the_device_computes(authentication, verbs):
    done = work(edhoc(authentication=authentication), "client")
    assert [each.split()[0] for each in done] == verbs.split()


def test_a_key_id_trusts_the_key_and_a_certificate_its_authorities_too():
    mixed = PQ | {"signature": ["ML-DSA-44", "ECDSA-P256", "ECDSA-P256"]}
    assert edhoc(mixed).security.quantum_safe_authentication
    assert not edhoc(mixed, credential="value").security.quantum_safe_authentication
    assert not edhoc(authentication="static_dh").security.quantum_safe_authentication


def test_keys_without_a_say_are_named():
    assert edhoc({"tickets": 0}).unused_keys == ("handshake.tickets",)
    assert handshake_of(edhoc={"suite": 0}).unused_keys == ("handshake.edhoc",)


@pytest.mark.parametrize(
    ("handshake", "keys", "said"),
    [
        (PQ, {"authentication": "static_dh"}, "needs a Diffie-Hellman group"),
        ({"key_exchange": "X25519"}, {"authentication": "kem"}, "needs a KEM"),
        (PQ, {"suite": 2}, "suite 2 is P-256 with ECDSA-P256"),
        ({"mode": "resume"}, {}, "does not resume"),
        (
            {"chain": "chains/rsa2048.pem"},
            {"authentication": "static_dh", "credential": "value"},
            "needs a P-256 key",
        ),
    ],
)
def test_what_cannot_be_is_refused(handshake, keys, said):
    with pytest.raises(InputError, match=said):
        edhoc(handshake, **keys)
