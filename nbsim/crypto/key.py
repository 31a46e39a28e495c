"""What a chain needs of a key pair, and the key that stands in when sizes are recorded."""

import hashlib
from dataclasses import dataclass
from typing import Protocol

from nbsim.core.steps import SizesSource
from nbsim.crypto import der
from nbsim.crypto.material import Algorithm


class Key(Protocol):
    @property
    def algorithm(self) -> Algorithm: ...

    @property
    def source(self) -> SizesSource: ...

    def public(self) -> bytes:
        """The public key, as a key share or a certificate carries it."""

    def sign(self, message: bytes) -> bytes: ...

    def reply(self) -> bytes:
        """What a peer sends to share a secret with this key: a ciphertext, or its own key."""


@dataclass(frozen=True)
class FillerKey:
    """Noise of the recorded lengths, which compresses no better than keys do."""

    algorithm: Algorithm
    label: str
    source: SizesSource = "recorded"

    def public(self) -> bytes:
        if self.algorithm.family == "RSA":
            # A reader of the certificate takes the key's size from the modulus.
            modulus = b"\xc0" + filler(self.label, self.algorithm.output_bytes - 1)
            return der.sequence(der.integer(int.from_bytes(modulus)), der.integer(65537))
        return filler(self.label, self.algorithm.public_key_bytes)

    def sign(self, message: bytes) -> bytes:
        digest = hashlib.sha256(message).hexdigest()
        return filler(f"{self.label}/{digest}", self.algorithm.output_bytes)

    def reply(self) -> bytes:
        return filler(f"{self.label}/reply", self.algorithm.output_bytes)


@dataclass(frozen=True)
class HybridKey:
    algorithm: Algorithm
    parts: tuple[Key, ...]

    @property
    def source(self) -> SizesSource:
        return joint_source(*self.parts)

    def public(self) -> bytes:
        return b"".join(part.public() for part in self.parts)

    def sign(self, message: bytes) -> bytes:
        return b"".join(part.sign(message) for part in self.parts)

    def reply(self) -> bytes:
        return b"".join(part.reply() for part in self.parts)


def joint_source(*keys: Key) -> SizesSource:
    return "live" if all(key.source == "live" for key in keys) else "recorded"


def filler(label: str, size_bytes: int) -> bytes:
    return hashlib.shake_256(label.encode()).digest(size_bytes)
