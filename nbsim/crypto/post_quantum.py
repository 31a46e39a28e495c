"""Post-quantum key pairs through liboqs-python. Only the child process imports this."""

import ctypes
import ctypes.util
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from nbsim.core.errors import NbsimError
from nbsim.crypto.material import Algorithm, Kind
from nbsim.crypto.pairs import Exchanger, Operations, Pair, Signer

FROM_LIBOQS = "liboqs"
_VERSIONS = ("0.13", "0.14", "0.15", "0.16")
_RandomBytes = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_size_t)


class Liboqs:
    def __init__(self, path: str) -> None:
        self._library = ctypes.CDLL(path)
        self._library.OQS_version.restype = ctypes.c_char_p
        self.version: str = self._library.OQS_version().decode()
        if ".".join(self.version.split(".")[:2]) not in _VERSIONS:
            raise NbsimError(f"it is {self.version}, not {_VERSIONS[0]} to {_VERSIONS[-1]}.")
        self._oqs = _wrapper_around(self._library)

    def algorithms(self) -> tuple[Algorithm, ...]:
        kems = self._oqs.get_enabled_kem_mechanisms()
        # The external-mu variants sign a digest, never a message.
        schemes = [name for name in self._oqs.get_enabled_sig_mechanisms() if "extmu" not in name]
        return (
            *(self._described(name, "kem") for name in kems),
            *(self._described(name, "signature") for name in schemes),
        )

    def pair(self, algorithm: Algorithm, rng: Random) -> Pair:
        mechanism = self._mechanism(algorithm.name, algorithm.kind)
        with self.seeded(rng):
            return _Kem(mechanism) if algorithm.kind == "kem" else _Scheme(mechanism)

    @contextmanager
    def seeded(self, rng: Random) -> Iterator[None]:
        """The wrapper cannot seed signing, but the C library takes a generator."""
        hook = _RandomBytes(lambda to, size: ctypes.memmove(to, rng.randbytes(size), size))
        self._library.OQS_randombytes_custom_algorithm(hook)
        try:
            yield
        finally:
            self._library.OQS_randombytes_switch_algorithm(b"system")

    def _mechanism(self, name: str, kind: Kind) -> Any:
        return self._oqs.KeyEncapsulation(name) if kind == "kem" else self._oqs.Signature(name)

    def _described(self, name: str, kind: Kind) -> Algorithm:
        with self._mechanism(name, kind) as mechanism:
            return Algorithm(name, kind, FROM_LIBOQS, mechanism.details["claimed_nist_level"])


def _wrapper_around(library: Any) -> Any:
    """Imports liboqs-python bound to `library`. Left alone, it would search, or clone and build."""
    if not hasattr(library, "OQS_SIG_supports_ctx_str"):
        # Newer wrappers look this up on import. nbsim signs without a context.
        library.OQS_SIG_supports_ctx_str = lambda _name: False
    ctypes.util.find_library = lambda name: None
    # The class serves both `cdll` and, on Windows, `windll`.
    ctypes.LibraryLoader.LoadLibrary = lambda self, name: library  # type: ignore[method-assign]
    import oqs

    return oqs


class _Mechanism(Pair):
    def __init__(self, mechanism: Any) -> None:
        self._mechanism = mechanism
        self._spare = type(mechanism)(mechanism.details["name"])
        self.public = mechanism.generate_keypair()

    def generate(self) -> object:
        return self._spare.generate_keypair()

    def pkcs8(self, oid: str) -> bytes:
        from nbsim.crypto import der

        name, secret = self._mechanism.details["name"], self._mechanism.export_secret_key()
        if not name.startswith(("ML-DSA", "ML-KEM")):
            return super().pkcs8(oid)
        expanded_key = der.octets(secret)  # RFC 9881, section 6
        return der.sequence(der.integer(0), der.sequence(der.oid(oid)), der.octets(expanded_key))


class _Scheme(_Mechanism, Signer):
    def sign(self, message: bytes) -> bytes:
        return bytes(self._mechanism.sign(message))

    def verify(self, message: bytes, signature: bytes) -> bool:
        return bool(self._mechanism.verify(message, signature, self.public))


class _Kem(_Mechanism, Exchanger):
    def encapsulate(self, rng: Random) -> tuple[bytes, bytes]:
        ciphertext, secret = self._mechanism.encap_secret(self.public)
        return ciphertext, secret

    def decapsulate(self, reply: bytes) -> bytes:
        return bytes(self._mechanism.decap_secret(reply))

    def operations(self) -> Operations:
        ciphertext, _ = self._mechanism.encap_secret(self.public)
        return {
            "generate": self.generate,
            "encapsulate": lambda: self._mechanism.encap_secret(self.public),
            "decapsulate": lambda: self.decapsulate(ciphertext),
        }
