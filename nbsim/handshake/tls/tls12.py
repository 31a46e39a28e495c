"""The flights of TLS 1.2 (RFC 5246) and DTLS 1.2 (RFC 6347)."""

from nbsim.core.steps import Message, Operation, Side
from nbsim.handshake.operations import decapsulating, encapsulating, generating
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.certificates import certificate, certificate_request, signed
from nbsim.handshake.tls.connection import Connection
from nbsim.handshake.tls.flights import CHANGE_CIPHER_SPEC, Flight
from nbsim.handshake.tls.hello import accepted_offers, client_hello, server_hello
from nbsim.handshake.tls.tickets import new_tickets

_FINISHED = Message("Finished", 12)


def tls12_flights(connection: Connection) -> list[Flight]:
    agreed = connection.agreement
    opening, server = _opening(connection), Flight([_server_hello(connection)])
    client_end = Flight([CHANGE_CIPHER_SPEC, _FINISHED])
    server_end = Flight(new_tickets(connection)) + client_end
    if agreed.resumes:
        return [*opening, server + server_end, client_end]
    if agreed.server:
        server += certificate(connection, Side.SERVER)
    server += _server_key_exchange(connection) + certificate_request(connection)
    server += Flight([Message("ServerHelloDone", 0)])
    client = _client_key_exchange(connection)
    if connection.client_chain:
        proof = signed("CertificateVerify", connection.client_chain)
        client = certificate(connection, Side.CLIENT) + client + proof
    return [*opening, server, client + client_end, server_end]


def _opening(connection: Connection) -> list[Flight]:
    """The hello. A stock client puts its TLS 1.3 key shares in it, in vain."""
    agreed, shares = connection.agreement, connection.agreement.offer.shares
    first = Flight([client_hello(connection, shares)], generating(*shares))
    if not agreed.over_udp or agreed.settings.cookie is False:
        return [first]
    cookie_bytes = agreed.stack.server.cookie_bytes
    request = Message("HelloVerifyRequest", 3 + cookie_bytes)
    return [first, Flight([request]), Flight([client_hello(connection, shares, cookie_bytes)])]


def _server_hello(connection: Connection) -> Message:
    agreed, suite = connection.agreement, connection.agreement.suite
    hello = agreed.stack.hello
    sizes_bytes = [extensions.ONE_BYTE, *accepted_offers(connection)]  # renegotiation_info
    if suite.exchange in ("ECDHE", "ECDH") and suite.has_certificate and not agreed.resumes:
        sizes_bytes.append(extensions.byte_list(hello.point_formats))
    flags = (agreed.tickets, agreed.encrypt_then_mac and suite.is_cbc, hello.extended_master_secret)
    sizes_bytes.append(extensions.EMPTY * sum(flags))
    # A server that is about to issue a ticket has no need of a session id.
    return server_hello("ServerHello", agreed.resumes or not agreed.tickets, sizes_bytes)


def _server_key_exchange(connection: Connection) -> Flight:
    agreed, suite = connection.agreement, connection.agreement.suite
    hint = agreed.settings.psk_hint if agreed.has_psk else None
    hint_bytes = 2 + len((hint or "").encode())
    if not (agreed.group and suite.is_ephemeral):
        return Flight([Message("ServerKeyExchange", hint_bytes)] if hint else [])
    share_bytes = connection.shares[agreed.group].server_bytes
    # A named curve and a point; or the prime, a one-byte generator and a value.
    size_bytes = 4 + share_bytes if suite.exchange == "ECDHE" else 7 + 2 * share_bytes
    key_pair = Flight(before_sending=generating(agreed.group))
    if agreed.has_psk:
        body = Message("ServerKeyExchange", hint_bytes + size_bytes, share_bytes)
        return key_pair + Flight([body])
    chain = connection.chain_of(Side.SERVER)
    return key_pair + signed("ServerKeyExchange", chain, size_bytes, share_bytes)


def _client_key_exchange(connection: Connection) -> Flight:
    agreed, exchange = connection.agreement, connection.agreement.suite.exchange
    size_bytes = 2 + agreed.psk_identity_bytes if agreed.has_psk else 0
    share_bytes, work = 0, Flight()
    if agreed.group:
        share_bytes = connection.shares[agreed.group].client_bytes
        work = Flight([], encapsulating(agreed.group), decapsulating(agreed.group))
    elif exchange == "RSA":
        chain = connection.chain_of(Side.SERVER)
        share_bytes, key = chain.proof_bytes, chain.sent[0].key.name
        work = Flight([], [Operation("encrypt", key)], [Operation("decrypt", key)])
    if share_bytes:
        size_bytes += (1 if exchange in ("ECDHE", "ECDH") else 2) + share_bytes
    return work + Flight([Message("ClientKeyExchange", size_bytes, share_bytes)])
