"""The `handshake:` section of a scenario."""

from collections.abc import Container
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, field_validator

from nbsim.config.models import ModelName
from nbsim.config.settings import Settings
from nbsim.core.errors import InputError
from nbsim.core.steps import ResendTimer, Side

MAX_RECORD_BYTES = 16384  # RFC 8446, 5.1
MAX_HANDSHAKE_BYTES = 1 << 24
_NO_NAME = ("none", "false", "no", "off")

ALTERNATIVES = (
    ("signature", "chain"),
    ("client_signature", "client_chain"),
    ("capture", "flights_bytes"),
)
"""Keys that stand instead of each other. A variant that sets one drops the other."""

Name = Annotated[str, Field(min_length=1, max_length=255)]
AlgorithmName = Annotated[ModelName, Field(min_length=1)]
Signatures = Annotated[tuple[AlgorithmName, ...], Field(min_length=1, max_length=10)]
FlightBytes = Annotated[int, Field(ge=1, le=MAX_HANDSHAKE_BYTES)]


class TimerSettings(Settings):
    """When an unanswered flight goes out again over UDP. Defaults: RFC 6347, 4.2.4.1."""

    first_s: float = Field(default=1, ge=0.01, le=3600)
    """The wait before the first resend."""
    factor: float = Field(default=2, ge=1, le=10)
    """Each wait is this many times the last."""
    longest_s: float = Field(default=60, ge=0.01, le=3600)
    """No later wait is longer."""
    resends: int = Field(default=6, ge=0, le=100)
    """The sender gives up after this many. With the defaults that takes 123 s, as in Mbed TLS."""

    def timer(self, partial_ack_bytes: int = 0) -> ResendTimer:
        longest_s = max(self.longest_s, self.first_s)
        return ResendTimer(
            self.first_s, self.factor, longest_s, self.resends, partial_ack_bytes=partial_ack_bytes
        )


EdhocMethod = Literal["signature", "static_dh", "psk", "kem"]


class EdhocSettings(Settings):
    """With `protocol: edhoc`. Both ends authenticate, and in the same way."""

    authentication: EdhocMethod | None = None
    """By default signature, or psk under `mode: psk`. psk and kem follow drafts."""
    credential: Literal["key_id", "hash", "value"] = "key_id"
    """An end names a key or a certificate that its peer already has, or sends its chain."""
    key_id_bytes: int = Field(default=1, ge=1, le=255)
    """A key ID as sent. 1 byte tells 48 keys apart, 2 bytes 256 and 3 bytes 65,536."""
    suite: Literal[0, 1, 2, 3, 4, 5, 6, 24, 25] | None = None
    """By default, the one for key_exchange and signature that has the shortest tags."""
    offered_suites: int = Field(default=1, ge=1, le=9)
    """How many suites message_1 lists."""
    message_4: bool | None = None
    """The server confirms the keys with a message of its own. By default, only with psk."""
    combined_request: bool = True
    """The device's last message rides with its first request, if both fit a datagram."""

    def sends_message_4(self, method: EdhocMethod) -> bool:
        return method == "psk" if self.message_4 is None else self.message_4


class HandshakeSettings(Settings):
    """Which handshake the devices perform. A key that is left out does what the stack does."""

    protocol: ModelName = "tls1.3"
    """tls1.3, tls1.2, dtls1.3, dtls1.2, kemtls, edhoc, none, or a handshake file. Under a udp
    or coap application, the default is dtls1.3."""
    stack: ModelName = "openssl-lean"
    """Whose habits the two ends have: a name in models/stacks, or a path."""
    client_stack: ModelName | None = None
    """The device's stack, where it differs from `stack`."""
    server_stack: ModelName | None = None
    """The server's stack, where it differs from `stack`."""
    key_exchange: AlgorithmName | None = None
    """The KEM, hybrid or Diffie-Hellman group, or none. In (D)TLS 1.2 the suite has the method."""
    signature: Signatures | None = None
    """The server's chain: one algorithm for all three levels, or a list from leaf to root."""
    chain: Path | None = None
    """Your server's certificates (PEM or DER) instead of signature. Measured, not verified."""
    client_signature: Signatures | None = None
    """The device authenticates with a chain of these algorithms."""
    client_chain: Path | None = None
    """Your device's certificates instead of client_signature."""
    cipher_suite: Name | None = None
    """An IANA or OpenSSL name."""
    server_name: Name | None = "auto"
    """The name that the client asks for. null sends none; auto does what the stack does."""
    alpn: Annotated[tuple[Name, ...], Field(max_length=32)] = ()
    """The application protocols that the client offers. The server picks the first."""
    tickets: int | None = Field(default=None, ge=0, le=100)
    """Session tickets sent in this handshake. (D)TLS 1.2 sends at most one."""
    max_record_bytes: int = Field(default=MAX_RECORD_BYTES, ge=64, le=MAX_RECORD_BYTES)
    """The most plaintext in one record. A lower value than the default is negotiated."""

    mode: Literal["full", "resume", "psk"] = "full"
    """A full handshake, the resumption of an earlier one, or a key shared in advance."""
    psk_identity: Name | None = None
    """The name of the pre-shared key."""
    psk_hint: Name | None = None
    """The hint with which a (D)TLS 1.2 server helps the client to pick its key."""
    psk_mode: Literal["psk_dhe_ke", "psk_ke"] = "psk_dhe_ke"
    """With psk_ke, a (D)TLS 1.3 resumption or pre-shared key goes without a key exchange."""
    resume_by: Literal["ticket", "session_id"] = "ticket"
    """How a (D)TLS 1.2 client names the session that it resumes."""
    early_data_bytes: int = Field(default=0, ge=0, le=MAX_RECORD_BYTES)
    """Application data sent with the ClientHello, under a resumed or pre-shared key."""

    hello_retry_from: AlgorithmName | None = None
    """The key share that the client offers first, and that the server refuses."""
    single_group: bool = False
    """A stock client is set to offer key_exchange alone."""
    server_groups: int | None = Field(default=None, ge=0, le=1000)
    """How many groups the server lists in EncryptedExtensions."""

    raw_public_key: bool = False
    """Each side that authenticates sends its bare public key and no certificate (RFC 7250)."""
    cached_certificates: Literal["none", "intermediates", "all"] = "none"
    """What the device already has of the server's chain. With kemtls, all is KEMTLS-PDK."""
    certificate_compression: Literal["none", "zlib"] = "none"
    """Compress the Certificate messages (RFC 8879)."""
    ca_names: bool = True
    """The server's request for a certificate names the root of the device's chain."""
    encrypt_then_mac: bool | None = None
    """The client offers encrypt_then_mac (RFC 7366), which changes the records of CBC suites."""

    cookie: bool | None = None
    """A DTLS server first checks the client's address, which costs a round trip."""
    timer: TimerSettings | None = None
    """The resend timer of a handshake over UDP."""
    connection_id_bytes: int | None = Field(default=None, ge=0, le=255)
    """DTLS, EDHOC: the ID on the device's records, by which the server finds its session."""
    client_connection_id_bytes: int = Field(default=0, ge=0, le=255)
    """DTLS, EDHOC: the ID that the device asks for. DTLS has it on the server's records."""
    edhoc: EdhocSettings | None = None
    """How the ends of EDHOC authenticate."""

    capture: Path | None = None
    """Take the flights from this pcap or pcapng file. key_exchange and signature change them."""
    connection: int | None = Field(default=None, ge=1, le=10**9)
    """Which of the capture's connections to take, counted from 1."""
    flights_bytes: (
        Annotated[tuple[FlightBytes, ...], Field(min_length=1, max_length=1000)] | None
    ) = None
    """Typed flights over TCP: the client's first, then alternating."""

    @field_validator("server_name")
    @classmethod
    def _no_name_as_null(cls, name: str | None) -> str | None:
        return None if name and name.casefold() in _NO_NAME else name

    @field_validator("alpn")
    @classmethod
    def _split_as_openssl(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        """OpenSSL's own option lists them as `mqtt,coap`."""
        return tuple(part for name in names for part in name.replace(",", " ").split())

    def stack_key(self, side: Side) -> str:
        """The key that names this end's stack."""
        key = f"{side}_stack"
        return key if getattr(self, key) else "stack"

    def stack_of(self, side: Side) -> str:
        return str(getattr(self, self.stack_key(side)))

    def given(self) -> list[str]:
        """The keys that differ from their defaults."""
        fields = type(self).model_fields
        return [key for key, field in fields.items() if getattr(self, key) != field.default]

    def given_besides(self, used: Container[str]) -> tuple[str, ...]:
        """The dotted keys that are given and not `used`."""
        return tuple(f"handshake.{key}" for key in self.given() if key not in used)


def refusal(problem: str, *keys: str) -> InputError:
    """An error that blames these keys of the section."""
    return InputError(problem, [f"handshake.{key}" for key in keys])
