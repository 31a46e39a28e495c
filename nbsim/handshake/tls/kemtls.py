"""The flights of KEMTLS (draft-celi-wiggers-tls-authkem), in which a KEM authenticates.

With the server's key already at the client they are those of KEMTLS-PDK
(draft-wiggers-tls-authkem-psk).
"""

from dataclasses import replace

from nbsim.core.steps import Message, Side
from nbsim.crypto.material import Chain
from nbsim.handshake.operations import decapsulating, encapsulating
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.agreement import Peers
from nbsim.handshake.tls.certificates import certificate, certificate_request
from nbsim.handshake.tls.flights import Flight
from nbsim.handshake.tls.tickets import new_tickets
from nbsim.handshake.tls.tls13 import finished, hellos, with_middlebox

_STORED_KEY_BYTES = 3 + 32  # Around the ciphertext: two lengths, and the key's fingerprint.


def kemtls_flights(peers: Peers) -> list[Flight]:
    stored = peers.agreement.settings.cached_certificates == "all"
    flights = _with_stored_key(peers) if stored else _with_certificate(peers)
    flights[-1] += Flight(new_tickets(peers))
    return with_middlebox(flights, peers)


def _with_certificate(peers: Peers) -> list[Flight]:
    flights = hellos(peers)
    flights[-1] += certificate_request(peers) + certificate(peers, Side.SERVER)
    client = _encapsulation(peers.chain_of(Side.SERVER))
    if peers.client_chain:
        flights.append(client + certificate(peers, Side.CLIENT))
        flights.append(_encapsulation(peers.client_chain))
        client = Flight()
    return [*flights, client + finished(peers), finished(peers)]


def _with_stored_key(peers: Peers) -> list[Flight]:
    chain = peers.chain_of(Side.SERVER)
    offer = extensions.named("stored_auth_key", _STORED_KEY_BYTES + chain.proof_bytes)
    flights = hellos(peers, [offer], [extensions.named("stored_auth_key", 1)])
    for flight in flights[::2]:
        hello = flight.bodies[0]
        flight.bodies[0] = replace(hello, key_share_bytes=hello.key_share_bytes + chain.proof_bytes)
    work = _encapsulation(chain)
    flights[0].before_sending += work.before_sending
    flights[-2].on_arrival += work.on_arrival
    if peers.client_chain:
        flights[-2] += certificate(peers, Side.CLIENT)
        flights[-1] += _encapsulation(peers.client_chain)
    flights[-1] += finished(peers)
    return [*flights, finished(peers), Flight()]


def _encapsulation(chain: Chain) -> Flight:
    """A secret that only the holder of the leaf's key can recover."""
    algorithm = chain.sent[0].key
    body = Message("KEMEncapsulation", 3 + chain.proof_bytes, chain.proof_bytes)
    return Flight([body], encapsulating(algorithm), decapsulating(algorithm))
