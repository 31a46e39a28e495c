"""Handshakes whose bytes are given and not derived: typed flights, a capture, or none."""

from dataclasses import replace
from pathlib import Path

from nbsim.core.steps import Exchange, Message, Record, Side, Step
from nbsim.handshake.handshake import Handshake, Security
from nbsim.handshake.records import Framing
from nbsim.handshake.settings import MAX_RECORD_BYTES, HandshakeSettings, unused_note

# Assumption: the data after given flights is protected by AES-GCM.
_FRAMINGS = {
    "tls1.3": Framing(21, 1, 1, MAX_RECORD_BYTES, True),
    "tls1.2": Framing(29, 0, 1, MAX_RECORD_BYTES, True),
    "dtls1.3": Framing(21, 1, 1, MAX_RECORD_BYTES, True),
    "dtls1.2": Framing(37, 0, 1, MAX_RECORD_BYTES, True),
}


def no_handshake(settings: HandshakeSettings) -> Handshake:
    return Handshake(
        protocol="none",
        exchange=Exchange("tcp", (), 0),
        sizes_source="typed",
        security=Security(False, False, False, 0),
        notes=_unused(settings, "protocol"),
        has_records=False,
    )


def typed_handshake(settings: HandshakeSettings, flights_bytes: tuple[int, ...]) -> Handshake:
    protocol, count = settings.protocol.casefold(), len(flights_bytes)
    steps = tuple(_typed_step(index, size_bytes) for index, size_bytes in enumerate(flights_bytes))
    finished = (count - 1) // 2 * 2  # the client's last flight
    # In TLS 1.3, a flight after it is tickets, for which the client does not wait.
    ready = finished if protocol == "tls1.3" and count > 2 else count - 1
    return Handshake(
        protocol=protocol,
        exchange=Exchange("tcp", steps, count, ready, finished),
        sizes_source="typed",
        notes=_unused(settings, "protocol", "flights_bytes"),
        framing=_FRAMINGS[protocol],
        has_operations=False,
        has_records=False,
    )


def captured_handshake(settings: HandshakeSettings, path: Path) -> Handshake:
    from nbsim.handshake.capture import read_capture

    captured = read_capture(path, settings.connection)
    exchange, used = captured.exchange, ["capture", "connection"]
    if settings.timer and exchange.transport == "udp":
        timer = settings.timer.timer()
        steps = tuple(replace(step, resend=step.resend and timer) for step in exchange.steps)
        exchange = replace(exchange, steps=steps)
        used.append("timer")
    return Handshake(
        protocol=captured.protocol,
        exchange=exchange,
        sizes_source="measured",
        notes=(*captured.notes, *_unused(settings, *used)),
        framing=_FRAMINGS[captured.protocol],
        has_operations=False,
    )


def _typed_step(index: int, size_bytes: int) -> Step:
    name = f"Flight {index + 1}"
    return Step(
        sender=Side.SERVER if index % 2 else Side.CLIENT,
        messages=(Message(name, size_bytes),),
        records=(Record(name, size_bytes, size_bytes),),
        waits_for=index - 1 if index else None,
    )


def _unused(settings: HandshakeSettings, *used: str) -> tuple[str, ...]:
    return unused_note([key for key in settings.given() if key not in used])
