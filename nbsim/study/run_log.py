"""Finished runs, one line of JSON each, appended as they end.

    {"check":"5f0c19aa","point":0,"run":3,"result":{...}}

`check` is the CRC-32 of the rest of the line, started from the manifest's fingerprint. A line that
was cut short, changed or taken from other results does not count, and its run is done again.
"""

import re
import weakref
import zlib
from collections.abc import Iterator
from contextlib import suppress
from os import SEEK_END
from tempfile import gettempdir
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import from_json

from nbsim.core.errors import naming
from nbsim.study.manifest import Manifest
from nbsim.study.upgrades import upgraded

_LINE = re.compile(rb'\{"check":"(?P<check>[0-9a-f]{8})",("point":(\d+),"run":(\d+),.*\})\r?\n')
_MISSING = -1


class RunLog:
    """Owns `file`. Only each run's place in it is kept in memory."""

    def __init__(self, file: IO[bytes], manifest: Manifest) -> None:
        self._file = file
        self._first_crc = int(manifest.fingerprint[:8], 16)
        self._format_version = manifest.format_version
        self._offsets = [np.full(point.runs, _MISSING) for point in manifest.points]
        self.wanted = [*manifest.review.runs] if manifest.review else [*map(len, self._offsets)]
        """How many runs of each point count."""
        self._is_cut_short = False
        weakref.finalize(self, _close, file)
        self._find_runs()

    @property
    def total(self) -> int:
        return sum(self.wanted)

    @property
    def stored(self) -> int:
        return sum(int((self._of(point) != _MISSING).sum()) for point in range(len(self.wanted)))

    def missing(self) -> Iterator[tuple[int, int]]:
        """The point and the run of what is still to do."""
        for point in range(len(self.wanted)):
            for run in np.flatnonzero(self._of(point) == _MISSING):
                yield point, int(run)

    def add(self, point: int, run: int, result: bytes) -> None:
        rest = b'"point":%d,"run":%d,"result":' % (point, run), result, b"}"  # not copied into one
        self._file.seek(0, SEEK_END)
        if self._is_cut_short:
            self._file.write(b"\n")
            self._is_cut_short = False
        offset = self._file.tell()
        name = getattr(self._file, "name", None)  # a number for a temporary file
        with naming(name if isinstance(name, str) else gettempdir()):
            self._file.writelines([b'{"check":"%b",' % self._check(*rest), *rest, b"\n"])
            self._file.flush()
        self._offsets[point][run] = offset

    def copy(self, source: int, point: int, run: int) -> None:
        """For a point that has the same plan as `source`."""
        self._file.seek(self._offsets[source][run])
        self.add(point, run, self._file.readline().rstrip().partition(b'"result":')[2][:-1])

    def runs(self, point: int) -> Iterator[dict[str, Any]]:
        """A finished point's runs, in their own order and not that in which they ended."""
        for offset in self._of(point):
            self._file.seek(offset)
            yield upgraded("run", from_json(self._file.readline())["result"], self._format_version)

    def _of(self, point: int) -> NDArray[np.int64]:
        return self._offsets[point][: self.wanted[point]]

    def _find_runs(self) -> None:
        offset = self._file.seek(0)
        for line in self._file:
            found = _LINE.fullmatch(line)
            if found and found["check"] == self._check(found[2]):
                self._offsets[int(found[3])][int(found[4])] = offset
            offset += len(line)
            self._is_cut_short = not line.endswith(b"\n")

    def _check(self, *rest: bytes) -> bytes:
        crc = self._first_crc
        for part in rest:
            crc = zlib.crc32(part, crc)
        return b"%08x" % crc


def _close(file: IO[bytes]) -> None:
    with suppress(OSError):  # closing repeats a failed write, which `add` has already raised
        file.close()
