"""A finished handshake: its steps, and what a user should know about them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from nbsim.core.steps import Exchange, Side, SizesSource
from nbsim.crypto.material import Algorithm, Chain
from nbsim.handshake.needs import Needs
from nbsim.handshake.records import Framing


@dataclass(frozen=True, slots=True)
class Security:
    """What the handshake protects against. None is unknown."""

    forward_secrecy: bool | None = None
    quantum_safe_key_exchange: bool | None = None
    quantum_safe_authentication: bool | None = None
    nist_level: int | None = None
    """That of the weakest public-key algorithm; 0 if a quantum computer breaks one."""


def assess(
    forward_secrecy: bool | None, exchange: Sequence[Algorithm], authentication: Sequence[Algorithm]
) -> Security:
    """Each list holds the public-key algorithms relied on; it is empty for a pre-shared key."""
    both = [*exchange, *authentication]
    levels = [] if _resists(both) is None else [each.nist_level for each in both]
    return Security(
        forward_secrecy, _resists(exchange), _resists(authentication), min(levels, default=None)
    )


def _resists(algorithms: Sequence[Algorithm]) -> bool | None:
    known = [each for each in algorithms if each.family != "unknown"]
    if not all(each.quantum_safe for each in known):
        return False
    return True if len(known) == len(algorithms) else None


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Why something cannot be done, and the scenario's key that would have to change."""

    problem: str
    key: str


NEVER_RESUMED = Obstacle(
    "only a TLS or DTLS handshake that nbsim derives can be resumed.", "handshake.protocol"
)


@dataclass(frozen=True, slots=True)
class OverCoap:
    """For a handshake that leaves headers, fragments and resends to CoAP."""

    path: str
    prefix_bytes: int
    """What names the session, before each of the client's messages but the first."""
    may_combine: bool
    """The client's last message may ride with the application's first request."""


@dataclass(frozen=True, slots=True)
class Handshake:
    """All that the layers above know of a handshake, whatever its protocol."""

    protocol: str
    exchange: Exchange
    sizes_source: SizesSource
    security: Security = field(default_factory=Security)
    is_estimate: bool = False
    """The framing follows a specification, and was not compared with real bytes."""
    notes: tuple[str, ...] = ()
    chain: Chain | None = None
    client_chain: Chain | None = None
    framing: Framing = field(default_factory=Framing)
    """Of the application's data afterwards."""
    server_framing: Framing | None = None
    """Of the server's data, where that differs."""
    has_records: bool = True
    """False where only the size of each flight or message is known."""
    has_operations: bool = True
    """False where the flights are given, so that what each side computes is not known."""
    unused_keys: tuple[str, ...] = ()
    """The dotted keys that the scenario sets, and that have no say in this handshake."""
    resumption_obstacle: Obstacle | None = NEVER_RESUMED
    """None if a later handshake can resume this one."""
    survives_rebinding: bool = False
    """The server knows the session by an ID in each record, so a NAT may change its address."""
    over_coap: OverCoap | None = None
    """If set, the steps are bare messages, and the application layer puts them into CoAP."""
    needs: Needs = field(default_factory=Needs)

    def framing_of(self, sender: Side) -> Framing:
        return (
            self.server_framing if self.server_framing and sender is Side.SERVER else self.framing
        )

    @property
    def flights_bytes(self) -> tuple[int, ...]:
        return tuple(step.size_bytes for step in self.exchange.steps)

    @property
    def largest_record_bytes(self) -> int | None:
        """The largest record that the client receives, framing included. None is unknown."""
        received = [step for step in self.exchange.steps if step.sender is Side.SERVER]
        sizes_bytes = [record.size_bytes for step in received for record in step.records]
        return max(sizes_bytes, default=0) if self.has_records else None
