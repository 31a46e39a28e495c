"""nbsim lab"""

import threading
import webbrowser
from contextlib import suppress
from http.server import ThreadingHTTPServer

import click

from nbsim.core.errors import InputError, Place
from nbsim.report.lab.server import HOST, Handler, views_of

_USUAL_PORTS = range(2718, 2818)


@click.command("lab")
@click.option(
    "--port", type=click.IntRange(1, 65535), metavar="N", help="By default, a free one from 2718."
)
@click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
def command(port: int | None, no_browser: bool) -> None:
    """Open an interactive page: choose algorithms, radio and load, and watch the handshake.

    It is served to this machine alone, uses recorded sizes, and runs until Ctrl+C.
    """
    with _listen(port) as server, suppress(KeyboardInterrupt):
        views_of("")  # loads what the threads will share
        address = f"http://{HOST}:{server.server_port}/"
        click.echo(f"The lab is at {address} until you press Ctrl+C.")
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()


def _listen(port: int | None) -> ThreadingHTTPServer:
    for each in [port] if port else _USUAL_PORTS:
        try:
            return ThreadingHTTPServer((HOST, each), Handler)
        except OSError as error:
            problem = f"cannot listen on port {each}: {error.strerror}. Choose another."
    raise InputError(problem, place=Place("--port"))
