"""A stack's habits as a client and as a server, read from `models/stacks`."""

from collections.abc import Container
from functools import cache
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from nbsim.config.models import ModelName, is_path, load_model
from nbsim.config.settings import Settings, validate
from nbsim.config.yaml_text import merged
from nbsim.core.steps import Side
from nbsim.crypto.forms import CertificateForm
from nbsim.handshake.settings import AlgorithmName, HandshakeSettings, Name, Signatures

Count = Annotated[int, Field(ge=0, le=1000)]
ProtocolName = Literal["tls1.3", "tls1.2", "dtls1.3", "dtls1.2", "kemtls"]
Kind = Literal["resume", "resume_by_ticket", "psk", "psk_ke", "ECDSA", "RSA"]
"""A kind of handshake. The last two are the authentication of a suite of version 1.2."""
When = Literal["always", "needed", "tls1.2", "group", "curve", "tls1.2_curve"]
"""When a hello has an extension: always; only if this handshake uses it; if the hello offers
version 1.2; if it lists a group; a curve; or both version 1.2 and a curve."""
FixedExtensions = dict[Name, Annotated[int, Field(ge=4, le=65_535)]]
"""Extensions that never vary, each with its bytes, header included."""

# Stack files may also give an extension as a flag: what it stands for if true, and if false.
_FLAGS = {
    "renegotiation_info": {"renegotiation_info": ("tls1.2", "scsv")},
    "session_ticket": {"session_ticket": ("always", "needed")},
    "encrypt_then_mac": {"encrypt_then_mac": ("always", "never")},
    "extended_master_secret": {"extended_master_secret": ("always", "never")},
    "unused_extensions": dict.fromkeys(
        ["supported_groups", "signature_algorithms", "psk_key_exchange_modes"], ("always", "needed")
    ),
}


class Defaults(Settings):
    """What two ends of this stack settle on where the scenario leaves a key out."""

    key_exchange: AlgorithmName
    curve: Name
    """The key exchange of an elliptic-curve suite in (D)TLS 1.2."""
    signature: Signatures
    cipher_suite: Name
    psk_cipher_suite: Name
    """The (D)TLS 1.3 suite with a pre-shared key."""
    tls12_cipher: Name = "AES_128_GCM_SHA256"
    """The end of the suite's name in (D)TLS 1.2."""
    tls12_psk_suite: Name = "PSK-AES128-GCM-SHA256"
    server_name: Name | None
    psk_identity: Name
    single_group: bool = False
    tickets: Count
    """With none, a client of version 1.2 does not ask for one."""
    resumed_tickets: Count
    """Tickets after a (D)TLS 1.3 handshake under a resumed or pre-shared key."""


class Offers(Settings):
    """The extensions of a ClientHello, besides those that a scenario's key asks for."""

    supported_groups: Literal["always", "needed"] = "needed"
    """In version 1.3, key_share goes with it."""
    signature_algorithms: Literal["always", "needed"] = "needed"
    psk_key_exchange_modes: Literal["always", "needed"] = "needed"
    session_ticket: When = "needed"
    ec_point_formats: Literal[When, "never"] = "never"
    encrypt_then_mac: Literal[When, "never"] = "never"
    extended_master_secret: Literal[When, "never"] = "never"
    renegotiation_info: Literal[When, "never", "scsv"] = "never"
    """With scsv, one of `cipher_suites` stands for it (RFC 5746, 3.3)."""
    others: FixedExtensions = Field(default_factory=dict)


class Hello(Settings):
    """What the client offers."""

    versions: Count
    """With more than one, the same hello serves versions 1.2 and 1.3."""
    cipher_suites: Count
    psk_cipher_suites: Count = 0
    """Added to those when the client has a pre-shared key."""
    signature_algorithms: Count
    groups: tuple[AlgorithmName, ...]
    """The library's groups, its first choice first. With none, it has the scenario's alone."""
    other_groups: Count = 0
    """Groups in the same list that nbsim has no name for."""
    key_shares: tuple[AlgorithmName, ...]
    """The groups for which a stock client sends a share at once."""
    tls12_ffdhe: bool = False
    """A lean client of version 1.2 lists its finite-field group (RFC 7919)."""
    point_formats: Count = 1
    certificate_types: Count = 1
    """The types listed when raw public keys are offered."""
    psk_modes: Count | None = None
    """Left out: psk_dhe_ke, and psk_ke too where that is used beside a key share."""
    session_id: bool | None = None
    """Left out, it has one in middlebox mode and to resume in version 1.2."""
    extensions: Offers = Field(default_factory=Offers)

    point_formats_with: Literal["tls1.2_curve", "curve", "anything"] | None = None
    renegotiation_info: bool | None = None
    session_ticket: bool | None = None
    encrypt_then_mac: bool | None = None
    extended_master_secret: bool | None = None
    unused_extensions: bool | None = None

    @model_validator(mode="after")
    def _flags_as_extensions(self) -> Self:
        listed = {
            name: if_true if flag else if_false
            for key, meaning in _FLAGS.items()
            if (flag := getattr(self, key)) is not None
            for name, (if_true, if_false) in meaning.items()
        }
        if self.point_formats_with:
            listed["ec_point_formats"] = self.point_formats_with.replace("anything", "group")
        folded = {"extensions": self.extensions.model_copy(update=listed)}
        return self.model_copy(update=folded | dict.fromkeys([*_FLAGS, "point_formats_with"]))


class Answers(Settings):
    """The extensions that a server sends if the client's hello allows. Defaults: OpenSSL."""

    server_name: bool = False
    renegotiation_info: bool = True
    encrypt_then_mac: bool = True
    extended_master_secret: bool = True
    ec_point_formats: Literal["always", "curve", "curve_and_certificate"] = "curve_and_certificate"
    supported_groups: Literal["never", "first_not_used", "first_not_offered"] = "first_not_used"
    """In EncryptedExtensions, by what became of the server's first choice."""
    certificate_authorities: bool = True
    """Its request for a certificate names the root, in either version."""
    others_in_request: FixedExtensions = Field(default_factory=dict)


class Server(Settings):
    """What the server chooses, asks and answers."""

    groups: tuple[AlgorithmName, ...] | None = None
    """Those that it picks from. Left out, they are `hello.groups`."""
    group_order: Literal["server", "client"] = "server"
    """Whose order decides among the groups that have no share."""
    ciphers: tuple[Name, ...] = ()
    """It takes the client's first choice if that is one of these, and else the first of these."""
    signature_algorithms: Count
    """Listed in a request for a certificate, in (D)TLS 1.3."""
    tls12_signature_algorithms: Count
    tls12_certificate_types: Count
    certificate_type_bytes: Count = 5
    """The extension that accepts raw public keys, header included."""
    groups_beyond_stock: Count = 0
    """Groups listed in EncryptedExtensions when the one in use is not among `hello.groups`."""
    tickets: Count | None = None
    """After a full handshake. Left out, `defaults.tickets`."""
    session_cache: bool = True
    """In version 1.2 it gives a session id, unless it gives a ticket."""
    cookie_bytes: Count
    cookie_holds_hello: bool = False
    """In DTLS 1.3 the first hello's hash and the group that it asks for come on top."""
    always_cookie: bool = False
    """In DTLS 1.3 it asks for a cookie even where the amplification limit does not demand one."""
    extensions: Answers = Field(default_factory=Answers)


class Ticket(Settings):
    """A ticket is the server's session, encrypted."""

    wrapper_bytes: Count
    """Key name, IV and MAC."""
    session_bytes: Count
    """The session's fields that no setting changes."""
    holds: tuple[Literal["secret", "leaf", "verified_chain"], ...] | None = None
    """The fields that vary. Left out, they are OpenSSL's, in DER and in blocks of 16 bytes."""
    keeps_group: bool = False
    stateful_bytes: Count | None = None
    """The whole ticket, if the server keeps the session so as to accept early data once."""
    nonce_bytes: Count
    needs_psk_modes: bool = False
    """A client without psk_key_exchange_modes gets none."""
    follows_finished: bool = False
    """It goes with the server's Finished, unless the client has yet to authenticate."""
    renewed: Literal["always", "never", "if_set"] = "if_set"
    """When version 1.2 resumes. With if_set, the scenario's `tickets` decides."""


class Records(Settings):
    """How an end frames what it sends."""

    padding_bytes: int = Field(default=1, ge=1, le=1024)
    """Content and type are padded to a multiple, in version 1.3 and under a Connection ID."""
    datagram_bytes: int | None = Field(default=None, ge=100, le=60_000)
    """The library's own limit on a UDP payload. Left out, it has only that of the path."""
    share_datagrams: bool = True
    """Otherwise each message starts a datagram."""
    fragment_length_limits: Literal["records", "datagrams"] = "records"
    """With datagrams, max_fragment_length leaves the handshake over TCP uncut."""
    hello_fits_datagram: bool = False
    """A first DTLS 1.3 hello that would not fit goes without its key shares."""
    awaits_ack: bool = False
    """A DTLS 1.3 client sends data only after the server's ACK, and acknowledges tickets."""


class Resends(Settings):
    """How an end resends its DTLS flights: see `ResendTimer`. The defaults are RFC 9147's, 5.8."""

    burst_records: int | None = Field(default=10, ge=1, le=1000)
    keeps_backoff: bool = True
    on_repeat: bool = True
    records_apart: bool = False


class Stack(Settings):
    """One library in one configuration."""

    description: str = ""
    source: str = ""
    library: ModelName | None = None
    """The file in models/libraries that says what it supports. None if it is no product."""
    is_estimate: bool
    """Its habits were not measured on the stack itself."""
    also_measured: tuple[Literal["dtls1.3", "connection_id"], ...] = ()
    """What is an estimate with any other stack."""
    defaults: Defaults
    hello: Hello
    server: Server
    ticket: Ticket
    records: Records = Field(default_factory=Records)
    resends: Resends = Field(default_factory=Resends)
    middlebox: bool
    """TLS 1.3 poses as 1.2, with a session id and ChangeCipherSpec (RFC 8446, D.4)."""
    shares_records: bool = False
    """Encrypted handshake messages share a record, instead of each starting one."""
    dtls13_header_bytes: int = Field(default=5, ge=2, le=260)
    """Of an encrypted record (RFC 9147, 4). The scenario's Connection ID comes on top."""
    certificates: CertificateForm
    client_certificates: CertificateForm
    by_protocol: dict[ProtocolName, Any] = Field(default_factory=dict)
    """Habits that differ under one protocol, laid over those above."""
    by_handshake: dict[Kind, Any] = Field(default_factory=dict)
    """Likewise for a kind of handshake, laid over those in the order of `Kind`."""

    @property
    def is_lean(self) -> bool:
        """As a client it offers one group and one suite."""
        return self.defaults.single_group or not self.hello.groups

    def in_handshake(self, kinds: Container[str]) -> "Stack":
        stack = self
        for kind in get_args(Kind):
            if kind in kinds:
                stack = _changed(stack, self.by_handshake.get(kind), f"by_handshake.{kind}")
        return stack


def load_stack(name: str, protocol: ProtocolName, key: str = "stack") -> Stack:
    return (_read_stack if is_path(name) else _read_shipped)(name, protocol, key)


def _read_stack(name: str, protocol: ProtocolName, key: str) -> Stack:
    stack = load_model(Stack, "stacks", name, f"handshake.{key}")
    return _changed(stack, stack.by_protocol.get(protocol), f"by_protocol.{protocol}")


_read_shipped = cache(_read_stack)  # A user's file may change between two calls.


def load_stacks(settings: HandshakeSettings, protocol: ProtocolName) -> tuple[Stack, Stack]:
    """The client's and the server's. One stack at both ends is one object."""
    keys = {settings.stack_of(side): settings.stack_key(side) for side in Side}
    loaded = {name: load_stack(name, protocol, key) for name, key in keys.items()}
    return loaded[settings.stack_of(Side.CLIENT)], loaded[settings.stack_of(Side.SERVER)]


def own_datagram_bytes(settings: HandshakeSettings) -> int | None:
    """The largest UDP payload of two DTLS stacks that do not ask the path for its MTU."""
    protocol = settings.protocol.casefold()
    if protocol not in ("dtls1.2", "dtls1.3") or settings.capture:
        return None
    stacks = load_stacks(settings, "dtls1.2" if protocol == "dtls1.2" else "dtls1.3")
    limits_bytes = [stack.records.datagram_bytes or 0 for stack in stacks]
    return max(limits_bytes) if all(limits_bytes) else None


def _changed(stack: Stack, changes: Any, section: str) -> Stack:
    if not changes:
        return stack
    values = merged(stack.model_dump(), changes) if isinstance(changes, dict) else changes
    return validate(Stack, values, section)
