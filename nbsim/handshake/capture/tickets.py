"""Tells the tickets of (D)TLS 1.3 from the application's data, which look the same but for size."""

import math
from dataclasses import dataclass

from nbsim.handshake.capture.flights import Flight, named
from nbsim.handshake.capture.hello import PSK_MODES, Hello
from nbsim.handshake.capture.protection import Protection

# Assumptions, from OpenSSL. Its shortest ticket is a 32-byte name for state that the server keeps.
# Its longest also holds the client's certificate. Two of a kind differ by one AES block at most.
SHORTEST_TICKET_BYTES = 13 + 32
_LONGEST_TICKET_BYTES = 1200
_SPREAD_BYTES = 16


@dataclass(frozen=True, slots=True)
class Tickets:
    records: Flight
    assumption: str
    may_go_on: bool
    """The capture has nothing from the server after them."""


def find_tickets(
    answer: Flight, client_later: Flight, server_later: Flight, hello: Hello, sizes: Protection
) -> Tickets:
    """`answer` is the client's last flight. The others are what each side sent after its own."""
    messages = sizes.messages(sizes.data_in(server_later))
    asked_at = min((record.frame for record in sizes.data_in(client_later)), default=math.inf)
    # Once the client has sent data, a message must be just like a ticket not to be the reply.
    longest_bytes = _LONGEST_TICKET_BYTES + sum(record.size_bytes for record in answer)
    longest_bytes *= PSK_MODES in hello.extensions
    found: list[int] = []
    for message in messages:
        size_bytes, may_be_reply = sizes.message_bytes(message), message[0].frame > asked_at
        if found:
            spread_bytes = 0 if may_be_reply and len(found) > 1 else _SPREAD_BYTES
            fits = abs(size_bytes - found[-1]) <= spread_bytes
        else:
            is_reply = may_be_reply and (size_bytes > longest_bytes or len(messages) == 1)
            fits = size_bytes >= SHORTEST_TICKET_BYTES and not is_reply
        if not fits:
            break
        found.append(size_bytes)
    tickets = [record for message in messages[: len(found)] for record in message]
    is_last = len(server_later) == len(tickets)
    assumption = _assumption(messages[: len(found)], bool(messages))
    return Tickets(named(tickets, "NewSessionTicket"), assumption, is_last)


def _assumption(tickets: list[Flight], sent_more: bool) -> str:
    if not tickets:
        why = "nothing that it sent later looks like one" if sent_more else "the capture shows none"
        return f"The server is assumed to send no tickets: {why}."
    sizes = ", ".join(str(sum(record.size_bytes for record in each)) for each in tickets[:10])
    return (
        "Tickets are encrypted like data. The server's first messages after the handshake "
        f"({sizes} bytes) are assumed to be tickets, and any others to be data."
    )
