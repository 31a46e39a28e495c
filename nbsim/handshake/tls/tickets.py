"""Session tickets, whose size follows what the server keeps of a session."""

from collections.abc import Iterator

from nbsim.core.steps import Message
from nbsim.crypto.material import Chain
from nbsim.handshake.records import round_up
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.agreement import Peers
from nbsim.handshake.tls.groups import is_elliptic

_MASTER_SECRET_BYTES = 48
_SESSION_ID_BYTES = 32
_CIPHER_BLOCK_BYTES = 16
_AUTHORITY_KEY_ID_BYTES = 33


def new_tickets(peers: Peers) -> list[Message]:
    agreed = peers.agreement
    sizes_bytes = [ticket_bytes(peers, number) for number in range(agreed.tickets)]
    if not agreed.is_tls13:
        return [Message("NewSessionTicket", 6 + size_bytes) for size_bytes in sizes_bytes]
    limit = [extensions.named("early_data", 4)] if agreed.settings.early_data_bytes else []
    fixed_bytes = 11 + agreed.server_stack.ticket.nonce_bytes
    return [
        extensions.ending("NewSessionTicket", fixed_bytes + each, limit) for each in sizes_bytes
    ]


def ticket_bytes(peers: Peers, number: int = 0) -> int:
    """The size of the server's ticket of this number."""
    ticket = peers.agreement.server_stack.ticket
    if peers.agreement.settings.early_data_bytes and ticket.stateful_bytes is not None:
        return ticket.stateful_bytes
    if ticket.holds is not None:
        return ticket.wrapper_bytes + ticket.session_bytes + sum(_fields(peers, ticket.holds))
    session_bytes = _der(ticket.session_bytes + sum(_openssl_fields(peers, number)))
    return ticket.wrapper_bytes + round_up(session_bytes + 1, _CIPHER_BLOCK_BYTES)


def _fields(peers: Peers, held: tuple[str, ...]) -> Iterator[int]:
    agreed, chain = peers.agreement, peers.client_chain
    if "secret" in held:
        yield agreed.suite.hash_bytes if agreed.is_tls13 else _MASTER_SECRET_BYTES
    if chain and "leaf" in held:
        yield len(chain.sent[0].der)
    if chain and "verified_chain" in held:
        # Go's SessionState: the chain as it came, and once more from the leaf's issuer to the root.
        sent_bytes = [len(each.der) for each in chain.sent]
        yield sum(5 + size_bytes for size_bytes in sent_bytes)
        yield 3 + sum(3 + size_bytes for size_bytes in [*sent_bytes[1:], _root_bytes(chain)])


def _root_bytes(chain: Chain) -> int:
    """Assumption: a root that is not known is like the certificate below, less one extension."""
    if chain.root:
        return len(chain.root.der)
    top = chain.sent[-1]
    return len(top.der) + top.issuer_bytes - top.subject_bytes - _AUTHORITY_KEY_ID_BYTES


def _openssl_fields(peers: Peers, number: int) -> Iterator[int]:
    """As in ssl/ssl_asn1.c."""
    agreed, settings = peers.agreement, peers.agreement.settings
    if agreed.is_tls13:
        yield _der(_SESSION_ID_BYTES) + _der(agreed.suite.hash_bytes)
        # The random ticket_age_add needs a fifth byte half of the time, so tickets take turns.
        yield _tagged(4 if number % 2 else 5)
    else:
        yield _der(0) + _der(_MASTER_SECRET_BYTES)
        if agreed.extended_master_secret:
            yield _tagged(1)
        if agreed.has_psk:
            yield _tagged(agreed.psk_identity_bytes)
    if agreed.server_stack.ticket.keeps_group:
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
