"""An application's messages, before they are framed."""

from dataclasses import dataclass

from nbsim.core.steps import Message, Side


@dataclass(frozen=True, slots=True)
class Turn:
    """What one side says before it listens again."""

    sender: Side
    messages: tuple[Message, ...]


def payload(name: str, payload_bytes: int, header_bytes: int = 0) -> Message:
    return Message(name, header_bytes + payload_bytes, payload_bytes=payload_bytes)


def request_and_reply(request_bytes: int, response_bytes: int) -> list[Turn]:
    """A side with nothing to send has no turn."""
    turns = [
        Turn(Side.CLIENT, (payload("Request", request_bytes),)),
        Turn(Side.SERVER, (payload("Response", response_bytes),)),
    ]
    return [turn for turn in turns if turn.messages[0].size_bytes]
