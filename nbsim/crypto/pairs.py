"""Real key pairs, as the child process sees them, whichever library implements them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random

from nbsim.core.errors import NbsimError
from nbsim.core.steps import OperationName

Operations = dict[OperationName, Callable[[], object]]
_TRANSCRIPT = bytes(130)  # what a TLS 1.3 CertificateVerify signs is this long


class Pair(ABC):
    public: bytes

    @abstractmethod
    def generate(self) -> object:
        """Makes another pair in the library's own way, to be timed."""

    @abstractmethod
    def operations(self) -> Operations:
        """Each operation, ready to be repeated."""

    def pkcs8(self, oid: str) -> bytes:
        raise NbsimError("its private key has no PKCS #8 form here.")


class Signer(Pair):
    @abstractmethod
    def sign(self, message: bytes) -> bytes: ...

    @abstractmethod
    def verify(self, message: bytes, signature: bytes) -> bool: ...

    def operations(self) -> Operations:
        signature = self.sign(_TRANSCRIPT)
        rng = Random(0)
        return {
            "generate": self.generate,
            # The time of a lattice signature depends on the message.
            "sign": lambda: self.sign(rng.randbytes(len(_TRANSCRIPT))),
            "verify": lambda: self.verify(_TRANSCRIPT, signature),
        }


class Exchanger(Pair):
    @abstractmethod
    def encapsulate(self, rng: Random) -> tuple[bytes, bytes]:
        """A peer's reply to this public key, and the peer's secret."""

    @abstractmethod
    def decapsulate(self, reply: bytes) -> bytes: ...


class Group(Exchanger):
    """Diffie-Hellman as a KEM: the reply is the peer's public key."""

    @abstractmethod
    def peer(self, rng: Random) -> "Group": ...

    def encapsulate(self, rng: Random) -> tuple[bytes, bytes]:
        peer = self.peer(rng)
        return peer.public, peer.decapsulate(self.public)

    def operations(self) -> Operations:
        peer = self.peer(Random(0))
        return {"generate": self.generate, "derive": lambda: self.decapsulate(peer.public)}
