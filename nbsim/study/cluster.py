"""A Dask cluster as an executor."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from nbsim.core.errors import InputError, NbsimError, Place

_CONNECT_TIMEOUT_S = 3
_WATCH_EVERY_S = 2
_FLAG = Place("--cluster")


@contextmanager
def cluster_executor(address: str, notify: Callable[[str], None]) -> Iterator[Executor]:
    try:
        import distributed
    except ImportError:
        problem = "needs Dask. Install it with: pip install 'nbsim[cluster]'"
        raise InputError(problem, place=_FLAG) from None

    dask: Any = distributed  # only partly typed
    logging.disable()  # Dask logs a traceback for each error that it also raises
    try:
        with _connect(dask, address) as client:
            watching = asyncio.run_coroutine_threadsafe(
                _watch(client, address, notify), client.loop.asyncio_loop
            )
            try:
                yield client.get_executor(pure=False)
            finally:
                watching.cancel()
    except dask.KilledWorker:
        raise NbsimError("one run ended every worker that tried it. Out of memory?") from None
    finally:
        logging.disable(logging.NOTSET)


async def _watch(client: Any, address: str, notify: Callable[[str], None]) -> None:
    had_workers = True
    while True:
        if not (has_workers := bool(await client.scheduler.ncores())) and had_workers:
            notify(f"The cluster at {address} has no workers. Waiting for one.")
        had_workers = has_workers
        await asyncio.sleep(_WATCH_EVERY_S)


def _connect(dask: Any, address: str) -> Any:
    try:
        asyncio.run(asyncio.wait_for(_greet(dask, address), _CONNECT_TIMEOUT_S))
        return dask.Client(address, timeout=_CONNECT_TIMEOUT_S, set_as_default=False)
    except (ValueError, OverflowError):
        problem = f"{address} is not an address such as tcp://host:8786."
        raise InputError(problem, place=_FLAG) from None
    except OSError:
        problem = f"no Dask scheduler answered at {address} within {_CONNECT_TIMEOUT_S} s."
        raise NbsimError(problem) from None


async def _greet(dask: Any, address: str) -> None:
    """Dask's own timeout does not cover a peer that takes the connection and then says nothing."""
    security = dask.Security().get_connection_args("client")
    async with dask.rpc(address, connection_args=security) as scheduler:
        await scheduler.identity()
