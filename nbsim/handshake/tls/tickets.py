"""Session tickets. Their size follows what OpenSSL keeps of a session (ssl/ssl_asn1.c)."""

from collections.abc import Iterator

from nbsim.core.steps import Message
from nbsim.handshake.records import round_up
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.agreement import Peers
from nbsim.handshake.tls.groups import is_elliptic

_MASTER_SECRET_BYTES = 48
_SESSION_ID_BYTES = 32
_CIPHER_BLOCK_BYTES = 16


def new_tickets(peers: Peers) -> list[Message]:
    agreed = peers.agreement
    sizes_bytes = [ticket_bytes(peers, number) for number in range(agreed.tickets)]
    if not agreed.is_tls13:
        return [Message("NewSessionTicket", 6 + size_bytes) for size_bytes in sizes_bytes]
    limit = [extensions.named("early_data", 4)] if agreed.settings.early_data_bytes else []
    fixed_bytes = 11 + agreed.stack.ticket.nonce_bytes
    return [
        extensions.ending("NewSessionTicket", fixed_bytes + each, limit) for each in sizes_bytes
    ]


def ticket_bytes(peers: Peers, number: int = 0) -> int:
    """The size of the server's ticket of this number."""
    ticket = peers.agreement.stack.ticket
    if peers.agreement.settings.early_data_bytes:
        return ticket.stateful_bytes
    session_bytes = _der(ticket.session_bytes + sum(_session_fields(peers, number)))
    return ticket.wrapper_bytes + round_up(session_bytes + 1, _CIPHER_BLOCK_BYTES)


def _session_fields(peers: Peers, number: int) -> Iterator[int]:
    agreed, settings = peers.agreement, peers.agreement.settings
    if agreed.is_tls13:
        yield _der(_SESSION_ID_BYTES) + _der(agreed.suite.hash_bytes)
        # The random ticket_age_add needs a fifth byte half of the time, so tickets take turns.
        yield _tagged(4 if number % 2 else 5)
    else:
        yield _der(0) + _der(_MASTER_SECRET_BYTES)
        if agreed.stack.hello.extended_master_secret:
            yield _tagged(1)
        if agreed.has_psk:
            yield _tagged(agreed.psk_identity_bytes)
    if agreed.stack.ticket.keeps_group:
        group = agreed.key_exchange
        has_long_code = group and not is_elliptic(group)  # Only the curves are under 128.
        yield _tagged(2 if has_long_code else 1)
    if settings.alpn:
        yield _tagged(len(settings.alpn[0].encode()))
    if extensions.is_fragment_length(settings.max_record_bytes):
        yield _tagged(1)
    if peers.client_chain:
        leaf = peers.client_chain.sent[0]
        yield _tagged(leaf.spki_bytes) if settings.raw_public_key else _der(len(leaf.der))
    if (agreed.client and settings.raw_public_key) or (agreed.is_tls13 and agreed.has_psk):
        yield _tagged(1)  # The verdict on the client, kept when no chain vouches for it.


def _der(content_bytes: int) -> int:
    length_bytes = 1 if content_bytes < 128 else 1 + (content_bytes.bit_length() + 7) // 8
    return 1 + length_bytes + content_bytes


def _tagged(content_bytes: int) -> int:
    return _der(_der(content_bytes))
