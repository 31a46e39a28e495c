"""The flights of (D)TLS 1.3, which encrypts all but the hellos. Sizes and order must tell."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from nbsim.handshake.capture.flights import (
    Flight,
    Sorted,
    Unfinished,
    leading,
    named,
    opening,
    split,
)
from nbsim.handshake.capture.hello import EARLY_DATA, PSK_MODES, Hello
from nbsim.handshake.capture.seen import CHANGE_CIPHER_SPEC, SeenRecord, Sent

_SHA384_SUITE, _CCM_8_SUITE = 0x1302, 0x1305
_EARLY_EPOCH, _HANDSHAKE_EPOCH, _DATA_EPOCH = 1, 2, 3
_ALERT_BYTES = 2
_FULL_RECORD_BYTES = 16384
# Assumptions, from OpenSSL. Its shortest ticket is a 32-byte name for state that the server keeps.
# Its longest holds the client's certificate, and two of a kind differ by at most one AES block.
_SHORTEST_TICKET_BYTES = 13 + 32
_LONGEST_TICKET_BYTES = 1200
_TICKET_SPREAD_BYTES = 16


@dataclass(frozen=True, slots=True)
class Protection:
    """The agreed suite's sizes, by which some encrypted records can be known."""

    suite: int
    over_udp: bool

    @property
    def header_bytes(self) -> int:
        """Of a handshake message."""
        return 12 if self.over_udp else 4

    def plaintext_bytes(self, record: SeenRecord) -> int:
        tag_bytes = 8 if self.suite == _CCM_8_SUITE else 16
        return max(0, record.size_bytes - record.header_bytes - tag_bytes - 1)

    def is_finished(self, record: SeenRecord) -> bool:
        hash_bytes = 48 if self.suite == _SHA384_SUITE else 32
        return record.encrypted and self.plaintext_bytes(record) == self.header_bytes + hash_bytes

    def data_in(self, records: Flight) -> Flight:
        """The encrypted records that cannot be alerts."""
        return [r for r in records if r.encrypted and self.plaintext_bytes(r) != _ALERT_BYTES]


def sort_tls13(client: Sent, server: Sent, hello: Hello, protection: Protection) -> Sorted:
    flights, up, down = opening(client, server)
    if flights and not any(record.encrypted for record in flights[-2]):
        # The ChangeCipherSpec after a refused hello goes with the second one.
        flights[-2], moved = split(flights[-2], leading(flights[-2], "ClientHello"))
        first, up = split(up, leading(up, "ClientHello"))
        first = moved + first
    else:
        first, up = split(up, leading(up, "ClientHello"))
    flights = [named(flight, "EarlyData") for flight in flights]
    sorter = (_DatagramSorter if protection.over_udp else _StreamSorter)(hello, protection)
    early, reply, answer, last = sorter.sort(up, down)
    flights += [first + named(early, "EarlyData"), _labelled(reply, protection)]
    flights.append(_labelled(answer, protection))
    finished = len(flights) - 1
    ready = finished - 2 if early else finished
    flights += [last] if last else []
    return Sorted(flights, finished, ready, sorter.assumptions, sorter.may_go_on)


def _labelled(flight: Flight, protection: Protection) -> Flight:
    is_finished = protection.is_finished(flight[-1])
    return named(flight[:-1] + named(flight[-1:], "Finished" * is_finished), "Encrypted handshake")


class _Sorter:
    def __init__(self, hello: Hello, protection: Protection) -> None:
        self.assumptions: list[str] = []
        self.may_go_on = False
        self._hello = hello
        self._sizes = protection

    def _tickets(self, later: Flight, answer: Flight, client_later: Flight) -> Flight:
        """The first of the server's `later` records, if they look more like tickets than data."""
        data, requests = self._sizes.data_in(later), self._sizes.data_in(client_later)
        asked_at = min((record.frame for record in requests), default=float("inf"))
        tickets: Flight = []
        for record in data:
            if not self._may_be_ticket(record, tickets, answer, record.frame > asked_at):
                break
            tickets.append(record)
        if len(tickets) == len(data) == 1 and tickets[0].frame > asked_at:
            tickets = []  # The only answer to a request is the reply.
        end = max(record.frame for record in answer + tickets)
        self.may_go_on = len(later) == len(tickets) and all(r.frame <= end for r in client_later)
        self.assumptions.append(_ticket_assumption(tickets, data))
        return named(tickets, "NewSessionTicket")

    def _may_be_ticket(
        self, record: SeenRecord, before: Flight, answer: Flight, asked: bool
    ) -> bool:
        body_bytes = self._sizes.plaintext_bytes(record) - self._sizes.header_bytes
        if before:
            spread_bytes = 0 if asked and len(before) > 1 else _TICKET_SPREAD_BYTES
            return abs(record.size_bytes - before[-1].size_bytes) <= spread_bytes
        if body_bytes < _SHORTEST_TICKET_BYTES or not asked:
            return body_bytes >= _SHORTEST_TICKET_BYTES
        longest_bytes = _LONGEST_TICKET_BYTES + sum(each.size_bytes for each in answer)
        return PSK_MODES in self._hello.extensions and body_bytes <= longest_bytes


class _StreamSorter(_Sorter):
    def sort(self, up: Flight, down: Flight) -> tuple[Flight, Flight, Flight, Flight]:
        """Early data, the server's reply, the client's answer, and the server's last flight."""
        if not any(record.encrypted for record in down):
            raise Unfinished("the server's Finished")
        early, up = split(up, self._early_count(up, down))
        answered_at = next((record.frame for record in up if record.encrypted), None)
        if answered_at is None:
            sender = "client" if self._sizes.is_finished(down[-1]) else "server"
            raise Unfinished(f"the {sender}'s Finished")
        reply, down = split(down, self._reply_count(down, answered_at))
        # What the server sends unprompted is tickets, or else data, which is left out.
        unprompted = self._sizes.data_in([record for record in down if record.frame < answered_at])
        if unprompted and (early or not self._may_be_ticket(unprompted[0], [], [], False)):
            down = [record for record in down if record.frame > answered_at]
        answer, up = split(up, self._answer_count(up, reply, down, answered_at))
        # In KEMTLS the server's Finished comes last.
        ends = not self._sizes.is_finished(reply[-1]) and down and self._sizes.is_finished(down[0])
        last, down = split(down, 1 if ends and sum(r.encrypted for r in reply) > 1 else 0)
        return early, reply, answer, named(last, "Finished") + self._tickets(down, answer, up)

    def _early_count(self, up: Flight, down: Flight) -> int:
        if EARLY_DATA not in self._hello.extensions:
            return 0
        for index, record in enumerate(up[:-1]):
            is_end = self._sizes.plaintext_bytes(record) == self._sizes.header_bytes
            if is_end and self._sizes.is_finished(up[index + 1]):
                return index  # EndOfEarlyData, which has no body
        return len(list(takewhile(lambda record: record.frame < down[0].frame, up)))

    def _reply_count(self, down: Flight, answered_at: int) -> int:
        first = next(index for index, record in enumerate(down) if record.encrypted)
        before = max(first + 1, sum(record.frame < answered_at for record in down))
        ends = [at for at in range(first + 1, len(down)) if self._sizes.is_finished(down[at])]
        if in_time := [at for at in ends if at < before]:
            return in_time[-1] + 1
        self.assumptions.append(
            "No record of the server's has the size of a Finished, so its flight is taken to be "
            "all that it sent before the client answered."
        )
        return before

    def _answer_count(self, up: Flight, reply: Flight, down: Flight, answered_at: int) -> int:
        heard_at = min((r.frame for r in down if r.frame > answered_at), default=float("inf"))
        for index, record in enumerate(up):
            if self._sizes.is_finished(record) and record.frame < heard_at:
                return index + 1
        went_on = self._sizes.data_in(down) or not self._sizes.is_finished(reply[-1])
        if not self._sizes.data_in(up) or not went_on:
            raise Unfinished("the client's Finished")
        self.assumptions.append(
            "No record of the client's has the size of a Finished, so its flight is taken to end "
            "with its first encrypted record that is not full."
        )
        is_inside = [
            record.content_type == CHANGE_CIPHER_SPEC or record.size_bytes > _FULL_RECORD_BYTES
            for record in up
        ]
        return is_inside.index(False) + 1 if False in is_inside else len(up)


class _DatagramSorter(_Sorter):
    def sort(self, up: Flight, down: Flight) -> tuple[Flight, Flight, Flight, Flight]:
        """As over TCP, but here each record shows its epoch (RFC 9147, 6.1)."""
        sent, heard = _of_epoch(up, _HANDSHAKE_EPOCH), _of_epoch(down, _HANDSHAKE_EPOCH)
        if not heard or not sent:
            is_whole = any(map(self._sizes.is_finished, heard))
            raise Unfinished(f"the {'client' if is_whole else 'server'}'s Finished")
        reply = self._once([record for record in heard if record.frame < sent[-1].frame])
        # Until it has the whole reply, a client can only acknowledge parts of it.
        answer = self._once([r for r in sent if not self._is_ack(r) or r.frame > heard[-1].frame])
        later = _of_epoch(down, _DATA_EPOCH)
        acks = [record for record in later if self._is_ack(record)]
        if not reply or not answer or not acks:
            raise Unfinished("the server's ACK of the client's Finished")
        later = [record for record in later if not self._is_ack(record)]
        client_later = [r for r in _of_epoch(up, _DATA_EPOCH) if not self._is_ack(r)]
        last = named(acks[:1], "ACK") + self._tickets(later, answer, client_later)
        clear = [record for record in down if not record.encrypted]
        return _of_epoch(up, _EARLY_EPOCH), clear + reply, answer, last

    def _is_ack(self, record: SeenRecord) -> bool:
        named_records, rest = divmod(self._sizes.plaintext_bytes(record) - 2, 16)
        return named_records > 0 and rest == 0

    def _once(self, records: Flight) -> Flight:
        """A resend has new numbers under the encryption, and shows only by its size."""
        kept: Flight = []
        most: Counter[int] = Counter()
        this_time: Counter[int] = Counter()
        full_bytes = max((record.size_bytes for record in records), default=0)
        for previous, record in zip([None, *records], records, strict=False):
            size_bytes = record.size_bytes
            starts_over = (
                previous and self._sizes.is_finished(previous) and size_bytes == kept[0].size_bytes
            )
            if starts_over or (this_time[size_bytes] and size_bytes != full_bytes):
                this_time.clear()
            this_time[size_bytes] += 1
            if this_time[size_bytes] > most[size_bytes]:
                most[size_bytes] += 1
                kept.append(record)
        if len(kept) < len(records):
            count = len(records) - len(kept)
            self.assumptions.append(
                f"Taken as resends by their sizes, and left out: {count} records."
            )
        return kept


def _of_epoch(records: Flight, epoch: int) -> Flight:
    return [record for record in records if record.epoch == epoch]


def _ticket_assumption(tickets: Flight, data: Flight) -> str:
    if not tickets:
        why = "nothing that it sent later looks like one" if data else "the capture shows none"
        return f"The server is assumed to send no tickets: {why}."
    sizes = ", ".join(str(record.size_bytes) for record in tickets[:10])
    return (
        f"Tickets are encrypted like data. The server's first records after the handshake "
        f"({sizes} bytes) are assumed to be tickets, and the rest to be data."
    )
