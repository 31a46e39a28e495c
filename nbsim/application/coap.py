"""One confirmable CoAP request and its piggybacked response (RFC 7252), in blocks (RFC 7959)."""

from nbsim.application.settings import ApplicationSettings
from nbsim.application.turns import Turn, blocks, payload
from nbsim.core.steps import Message, ResendTimer, Side
from nbsim.handshake.records import datagram_too_small

_HEADER_BYTES = 4 + 4  # The token has the 32 bits that RFC 7252, 5.3.1 advises.
_URI_PATH, _BLOCK2, _BLOCK1 = 11, 23, 27
_SMALLEST_BLOCK_BYTES = 16
_SPREAD = 0.5  # ACK_RANDOM_FACTOR, RFC 7252, 4.8

Options = list[tuple[int, int]]
"""Each option's number and the length of its value."""


def coap_turns(settings: ApplicationSettings, room_bytes: int) -> list[Turn]:
    """`room_bytes` is the largest message that one datagram carries."""
    block_bytes: int = settings.block_bytes
    while block_bytes >= _SMALLEST_BLOCK_BYTES:
        messages = _messages(settings, block_bytes)
        if all(message.size_bytes <= room_bytes for message in messages):
            sides = (Side.CLIENT, Side.SERVER)
            return [Turn(sides[index % 2], (each,)) for index, each in enumerate(messages)]
        block_bytes //= 2
    raise datagram_too_small("a CoAP message")


def coap_timer(settings: ApplicationSettings, spread: float = _SPREAD) -> ResendTimer:
    longest_s = settings.timeout_s * (1 + spread) * 2**settings.resends
    return ResendTimer(settings.timeout_s, 2, longest_s, settings.resends, spread)


def _messages(settings: ApplicationSettings, block_bytes: int) -> list[Message]:
    """Requests and their answers in turn. The last block up is answered by the first down."""
    up = blocks(settings.request_bytes, block_bytes, "request", "block")
    down = blocks(settings.response_bytes, block_bytes, "response", "block")
    path = [(_URI_PATH, len(part.encode())) for part in settings.topic.split("/") if part]
    method = "POST" if settings.request_bytes else "GET"
    messages = []
    for number, size_bytes in enumerate(up):
        block1 = _block_option(_BLOCK1, number, len(up))
        messages.append(_message(method, path + block1, size_bytes))
        if number < len(up) - 1:
            messages.append(_message("Continue", block1, 0))
    messages.append(_message("Response", _block_option(_BLOCK2, 0, len(down)) + block1, down[0]))
    for number, size_bytes in enumerate(down[1:], start=1):
        block2 = _block_option(_BLOCK2, number, len(down))
        messages += [_message(method, path + block2, 0), _message("Response", block2, size_bytes)]
    return messages


def _block_option(option: int, number: int, count: int) -> Options:
    value_bits = number.bit_length() + 4  # with the more flag and the block size
    return [(option, -(-value_bits // 8))] if count > 1 else []


def _message(name: str, options: Options, payload_bytes: int) -> Message:
    header_bytes, last = _HEADER_BYTES + (1 if payload_bytes else 0), 0  # 1: the payload marker
    for option, value_bytes in options:
        # A difference or a length over 12 takes a byte of its own (RFC 7252, 3.1).
        header_bytes += 1 + (option - last > 12) + (value_bytes > 12) + value_bytes
        last = option
    return payload(name, payload_bytes, header_bytes)
