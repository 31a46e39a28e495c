"""What the commands of one run print, in a temporary file for each host."""

from pathlib import Path
from typing import IO

from nbsim.emulation.hosts import SERVER

_MOST_KEPT_BYTES = 1 << 20
_MOST_QUOTED_BYTES = 300


class Output:
    """A command's standard output and error go to one file, in the order of writing."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._hosts: set[int] = set()

    def path(self, host: int) -> Path:
        self._hosts.add(host)
        (path := self._folder / str(host)).touch()
        return path

    def last_line(self, host: int) -> str:
        text = self._end_of(host, _MOST_QUOTED_BYTES).decode(errors="replace")
        return text.strip().rpartition("\n")[2]

    def quoted(self, host: int) -> str:
        """The end of a message about it."""
        return f' Its last line: "{line}".' if (line := self.last_line(host)) else ""

    def write(self, file: IO[bytes]) -> None:
        for host in sorted(self._hosts):
            name = "server" if host == SERVER else f"client {host}"
            is_cut = self.path(host).stat().st_size > _MOST_KEPT_BYTES
            file.write(f"==> {name}{', its last MiB' * is_cut} <==\n".encode())
            file.write(self._end_of(host, _MOST_KEPT_BYTES) + b"\n")

    def _end_of(self, host: int, most_bytes: int) -> bytes:
        with self.path(host).open("rb") as file:
            file.seek(max(0, self.path(host).stat().st_size - most_bytes))
            return file.read(most_bytes)
