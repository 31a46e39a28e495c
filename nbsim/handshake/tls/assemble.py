"""A whole handshake of the TLS family."""

from nbsim.crypto.keys import KeySource
from nbsim.handshake.handshake import Handshake
from nbsim.handshake.settings import unused_note
from nbsim.handshake.tls.agreement import Agreement
from nbsim.handshake.tls.connection import connect
from nbsim.handshake.tls.flights import exchange_of
from nbsim.handshake.tls.kemtls import kemtls_flights
from nbsim.handshake.tls.remarks import idle_keys, is_estimate, notes_on, security_of
from nbsim.handshake.tls.tls12 import tls12_flights
from nbsim.handshake.tls.tls13 import tls13_flights
from nbsim.handshake.tls.wire import Wire


def assemble(agreed: Agreement, keys: KeySource, datagram_bytes: int) -> Handshake:
    connection, wire = connect(agreed, keys), Wire(agreed, datagram_bytes)
    if agreed.protocol == "kemtls":
        flights = kemtls_flights(connection)
    elif agreed.is_tls13:
        flights = tls13_flights(connection, wire)
    else:
        flights = tls12_flights(connection)
    idle = idle_keys(agreed)
    unused = unused_note([key for key in agreed.settings.given() if key in idle])
    return Handshake(
        protocol=agreed.protocol,
        exchange=exchange_of(flights, wire),
        sizes_source=connection.sizes_source,
        security=security_of(agreed),
        is_estimate=is_estimate(agreed),
        notes=(*notes_on(agreed), *unused),
        chain=connection.chain,
        client_chain=connection.client_chain,
        framing=wire.protected,
    )
