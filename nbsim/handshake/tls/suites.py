"""Cipher suites, by their IANA and OpenSSL names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from nbsim.core.errors import shortened, suggest
from nbsim.handshake.settings import refusal
from nbsim.handshake.tls.stack import Stack

_HASH_BYTES = {"SHA": 20, "SHA256": 32, "SHA384": 48}
_TLS13_CIPHERS = (
    "AES_128_GCM_SHA256",
    "AES_256_GCM_SHA384",
    "CHACHA20_POLY1305_SHA256",
    "AES_128_CCM_SHA256",
    "AES_128_CCM_8_SHA256",
)

# Each TLS 1.2 cipher with OpenSSL's name for it.
_CBC = {
    "AES_128_CBC_SHA": "AES128-SHA",
    "AES_256_CBC_SHA": "AES256-SHA",
    "AES_128_CBC_SHA256": "AES128-SHA256",
}
_CBC_SHA256 = {"AES_256_CBC_SHA256": "AES256-SHA256"}
_CBC_SHA384 = {"AES_256_CBC_SHA384": "AES256-SHA384"}
_GCM = {"AES_128_GCM_SHA256": "AES128-GCM-SHA256", "AES_256_GCM_SHA384": "AES256-GCM-SHA384"}
_CCM = {
    "AES_128_CCM": "AES128-CCM",
    "AES_256_CCM": "AES256-CCM",
    "AES_128_CCM_8": "AES128-CCM8",
    "AES_256_CCM_8": "AES256-CCM8",
}
_CHACHA = {"CHACHA20_POLY1305_SHA256": "CHACHA20-POLY1305"}
_RFC_8442 = {
    **_GCM,
    "AES_128_CCM_SHA256": "AES128-CCM",
    "AES_128_CCM_8_SHA256": "AES128-CCM8",
}

# The ciphers that IANA's registry pairs with each key exchange.
_TLS12_CIPHERS = {
    "PSK": _CBC | _CBC_SHA384 | _GCM | _CCM | _CHACHA,
    "RSA": _CBC | _CBC_SHA256 | _GCM | _CCM,
    "RSA_PSK": _CBC | _CBC_SHA384 | _GCM | _CHACHA,
    "DHE_PSK": _CBC | _CBC_SHA384 | _GCM | _CCM | _CHACHA,
    "DHE_RSA": _CBC | _CBC_SHA256 | _GCM | _CCM | _CHACHA,
    "ECDHE_PSK": _CBC | _CBC_SHA384 | _RFC_8442 | _CHACHA,
    "ECDHE_RSA": _CBC | _CBC_SHA384 | _GCM | _CHACHA,
    "ECDHE_ECDSA": _CBC | _CBC_SHA384 | _GCM | _CCM | _CHACHA,
    "ECDH_RSA": _CBC | _CBC_SHA384 | _GCM,
    "ECDH_ECDSA": _CBC | _CBC_SHA384 | _GCM,
}


@dataclass(frozen=True, slots=True)
class Suite:
    name: str
    cipher: str
    exchange: str | None = None
    """In TLS 1.2: PSK, RSA, DHE, ECDHE or ECDH. A TLS 1.3 suite names none."""
    authentication: str | None = None
    """In TLS 1.2: PSK, RSA or ECDSA."""

    @property
    def has_certificate(self) -> bool:
        return self.exchange == "RSA" or self.authentication != "PSK"

    @property
    def is_ephemeral(self) -> bool:
        return self.exchange in ("DHE", "ECDHE")

    @property
    def is_cbc(self) -> bool:
        return "CBC" in self.cipher

    @property
    def hash_bytes(self) -> int:
        return _HASH_BYTES.get(self.cipher.rpartition("_")[2], 32)

    @property
    def tag_bytes(self) -> int:
        return 8 if "CCM_8" in self.cipher else 16

    @property
    def nonce_bytes(self) -> int:
        """What a TLS 1.2 record carries of its nonce (RFC 5288, 3; RFC 7905, 2)."""
        return 0 if "CHACHA20" in self.cipher else 8


def find_suite(name: str) -> Suite:
    suites, spelling = _suites(), name.upper()
    if spelling.startswith("TLS"):  # Mbed TLS writes IANA's names with hyphens.
        spelling = re.sub("^TLS1_?3", "TLS", spelling.replace("-", "_"))
        spelling = re.sub(r"AES(?=\d)", "AES_", spelling)  # wolfSSL's TLS13-AES128-GCM-SHA256
    spelling = spelling.replace("CCM-8", "CCM8")
    if spelling not in suites:
        problem = f"no cipher suite is named {shortened(name)}. {suggest(name, suites)}"
        raise refusal(problem, "cipher_suite")
    return suites[spelling]


def usual_cipher(first_choice: str, client: Stack, server: Stack) -> str:
    """What the server makes of the client's first choice. A lean client leaves it no other."""
    favoured = server.server.ciphers
    keeps = client.is_lean or not favoured or first_choice in favoured
    return first_choice if keeps else favoured[0]


@cache
def _suites() -> dict[str, Suite]:
    suites = {f"TLS_{cipher}": Suite(f"TLS_{cipher}", cipher) for cipher in _TLS13_CIPHERS}
    for method, ciphers in _TLS12_CIPHERS.items():
        parts = method.split("_")
        for cipher, openssl_cipher in ciphers.items():
            suite = Suite(f"TLS_{method}_WITH_{cipher}", cipher, parts[0], parts[-1])
            suites |= dict.fromkeys(_names(suite, method, openssl_cipher), suite)
    return suites


def _names(suite: Suite, method: str, openssl_cipher: str) -> Iterator[str]:
    yield suite.name
    if method == "DHE_PSK" and "CCM_8" in suite.cipher:
        yield suite.name.replace("DHE_PSK", "PSK_DHE")  # as RFC 6655 spells it
    if suite.is_cbc and suite.authentication == "PSK":
        openssl_cipher = openssl_cipher.replace("-", "-CBC-")
    yield openssl_cipher if method == "RSA" else f"{method.replace('_', '-')}-{openssl_cipher}"
