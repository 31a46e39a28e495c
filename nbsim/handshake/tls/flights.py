"""Flights as the protocols write them, and the steps that they become."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from nbsim.core.steps import Exchange, Message, Operation, ResendTimer, Step
from nbsim.handshake.settings import TimerSettings
from nbsim.handshake.tls.record_layer import RecordLayer

CHANGE_CIPHER_SPEC = Message("ChangeCipherSpec", 1)


@dataclass(slots=True)
class Flight:
    """Message bodies, still without their headers, and the work at each end."""

    bodies: list[Message] = field(default_factory=list)
    before_sending: list[Operation] = field(default_factory=list)
    on_arrival: list[Operation] = field(default_factory=list)

    def __add__(self, other: "Flight") -> "Flight":
        return Flight(
            self.bodies + other.bodies,
            self.before_sending + other.before_sending,
            self.on_arrival + other.on_arrival,
        )

    def has(self, name: str) -> bool:
        return any(body.name == name for body in self.bodies)


def exchange_of(flights: Sequence[Flight], layer: RecordLayer) -> Exchange:
    """The steps of flights that alternate, the client's first. `layer` is the client's."""
    agreed, flights = layer.agreement, list(flights)
    finished = [index for index, flight in enumerate(flights) if flight.has("Finished")]
    client_finished = next(index for index in finished if index % 2 == 0)
    # Without False Start, a TLS 1.2 client waits for both Finished messages.
    ready = client_finished if agreed.is_tls13 else finished[-1]
    if agreed.is_tls13 and agreed.over_udp:
        tickets = flights[-1]
        flights[-1] = Flight([_ack(_record_count(flights[-2], layer))]) + tickets
        if agreed.client_stack.records.awaits_ack:
            ready = len(flights) - 1
            if tickets.bodies:
                flights.append(Flight([_ack(_record_count(tickets, layer.peer))]))
    if not flights[-1].bodies:
        flights.pop()
    layers = (layer, layer.peer)
    steps = tuple(_step(index, flights, layers[index % 2]) for index in range(len(flights)))
    ready = 0 if agreed.settings.early_data_bytes else ready
    return Exchange("udp" if agreed.over_udp else "tcp", steps, len(steps), ready, client_finished)


def size_bytes(flight: Flight, layer: RecordLayer) -> int:
    return sum(record.size_bytes for packet in layer.packets(flight.bodies) for record in packet)


def _step(index: int, flights: Sequence[Flight], layer: RecordLayer) -> Step:
    flight, over_udp = flights[index], layer.agreement.over_udp
    packets = layer.packets(flight.bodies)
    # A server keeps no state, and so no timer, until it has the client's second hello.
    stateless = flight.has("HelloVerifyRequest") or flight.has("HelloRetryRequest")
    timed = over_udp and not stateless and index < len(flights) - 1
    datagrams_bytes = tuple(sum(record.size_bytes for record in packet) for packet in packets)
    return Step(
        sender=layer.sender,
        messages=tuple(map(layer.with_header, flight.bodies)),
        records=tuple(record for packet in packets for record in packet),
        waits_for=index - 1 if index else None,
        before_sending=tuple(flight.before_sending),
        on_arrival=tuple(flight.on_arrival),
        datagrams_bytes=datagrams_bytes if over_udp else (),
        resend=_timer(flight, layer) if timed else None,
    )


def _timer(flight: Flight, layer: RecordLayer) -> ResendTimer:
    settings = layer.agreement.settings.timer or TimerSettings()
    timer = replace(settings.timer(), **layer.stack.resends.model_dump())
    if not layer.agreement.is_tls13:
        return replace(timer, burst_records=None)  # no ACK would call for the rest
    # Assumption: the ACK of a partial flight names half of its records.
    ack = _ack((_record_count(flight, layer) + 1) // 2)
    framing = layer.peer.protected
    fitting_bytes = min(ack.size_bytes, framing.capacity_bytes(layer.datagram_bytes))
    return replace(timer, partial_ack_bytes=framing.record(ack.name, fitting_bytes).size_bytes)


def _ack(record_count: int) -> Message:
    return Message("ACK", 2 + 16 * record_count)  # RFC 9147, 7


def _record_count(flight: Flight, layer: RecordLayer) -> int:
    return sum(map(len, layer.packets(flight.bodies)))
