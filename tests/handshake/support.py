"""Builds handshakes from a few keys."""

from dataclasses import replace
from pathlib import Path

from nbsim.config.settings import validate
from nbsim.core.steps import Side
from nbsim.crypto.keys import KeySource
from nbsim.handshake.build import build_handshake
from nbsim.handshake.settings import HandshakeSettings
from nbsim.handshake.tls.stack import own_datagram_bytes

DATA = Path(__file__).parent / "data"
DATAGRAM_BYTES = 1172


class PinnedKeys(KeySource):
    """Recorded sizes, with the lengths of the ECDSA signatures fixed, the server's first."""

    def __init__(self, ecdsa_bytes=()):
        super().__init__("recorded", seed=1, notify=print)
        self._ecdsa_bytes = list(ecdsa_bytes)

    def chain(self, algorithms, form):
        return self._pinned(super().chain(algorithms, form))

    def measured_chain(self, path, key):
        return self._pinned(super().measured_chain(path, key))

    def _pinned(self, chain):
        if self._ecdsa_bytes and chain.sent[0].key.family == "ECDSA":
            return replace(chain, proof_bytes=self._ecdsa_bytes.pop(0))
        return chain


def settings_of(**keys):
    for key in ("chain", "client_chain"):
        if key in keys:
            keys[key] = DATA / keys[key]
    return validate(HandshakeSettings, keys, "handshake")


def handshake_of(ecdsa_bytes=(), datagram_bytes=DATAGRAM_BYTES, **keys):
    return build_handshake(settings_of(**keys), PinnedKeys(ecdsa_bytes), datagram_bytes)


def predicted(case):
    """The handshake of a case in data/embedded.yaml or data/crossed.yaml."""
    keys = case["handshake"]
    datagram_bytes = case.get("datagram_bytes") or own_datagram_bytes(settings_of(**keys))
    return handshake_of(case.get("ecdsa", ()), datagram_bytes or DATAGRAM_BYTES, **keys)


def as_measured(handshake, case):
    """A handshake's sizes, under those keys that the case has."""
    steps = handshake.exchange.steps
    data = [handshake.framing_of(side).record("data", 100).size_bytes for side in Side]
    sizes = {
        "flights": [", ".join(f"{m.name} {m.size_bytes}" for m in step.messages) for step in steps],
        "records": [[record.size_bytes for record in step.records] for step in steps],
        "datagrams": [list(step.datagrams_bytes) for step in steps],
        "data": data[: len(case["data"])],
    }
    return {key: value for key, value in sizes.items() if key in case}


def names(exchange):
    return [[message.name for message in step.messages] for step in exchange.steps]


def message(handshake, name):
    """The first message of this name."""
    steps = handshake.exchange.steps
    return next(each for step in steps for each in step.messages if each.name == name)


def work(handshake, side):
    """One side's operations, in order."""
    return [
        f"{operation.name} {operation.algorithm}"
        for step in handshake.exchange.steps
        for operation in (step.before_sending if step.sender == side else step.on_arrival)
    ]
