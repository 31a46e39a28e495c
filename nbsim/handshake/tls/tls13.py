"""The flights of TLS 1.3 (RFC 8446) and DTLS 1.3 (RFC 9147)."""

from nbsim.core.steps import Message, Side
from nbsim.handshake.operations import decapsulating, encapsulating, generating
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.certificates import certificate, certificate_request, signed
from nbsim.handshake.tls.connection import Connection
from nbsim.handshake.tls.flights import CHANGE_CIPHER_SPEC, Flight, size_bytes
from nbsim.handshake.tls.hello import accepted_offers, client_hello, server_hello
from nbsim.handshake.tls.tickets import new_tickets
from nbsim.handshake.tls.wire import Wire

_AMPLIFICATION_LIMIT = 3  # RFC 9147, 5.1


def tls13_flights(connection: Connection, wire: Wire) -> list[Flight]:
    agreed = connection.agreement
    server, client = Flight(), Flight()
    if agreed.settings.early_data_bytes and not agreed.over_udp:
        client += Flight([Message("EndOfEarlyData", 0)])
    if agreed.sends_certificates:
        server += certificate_request(connection) + _authentication(connection, Side.SERVER)
        if agreed.client:
            client += _authentication(connection, Side.CLIENT)
    *opening, reply = hellos(connection)
    reply += server + finished(connection)
    if _needs_cookie(connection, wire, opening[0], reply):
        opening = _opening(connection, agreed.stack.server.cookie_bytes)
    tickets = Flight(new_tickets(connection))
    return with_middlebox([*opening, reply, client + finished(connection), tickets], connection)


def hellos(connection: Connection, extra_bytes: int = 0, reply_bytes: int = 0) -> list[Flight]:
    """The flights up to EncryptedExtensions. KEMTLS-PDK adds bytes to each hello."""
    opening = _opening(connection, extra_bytes=extra_bytes)
    return [*opening, _reply(connection, reply_bytes)]


def finished(connection: Connection) -> Flight:
    return Flight([Message("Finished", connection.agreement.suite.hash_bytes)])


def with_middlebox(flights: list[Flight], connection: Connection) -> list[Flight]:
    """Adds each side's ChangeCipherSpec, where RFC 8446, D.4 puts it."""
    if connection.agreement.middlebox:
        flights[1].bodies.insert(1, CHANGE_CIPHER_SPEC)
        if flights[0].has("EarlyData"):
            flights[0].bodies.insert(1, CHANGE_CIPHER_SPEC)
        else:
            flights[2].bodies.insert(0, CHANGE_CIPHER_SPEC)
    return flights


def _opening(connection: Connection, cookie_bytes: int = 0, extra_bytes: int = 0) -> list[Flight]:
    """The client's hello and, if the server refuses it, the retry."""
    agreed, offer = connection.agreement, connection.agreement.offer
    hello = client_hello(connection, offer.shares, extra_bytes=extra_bytes)
    first = Flight([hello], generating(*offer.shares))
    if early_bytes := agreed.settings.early_data_bytes:
        first.bodies.append(Message("EarlyData", early_bytes, payload_bytes=early_bytes))
    if not offer.retry and not cookie_bytes:
        return [first]
    asked_bytes = [extensions.TWO_BYTES] * (2 if offer.retry else 1)  # version, group
    if cookie_bytes:
        asked_bytes.append(extensions.cookie(cookie_bytes))
    retry = server_hello("HelloRetryRequest", agreed.middlebox, asked_bytes)
    again = client_hello(connection, offer.retry or offer.shares, cookie_bytes, extra_bytes)
    return [first, Flight([retry]), Flight([again], generating(*offer.retry))]


def _reply(connection: Connection, extra_bytes: int) -> Flight:
    agreed, reply = connection.agreement, Flight()
    clear_bytes, share_bytes = [extensions.TWO_BYTES, extra_bytes], 0  # supported_versions
    if agreed.group:
        share_bytes = connection.shares[agreed.group].server_bytes
        clear_bytes.append(extensions.key_share_reply(share_bytes))
        reply = Flight([], encapsulating(agreed.group), decapsulating(agreed.group))
    if not agreed.sends_certificates:
        clear_bytes.append(extensions.TWO_BYTES)  # pre_shared_key
    encrypted_bytes = list(accepted_offers(connection))
    if agreed.offer.server_groups:
        encrypted_bytes.append(extensions.code_list(agreed.offer.server_groups))
    if agreed.settings.early_data_bytes:
        encrypted_bytes.append(extensions.EMPTY)
    hello = server_hello("ServerHello", agreed.middlebox, clear_bytes, share_bytes)
    encrypted = Message("EncryptedExtensions", extensions.block(encrypted_bytes))
    return reply + Flight([hello, encrypted])


def _authentication(connection: Connection, side: Side) -> Flight:
    return certificate(connection, side) + signed("CertificateVerify", connection.chain_of(side))


def _needs_cookie(connection: Connection, wire: Wire, hello: Flight, reply: Flight) -> bool:
    """Unless told, a server checks the address only before a reply that it may not send blind."""
    agreed = connection.agreement
    if not agreed.over_udp or agreed.settings.early_data_bytes:
        return False
    if agreed.settings.cookie is not None:
        return agreed.settings.cookie
    amplifies = size_bytes(reply, wire) > _AMPLIFICATION_LIMIT * size_bytes(hello, wire)
    return amplifies or bool(agreed.offer.retry)
