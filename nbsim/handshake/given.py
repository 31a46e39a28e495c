"""Handshakes whose bytes are given and not derived: typed flights, a capture, or none."""

import os.path

from nbsim.core.steps import Exchange, Message, Record, Side, Step
from nbsim.crypto.keys import KeySource
from nbsim.handshake.handshake import Handshake, Security
from nbsim.handshake.records import Framing
from nbsim.handshake.settings import (
    MAX_HANDSHAKE_BYTES,
    MAX_RECORD_BYTES,
    HandshakeSettings,
    refusal,
)

# Assumption: the data after typed flights is protected by AES-GCM.
_FRAMINGS = {
    "tls1.3": Framing(21, 1, 1, MAX_RECORD_BYTES, True),
    "tls1.2": Framing(29, 0, 1, MAX_RECORD_BYTES, True),
}


def check_given_bytes(settings: HandshakeSettings) -> None:
    protocol = settings.protocol.casefold()
    if settings.capture and settings.flights_bytes:
        raise refusal("each gives the flights. Keep one.", "capture", "flights_bytes")
    if settings.flights_bytes and protocol not in ("tls1.3", "tls1.2"):
        problem = "typed flights are TLS over TCP. For anything else, write a handshake file."
        raise refusal(problem, "flights_bytes", "protocol")
    if sum(settings.flights_bytes or ()) > MAX_HANDSHAKE_BYTES:
        raise refusal(f"they add up to over the limit of {MAX_HANDSHAKE_BYTES:,}.", "flights_bytes")
    if settings.capture and protocol.removeprefix("d") not in _FRAMINGS:
        raise refusal("a capture is read as TLS or DTLS.", "capture", "protocol")
    if settings.capture and not os.path.isfile(settings.capture):  # noqa: PTH113
        raise refusal(f"there is no file {settings.capture}.", "capture")


def no_handshake(settings: HandshakeSettings) -> Handshake:
    return Handshake(
        protocol="none",
        exchange=Exchange("tcp", (), 0),
        sizes_source="typed",
        security=Security(False, False, False, 0),
        unused_keys=settings.given_besides(["protocol"]),
        has_records=False,
    )


def typed_handshake(settings: HandshakeSettings) -> Handshake:
    flights_bytes = settings.flights_bytes or ()
    protocol, count = settings.protocol.casefold(), len(flights_bytes)
    steps = tuple(_typed_step(index, size_bytes) for index, size_bytes in enumerate(flights_bytes))
    finished = (count - 1) // 2 * 2  # the client's last flight
    # In TLS 1.3, a flight after it is tickets, for which the client does not wait.
    ready = finished if protocol == "tls1.3" and count > 2 else count - 1
    return Handshake(
        protocol=protocol,
        exchange=Exchange("tcp", steps, count, ready, finished),
        sizes_source="typed",
        unused_keys=settings.given_besides(["protocol", "flights_bytes"]),
        framing=_FRAMINGS[protocol],
        has_operations=False,
        has_records=False,
    )


def captured_handshake(settings: HandshakeSettings, keys: KeySource, size_bytes: int) -> Handshake:
    from nbsim.handshake.capture.baseline import build_captured

    return build_captured(settings, keys, size_bytes)


def _typed_step(index: int, size_bytes: int) -> Step:
    name = f"Flight {index + 1}"
    return Step(
        sender=Side.SERVER if index % 2 else Side.CLIENT,
        messages=(Message(name, size_bytes),),
        records=(Record(name, size_bytes, size_bytes),),
        waits_for=index - 1 if index else None,
    )
