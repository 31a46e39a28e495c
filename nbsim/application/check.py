"""Finds an application that cannot follow its handshake."""

from typing import Literal

from nbsim.application.settings import ApplicationSettings
from nbsim.core.errors import InputError

TRANSPORTS: dict[str, Literal["tcp", "udp"]] = {
    "tcp": "tcp",
    "mqtt": "tcp",
    "http": "tcp",
    "udp": "udp",
    "coap": "udp",
}


def check_application(settings: ApplicationSettings, handshake: str, carrier: str | None) -> None:
    """`carrier` is what the protocol named `handshake` runs over. None leaves that open."""
    protocol = settings.protocol or carrier
    if protocol and carrier and carrier not in (protocol, TRANSPORTS[protocol]):
        problem = (
            f"{handshake} gives keys to OSCORE, which protects coap and not {protocol}."
            if carrier == "coap"
            else f"{protocol} runs over {TRANSPORTS[protocol].upper()}, "
            f"and {handshake} over {carrier.upper()}."
        )
        raise InputError(problem, ["application.protocol", "handshake.protocol"])
    if protocol == "udp" and not settings.request_bytes:
        problem = "over UDP a server sends nothing unasked, so the request needs at least one byte."
        raise InputError(problem, ["application.request_bytes", "application.protocol"])
