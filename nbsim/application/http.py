"""One request over HTTP/1.1 (RFC 9112), or a download in ranges (RFC 9110, 14)."""

from nbsim.application.settings import ApplicationSettings
from nbsim.application.turns import Turn, blocks, payload
from nbsim.core.steps import Side

_HOST = "Host: iot.example.org"  # assumption: the name in a generated certificate
_DATE = "Date: Thu, 01 Jan 2026 00:00:00 GMT"  # RFC 9110, 6.6.1


def http_turns(settings: ApplicationSettings) -> list[Turn]:
    """With the least headers that HTTP asks for, and those that the scenario adds."""
    total_bytes, body_bytes = settings.response_bytes, settings.request_bytes
    ranges = blocks(total_bytes, settings.range_bytes or total_bytes or 1, "response", "range")
    turns, start = [], 0
    for size_bytes in ranges:
        method = "POST" if body_bytes else "GET"
        request = [f"{method} /{settings.topic.removeprefix('/')} HTTP/1.1", _HOST]
        response = ["HTTP/1.1 200 OK", _DATE, f"Content-Length: {size_bytes}"]
        if body_bytes:
            request.append(f"Content-Length: {body_bytes}")
        if len(ranges) > 1:
            span = f"{start}-{start + size_bytes - 1}"
            request.append(f"Range: bytes={span}")
            response[0] = "HTTP/1.1 206 Partial Content"
            response.append(f"Content-Range: bytes {span}/{total_bytes}")
        up = payload(method, body_bytes, _head_bytes(request) + settings.request_header_bytes)
        down = payload(
            "Response", size_bytes, _head_bytes(response) + settings.response_header_bytes
        )
        turns += [Turn(Side.CLIENT, (up,)), Turn(Side.SERVER, (down,))]
        start, body_bytes = start + size_bytes, 0
    return turns


def _head_bytes(lines: list[str]) -> int:
    return len("".join(f"{line}\r\n" for line in [*lines, ""]).encode())
