"""The child process: it answers pickled requests from `nbsim.crypto.live` until its input ends."""

import os
import pickle
import random
import sys
import time
from collections.abc import Callable
from typing import Any

from nbsim.core.errors import NbsimError
from nbsim.core.steps import OperationName
from nbsim.crypto.material import Algorithm
from nbsim.crypto.pairs import Exchanger, Pair, Signer
from nbsim.crypto.post_quantum import FROM_LIBOQS, Liboqs

_FEWEST_REPEATS = 3


class _Requests:
    def __init__(self) -> None:
        self._pairs: dict[str, Pair] = {}

    def load(self, library: str) -> tuple[str, tuple[Algorithm, ...]]:
        self._liboqs = Liboqs(library)
        return self._liboqs.version, self._liboqs.algorithms()

    def public(self, algorithm: Algorithm, label: str) -> bytes:
        return self._pair(algorithm, label).public

    def private(self, algorithm: Algorithm, label: str, oid: str) -> bytes:
        return self._pair(algorithm, label).pkcs8(oid)

    def sign(self, algorithm: Algorithm, label: str, message: bytes) -> bytes:
        pair = self._pair(algorithm, label)
        assert isinstance(pair, Signer)
        with self._liboqs.seeded(random.Random(label.encode() + message)):
            signature = pair.sign(message)
        if not pair.verify(message, signature):
            raise NbsimError("a signature did not verify.")
        return signature

    def reply(self, algorithm: Algorithm, label: str) -> bytes:
        pair = self._pair(algorithm, label)
        assert isinstance(pair, Exchanger)
        rng = random.Random(f"{label}/reply")
        with self._liboqs.seeded(rng):
            reply, secret = pair.encapsulate(rng)
        if pair.decapsulate(reply) != secret:
            raise NbsimError("the two sides' secrets differ.")
        return reply

    def durations_ns(
        self, algorithm: Algorithm, label: str, seconds: float
    ) -> dict[OperationName, list[int]]:
        operations = self._pair(algorithm, label).operations()
        return {name: _repeat(operation, seconds) for name, operation in operations.items()}

    def _pair(self, algorithm: Algorithm, label: str) -> Pair:
        if label not in self._pairs:
            rng = random.Random(label)
            if algorithm.family == FROM_LIBOQS:
                self._pairs[label] = self._liboqs.pair(algorithm, rng)
            else:
                from nbsim.crypto.classical import classical_pair

                self._pairs[label] = classical_pair(algorithm, rng)
        return self._pairs[label]


def _repeat(operation: Callable[[], object], seconds: float) -> list[int]:
    operation()  # the first call also loads code and tables
    durations_ns: list[int] = []
    end = time.monotonic() + seconds
    while len(durations_ns) < _FEWEST_REPEATS or time.monotonic() < end:
        start_ns = time.thread_time_ns()
        operation()
        durations_ns.append(time.thread_time_ns() - start_ns)
    return durations_ns


def _answer(requests: _Requests, request: str, arguments: tuple[Any, ...]) -> tuple[str, Any]:
    try:
        return "", getattr(requests, request)(*arguments)
    except Exception as error:
        return (str(error) or type(error).__name__).rstrip(".") + ".", None


def _serve() -> None:
    # liboqs and its wrapper print, so the answers get the pipe to themselves.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    requests = _Requests()
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        pickle.dump(_answer(requests, *pickle.load(sys.stdin.buffer)), answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
