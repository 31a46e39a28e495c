import hashlib
import os
import shutil
import subprocess
import sys

import gmpy2
import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from cryptography.x509.verification import PolicyBuilder, Store

from nbsim.core.errors import InputError, NbsimError
from nbsim.crypto.algorithms import catalogue
from nbsim.crypto.forms import CertificateForm
from nbsim.crypto.keys import KeySource
from nbsim.crypto.liboqs import diagnose
from nbsim.crypto.live import LiveProcess
from nbsim.crypto.pem import chain_pem, pem
from nbsim.crypto.primes import group_prime
from nbsim.scenario.scenario import load_scenario
from nbsim.study.study import prepare
from tests.crypto.helpers import CLIENT_FORM, STUDY_FORM, sizes

FORM = CertificateForm()
CHANCE_BYTES = {"ECDSA": 3, "Falcon": 12}
SLOW = ("RSA-4096", "RSA-6144", "RSA-8192")


@pytest.fixture(params=["live", "recorded"])
def keys(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    ("group", "client_bytes", "server_bytes"),
    [
        ("X25519", 32, 32),
        ("X448", 56, 56),
        ("P-521", 133, 133),
        ("ffdhe2048", 256, 256),
        ("MLKEM512", 800, 768),
        ("X25519MLKEM768", 1216, 1120),
        ("SecP256r1MLKEM768", 1249, 1153),
        ("SecP384r1MLKEM1024", 1665, 1665),
    ],
)
def test_shares_have_the_sizes_that_openssl_sends(keys, group, client_bytes, server_bytes):
    shares = keys.shares(group)
    assert (shares.client_bytes, shares.server_bytes) == (client_bytes, server_bytes)


@pytest.mark.parametrize(
    ("algorithms", "form", "openssl_bytes"),
    [
        (["Ed25519"] * 3, FORM, [438, 390]),
        (["RSA-2048"] * 3, FORM, [898, 850]),
        (["ML-DSA-44"] * 3, FORM, [4098, 4050]),
        (["ML-DSA-44"] * 3, CLIENT_FORM, [4111, 4051]),
        (["ML-DSA-87"] * 4, FORM, [7585, 7542, 7537]),
        (["ECDSA-P256", "ML-DSA-65", "ML-DSA-65"], FORM, [3744, 5579]),
        (["ECDSA-P256", "SLH-DSA-SHA2-128f", "SLH-DSA-SHA2-128f"], FORM, [17523, 17434]),
        (["RSA-2048"] * 3, STUDY_FORM, [693, 783]),
        (["Dilithium3"] * 3, STUDY_FORM, [5412, 5502]),
    ],
)
def test_a_chain_has_the_sizes_of_one_that_openssl_made(keys, algorithms, form, openssl_bytes):
    assert sizes(keys.chain(algorithms, form)) == openssl_bytes


@pytest.mark.parametrize(
    ("algorithm", "published_bytes"),
    [("ECDSA-P256", 1843), ("Falcon-512", 5248), ("SPHINCS+-SHA2-128s-simple", 25113)],
)
def test_the_studys_form_gives_its_second_flight(recorded, algorithm, published_bytes):
    chain = recorded.chain([algorithm] * 3, STUDY_FORM)
    other_bytes = 1089  # the rest of the flight, with Kyber512
    flight_bytes = other_bytes + sum(sizes(chain)) + chain.proof_bytes
    assert flight_bytes == pytest.approx(published_bytes, rel=0.01)


def test_recorded_sizes_are_those_of_live_keys(liboqs):
    if not liboqs.version.startswith("0.13"):
        pytest.skip("the sizes were recorded from liboqs 0.13")
    quick = (each for each in catalogue() if each.name not in SLOW and "s-simple" not in each.name)
    for key in filter(None, (liboqs.key(each, each.name) for each in quick)):
        algorithm = key.algorithm
        output = key.sign(b"message") if algorithm.kind == "signature" else key.reply()
        assert len(key.public()) == algorithm.public_key_bytes, algorithm.name
        chance_bytes = CHANCE_BYTES.get(algorithm.family, 0)
        assert abs(len(output) - algorithm.output_bytes) <= chance_bytes, algorithm.name


def test_a_seed_gives_the_same_bytes_in_any_order_of_asking(live):
    wanted = ["Falcon-512", "ECDSA-P256", "RSA-1024", "ML-DSA-44"]
    live.shares("ML-KEM-512")
    live.chain(wanted[:2], FORM)
    with KeySource("live", 1, print) as same, KeySource("live", 2, print) as other:
        assert same.chain(wanted, FORM) == live.chain(wanted, FORM) != other.chain(wanted, FORM)
    assert live.chain(wanted, FORM) is live.chain(wanted, FORM)


def test_recorded_bytes_are_the_same_on_every_machine(recorded):
    chain = recorded.chain(["ML-DSA-44", "RSA-2048", "ECDSA-P256"], FORM)
    assert hashlib.sha256(chain_pem(chain).encode()).hexdigest()[:16] == "41cbdf717f72e808"


@pytest.mark.parametrize(
    ("leaf", "proof_bytes", "usage"),
    [("ML-KEM-512", 768, "key_encipherment"), ("P-256", 65, "key_agreement")],
)
def test_a_leaf_may_hold_a_key_that_does_not_sign(keys, leaf, proof_bytes, usage):
    chain = keys.chain([leaf, "Ed25519", "Ed25519"], FORM)
    extensions = x509.load_der_x509_certificate(chain.sent[0].der).extensions
    assert getattr(extensions.get_extension_for_class(x509.KeyUsage).value, usage)
    assert chain.proof_bytes == proof_bytes


def test_an_authority_must_sign(recorded):
    with pytest.raises(InputError, match="is a KEM"):
        recorded.chain(["Ed25519", "ML-KEM-512"], FORM)


def test_another_library_accepts_a_mixed_chain_and_its_key(live):
    algorithms = ["ECDSA-P256", "RSA-2048", "ECDSA-P256", "RSA-2048"]
    chain = live.chain(algorithms, FORM)
    leaf, *intermediates = x509.load_pem_x509_certificates(chain_pem(chain).encode())
    policy = PolicyBuilder().store(Store([x509.load_der_x509_certificate(chain.root.der)]))
    verifier = policy.build_server_verifier(x509.DNSName("iot.example.org"))
    assert len(verifier.verify(leaf, intermediates)) == 4
    key = load_pem_private_key(live.leaf_key_pem(algorithms, FORM).encode(), None)
    assert key.public_key() == leaf.public_key()


@pytest.mark.parametrize("algorithm", ["Ed448", "RSA-2048", "ECDSA-brainpoolP512r1", "ML-DSA-44"])
def test_openssl_verifies_a_chain_and_loads_its_key(live, tmp_path, algorithm):
    program = os.environ.get("NBSIM_OPENSSL", "openssl")

    def openssl(arguments):
        command = [program, *arguments.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    known = shutil.which(program) and openssl("list -signature-algorithms")
    if not known or (algorithm == "ML-DSA-44" and algorithm not in known):
        pytest.skip(f"there is no openssl with {algorithm}")
    chain = live.chain([algorithm] * 3, FORM)
    (tmp_path / "chain").write_text(chain_pem(chain))
    (tmp_path / "root").write_text(pem(chain.root.der))
    (tmp_path / "key").write_text(live.leaf_key_pem([algorithm] * 3, FORM))
    verify = "verify -x509_strict -purpose sslserver -CAfile root -untrusted chain chain"
    assert openssl(verify) == "chain: OK\n"
    assert openssl("pkey -in key -pubout") == openssl("x509 -in chain -noout -pubkey") != ""


@pytest.mark.parametrize("group", [each.name for each in catalogue() if each.family == "FFDH"])
def test_a_finite_field_group_has_a_safe_prime(group):
    prime = group_prime(group)
    assert prime.bit_length() == int(group[-4:])
    assert gmpy2.is_strong_prp(prime, 2) and gmpy2.is_strong_prp(prime // 2, 2)


def test_a_crash_in_the_child_is_a_message(liboqs):
    process = LiveProcess(liboqs.library)
    process._child.kill()
    with pytest.raises(NbsimError, match="live X25519 failed: the process that makes keys ended"):
        process.key(catalogue()[0], "label").public()
    process.close()


@pytest.mark.parametrize("mode", ["live", "recorded"])
def test_a_plain_script_prints_nothing_and_loads_no_liboqs_itself(request, tmp_path, mode):
    request.getfixturevalue(mode)
    (tmp_path / "script.py").write_text(
        "import sys\n"
        "from nbsim.crypto.keys import KeySource\n"
        f"source = KeySource({mode!r}, 1, lambda notice: None).shares('ML-KEM-512').source\n"
        "print(source, 'oqs' in sys.modules, 'nbsim.crypto.liboqs' in sys.modules)\n"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"{mode} False {mode == 'live'}\n", "")


def test_the_manifest_names_the_liboqs_that_made_the_keys(liboqs):
    def versions(sizes):
        return prepare(load_scenario({"sizes": sizes}), lambda notice: None).manifest.versions

    assert versions("live")["liboqs"] == diagnose().version
    assert "liboqs" not in versions("recorded")
