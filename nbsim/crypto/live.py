"""Live keys, which stay in a child process.

liboqs has one random generator per process, makes no promise about threads or fork, and can
overflow a stack. In a child, none of that reaches the simulation or the user's program.
"""

import os
import pickle
import subprocess
import sys
import weakref
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from nbsim.core.errors import NbsimError
from nbsim.core.steps import OperationName, SizesSource
from nbsim.crypto.algorithms import FROM_FILE, known_algorithms, plain, spellings
from nbsim.crypto.material import Algorithm
from nbsim.crypto.pem import pem

_CLASSICAL_FAMILIES = ("ECDH", "ECDSA", "EdDSA", "FFDH", "RSA", "XDH")


class LiveProcess:
    """The parent's end of `nbsim.crypto.child`, with one liboqs loaded."""

    def __init__(self, library: str) -> None:
        self.library = library
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "nbsim.crypto.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self.close = weakref.finalize(self, _end, self._child)
        try:
            version, algorithms = self.call("load", library)
        except NbsimError as error:
            self.close()
            raise NbsimError(f"{library} cannot be used: {error}") from None
        self.version: str = version
        self.algorithms: tuple[Algorithm, ...] = algorithms

    def key(self, algorithm: Algorithm, label: str) -> "LiveKey | None":
        """The key pair that `label` seeds, or None if nothing here implements the algorithm."""
        if algorithm.family in _CLASSICAL_FAMILIES:
            return LiveKey(algorithm, label, self, algorithm)
        is_users = algorithm.family == FROM_FILE and algorithm not in known_algorithms()
        names = set() if is_users else spellings(algorithm)
        own = next((each for each in self.algorithms if plain(each.name) in names), None)
        return LiveKey(algorithm, label, self, own) if own else None

    def call(self, request: str, *arguments: object) -> Any:
        assert self._child.stdin and self._child.stdout
        try:
            pickle.dump((request, arguments), self._child.stdin)
            self._child.stdin.flush()
            problem, result = pickle.load(self._child.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            problem = f"the process that makes keys ended with status {self._child.wait()}."
        if problem:
            raise NbsimError(problem)
        return result


@dataclass(frozen=True)
class LiveKey:
    """Every signature is verified, and every reply is shown to give both sides one secret."""

    algorithm: Algorithm
    label: str
    process: LiveProcess
    implementation: Algorithm
    """The algorithm under the name that its library uses."""
    source: SizesSource = "live"

    def public(self) -> bytes:
        return bytes(self._call("public"))

    def sign(self, message: bytes) -> bytes:
        return bytes(self._call("sign", message))

    def reply(self) -> bytes:
        return bytes(self._call("reply"))

    def private_pem(self) -> str:
        return pem(self._call("private", self.algorithm.oid), "PRIVATE KEY")

    def durations_ns(self, seconds: float) -> dict[OperationName, list[int]]:
        """How long each operation took, repeated for `seconds`."""
        return dict(self._call("durations_ns", seconds))

    def _call(self, request: str, *arguments: object) -> Any:
        try:
            return self.process.call(request, self.implementation, self.label, *arguments)
        except NbsimError as error:
            raise NbsimError(f"live {self.algorithm.name} failed: {error}") from None


def _end(child: subprocess.Popen[bytes]) -> None:
    # Forked workers may hold the pipe open, so the child cannot be left to notice its end.
    with suppress(BrokenPipeError), child:
        child.kill()
