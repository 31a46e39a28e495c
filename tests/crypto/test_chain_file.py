import json
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from hypothesis import given, settings
from hypothesis import strategies as st

from nbsim.core.errors import InputError
from nbsim.crypto.algorithms import find_signature
from nbsim.crypto.chain_file import measure_chain
from nbsim.crypto.forms import CertificateForm
from nbsim.crypto.keys import KeySource
from nbsim.crypto.pem import chain_pem, pem
from tests.crypto.helpers import CLIENT_FORM, STUDY_FORM

OPENSSL_CHAINS = Path(__file__).parents[3] / "shared" / "tls" / "chains"
KEYS = KeySource("recorded", 1, print)
CHAIN = KEYS.chain(["ECDSA-P256", "Falcon-512", "RSA-3072", "ECDSA-P384"], CertificateForm())
TEXT = chain_pem(CHAIN)
DER = b"".join(each.der for each in CHAIN.sent)
PRIVATE_KEY = pem(DER, "PRIVATE KEY")
LEAF = pem(CHAIN.sent[0].der)
REST, AFTER_LEAF = TEXT.removeprefix(LEAF), LEAF.count("\n") + 1
BUNDLE = pkcs7.serialize_certificates(
    [x509.load_der_x509_certificate(each.der) for each in CHAIN.sent], Encoding.DER
)


@pytest.fixture(scope="module")
def measure(tmp_path_factory):
    path = tmp_path_factory.mktemp("chains") / "chain"

    def measure(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return measure_chain(path, "handshake.chain")

    return measure


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(TEXT, id="clean"),
        pytest.param("\ufeff" + TEXT.replace("\n", "\r\n"), id="windows"),
        pytest.param(TEXT.encode("utf-16"), id="utf-16"),
        pytest.param(TEXT.replace("\n", " "), id="one line"),
        pytest.param(TEXT.replace("\n", "\\n"), id="from JSON"),
        pytest.param(TEXT.replace("-----B", "0 s:CN=é\n---\n-----B").encode("latin-1"), id="text"),
        pytest.param(PRIVATE_KEY + TEXT + TEXT, id="key and duplicates"),
        pytest.param(DER + b"\n", id="der"),
        pytest.param(BUNDLE, id="PKCS #7"),
        pytest.param(pem(BUNDLE, "PKCS7"), id="PKCS #7 as PEM"),
        pytest.param(pem(DER), id="one block"),
        pytest.param(pem(DER, "CERTIFICATE REQUEST") + TEXT, id="request"),
    ],
)
def test_a_file_reads_as_the_chain_that_was_written(measure, content):
    assert measure(content) == replace(CHAIN, root=None, source="measured")


@pytest.mark.parametrize("chain", [CHAIN, KEYS.chain(["Ed25519"] * 3, STUDY_FORM)])
def test_the_order_does_not_matter(measure, chain):
    for order in permutations(chain.sent):
        assert measure(b"".join(each.der for each in order)).sent == chain.sent


def test_a_root_in_the_file_is_sent_last(measure):
    assert measure(pem(CHAIN.root.der) + TEXT).sent == (*CHAIN.sent, CHAIN.root)


def test_a_self_signed_certificate_is_a_chain(measure):
    assert measure(CHAIN.root.der).sent == (CHAIN.root,)


def test_an_unknown_algorithm_is_measured_by_its_own_signatures(tmp_path):
    novel = replace(find_signature("MAYO-1", "key"), oid="1.2.3.4")
    (tmp_path / "novel.pem").write_text(chain_pem(KEYS.chain([novel] * 3, CertificateForm())))
    notices = []
    chain = KeySource("recorded", 1, notices.append).measured_chain(tmp_path / "novel.pem", "key")
    assert (chain.proof_bytes, chain.sent[0].key.quantum_safe) == (454, False)
    assert ["OID 1.2.3.4" in notice for notice in notices] == [True]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("", "holds no certificate"),
        (PRIVATE_KEY, "only a PRIVATE KEY block"),
        ("\n\n" + TEXT[:300], "line 3: handshake.chain: this certificate is cut short"),
        (TEXT[:300] + TEXT[308:], "line 1: handshake.chain: this certificate is damaged"),
        (DER[:-1], "is damaged"),
        (TEXT[1:], "line 1: handshake.chain: this certificate is damaged"),
        (TEXT.partition("\n")[2], "line 1: handshake.chain: this certificate is damaged"),
        (LEAF + REST.replace("-----B", "\u2014---B", 1), f"line {AFTER_LEAF}: "),
        (LEAF + REST.replace("BEGIN CERTIFICATE", "begin certificate", 1), f"line {AFTER_LEAF}: "),
        (LEAF + "".join(line for line in REST.splitlines(True) if "-" not in line), "is damaged"),
        (TEXT + chain_pem(KEYS.chain(["Ed25519"] * 3, CLIENT_FORM)), "2 certificates that"),
        (TEXT * 22, "limit of 64 certificates"),
        (" " * (5 << 20), "limit of 4 MiB"),
        (b"\x30\x83\x20\x00\x00" + b"\x05\x00" * (1 << 20), "is damaged"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_bad_file_gets_a_message(measure, content, problem):
    with pytest.raises(InputError) as raised:
        measure(content)
    assert problem in str(raised.value)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(0, 430), st.integers(0, 255))
def test_a_changed_byte_is_measured_or_refused(measure, index, byte):
    leaf = bytearray(CHAIN.sent[0].der)
    leaf[index] = byte
    try:
        assert leaf.startswith(measure(bytes(leaf)).sent[0].der)
    except InputError as error:
        assert error.keys == ("handshake.chain",)


@pytest.mark.skipif(not OPENSSL_CHAINS.is_dir(), reason="the reference chains are absent")
def test_chains_that_openssl_made():
    for name, expected in json.loads((OPENSSL_CHAINS / "index.json").read_text()).items():
        chain = measure_chain(OPENSSL_CHAINS / name, "key")
        found = [(len(each.der), each.spki_bytes) for each in chain.sent]
        assert found == [(each["der_bytes"], each["spki_bytes"]) for each in expected["sent"]]
        assert all(each.key.family != "unknown" != each.signer.family for each in chain.sent)
