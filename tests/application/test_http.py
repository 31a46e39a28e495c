"""HTTP against the bytes that Python's own client writes, and heads counted by hand."""

from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

from nbsim.core.errors import InputError
from tests.application.test_build import NONE, exchange_of, sizes

OK_BYTES = len("HTTP/1.1 200 OK\r\n") + 37 + 2  # with Date, and the empty line


def written_bytes(method, body=None, **headers):
    connection, sent = HTTPConnection("iot.example.org"), []
    connection.sock = SimpleNamespace(sendall=sent.append)
    connection.putrequest(method, "/v1/meter", skip_accept_encoding=True)
    for name, value in (headers | ({"Content-Length": len(body)} if body else {})).items():
        connection.putheader(name, value)
    connection.endheaders(body)
    return len(b"".join(sent))


def http(**keys):
    return [size for (size,) in sizes(exchange_of(NONE, protocol="http", topic="v1/meter", **keys))]


def test_a_post_with_a_token_and_an_empty_answer():
    token_bytes = len("Authorization: ") + 100 + 2
    assert http(request_bytes=120, response_bytes=0, request_header_bytes=token_bytes) == [
        written_bytes("POST", bytes(120), Authorization="t" * 100),
        OK_BYTES + len("Content-Length: 0\r\n"),
    ]


def test_a_download_in_ranges():
    found = http(request_bytes=0, response_bytes=2500, range_bytes=2048, response_header_bytes=7)
    assert found[::2] == [written_bytes("GET", Range=f"bytes={r}") for r in ("0-2047", "2048-2499")]
    headers = "Content-Length: 452\r\nContent-Range: bytes 2048-2499/2500\r\n"
    assert found[3] == OK_BYTES + len("Partial Content") - len("OK") + len(headers) + 7 + 452


def test_http_needs_tcp():
    with pytest.raises(InputError, match="http runs over TCP"):
        exchange_of({"protocol": "dtls1.2"}, protocol="http")
