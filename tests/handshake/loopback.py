"""Runs `openssl s_server` and `s_client` on loopback, through a relay that keeps the bytes."""

import os
import select
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress

_PATIENCE_S = 30


@contextmanager
def openssl_process(binary, *arguments):
    process = subprocess.Popen(
        [binary, *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
        env=os.environ | {"OPENSSL_CONF": os.devnull},
    )
    watchdog = threading.Timer(_PATIENCE_S, process.kill)
    watchdog.start()
    with process:
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


@contextmanager
def serving(binary, *options):
    with openssl_process(binary, "s_server", "-accept", "127.0.0.1:0", *options) as server:
        yield server, int(read_until(server, b"ACCEPT 127.0.0.1:").rpartition(b":")[2])


def handshake_records(binary, server, port, *options):
    """The sizes of the records that the client sent in one handshake, and of the server's."""
    up, down = bytearray(), bytearray()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(_PATIENCE_S)
        relay = threading.Thread(target=_relay, args=(listener, port, up, down))
        relay.start()
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        with openssl_process(binary, "s_client", "-connect", address, *options) as client:
            # Once a line has gone each way, the tickets have passed too.
            client.stdin.write(b"hello there\n")
            read_until(server, b"hello there")
            server.stdin.write(b"hello back\n")
            read_until(client, b"hello back")
            records = _record_sizes(up)[:-1], _record_sizes(down)[:-1]
            # A server forgets a session that does not end in good order.
            client.stdin.close()
            client.wait()
        relay.join()
    return records


def read_until(process, marker):
    seen = b""
    for line in process.stdout:
        if marker in line:
            return line
        seen += line
    raise AssertionError(f"openssl ended before {marker}:\n{seen.decode()}")


def _relay(listener, port, up, down):
    with listener.accept()[0] as client, socket.create_connection(("127.0.0.1", port)) as server:
        routes = {client: (server, up), server: (client, down)}
        with suppress(ConnectionError):
            while True:
                source = select.select(routes, [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                target, kept = routes[source]
                kept += data
                target.sendall(data)


def _record_sizes(stream):
    sizes = []
    while (start := sum(sizes)) < len(stream):
        sizes.append(5 + int.from_bytes(stream[start + 3 : start + 5]))
    return sizes
