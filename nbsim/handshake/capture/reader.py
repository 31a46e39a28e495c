"""Reads the flights of one TLS or DTLS handshake from a capture."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from nbsim.core.errors import InputError, Place
from nbsim.core.steps import Exchange, Message, Record, Side, Step
from nbsim.handshake.capture.causes import why_no_hello, why_unfinished
from nbsim.handshake.capture.connections import Conversation, Search, search
from nbsim.handshake.capture.encrypted import sort_tls13
from nbsim.handshake.capture.files import CaptureError
from nbsim.handshake.capture.flights import Flight, Sorted, Unfinished, sort_tls12
from nbsim.handshake.capture.hello import (
    ENCRYPT_THEN_MAC,
    SUPPORTED_VERSIONS,
    read_client_hello,
    read_server_hello,
)
from nbsim.handshake.capture.observed import Observed, observe_tls12, observe_tls13
from nbsim.handshake.capture.packets import PacketReader
from nbsim.handshake.capture.protection import Protection
from nbsim.handshake.capture.seen import (
    CHANGE_CIPHER_SPEC,
    UNPARTED,
    WITH_CONNECTION_ID,
    SeenRecord,
    Sent,
)
from nbsim.handshake.capture.tcp import read_tcp
from nbsim.handshake.capture.udp import read_udp
from nbsim.handshake.records import Framing
from nbsim.handshake.settings import MAX_RECORD_BYTES, TimerSettings

_DRAFT = b"\x7f"
_VERSIONS_12 = (b"\x03\x03", b"\xfe\xfd")
_FINISHED_12_BYTES = 12
_IN_PIECES = ("Certificate", "CertificateVerify", UNPARTED)
_BLOCK_BYTES = 16


@dataclass(frozen=True, slots=True)
class CapturedHandshake:
    """What one connection of a capture shows."""

    protocol: str
    """tls1.3, tls1.2, dtls1.3 or dtls1.2."""
    exchange: Exchange
    notes: tuple[str, ...]
    """What was assumed."""
    observed: Observed
    framings: dict[Side, Framing]
    """Of each side's encrypted records."""

    @property
    def is_tls13(self) -> bool:
        return self.protocol.endswith("1.3")


def read_capture(path: Path, connection: int | None = None) -> CapturedHandshake:
    """`connection` counts from 1, and may be left out if the capture has only one."""
    try:
        status = path.stat()
        return _read(path, connection, (status.st_ino, status.st_size, status.st_ctime_ns))
    except OSError as error:
        problem = f"cannot read the file: {error.strerror}."
    except CaptureError as error:
        problem = str(error)
    raise InputError(problem, ["handshake.capture"], Place(path))


# Every point of a sweep asks again, and the file may be large.
@lru_cache(maxsize=16)
def _read(path: Path, number: int | None, _file_version: tuple[int, ...]) -> CapturedHandshake:
    packets = PacketReader(path)
    connection = _chosen(search(packets, number), number, packets)
    over_udp = connection.hello.flow.over_udp
    client, server = read_udp(connection) if over_udp else read_tcp(connection)
    hello = read_server_hello(server.hellos[-1] if server.hellos else b"")
    offers = [read_client_hello(each, over_udp) for each in client.hellos]
    if hello.version.startswith(_DRAFT):
        raise CaptureError(f"nbsim does not read draft {hello.version[-1]} of TLS 1.3.")
    protection, notes = None, []
    try:
        if hello.extensions.get(SUPPORTED_VERSIONS, b"\3\3") not in _VERSIONS_12 and offers:
            protection = Protection(hello.suite, over_udp)
            for sent in (client, server):
                sent.records = protection.with_padding(sent.records)
            found = sort_tls13(client, server, offers[-1], protection)
        else:
            found = sort_tls12(client, server)
        _require_whole(found, client, server, packets.ends_early and not connection.is_closed)
    except Unfinished as stop:
        why = why_unfinished(stop.awaited, (client, server), connection, packets, protection)
        raise CaptureError(why) from None
    if hello.version not in _VERSIONS_12:
        notes.append("The captured version is older than 1.2, and is shown as 1.2.")
    if any(each.encrypted and each.content_type == CHANGE_CIPHER_SPEC for each in client.records):
        notes.append("The connection renegotiates. Only its first handshake is counted.")
    if packets.ends_early:
        notes.append("The capture is cut short, but only after the handshake.")
    protocol = f"{'dtls' if over_udp else 'tls'}{'1.3' if protection else '1.2'}"
    if protection:
        observed = observe_tls13(found, offers, hello, protection)
    else:
        observed = observe_tls12(client, server, offers, hello)
    exchange = _exchange(found, over_udp, protection)
    framings = {side: _framing(found, exchange, side, observed) for side in Side}
    return CapturedHandshake(protocol, exchange, (*found.assumptions, *notes), observed, framings)


def _chosen(found: Search, number: int | None, packets: PacketReader) -> Conversation:
    if found.chosen and (number or found.count == 1):
        return found.chosen
    if found.count:
        more = [f"and {found.count - len(found.listing):,} more"] * (
            found.count > len(found.listing)
        )
        listing = "".join(f"\n  {line}" for line in found.listing + more)
        wrong = f"there is no connection {number}; " if number else ""
        counted = f"{found.count:,} connections" if found.count > 1 else "one connection"
        raise CaptureError(
            f"{wrong}the capture has {counted}. Pick one with handshake.connection:{listing}"
        )
    raise CaptureError(why_no_hello(packets))


def _require_whole(found: Sorted, client: Sent, server: Sent, ends_early: bool) -> None:
    records = [record for flight in found.flights for record in flight]
    for record in records:
        if not record.is_whole:
            raise Unfinished(f"the end of a record ({record.name})")
    client_went_on = client.records[-1].frame > max(record.frame for record in records)
    if found.may_go_on and (server.has_gap or (ends_early and not client_went_on)):
        raise Unfinished("the end of any tickets")


def _exchange(found: Sorted, over_udp: bool, protection: Protection | None) -> Exchange:
    steps = []
    for index, flight in enumerate(found.flights):
        records = tuple(_record(seen, over_udp, protection) for seen in flight)
        # A server keeps no state, and so no timer, until it has the client's second hello.
        is_stateless = flight[0].name in ("HelloVerifyRequest", "HelloRetryRequest")
        is_timed = over_udp and not is_stateless and index < len(found.flights) - 1
        step = Step(
            sender=Side.SERVER if index % 2 else Side.CLIENT,
            messages=_messages(flight, records, over_udp),
            records=records,
            waits_for=index - 1 if index else None,
            datagrams_bytes=_datagrams_bytes(flight) if over_udp else (),
            resend=TimerSettings().timer() if is_timed else None,
        )
        steps.append(step)
    return Exchange(
        "udp" if over_udp else "tcp", tuple(steps), len(steps), found.ready, found.client_finished
    )


def _record(seen: SeenRecord, over_udp: bool, protection: Protection | None) -> Record:
    plaintext_bytes = seen.size_bytes - seen.header_bytes
    if seen.encrypted and protection:
        plaintext_bytes = protection.plaintext_bytes(seen)
    elif seen.encrypted:
        plaintext_bytes = min(plaintext_bytes, (12 if over_udp else 4) + _FINISHED_12_BYTES)
    return Record(seen.name, seen.size_bytes, plaintext_bytes, seen.encrypted)


def _messages(flight: Flight, records: tuple[Record, ...], over_udp: bool) -> tuple[Message, ...]:
    """The clear messages. An encrypted record stands for one, or for a piece of a long one."""
    messages: list[Message] = []
    for seen, record in zip(flight, records, strict=True):
        if (
            seen.encrypted
            and seen.name in _IN_PIECES
            and messages[-1:]
            and messages[-1].name == seen.name
        ):
            size_bytes = messages[-1].size_bytes + record.plaintext_bytes - 12 * over_udp
            messages[-1] = replace(messages[-1], size_bytes=size_bytes)
            continue
        is_alone = seen.encrypted or seen.name == "ChangeCipherSpec"
        payload_bytes = record.plaintext_bytes if seen.name == "EarlyData" else 0
        alone = Message(seen.name, record.plaintext_bytes, payload_bytes=payload_bytes)
        messages += [alone] if is_alone else seen.starts
    return tuple(messages)


def _framing(found: Sorted, exchange: Exchange, side: Side, observed: Observed) -> Framing:
    """The side's last encrypted record shows what the suite, padding and a Connection ID add."""
    records = [record for step in exchange.steps if step.sender is side for record in step.records]
    own = (record for flight in found.flights[side is Side.SERVER :: 2] for record in flight)
    seen, last = [pair for pair in zip(own, records, strict=True) if pair[0].encrypted][-1]
    limit_bytes = min(observed.offers[-1].record_limit_bytes, MAX_RECORD_BYTES)
    longest_bytes = max(each.plaintext_bytes * ("Hello" not in each.message) for each in records)
    if longest_bytes >= limit_bytes + seen.block_bytes:
        limit_bytes = MAX_RECORD_BYTES  # It was asked for, and not granted.
    suite, has_id = observed.suite, seen.content_type == WITH_CONNECTION_ID
    if suite.is_cbc:
        # An IV leads and a padding length ends. The MAC is padded too, unless it comes last.
        last_bytes = suite.hash_bytes * (ENCRYPT_THEN_MAC in observed.answer.extensions)
        outside_bytes = seen.header_bytes + _BLOCK_BYTES + last_bytes
        inside_bytes = has_id + suite.hash_bytes - last_bytes + 1
        return Framing(outside_bytes, inside_bytes, _BLOCK_BYTES, limit_bytes, True)
    outside_bytes = seen.header_bytes + suite.nonce_bytes + suite.tag_bytes
    if has_id and (seen.size_bytes - outside_bytes) % _BLOCK_BYTES == 0:
        return Framing(outside_bytes, 1, _BLOCK_BYTES, limit_bytes, True)
    # Only version 1.3 can pad here, and there the content type is inside.
    inside_bytes = int(seen.block_bytes > 1)
    outside_bytes = last.size_bytes - last.plaintext_bytes - inside_bytes
    return Framing(outside_bytes, inside_bytes, seen.block_bytes, limit_bytes, True)


def _datagrams_bytes(flight: Flight) -> tuple[int, ...]:
    datagrams = groupby(flight, key=lambda record: record.frame)
    return tuple(sum(record.size_bytes for record in records) for _, records in datagrams)
