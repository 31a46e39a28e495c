"""The flights of TLS 1.2 (RFC 5246) and DTLS 1.2 (RFC 6347)."""

from nbsim.core.steps import Message, Operation, Side
from nbsim.handshake.operations import decapsulating, encapsulating, generating
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.agreement import Agreement, Peers
from nbsim.handshake.tls.certificates import certificate, certificate_request, signed
from nbsim.handshake.tls.flights import CHANGE_CIPHER_SPEC, Flight
from nbsim.handshake.tls.hello import accepted_offers, client_hello, connection_id, server_hello
from nbsim.handshake.tls.tickets import new_tickets

_FINISHED = Message("Finished", 12)


def tls12_flights(peers: Peers) -> list[Flight]:
    agreed = peers.agreement
    opening, server = _opening(peers), Flight([_server_hello(agreed)])
    client_end = Flight([CHANGE_CIPHER_SPEC, _FINISHED])
    server_end = Flight(new_tickets(peers)) + client_end
    if agreed.resumes:
        return [*opening, server + server_end, client_end]
    if agreed.server:
        server += certificate(peers, Side.SERVER)
    server += _server_key_exchange(peers) + certificate_request(peers)
    server += Flight([Message("ServerHelloDone", 0)])
    client = _client_key_exchange(peers)
    if peers.client_chain:
        proof = signed("CertificateVerify", peers.client_chain)
        client = certificate(peers, Side.CLIENT) + client + proof
    return [*opening, server, client + client_end, server_end]


def _opening(peers: Peers) -> list[Flight]:
    """The hello. A stock client puts its TLS 1.3 key shares in it, in vain."""
    agreed, shares = peers.agreement, peers.agreement.offer.shares
    first = Flight([client_hello(peers, shares)], generating(*shares))
    if not agreed.over_udp or agreed.settings.cookie is False:
        return [first]
    cookie_bytes = agreed.server_stack.server.cookie_bytes
    request = Message("HelloVerifyRequest", 3 + cookie_bytes)
    return [first, Flight([request]), Flight([client_hello(peers, shares, cookie_bytes)])]


def _server_hello(agreed: Agreement) -> Message:
    suite, stack, offers = agreed.suite, agreed.server_stack, agreed.client_stack.hello.extensions
    answered, renegotiation = stack.server.extensions, offers.renegotiation_info
    answers = [*accepted_offers(agreed), *connection_id(agreed, Side.SERVER)]
    if answered.renegotiation_info and (renegotiation == "scsv" or agreed.offers(renegotiation)):
        answers.append(extensions.RENEGOTIATION_INFO)
    has_curve = suite.exchange in ("ECDHE", "ECDH")
    lists_formats = {
        "always": True,
        "curve": has_curve,
        "curve_and_certificate": has_curve and agreed.sends_certificates,
    }[answered.ec_point_formats]
    if lists_formats and agreed.offers(offers.ec_point_formats):
        answers.append(extensions.byte_list("ec_point_formats", stack.hello.point_formats))
    accepted = {
        "session_ticket": agreed.tickets,
        "encrypt_then_mac": agreed.encrypt_then_mac,
        "extended_master_secret": agreed.extended_master_secret,
    }
    answers += [extensions.named(name) for name, applies in accepted.items() if applies]
    # A server that is about to issue a ticket has no need of a session id.
    gives_id = stack.server.session_cache and not agreed.tickets
    return server_hello(
        "ServerHello", agreed.has_session_id if agreed.resumes else gives_id, answers
    )


def _server_key_exchange(peers: Peers) -> Flight:
    agreed, suite = peers.agreement, peers.agreement.suite
    hint = agreed.settings.psk_hint if agreed.has_psk else None
    hint_bytes = 2 + len((hint or "").encode())
    if not (agreed.group and suite.is_ephemeral):
        return Flight([Message("ServerKeyExchange", hint_bytes)] if hint else [])
    share_bytes = peers.shares[agreed.group].server_bytes
    # A named curve and a point; or the prime, a one-byte generator and a value.
    size_bytes = 4 + share_bytes if suite.exchange == "ECDHE" else 7 + 2 * share_bytes
    key_pair = Flight(before_sending=generating(agreed.group))
    if agreed.has_psk:
        body = Message("ServerKeyExchange", hint_bytes + size_bytes, share_bytes)
        return key_pair + Flight([body])
    chain = peers.chain_of(Side.SERVER)
    return key_pair + signed("ServerKeyExchange", chain, size_bytes, share_bytes)


def _client_key_exchange(peers: Peers) -> Flight:
    agreed, exchange = peers.agreement, peers.agreement.suite.exchange
    size_bytes = 2 + agreed.psk_identity_bytes if agreed.has_psk else 0
    share_bytes, work = 0, Flight()
    if agreed.group:
        share_bytes = peers.shares[agreed.group].client_bytes
        work = Flight([], encapsulating(agreed.group), decapsulating(agreed.group))
    elif exchange == "RSA":
        chain = peers.chain_of(Side.SERVER)
        share_bytes, key = chain.proof_bytes, chain.sent[0].key.name
        work = Flight([], [Operation("encrypt", key)], [Operation("decrypt", key)])
    if share_bytes:
        size_bytes += (1 if exchange in ("ECDHE", "ECDH") else 2) + share_bytes
    return work + Flight([Message("ClientKeyExchange", size_bytes, share_bytes)])
