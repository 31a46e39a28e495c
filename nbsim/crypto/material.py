"""What the crypto layer hands to the handshake layer: plain values, safe to pickle."""

from dataclasses import dataclass

from nbsim.core.steps import SizesSource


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
    key_algorithm: str
    signed_with: str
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
