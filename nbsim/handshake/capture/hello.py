"""What the clear hellos give away. One that is cut short gives away less, and raises nothing."""

import hashlib
from dataclasses import dataclass

from nbsim.crypto.algorithms import shipped_algorithm
from nbsim.crypto.material import Algorithm

RETRY_RANDOM = hashlib.sha256(b"HelloRetryRequest").digest()  # RFC 8446, 4.1.3

SERVER_NAME = 0
MAX_FRAGMENT_LENGTH = 1
SUPPORTED_GROUPS = 10
ALPN = 16
PADDING = 21
ENCRYPT_THEN_MAC = 22
RECORD_SIZE_LIMIT = 28
PRE_SHARED_KEY = 41
EARLY_DATA = 42
SUPPORTED_VERSIONS = 43
PSK_MODES = 45
KEY_SHARE = 51
CONNECTION_ID = 54

_BRAINPOOL = ("brainpoolP256r1", "brainpoolP384r1", "brainpoolP512r1")
_GROUPS = {  # IANA's TLS Supported Groups
    **dict(enumerate(("P-224", "secp256k1", "P-256", "P-384", "P-521", *_BRAINPOOL), 21)),
    **dict(enumerate(("X25519", "X448", *_BRAINPOOL), 29)),
    **dict(enumerate((f"ffdhe{bits}" for bits in (2048, 3072, 4096, 6144, 8192)), 256)),
    **dict(enumerate(("ML-KEM-512", "ML-KEM-768", "ML-KEM-1024"), 512)),
    **dict(enumerate(("SecP256r1MLKEM768", "X25519MLKEM768", "SecP384r1MLKEM1024"), 4587)),
    25497: "X25519Kyber768Draft00",
}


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
        return _printable(self.extensions.get(SERVER_NAME, b"")[5:260])

    @property
    def alpn(self) -> tuple[str, ...]:
        return tuple(map(_printable, vectors(self.extensions.get(ALPN, b"")[2:], 1)))

    @property
    def groups(self) -> list[Algorithm]:
        listed = self.extensions.get(SUPPORTED_GROUPS, b"")
        return [group_of(listed[at : at + 2]) for at in range(2, len(listed), 2)]

    @property
    def shares_bytes(self) -> dict[Algorithm, int]:
        """A client's key shares, but for GREASE (RFC 8701). They are laid out as extensions are."""
        shares = _extensions(self.extensions.get(KEY_SHARE, b"")[2:]).items()
        return {group_of(n.to_bytes(2)): len(share) for n, share in shares if n & 0x0F0F != 0x0A0A}

    @property
    def connection_id_bytes(self) -> int:
        """Of the ID that the other side is to put in its headers (RFC 9146, 3)."""
        return len(self.extensions.get(CONNECTION_ID, b"")[1:])

    @property
    def record_limit_bytes(self) -> int:
        """The most plaintext in a record that it asks for (RFC 6066, 4; RFC 8449, 4)."""
        if code := self.extensions.get(MAX_FRAGMENT_LENGTH):
            return 256 << min(code[0], 4)
        return max(64, int.from_bytes(self.extensions.get(RECORD_SIZE_LIMIT, b"\xff\xff")))


def group_of(code: bytes) -> Algorithm:
    name = _GROUPS.get(int.from_bytes(code), f"the unknown group 0x{code.hex()}")
    return shipped_algorithm(name) or Algorithm(name, "kem", "unknown")


def vectors(data: bytes, length_bytes: int) -> list[bytes]:
    """The values in `data`, each after its length."""
    found, at = [], 0
    while at < len(data):
        start, at = at + length_bytes, _after_vector(data, at, length_bytes)
        found.append(data[start:at])
    return found


def _printable(name: bytes) -> str:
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
