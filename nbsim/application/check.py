"""Finds an application that cannot follow its handshake."""

from typing import Literal

from nbsim.application.settings import ApplicationSettings
from nbsim.core.errors import InputError

TRANSPORTS: dict[str, Literal["tcp", "udp"]] = {
    "tcp": "tcp",
    "mqtt": "tcp",
    "udp": "udp",
    "coap": "udp",
}


def check_application(settings: ApplicationSettings, handshake: str, transport: str | None) -> None:
    """`transport` is that under the protocol named `handshake`, or None if it leaves that open."""
    protocol = settings.protocol or transport
    if protocol and transport and TRANSPORTS[protocol] != transport:
        problem = (
            f"{protocol} runs over {TRANSPORTS[protocol].upper()}, "
            f"and {handshake} over {transport.upper()}."
        )
        raise InputError(problem, ["application.protocol", "handshake.protocol"])
    if protocol == "udp" and not settings.request_bytes:
        problem = "over UDP a server sends nothing unasked, so the request needs at least one byte."
        raise InputError(problem, ["application.request_bytes", "application.protocol"])
