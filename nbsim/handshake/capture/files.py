"""The frames of a pcap or pcapng file, read as a stream.

dpkt's own readers give every frame the first interface's link type, know one section and one byte
order, trust any length, and hide a file that is cut short.
"""

import gzip
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path

MAX_BLOCK_BYTES = 1 << 24

_PCAP_ORDERS = {
    b"\xa1\xb2\xc3\xd4": ">",
    b"\xd4\xc3\xb2\xa1": "<",
    b"\xa1\xb2\x3c\x4d": ">",  # with nanoseconds
    b"\x4d\x3c\xb2\xa1": "<",
}
_PCAPNG_ORDERS = {b"\x1a\x2b\x3c\x4d": ">", b"\x4d\x3c\x2b\x1a": "<"}
_SECTION = b"\x0a\x0d\x0d\x0a"
_INTERFACE, _OLD_PACKET, _SIMPLE_PACKET, _PACKET = 1, 2, 3, 6
_DAMAGED = "the capture is damaged: a block in it has an impossible length or interface."


class CaptureError(Exception):
    """Why a capture gives no flights."""


class FileEndsEarly(CaptureError):
    """The file ends inside a frame. What came before it may still be of use."""


@dataclass(frozen=True, slots=True)
class Frame:
    link_type: int
    data: bytes
    original_bytes: int


def read_frames(path: Path) -> Iterator[Frame]:
    try:
        with path.open("rb") as raw:
            yield from _frames(
                gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
            )
    except EOFError:
        raise FileEndsEarly from None
    except (gzip.BadGzipFile, zlib.error):
        raise CaptureError("the compressed capture is damaged.") from None
    except struct.error:
        raise CaptureError(_DAMAGED) from None
    except OSError as error:
        raise CaptureError(f"cannot read the file: {error.strerror}.") from None


def _frames(file: BufferedIOBase) -> Iterator[Frame]:
    magic = file.read(4)
    if magic in _PCAP_ORDERS:
        return _pcap_frames(file, _PCAP_ORDERS[magic])
    if magic == _SECTION:
        return _pcapng_frames(file)
    if not magic:
        raise CaptureError("the file is empty, so it has no handshake.")
    raise CaptureError("not a capture in pcap or pcapng format. Wireshark saves either.")


def _pcap_frames(file: BufferedIOBase, order: str) -> Iterator[Frame]:
    (link_field,) = struct.unpack(f"{order}16xI", _read(file, 20))
    link_type = link_field & 0xFFFF  # The upper bits tell of a frame check sequence.
    while start := file.read(1):
        saved_bytes, original_bytes = struct.unpack(f"{order}8xII", start + _read(file, 15))
        yield Frame(link_type, _read(file, saved_bytes), original_bytes)


def _pcapng_frames(file: BufferedIOBase) -> Iterator[Frame]:
    link_types: list[int] = []
    start = _SECTION
    while start:
        head = start + _read(file, 12 - len(start))
        if start == _SECTION:
            if head[8:] not in _PCAPNG_ORDERS:
                raise CaptureError(_DAMAGED)
            order, link_types = _PCAPNG_ORDERS[head[8:]], []
        kind, size_bytes = struct.unpack_from(f"{order}II", head)
        block = head + _read(file, size_bytes - 12)
        if block[-4:] != block[4:8]:
            raise CaptureError(_DAMAGED)
        if kind == _INTERFACE:
            link_types += struct.unpack_from(f"{order}H", block, 8)
        elif kind in (_PACKET, _OLD_PACKET, _SIMPLE_PACKET):
            yield _pcapng_frame(kind, block[8:-4], order, link_types)
        start = file.read(4)


def _pcapng_frame(kind: int, body: bytes, order: str, link_types: list[int]) -> Frame:
    if kind == _SIMPLE_PACKET:
        (original_bytes,) = struct.unpack_from(f"{order}I", body)
        interface, data = 0, body[4 : 4 + original_bytes]
    else:
        layout = order + ("I8xII" if kind == _PACKET else "H10xII")
        interface, saved_bytes, original_bytes = struct.unpack_from(layout, body)
        data = body[20 : 20 + saved_bytes]
    if interface >= len(link_types):
        raise CaptureError(_DAMAGED)
    return Frame(link_types[interface], data, original_bytes)


def _read(file: BufferedIOBase, size_bytes: int) -> bytes:
    if not 0 <= size_bytes <= MAX_BLOCK_BYTES:
        raise CaptureError(_DAMAGED)
    data = file.read(size_bytes)
    if len(data) < size_bytes:
        raise FileEndsEarly
    return data
