"""A Dask cluster as an executor."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from nbsim.core.errors import InputError, NbsimError, Place

_CONNECT_TIMEOUT_S = 3
_FLAG = Place("--cluster")


@contextmanager
def cluster_executor(address: str, notify: Callable[[str], None]) -> Iterator[Executor]:
    try:
        import distributed
    except ImportError:
        problem = "needs Dask. Install it with: pip install 'nbsim[cluster]'"
        raise InputError(problem, place=_FLAG) from None

    dask: Any = distributed  # only partly typed
    # Dask logs a traceback for each error that it also raises.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = dask.Client(address, timeout=_CONNECT_TIMEOUT_S, set_as_default=False)
    except (ValueError, OverflowError):
        problem = f"{address} is not an address such as tcp://host:8786."
        raise InputError(problem, place=_FLAG) from None
    except OSError:
        problem = f"no Dask scheduler answered at {address} within {_CONNECT_TIMEOUT_S} s."
        raise NbsimError(problem) from None
    with client:
        if not client.nthreads():
            notify(f"The cluster at {address} has no workers yet. Waiting for the first.")
        try:
            yield client.get_executor(pure=False)
        except dask.KilledWorker:
            raise NbsimError("one run ended every worker that tried it. Out of memory?") from None
