"""The steps of a handshake file."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from nbsim.core.errors import InputError
from nbsim.core.steps import Exchange, Message, Operation, Side, Step
from nbsim.crypto.keys import KeySource
from nbsim.crypto.material import Algorithm, Chain, Shares
from nbsim.handshake import operations
from nbsim.handshake.credentials import Measure, overall_source
from nbsim.handshake.described.description import Description, FileFlight, Work, describe
from nbsim.handshake.described.expressions import evaluate, fields_in, parse
from nbsim.handshake.handshake import Handshake, Security, assess
from nbsim.handshake.records import Framing
from nbsim.handshake.settings import MAX_HANDSHAKE_BYTES, HandshakeSettings
from nbsim.handshake.tls.stack import load_stacks

# The fields that count as a message's key share, certificate and signature.
_PARTS = (("client_share", "server_share"), ("public_key", "certificates"), ("signature",))
_KEY_EXCHANGE_WORK: dict[str, Callable[[Algorithm], list[Operation]]] = {
    "generate": operations.generating,
    "encapsulate": operations.encapsulating,
    "decapsulate": operations.decapsulating,
}


def check_described(settings: HandshakeSettings, measure: Measure) -> str:
    return describe(settings, measure).file.transport


def build_described(settings: HandshakeSettings, keys: KeySource, datagram_bytes: int) -> Handshake:
    description = describe(settings, keys.measured_chain)
    (client, server), file = load_stacks(settings, "tls1.3"), description.file
    forms = {Side.SERVER: server.certificates, Side.CLIENT: client.client_certificates}
    chains = {side: each.chain(keys, forms[side]) for side, each in description.credentials.items()}
    shares = keys.shares(description.key_exchange) if description.key_exchange else None
    writer = _Writer(description, shares, chains, datagram_bytes)
    messages = [writer.messages(flight) for flight in file.flights]
    if sum(each.size_bytes for flight in messages for each in flight) > MAX_HANDSHAKE_BYTES:
        problem = f"they add up to over the limit of {MAX_HANDSHAKE_BYTES:,} bytes."
        raise InputError(problem, ["flights"], description.place)
    steps = tuple(writer.step(index, each) for index, each in enumerate(messages))
    sources = [each.source for each in (shares, *chains.values()) if each]
    last = len(steps) - 1
    return Handshake(
        protocol=Path(description.place.origin).stem,
        exchange=Exchange(
            file.transport, steps, len(steps), last, writer.latest(Side.CLIENT, None)
        ),
        sizes_source=overall_source(sources) if sources else "typed",
        security=_security(description),
        is_estimate=True,
        unused_keys=settings.given_besides(_used_keys(description)),
        chain=chains.get(Side.SERVER),
        client_chain=chains.get(Side.CLIENT),
        framing=Framing(**file.data.model_dump(), encrypted=True),
        has_records=False,
    )


@dataclass(frozen=True, slots=True)
class _Writer:
    description: Description
    shares: Shares | None
    chains: dict[Side, Chain]
    datagram_bytes: int

    def messages(self, flight: FileFlight) -> list[Message]:
        values = self._values(flight)
        return [self._message(name, size, values) for name, size in flight.messages.items()]

    def step(self, index: int, messages: list[Message]) -> Step:
        file = self.description.file
        flight, over_udp = file.flights[index], file.transport == "udp"
        records = [Framing().record(message.name, message.size_bytes) for message in messages]
        datagrams_bytes = self._datagrams(messages) if over_udp else []
        if extra_bytes := max(len(datagrams_bytes) - 1, 0) * file.fragment_bytes:
            records.append(Framing(extra_bytes).record("Fragment headers", 0))
        timer = self.description.settings.timer or file.timer
        return Step(
            sender=flight.sender,
            messages=tuple(messages),
            records=tuple(records),
            waits_for=self.latest(flight.sender.peer, index),
            before_sending=self._operations(flight.before_sending, flight),
            on_arrival=self._operations(flight.on_arrival, flight),
            datagrams_bytes=tuple(datagrams_bytes),
            resend=timer.timer() if over_udp and self._has_timer(index) else None,
        )

    def _has_timer(self, index: int) -> bool:
        """The client resends until it is answered. A last flight of its own has no answer, so the
        server resends the one before it (RFC 6347, 4.2.4)."""
        flights = self.description.file.flights
        following = len(flights) - 1 - index
        return following == 1 or (following > 1 and flights[index].sender is Side.CLIENT)

    def latest(self, sender: Side, before: int | None) -> int | None:
        flights = enumerate(self.description.file.flights[:before])
        return max((index for index, flight in flights if flight.sender is sender), default=None)

    def _values(self, flight: FileFlight) -> dict[str, int]:
        values = {}
        if self.shares:
            values["client_share"] = self.shares.client_bytes
            values["server_share"] = self.shares.server_bytes
        if chain := self.chains.get(flight.owner):
            leaf = chain.sent[0]
            values["public_key"] = leaf.key.public_key_bytes or leaf.spki_bytes
            values["signature"] = chain.proof_bytes
            values["certificates"] = sum(len(each.der) for each in chain.sent)
            values["certificate_count"] = len(chain.sent)
        return values

    def _message(self, name: str, size: str, values: dict[str, int]) -> Message:
        expression = parse(size)
        size_bytes = evaluate(expression, values)
        if size_bytes < 1:
            problem = f"{name} comes to {size_bytes} bytes, and a message has at least one."
            raise InputError(problem, ["flights.messages"], self.description.place)
        fields, parts_bytes = fields_in(expression), list[int]()
        for part in _PARTS:
            named_bytes = sum(values[field] for field in fields if field in part)
            parts_bytes.append(min(named_bytes, size_bytes - sum(parts_bytes)))
        share_bytes, certificate_bytes, signature_bytes = parts_bytes
        return Message(name, size_bytes, share_bytes, certificate_bytes, signature_bytes)

    def _datagrams(self, messages: list[Message]) -> list[int]:
        size_bytes = sum(message.size_bytes for message in messages)
        first_bytes = min(size_bytes, self.datagram_bytes)
        if size_bytes == first_bytes:
            return [size_bytes]
        further = Framing(self.description.file.fragment_bytes)
        rest = further.cut(messages[0].name, size_bytes - first_bytes, self.datagram_bytes)
        return [first_bytes, *(record.size_bytes for record in rest)]

    def _operations(self, work: tuple[Work, ...], flight: FileFlight) -> tuple[Operation, ...]:
        return tuple(each for name in work for each in self._work(name, flight.owner))

    def _work(self, name: Work, owner: Side) -> list[Operation]:
        if name == "check_certificates":
            return operations.checking(self.chains[owner].sent)
        if name in _KEY_EXCHANGE_WORK and self.description.key_exchange:
            return _KEY_EXCHANGE_WORK[name](self.description.key_exchange)
        key = self.chains[owner].sent[0].key.name
        return [Operation("generate" if name == "generate_leaf_key" else name, key)]


def _security(description: Description) -> Security:
    """Judged by the operations. Where there is none, the file does not say."""
    exchange = [description.key_exchange] if description.key_exchange else []
    authentication: list[Algorithm] = []
    for flight in description.file.flights:
        if credentials := description.credentials.get(flight.owner):
            exchange += [credentials.leaf] * ("encrypt" in flight.work)
            authentication += [credentials.leaf] * ("verify" in flight.work)
            authentication += credentials.algorithms * ("check_certificates" in flight.work)
    security = assess(description.file.forward_secrecy, exchange, authentication)
    if not exchange:
        security = replace(security, quantum_safe_key_exchange=None)
    return security if authentication else replace(security, quantum_safe_authentication=None)


def _used_keys(description: Description) -> set[str]:
    used = {"protocol", *(each.key for each in description.credentials.values())}
    if description.key_exchange:
        used.add("key_exchange")
    used.update(map(description.settings.stack_key, description.credentials))
    if description.file.transport == "udp":
        used.add("timer")
    return used
