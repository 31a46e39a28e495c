"""Key shares and chains for one seed, live or from recorded sizes."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from nbsim.core.errors import InputError, NbsimError
from nbsim.core.steps import SizesSource
from nbsim.crypto import der
from nbsim.crypto.algorithms import find_algorithm, find_key_exchange, find_signature
from nbsim.crypto.chain_file import measure_chain
from nbsim.crypto.forms import CertificateForm
from nbsim.crypto.issuing import Key, filler, issue_chain, joint_source
from nbsim.crypto.material import Algorithm, Chain, Shares

if TYPE_CHECKING:
    from nbsim.crypto.live import LiveProcess

SizesMode = Literal["auto", "live", "recorded"]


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
    """The keys of an algorithm's parts, which act as one."""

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
        # The RSA ciphertext in a composite KEM is as long as a signature.
        return b"".join(
            part.sign(b"") if part.algorithm.family == "RSA" else part.reply()
            for part in self.parts
        )


class KeySource:
    """Makes each thing once. What it makes depends on the seed, never on the order of asking.

    An algorithm is given as itself or as the user wrote it. Anyone who knows the seed has the
    private keys, so they are for measuring only.
    """

    def __init__(self, mode: SizesMode, seed: int, notify: Callable[[str], None]) -> None:
        self._mode = mode
        self._seed = seed
        self._notify = notify
        self._said: set[str] = set()
        self._shares: dict[Algorithm, Shares] = {}
        self._chains: dict[tuple[tuple[Algorithm, ...], CertificateForm], Chain] = {}
        self._measured: dict[Path, Chain] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if process := vars(self).pop("_process", None):
            process.close()

    @property
    def liboqs_version(self) -> str | None:
        """That of the library in use. None if the sizes are recorded, or no key was needed yet."""
        process = vars(self).get("_process")
        return process.version if process else None

    def shares(self, name: str | Algorithm) -> Shares:
        algorithm = _found(name, find_key_exchange, "handshake.key_exchange")
        if algorithm not in self._shares:
            key = self._key(algorithm, "key share")
            sizes = len(key.public()), len(key.reply())
            self._shares[algorithm] = Shares(algorithm.name, *sizes, key.source)
        return self._shares[algorithm]

    def chain(self, algorithms: Sequence[str | Algorithm], form: CertificateForm) -> Chain:
        """One certificate for each algorithm, from leaf to root."""
        levels = _levels(algorithms)
        if (levels, form) not in self._chains:
            keys = [self._chain_key(each, form, height) for height, each in enumerate(levels)]
            self._chains[levels, form] = issue_chain(keys, form)
        return self._chains[levels, form]

    def measured_chain(self, path: Path, key: str) -> Chain:
        """The chain in the user's PEM or DER file. `key` is the scenario key to blame."""
        if path not in self._measured:
            chain = self._measured[path] = measure_chain(path, key)
            for used in (used for each in chain.sent for used in (each.key, each.signer)):
                if used.family == "unknown":
                    self._say(f"{path} uses {used.name}, which is not known to be quantum-safe.")
        return self._measured[path]

    def adopt_chain(self, name: Path, chain: Chain) -> Path:
        """From here on, `measured_chain` has a chain that is in no file of its own by this name."""
        self._measured[name] = chain
        return name

    def leaf_key_pem(self, algorithms: Sequence[str | Algorithm], form: CertificateForm) -> str:
        """The PKCS #8 key with which a real TLS server can serve the same live `chain`."""
        from nbsim.crypto.live import LiveKey

        key = self._chain_key(_levels(algorithms)[0], form, height=0)
        if not isinstance(key, LiveKey):
            raise NbsimError(f"there is no live private key for {key.algorithm.name}.")
        return key.private_pem()

    def _chain_key(self, algorithm: Algorithm, form: CertificateForm, height: int) -> Key:
        return self._key(algorithm, f"{form.purpose} certificate {height}")

    def _key(self, algorithm: Algorithm, role: str) -> Key:
        if algorithm.parts:
            return HybridKey(algorithm, tuple(self._key(part, role) for part in algorithm.parts))
        label = f"{self._seed}/{role}/{algorithm.name}"
        if self._process and (live_key := self._process.key(algorithm, label)):
            return live_key
        if not algorithm.sizes_from:
            raise InputError(f"{algorithm.name} has no recorded sizes; it needs live.", ["sizes"])
        if self._process:
            self._say(
                f"liboqs {self._process.version} does not supply {algorithm.name}; "
                f"its sizes are recorded, from {algorithm.sizes_from}."
            )
        return FillerKey(algorithm, label)

    @cached_property
    def _process(self) -> "LiveProcess | None":
        if self._mode == "recorded":
            return None
        from nbsim.crypto.liboqs import start_liboqs

        try:
            return start_liboqs(self._notify, retry_build=self._mode == "live")
        except NbsimError as error:
            if self._mode == "live":
                raise
            self._notify(f"Using recorded sizes: {error}")
            return None

    def _say(self, notice: str) -> None:
        if notice not in self._said:
            self._said.add(notice)
            self._notify(notice)


def _levels(algorithms: Sequence[str | Algorithm]) -> tuple[Algorithm, ...]:
    key = "handshake.signature"
    first, *issuers = algorithms
    leaf = _found(first, find_algorithm if issuers else find_signature, key)
    if leaf.family == "FFDH":
        raise InputError(f"nbsim makes no certificate for a key of {leaf.name}.", [key])
    return (leaf, *(_found(issuer, find_signature, key) for issuer in issuers))


def _found(name: str | Algorithm, find: Callable[[str, str], Algorithm], key: str) -> Algorithm:
    return name if isinstance(name, Algorithm) else find(name, key)
