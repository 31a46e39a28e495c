"""Predictions against real `openssl s_server` and `s_client`, with chains that nbsim made."""

import os
import shutil
import subprocess

import pytest

from nbsim.core.errors import NbsimError
from nbsim.core.steps import Side
from nbsim.crypto.forms import CertificateForm
from nbsim.crypto.keys import KeySource
from nbsim.crypto.pem import pem
from nbsim.handshake.build import build_handshake
from tests.crypto.helpers import CLIENT_FORM
from tests.handshake.loopback import handshake_records, serving
from tests.handshake.support import DATAGRAM_BYTES, settings_of

SUITE = "-ciphersuites TLS_AES_128_GCM_SHA256"
LEAN = f"-tls1_3 {SUITE} -noservername"

# The scenario's keys, the client's options and the server's. No key is ECDSA, whose signatures
# vary in length, so every record must match to the byte.
CASES = {
    "post-quantum": (
        {"key_exchange": "ML-KEM-768", "signature": "ML-DSA-65"},
        f"{LEAN} -groups MLKEM768 -sigalgs mldsa65",
        "-groups MLKEM768",
    ),
    "stock": (
        {"stack": "default", "signature": "ML-DSA-44"},
        "-servername iot.example.org",
        "",
    ),
    "stock, asked again": (
        {"stack": "default", "key_exchange": "P-384", "signature": "Ed25519"},
        "-servername iot.example.org",
        "-groups P-384",
    ),
    "two kinds of signature, in small records": (
        {"signature": "ML-DSA-44", "client_signature": "Ed25519", "max_record_bytes": 1024}
        | {"tickets": 0},
        f"{LEAN} -groups MLKEM512 -sigalgs mldsa44:ed25519 -maxfraglen 1024",
        "-groups MLKEM512 -client_sigalgs ed25519 -num_tickets 0",
    ),
    "resumed in small records": (
        {"signature": "Ed25519", "mode": "resume", "max_record_bytes": 512},
        f"{LEAN} -groups MLKEM512 -sigalgs ed25519 -maxfraglen 512",
        "-groups MLKEM512",
    ),
    "resumed with a raw key": (
        {"signature": "Ed25519", "mode": "resume", "raw_public_key": True},
        f"{LEAN} -groups MLKEM512 -sigalgs ed25519 -enable_server_rpk",
        "-groups MLKEM512 -enable_server_rpk",
    ),
    "a ticket that holds a long ALPN name": (
        {"signature": "Ed25519", "alpn": ["x-amzn-mqtt-ca"]},
        f"{LEAN} -groups MLKEM512 -sigalgs ed25519 -alpn x-amzn-mqtt-ca",
        "-groups MLKEM512 -alpn x-amzn-mqtt-ca",
    ),
    "a cached intermediate": (
        {"signature": "ML-DSA-44", "cached_certificates": "intermediates"},
        f"{LEAN} -groups MLKEM512 -sigalgs mldsa44",
        "-groups MLKEM512",
    ),
    "TLS 1.2 with CBC": (
        {"protocol": "tls1.2", "cipher_suite": "ECDHE-RSA-AES256-SHA384", "signature": "RSA-2048"},
        "-tls1_2 -cipher ECDHE-RSA-AES256-SHA384 -groups P-256 -sigalgs rsa_pss_rsae_sha256"
        " -noservername",
        "",
    ),
}


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


@pytest.fixture(scope="module")
def openssl():
    """The binary, and how the names of its version's stacks begin."""
    binary = os.environ.get("NBSIM_OPENSSL") or shutil.which("openssl")
    version = binary and subprocess.check_output([binary, "version"], text=True).split()[1]
    for start, stacks in {"3.5.": "openssl-3.5-", "3.6.": "openssl-3.5-", "4.": "openssl-"}.items():
        if version and version.startswith(start):
            return binary, stacks
    return unavailable("needs OpenSSL 3.5 or newer, which has ML-DSA; set NBSIM_OPENSSL")


@pytest.fixture(scope="module")
def keys():
    with KeySource("live", 1, lambda notice: None) as keys:
        try:
            keys.shares("ML-KEM-512")
        except NbsimError as error:
            unavailable(str(error))
        yield keys


def identity(keys, algorithm, form, folder, cached=False):
    """The options of the side that has this chain, and of the side that trusts it."""
    chain = keys.chain([algorithm] * 3, form)
    leaf, intermediate, root = (pem(each.der) for each in (*chain.sent, chain.root))
    texts = {"-cert": leaf, "-key": keys.leaf_key_pem([algorithm] * 3, form)}
    texts |= {"-CAfile": root + intermediate} if cached else {"-cert_chain": intermediate}
    texts.setdefault("-CAfile", root)
    options = {}
    for option, text in texts.items():
        options[option] = folder / f"{form.purpose}{option}.pem"
        options[option].write_text(text)
    trust = ["-CAfile", options.pop("-CAfile")]
    return [word for pair in options.items() for word in pair], trust


@pytest.mark.parametrize("name", CASES)
def test_real_records_are_the_predicted_ones(name, openssl, keys, tmp_path):
    (binary, stacks), (chosen, client, server) = openssl, CASES[name]
    settings = settings_of(**chosen | {"stack": stacks + chosen.get("stack", "lean")})
    cached = settings.cached_certificates != "none"
    has, trusts = identity(keys, settings.signature[0], CertificateForm(), tmp_path, cached)
    client, server = client.split() + trusts, server.split() + has
    if not settings.raw_public_key:
        client.append("-verify_return_error")
    if settings.client_signature:
        has, trusts = identity(keys, settings.client_signature[0], CLIENT_FORM, tmp_path)
        client += has
        server += [*trusts, "-Verify", 5, "-verify_return_error"]

    with serving(binary, *server) as (process, port):
        if settings.mode == "resume":
            handshake_records(binary, process, port, *client, "-sess_out", tmp_path / "session")
            client += ["-sess_in", tmp_path / "session"]
        real = handshake_records(binary, process, port, *client)

    steps = build_handshake(settings, keys, DATAGRAM_BYTES).exchange.steps
    assert real == tuple(
        [record.size_bytes for step in steps if step.sender is side for record in step.records]
        for side in Side
    )
