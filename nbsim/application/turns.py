"""An application's messages, before they are framed."""

from dataclasses import dataclass

from nbsim.core.errors import InputError
from nbsim.core.steps import Message, Side

_MAX_BLOCKS = 20_000


@dataclass(frozen=True, slots=True)
class Turn:
    """What one side says before it listens again."""

    sender: Side
    messages: tuple[Message, ...]


def payload(name: str, payload_bytes: int, header_bytes: int = 0) -> Message:
    return Message(name, header_bytes + payload_bytes, payload_bytes=payload_bytes)


def blocks(size_bytes: int, block_bytes: int, whole: str, part: str) -> list[int]:
    """The sizes of a payload's pieces. `whole` and `part` begin the keys to blame."""
    starts = range(0, size_bytes or 1, block_bytes)
    if len(starts) > _MAX_BLOCKS:
        problem = f"that makes {len(starts):,} {part}s, over the limit of {_MAX_BLOCKS:,}."
        raise InputError(problem, [f"application.{key}_bytes" for key in (whole, part)])
    return [min(block_bytes, size_bytes - start) for start in starts]


def request_and_reply(request_bytes: int, response_bytes: int) -> list[Turn]:
    """A side with nothing to send has no turn."""
    turns = [
        Turn(Side.CLIENT, (payload("Request", request_bytes),)),
        Turn(Side.SERVER, (payload("Response", response_bytes),)),
    ]
    return [turn for turn in turns if turn.messages[0].size_bytes]
