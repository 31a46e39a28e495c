"""What a handshake asks of its two ends."""

from dataclasses import dataclass, field

from nbsim.core.steps import Exchange, Side

FEATURES = {
    "psk": "a pre-shared key",
    "resumption_1.2": "resumption in version 1.2",
    "resumption_1.3": "resumption in version 1.3",
    "early_data": "early data",
    "connection_id": "a Connection ID",
    "raw_public_key": "raw public keys",
    "leaf_only": "a chain without its intermediates",
    "cached_info": "a cached chain",
    "certificate_compression": "certificate compression",
    "max_fragment_length_1.2": "max_fragment_length in version 1.2",
    "max_fragment_length_1.3": "max_fragment_length in version 1.3",
    "record_size_limit": "record_size_limit",
}


@dataclass(frozen=True, slots=True)
class Received:
    """The largest of each that one end receives."""

    record_bytes: int = 0
    """The plaintext of an encrypted record."""
    message_bytes: int = 0
    """Of the handshake, the chain aside."""
    chain_bytes: int = 0


@dataclass(frozen=True, slots=True)
class Needs:
    """Field names are keys of the JSON, and of the files that say what an end supports."""

    versions: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    signatures: tuple[str, ...] = ()
    suites: tuple[str, ...] = ()
    """Only one that the scenario names. Otherwise the ends find one that both have."""
    features: tuple[str, ...] = ()
    of_client: Received = field(default_factory=Received)
    of_server: Received = field(default_factory=Received)


def received_from(exchange: Exchange, sender: Side) -> Received:
    records = [each for step in exchange.steps if step.sender is sender for each in step.records]
    flights = [step for step in exchange.steps[: exchange.handshake_steps] if step.sender is sender]
    messages = [each for step in flights for each in step.messages]
    chains = [each for each in messages if each.name in ("Certificate", "CompressedCertificate")]
    return Received(
        max((each.plaintext_bytes for each in records if each.encrypted), default=0),
        max((each.size_bytes for each in messages if each not in chains), default=0),
        max((each.size_bytes for each in chains), default=0),
    )
