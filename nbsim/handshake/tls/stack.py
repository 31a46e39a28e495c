"""A stack's habits: what its hellos offer and how it frames, read from `models/stacks`."""

from typing import Annotated, Any, Literal

from pydantic import Field

from nbsim.config.models import load_model
from nbsim.config.settings import Settings, validate
from nbsim.config.yaml_text import merged
from nbsim.crypto.forms import CertificateForm
from nbsim.handshake.settings import AlgorithmName, Name, Signatures

Count = Annotated[int, Field(ge=0, le=1000)]
ProtocolName = Literal["tls1.3", "tls1.2", "dtls1.3", "dtls1.2", "kemtls"]


class Defaults(Settings):
    """What the stack does where the scenario leaves a key out."""

    key_exchange: AlgorithmName
    curve: Name
    """The key exchange of an elliptic-curve suite in (D)TLS 1.2."""
    signature: Signatures
    cipher_suite: Name
    psk_cipher_suite: Name
    """The (D)TLS 1.3 suite with a pre-shared key."""
    server_name: Name | None
    psk_identity: Name
    tickets: Count
    resumed_tickets: Count
    """Tickets after a (D)TLS 1.3 handshake under a resumed or pre-shared key."""


class Hello(Settings):
    """What the client offers."""

    versions: Count
    """With more than one, the same hello serves versions 1.2 and 1.3."""
    cipher_suites: Count
    psk_cipher_suites: Count
    """Added to those when the client has a pre-shared key."""
    signature_algorithms: Count
    groups: tuple[AlgorithmName, ...]
    """A stock client's groups, the server's first choice first. A lean client has none."""
    other_groups: Count
    """Groups in the same list that nbsim has no name for."""
    key_shares: tuple[AlgorithmName, ...]
    """The groups for which a stock client sends a share at once."""
    tls12_ffdhe: bool
    """A lean client of version 1.2 lists its finite-field group (RFC 7919)."""
    point_formats: Count
    point_formats_with: Literal["tls1.2_curve", "curve", "anything"]
    """When ec_point_formats is sent."""
    certificate_types: Count
    """The types listed when raw public keys are offered."""
    renegotiation_info: bool
    session_ticket: bool
    encrypt_then_mac: bool
    extended_master_secret: bool
    unused_extensions: bool
    """Sends PSK modes without a PSK, signature algorithms with one, and a share in psk_ke."""


class Server(Settings):
    """What the server asks and answers."""

    signature_algorithms: Count
    """Listed in a request for a certificate, in (D)TLS 1.3."""
    tls12_signature_algorithms: Count
    tls12_certificate_types: Count
    certificate_type_bytes: Count
    """The extension that accepts raw public keys, header included."""
    groups_beyond_stock: Count
    """Groups listed in EncryptedExtensions when the one in use is not among `hello.groups`."""
    cookie_bytes: Count


class Ticket(Settings):
    """A ticket is the server's session in DER, encrypted in 16-byte blocks."""

    wrapper_bytes: Count
    """Key name, IV and MAC."""
    session_bytes: Count
    """The session's fields that no setting changes."""
    keeps_group: bool
    stateful_bytes: Count
    """The whole ticket, when the server keeps the session so as to accept early data once."""
    nonce_bytes: Count


class Stack(Settings):
    description: str = ""
    source: str = ""
    is_estimate: bool
    """Its habits were not measured on the stack itself."""
    defaults: Defaults
    hello: Hello
    server: Server
    ticket: Ticket
    middlebox: bool
    """TLS 1.3 poses as 1.2, with a session id and ChangeCipherSpec (RFC 8446, D.4)."""
    shares_records: bool
    """Encrypted handshake messages share a record, instead of each starting one."""
    dtls13_header_bytes: int = Field(ge=2, le=260)
    """Of an encrypted record, with any connection id (RFC 9147, 4)."""
    certificates: CertificateForm
    client_certificates: CertificateForm
    by_protocol: dict[ProtocolName, Any] = Field(default_factory=dict)
    """Habits that differ under one protocol, laid over those above."""


def load_stack(name: str, protocol: ProtocolName) -> Stack:
    stack = load_model(Stack, "stacks", name, "handshake.stack")
    if changes := stack.by_protocol.get(protocol):
        return validate(Stack, merged(stack.model_dump(), changes), f"by_protocol.{protocol}")
    return stack
