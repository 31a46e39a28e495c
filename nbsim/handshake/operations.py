"""The public-key work behind a key exchange and a chain."""

from collections.abc import Iterable

from nbsim.core.steps import Operation, OperationName
from nbsim.crypto.material import Algorithm, Certificate


def generating(*algorithms: Algorithm) -> list[Operation]:
    """Making the first share of each key exchange."""
    return [Operation("generate", part.name) for each in algorithms for part in _parts(each)]


def encapsulating(algorithm: Algorithm) -> list[Operation]:
    """Answering a share. With Diffie-Hellman that takes a key pair too."""
    return _work(algorithm, kem=("encapsulate",), dh=("generate", "derive"), signature=("encrypt",))


def decapsulating(algorithm: Algorithm) -> list[Operation]:
    """Getting the secret from the answer."""
    return _work(algorithm, kem=("decapsulate",), dh=("derive",), signature=("decrypt",))


def checking(certificates: Iterable[Certificate]) -> list[Operation]:
    operations = []
    for each in certificates:
        operations.append(Operation("parse_certificate", each.key.name))
        operations.append(Operation("verify", each.signer.name))
    return operations


def _work(algorithm: Algorithm, **by_kind: tuple[OperationName, ...]) -> list[Operation]:
    """The one signature key that also carries a secret is RSA's."""
    return [Operation(name, part.name) for part in _parts(algorithm) for name in by_kind[part.kind]]


def _parts(algorithm: Algorithm) -> tuple[Algorithm, ...]:
    return algorithm.parts or (algorithm,)
