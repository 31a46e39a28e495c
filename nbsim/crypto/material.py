"""What the crypto layer hands to the handshake layer: plain values, safe to pickle."""

from dataclasses import dataclass
from typing import Literal

from nbsim.core.steps import SizesSource

Kind = Literal["kem", "dh", "hybrid", "signature"]


@dataclass(frozen=True, slots=True)
class Algorithm:
    name: str
    kind: Kind
    family: str
    nist_level: int = 0
    """NIST's post-quantum security category, 1 to 5; 0 if it has none."""
    parts: tuple["Algorithm", ...] = ()
    """Of a hybrid, the group and the KEM. Of a composite, its two algorithms. Of a variant, such
    as a pre-hash signature, the one algorithm whose sizes and work it shares."""
    public_key_bytes: int = 0
    output_bytes: int = 0
    """A typical signature, a ciphertext or a second public key; 0 where none is recorded."""
    sizes_from: str = ""
    oid: str = ""
    """The key's identifier in a certificate; for an elliptic curve, the curve's."""
    other_names: tuple[str, ...] = ()

    @property
    def quantum_safe(self) -> bool:
        return self.nist_level > 0


@dataclass(frozen=True, slots=True)
class Shares:
    """One key exchange: a public key out, and a ciphertext or second public key back."""

    algorithm: str
    client_bytes: int
    server_bytes: int
    source: SizesSource


@dataclass(frozen=True, slots=True)
class Certificate:
    der: bytes
    key: Algorithm
    signer: Algorithm
    """The algorithm of the issuer's key, such as RSA-2048."""
    spki_bytes: int
    subject_bytes: int
    """The DER length of the subject's name, and below of the issuer's."""
    issuer_bytes: int


@dataclass(frozen=True, slots=True)
class Chain:
    sent: tuple[Certificate, ...]
    """Leaf first."""
    root: Certificate | None
    """The trust anchor, where it is known and not sent."""
    proof_bytes: int
    """What the leaf's key adds to a handshake: a signature, or a ciphertext for a KEM key."""
    source: SizesSource
