"""What the clear hellos give away. One that is cut short gives away less, and raises nothing."""

import hashlib
from dataclasses import dataclass

RETRY_RANDOM = hashlib.sha256(b"HelloRetryRequest").digest()  # RFC 8446, 4.1.3

SERVER_NAME = 0
EARLY_DATA = 42
SUPPORTED_VERSIONS = 43
PSK_MODES = 45
CONNECTION_ID = 54


@dataclass(frozen=True, slots=True)
class Hello:
    version: bytes
    random: bytes
    suite: int
    """The server's choice; 0 in a ClientHello."""
    extensions: dict[int, bytes]

    @property
    def server_name(self) -> str:
        """Safe to print: the name is the sender's, and may hold anything."""
        name = self.extensions.get(SERVER_NAME, b"")[5:260]
        return "".join(chr(byte) if 32 < byte < 127 else "?" for byte in name)


def read_client_hello(body: bytes, over_udp: bool) -> Hello:
    at = _after_vector(body, 34, 1)  # session id
    if over_udp:
        at = _after_vector(body, at, 1)  # cookie
    at = _after_vector(body, _after_vector(body, at, 2), 1)  # suites, compression methods
    return Hello(body[:2], body[2:34], 0, _extensions(body[at + 2 :]))


def read_server_hello(body: bytes) -> Hello:
    at = _after_vector(body, 34, 1)
    return Hello(
        body[:2], body[2:34], int.from_bytes(body[at : at + 2]), _extensions(body[at + 5 :])
    )


def _after_vector(data: bytes, at: int, length_bytes: int) -> int:
    return at + length_bytes + int.from_bytes(data[at : at + length_bytes])


def _extensions(block: bytes) -> dict[int, bytes]:
    extensions, at = {}, 0
    while at + 4 <= len(block):
        end = _after_vector(block, at + 2, 2)
        extensions[int.from_bytes(block[at : at + 2])] = block[at + 4 : end]
        at = end
    return extensions
