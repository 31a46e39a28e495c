"""Reads the flights of one TLS or DTLS handshake from a capture."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from nbsim.core.errors import InputError, Place
from nbsim.core.steps import Exchange, Message, Record, Side, Step
from nbsim.handshake.capture.connections import Conversation, Search, search
from nbsim.handshake.capture.encrypted import sort_tls13
from nbsim.handshake.capture.files import CaptureError
from nbsim.handshake.capture.flights import Flight, Sorted, Unfinished, sort_tls12
from nbsim.handshake.capture.hello import SUPPORTED_VERSIONS, read_client_hello, read_server_hello
from nbsim.handshake.capture.packets import PacketReader
from nbsim.handshake.capture.protection import Protection
from nbsim.handshake.capture.seen import SeenRecord, Sent
from nbsim.handshake.capture.tcp import read_tcp
from nbsim.handshake.capture.udp import read_udp
from nbsim.handshake.settings import TimerSettings

_VERSIONS_13 = (b"\x03\x04", b"\xfe\xfc")
_VERSIONS_12 = (b"\x03\x03", b"\xfe\xfd")
_FINISHED_12_BYTES = 12
_NO_COMPUTING = "A capture does not show what each side computes, so that time is left out."
_CLIPPED = "only the start of each packet was saved. Capture again with a snapshot length of 0"


@dataclass(frozen=True, slots=True)
class CapturedHandshake:
    protocol: str
    """tls1.3, tls1.2, dtls1.3 or dtls1.2."""
    exchange: Exchange
    notes: tuple[str, ...]
    """What was assumed."""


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
    protection, notes = None, []
    try:
        if hello.extensions.get(SUPPORTED_VERSIONS) in _VERSIONS_13 and client.hellos:
            protection = Protection(hello.suite, over_udp)
            offer = read_client_hello(client.hellos[-1], over_udp)
            found = sort_tls13(client, server, offer, protection)
        else:
            found = sort_tls12(client, server)
        _require_whole(found, client, server, packets.ends_early and not connection.is_closed)
    except Unfinished as stop:
        raise CaptureError(_why(stop.awaited, client, server, connection, packets)) from None
    if hello.version not in _VERSIONS_12:
        notes.append("The captured version is older than 1.2, and is shown as 1.2.")
    if packets.ends_early:
        notes.append("The capture is cut short, but only after the handshake.")
    protocol = f"{'dtls' if over_udp else 'tls'}{'1.3' if protection else '1.2'}"
    exchange = _exchange(found, over_udp, protection)
    return CapturedHandshake(protocol, exchange, (*found.assumptions, *notes, _NO_COMPUTING))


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
    if packets.ends_early:
        raise CaptureError("the capture is cut short: the file ends before any handshake starts.")
    problem = (
        f"the capture has no handshake: none of its {packets.frame_count:,} packets "
        "starts a TLS or DTLS ClientHello."
    )
    if packets.unknown_link_type is not None:
        problem += f" Its link type {packets.unknown_link_type} is not one that nbsim reads."
    elif packets.has_clipped_frames:
        problem += f" Packets are cut short: {_CLIPPED}."
    raise CaptureError(problem)


def _require_whole(found: Sorted, client: Sent, server: Sent, ends_early: bool) -> None:
    records = [record for flight in found.flights for record in flight]
    for record in records:
        if not record.is_whole:
            raise Unfinished(f"the end of a record ({record.name})")
    client_went_on = client.records[-1].frame > max(record.frame for record in records)
    if found.may_go_on and (server.has_gap or (ends_early and not client_went_on)):
        raise Unfinished("the end of any tickets")


def _why(
    awaited: str, client: Sent, server: Sent, connection: Conversation, packets: PacketReader
) -> str:
    """The message for a handshake that stops before `awaited`."""
    for side, sent in ((Side.CLIENT, client), (Side.SERVER, server)):
        if sent.alert is not None:
            return f"the captured handshake failed: the {side} sent the fatal alert {sent.alert}."
    if any(packet.clipped for packet in connection.packets):
        cause = _CLIPPED
    elif packets.ends_early:
        cause = "the file ends inside a packet"
    elif client.has_gap or server.has_gap:
        cause = f"packets from the {Side.CLIENT if client.has_gap else Side.SERVER} are missing"
    elif connection.is_closed:
        cause = "the connection was closed"
    elif not server.records:
        cause = "it has nothing from the server"
    else:
        cause = "it has no more packets of this connection"
    return f"the capture is cut short, and the handshake incomplete, before {awaited}: {cause}."


def _exchange(found: Sorted, over_udp: bool, protection: Protection | None) -> Exchange:
    steps = []
    for index, flight in enumerate(found.flights):
        records = tuple(_record(seen, over_udp, protection) for seen in flight)
        # A server keeps no state, and so no timer, until it has the client's second hello.
        is_stateless = flight[0].name in ("HelloVerifyRequest", "HelloRetryRequest")
        is_timed = over_udp and not is_stateless and index < len(found.flights) - 1
        step = Step(
            sender=Side.SERVER if index % 2 else Side.CLIENT,
            messages=_messages(flight, records),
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


def _messages(flight: Flight, records: tuple[Record, ...]) -> tuple[Message, ...]:
    """The clear messages. Each encrypted record stands for one."""
    messages: list[Message] = []
    for seen, record in zip(flight, records, strict=True):
        is_alone = seen.encrypted or seen.name == "ChangeCipherSpec"
        payload_bytes = record.plaintext_bytes if seen.name == "EarlyData" else 0
        alone = Message(seen.name, record.plaintext_bytes, payload_bytes=payload_bytes)
        messages += [alone] if is_alone else seen.starts
    return tuple(messages)


def _datagrams_bytes(flight: Flight) -> tuple[int, ...]:
    datagrams = groupby(flight, key=lambda record: record.frame)
    return tuple(sum(record.size_bytes for record in records) for _, records in datagrams)
