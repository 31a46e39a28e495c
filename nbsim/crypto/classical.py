"""Classical key pairs. `cryptography` takes no seed, so each private key is drawn here."""

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, padding, rsa, x448, x25519
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)
from cryptography.x509 import ObjectIdentifier

from nbsim.crypto.material import Algorithm
from nbsim.crypto.pairs import Group, Operations, Pair, Signer

_RAW_KEYS: dict[str, tuple[Any, int]] = {
    "X25519": (x25519.X25519PrivateKey, 32),
    "X448": (x448.X448PrivateKey, 56),
    "Ed25519": (ed25519.Ed25519PrivateKey, 32),
    "Ed448": (ed448.Ed448PrivateKey, 57),
}
_RSA_EXPONENT = 65537
_PREMASTER_SECRET = bytes(48)


def classical_pair(algorithm: Algorithm, rng: Random) -> Pair:
    if algorithm.family == "FFDH":
        from nbsim.crypto.primes import FiniteFieldPair

        return FiniteFieldPair(algorithm.name, rng)
    families: dict[str, Callable[[Algorithm, Random], Pair]]
    families = {"XDH": _Xdh, "EdDSA": _EdDsa, "ECDH": _Ecdh, "ECDSA": _Ecdsa, "RSA": _Rsa}
    return families[algorithm.family](algorithm, rng)


class _Classical(Pair):
    _algorithm: Algorithm
    _key: Any

    def pkcs8(self, oid: str) -> bytes:
        return bytes(self._key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption()))


class _Raw(_Classical):
    def __init__(self, algorithm: Algorithm, rng: Random) -> None:
        self._algorithm = algorithm
        self._kind, size_bytes = _RAW_KEYS[algorithm.name]
        self._key = self._kind.from_private_bytes(rng.randbytes(size_bytes))
        self.public = self._key.public_key().public_bytes_raw()

    def generate(self) -> object:
        return self._kind.generate()


class _Curve(_Classical):
    def __init__(self, algorithm: Algorithm, rng: Random) -> None:
        self._algorithm = algorithm
        self._curve = ec.get_curve_for_oid(ObjectIdentifier(algorithm.oid))()
        scalar = rng.randrange(1, self._curve.group_order)
        self._key = ec.derive_private_key(scalar, self._curve)
        point = self._key.public_key()
        self.public = point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    def generate(self) -> object:
        return ec.generate_private_key(self._curve)


class _Xdh(_Raw, Group):
    def peer(self, rng: Random) -> Group:
        return _Xdh(self._algorithm, rng)

    def decapsulate(self, reply: bytes) -> bytes:
        kind = x25519.X25519PublicKey if self._algorithm.name == "X25519" else x448.X448PublicKey
        return bytes(self._key.exchange(kind.from_public_bytes(reply)))


class _Ecdh(_Curve, Group):
    def peer(self, rng: Random) -> Group:
        return _Ecdh(self._algorithm, rng)

    def decapsulate(self, reply: bytes) -> bytes:
        point = ec.EllipticCurvePublicKey.from_encoded_point(self._curve, reply)
        return bytes(self._key.exchange(ec.ECDH(), point))


class _ClassicalSigner(_Classical, Signer):
    _scheme: tuple[object, ...] = ()

    def sign(self, message: bytes) -> bytes:
        return bytes(self._key.sign(message, *self._scheme))

    def verify(self, message: bytes, signature: bytes) -> bool:
        try:
            self._public_key.verify(signature, message, *self._scheme)
        except InvalidSignature:
            return False
        return True

    @cached_property
    def _public_key(self) -> Any:
        return self._key.public_key()


class _EdDsa(_Raw, _ClassicalSigner):
    pass


class _Ecdsa(_Curve, _ClassicalSigner):
    _scheme = (ec.ECDSA(SHA256(), deterministic_signing=True),)  # RFC 6979


class _Rsa(_ClassicalSigner):
    _scheme = (padding.PKCS1v15(), SHA256())

    def __init__(self, algorithm: Algorithm, rng: Random) -> None:
        from nbsim.crypto.primes import rsa_prime

        size_bits = int(algorithm.name.removeprefix("RSA-"))
        p, q = (rsa_prime(size_bits // 2, _RSA_EXPONENT, rng) for _ in range(2))
        d = pow(_RSA_EXPONENT, -1, (p - 1) * (q - 1))
        public = rsa.RSAPublicNumbers(_RSA_EXPONENT, p * q)
        numbers = rsa.RSAPrivateNumbers(p, q, d, d % (p - 1), d % (q - 1), pow(q, -1, p), public)
        # Validation would test both primes again, which takes longer than finding them.
        self._key = numbers.private_key(unsafe_skip_rsa_key_validation=True)
        self.public = self._public_key.public_bytes(Encoding.DER, PublicFormat.PKCS1)

    def generate(self) -> object:
        return rsa.generate_private_key(_RSA_EXPONENT, self._key.key_size)

    def operations(self) -> Operations:
        scheme = padding.PKCS1v15()
        ciphertext = self._public_key.encrypt(_PREMASTER_SECRET, scheme)
        return super().operations() | {
            "encrypt": lambda: self._public_key.encrypt(_PREMASTER_SECRET, scheme),
            "decrypt": lambda: self._key.decrypt(ciphertext, scheme),
        }
