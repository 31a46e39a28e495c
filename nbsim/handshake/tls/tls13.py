"""The flights of TLS 1.3 (RFC 8446) and DTLS 1.3 (RFC 9147)."""

from collections.abc import Sequence

from nbsim.core.steps import Extension, Message, Side
from nbsim.handshake.operations import decapsulating, encapsulating, generating
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.agreement import Peers
from nbsim.handshake.tls.certificates import certificate, certificate_request, signed
from nbsim.handshake.tls.flights import CHANGE_CIPHER_SPEC, Flight, size_bytes
from nbsim.handshake.tls.hello import accepted_offers, client_hello, server_hello
from nbsim.handshake.tls.record_layer import RecordLayer
from nbsim.handshake.tls.tickets import new_tickets

_AMPLIFICATION_LIMIT = 3  # RFC 9147, 5.1


def tls13_flights(peers: Peers, layer: RecordLayer) -> list[Flight]:
    agreed = peers.agreement
    server, client = Flight(), Flight()
    if agreed.settings.early_data_bytes and not agreed.over_udp:
        client += Flight([Message("EndOfEarlyData", 0)])
    if agreed.sends_certificates:
        server += certificate_request(peers) + _authentication(peers, Side.SERVER)
        if agreed.client:
            client += _authentication(peers, Side.CLIENT)
    *opening, reply = hellos(peers)
    reply += server + finished(peers)
    if _needs_cookie(peers, layer, opening[0], reply):
        opening = _opening(peers, agreed.stack.server.cookie_bytes)
    tickets = Flight(new_tickets(peers))
    return with_middlebox([*opening, reply, client + finished(peers), tickets], peers)


def hellos(
    peers: Peers, offers: Sequence[Extension] = (), answers: Sequence[Extension] = ()
) -> list[Flight]:
    """The flights up to EncryptedExtensions. KEMTLS-PDK adds an extension to each hello."""
    opening = _opening(peers, extra=offers)
    return [*opening, _reply(peers, answers)]


def finished(peers: Peers) -> Flight:
    return Flight([Message("Finished", peers.agreement.suite.hash_bytes)])


def with_middlebox(flights: list[Flight], peers: Peers) -> list[Flight]:
    """Adds each side's ChangeCipherSpec, where RFC 8446, D.4 puts it."""
    if peers.agreement.middlebox:
        flights[1].bodies.insert(1, CHANGE_CIPHER_SPEC)
        if flights[0].has("EarlyData"):
            flights[0].bodies.insert(1, CHANGE_CIPHER_SPEC)
        else:
            flights[2].bodies.insert(0, CHANGE_CIPHER_SPEC)
    return flights


def _opening(peers: Peers, cookie_bytes: int = 0, extra: Sequence[Extension] = ()) -> list[Flight]:
    """The client's hello and, if the server refuses it, the retry."""
    agreed, offer = peers.agreement, peers.agreement.offer
    hello = client_hello(peers, offer.shares, extra=extra)
    first = Flight([hello], generating(*offer.shares))
    if early_bytes := agreed.settings.early_data_bytes:
        first.bodies.append(Message("EarlyData", early_bytes, payload_bytes=early_bytes))
    if not offer.retry and not cookie_bytes:
        return [first]
    asked = [extensions.SELECTED_VERSION]
    if offer.retry:
        asked.append(extensions.SELECTED_GROUP)
    if cookie_bytes:
        asked.append(extensions.cookie(cookie_bytes))
    retry = server_hello("HelloRetryRequest", agreed.middlebox, asked)
    again = client_hello(peers, offer.retry or offer.shares, cookie_bytes, extra)
    return [first, Flight([retry]), Flight([again], generating(*offer.retry))]


def _reply(peers: Peers, extra: Sequence[Extension]) -> Flight:
    agreed, reply = peers.agreement, Flight()
    clear, share_bytes = [extensions.SELECTED_VERSION, *extra], 0
    if agreed.group:
        share_bytes = peers.shares[agreed.group].server_bytes
        clear.append(extensions.key_share_reply(share_bytes))
        reply = Flight([], encapsulating(agreed.group), decapsulating(agreed.group))
    if not agreed.sends_certificates:
        clear.append(extensions.SELECTED_IDENTITY)
    encrypted = list(accepted_offers(peers))
    if agreed.offer.server_groups:
        encrypted.append(extensions.code_list("supported_groups", agreed.offer.server_groups))
    if agreed.settings.early_data_bytes:
        encrypted.append(extensions.named("early_data"))
    hello = server_hello("ServerHello", agreed.middlebox, clear, share_bytes)
    return reply + Flight([hello, extensions.ending("EncryptedExtensions", 0, encrypted)])


def _authentication(peers: Peers, side: Side) -> Flight:
    return certificate(peers, side) + signed("CertificateVerify", peers.chain_of(side))


def _needs_cookie(peers: Peers, layer: RecordLayer, hello: Flight, reply: Flight) -> bool:
    """Unless told, a server checks the address only before a reply that it may not send blind."""
    agreed = peers.agreement
    if not agreed.over_udp or agreed.settings.early_data_bytes:
        return False
    if agreed.settings.cookie is not None:
        return agreed.settings.cookie
    amplifies = size_bytes(reply, layer) > _AMPLIFICATION_LIMIT * size_bytes(hello, layer)
    return amplifies or bool(agreed.offer.retry)
