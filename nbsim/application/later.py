"""What a device sends on a connection that it has kept open."""

from dataclasses import replace

from nbsim.application.build import build_exchange
from nbsim.application.settings import ApplicationSettings
from nbsim.core.steps import Exchange
from nbsim.handshake.handshake import Handshake
from nbsim.handshake.records import Framing

# MQTT's PINGREQ and PINGRESP, or CoAP's empty message and its reset.
_PING_BYTES = {"tcp": 2, "udp": 4}


def report_exchange(
    handshake: Handshake, settings: ApplicationSettings, datagram_bytes: int
) -> Exchange:
    nothing = Exchange(handshake.exchange.transport, (), 0, is_open=True)
    return build_exchange(replace(handshake, exchange=nothing), settings, datagram_bytes)


def ping_exchange(
    handshake: Handshake, settings: ApplicationSettings, datagram_bytes: int
) -> Exchange:
    transport = report_exchange(handshake, settings, datagram_bytes).transport
    if handshake.over_coap:  # OSCORE leaves an empty message as it is.
        handshake = replace(handshake, framing=Framing(), server_framing=None)
    size_bytes = _PING_BYTES[transport]
    ping = {"protocol": transport, "request_bytes": size_bytes, "response_bytes": size_bytes}
    return report_exchange(handshake, settings.model_copy(update=ping), datagram_bytes)
