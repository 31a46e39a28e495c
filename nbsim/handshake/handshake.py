"""A finished handshake: its steps, and what a user should know about them."""

from dataclasses import dataclass, field

from nbsim.core.steps import Exchange, Side, SizesSource
from nbsim.crypto.material import Chain
from nbsim.handshake.records import Framing


@dataclass(frozen=True, slots=True)
class Security:
    """What the handshake protects against. None is unknown."""

    forward_secrecy: bool | None = None
    quantum_safe_key_exchange: bool | None = None
    quantum_safe_authentication: bool | None = None
    nist_level: int | None = None
    """That of the weakest public-key algorithm; 0 if a quantum computer breaks one."""


@dataclass(frozen=True, slots=True)
class Handshake:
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
    has_records: bool = True
    """False where only the size of each flight or message is known."""
    has_operations: bool = True
    """False where the flights are given, so that what each side computes is not known."""

    @property
    def flights_bytes(self) -> tuple[int, ...]:
        return tuple(step.size_bytes for step in self.exchange.steps)

    @property
    def largest_record_bytes(self) -> int | None:
        """The largest record that the client receives, framing included. None is unknown."""
        received = [step for step in self.exchange.steps if step.sender is Side.SERVER]
        sizes_bytes = [record.size_bytes for step in received for record in step.records]
        return max(sizes_bytes, default=0) if self.has_records else None
