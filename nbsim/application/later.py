"""What a device sends besides its first report: on a kept connection, or for another job."""

from dataclasses import replace

from nbsim.application.build import build_exchange
from nbsim.application.settings import ApplicationSettings
from nbsim.core.errors import InputError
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
    settings = settings.model_copy(update={**ping, "server_delay_s": 0})
    return report_exchange(handshake, settings, datagram_bytes)


def job_exchange(
    handshake: Handshake, settings: ApplicationSettings, name: str, datagram_bytes: int
) -> Exchange:
    """On a connection of its own. What the job does not set is as for the reports."""
    own = settings.jobs[name].model_dump(exclude_none=True)
    settings = settings.model_copy(update={**own, "policy": "handshake"})
    try:
        return build_exchange(handshake, settings, datagram_bytes)
    except InputError as error:
        renamed = {f"application.{key}": f"application.jobs.{name}.{key}" for key in own}
        raise InputError(error.problem, [renamed.get(key, key) for key in error.keys]) from None
