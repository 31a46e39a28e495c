"""`--forward`: one port of the server's host, TCP and UDP, is relayed to a server elsewhere."""

import asyncio
import re
import socket
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from threading import Thread
from typing import Any

from nbsim.core.errors import InputError, Place, shortened

_MOST_BYTES = 1 << 16


@dataclass(frozen=True, slots=True)
class Forward:
    """The devices' `port` leads to `to_port` of `to_host`."""

    port: int
    to_host: str
    to_port: int

    def __str__(self) -> str:
        return f"{self.port}:{self.to_host}:{self.to_port}"


def parse_forward(written: str) -> Forward:
    found = re.fullmatch(r"(\d{1,5}):\[?([^\s\[\]]+)\]?:(\d{1,5})", written)
    if not found or not all(0 < int(found[each]) < 1 << 16 for each in (1, 3)):
        problem = f"{shortened(written)} is not PORT:HOST:PORT, as in 8883:localhost:8883."
        raise InputError(f"{problem} A port is from 1 to 65535.", place=Place("--forward"))
    try:
        socket.getaddrinfo(found[2], None)
    except (OSError, UnicodeError):
        problem = f"the host {shortened(found[2])} is not known."
        raise InputError(problem, place=Place("--forward")) from None
    return Forward(int(found[1]), found[2], int(found[3]))


class Relay(Thread):
    """It works within a `with` block, in a thread, so that a slow server holds up no cell."""

    def __init__(
        self, sockets: Sequence[socket.socket], forward: Forward, notify: Callable[[str], None]
    ) -> None:
        super().__init__(target=asyncio.run, args=[self._serve(*sockets)])
        self._to = forward.to_host, forward.to_port
        self._notify = notify
        self._far: dict[Any, socket.socket] = {}  # for each UDP client
        self._open, self._stopped = ExitStack(), Future[None]()
        sockets[0].listen()

    def __enter__(self) -> None:
        self.start()

    def __exit__(self, *_: object) -> None:
        self._stopped.set_result(None)
        self.join()

    async def _serve(self, streams: socket.socket, near: socket.socket) -> None:
        asyncio.get_running_loop().add_reader(near, self._datagram_out, near)
        with self._open, closing(await asyncio.start_server(self._connect, sock=streams)):
            await asyncio.wrap_future(self._stopped)

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(asyncio.CancelledError), self._saying_why():
            far_reader, far_writer = await asyncio.open_connection(*self._to)
            with closing(far_writer), suppress(OSError):
                await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))

    def _datagram_out(self, near: socket.socket) -> None:
        with self._saying_why():
            content, client = near.recvfrom(_MOST_BYTES)
            if client not in self._far:
                found = socket.getaddrinfo(*self._to, type=socket.SOCK_DGRAM)
                family, kind, _, _, address = min(found)  # IPv4 first: more servers listen there
                far = self._open.enter_context(socket.socket(family, kind))
                far.connect(address)
                self._far[client] = far
                asyncio.get_running_loop().add_reader(far, self._datagram_back, near, client)
            self._far[client].send(content)

    def _datagram_back(self, near: socket.socket, client: Any) -> None:
        with self._saying_why():
            near.sendto(self._far[client].recv(_MOST_BYTES), client)

    @contextmanager
    def _saying_why(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._notify(f"--forward cannot reach port {self._to[1]} of {self._to[0]}: {error}")


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    while content := await reader.read(_MOST_BYTES):
        writer.write(content)
        await writer.drain()
    writer.write_eof()
