"""Sorts the records of both sides into flights, by what the protocol lets each side say when."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from nbsim.core.steps import Message, Side
from nbsim.handshake.capture.hello import RETRY_RANDOM, read_server_hello
from nbsim.handshake.capture.seen import (
    ALERT,
    APPLICATION_DATA,
    CHANGE_CIPHER_SPEC,
    HANDSHAKE,
    WITH_CONNECTION_ID,
    SeenRecord,
    Sent,
)

Flight = list[SeenRecord]
_FRAGMENTS_DIFFER_BYTES = (-16, *range(-11, 12), 16)  # by less than its body, or by a CBC block


class Unfinished(Exception):
    """The handshake stops before `awaited`, such as "the server's Finished"."""

    def __init__(self, awaited: str) -> None:
        self.awaited = awaited


@dataclass(slots=True)
class Sorted:
    flights: list[Flight]
    """The client's first, then alternating."""
    client_finished: int
    ready: int
    assumptions: list[str] = field(default_factory=list)
    may_go_on: bool = False
    """Nothing from the server shows that its tickets were over."""


def opening(client: Sent, server: Sent) -> tuple[list[Flight], Flight, Flight]:
    """The flights before the client's last hello; then each side's records from its last hello."""
    up, down = (
        _from_each(client, "ClientHello"),
        _from_each(server, "ServerHello", "HelloVerifyRequest"),
    )
    if not up:
        raise Unfinished("the end of the ClientHello")
    if not server.hellos or not down or read_server_hello(server.hellos[-1]).random == RETRY_RANDOM:
        raise Unfinished("the ServerHello")
    if len(up) < len(down):
        raise Unfinished("the client's second hello")
    # A lost request for a cookie leaves a hello that nothing answers.
    pairs = zip(up[-len(down) : -1], map(_as_retry, down[:-1]), strict=True)
    return [flight for pair in pairs for flight in pair], up[-1], down[-1]


def sort_tls12(client: Sent, server: Sent) -> Sorted:
    """TLS 1.2 hides only its Finished messages, so nothing needs to be assumed."""
    flights, up, down = opening(client, server)
    hello, up = parted(up, "ClientHello")
    done = next((index + 1 for index, each in enumerate(down) if each.has("ServerHelloDone")), 0)
    if done:
        flights += [hello, down[:done], _to_finished(up, Side.CLIENT, server)]
        flights.append(_to_finished(down[done:], Side.SERVER, client))
        return Sorted(flights, client_finished=len(flights) - 2, ready=len(flights) - 1)
    if any(record.has("Certificate") for record in down) or any(record.starts for record in up):
        raise Unfinished("the ServerHelloDone")
    flights += [
        hello,
        _to_finished(down, Side.SERVER, client),
        _to_finished(up, Side.CLIENT, server),
    ]
    return Sorted(flights, client_finished=len(flights) - 1, ready=len(flights) - 1)


def parted(records: Flight, name: str) -> tuple[Flight, Flight]:
    """The first records, which carry the clear message `name`, and the rest."""
    count = next((at for at, each in enumerate(records) if name not in each.name), len(records))
    return split(records, count)


def split(records: Flight, count: int) -> tuple[Flight, Flight]:
    return records[:count], records[count:]


def named(records: Sequence[SeenRecord], name: str) -> Flight:
    return [replace(record, name=record.name or name) for record in records]


def _from_each(sent: Sent, *names: str) -> list[Flight]:
    """The records, parted at each message of these names."""
    parts: list[Flight] = []
    for record in sent.records:
        if any(map(record.has, names)):
            parts.append([])
        if parts and record.content_type != ALERT:
            parts[-1].append(record)
    return parts


def _as_retry(flight: Flight) -> Flight:
    def renamed(name: str) -> str:
        return name.replace("ServerHello", "HelloRetryRequest")

    return [
        replace(
            record,
            name=renamed(record.name),
            starts=tuple(Message(renamed(each.name), each.size_bytes) for each in record.starts),
        )
        for record in flight
    ]


def _to_finished(records: Flight, sender: Side, peer: Sent) -> Flight:
    clear = list(takewhile(lambda record: not record.encrypted, records))
    kinds = (HANDSHAKE, WITH_CONNECTION_ID)
    finished = [record for record in records if record.encrypted and record.content_type in kinds]
    if not finished or not clear or clear[-1].content_type != CHANGE_CIPHER_SPEC:
        raise Unfinished(f"the {sender}'s Finished")
    first = finished[0]
    if first.epoch and first.content_type == HANDSHAKE:
        # Resends have one size. Two sizes, or less than the peer needed, show two fragments.
        second = _fragments_beside(first, records)[1:]
        unlike = [each for each in second if each.size_bytes != first.size_bytes]
        peers = _fragments_beside(first, peer.records)
        is_short = any(each.size_bytes > first.size_bytes for each in peers)
        if is_short and not second:
            raise Unfinished(f"the end of the {sender}'s Finished")
        if unlike or is_short:
            return clear + named([first, (unlike or second)[0]], "Finished")
    return clear + named([first], "Finished")


def _fragments_beside(first: SeenRecord, records: Flight) -> Flight:
    """Those that may hold a part of a DTLS Finished, and are no start of a renegotiation."""
    before_data = takewhile(lambda record: record.content_type != APPLICATION_DATA, records)
    return [
        record
        for record in before_data
        if (record.epoch, record.content_type) == (1, HANDSHAKE)
        and record.size_bytes - first.size_bytes in _FRAGMENTS_DIFFER_BYTES
    ]
