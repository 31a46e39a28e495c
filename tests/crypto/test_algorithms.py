from collections import Counter

import pytest

from nbsim.core.errors import InputError
from nbsim.crypto import algorithms
from nbsim.crypto.algorithms import (
    find_algorithm,
    find_key_exchange,
    find_signature,
    known_algorithms,
    spellings,
)
from nbsim.crypto.forms import CertificateForm
from nbsim.crypto.keys import KeySource

OWN_KEM = "name: Tiny\nkind: kem\nnist_level: 1\npublic_key_bytes: 100\nciphertext_bytes: 120\n"


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("mlkem768", "ML-KEM-768"),
        ("ml-dsa-44", "ML-DSA-44"),
        ("prime256v1", "P-256"),
        ("SECP384R1", "P-384"),
        ("ecdsa_secp256r1_sha256", "ECDSA-P256"),
        ("rsa2048", "RSA-2048"),
        ("DH-2048", "ffdhe2048"),
        ("falcon512", "Falcon-512"),
        ("sphincssha2128ssimple", "SPHINCS+-SHA2-128s-simple"),
        ("SLH_DSA_PURE_SHAKE_256F", "SLH-DSA-SHAKE-256f"),
        ("hqc1", "HQC-1"),
        ("x25519_mlkem768", "X25519MLKEM768"),
        ("p256_kyber512", "P-256+Kyber512"),
        ("X25519+HQC-128", "X25519+HQC-128"),
        ("lightsaber", "LightSaber"),
        ("Kyber512 round2", "Kyber512-round2"),
    ],
)
def test_an_algorithm_answers_to_its_names(written, name):
    assert find_algorithm(written, "key").name == name


def test_no_spelling_means_two_algorithms():
    counts = Counter(spelling for each in known_algorithms() for spelling in spellings(each))
    assert counts.most_common(1)[0][1] == 1


def test_a_successor_is_not_an_alias():
    assert find_signature("Dilithium3", "key").output_bytes == 3293
    assert find_signature("ML-DSA-65", "key").output_bytes == 3309


def test_a_hybrid_is_as_safe_as_its_kem():
    hybrid = find_key_exchange("X25519MLKEM768", "key")
    assert [part.quantum_safe for part in hybrid.parts] == [False, True]
    assert (hybrid.quantum_safe, hybrid.nist_level) == (True, 3)


@pytest.mark.parametrize(
    ("find", "written", "problem"),
    [
        (find_signature, "kyber512", "Kyber512 is a KEM, not a signature scheme."),
        (find_key_exchange, "mldsa44", "ML-DSA-44 is a signature scheme, not a key exchange."),
        (find_signature, "P-256", "Did you mean ECDSA-P256?"),
        (find_signature, "Falcom-512", "Did you mean Falcon-512?"),
        (find_signature, "RSA", "Did you mean RSA-1024 or RSA-2048 or "),
        (find_signature, "rsa_pss_rsae_sha256", "Did you mean RSA-1024 or RSA-2048 or "),
        (find_key_exchange, "prime265v1", "Did you mean P-256?"),
        (find_key_exchange, "FIPS203", "`nbsim list algorithms` gives the names."),
        (find_key_exchange, "X25519+Ed25519", "is not known as a key exchange"),
    ],
)
def test_a_wrong_name_says_why_and_builds_nothing(bare_machine, tmp_path, find, written, problem):
    with pytest.raises(InputError) as raised:
        find(written, "handshake.key")
    assert problem in raised.value.problem
    assert raised.value.keys == ("handshake.key",)
    assert not any((tmp_path / "XDG_CACHE_HOME").iterdir())


def test_a_users_file_works_where_a_name_does(tmp_path, recorded):
    (tmp_path / "tiny.yaml").write_text(OWN_KEM)
    path = str(tmp_path / "tiny.yaml")
    shares = recorded.shares(path)
    assert (shares.algorithm, shares.client_bytes, shares.server_bytes) == ("Tiny", 100, 120)
    assert recorded.chain([path, "Ed25519"], CertificateForm()).proof_bytes == 120


def test_a_users_file_keeps_its_sizes_under_a_name_that_liboqs_has(tmp_path, live):
    (tmp_path / "own.yaml").write_text(OWN_KEM.replace("Tiny", "ML-KEM-512"))
    shares = live.shares(str(tmp_path / "own.yaml"))
    assert (shares.client_bytes, shares.source) == (100, "recorded")


def test_a_file_needs_the_size_of_its_kind(tmp_path):
    (tmp_path / "own.yaml").write_text(OWN_KEM.replace("ciphertext", "signature"))
    with pytest.raises(InputError, match="a kem needs ciphertext_bytes") as raised:
        find_key_exchange(str(tmp_path / "own.yaml"), "key")
    assert "own.yaml" in str(raised.value)


def test_an_algorithm_that_only_liboqs_lists_is_usable_live(live, recorded, monkeypatch):
    others = tuple(each for each in algorithms.catalogue() if each.name != "MAYO-2")
    monkeypatch.setattr(algorithms, "known_algorithms", lambda: others)
    monkeypatch.setattr(algorithms, "_by_spelling", dict)
    assert live.chain(["mayo2"] * 2, CertificateForm()).proof_bytes == 186
    with pytest.raises(InputError, match="no recorded sizes"):
        recorded.chain(["mayo2"] * 2, CertificateForm())


def test_an_algorithm_that_liboqs_lacks_says_once_where_its_sizes_are_from(liboqs):
    notices = []
    with KeySource("live", 1, notices.append) as keys:
        chain = keys.chain(["LightSaber", "Ed25519", "Ed25519"], CertificateForm())
        assert keys.shares("LightSaber").source == chain.source == "recorded"
    assert ["SABER specification" in notice for notice in notices] == [True]
