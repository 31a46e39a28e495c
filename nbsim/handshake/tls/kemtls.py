"""The flights of KEMTLS (draft-celi-wiggers-tls-authkem), in which a KEM authenticates.

With the server's key already at the client they are those of KEMTLS-PDK
(draft-wiggers-tls-authkem-psk).
"""

from dataclasses import replace

from nbsim.core.steps import Message, Side
from nbsim.crypto.material import Chain
from nbsim.handshake.operations import decapsulating, encapsulating
from nbsim.handshake.tls import extensions
from nbsim.handshake.tls.certificates import certificate, certificate_request
from nbsim.handshake.tls.connection import Connection
from nbsim.handshake.tls.flights import Flight
from nbsim.handshake.tls.tickets import new_tickets
from nbsim.handshake.tls.tls13 import finished, hellos, with_middlebox

_STORED_KEY_BYTES = 7 + 32  # The extension around the ciphertext, with the key's fingerprint.


def kemtls_flights(connection: Connection) -> list[Flight]:
    stored = connection.agreement.settings.cached_certificates == "all"
    flights = _with_stored_key(connection) if stored else _with_certificate(connection)
    flights[-1] += Flight(new_tickets(connection))
    return with_middlebox(flights, connection)


def _with_certificate(connection: Connection) -> list[Flight]:
    flights = hellos(connection)
    flights[-1] += certificate_request(connection) + certificate(connection, Side.SERVER)
    client = _encapsulation(connection.chain_of(Side.SERVER))
    if connection.client_chain:
        flights.append(client + certificate(connection, Side.CLIENT))
        flights.append(_encapsulation(connection.client_chain))
        client = Flight()
    return [*flights, client + finished(connection), finished(connection)]


def _with_stored_key(connection: Connection) -> list[Flight]:
    chain = connection.chain_of(Side.SERVER)
    flights = hellos(connection, _STORED_KEY_BYTES + chain.proof_bytes, extensions.ONE_BYTE)
    for flight in flights[::2]:
        hello = flight.bodies[0]
        flight.bodies[0] = replace(hello, key_share_bytes=hello.key_share_bytes + chain.proof_bytes)
    work = _encapsulation(chain)
    flights[0].before_sending += work.before_sending
    flights[-2].on_arrival += work.on_arrival
    if connection.client_chain:
        flights[-2] += certificate(connection, Side.CLIENT)
        flights[-1] += _encapsulation(connection.client_chain)
    flights[-1] += finished(connection)
    return [*flights, finished(connection), Flight()]


def _encapsulation(chain: Chain) -> Flight:
    """A secret that only the holder of the leaf's key can recover."""
    algorithm = chain.sent[0].key
    body = Message("KEMEncapsulation", 3 + chain.proof_bytes, chain.proof_bytes)
    return Flight([body], encapsulating(algorithm), decapsulating(algorithm))
