"""The flights of (D)TLS 1.3, which encrypts all but the hellos. Sizes and order must tell."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from nbsim.handshake.capture.flights import (
    Flight,
    Sorted,
    Unfinished,
    named,
    opening,
    parted,
    split,
)
from nbsim.handshake.capture.hello import EARLY_DATA, Hello
from nbsim.handshake.capture.protection import Protection
from nbsim.handshake.capture.seen import Sent
from nbsim.handshake.capture.tickets import SHORTEST_TICKET_BYTES, find_tickets

EARLY_EPOCH, HANDSHAKE_EPOCH, DATA_EPOCH = 1, 2, 3  # RFC 9147, 6.1


@dataclass(slots=True)
class _Parts:
    """The records after the last ClientHello."""

    early: Flight = field(default_factory=list)
    reply: Flight = field(default_factory=list)
    between: list[Flight] = field(default_factory=list)
    answer: Flight = field(default_factory=list)
    last: Flight = field(default_factory=list)
    """The server's, without tickets."""
    client_later: Flight = field(default_factory=list)
    server_later: Flight = field(default_factory=list)
    client_acks: Flight = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)


def sort_tls13(client: Sent, server: Sent, hello: Hello, sizes: Protection) -> Sorted:
    flights, up, down = opening(client, server)
    first, up = parted(up, "ClientHello")
    if flights and not any(record.encrypted for record in flights[-2]):
        # The ChangeCipherSpec after a refused hello goes with the second one.
        flights[-2], moved = parted(flights[-2], "ClientHello")
        first = moved + first
    if sizes.over_udp:
        parts = _sort_datagrams(up, down, sizes)
    else:
        parts = _sort_stream(up, down, EARLY_DATA in hello.extensions, sizes)
    tickets = find_tickets(parts.answer, parts.client_later, parts.server_later, hello, sizes)
    flights = [named(flight, "EarlyData") for flight in (*flights, first + parts.early)]
    flights += [_labelled(each, sizes) for each in (parts.reply, *parts.between, parts.answer)]
    finished = len(flights) - 1
    # Some servers, such as Go's, send a ticket without waiting for the client's Finished.
    answered_at = next(record.frame for record in parts.answer if record.encrypted)
    flights[-2] += [record for record in tickets.records if record.frame < answered_at]
    later = [record for record in tickets.records if record.frame >= answered_at]
    acks = [record for record in parts.client_acks if later and record.frame > later[-1].frame]
    flights += filter(None, (parts.last + later, named(acks[:1], "ACK")))
    ready = 0 if parts.early else finished + bool(acks)
    return Sorted(
        flights, finished, ready, [*parts.assumptions, tickets.assumption], tickets.may_go_on
    )


def _labelled(flight: Flight, sizes: Protection) -> Flight:
    end = named(flight[-1:], "Finished") if sizes.is_finished(flight[-1]) else flight[-1:]
    return named(flight[:-1] + end, "Encrypted handshake")


def _sort_stream(up: Flight, down: Flight, offers_early_data: bool, sizes: Protection) -> _Parts:
    parts = _Parts()
    parts.early, up = split(up, _early_count(up, down, sizes) if offers_early_data else 0)
    answered_at = next((record.frame for record in up if record.encrypted), None)
    if answered_at is None or not any(record.encrypted for record in down):
        raise Unfinished(f"the {'client' if sizes.is_finished(down[-1]) else 'server'}'s Finished")
    parts.reply, down = split(down, _reply_count(down, answered_at, sizes, parts))
    # What the server sends unprompted is tickets or, if short or after early data, left out.
    unprompted = [record for record in down if record.frame < answered_at]
    if unprompted and (parts.early or sizes.body_bytes(unprompted[0]) < SHORTEST_TICKET_BYTES):
        down = [record for record in down if record.frame > answered_at]
    if not _sort_kemtls(up, down, sizes, parts):
        count = _answer_count(up, down, answered_at, sizes, parts)
        parts.answer, parts.client_later, parts.server_later = up[:count], up[count:], down
    return parts


def _sort_kemtls(up: Flight, down: Flight, sizes: Protection, parts: _Parts) -> bool:
    """In KEMTLS the server's Finished comes last, perhaps after another round trip."""
    # A server that puts its whole flight in full records shows no Finished either.
    first = next(record for record in parts.reply if record.encrypted)
    if sizes.is_finished(parts.reply[-1]) or first is parts.reply[-1] or sizes.is_full(first):
        return False
    ends = [
        next((at for at, r in enumerate(side) if sizes.is_finished(r)), None) for side in (up, down)
    ]
    if ends[0] is None or ends[1] is None:
        return False
    parts.answer, parts.client_later = split(up, ends[0] + 1)
    between, (finished, *parts.server_later) = split(down, ends[1])
    parts.last = named([finished], "Finished")
    if between and ends[0]:
        parts.between, parts.answer = [parts.answer[:-1], between], parts.answer[-1:]
    return True


def _early_count(up: Flight, down: Flight, sizes: Protection) -> int:
    for index, record in enumerate(up[:-1]):
        if sizes.holds(record, sizes.header_bytes) and sizes.is_finished(up[index + 1]):
            return index  # EndOfEarlyData
    return len(list(takewhile(lambda record: record.frame < down[0].frame, up)))


def _reply_count(down: Flight, answered_at: int, sizes: Protection, parts: _Parts) -> int:
    # The first encrypted record holds EncryptedExtensions, whatever its size.
    least = next(index for index, record in enumerate(down) if record.encrypted) + 1
    most = max([least, *(at + 1 for at, record in enumerate(down) if record.frame < answered_at)])
    ends = [at + 1 for at in range(least, most) if sizes.is_finished(down[at])]
    if not ends:
        parts.assumptions.append(
            "No record of the server's has the size of a Finished, so its flight is assumed to be "
            "all that it sent before the client answered."
        )
    return max(ends, default=most)


def _answer_count(
    up: Flight, down: Flight, answered_at: int, sizes: Protection, parts: _Parts
) -> int:
    heard_at = min((each.frame for each in down if each.frame > answered_at), default=math.inf)
    for index, record in enumerate(up):
        if sizes.is_finished(record) and record.frame < heard_at:
            return index + 1
    went_on = sizes.data_in(down) or not sizes.is_finished(parts.reply[-1])
    if not sizes.data_in(up) or not went_on:
        raise Unfinished("the client's Finished")
    parts.assumptions.append(
        "No record of the client's has the size of a Finished, so its flight is assumed to end "
        "with its first encrypted record that is not full."
    )
    ends = (at + 1 for at, r in enumerate(up) if r.encrypted and not sizes.is_full(r))
    return next(ends, len(up))


def _sort_datagrams(up: Flight, down: Flight, sizes: Protection) -> _Parts:
    """Here each record shows its epoch."""
    sent, heard = _of_epoch(up, HANDSHAKE_EPOCH), _of_epoch(down, HANDSHAKE_EPOCH)
    if not heard or not sent:
        sender = "client" if any(map(sizes.is_finished, heard)) else "server"
        raise Unfinished(f"the {sender}'s Finished")
    parts = _Parts(early=_of_epoch(up, EARLY_EPOCH))
    reply = [record for record in heard if record.frame < sent[-1].frame]
    reply = _once(reply, sizes, parts, opens_with_extensions=True)
    parts.reply = [record for record in down if not record.encrypted] + reply
    # Until it has the whole reply, a client can only acknowledge parts of it.
    replied_at = max((record.frame for record in reply), default=math.inf)
    parts.answer = _once([record for record in sent if record.frame > replied_at], sizes, parts)
    later = _of_epoch(down, DATA_EPOCH)
    acks = [record for record in later if sizes.is_ack(record, len(sent))]
    if not parts.answer or not acks:
        raise Unfinished("the server's ACK of the client's Finished")
    parts.last = named([max(acks, key=lambda record: record.size_bytes)], "ACK")
    later = [record for record in later if record.frame > parts.answer[0].frame]
    parts.server_later = [record for record in later if not sizes.is_ack(record, len(sent))]
    for record in _of_epoch(up, DATA_EPOCH):
        is_ack = sizes.is_ack(record, len(parts.server_later))
        (parts.client_acks if is_ack else parts.client_later).append(record)
    return parts


def _of_epoch(records: Flight, epoch: int) -> Flight:
    return [record for record in records if record.epoch == epoch]


def _once(
    records: Flight, sizes: Protection, parts: _Parts, opens_with_extensions: bool = False
) -> Flight:
    """A resent datagram has new numbers under the encryption, and shows only by its sizes."""
    datagrams = [list(group) for _, group in groupby(records, key=lambda record: record.frame)]
    # EncryptedExtensions may have the very size of a Finished, and then shows by its place.
    is_alike = opens_with_extensions and any(map(sizes.is_finished, records[:1]))
    kept: Flight = []
    most: Counter[tuple[int, ...]] = Counter()
    this_time: Counter[tuple[int, ...]] = Counter()
    for datagram in datagrams:
        shape = tuple(record.size_bytes for record in datagram)
        is_last = sizes.is_finished(datagram[-1])
        if is_alike and is_last and len(datagram) == 1 and not this_time:
            shape, is_last = (), False
        # The full datagrams of a long message are alike without being resends.
        if this_time[shape] and not sizes.is_full(datagram[-1]):
            this_time.clear()
        this_time[shape] += 1
        if this_time[shape] > most[shape]:
            most[shape] += 1
            kept += datagram
        if is_last:
            this_time.clear()
    if left_out := len(records) - len(kept):
        parts.assumptions.append(f"Records assumed to be resends by their sizes: {left_out}.")
    return kept
