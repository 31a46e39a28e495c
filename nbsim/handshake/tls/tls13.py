"""The flights of TLS 1.3 (RFC 8446) and DTLS 1.3 (RFC 9147)."""

from collections.abc import Sequence
from dataclasses import replace

from nbsim.core.steps import Extension, Message, Side
from nbsim.handshake.operations import decapsulating, encapsulating, generating
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.agreement import Agreement, Peers
from nbsim.handshake.tls.certificates import certificate, certificate_request, signed
from nbsim.handshake.tls.flights import CHANGE_CIPHER_SPEC, Flight, size_bytes
from nbsim.handshake.tls.groups import Offer
from nbsim.handshake.tls.hello import accepted_offers, client_hello, connection_id, server_hello
from nbsim.handshake.tls.record_layer import RecordLayer
from nbsim.handshake.tls.tickets import new_tickets

_AMPLIFICATION_LIMIT = 3  # RFC 9147, 5.1


def tls13_flights(peers: Peers, layer: RecordLayer) -> list[Flight]:
    """`layer` is the client's."""
    agreed = peers.agreement
    server, client = Flight(), Flight()
    if agreed.settings.early_data_bytes and not agreed.over_udp:
        client += Flight([Message("EndOfEarlyData", 0)])
    if agreed.sends_certificates:
        server += certificate_request(peers) + _authentication(peers, Side.SERVER)
        if agreed.client:
            client += _authentication(peers, Side.CLIENT)
    reply = _reply(peers, ()) + server + finished(peers)
    offer = _fitted(peers, layer)
    has_cookie = _needs_cookie(peers, layer, offer, reply)
    flights = [*_opening(peers, offer, has_cookie), reply, client + finished(peers), Flight()]
    # Without the client's certificate, a server can compute its Finished (RFC 8446, 4.6.1).
    is_early = agreed.server_stack.ticket.follows_finished and not reply.has("CertificateRequest")
    flights[-3 if is_early else -1] += Flight(new_tickets(peers))
    return with_middlebox(flights, peers)


def hellos(
    peers: Peers, offers: Sequence[Extension] = (), answers: Sequence[Extension] = ()
) -> list[Flight]:
    """The flights up to EncryptedExtensions. KEMTLS-PDK adds an extension to each hello."""
    return [*_opening(peers, peers.agreement.offer, extra=offers), _reply(peers, answers)]


def finished(peers: Peers) -> Flight:
    return Flight([Message("Finished", peers.agreement.suite.hash_bytes)])


def with_middlebox(flights: list[Flight], peers: Peers) -> list[Flight]:
    """Adds each side's ChangeCipherSpec, where RFC 8446, D.4 puts it."""
    agreed = peers.agreement
    if agreed.over_udp:
        return flights
    if agreed.server_stack.middlebox or agreed.has_session_id:
        flights[1].bodies.insert(1, CHANGE_CIPHER_SPEC)
    if agreed.client_stack.middlebox:
        if flights[0].has("EarlyData"):
            flights[0].bodies.insert(1, CHANGE_CIPHER_SPEC)
        else:
            flights[2].bodies.insert(0, CHANGE_CIPHER_SPEC)
    return flights


def _fitted(peers: Peers, layer: RecordLayer) -> Offer:
    """Some clients would rather be asked for their share than cut the first hello."""
    agreed, offer = peers.agreement, peers.agreement.offer
    may_empty = agreed.over_udp and agreed.client_stack.records.hello_fits_datagram
    if not may_empty or agreed.settings.early_data_bytes:
        return offer
    hello_bytes = size_bytes(Flight([client_hello(peers, offer.shares)]), layer)
    if hello_bytes <= layer.clear.capacity_bytes(layer.datagram_bytes):  # as SendTls13ClientHello
        return offer
    return replace(offer, shares=(), retry=(agreed.group,) if agreed.group else ())


def _opening(
    peers: Peers, offer: Offer, has_cookie: bool = False, extra: Sequence[Extension] = ()
) -> list[Flight]:
    """The client's hello and, if the server refuses it, the retry."""
    agreed = peers.agreement
    hello = client_hello(peers, offer.shares, extra=extra)
    first = Flight([hello], generating(*agreed.offer.shares))
    if early_bytes := agreed.settings.early_data_bytes:
        first.bodies.append(Message("EarlyData", early_bytes, payload_bytes=early_bytes))
    if not offer.retry and not has_cookie:
        return [first]
    asked, cookie_bytes = [extensions.SELECTED_VERSION], 0
    if offer.retry:
        asked.append(extensions.SELECTED_GROUP)
    if has_cookie:
        server = agreed.server_stack.server
        held_bytes = agreed.suite.hash_bytes + 2 * len(offer.retry)
        cookie_bytes = server.cookie_bytes + held_bytes * server.cookie_holds_hello
        asked.append(extensions.cookie(cookie_bytes))
    retry = server_hello("HelloRetryRequest", _echoes_id(agreed), asked)
    again = client_hello(peers, offer.retry or offer.shares, cookie_bytes, extra)
    return [first, Flight([retry]), Flight([again], generating(*offer.retry))]


def _echoes_id(agreed: Agreement) -> bool:
    return agreed.has_session_id and not agreed.over_udp  # RFC 9147, 5


def _reply(peers: Peers, extra: Sequence[Extension]) -> Flight:
    agreed, reply = peers.agreement, Flight()
    clear, share_bytes = (
        [extensions.SELECTED_VERSION, *connection_id(agreed, Side.SERVER), *extra],
        0,
    )
    if agreed.group:
        share_bytes = peers.shares[agreed.group].server_bytes
        clear.append(extensions.key_share_reply(share_bytes))
        reply = Flight([], encapsulating(agreed.group), decapsulating(agreed.group))
    if not agreed.sends_certificates:
        clear.append(extensions.SELECTED_IDENTITY)
    encrypted = list(accepted_offers(agreed))
    if agreed.offer.server_groups:
        encrypted.append(extensions.code_list("supported_groups", agreed.offer.server_groups))
    if agreed.settings.early_data_bytes:
        encrypted.append(extensions.named("early_data"))
    hello = server_hello("ServerHello", _echoes_id(agreed), clear, share_bytes)
    return reply + Flight([hello, extensions.ending("EncryptedExtensions", 0, encrypted)])


def _authentication(peers: Peers, side: Side) -> Flight:
    return certificate(peers, side) + signed("CertificateVerify", peers.chain_of(side))


def _needs_cookie(peers: Peers, layer: RecordLayer, offer: Offer, reply: Flight) -> bool:
    """Unless told, a server checks the address only before a reply that it may not send blind."""
    agreed = peers.agreement
    if not agreed.over_udp or agreed.settings.early_data_bytes:
        return False
    if agreed.settings.cookie is not None:
        return agreed.settings.cookie
    hello_bytes = size_bytes(Flight([client_hello(peers, offer.shares)]), layer)
    amplifies = size_bytes(reply, layer.peer) > _AMPLIFICATION_LIMIT * hello_bytes
    return amplifies or bool(offer.retry) or agreed.server_stack.server.always_cookie
